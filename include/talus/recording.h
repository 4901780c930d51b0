/// What a recording holds beside its pictures. While an app runs with `--record`, it has this resource, which
/// the sound and scene plugins fill in. A mixer or a subtitler of your own can do the same.
#pragma once

#include <talus/type.h>

TL_BEGIN_DECLS

/// Samples a second, in each channel of all that Talus mixes and records.
#define TL_SAMPLE_RATE 48000

/// One moment of stereo sound.
typedef struct {
    int16_t left, right;
} tl_stereo_sample;

/// Words for a stretch of time.
typedef struct {
    double start, end; ///< Seconds.
    const char *text;  ///< UTF-8.
} tl_cue;

/// The slices are borrowed: the sound until the tick ends, and the cues until `TL_SHUTDOWN` does.
typedef struct tl_recording {
    /// Of `tl_stereo_sample`: this tick's, which end at sample end_frame * TL_SAMPLE_RATE / fps, rounded
    /// down. A recording has a sound track if this is ever set, and other ticks are then silent.
    tl_slice sound;
    tl_slice subtitles, chapters; ///< Of `tl_cue`, in order. They are read when the recording ends.
    double cue_delay;             ///< Added to a cue's times, to give those of the run.
    /// The frames that this tick fills: just its own, but in a replay as many as its time covers, which may
    /// be none.
    uint64_t first_frame, end_frame;
} tl_recording;
TL_TYPE(tl_recording, .transient = true);

TL_END_DECLS
