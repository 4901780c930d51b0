#include "graphics/capture/native/writers.h"

#include "base/thread.h"

#include <talus/memory.h>

typedef struct {
    tli_shot shot;
    bool written;
    int cause;
} job;

struct tli_writers {
    tli_sink *sink;
    tli_thread *threads[TLI_GRAB_MAX_SLOTS];
    tli_monitor *monitor; // guards the rest
    job jobs[TLI_GRAB_MAX_SLOTS];
    uint64_t given, started, collected;
    bool stopping;
};

static void write_shots(void *context) {
    tli_writers *writers = context;
    tli_monitor_lock(writers->monitor);
    while (!writers->stopping) {
        if (writers->started == writers->given) {
            tli_monitor_wait(writers->monitor);
            continue;
        }
        job *next = &writers->jobs[writers->started++ % TLI_GRAB_MAX_SLOTS];
        tli_monitor_unlock(writers->monitor);
        int cause = writers->sink->write(writers->sink, &next->shot);
        tli_monitor_lock(writers->monitor);
        next->cause = cause;
        next->written = true;
        tli_monitor_wake_all(writers->monitor);
    }
    tli_monitor_unlock(writers->monitor);
}

tli_writers *tli_writers_new(tli_sink *sink) {
    tli_writers *writers = tl_alloc(sizeof *writers);
    tli_monitor *monitor = writers ? tli_monitor_new() : NULL;
    if (!monitor) {
        tl_free(writers);
        return NULL;
    }
    *writers = (tli_writers){.sink = sink, .monitor = monitor};
    for (size_t i = 0; i < sink->writers; i++) {
        writers->threads[i] = tli_thread_start(write_shots, writers, 0);
        if (writers->threads[i]) continue;
        tli_writers_free(writers);
        return NULL;
    }
    return writers;
}

void tli_writers_free(tli_writers *writers) {
    if (!writers) return;
    tli_monitor_lock(writers->monitor);
    writers->stopping = true;
    tli_monitor_wake_all(writers->monitor);
    tli_monitor_unlock(writers->monitor);
    for (size_t i = 0; i < TLI_COUNT(writers->threads); i++) tli_thread_join(writers->threads[i]);
    tli_monitor_free(writers->monitor);
    tl_free(writers);
}

void tli_writers_give(tli_writers *writers, tli_shot shot) {
    tli_monitor_lock(writers->monitor);
    writers->jobs[writers->given++ % TLI_GRAB_MAX_SLOTS] = (job){.shot = shot};
    tli_monitor_wake_all(writers->monitor);
    tli_monitor_unlock(writers->monitor);
}

bool tli_writers_collect(tli_writers *writers, double seconds, int *cause) {
    tli_monitor_lock(writers->monitor);
    const job *oldest = &writers->jobs[writers->collected % TLI_GRAB_MAX_SLOTS];
    if (!oldest->written && seconds > 0) tli_monitor_wait_for(writers->monitor, seconds);
    bool written = oldest->written;
    *cause = oldest->cause;
    writers->collected += written;
    tli_monitor_unlock(writers->monitor);
    return written;
}
