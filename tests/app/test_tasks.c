#include "trace.h"

#include "base/thread.h"

#include <stdatomic.h>

enum { TASKS = 1000, MOST_WORKERS = 4 };

// How often each task ran, and whether a worker's number was ever out of range or in use twice.
typedef struct {
    tl_app *app;
    int runs[TASKS];
    atomic_int in_use[MOST_WORKERS], clashes;
} Tally;

static bool count_run(size_t index, uint32_t worker, void *user) {
    Tally *tally = user;
    if (worker >= tl_app_worker_count(tally->app)) return false;
    if (atomic_fetch_add(&tally->in_use[worker], 1)) tally->clashes++;
    tally->runs[index]++;
    tally->in_use[worker]--;
    return true;
}

static bool runs_each_once(tl_app *app) {
    Tally tally = {.app = app};
    bool right = tl_app_parallel_for(app, TASKS, count_run, &tally) && !tally.clashes;
    for (int i = 0; i < TASKS; i++) right = right && tally.runs[i] == 1;
    return right;
}

TEST(each_task_runs_once_at_any_thread_count) {
    tl_app *app = trace_app((tl_app_desc){.threads = 2});
    for (uint32_t threads = MOST_WORKERS; threads > 0; threads--) {
        tl_get_resource(app, tl_settings)->threads = threads;
        assert_int_equal(tl_app_worker_count(app), threads);
        assert_true(runs_each_once(app) && tl_app_parallel_for(app, 0, count_run, NULL));
    }
    assert_true(tl_app_free(app) == 0 && test_heap_now().blocks == 0);
}

// Only two that run at once can both get past this.
static bool meet(size_t index, uint32_t worker, void *arrived) {
    (void)index;
    atomic_fetch_or((atomic_int *)arrived, 1 << worker);
    for (int waits = 0; *(atomic_int *)arrived != 3 && waits < 20000; waits++) tli_sleep(0.001);
    return *(atomic_int *)arrived == 3;
}

static bool meet_and_fail(size_t index, uint32_t worker, void *arrived) {
    return meet(index, worker, arrived) && (worker == 0 || tl_fail(TL_ERROR_FORMAT, "from a helper"));
}

TEST(tasks_overlap_and_an_error_crosses_threads) {
    tl_app *app = trace_app((tl_app_desc){.threads = 2});
    atomic_int arrived = 0;
    assert_true(tl_app_parallel_for(app, 2, meet, &arrived));
    arrived = 0;
    assert_false(tl_app_parallel_for(app, 2, meet_and_fail, &arrived));
    assert_error(TL_ERROR_FORMAT, "from a helper");
    assert_int_equal(test_log_problems(), 1);
    tl_app_free(app);
}

static bool fail_from_ten(size_t index, uint32_t worker, void *runs) {
    (void)worker;
    ++*(atomic_int *)runs;
    if (index == 10) tli_sleep(0.01);
    return index < 10 || tl_fail(TL_ERROR_IO, "task %zu.", index);
}

static bool refuse(size_t index, uint32_t worker, void *user) {
    (void)user, (void)index, (void)worker;
    return false;
}

static bool spawn(size_t index, uint32_t worker, void *app) {
    (void)index, (void)worker;
    return tl_spawn(tl_app_world(app)).id != 0;
}

TEST(the_lowest_failure_is_reported_and_stops_the_rest) {
    for (uint32_t threads = 1; threads <= MOST_WORKERS; threads++) {
        tl_app *app = trace_app((tl_app_desc){.threads = threads});
        atomic_int runs = 0;
        assert_false(tl_app_parallel_for(app, TASKS, fail_from_ten, &runs));
        assert_error(TL_ERROR_IO, "task 10.");
        assert_in_range(runs, 11, 10 + threads);
        assert_false(tl_app_parallel_for(app, 3, refuse, NULL));
        assert_error(TL_ERROR_STATE, "task 0 gave false");
        assert_false(tl_app_parallel_for(app, 3, spawn, app));
        assert_error(TL_ERROR_STATE, "cannot");
        assert_false(tl_app_parallel_for(app, 3, NULL, NULL) || tl_app_parallel_for(NULL, 3, refuse, NULL));
        tl_app_free(app);
    }
}

typedef struct {
    tl_app *app;
} Owner;
TL_TYPE(Owner);
static atomic_int right_runs;

static bool nest(size_t index, uint32_t worker, void *app) {
    (void)index, (void)worker;
    return runs_each_once(app);
}

TL_SYSTEM(share_out, read(Owner, owner)) {
    right_runs += tl_app_parallel_for(owner->app, 4, nest, owner->app);
}

TEST(tasks_nest_in_tasks_and_in_parallel_systems) {
    for (uint32_t threads = 1; threads <= MOST_WORKERS; threads++) {
        right_runs = 0;
        tl_app *app = trace_app((tl_app_desc){.threads = threads, .frames = 2});
        tl_insert_resource(app, Owner, app);
        for (int i = 0; i < 4; i++) tl_add_system(app, TL_UPDATE, share_out, .parallel = i > 0);
        assert_true(tl_app_run(app) == 0 && right_runs == 8);
    }
}

TEST(failing_each_allocation_gives_an_error_and_no_leak) {
    bool worked = false;
    for (long successes = 0; !worked; successes++) {
        tl_app *app = trace_app((tl_app_desc){.threads = 3});
        test_fail_allocation(successes);
        worked = runs_each_once(app);
        test_fail_allocation(-1);
        if (!worked) assert_error(TL_ERROR_MEMORY, "");
        assert_true(runs_each_once(app));
        tl_app_free(app);
        assert_int_equal(test_heap_now().blocks, 0);
    }
}

TEST_MAIN(CASE(each_task_runs_once_at_any_thread_count), CASE(tasks_overlap_and_an_error_crosses_threads),
          CASE(the_lowest_failure_is_reported_and_stops_the_rest),
          CASE(tasks_nest_in_tasks_and_in_parallel_systems),
          CASE(failing_each_allocation_gives_an_error_and_no_leak))
