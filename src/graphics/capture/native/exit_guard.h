// A program that calls exit() in the middle of an export has not made its file. A guard cleans up then, and
// turns the exit code into 1, since the one that was given cannot be known.
#pragma once

#include <stdint.h>

typedef struct tli_exit_guard {
    // Runs after the program's own atexit functions, so it should not rely on the log or the allocator.
    void (*abandon)(void *user);
    void *user;
    uint64_t process;
    struct tli_exit_guard *next;
} tli_exit_guard;

// The guard must stay where it is until it is removed.
void tli_exit_guard_add(tli_exit_guard *guard, void (*abandon)(void *user), void *user);
void tli_exit_guard_remove(tli_exit_guard *guard);
