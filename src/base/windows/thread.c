#include "base/thread.h"

#include "base/windows/win32.h"

#include <talus/error.h>
#include <talus/memory.h>

#include <errno.h>
#include <math.h>
#include <process.h>
#include <string.h>

// CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which older headers lack.
enum { PRECISE_TIMER = 2 };

struct tli_thread {
    HANDLE handle;
    void (*run)(void *user);
    void *user;
};

struct tli_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
};

const bool tli_can_start_threads = true;

static unsigned __stdcall thread_main(void *self) {
    tli_thread *thread = self;
    thread->run(thread->user);
    return 0;
}

tli_thread *tli_thread_start(void (*run)(void *user), void *user, size_t stack_size) {
    tli_thread *thread = tl_alloc(sizeof *thread);
    if (!thread) return NULL;
    *thread = (tli_thread){.run = run, .user = user};
    thread->handle = (HANDLE)_beginthreadex(NULL, (unsigned)stack_size, thread_main, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread->handle) return thread;

    tl_fail(TL_ERROR_LIMIT, "could not start a thread: %s", strerror(errno));
    tl_free(thread);
    return NULL;
}

void tli_thread_join(tli_thread *thread) {
    if (!thread) return;
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    tl_free(thread);
}

int tli_core_count(void) {
    DWORD_PTR ours = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &ours, &all);
    return ours ? __builtin_popcountll(ours) : 1;
}

static DWORD milliseconds_of(double seconds) { return (DWORD)ceil(seconds * 1000); }

// Sleep alone rounds up to 16 ms, which is a whole frame. Windows has had the precise timer since 2018.
void tli_sleep(double seconds) {
    if (!(seconds > 0)) return;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, PRECISE_TIMER, TIMER_ALL_ACCESS);
    const LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * 1e7)};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else Sleep(milliseconds_of(seconds));
    if (timer) CloseHandle(timer);
}

tli_monitor *tli_monitor_new(void) {
    tli_monitor *monitor = tl_alloc(sizeof *monitor);
    if (monitor) *monitor = (tli_monitor){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
    return monitor;
}

void tli_monitor_free(tli_monitor *monitor) { tl_free(monitor); }
void tli_monitor_lock(tli_monitor *monitor) { AcquireSRWLockExclusive(&monitor->lock); }
void tli_monitor_unlock(tli_monitor *monitor) { ReleaseSRWLockExclusive(&monitor->lock); }
void tli_monitor_wake_all(tli_monitor *monitor) { WakeAllConditionVariable(&monitor->changed); }

void tli_monitor_wait(tli_monitor *monitor) {
    SleepConditionVariableSRW(&monitor->changed, &monitor->lock, INFINITE, 0);
}

void tli_monitor_wait_for(tli_monitor *monitor, double seconds) {
    SleepConditionVariableSRW(&monitor->changed, &monitor->lock, milliseconds_of(seconds), 0);
}
