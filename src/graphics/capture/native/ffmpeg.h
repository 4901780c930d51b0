// ffmpeg as a child process, started from an argument vector with no shell.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

// All zero is not running.
typedef struct {
    pid_t pid;
    int input;      // its standard input, or -1 once closed
    int complaints; // its standard error
    bool ended;
    int status;
    char said[400]; // the start of its complaints, which names the first cause
    size_t said_length;
} tli_ffmpeg;

// `arguments` starts with the program's name and ends with NULL.
bool tli_ffmpeg_start(tli_ffmpeg *ffmpeg, const char *const *arguments);

// Blocks until it has taken the bytes. Gives 0 or an errno value. Any one thread may call it.
int tli_ffmpeg_write(const tli_ffmpeg *ffmpeg, const void *bytes, size_t size);

// Tells it that no more is coming.
void tli_ffmpeg_close_input(tli_ffmpeg *ffmpeg);

// Collects its complaints and tells whether it has ended, waiting for that no longer than given.
bool tli_ffmpeg_ended(tli_ffmpeg *ffmpeg, int milliseconds);

// Reports why it ended without having made `path`. Returns false.
bool tli_ffmpeg_fail(tli_ffmpeg *ffmpeg, const char *path);

// Ends it at once, which also frees a blocked writer.
void tli_ffmpeg_kill(tli_ffmpeg *ffmpeg);

// Ends it and closes its pipes, after which it can be started again.
void tli_ffmpeg_release(tli_ffmpeg *ffmpeg);
