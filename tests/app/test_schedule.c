#include "trace.h"

TRACER(a)
TRACER(b)
TRACER(c)
TRACER(d)

TEST(stages_run_in_their_order) {
    tl_app *app = trace_app((tl_app_desc){.frames = 2});
    tl_add_system(app, TL_SHUTDOWN, d);
    tl_add_system(app, TL_POST_RENDER, c);
    tl_add_system(app, TL_UPDATE, from_elsewhere);
    tl_add_system(app, TL_FIXED_UPDATE, b);
    tl_add_system(app, TL_ASSET_SYNC, a);
    tl_add_system(app, TL_READY, c);
    tl_add_system(app, TL_STARTUP, d);
    assert_int_equal(tl_app_run(app), 0);
    assert_trace("d c a b elsewhere0 c a b elsewhere1 c d");
    assert_int_equal(test_heap_now().blocks, 0);
}

static const char *order_of(tl_system_desc first, tl_system_desc second, tl_system_desc third,
                            tl_system_desc fourth) {
    tl_app *app = trace_app((tl_app_desc){.frames = 1});
    tl_app_add_system(app, TL_UPDATE, TL_SYSTEM_OF(a), &first);
    tl_app_add_system(app, TL_UPDATE, TL_SYSTEM_OF(b), &second);
    tl_app_add_system(app, TL_UPDATE, TL_SYSTEM_OF(c), &third);
    tl_app_add_system(app, TL_UPDATE, TL_SYSTEM_OF(d), &fourth);
    return tl_app_run(app) == 0 ? trace_take() : "refused";
}

#define DESC(...) ((tl_system_desc){__VA_ARGS__})
#define ANY DESC(.label = NULL)

TEST(only_the_system_that_asks_for_a_place_moves) {
    assert_string_equal(order_of(DESC(.after = {"c"}), ANY, ANY, ANY), "b c a d");
    assert_string_equal(order_of(ANY, ANY, ANY, DESC(.before = {"a"})), "d a b c");
    assert_string_equal(order_of(ANY, ANY, DESC(.before = {"a"}), DESC(.before = {"c"})), "d c a b");
    assert_string_equal(order_of(DESC(.after = {"g"}), DESC(.label = "g"), DESC(.label = "g"), ANY),
                        "b c a d");
    assert_string_equal(order_of(DESC(.order = TL_ORDER_LAST), ANY, DESC(.order = TL_ORDER_FIRST), ANY),
                        "c b d a");
}

TEST(an_ordering_that_cannot_hold_is_a_set_up_error) {
    assert_string_equal(order_of(DESC(.after = {"typo"}), ANY, ANY, ANY), "refused");
    assert_error(TL_ERROR_NOT_FOUND, "\"a\" is to run after \"typo\", but TL_UPDATE has no system or label "
                                     "of that name; it has a, b, c, d");
    tl_app *app = trace_app((tl_app_desc){.frames = 1});
    tl_add_system(app, TL_FIXED_UPDATE, a);
    tl_add_system(app, TL_UPDATE, b, .after = {"a"});
    assert_refused(app, TL_ERROR_NOT_FOUND, "it is in TL_FIXED_UPDATE");
    assert_string_equal(order_of(DESC(.after = {"b"}), ANY, DESC(.label = "b"), ANY), "refused");
    assert_error(TL_ERROR_CONFLICT, "several of that name");
    assert_string_equal(order_of(DESC(.after = {"b"}), DESC(.after = {"d"}), ANY, DESC(.after = {"b"})),
                        "refused");
    assert_error(TL_ERROR_CONFLICT, "cycle: \"d\" after \"b\" after \"d\"");
    assert_trace("");
}

TL_SYSTEM(hold_twice, write(tl_app, app), local(int, calls)) {
    if (++*calls % 3) tl_app_hold(app);
}

TEST(nothing_advances_while_the_gate_or_the_assets_hold) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_system(app, TL_STARTUP, a);
    tl_add_system(app, TL_GATE, hold_twice);
    tl_add_system(app, TL_READY, b);
    tl_add_system(app, TL_ASSET_SYNC, hold_twice);
    tl_add_system(app, TL_UPDATE, from_elsewhere);
    const char *expected[] = {"a", "", "b", "", "elsewhere0", "", "", "elsewhere1"};
    for (int i = 0; i < 8; i++) {
        assert_true(tl_app_tick(app));
        assert_trace(expected[i]);
    }
    assert_int_equal(tl_app_tick_count(app), 2);
    tl_app_free(app);
}

