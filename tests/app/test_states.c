#include "trace.h"

#include <stdatomic.h>

typedef enum { MENU, PLAYING, OVER } Phase;
typedef bool Muted;
typedef struct {
    int value;
} Score;
typedef struct {
    char text[9];
} Large;
TL_TYPE(Phase);
TL_TYPE(Muted);
TL_TYPE(Score);
TL_TYPE(Large);
TL_QUERY(Rescored, read(Score, score), changed(Score));
TL_QUERY(Scores, read(Score, score));

TRACER(menu)
TRACER(play)
TRACER(enter_menu)
TRACER(leave_menu)
TRACER(enter_play)
TRACER(leave_play)

static tl_app *app_with_phases(tl_app_desc desc, tl_stage stage, bool parallel) {
    tl_app *app = trace_app(desc);
    tl_add_system(app, stage, leave_menu, .when = TL_LEAVING(Phase, MENU), .parallel = parallel);
    tl_add_system(app, stage, leave_play, .when = TL_LEAVING(Phase, PLAYING), .parallel = parallel);
    tl_add_system(app, stage, enter_menu, .when = TL_ENTERING(Phase, MENU));
    tl_add_system(app, stage, enter_play, .when = TL_ENTERING(Phase, PLAYING));
    tl_add_system(app, stage, menu, .when = TL_IN(Phase, MENU), .parallel = parallel);
    tl_add_system(app, stage, play, .when = TL_IN(Phase, PLAYING), .parallel = parallel);
    tl_add_state(app, Phase, MENU);
    return app;
}

#define assert_tick(app, expected)     \
    do {                               \
        assert_true(tl_app_tick(app)); \
        assert_trace(expected);        \
    } while (0)

TEST(a_state_is_entered_once_and_changes_with_the_next_tick) {
    for (int parallel = 0; parallel < 2; parallel++) {
        tl_app *app = app_with_phases((tl_app_desc){.threads = 2}, TL_UPDATE, parallel);
        assert_tick(app, "enter_menu menu");
        assert_tick(app, "menu");
        assert_true(tl_set_state(app, Phase, OVER) && tl_set_state(tl_app_world(app), Phase, PLAYING));
        assert_int_equal(*tl_get_resource(app, Phase), MENU);
        assert_tick(app, "leave_menu enter_play play");
        assert_int_equal(*tl_get_resource(app, Phase), PLAYING);
        assert_true(tl_set_state(app, Phase, OVER) && tl_set_state(app, Phase, PLAYING));
        assert_tick(app, "play");
        tl_set_state(app, Phase, OVER);
        assert_tick(app, "leave_play");
        assert_tick(app, "");
        assert_true(tl_app_free(app) == 0 && test_heap_now().blocks == 0);
    }
}

TL_SYSTEM(start_playing, commands(cmd)) { tl_set_state(cmd, Phase, PLAYING); }

TEST(a_state_that_is_set_before_the_first_tick_is_the_only_one_entered) {
    tl_app *app = app_with_phases((tl_app_desc){0}, TL_UPDATE, false);
    tl_add_system(app, TL_STARTUP, start_playing, .when = TL_IN(Phase, MENU));
    tl_add_system(app, TL_SHUTDOWN, menu, .when = TL_IN(Phase, MENU));
    assert_tick(app, "enter_play play");
    tl_app_free(app);
    assert_trace("");
}

TL_SYSTEM(overwrite, write(Phase, phase)) { *phase = PLAYING; }

TEST(writing_the_resource_counts_as_setting_it) {
    tl_app *app = app_with_phases((tl_app_desc){0}, TL_UPDATE, false);
    tl_add_system(app, TL_READY, overwrite);
    assert_tick(app, "enter_menu menu");
    assert_tick(app, "leave_menu enter_play play");
    assert_true(tl_set_state(app, Phase, OVER) && tl_insert_resource(app, Phase, MENU));
    assert_tick(app, "leave_play enter_menu menu");
    assert_true(tl_insert_resource(app, Phase, OVER) && tl_set_state(app, Phase, PLAYING));
    assert_tick(app, "leave_menu enter_play play");
    assert_false(tl_remove_resource(app, Phase));
    assert_error(TL_ERROR_STATE, "lasts as long as its app");
    tl_app_free(app);
}

TEST(a_fixed_stage_sees_each_change_once_at_any_rate) {
    tl_app *app = app_with_phases((tl_app_desc){.fps = 20}, TL_FIXED_UPDATE, false);
    assert_tick(app, "enter_menu menu menu menu");
    tl_app_free(app);

    app = app_with_phases((tl_app_desc){.fps = 180}, TL_FIXED_UPDATE, false);
    assert_tick(app, "");
    tl_set_state(app, Phase, PLAYING);
    assert_tick(app, "");
    assert_tick(app, "leave_menu enter_menu enter_play play");
    for (int i = 0; i < 3; i++) tl_app_tick(app);
    assert_trace("play");
    tl_app_free(app);
}

