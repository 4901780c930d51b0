// The threads that a sync may use.
#pragma once

#include <talus/tasks.h>

typedef struct {
    tl_app *app;
    uint32_t size;
} tli_crew;

// Runs tasks that cannot fail, and that do no harm if they are run again. If no thread can be started, the
// caller's does them all.
static inline void tli_crew_run(const tli_crew *crew, size_t count, tl_task_fn *task, void *user) {
    if (count > 1 && crew->size > 1 && tl_app_parallel_for(crew->app, count, task, user)) return;
    for (size_t i = 0; i < count; i++) task(i, 0, user);
}
