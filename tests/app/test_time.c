#include "trace.h"

#include "base/thread.h"

#include <math.h>

TL_SYSTEM(step, read(tl_time, time)) { trace("step(%g,%g)", time->delta, time->elapsed); }
TL_SYSTEM(tick, read(tl_time, time)) {
    trace("tick(%g,%g,%.2f)", time->delta, time->elapsed, time->fixed_fraction);
}

TEST(headless_time_is_exact) {
    tl_app *app = trace_app((tl_app_desc){.fps = 30});
    const tl_time *time = tl_get_resource(app, tl_time);
    for (uint64_t i = 0; i < 100000; i++) {
        tl_app_tick(app);
        assert_true(time->elapsed == (double)i / 30 && time->tick == i && time->fixed_fraction < 1e-4f);
    }
    assert_true(time->delta == (float)(1.0 / 30) && time->fps == 30);
    tl_app_free(app);
}

TEST(the_fixed_step_has_its_own_delta_a_fraction_and_a_cap) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .fps = 4});
    tl_add_plugin(app, tl_time_plugin, &(tl_time_desc){.fixed_delta = 0.1, .max_fixed_steps = 3});
    tl_add_system(app, TL_FIXED_UPDATE, step);
    tl_add_system(app, TL_UPDATE, tick);
    tl_app_tick(app);
    assert_trace("step(0.1,0) step(0.1,0.1) tick(0.25,0,0.50)");
    tl_app_set_delta(app, 10);
    tl_app_tick(app);
    assert_trace("step(0.1,0.2) step(0.1,0.3) step(0.1,0.4) tick(10,10,0.50)");
    tl_app_set_delta(app, 0.01);
    tl_app_tick(app);
    assert_trace("tick(0.01,10.01,0.60)");
    assert_false(tl_app_set_delta(app, NAN));
    tl_app_free(app);
}

TEST(a_measured_delta_is_capped) {
    tl_app *app = tl_app_new(NULL);
    tl_add_plugin(app, tl_time_plugin, &(tl_time_desc){.max_delta = 1e-12});
    tl_app_tick(app);
    tli_sleep(0.001);
    tl_app_tick(app);
    assert_true(tl_get_resource(app, tl_time)->elapsed == 1e-12);
    tl_app_free(app);
}

TEST(a_bad_step_is_a_set_up_error) {
    tl_app *app = tl_app_new(NULL);
    tl_add_plugin(app, tl_time_plugin, &(tl_time_desc){.fixed_delta = -1});
    assert_refused(app, TL_ERROR_ARGUMENT, "fixed_delta is -1");
    app = tl_app_new(NULL);
    tl_add_plugin(app, tl_time_plugin, &(tl_time_desc){.fixed_delta = 1e-12});
    assert_refused(app, TL_ERROR_LIMIT, "a microsecond");
}

typedef int Steps;
TL_PRIVATE_TYPE(Steps);
TL_SYSTEM(count_step, write(Steps, steps)) { ++*steps; }

static tl_app *stepping_app(tl_app_desc desc, double fixed_delta) {
    tl_app *app = tl_app_new(&desc);
    tl_add_plugin(app, tl_time_plugin, &(tl_time_desc){.fixed_delta = fixed_delta});
    tl_insert_resource(app, Steps);
    tl_add_system(app, TL_FIXED_UPDATE, count_step);
    return app;
}

TEST(ten_seconds_have_the_same_steps_at_any_frame_rate) {
    const uint32_t rates[] = {1, 2, 7, 60, 144};
    const double steps[][2] = {{0, 600}, {1.0f / 60, 600}, {0.001, 10000}, {0.001f, 10000}, {2.5, 4}};
    for (int i = 0; i < 5 * 5; i++) {
        uint32_t fps = rates[i / 5];
        tl_app *app = stepping_app((tl_app_desc){.headless = true, .fps = fps, .to = 10}, steps[i % 5][0]);
        while (tl_app_tick(app)) continue;
        assert_int_equal(*tl_get_resource(app, Steps), (int)steps[i % 5][1]);
        assert_int_equal(tl_app_free(app), 0);
    }
}

