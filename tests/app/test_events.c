#include "trace.h"

typedef struct {
    int number;
    int *drops;
} Ping;
typedef struct {
    int number;
} Pong;

static void drop_ping(void *value) {
    const Ping *ping = value;
    if (ping->drops) ++*ping->drops;
}

TL_TYPE(Ping, .drop = drop_ping);
TL_TYPE(Pong);
TL_TAG(Bell);

static tl_app *app_with_ping(tl_app_desc desc) {
    tl_app *app = trace_app(desc);
    tl_add_event(app, Ping);
    tl_add_event(app, Ping);
    return app;
}

TL_SYSTEM(send_count, sends(Ping, out), local(int, sent)) { tl_send(out, Ping, .number = (*sent)++); }
TL_SYSTEM(early, receives(Ping, in)) {
    TL_FOR_EVENT(Ping, ping, in) trace("early%d", ping->number);
}
TL_SYSTEM(late, receives(Ping, in)) {
    TL_FOR_EVENT(Ping, ping, in) trace("late%d", ping->number);
}

TEST(each_reader_sees_an_event_once_before_or_after_the_writer) {
    tl_app *app = app_with_ping((tl_app_desc){.frames = 3});
    tl_add_system(app, TL_UPDATE, early);
    tl_add_system(app, TL_UPDATE, send_count);
    tl_add_system(app, TL_UPDATE, late);
    assert_int_equal(tl_app_run(app), 0);
    assert_trace("late0 early0 late1 early1 late2");
}

TEST(an_event_lasts_its_tick_and_the_next) {
    int drops = 0;
    tl_app *app = app_with_ping((tl_app_desc){0});
    tl_send(app, Ping, 1, &drops);
    tl_app_tick(app);
    tl_send(app, Ping, 2, &drops);
    assert_int_equal(drops, 0);
    tl_app_tick(app);
    assert_int_equal(drops, 1);
    tl_add_system(app, TL_UPDATE, late);
    tl_app_tick(app);
    assert_trace("late2");
    tl_send(app, Ping, 3, &drops);
    tl_app_free(app);
    assert_int_equal(drops, 3);
}

TL_SYSTEM(ignore, receives(Ping, in)) {}

TEST(unread_events_do_not_pile_up) {
    tl_app *app = app_with_ping((tl_app_desc){.fps = 240});
    tl_add_system(app, TL_UPDATE, send_count);
    tl_add_system(app, TL_FIXED_UPDATE, ignore);
    for (int i = 0; i < 20; i++) tl_app_tick(app);
    size_t allocations = test_heap_now().calls;
    for (int i = 0; i < 10000; i++) tl_app_tick(app);
    assert_int_equal(test_heap_now().calls, allocations);
    tl_app_free(app);
}

TL_SYSTEM(count_in_order, receives(Ping, in), write(Pong, seen)) {
    TL_FOR_EVENT(Ping, ping, in) assert_int_equal(ping->number, seen->number++);
}

TEST(fixed_step_readers_neither_miss_nor_double_events) {
    const uint32_t rates[] = {30, 60, 240};
    const tl_stage writers[] = {TL_PRE_UPDATE, TL_FIXED_POST_UPDATE, TL_UPDATE};
    for (int i = 0; i < 9; i++) {
        uint32_t fps = rates[i % 3];
        tl_stage writer = writers[i / 3];
        tl_app *app = app_with_ping((tl_app_desc){.fps = fps});
        tl_insert_resource(app, Pong);
        tl_add_system(app, writer, send_count);
        tl_add_system(app, TL_FIXED_UPDATE, count_in_order);
        for (uint32_t tick = 0; tick < fps; tick++) tl_app_tick(app);
        uint32_t sent = writer == TL_FIXED_POST_UPDATE ? 60 : fps;
        assert_int_equal(tl_get_resource(app, Pong)->number, sent - (writer != TL_PRE_UPDATE));
        tl_app_free(app);
    }
}

TL_SYSTEM(echo, receives(Ping, in), sends(Ping, out), world(world)) {
    TL_FOR_EVENT(Ping, ping, in) {
        for (int i = 0; i < 500; i++)
            assert_true(tl_send(out, Ping, .number = 1) && tl_send(world, Ping, .number = 2));
        trace("%d", ping->number);
    }
}

TEST(sending_while_reading_moves_nothing) {
    tl_app *app = app_with_ping((tl_app_desc){.frames = 1});
    tl_send(app, Ping, .number = 9);
    tl_add_system(app, TL_UPDATE, echo);
    assert_int_equal(tl_app_run(app), 0);
    assert_trace("9");
}

TL_SYSTEM(optional, maybe_receives(Bell, bells)) {
    trace(bells ? "added" : "absent");
    TL_FOR_EVENT(Bell, bell, bells) trace("rang");
}

