#include "components.h"

typedef struct {
    char mine;
} State;
typedef struct {
    int same_size;
} Clash;
TL_PRIVATE_TYPE(State);
TL_TYPE(Clash);

TEST(components_come_and_go) {
    tl_world *world = tl_world_new();
    tl_entity entity = tl_spawn(world, TL_VALUE(Position, 1, 2), TL_TAGGED(Enemy));
    assert_true(tl_has(world, entity, Enemy) && !tl_has(world, entity, Health));
    assert_true(tl_insert(world, entity, TL_VALUE(Health, 7), TL_VALUE(Position, 3, 4)));
    assert_true(tl_remove(world, entity, Enemy));
    assert_false(tl_remove(world, entity, Enemy));
    assert_int_equal(tl_get(world, entity, Health)->points, 7);
    assert_true(tl_get(world, entity, Position)->y == 4);
    assert_true(tl_despawn(world, entity));
    assert_false(tl_despawn(world, entity) || tl_alive(world, entity) || tl_get(world, entity, Health));
    assert_int_equal(test_log_problems(), 0);
    assert_false(tl_insert(world, entity, TL_VALUE(Health, 1)));
    assert_error(TL_ERROR_STALE, "not alive");
    tl_world_free(world);
    assert_int_equal(test_heap_now().blocks, 0);
}

TEST(an_entity_may_have_no_components) {
    tl_world *world = tl_world_new();
    tl_entity bare = tl_spawn(world), stripped = tl_spawn(world, TL_VALUE(Health));
    assert_int_equal(tl_get(world, stripped, Health)->points, 0);
    tl_remove(world, stripped, Health);
    assert_true(tl_alive(world, bare) && tl_alive(world, stripped) && !tl_alive(world, (tl_entity){0}));
    assert_int_equal(tl_world_count(world), 2);
    tl_world_free(world);
}

TEST(a_stale_id_stays_dead_after_millions_of_reuses) {
    tl_world *world = tl_world_new();
    tl_entity first = tl_spawn(world, TL_VALUE(Health));
    tl_despawn(world, first);
    for (int i = 0; i < 3000000; i++) {
        tl_entity entity = tl_spawn(world, TL_VALUE(Health));
        if (entity.id == first.id || tl_alive(world, first) || tl_alive(world, (tl_entity){0})) fail();
        tl_despawn(world, entity);
    }
    assert_in_range(test_heap_now().bytes, 1, 32 * 1024);
    tl_world_free(world);
}

TEST(over_aligned_components_stay_aligned_as_tables_grow) {
    tl_world *world = tl_world_new();
    tl_entity entities[300];
    for (int i = 0; i < 300; i++) entities[i] = tl_spawn(world, TL_VALUE(Wide, i));
    for (int i = 0; i < 300; i += 2) tl_insert(world, entities[i], TL_TAGGED(Enemy));
    for (int i = 0; i < 300; i++) {
        assert_int_equal((uintptr_t)tl_get(world, entities[i], Wide) % 256, 0);
        assert_int_equal(tl_get(world, entities[i], Wide)->value, i);
    }
    tl_insert_resource(world, Wide, 5);
    assert_int_equal((uintptr_t)tl_get_resource(world, Wide) % 256, 0);
    tl_world_free(world);
}

TEST(a_value_may_come_from_the_table_that_it_goes_to) {
    tl_world *world = tl_world_new();
    tl_entity last = tl_spawn(world, TL_VALUE(Health, 42));
    for (int i = 0; i < 2000; i++) last = tl_spawn(world, TL_VALUE_OF(Health, tl_get(world, last, Health)));
    for (int i = 0; i < 3000; i++) {
        tl_entity next = tl_spawn(world);
        tl_insert(world, next, TL_VALUE_OF(Health, tl_get(world, last, Health)));
        last = next;
    }
    assert_int_equal(tl_get(world, last, Health)->points, 42);
    tl_world_free(world);
}

TEST(drop_runs_exactly_once_on_every_path) {
    int drops = 0;
    tl_world *world = tl_world_new();
    tl_entity entity = tl_spawn(world, TL_VALUE(Counted, &drops));
    tl_insert(world, entity, TL_TAGGED(Enemy));
    tl_insert(world, entity, TL_VALUE_OF(Counted, tl_get(world, entity, Counted)));
    assert_int_equal(drops, 0);
    tl_insert(world, entity, TL_VALUE(Counted, &drops));
    assert_int_equal(drops, 1);
    tl_remove(world, entity, Counted);
    assert_int_equal(drops, 2);
    tl_despawn(world, tl_spawn(world, TL_VALUE(Counted, &drops)));
    assert_int_equal(drops, 3);

    const Counted constant = {&drops};
    assert_false(tl_insert(world, (tl_entity){0}, TL_VALUE_OF(Counted, &constant)));
    assert_false(tl_spawn((tl_world *)NULL, TL_VALUE_OF(Counted, &constant)).id);
    assert_false(tl_spawn(world, TL_VALUE(Counted, &drops), TL_VALUE(Counted, &drops)).id);
    assert_error(TL_ERROR_ARGUMENT, "Counted is given twice");
    assert_int_equal(drops, 7);

    tl_spawn(world, TL_VALUE(Counted, &drops));
    tl_insert_resource(world, Counted, &drops);
    tl_insert_resource(world, Counted, &drops);
    tl_world_free(world);
    assert_int_equal(drops, 10);
}