TEST(a_stall_is_not_caught_up) {
    tl_app *app = stepping_app((tl_app_desc){0}, 0);
    tl_app_set_delta(app, 3600);
    tl_app_tick(app);
    assert_int_equal(*tl_get_resource(app, Steps), 16);
    tl_app_free(app);
}

TL_SYSTEM(both_times, read(tl_time, time)) {
    trace("%g,%g/%g,%g%s", time->delta, time->elapsed, time->real_delta, time->real_elapsed,
          time->paused ? "!" : "");
}

TL_SYSTEM(steer_time, read(tl_time, time), write(tl_app, app)) {
    if (time->tick == 1) tl_app_set_time_scale(app, 0.5);
    tl_app_set_paused(app, time->tick == 2 || time->tick == 3);
}

TEST(the_scale_and_the_pause_start_with_the_next_tick_and_leave_real_time_alone) {
    tl_app *app = stepping_app((tl_app_desc){.headless = true, .fps = 4, .to = 1.5}, 0.125);
    tl_add_system(app, TL_PRE_UPDATE, steer_time);
    tl_add_system(app, TL_UPDATE, both_times);
    while (tl_app_tick(app)) continue;
    assert_trace("0.25,0/0.25,0 0.25,0.25/0.25,0.25 0.125,0.375/0.25,0.5 0,0.375/0.25,0.75! 0,0.375/0.25,1! "
                 "0.125,0.5/0.25,1.25");
    assert_int_equal(*tl_get_resource(app, Steps), 2 + 2 + 1 + 0 + 0 + 1);
    const tl_time *time = tl_get_resource(app, tl_time);
    assert_true(time->scale == 0.5 && time->fps == 4);
    assert_false(tl_app_set_time_scale(app, -1) || tl_app_set_time_scale(app, NAN) ||
                 tl_app_set_time_scale(app, 1001));
    assert_error(TL_ERROR_ARGUMENT, "from 0 to 1000");
    assert_int_equal(tl_app_free(app), 0);
}

TEST(scaled_time_is_exact_and_the_steps_keep_up) {
    const double scales[] = {0, 0.1, 0.5, 3, 100};
    for (int i = 0; i < 5; i++) {
        tl_app *app = stepping_app((tl_app_desc){.headless = true, .fps = 50, .to = 10}, 0);
        tl_app_set_time_scale(app, scales[i]);
        while (tl_app_tick(app)) continue;
        assert_int_equal(*tl_get_resource(app, Steps), lround(600 * scales[i]));
        assert_true(tl_get_resource(app, tl_time)->elapsed == 499.0 / 50 * scales[i]);
        tl_app_free(app);
    }
}

TL_SYSTEM(hear_steps, receives(Steps, sent)) {
    TL_FOR_EVENT(Steps, steps, sent) trace("%d", *steps);
}

TEST(an_event_for_a_fixed_stage_waits_out_a_pause) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_event(app, Steps);
    tl_add_system(app, TL_FIXED_UPDATE, hear_steps);
    tl_send(app, Steps, 7);
    for (int i = 0; i <= 5; i++) {
        assert_trace("");
        tl_app_set_paused(app, i < 5);
        tl_app_tick(app);
    }
    assert_trace("7");
    tl_app_free(app);
}

TEST_MAIN(CASE(the_scale_and_the_pause_start_with_the_next_tick_and_leave_real_time_alone),
          CASE(scaled_time_is_exact_and_the_steps_keep_up),
          CASE(an_event_for_a_fixed_stage_waits_out_a_pause), CASE(headless_time_is_exact),
          CASE(the_fixed_step_has_its_own_delta_a_fraction_and_a_cap), CASE(a_measured_delta_is_capped),
          CASE(a_bad_step_is_a_set_up_error), CASE(ten_seconds_have_the_same_steps_at_any_frame_rate),
          CASE(a_stall_is_not_caught_up))
