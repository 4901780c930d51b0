#include "components.h"

static tl_world *world;
static tl_commands *commands;

static void start(void) {
    world = tl_world_new();
    commands = tl_commands_new(world);
}

static void finish(void) {
    tl_commands_free(commands);
    tl_world_free(world);
    assert_int_equal(test_heap_now().blocks, 0);
}

TEST(a_spawned_id_works_in_later_commands) {
    start();
    tl_entity entity = tl_spawn(commands, TL_VALUE(Position, 1, 2));
    tl_insert(commands, entity, TL_VALUE(Wide, 3));
    tl_entity direct = tl_spawn(world);
    assert_true(!tl_alive(world, entity) && direct.id != entity.id);
    assert_true(tl_commands_apply(commands));
    assert_true(tl_get(world, entity, Position)->y == 2 && tl_get(world, entity, Wide)->value == 3);
    finish();
}

TEST(a_command_on_an_entity_despawned_in_the_same_flush_is_skipped_and_dropped) {
    start();
    int drops = 0;
    tl_entity entity = tl_spawn(world);
    tl_despawn(commands, entity);
    tl_insert(commands, entity, TL_VALUE(Counted, &drops));
    tl_remove(commands, entity, Counted);
    tl_despawn(commands, entity);
    assert_true(tl_commands_apply(commands));
    assert_true(drops == 1 && test_log_problems() == 0 && tl_world_count(world) == 0);
    finish();
}

TEST(remove_then_insert_applies_in_that_order) {
    start();
    tl_entity entity = tl_spawn(world, TL_VALUE(Health, 1));
    tl_remove(commands, entity, Health);
    tl_insert(commands, entity, TL_VALUE(Health, 2), TL_TAGGED(Enemy));
    tl_remove(commands, entity, Enemy);
    tl_insert_resource(commands, Position);
    tl_remove_resource(commands, Position);
    tl_remove_resource(commands, Health);
    tl_insert_resource(commands, Health, 3);
    assert_true(tl_commands_apply(commands));
    assert_true(tl_get(world, entity, Health)->points == 2 && !tl_has(world, entity, Enemy));
    assert_true(tl_get_resource(world, Health)->points == 3 && !tl_get_resource(world, Position));
    finish();
}

static void count_down(tl_world *target, void *value) {
    const Wide *left = value;
    assert_int_equal((uintptr_t)left % 256, 0);
    tl_spawn(target);
    if (left->value > 1) tl_commands_call(commands, count_down, TL_VALUE(Wide, left->value - 1));
}

TEST(a_custom_command_gets_its_value_and_may_record_more) {
    start();
    tl_commands_call(commands, count_down, TL_VALUE(Wide, 500));
    assert_true(tl_commands_apply(commands));
    assert_int_equal(tl_world_count(world), 500);
    finish();
}

typedef struct {
    int numbers[50000];
} Huge;
TL_PRIVATE_TYPE(Huge);

TEST(values_larger_than_a_block_keep_their_order_and_memory_is_reused) {
    static Huge huge = {.numbers[49999] = 8};
    start();
    tl_entity entity = tl_spawn(world);
    size_t allocations = 0;
    for (int round = 0; round < 4; round++) {
        allocations = test_heap_now().calls;
        for (int i = 0; i <= 9000; i++) {
            tl_insert(commands, entity, TL_VALUE(Health, i));
            if (i % 4000 == 0) tl_insert(commands, entity, TL_VALUE_OF(Huge, &huge), TL_VALUE(Health));
        }
        assert_true(tl_commands_apply(commands));
        assert_true(tl_get(world, entity, Health)->points == 9000 &&
                    tl_get(world, entity, Huge)->numbers[49999] == 8);
    }
    assert_int_equal(test_heap_now().calls, allocations);
    finish();
}

TEST(spawning_by_command_during_a_loop_leaves_its_ids_readable) {
    start();
    tl_spawn_batch(world, NULL, 64, TL_COLUMN(Position, NULL), TL_COLUMN(Velocity, NULL));
    TL_FOR(Mover, row, tl_get_query(world, Mover)) {
        for (int i = 0; i < 100; i++) tl_spawn(commands);
        assert_true(tl_alive(world, row.id));
    }
    tl_commands_apply(commands);
    assert_int_equal(tl_world_count(world), 64 + 6400);
    finish();
}

TEST(commands_that_are_never_applied_drop_their_values) {
    start();
    int drops = 0;
    tl_spawn(commands, TL_VALUE(Counted, &drops));
    tl_insert_resource(commands, Counted, &drops);
    tl_remove_resource(commands, Counted);
    finish();
    assert_int_equal(drops, 2);
}

TEST(a_failed_command_does_not_stop_the_rest) {
    start();
    int drops = 0;
    tl_trigger(commands, Counted, &drops);
    tl_entity entity = tl_spawn(commands);
    assert_false(tl_commands_apply(commands));
    assert_error(TL_ERROR_STATE, "the world of an app");
    assert_true(tl_alive(world, entity) && drops == 1);
    finish();
}

static tl_entity discard_spawns(tl_world *world) {
    tl_commands *commands = tl_commands_new(world);
    tl_entity last = {0};
    for (int i = 0; i < 100; i++) last = tl_spawn(commands, TL_VALUE(Health, i));
    tl_commands_free(commands);
    return last;
}

TEST(the_ids_of_discarded_spawns_are_used_again_and_stay_stale) {
    for (int in_loop = 0; in_loop < 2; in_loop++) {
        tl_world *world = tl_world_new();
        tl_spawn(world, TL_VALUE(Position, 0), TL_VALUE(Velocity, 0));
        tl_entity last = {0};
        for (int round = 0; round < 100; round++) {
            if (!in_loop) last = discard_spawns(world);
            else
                TL_FOR(Mover, m, tl_get_query(world, Mover)) last = discard_spawns(world);
            assert_in_range((uint32_t)last.id, 1, 100);
        }
        tl_spawn_batch(world, NULL, 100, TL_COLUMN(Health, NULL));
        assert_false(tl_alive(world, last));
        assert_int_equal((uint32_t)tl_spawn(world).id, 101);
        tl_world_free(world);
    }
}

TEST_MAIN(CASE(the_ids_of_discarded_spawns_are_used_again_and_stay_stale),
          CASE(a_spawned_id_works_in_later_commands),
          CASE(a_command_on_an_entity_despawned_in_the_same_flush_is_skipped_and_dropped),
          CASE(remove_then_insert_applies_in_that_order),
          CASE(a_custom_command_gets_its_value_and_may_record_more),
          CASE(values_larger_than_a_block_keep_their_order_and_memory_is_reused),
          CASE(spawning_by_command_during_a_loop_leaves_its_ids_readable),
          CASE(commands_that_are_never_applied_drop_their_values),
          CASE(a_failed_command_does_not_stop_the_rest))
