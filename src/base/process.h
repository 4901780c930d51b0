// Child processes, on a desktop. No shell takes part, so each argument arrives as it was given, in UTF-8.
//
//     tli_process *child;
//     int cause = tli_process_start(&child, (const char *[]){"cc", "main.c", NULL}, TLI_PROCESS_SHARED);
//     while (!cause && !tli_process_wait(child, 0.02)) continue;
//     bool compiled = !cause && tli_process_exit_of(child).code == 0;
//     tli_process_free(child);
//
// A function that returns an int gives 0 or an errno value, and leaves the message to its caller.
#pragma once

#include <talus/base.h>

typedef struct tli_process tli_process;

typedef enum {
    TLI_PROCESS_SHARED, // it has our standard streams, and gets the terminal's Ctrl-C as we do
    TLI_PROCESS_PIPED,  // we write its input and read its stdout and stderr as one; Ctrl-C is left to us
} tli_process_mode;

typedef struct tli_process_exit {
    int code;   // not 0 after a signal, or if lost
    int signal; // the one that ended it, or 0
    bool lost;  // the program's own call of wait() took the status first
} tli_process_exit;

// `arguments` starts with a path or a name on PATH, and ends with NULL. ENOENT if there is no such program.
// `process` is NULL after a failure.
int tli_process_start(tli_process **process, const char *const *arguments, tli_process_mode mode);
// Kills it if it still runs. Takes NULL.
void tli_process_free(tli_process *process);

// Blocks until it has taken the bytes, or has gone. Any one thread may call it.
int tli_process_write(const tli_process *process, const void *bytes, size_t size);
void tli_process_close_input(tli_process *process);
// Takes what output there is, without waiting. A child blocks if nobody reads.
size_t tli_process_read(tli_process *process, char *bytes, size_t size);

// Whether it has ended. Waits no longer than the time, and may return early.
bool tli_process_wait(tli_process *process, double seconds);
// Once it has ended.
tli_process_exit tli_process_exit_of(const tli_process *process);
// Ends it at once, which frees a blocked writer. The children of a piped one end too.
void tli_process_kill(tli_process *process);

// Our own, which a fork changes.
uint64_t tli_process_own_id(void);
