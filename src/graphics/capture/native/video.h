// A video that is being written, for video.c and video_commands.c alone.
#pragma once

#include "graphics/capture/native/ffmpeg.h"
#include "graphics/capture/native/sink.h"

#include <stdio.h>

// The staged files.
enum { OUTPUT, REPORT, GIF_FRAMES, GIF_PALETTE, SOUND, SUBTITLES, CHAPTERS, WITH_TRACKS };

typedef enum { MP4, WEBM, MOV, GIF } container;

typedef struct {
    tli_sink sink;
    tli_sink_desc desc;
    container container;
    tli_ffmpeg ffmpeg;
    FILE *sound;        // from the first tick that has some
    uint64_t samples;   // so far, silent ones included
    bool is_second_run; // of ffmpeg, which dithers a GIF, or adds the other tracks to a video
    bool has_subtitles;
} tli_video_sink;

static inline bool tli_video_has_alpha(const tli_video_sink *video) {
    return video->container == MOV || video->desc.transparent;
}

// ---- video_commands.c ----

bool tli_start_encoding(tli_video_sink *video);
// The second run: of a GIF, and of any other video that has more than pictures.
bool tli_start_dithering(tli_video_sink *video);
bool tli_start_adding_tracks(tli_video_sink *video, bool has_sound, bool has_chapters);

// Of the frames, which for a fast GIF is more than one.
uint32_t tli_video_keeps_one_in(const tli_video_sink *video);
// Whether --quality means anything to this encoder.
bool tli_encoder_has_scale(const char *encoder);
