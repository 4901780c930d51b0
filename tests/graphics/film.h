// An app whose frames tell their own number, and ways to read back what was recorded of it.
#pragma once

#include "support/gpu_app.h"

// As 0xRRGGBB. Neighbours are far apart, so that a lossy codec cannot confuse them.
uint32_t film_color(uint64_t tick);

// Runs the app to its end, at 32x32 unless a size is given, and returns the exit code.
int film_run(tl_app_desc desc);
// How many frames the last run drew.
int film_frames_drawn(void);

// A video's frames, one above another, as ffmpeg decodes them; for test_image_free.
test_image film_decode(const char *path, uint32_t width);
// What ffprobe says of the stream. It lives until the next TEST_RUN.
const char *film_probe(const char *path);

// The names in the case's folder, hidden ones too, a line each. It lives until the next TEST_RUN.
const char *film_files(void);