TEST(an_event_that_was_never_added_is_null_or_an_error) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_system(app, TL_UPDATE, optional);
    tl_app_tick(app);
    assert_false(tl_send(app, Bell));
    assert_error(TL_ERROR_NOT_FOUND, "tl_add_event(app, Bell)");
    tl_add_event(app, Bell);
    tl_send(app, Bell);
    tl_app_tick(app);
    assert_trace("absent added rang");
    tl_app_free(app);

    app = trace_app((tl_app_desc){0});
    tl_add_system(app, TL_UPDATE, late);
    assert_refused(app, TL_ERROR_NOT_FOUND, "\"late\" uses the event Ping");
}

TL_QUERY(Pongs, read(Pong, pong));
TL_SYSTEM(kick, commands(cmd)) { tl_trigger(cmd, Ping, .number = 2); }
TL_SYSTEM(count_pongs, query(Pongs, pongs)) { trace("pongs%zu", tl_query_count(pongs)); }
TL_SYSTEM(second, trigger(Ping, ping)) { trace("second%d", ping->number); }

TL_SYSTEM(first, trigger(Ping, ping), commands(cmd)) {
    trace("first%d", ping->number);
    tl_spawn(cmd, TL_VALUE(Pong));
    if (ping->number > 1) tl_trigger(cmd, Ping, .number = ping->number - 1);
}

TEST(observers_fire_in_order_and_settle_at_the_end_of_the_stage) {
    tl_app *app = trace_app((tl_app_desc){.frames = 1});
    tl_add_observer(app, first);
    tl_add_observer(app, second);
    tl_add_system(app, TL_UPDATE, kick);
    tl_add_system(app, TL_UPDATE, count_pongs);
    tl_add_system(app, TL_POST_UPDATE, count_pongs);
    assert_int_equal(tl_app_run(app), 0);
    assert_trace("pongs0 first2 second2 first1 second1 pongs2");
}

TL_SYSTEM(again, trigger(Ping, ping), commands(cmd)) {
    for (int i = 0; i < ping->number; i++) tl_trigger_of(cmd, Ping, ping);
    *ping->drops -= ping->number;
}

TEST(a_runaway_chain_ends_in_an_error_and_drops_every_value) {
    for (int fan_out = 1; fan_out <= 4; fan_out += 3) {
        int drops = -1;
        tl_app *app = trace_app((tl_app_desc){0});
        tl_add_observer(app, again);
        tl_trigger(app, Ping, fan_out, &drops);
        assert_refused(app, TL_ERROR_LIMIT, "keep triggering Ping");
        assert_int_equal(drops, 0);
    }
}

TEST(observers_and_systems_are_not_interchangeable) {
    tl_app *app = trace_app((tl_app_desc){0});
    assert_false(tl_add_observer(app, kick));
    assert_error(TL_ERROR_ARGUMENT, "needs a trigger");
    assert_false(tl_add_system(app, TL_UPDATE, first));
    assert_refused(app, TL_ERROR_ARGUMENT, "tl_add_observer");
}

static void busy_plugin(tl_app *app, const void *unused) {
    (void)unused;
    tl_add_event(app, Ping);
    tl_add_observer(app, first);
    tl_add_system(app, TL_UPDATE, kick, .label = "kicks", .parallel = true);
    tl_add_system(app, TL_UPDATE, send_count, .parallel = true);
    tl_add_system(app, TL_UPDATE, late, .after = {"kicks"});
    tl_add_system(app, TL_POST_UPDATE, count_pongs);
}

TEST(failing_each_allocation_of_an_app_gives_an_error_and_no_leak) {
    char *arguments[] = {"app", "word", "--threads", "1"};
    long successes = 0;
    for (int problems = -1; problems != test_log_problems(); successes++) {
        problems = test_log_problems();
        test_fail_allocation(successes);
        tl_app *app = trace_app((tl_app_desc){.argc = 4, .argv = arguments, .frames = 2});
        tl_add_plugin(app, busy_plugin, NULL);
        int code = tl_app_run(app);
        assert_int_equal(test_heap_now().blocks, 0);
        if (problems != test_log_problems()) assert_contains(test_log(), "out of memory");
        else assert_int_equal(code, 0);
    }
    assert_true(successes > 40);
}

TEST_MAIN(CASE(each_reader_sees_an_event_once_before_or_after_the_writer),
          CASE(an_event_lasts_its_tick_and_the_next), CASE(unread_events_do_not_pile_up),
          CASE(fixed_step_readers_neither_miss_nor_double_events), CASE(sending_while_reading_moves_nothing),
          CASE(an_event_that_was_never_added_is_null_or_an_error),
          CASE(observers_fire_in_order_and_settle_at_the_end_of_the_stage),
          CASE(a_runaway_chain_ends_in_an_error_and_drops_every_value),
          CASE(observers_and_systems_are_not_interchangeable),
          CASE(failing_each_allocation_of_an_app_gives_an_error_and_no_leak))