TL_SYSTEM(hold_once, write(tl_app, app), local(int, calls)) {
    if (++*calls == 1) tl_app_hold(app);
}

TEST(a_held_tick_keeps_its_state_and_enters_it_once) {
    tl_app *app = app_with_phases((tl_app_desc){0}, TL_ASSET_SYNC, false);
    tl_add_system(app, TL_ASSET_SYNC, hold_once);
    assert_tick(app, "enter_menu menu");
    tl_set_state(app, Phase, PLAYING);
    assert_tick(app, "menu");
    assert_tick(app, "leave_menu enter_play play");
    tl_app_free(app);
}

TL_SYSTEM(tell_phase, read(Phase, phase), changed(Phase)) { trace("phase%d", (int)*phase); }
TL_SYSTEM(on_score, on_add(Score, score), commands(cmd)) { tl_set_state(cmd, Muted, true); }

TEST(states_are_apart_and_can_be_added_late_watched_and_set_by_observers) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_state(app, Phase, OVER);
    tl_add_system(app, TL_UPDATE, tell_phase);
    tl_add_observer(app, on_score);
    assert_tick(app, "phase2");
    tl_add_state(app, Muted, false);
    tl_add_system(app, TL_UPDATE, enter_play, .when = TL_ENTERING(Muted, false));
    tl_add_system(app, TL_UPDATE, leave_play, .when = TL_LEAVING(Muted, false));
    tl_spawn(app, TL_VALUE(Score));
    assert_tick(app, "enter_play");
    tl_set_state(app, Phase, MENU);
    assert_tick(app, "phase0 leave_play");
    assert_int_equal(tl_app_free(app), 0);
}

TL_SYSTEM(catch_up, query(Rescored, rescored), receives(Score, scores), read(Large, needed)) {
    TL_FOR(Rescored, r, rescored) trace("changed%d", r.score->value);
    TL_FOR_EVENT(Score, score, scores) trace("event%d", score->value);
}
TL_SYSTEM(send_tick, read(tl_time, time), sends(Score, scores)) { tl_send(scores, Score, (int)time->tick); }

TEST(a_skipped_system_needs_nothing_and_keeps_changes_but_not_old_events) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_state(app, Phase, PLAYING);
    tl_add_event(app, Score);
    tl_add_system(app, TL_UPDATE, send_tick);
    tl_add_system(app, TL_UPDATE, catch_up, .when = TL_IN(Phase, PLAYING));
    tl_insert_resource(app, Large);
    tl_spawn(app, TL_VALUE(Score, 1));
    tl_entity second = tl_spawn(app, TL_VALUE(Score, 2));
    assert_tick(app, "changed1 changed2 event0");
    tl_set_state(app, Phase, MENU);
    tl_remove_resource(app, Large);
    tl_get(app, second, Score)->value = 3;
    for (int i = 0; i < 4; i++) assert_tick(app, "");
    tl_set_state(app, Phase, PLAYING);
    tl_insert_resource(app, Large);
    assert_tick(app, "changed3 event4 event5");
    tl_app_free(app);
}

static atomic_int runs;
TL_SYSTEM(score_one, write(Score, score)) { score->value++; }
TL_SYSTEM(count_run) { runs++; }

static bool is_multiple(tl_world *world, void *of) {
    int score = tl_get_resource(world, Score)->value;
    trace("%d", score);
    return score % *(int *)of == 0;
}

TEST(a_function_sees_what_the_earlier_systems_did_at_any_thread_count) {
    for (uint32_t threads = 1; threads <= 3; threads++) {
        runs = 0;
        tl_app *app = trace_app((tl_app_desc){.threads = threads, .frames = 7});
        tl_insert_resource(app, Score);
        tl_add_system(app, TL_UPDATE, score_one, .parallel = true);
        tl_add_system(app, TL_UPDATE, count_run, .parallel = true, .when = TL_IF(is_multiple, &(int){3}));
        assert_true(tl_app_run(app) == 0 && runs == 2);
        assert_trace("1 2 3 4 5 6 7");
    }
}

TL_SYSTEM(spawn_one, commands(cmd)) { tl_spawn(cmd, TL_VALUE(Score)); }
TL_SYSTEM(count_scores, query(Scores, scores)) { trace("%zu", tl_query_count(scores)); }
TL_SYSTEM(hear_score, on_add(Score, score)) { trace("heard"); }
TL_SYSTEM(misstep, commands(cmd)) { tl_set_state(cmd, Muted, true); }

