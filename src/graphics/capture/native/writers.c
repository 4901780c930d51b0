#include "graphics/capture/native/writers.h"

#include <pthread.h>
#include <string.h>
#include <talus/error.h>
#include <talus/memory.h>
#include <time.h>

typedef struct {
    tli_shot shot;
    bool written;
    int cause;
} job;

struct tli_writers {
    tli_sink *sink;
    pthread_t threads[TLI_GRAB_MAX_SLOTS];
    size_t thread_count;
    pthread_mutex_t lock; // guards the rest
    pthread_cond_t work_given, work_written;
    job jobs[TLI_GRAB_MAX_SLOTS];
    uint64_t given, started, collected;
    bool stopping;
};

static void *write_shots(void *context) {
    tli_writers *writers = context;
    pthread_mutex_lock(&writers->lock);
    while (!writers->stopping) {
        if (writers->started == writers->given) {
            pthread_cond_wait(&writers->work_given, &writers->lock);
            continue;
        }
        job *next = &writers->jobs[writers->started++ % TLI_GRAB_MAX_SLOTS];
        pthread_mutex_unlock(&writers->lock);
        int cause = writers->sink->write(writers->sink, &next->shot);
        pthread_mutex_lock(&writers->lock);
        next->cause = cause;
        next->written = true;
        pthread_cond_signal(&writers->work_written);
    }
    pthread_mutex_unlock(&writers->lock);
    return NULL;
}

tli_writers *tli_writers_new(tli_sink *sink) {
    tli_writers *writers = tl_alloc(sizeof *writers);
    if (!writers) return NULL;
    *writers = (tli_writers){.sink = sink};
    pthread_mutex_init(&writers->lock, NULL);
    pthread_cond_init(&writers->work_given, NULL);
    pthread_cond_init(&writers->work_written, NULL);
    for (; writers->thread_count < sink->writers; writers->thread_count++) {
        int cause = pthread_create(&writers->threads[writers->thread_count], NULL, write_shots, writers);
        if (!cause) continue;
        tl_fail(TL_ERROR_MEMORY, "cannot start a thread to write frames: %s", strerror(cause));
        tli_writers_free(writers);
        return NULL;
    }
    return writers;
}

void tli_writers_free(tli_writers *writers) {
    if (!writers) return;
    pthread_mutex_lock(&writers->lock);
    writers->stopping = true;
    pthread_cond_broadcast(&writers->work_given);
    pthread_mutex_unlock(&writers->lock);
    for (size_t i = 0; i < writers->thread_count; i++) pthread_join(writers->threads[i], NULL);
    pthread_cond_destroy(&writers->work_written);
    pthread_cond_destroy(&writers->work_given);
    pthread_mutex_destroy(&writers->lock);
    tl_free(writers);
}

void tli_writers_give(tli_writers *writers, tli_shot shot) {
    pthread_mutex_lock(&writers->lock);
    writers->jobs[writers->given++ % TLI_GRAB_MAX_SLOTS] = (job){.shot = shot};
    pthread_cond_signal(&writers->work_given);
    pthread_mutex_unlock(&writers->lock);
}

static struct timespec from_now(int milliseconds) {
    enum { BILLION = 1000000000 };
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    long long nanoseconds = time.tv_nsec + milliseconds * 1000000LL;
    return (struct timespec){.tv_sec = time.tv_sec + nanoseconds / BILLION, .tv_nsec = nanoseconds % BILLION};
}

bool tli_writers_collect(tli_writers *writers, int milliseconds, int *cause) {
    pthread_mutex_lock(&writers->lock);
    const job *oldest = &writers->jobs[writers->collected % TLI_GRAB_MAX_SLOTS];
    if (!oldest->written && milliseconds) {
        struct timespec deadline = from_now(milliseconds);
        pthread_cond_timedwait(&writers->work_written, &writers->lock, &deadline);
    }
    bool written = oldest->written;
    *cause = oldest->cause;
    writers->collected += written;
    pthread_mutex_unlock(&writers->lock);
    return written;
}
