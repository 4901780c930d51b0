// Threads. A browser has none: tli_core_count is 1 there, starting one fails, and locks do nothing.
#pragma once

#include <talus/base.h>

typedef struct tli_thread tli_thread;

// Runs `run(user)` with a stack of `stack_size` bytes, or the default if 0. NULL, with the error set, if it
// cannot.
tli_thread *tli_thread_start(void (*run)(void *user), void *user, size_t stack_size);
// Waits for the thread to end, and frees it. Takes NULL.
void tli_thread_join(tli_thread *thread);

extern const bool tli_can_start_threads;

// The cores that this process may use.
int tli_core_count(void);
// Returns at once in a browser.
void tli_sleep(double seconds);

// A mutex with one condition to wait on.
typedef struct tli_monitor tli_monitor;

tli_monitor *tli_monitor_new(void);
void tli_monitor_free(tli_monitor *monitor);
void tli_monitor_lock(tli_monitor *monitor);
void tli_monitor_unlock(tli_monitor *monitor);
// Unlocks until woken, which may happen for no reason.
void tli_monitor_wait(tli_monitor *monitor);
// The same, for no longer than a time.
void tli_monitor_wait_for(tli_monitor *monitor, double seconds);
void tli_monitor_wake_all(tli_monitor *monitor);