TEST(batches_spawn_get_and_despawn) {
    enum { COUNT = 100 };
    tl_world *world = tl_world_new();
    tl_entity stale = tl_spawn(world), entities[COUNT];
    tl_despawn(world, stale);
    Health healths[COUNT], *found[COUNT];
    for (int i = 0; i < COUNT; i++) healths[i].points = i;
    assert_true(tl_spawn_batch(world, entities, COUNT, TL_COLUMN(Health, healths), TL_COLUMN(Position, NULL),
                               TL_COLUMN(Enemy, NULL)));
    entities[50] = stale;
    assert_int_equal(tl_get_batch(world, entities, COUNT, Health, found), COUNT - 1);
    for (int i = 0; i < COUNT; i++) assert_true(i == 50 ? !found[i] : found[i]->points == i);
    assert_true(tl_get(world, entities[99], Position)->x == 0);
    assert_int_equal(tl_despawn_batch(world, entities, COUNT), COUNT - 1);
    assert_int_equal(tl_world_count(world), 1);

    assert_false(tl_spawn_batch(world, NULL, SIZE_MAX / 2, TL_COLUMN(Enemy, NULL)));
    assert_error(TL_ERROR_LIMIT, "at most");
    tl_world_free(world);
}

TEST(types_work_across_files_and_worlds_that_meet_them_in_different_orders) {
    tl_world *a = tl_world_new(), *b = tl_world_new();
    tl_entity here = tl_spawn(a, TL_VALUE(Position, .x = 1), TL_VALUE(Velocity));
    tl_spawn(b, TL_VALUE(Health));
    tl_entity there = spawn_elsewhere(b, 2);
    spawn_elsewhere(a, 3);
    assert_true(tl_get(a, here, Position)->x == 1 && tl_get(b, there, Position)->x == 2);
    assert_int_equal(tl_query_count(tl_get_query(a, Mover)), 2);
    assert_int_equal(tl_query_count(tl_get_query(b, Mover)), 1);
    tl_world_free(a);
    tl_world_free(b);
}

TEST(one_name_for_two_types_is_an_error_unless_they_are_private) {
    tl_world *world = tl_world_new();
    tl_entity entity = tl_spawn(world, TL_VALUE(State), TL_VALUE(Clash));
    assert_null(tl_world_get(world, entity, private_state_elsewhere()));
    assert_int_equal(test_log_problems(), 0);

    assert_null(tl_world_get(world, entity, clash_elsewhere()));
    assert_contains(tl_last_error().message, "test_world.c");
    assert_error(TL_ERROR_CONFLICT, "elsewhere.c");

    static tl_type resized = {.name = "Clash", .size = 8, .align = 4, .file = "other/test_world.c"};
    assert_false(tl_spawn(world, (tl_value){.type = &resized}).id);
    assert_error(TL_ERROR_CONFLICT, "8 bytes");
    tl_world_free(world);
}

TEST(an_entity_has_a_limit_of_components) {
    static tl_type types[TL_MAX_COMPONENTS + 1];
    tl_world *world = tl_world_new();
    tl_entity entity = tl_spawn(world);
    for (int i = 0; i <= TL_MAX_COMPONENTS; i++) {
        types[i] = (tl_type){.name = "Many", .size = sizeof i, .align = _Alignof(int)};
        assert_int_equal(tl_insert(world, entity, (tl_value){&types[i], &i}), i < TL_MAX_COMPONENTS);
    }
    assert_error(TL_ERROR_LIMIT, "at most 64");
    assert_int_equal(*(int *)tl_world_get(world, entity, &types[33]), 33);
    tl_world_free(world);
}

TEST(a_replaced_resource_keeps_its_address) {
    tl_world *world = tl_world_new();
    tl_insert_resource(world, Health, 1);
    Health *health = tl_get_resource(world, Health);
    tl_insert_resource(world, Position);
    tl_insert_resource(world, Health, 2);
    assert_int_equal(health->points, 2);
    assert_true(tl_remove_resource(world, Health));
    assert_false(tl_remove_resource(world, Health) || tl_get_resource(world, Health));
    assert_int_equal(test_log_problems(), 0);
    tl_world_free(world);
}

typedef struct {
    tl_world *world;
} Meddler;
static void meddle(void *value) { assert_false(tl_spawn(((Meddler *)value)->world).id); }
TL_PRIVATE_TYPE(Meddler, .drop = meddle);

TEST(a_drop_hook_cannot_change_its_world) {
    tl_world *world = tl_world_new();
    assert_true(tl_despawn(world, tl_spawn(world, TL_VALUE(Meddler, world))));
    assert_error(TL_ERROR_STATE, "drop hook");
    assert_int_equal(tl_world_count(world), 0);
    tl_world_free(world);
}

TEST_MAIN(CASE(components_come_and_go), CASE(an_entity_may_have_no_components),
          CASE(a_stale_id_stays_dead_after_millions_of_reuses),
          CASE(over_aligned_components_stay_aligned_as_tables_grow),
          CASE(a_value_may_come_from_the_table_that_it_goes_to), CASE(drop_runs_exactly_once_on_every_path),
          CASE(batches_spawn_get_and_despawn),
          CASE(types_work_across_files_and_worlds_that_meet_them_in_different_orders),
          CASE(one_name_for_two_types_is_an_error_unless_they_are_private),
          CASE(an_entity_has_a_limit_of_components), CASE(a_replaced_resource_keeps_its_address),
          CASE(a_drop_hook_cannot_change_its_world))