TEST(a_flush_applies_the_earlier_commands_and_runs_the_observers) {
    for (uint32_t threads = 1; threads <= 3; threads++) {
        tl_app *app = trace_app((tl_app_desc){.threads = threads});
        tl_add_state(app, Phase, MENU);
        tl_add_observer(app, hear_score);
        tl_add_system(app, TL_UPDATE, count_scores, .parallel = true, .flush = true, .after = {"early"});
        tl_add_system(app, TL_UPDATE, spawn_one, .parallel = true, .label = "early");
        tl_add_system(app, TL_UPDATE, spawn_one, .parallel = true);
        tl_add_system(app, TL_UPDATE, count_scores);
        tl_add_system(app, TL_UPDATE, play, .flush = true, .when = TL_IN(Phase, PLAYING));
        tl_add_system(app, TL_UPDATE, count_scores);
        tl_add_system(app, TL_UPDATE, spawn_one);
        assert_tick(app, "heard 1 1 heard 2 heard");
        assert_tick(app, "heard 4 4 heard 5 heard");
        assert_int_equal(tl_app_free(app), 0);
    }
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_system(app, TL_UPDATE, misstep);
    tl_add_system(app, TL_UPDATE, play, .flush = true);
    assert_refused(app, TL_ERROR_NOT_FOUND, "Muted is not a state; call tl_add_state");
    assert_trace("");
}

static tl_app *app_when(tl_stage stage, tl_condition when) {
    tl_app *app = trace_app((tl_app_desc){.frames = 1});
    tl_add_state(app, Phase, MENU);
    tl_add_system(app, stage, play, .when = when);
    return app;
}

TEST(mistakes_are_set_up_errors_that_name_the_mend) {
    assert_refused(app_when(TL_UPDATE, TL_IN(Muted, true)), TL_ERROR_NOT_FOUND,
                   "\"play\" uses the state Muted");
    assert_refused(app_when(TL_UPDATE, TL_IN(Large, "")), TL_ERROR_ARGUMENT, "Large cannot be a state");
    assert_refused(app_when(TL_UPDATE, TL_IF(NULL, NULL)), TL_ERROR_ARGUMENT,
                   "function of its .when is NULL");
    assert_refused(app_when(TL_UPDATE, (tl_condition){.function = is_multiple}), TL_ERROR_ARGUMENT,
                   "no kind");
    assert_refused(app_when(TL_UPDATE, (tl_condition){.kind = TL_WHEN_IN}), TL_ERROR_ARGUMENT, "type");
    assert_refused(app_when(TL_STARTUP, TL_ENTERING(Phase, MENU)), TL_ERROR_ARGUMENT,
                   "none does in TL_STARTUP");
    assert_refused(app_when(TL_SHUTDOWN, TL_LEAVING(Phase, MENU)), TL_ERROR_ARGUMENT, "use TL_IN");

    tl_app *app = app_when(TL_UPDATE, TL_IN(Phase, MENU));
    assert_true(tl_add_state(app, Phase, MENU) && !tl_add_state(app, Phase, OVER));
    assert_refused(app, TL_ERROR_CONFLICT, "added before with another value");
    assert_false(tl_add_state((tl_app *)NULL, Phase, MENU) || tl_set_state((tl_app *)NULL, Phase, MENU));
    assert_int_equal(test_heap_now().blocks, 0);
}

TEST(failing_each_allocation_gives_an_error_or_the_whole_run) {
    for (long successes = 0, problems = -1; problems != test_log_problems(); successes++) {
        problems = test_log_problems();
        test_fail_allocation(successes);
        tl_app *app = app_with_phases((tl_app_desc){.frames = 2, .threads = 2}, TL_UPDATE, true);
        tl_add_system(app, TL_UPDATE, start_playing, .before = {"play"}, .flush = true);
        int code = tl_app_run(app);
        if (problems == test_log_problems()) assert_trace("enter_menu menu leave_menu enter_play play");
        if (problems == test_log_problems()) assert_int_equal(code, 0);
        assert_int_equal(test_heap_now().blocks, 0);
    }
}

TEST_MAIN(CASE(a_state_is_entered_once_and_changes_with_the_next_tick),
          CASE(a_state_that_is_set_before_the_first_tick_is_the_only_one_entered),
          CASE(writing_the_resource_counts_as_setting_it),
          CASE(a_fixed_stage_sees_each_change_once_at_any_rate),
          CASE(a_held_tick_keeps_its_state_and_enters_it_once),
          CASE(states_are_apart_and_can_be_added_late_watched_and_set_by_observers),
          CASE(a_skipped_system_needs_nothing_and_keeps_changes_but_not_old_events),
          CASE(a_function_sees_what_the_earlier_systems_did_at_any_thread_count),
          CASE(a_flush_applies_the_earlier_commands_and_runs_the_observers),
          CASE(mistakes_are_set_up_errors_that_name_the_mend),
          CASE(failing_each_allocation_gives_an_error_or_the_whole_run))
