// Threads that share out numbered tasks.
#pragma once

#include "base/thread.h"

typedef struct tli_pool tli_pool;
// `worker` is 0 on the thread that runs the pool, and from 1 on its helpers.
typedef void tli_task_fn(void *user, size_t index, uint32_t worker);

// `helpers` threads, beside the caller's. NULL with the error set if they cannot start.
tli_pool *tli_pool_new(size_t helpers);
// Takes NULL.
void tli_pool_free(tli_pool *pool);

// Returns when tasks 0 to count - 1 have run. They start in order, so one may wait for an earlier one.
// A task may call this too, and then does all of that work itself.
void tli_pool_run(tli_pool *pool, tli_task_fn *task, void *user, size_t count);
