#include "trace.h"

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
    TEST_RUN("true");
    tl_app_tick(app);
    assert_true(tl_get_resource(app, tl_time)->elapsed == 1e-12);
    tl_app_free(app);
}

TEST(a_bad_step_is_a_set_up_error) {
    tl_app *app = tl_app_new(NULL);
    tl_add_plugin(app, tl_time_plugin, &(tl_time_desc){.fixed_delta = -1});
    assert_refused(app, TL_ERROR_ARGUMENT, "fixed_delta is -1");
}

TEST_MAIN(CASE(headless_time_is_exact), CASE(the_fixed_step_has_its_own_delta_a_fraction_and_a_cap),
          CASE(a_measured_delta_is_capped), CASE(a_bad_step_is_a_set_up_error))
