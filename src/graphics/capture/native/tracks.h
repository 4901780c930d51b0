// The files from which ffmpeg adds sound, subtitles and chapters to a video. Those that return an int give 0
// or an errno value.
#pragma once

#include <stdio.h>
#include <talus/recording.h>

// Raw, and padded with silence to `count`.
int tli_write_samples(FILE *file, tl_slice samples, uint64_t count);

// What is recorded, in the cues' seconds. Cues are cut to it, and counted from its start.
typedef struct {
    double start, length;
    double last; // the time of its last frame. A cue that starts later is left out.
} tli_cue_window;

bool tli_has_cues(tl_slice cues, tli_cue_window window);
// As SRT.
int tli_write_subtitles(const char *path, tl_slice cues, tli_cue_window window);
// In ffmpeg's own format for metadata.
int tli_write_chapters(const char *path, tl_slice cues, tli_cue_window window);
