#include "components.h"

#include <string.h>

typedef struct {
    tl_entity targets[2];
} Aim;
TL_TYPE(Aim, TL_FIELDS(Aim, targets));
typedef struct {
    tl_entity owner;
    Aim aim;
} Gun;
TL_TYPE(Gun, TL_FIELDS(Gun, owner, typed(Aim, aim)));

typedef struct {
    int *number;
} Boxed;
static void drop_boxed(void *value) { tl_free(((Boxed *)value)->number); }
static bool copy_boxed(void *to, const void *from) {
    int *number = ((Boxed *)to)->number = tl_alloc(sizeof *number);
    if (number) *number = *((const Boxed *)from)->number;
    return number != NULL;
}
TL_TYPE(Boxed, .drop = drop_boxed, .copy = copy_boxed);

static Boxed boxed(int number) {
    Boxed box = {tl_alloc(sizeof number)};
    assert_non_null(box.number);
    *box.number = number;
    return box;
}

TL_QUERY(Guns, with(Gun));

TEST(references_inside_the_copy_point_to_the_copy) {
    tl_world *world = tl_world_new();
    tl_entity outside = tl_spawn(world),
              tank = tl_spawn(world, TL_TAGGED(tl_disabled), TL_VALUE(tl_child_of, outside));
    tl_entity first = tl_spawn(world, TL_VALUE(tl_child_of, tank));
    tl_entity second = tl_spawn(world, TL_VALUE(tl_child_of, tank), TL_VALUE(Wide, 5));
    tl_insert(world, first, TL_VALUE(Gun, tank, {{second, outside}}));
    assert_int_equal(tl_query_count(tl_get_query(world, Guns)), 0);

    tl_entity copy = tl_clone(world, tank);
    assert_int_equal(tl_query_count(tl_get_query(world, Guns)), 1);
    assert_int_equal(tl_world_next_sibling(world, tank).id, copy.id);
    tl_entity new_first = tl_world_first_child(world, copy),
              new_second = tl_world_next_sibling(world, new_first);
    const Gun *gun = tl_get(world, new_first, Gun);
    assert_true(gun->owner.id == copy.id && gun->aim.targets[0].id == new_second.id &&
                gun->aim.targets[1].id == outside.id);
    assert_int_equal(tl_get(world, new_second, Wide)->value, 5);
    assert_int_equal(tl_get(world, first, Gun)->owner.id, tank.id);
    tl_world_free(world);
}

TEST(a_type_with_a_drop_needs_a_copy) {
    tl_world *world = tl_world_new();
    int drops = 0;
    tl_entity top = tl_spawn(world, TL_VALUE(Boxed, boxed(1).number));
    tl_spawn(world, TL_VALUE(tl_child_of, top), TL_VALUE(Counted, &drops));
    assert_false(tl_clone(world, top).id);
    assert_error(TL_ERROR_UNSUPPORTED, "Counted has a drop");
    assert_true(tl_world_count(world) == 2 && drops == 0);
    tl_world_free(world);
}

TEST(commands_clone_what_is_there_when_they_are_applied) {
    tl_world *world = tl_world_new();
    tl_commands *commands = tl_commands_new(world);
    tl_entity original = tl_spawn(commands, TL_VALUE(Health, 1)), copy = tl_clone(commands, original);
    tl_insert(commands, copy, TL_TAGGED(Enemy));
    tl_despawn(commands, original);
    tl_entity too_late = tl_clone(commands, original);
    assert_true(tl_commands_apply(commands));
    assert_true(tl_get(world, copy, Health)->points == 1 && tl_has(world, copy, Enemy));
    assert_true(too_late.id && !tl_alive(world, too_late));
    tl_clone(commands, copy);
    tl_commands_free(commands);
    assert_int_equal(tl_world_count(world), 1);
    tl_world_free(world);
}

TEST(a_chain_can_be_long) {
    tl_world *world = tl_world_new();
    tl_entity top = tl_spawn(world), last = top;
    for (int i = 1; i < 200000; i++) last = tl_spawn(world, TL_VALUE(tl_child_of, last));
    assert_true(tl_clone(world, top).id);
    tl_despawn(world, top);
    assert_int_equal(tl_world_count(world), 200000);
    tl_world_free(world);
}

TEST(a_failed_allocation_clones_nothing) {
    bool cloned = false;
    long successes = 0;
    for (; !cloned; successes++) {
        tl_world *world = tl_world_new();
        tl_entity top = tl_spawn(world, TL_VALUE(tl_name, "top"));
        for (int i = 0; i < 7; i++)
            tl_spawn(world, TL_VALUE(tl_child_of, top), TL_VALUE(Boxed, boxed(i).number));
        test_fail_allocation(successes);
        tl_entity copy = tl_clone(world, top);
        test_fail_allocation(-1);
        cloned = copy.id != 0;
        assert_int_equal(tl_world_count(world), cloned ? 16 : 8);
        int next = 0;
        tl_despawn(world, top);
        TL_FOR_CHILD(child, world, copy) assert_int_equal(*tl_get(world, child, Boxed)->number, next++);
        tl_world_free(world);
        assert_int_equal(test_heap_now().blocks, 0);
    }
    assert_true(successes > 10);
}

TEST(a_parent_or_a_name_that_was_spoiled_in_place_is_refused) {
    tl_world *world = tl_world_new();
    tl_entity tank = tl_spawn(world),
              turret = tl_spawn(world, TL_VALUE(tl_child_of, tank), TL_VALUE(tl_name, "turret"));
    tl_child_of *link = tl_world_get(world, turret, TL_TYPE_OF(tl_child_of));
    link->parent = turret;
    assert_int_equal(tl_clone(world, tank).id, 0);
    assert_error(TL_ERROR_STATE, "written in place");
    link->parent = tank;

    memset(tl_world_get(world, turret, TL_TYPE_OF(tl_name)), 'x', sizeof(tl_name));
    assert_int_equal(tl_clone(world, tank).id, 0);
    assert_error(TL_ERROR_LIMIT, "too long");
    assert_int_equal(tl_world_count(world), 2);
    tl_world_free(world);
}

TEST_MAIN(CASE(references_inside_the_copy_point_to_the_copy), CASE(a_type_with_a_drop_needs_a_copy),
          CASE(commands_clone_what_is_there_when_they_are_applied), CASE(a_chain_can_be_long),
          CASE(a_failed_allocation_clones_nothing),
          CASE(a_parent_or_a_name_that_was_spoiled_in_place_is_refused))
