// Threads that share out numbered tasks.
#pragma once

#include "base/thread.h"

typedef struct tli_pool tli_pool;
typedef void tli_task_fn(void *user, size_t index);

// `helpers` threads, beside the caller's. NULL with the error set if they cannot start.
tli_pool *tli_pool_new(size_t helpers);
// Takes NULL.
void tli_pool_free(tli_pool *pool);

// Returns when tasks 0 to count - 1 have run. They start in order, so one may wait for an earlier one.
void tli_pool_run(tli_pool *pool, tli_task_fn *task, void *user, size_t count);
