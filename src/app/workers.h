// Runs parallel systems on a pool of threads, with the results that running them in turn would give.
#pragma once

#include "app/pool.h"
#include "app/schedule.h"

typedef struct tli_workers tli_workers;

// Runs a group of systems that may overlap. The pool starts on first use. A failure fails the app.
void tli_workers_run(tl_app *app, const tli_schedule_step *steps, size_t count);

// Runs tasks on the pool, with the world locked against change. False if the pool cannot start.
bool tli_workers_share(tl_app *app, tli_task_fn *task, void *user, size_t count);

// Takes NULL.
void tli_workers_free(tli_workers *workers);
