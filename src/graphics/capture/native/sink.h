// Where recorded frames go: a video, or numbered PNGs.
#pragma once

#include "base/staging.h"
#include "graphics/capture/native/grab.h"

#include <talus/recording.h>

typedef struct {
    const char *path; // outlives the sink, as `encoder` does
    uint32_t width, height, fps;
    uint64_t first;      // the number of the first frame
    int quality;         // 1 to 100, or 0
    const char *encoder; // or NULL
    bool transparent;
    bool is_part; // of a longer run, to be joined to others
    const tl_recording *recording;
} tli_sink_desc;

// A picture that fills `count` frames, starting with number `first`.
typedef struct {
    const uint8_t *pixels;
    uint64_t first, count;
} tli_shot;

typedef enum { TLI_SINK_BUSY, TLI_SINK_DONE, TLI_SINK_FAILED } tli_sink_state;

// The first member of each kind of sink. Only `write` is called off the main thread.
typedef struct tli_sink tli_sink;
struct tli_sink {
    tli_grab_format format;
    size_t writers; // how many calls of `write` may overlap
    tli_staging staging;

    // Gives 0 or an errno value.
    int (*write)(tli_sink *sink, const tli_shot *shot);
    // False, with an error, if the sink has broken down or if `cause`, a result of `write`, is not 0.
    bool (*check)(tli_sink *sink, int cause);
    // Adds `count` samples: the slice's, and then silence. NULL for a sink that holds pictures alone.
    bool (*add_sound)(tli_sink *sink, tl_slice samples, uint64_t count);
    // After the last write, puts frames `first` up to `end` in place. Called again while it is busy.
    tli_sink_state (*finish)(tli_sink *sink, uint64_t first, uint64_t end);
    // Stops its child process, which makes blocked writes return. May be NULL.
    void (*cancel)(tli_sink *sink);
    // Discards all that `finish` has not put in place.
    void (*drop)(tli_sink *sink);
};

// Each checks all it can, and gives NULL with an error if the recording could not succeed.
tli_sink *tli_video_sink_new(const tli_sink_desc *desc);
tli_sink *tli_png_sink_new(const tli_sink_desc *desc);
