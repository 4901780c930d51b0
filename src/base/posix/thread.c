#include "base/thread.h"

#include <talus/error.h>
#include <talus/memory.h>

#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct tli_thread {
    pthread_t handle;
    void (*run)(void *user);
    void *user;
};

struct tli_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

const bool tli_can_start_threads = true;

static void *thread_main(void *self) {
    tli_thread *thread = self;
    thread->run(thread->user);
    return NULL;
}

tli_thread *tli_thread_start(void (*run)(void *user), void *user, size_t stack_size) {
    tli_thread *thread = tl_alloc(sizeof *thread);
    if (!thread) return NULL;
    *thread = (tli_thread){.run = run, .user = user};

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    int failure = stack_size ? pthread_attr_setstacksize(&attributes, stack_size) : 0;
    if (!failure) failure = pthread_create(&thread->handle, &attributes, thread_main, thread);
    pthread_attr_destroy(&attributes);
    if (!failure) return thread;

    tl_free(thread);
    tl_fail(TL_ERROR_LIMIT, "could not start a thread: %s", strerror(failure));
    return NULL;
}

void tli_thread_join(tli_thread *thread) {
    if (thread) pthread_join(thread->handle, NULL);
    tl_free(thread);
}

#if defined(__linux__)
// The affinity mask, since a container or a batch job may have fewer cores than its machine.
int tli_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}
#else
int tli_core_count(void) { return (int)sysconf(_SC_NPROCESSORS_ONLN); }
#endif

static struct timespec timespec_of(double seconds) {
    time_t whole = (time_t)seconds;
    return (struct timespec){.tv_sec = whole, .tv_nsec = (long)((seconds - (double)whole) * 1e9)};
}

void tli_sleep(double seconds) {
    if (!(seconds > 0)) return;
    struct timespec span = timespec_of(seconds);
    nanosleep(&span, NULL);
}

tli_monitor *tli_monitor_new(void) {
    tli_monitor *monitor = tl_alloc(sizeof *monitor);
    if (!monitor) return NULL;
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_cond_init(&monitor->changed, NULL);
    return monitor;
}

void tli_monitor_free(tli_monitor *monitor) {
    if (!monitor) return;
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
    tl_free(monitor);
}

void tli_monitor_lock(tli_monitor *monitor) { pthread_mutex_lock(&monitor->mutex); }
void tli_monitor_unlock(tli_monitor *monitor) { pthread_mutex_unlock(&monitor->mutex); }
void tli_monitor_wait(tli_monitor *monitor) { pthread_cond_wait(&monitor->changed, &monitor->mutex); }
void tli_monitor_wake_all(tli_monitor *monitor) { pthread_cond_broadcast(&monitor->changed); }

void tli_monitor_wait_for(tli_monitor *monitor, double seconds) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    struct timespec deadline = timespec_of((double)now.tv_sec + (double)now.tv_nsec * 1e-9 + seconds);
    pthread_cond_timedwait(&monitor->changed, &monitor->mutex, &deadline);
}
