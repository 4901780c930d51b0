// Lessons as a user writes them, and what comes of them.
#pragma once

#include "support/gpu_app.h"

#define TALUS_RUN(...) TEST_RUN(TALUS, __VA_ARGS__)
#define assert_ran(result) check_status(result, 0, "")
// It must have that status, and say that.
void check_status(test_result result, int status, const char *words);

// A file in the case's folder, with this as the body of TL_SCENE_MAIN.
const char *write_lesson(const char *name, const char *body);

// A WAV file of an expression of t, as ffmpeg's aevalsrc takes it.
void write_sound(const char *name, const char *expression, double seconds);

// The left channel of a file's sound, to `free`.
typedef struct {
    int16_t *samples;
    size_t count;
} heard;

heard listen_to(const char *path);

// What ffprobe says of these entries. It lives until the next run of a program.
const char *probe(const char *path, const char *entries);
