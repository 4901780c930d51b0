// Each task puts its commands and events in a lane of its own, and lanes are read in order. The one thing
// that cannot wait is the id of a spawn, so a task that spawns first lets the earlier tasks that might spawn
// finish.
#include "app/workers.h"

#include "app/app.h"
#include "base/clock.h"

#include <talus/tasks.h>

// More pieces than threads, so that a slow piece or core does not hold up the rest.
enum { PIECES_PER_THREAD = 8 };

typedef struct task {
    const tli_system *system;
    tli_lane *lane;
    // For an `each`: `rows` matches, starting at `first_row` of `chunk`.
    const tl_chunk *chunk;
    size_t first_row, rows;
    bool may_spawn; // guarded by the monitor
    // Where and when it ran, for a trace.
    uint32_t worker;
    double start, end;
} task;

struct tli_workers {
    tl_app *app;
    uint32_t count;
    tli_pool *pool;
    tli_monitor *turns;
    TLI_ARRAY(task) tasks;
    size_t turn; // no task before this one may still spawn; guarded by the monitor
};

static _Thread_local struct running {
    tli_workers *workers;
    size_t index;
} running;

static void wait_turn(tl_commands *commands) {
    (void)commands;
    tli_workers *workers = running.workers;
    tli_monitor_lock(workers->turns);
    while (workers->turn < running.index) {
        if (workers->tasks.items[workers->turn].may_spawn) tli_monitor_wait(workers->turns);
        else workers->turn++;
    }
    tli_monitor_unlock(workers->turns);
}

static void end_turn(tli_workers *workers, task *task) {
    task->lane->commands.wait_turn = NULL;
    tli_monitor_lock(workers->turns);
    task->may_spawn = false;
    tli_monitor_wake_all(workers->turns);
    tli_monitor_unlock(workers->turns);
}

static void run_rows(const task *task) {
    const tl_chunk *chunk = task->chunk;
    for (size_t left = task->rows, first = task->first_row; left; chunk++, first = 0) {
        size_t count = chunk->count - first < left ? chunk->count - first : left;
        tl_chunk slice;
        tli_query_slice(task->system->each, chunk, first, count, &slice);
        task->system->run(task->lane->args, &slice, 1);
        left -= count;
    }
}

static void run_task(void *user, size_t index, uint32_t worker) {
    tli_workers *workers = user;
    task *task = &workers->tasks.items[index];
    struct running outer = running;
    tli_log_scope *outer_scope = tli_log_enter(&workers->app->log);
    running = (struct running){workers, index};
    if (task->system->records) task->lane->commands.wait_turn = wait_turn;

    task->worker = worker;
    if (workers->app->trace) task->start = tli_clock_now();
    if (task->system->each) run_rows(task);
    else task->system->run(task->lane->args, NULL, 0);
    if (workers->app->trace) task->end = tli_clock_now();

    if (task->system->records) end_turn(workers, task);
    running = outer;
    tli_log_enter(outer_scope);
}

// A system that is not to run does not stop the others, unless it failed the app before its shutdown.
static bool add_tasks(tli_workers *workers, tli_system *system) {
    if (!tli_system_begin(workers->app, system))
        return !workers->app->failed || workers->app->phase == TLI_ENDING;
    system->runs++;
    if (system->each) tli_query_refresh(system->each);
    size_t rows = system->each ? system->each->entity_count : 1;
    size_t pieces =
        tli_system_can_split(system) ? (size_t)workers->app->settings->threads * PIECES_PER_THREAD : 1;
    if (pieces > rows) pieces = rows;
    if (!tli_system_open_lanes(system, pieces)) return false;
    if (system->each && system->each->tracked_writes) tli_query_mark_written(system->each);

    const tl_chunk *chunk = system->each ? system->each->chunks.items : NULL;
    for (size_t piece = 0, row = 0; piece < pieces; piece++) {
        while (chunk && row >= chunk->count) row -= chunk++->count;
        size_t count = rows / pieces + (piece < rows % pieces);
        task added = {system, tli_system_lane(system, piece), chunk, row,
                      count,  .may_spawn = system->records};
        if (!tli_array_push(&workers->tasks, added)) return false;
        row += count;
    }
    return true;
}

static tli_workers *workers_new(tl_app *app) {
    tli_workers *workers = tl_alloc_zeroed(1, sizeof *workers);
    if (!workers) return NULL;
    workers->app = app;
    workers->count = tl_app_worker_count(app);
    workers->turns = tli_monitor_new();
    workers->pool = workers->turns ? tli_pool_new(workers->count - 1) : NULL;
    if (workers->pool) return workers;
    tli_workers_free(workers);
    return NULL;
}

// A plugin may change the setting after another has run tasks.
static bool start(tl_app *app) {
    if (app->workers && app->workers->count == tl_app_worker_count(app)) return true;
    tli_workers_free(app->workers);
    app->workers = workers_new(app);
    return app->workers != NULL;
}

bool tli_workers_share(tl_app *app, tli_task_fn *task, void *user, size_t count) {
    tl_world *world = app->world;
    if (world->shared) {
        tli_pool_run(app->workers->pool, task, user, count);
        return true;
    }
    if (!start(app)) return false;
    world->holds++;
    world->shared = true;
    tli_pool_run(app->workers->pool, task, user, count);
    world->shared = false;
    world->holds--;
    return true;
}

static bool plan(tl_app *app, const tli_schedule_step *steps, size_t count) {
    if (!start(app)) return false;
    app->workers->tasks.count = app->workers->turn = 0;
    for (size_t i = 0; i < count; i++)
        if (!add_tasks(app->workers, steps[i].system)) return false;
    return true;
}

void tli_workers_run(tl_app *app, const tli_schedule_step *steps, size_t count) {
    double started_at = tli_app_is_timed(app) ? tli_clock_now() : 0;
    if (!plan(app, steps, count) ||
        !tli_workers_share(app, run_task, app->workers, app->workers->tasks.count)) {
        tl_app_fail(app);
        return;
    }

    // Systems that overlap share the time equally.
    double seconds = tli_app_is_timed(app) ? (tli_clock_now() - started_at) / (double)count : 0;
    for (const tli_schedule_step *step = steps; step < steps + count; step++) {
        tli_system_publish(app, step->system);
        step->system->seconds += seconds;
    }
    if (!app->trace) return;
    TLI_EACH(const task, done, &app->workers->tasks)
        tli_trace_add(app->trace, done->system->name, "system", done->worker, done->start, done->end);
}

void tli_workers_free(tli_workers *workers) {
    if (!workers) return;
    tli_pool_free(workers->pool);
    tli_monitor_free(workers->turns);
    tli_array_free(&workers->tasks);
    tl_free(workers);
}