TL_SYSTEM(leave, commands(cmd)) {
    tl_exit(cmd, 0);
    tl_exit(cmd, 3);
    tl_exit(cmd, 4);
}

TEST(an_exit_completes_the_tick_and_gives_its_code) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_system(app, TL_UPDATE, leave);
    tl_add_system(app, TL_RENDER, a);
    tl_add_system(app, TL_SHUTDOWN, b);
    assert_false(tl_app_tick(app) || tl_app_tick(app) || tl_app_failed(app));
    assert_int_equal(tl_app_free(app), 3);
    assert_trace("a b");
}

static void tick_thrice(tl_app *app, void *user) {
    for (int i = 0; i < 3; i++) *(int *)user += tl_app_tick(app);
}

TEST(the_runner_can_be_replaced) {
    int ticks = 0;
    tl_app *app = trace_app((tl_app_desc){0});
    tl_app_set_runner(app, tick_thrice, &ticks);
    assert_true(tl_app_run(app) == 0 && ticks == 3);
}

static void inner_plugin(tl_app *app, const int *number) {
    (void)app;
    trace("inner%d", number ? *number : 0);
}

static void outer_plugin(tl_app *app, const void *unused) {
    (void)unused;
    tl_add_plugin(app, inner_plugin, NULL);
    trace("outer");
}

TEST(a_plugin_runs_once_and_late_options_are_an_error) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_plugin(app, inner_plugin, &(int){7});
    tl_add_plugin(app, outer_plugin, NULL);
    tl_add_plugin(app, outer_plugin, NULL);
    assert_trace("inner7 outer");
    assert_false(tl_app_failed(app));
    tl_add_plugin(app, inner_plugin, &(int){8});
    tl_add_system(app, TL_SHUTDOWN, a);
    assert_refused(app, TL_ERROR_CONFLICT, "inner_plugin was added before");
    assert_trace("");
}

TEST(a_plugin_of_talus_is_known_at_another_address) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_plugin(app, tl_time_plugin, NULL);
    assert_false(tl_app_begin_plugin(app, (void (*)(void))outer_plugin, "tl_time_plugin", NULL));
    assert_false(tl_app_begin_plugin(app, (void (*)(void))tl_time_plugin, "alias", NULL));
    assert_true(tl_app_begin_plugin(app, (void (*)(void))inner_plugin, "mine", NULL));
    tl_app_end_plugin(app);
    assert_true(tl_app_begin_plugin(app, (void (*)(void))outer_plugin, "mine", NULL));
    tl_app_end_plugin(app);
    tl_app_free(app);
}

TL_SYSTEM(add_more, write(tl_app, app)) {
    tl_add_system(app, TL_UPDATE, a);
    assert_false(tl_add_system(app, TL_STARTUP, b));
    assert_error(TL_ERROR_STATE, "too late for TL_STARTUP");
    assert_false(tl_app_tick(app));
    assert_error(TL_ERROR_STATE, "tl_app_tick cannot be called from a system");
}

TEST(a_system_can_add_systems_but_not_tick) {
    tl_app *app = trace_app((tl_app_desc){.frames = 3});
    tl_add_system(app, TL_UPDATE, add_more);
    assert_int_equal(tl_app_run(app), 0);
    assert_trace("a a a");
}

TEST(a_null_app_takes_every_call) {
    tl_app *app = NULL;
    tl_add_plugin(app, outer_plugin, NULL);
    assert_false(tl_add_system(app, TL_UPDATE, a) || tl_spawn(app).id || tl_insert_resource(app, tl_time) ||
                 tl_add_event(app, tl_time) || tl_exit(app, 0) || tl_get_resource(app, tl_time) ||
                 tl_app_tick(app));
    assert_int_equal(tl_app_run(app), 1);
}

TEST_MAIN(CASE(stages_run_in_their_order), CASE(only_the_system_that_asks_for_a_place_moves),
          CASE(an_ordering_that_cannot_hold_is_a_set_up_error),
          CASE(nothing_advances_while_the_gate_or_the_assets_hold),
          CASE(an_exit_completes_the_tick_and_gives_its_code), CASE(the_runner_can_be_replaced),
          CASE(a_plugin_runs_once_and_late_options_are_an_error),
          CASE(a_plugin_of_talus_is_known_at_another_address), CASE(a_system_can_add_systems_but_not_tick),
          CASE(a_null_app_takes_every_call))
