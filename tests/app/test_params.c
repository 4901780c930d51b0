#include "trace.h"

typedef struct {
    int value;
} Score;
typedef struct {
    float x;
} Position;
TL_TYPE(Score);
TL_TYPE(Position);
TL_TAG(Player);

TL_QUERY(Moved, entity(id), write(Position, pos), without(Player));
TL_QUERY(Seen, read(Position, pos));
TL_QUERY(Leader, read(Position, pos), with(Player));

TL_SYSTEM(look, maybe_read(Score, score), local(int, runs)) {
    trace("%d:%d", ++*runs, score ? score->value : -1);
}

TL_SYSTEM(toggle, maybe_write(Score, score), commands(cmd)) {
    if (!score) tl_insert_resource(cmd, Score, 5);
    else if (++score->value == 7) tl_remove_resource(cmd, Score);
}

TEST(resources_come_and_go_and_each_system_has_its_own_locals) {
    tl_app *app = trace_app((tl_app_desc){.frames = 3});
    tl_add_system(app, TL_UPDATE, toggle);
    tl_add_system(app, TL_UPDATE, look);
    tl_add_system(app, TL_POST_UPDATE, look);
    assert_int_equal(tl_app_run(app), 0);
    assert_trace("1:-1 1:5 2:6 2:6 3:7 3:-1");
}

TL_SYSTEM(needy, read(Score, score)) { trace("needy"); }
TRACER(after)

TEST(a_missing_resource_ends_the_run_with_one_error) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_system(app, TL_UPDATE, needy);
    tl_add_system(app, TL_UPDATE, look);
    tl_add_system(app, TL_SHUTDOWN, needy);
    tl_add_system(app, TL_SHUTDOWN, after);
    assert_refused(app, TL_ERROR_NOT_FOUND, "\"needy\" needs the resource Score");
    assert_trace("after");
    assert_int_equal(test_log_problems(), 1);
}

TL_SYSTEM(running_sum, each(Moved, m), write(Score, sum), query(Leader, leader)) {
    sum->value += (int)m.pos->x;
    m.pos->x = (float)sum->value;
}

TEST(each_may_carry_state_from_one_entity_to_the_next) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_insert_resource(app, Score);
    tl_entity entities[100];
    for (int i = 0; i < 100; i++) entities[i] = tl_spawn(app, TL_VALUE(Position, 1));
    tl_add_system(app, TL_UPDATE, running_sum);
    assert_true(tl_app_tick(app));
    for (int i = 0; i < 100; i++) assert_int_equal((int)tl_get(app, entities[i], Position)->x, i + 1);
    tl_app_free(app);
}

TL_SYSTEM(twice, read(Score, a), write(Score, b)) {}
TL_SYSTEM(each_and_world, each(Moved, m), world(world)) {}
TL_SYSTEM(each_and_app, each(Moved, m), write(tl_app, app)) {}
TL_SYSTEM(each_and_events, each(Moved, m), maybe_receives(Score, scores)) {}
TL_SYSTEM(overlapping, each(Moved, m), query(Seen, seen)) {}

TEST(parameters_that_would_alias_are_a_set_up_error) {
    const tl_system *systems[] = {TL_SYSTEM_OF(twice), TL_SYSTEM_OF(each_and_world),
                                  TL_SYSTEM_OF(overlapping), TL_SYSTEM_OF(each_and_app),
                                  TL_SYSTEM_OF(each_and_events)};
    const char *reasons[] = {"\"twice\": it takes the resource Score twice", "`world`", "the same Position",
                             "or the app", "use up the events"};
    for (int i = 0; i < 5; i++) {
        tl_app *app = trace_app((tl_app_desc){0});
        assert_false(tl_app_add_system(app, TL_UPDATE, systems[i], NULL));
        assert_refused(app, TL_ERROR_CONFLICT, reasons[i]);
    }
}

TL_SYSTEM(at_once, world(world), read(Score, score), query(Seen, seen)) {
    tl_spawn(world, TL_VALUE(Position));
    assert_int_equal(tl_query_count(seen), 1);
    assert_false(tl_remove_resource(world, Score));
    assert_error(TL_ERROR_STATE, "Score while it is in use");
}

TEST(world_changes_at_once_but_cannot_pull_a_parameter_away) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_insert_resource(app, Score);
    tl_add_system(app, TL_UPDATE, at_once);
    assert_true(tl_app_tick(app) && tl_remove_resource(app, Score));
    assert_false(tl_remove_resource(app, tl_settings));
    tl_app_free(app);
}

typedef struct {
    const char *name;
    tl_world *world;
} Named;
typedef Named Older, Newer;
typedef struct Device Device;

static void drop_named(void *value) {
    const Named *named = value;
    trace("%s%s", named->name, named->world && tl_get_resource(named->world, Score) ? "+score" : "");
}

TL_PRIVATE_TYPE(Named, .drop = drop_named);
TL_PRIVATE_TYPE(Older, .drop = drop_named);
TL_PRIVATE_TYPE(Newer, .drop = drop_named);
TL_OPAQUE_TYPE(Device);

TL_SYSTEM(name_local, local(Named, named), world(world)) { *named = (Named){"local", world}; }

