// ffmpeg as a child process: what it says, and whether it did its job.
#pragma once

#include "base/process.h"

// All zero is not running.
typedef struct {
    tli_process *process;
    char said[400]; // the start of its complaints, which names the first cause
    size_t said_length;
} tli_ffmpeg;

// `arguments` starts with the program's name and ends with NULL.
bool tli_ffmpeg_start(tli_ffmpeg *ffmpeg, const char *const *arguments);

// Collects its complaints and tells whether it has ended, waiting for that no longer than given.
bool tli_ffmpeg_ended(tli_ffmpeg *ffmpeg, double seconds);

// Once it has ended. If the app has taken its exit status, it must have complained of nothing, and `report`,
// the file of its -progress option, must show all `frames`.
bool tli_ffmpeg_succeeded(const tli_ffmpeg *ffmpeg, const char *report, uint64_t frames);

// Reports why it ended without having made `path`. Returns false.
bool tli_ffmpeg_fail(const tli_ffmpeg *ffmpeg, const char *path);

// Ends it, after which it can be started again.
void tli_ffmpeg_release(tli_ffmpeg *ffmpeg);
