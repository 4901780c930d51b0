#include "app/pool.h"

#include <talus/memory.h>

#include <stdatomic.h>

struct tli_pool {
    tli_monitor *monitor;
    // Guarded by the monitor.
    uint64_t round;
    bool is_open, is_ending;
    size_t busy_helpers;
    // Constant while a round is open.
    tli_task_fn *task;
    void *user;
    size_t count;
    atomic_size_t next;

    atomic_uint numbered_helpers;
    size_t helper_count;
    tli_thread *helpers[];
};

// The pools whose tasks this thread is in, the innermost first. A task may run another app, so there can be
// several.
typedef struct seat {
    const tli_pool *pool;
    uint32_t worker;
    const struct seat *outer;
} seat;
static _Thread_local const seat *seats;

static void take_tasks(tli_pool *pool, uint32_t worker) {
    seat taken = {pool, worker, seats};
    seats = &taken;
    for (size_t index; (index = atomic_fetch_add(&pool->next, 1)) < pool->count;)
        pool->task(pool->user, index, worker);
    seats = taken.outer;
}

static void help(void *user) {
    tli_pool *pool = user;
    uint32_t worker = atomic_fetch_add(&pool->numbered_helpers, 1) + 1;
    uint64_t joined = 0;
    tli_monitor_lock(pool->monitor);
    while (!pool->is_ending) {
        if (!pool->is_open || joined == pool->round) {
            tli_monitor_wait(pool->monitor);
            continue;
        }
        joined = pool->round;
        pool->busy_helpers++;
        tli_monitor_unlock(pool->monitor);
        take_tasks(pool, worker);
        tli_monitor_lock(pool->monitor);
        if (--pool->busy_helpers == 0 && !pool->is_open) tli_monitor_wake_all(pool->monitor);
    }
    tli_monitor_unlock(pool->monitor);
}

// A helper that wakes late finds the round closed, so a short round never waits for a sleeping thread.
void tli_pool_run(tli_pool *pool, tli_task_fn *task, void *user, size_t count) {
    for (const seat *taken = seats; taken; taken = taken->outer) {
        if (taken->pool != pool) continue;
        for (size_t index = 0; index < count; index++) task(user, index, taken->worker);
        return;
    }
    tli_monitor_lock(pool->monitor);
    pool->task = task;
    pool->user = user;
    pool->count = count;
    atomic_store(&pool->next, 0);
    pool->round++;
    pool->is_open = count > 1;
    tli_monitor_unlock(pool->monitor);
    if (count > 1) tli_monitor_wake_all(pool->monitor);

    take_tasks(pool, 0);
    tli_monitor_lock(pool->monitor);
    pool->is_open = false;
    while (pool->busy_helpers) tli_monitor_wait(pool->monitor);
    tli_monitor_unlock(pool->monitor);
}

tli_pool *tli_pool_new(size_t helpers) {
    tli_pool *pool = tl_alloc_zeroed(1, sizeof *pool + helpers * sizeof *pool->helpers);
    if (!pool) return NULL;
    pool->monitor = tli_monitor_new();
    while (pool->monitor && pool->helper_count < helpers &&
           (pool->helpers[pool->helper_count] = tli_thread_start(help, pool, 0)))
        pool->helper_count++;
    if (pool->monitor && pool->helper_count == helpers) return pool;
    tli_pool_free(pool);
    return NULL;
}

void tli_pool_free(tli_pool *pool) {
    if (pool && pool->monitor) {
        tli_monitor_lock(pool->monitor);
        pool->is_ending = true;
        tli_monitor_wake_all(pool->monitor);
        tli_monitor_unlock(pool->monitor);
        for (size_t i = 0; i < pool->helper_count; i++) tli_thread_join(pool->helpers[i]);
        tli_monitor_free(pool->monitor);
    }
    tl_free(pool);
}
