// A program's own tasks, on the app's threads.
#include "app/app.h"

#include "app/flags.h"
#include "app/workers.h"

#include <stdio.h>
#include <talus/tasks.h>

// One call of tl_app_parallel_for. An error belongs to its thread, so the caller gets it by way of this.
typedef struct batch {
    tl_app *app;
    tl_task_fn *task;
    void *user;
    atomic_size_t first_failed; // SIZE_MAX while none has
    tli_spin lock;              // for a change of that, with the error below
    tl_error_code code;
    char message[TLI_MESSAGE_SIZE];
} batch;

static void note_failure(batch *batch, size_t index) {
    tli_spin_lock(&batch->lock);
    if (index < batch->first_failed) {
        batch->first_failed = index;
        batch->code = tl_last_error().code;
        (void)snprintf(batch->message, sizeof batch->message, "%s", tl_last_error().message);
    }
    tli_spin_unlock(&batch->lock);
}

static void run_task(void *user, size_t index, uint32_t worker) {
    batch *batch = user;
    if (index > batch->first_failed) return;
    tli_log_scope *outer_scope = tli_log_enter(&batch->app->log);
    uint64_t failures = tli_failure_count();
    if (!batch->task(index, worker, batch->user)) {
        if (tli_failure_count() == failures)
            tl_fail(TL_ERROR_STATE, "task %zu gave false; have it say why with tl_fail", index);
        note_failure(batch, index);
    }
    tli_log_enter(outer_scope);
}

bool tl_app_parallel_for(tl_app *app, size_t count, tl_task_fn *task, void *user) {
    if (!tli_app_check(app)) return false;
    if (!task) return tli_app_settle(app, tl_fail(TL_ERROR_ARGUMENT, "the task function is NULL"));
    batch batch = {.app = app, .task = task, .user = user, .first_failed = SIZE_MAX};
    if (!tli_workers_share(app, run_task, &batch, count)) return tli_app_settle(app, false);
    if (batch.first_failed == SIZE_MAX) return true;
    tli_adopt_error((tl_error){batch.code, batch.message});
    return false;
}

uint32_t tl_app_worker_count(const tl_app *app) {
    if (!app || !tli_can_start_threads || !app->settings->threads) return 1;
    return app->settings->threads < TLI_MAX_THREADS ? app->settings->threads : TLI_MAX_THREADS;
}
