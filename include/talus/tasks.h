/// Tasks: work of your own on the threads that run an app's parallel systems.
///
///     static bool shade_row(size_t y, uint32_t worker, void *image) { ...; return true; }
///     tl_app_parallel_for(app, height, shade_row, &image);
#pragma once

#include <talus/world.h>

TL_BEGIN_DECLS

/// Does task number `index`, and gives false if that failed. `worker` is below tl_app_worker_count, and no
/// two threads have the same one, so it can pick scratch memory. Which worker gets a task is up to chance.
typedef bool tl_task_fn(size_t index, uint32_t worker, void *user);

/// Runs tasks 0 to `count` - 1, which start in that order, and returns when they are done. Meanwhile the
/// world can be read but not changed. After a task fails no more start, and it gives false with the error of
/// the lowest that failed. From a parallel system or another task, it runs them all on the calling thread.
TL_API bool tl_app_parallel_for(tl_app *app, size_t count, tl_task_fn *task, void *user);

/// How many threads share the tasks, the caller's included: the `threads` setting, and 1 in a browser.
TL_API uint32_t tl_app_worker_count(const tl_app *app);

TL_END_DECLS