TEST(resources_outlive_the_entities_and_locals_whose_drop_uses_them) {
    static Named device = {.name = "device"};
    tl_app *app = trace_app((tl_app_desc){.frames = 1});
    tl_spawn(app, TL_VALUE(Named, "entity", tl_app_world(app)));
    tl_insert_resource(app, Older, "older", tl_app_world(app));
    tl_insert_resource(app, Score);
    tl_insert_resource(app, Newer, "newer", tl_app_world(app));
    tl_adopt_resource(app, Device, (Device *)&device, .drop = drop_named, .drop_last = true);
    tl_add_system(app, TL_UPDATE, name_local);
    tl_add_system(app, TL_SHUTDOWN, after);
    assert_int_equal(tl_app_run(app), 0);
    assert_trace("after entity+score local+score newer+score older device");
}

TL_SYSTEM(impatient, read(Score, score), commands(cmd)) {
    tl_remove_resource(cmd, Score);
    assert_false(tl_commands_apply(cmd));
    assert_error(TL_ERROR_ARGUMENT, "belong to the app");
    tl_commands_free(cmd);
    assert_error(TL_ERROR_ARGUMENT, "belong to the app");
    trace("%d", score->value);
}

TEST(a_system_cannot_apply_or_free_its_commands) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_insert_resource(app, Score, 3);
    tl_add_system(app, TL_UPDATE, impatient);
    assert_true(tl_app_tick(app) && !tl_get_resource(app, Score));
    assert_trace("3");
    tl_app_free(app);
}

TEST(a_failed_batch_adoption_or_setting_is_a_set_up_error_too) {
    tl_app *app = trace_app((tl_app_desc){.frames = 1});
    Named names[1] = {{.name = "kept"}};
    assert_false(tl_spawn_batch(app, NULL, (size_t)-1, TL_COLUMN(Named, names)));
    assert_refused(app, TL_ERROR_LIMIT, "entities");
    assert_trace("");

    app = trace_app((tl_app_desc){.frames = 1});
    assert_int_equal(tl_despawn_batch(app, &(tl_entity){0}, 1), 0);
    assert_false(tl_app_failed(app));
    tl_despawn_batch(app, NULL, 1);
    assert_refused(app, TL_ERROR_ARGUMENT, "is NULL");

    app = trace_app((tl_app_desc){.frames = 1});
    tl_adopt_resource(app, Device, (Device *)NULL, .drop = NULL);
    assert_refused(app, TL_ERROR_ARGUMENT, "to adopt is NULL");

    app = trace_app((tl_app_desc){.frames = 1});
    tl_app_set_delta(app, -1);
    assert_refused(app, TL_ERROR_ARGUMENT, "the next delta");

    app = trace_app((tl_app_desc){.frames = 1});
    tl_get_resource(app, tl_settings)->fps = 0;
    assert_refused(app, TL_ERROR_ARGUMENT, "0 fps");
}

TL_SYSTEM(leave, commands(cmd)) { tl_exit(cmd, 0); }

TEST(an_exit_before_ready_skips_the_shutdown_systems_that_need_its_resources) {
    for (uint32_t threads = 1; threads <= 2; threads++) {
        tl_app *app = trace_app((tl_app_desc){.threads = threads});
        tl_add_system(app, TL_STARTUP, leave);
        tl_add_system(app, TL_READY, toggle);
        tl_add_system(app, TL_SHUTDOWN, needy, .parallel = true);
        tl_add_system(app, TL_SHUTDOWN, after, .parallel = true);
        assert_int_equal(tl_app_run(app), 0);
        assert_trace("after");
    }
}

TEST(a_resource_that_is_still_a_command_is_explained) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_system(app, TL_STARTUP, toggle);
    tl_add_system(app, TL_STARTUP, needy, .after = {"toggle"});
    assert_refused(app, TL_ERROR_NOT_FOUND, "only when their stage ends");
}

TEST(the_resources_that_talus_adds_cannot_be_removed) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_plugin(app, tl_assets_plugin, NULL);
    tl_type *types[] = {TL_TYPE_OF(tl_app), TL_TYPE_OF(tl_args), TL_TYPE_OF(tl_time), TL_TYPE_OF(tl_assets)};
    for (int i = 0; i < 4; i++) {
        assert_false(tl_world_remove_resource(tl_app_world(app), types[i]));
        assert_error(TL_ERROR_STATE, "lasts as long as its app");
    }
    assert_int_equal(tl_app_free(app), 0);
}

TEST_MAIN(CASE(resources_come_and_go_and_each_system_has_its_own_locals),
          CASE(a_missing_resource_ends_the_run_with_one_error),
          CASE(each_may_carry_state_from_one_entity_to_the_next),
          CASE(parameters_that_would_alias_are_a_set_up_error),
          CASE(world_changes_at_once_but_cannot_pull_a_parameter_away),
          CASE(resources_outlive_the_entities_and_locals_whose_drop_uses_them),
          CASE(a_system_cannot_apply_or_free_its_commands),
          CASE(a_failed_batch_adoption_or_setting_is_a_set_up_error_too),
          CASE(an_exit_before_ready_skips_the_shutdown_systems_that_need_its_resources),
          CASE(a_resource_that_is_still_a_command_is_explained),
          CASE(the_resources_that_talus_adds_cannot_be_removed))
