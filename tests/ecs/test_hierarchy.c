// Parents, names and switching off, case by case and at size. test_model_app.c tries the cases together.
#include "components.h"

#include "ecs/world.h"

#include <stdlib.h>

enum { MILLION = 1000000 };

TL_QUERY(Alive, with(Health));
TL_QUERY(Off, with(Health), with(tl_disabled));
TL_QUERY(OnOrOff, with(Health), maybe_read(tl_disabled, disabled));

static tl_entity child_of(tl_world *world, tl_entity parent) {
    return tl_spawn(world, TL_VALUE(Health, 0), TL_VALUE(tl_child_of, parent));
}

static size_t count_descendants(const tl_world *world, tl_entity root) {
    size_t count = 0;
    TL_FOR_DESCENDANT(entity, world, root) count++;
    return count;
}

// Switches the tree off and on, and despawns it.
static void end_tree(tl_world *world, tl_entity root, size_t descendants) {
    assert_int_equal(count_descendants(world, root), descendants);
    tl_insert(world, root, TL_TAGGED(tl_disabled));
    assert_int_equal(tl_query_count(tl_get_query(world, Alive)), 0);
    tl_remove(world, root, tl_disabled);
    assert_int_equal(tl_query_count(tl_get_query(world, Alive)), descendants);
    assert_true(tl_despawn(world, root));
    assert_int_equal(tl_world_count(world), 0);
    assert_true(world->tables.count < 10);
    tl_world_free(world);
}

TEST(a_chain_can_be_a_million_deep) {
    tl_world *world = tl_world_new();
    tl_entity root = tl_spawn(world), leaf = root;
    for (int i = 0; i < MILLION; i++) leaf = child_of(world, leaf);
    assert_false(tl_insert(world, root, TL_VALUE(tl_child_of, leaf)));
    assert_error(TL_ERROR_CONFLICT, "one of its descendants");
    end_tree(world, root, MILLION);
}

// Each link joins two chains, and a search of either whole chain for a cycle would never end.
TEST(a_deep_chain_can_be_linked_in_any_order) {
    enum { LINKS = MILLION / 4 };
    static const size_t strides[] = {1, LINKS - 1, 7919};
    tl_entity *chain = malloc((LINKS + 1) * sizeof *chain);
    assert_non_null(chain);
    for (size_t order = 0; order < 3; order++) {
        tl_world *world = tl_world_new();
        chain[0] = tl_spawn(world);
        tl_spawn_batch(world, chain + 1, LINKS, TL_COLUMN(Health, NULL));
        for (size_t i = 0, link = 0; i < LINKS; i++, link = (link + strides[order]) % LINKS)
            tl_insert(world, chain[link + 1], TL_VALUE(tl_child_of, chain[link]));
        end_tree(world, chain[0], LINKS);
    }
    free(chain);
}

TEST(a_parent_can_have_a_million_children_in_order) {
    tl_world *world = tl_world_new();
    tl_entity root = tl_spawn(world);
    for (int i = 0; i < MILLION; i++) tl_spawn(world, TL_VALUE(Health, i), TL_VALUE(tl_child_of, root));
    TL_FOR_CHILD(child, world, root)
        if (tl_get(world, child, Health)->points % 2) tl_despawn(world, child);
    int expected = 0;
    TL_FOR_CHILD(child, world, root) {
        if (tl_get(world, child, Health)->points != expected) fail();
        expected += 2;
    }
    end_tree(world, root, MILLION / 2);
}

TEST(of_a_million_equal_names_the_oldest_is_found) {
    tl_world *world = tl_world_new();
    for (int i = 0; i < MILLION; i++) tl_spawn(world, TL_VALUE(Health, i), TL_VALUE(tl_name, "rock"));
    for (int i = 0; i < MILLION; i++) {
        tl_entity oldest = tl_find(world, "rock");
        if (tl_get(world, oldest, Health)->points != i) fail();
        if (i % 2) tl_despawn(world, oldest);
        else tl_insert(world, oldest, TL_VALUE(tl_name, "dust"));
    }
    assert_int_equal(tl_find(world, "rock").id, 0);
    assert_int_equal(tl_get(world, tl_find(world, "dust"), Health)->points, 0);
    tl_world_free(world);
}

TEST(a_name_may_fill_its_limit_and_no_more) {
    tl_world *world = tl_world_new();
    tl_name name = {0};
    memset(name.text, 'x', TL_MAX_ENTITY_NAME);
    tl_entity longest = tl_spawn(world, TL_VALUE_OF(tl_name, &name));
    assert_int_equal(tl_find(world, name.text).id, longest.id);
    assert_int_equal(tl_find(world, name.text + 1).id, 0);
    assert_int_equal(tl_find(world, NULL).id, 0);

    name.text[TL_MAX_ENTITY_NAME] = 'x';
    assert_false(tl_insert(world, longest, TL_VALUE_OF(tl_name, &name)));
    assert_error(TL_ERROR_LIMIT, "at most 63 bytes");
    assert_int_equal(strlen(tl_get(world, longest, tl_name)->text), TL_MAX_ENTITY_NAME);
    tl_world_free(world);
}

TEST(descendants_come_parents_first) {
    tl_world *world = tl_world_new();
    tl_entity root = child_of(world, tl_spawn(world)), first = child_of(world, root);
    tl_entity second = child_of(world, root), grandchild = child_of(world, first);
    child_of(world, tl_parent(world, root));
    tl_entity expected[] = {first, grandchild, second, {0}}, *next = expected;
    TL_FOR_DESCENDANT(entity, world, root) assert_int_equal(entity.id, next++->id);
    assert_int_equal(next->id, 0);
    tl_world_free(world);
}

TEST(parents_and_names_cannot_be_written_in_place) {
    tl_world *world = tl_world_new();
    assert_null(tl_world_query(world, (tl_term[]){{TL_TERM_WRITE, TL_TYPE_OF(tl_child_of)}, {0}}));
    assert_error(TL_ERROR_ARGUMENT, "change it by tl_insert");
    assert_null(tl_world_query(world, (tl_term[]){{TL_TERM_MAYBE_WRITE, TL_TYPE_OF(tl_name)}, {0}}));
    assert_error(TL_ERROR_ARGUMENT, "change it by tl_insert");
    assert_false(tl_spawn_batch(world, NULL, 2, TL_COLUMN(tl_child_of, NULL)));
    assert_error(TL_ERROR_ARGUMENT, "names no parent");
    tl_world_free(world);
}

TEST(commands_build_a_tree_and_skip_what_has_lost_its_parent) {
    int drops = 0;
    tl_world *world = tl_world_new();
    tl_commands *commands = tl_commands_new(world);
    tl_entity doomed = tl_spawn(world), early = tl_spawn(commands), kept = tl_spawn(commands);
    tl_insert(commands, early, TL_VALUE(tl_child_of, kept));
    tl_despawn(commands, doomed);
    tl_entity orphan = tl_spawn(commands, TL_VALUE(tl_child_of, doomed), TL_VALUE(Counted, &drops));
    tl_spawn(commands, TL_VALUE(tl_child_of, orphan), TL_VALUE(Counted, &drops));
    tl_insert(commands, early, TL_VALUE(tl_child_of, orphan), TL_VALUE(Counted, &drops));
    assert_true(tl_commands_apply(commands));
    assert_int_equal(drops, 3);
    assert_int_equal(tl_world_count(world), 2);
    assert_int_equal(tl_parent(world, early).id, kept.id);

    tl_insert(commands, kept, TL_VALUE(tl_child_of, early));
    assert_false(tl_commands_apply(commands));
    assert_error(TL_ERROR_CONFLICT, "one of its descendants");
    tl_commands_free(commands);
    tl_world_free(world);
}

TEST(only_a_query_that_asks_sees_what_is_off) {
    tl_world *world = tl_world_new();
    tl_entity root = tl_spawn(world, TL_VALUE(Health, 0), TL_TAGGED(tl_disabled));
    tl_entity child = child_of(world, root);
    TL_QUERY_OF(Alive) *alive = tl_get_query(world, Alive);
    assert_int_equal(tl_query_count(alive), 0);
    assert_false(tl_query_get(alive, Alive, child, &(Alive){0}));
    assert_int_equal(tl_query_count(tl_query_without(alive, Alive, tl_disabled)), 0);
    assert_int_equal(tl_query_count(tl_query_with(alive, Alive, tl_disabled)), 1);
    assert_int_equal(tl_query_count(tl_get_query(world, Off)), 1);
    assert_int_equal(tl_query_count(tl_get_query(world, OnOrOff)), 2);
    tl_remove(world, child, tl_child_of);
    assert_int_equal(tl_query_count(alive), 1);
    tl_world_free(world);
}

TEST(a_full_entity_can_lie_under_a_disabled_one) {
    static tl_type tags[TL_MAX_COMPONENTS - 2];
    tl_world *world = tl_world_new();
    tl_entity root = tl_spawn(world), child = child_of(world, root);
    for (size_t i = 0; i < TLI_COUNT(tags); i++) {
        tags[i] = (tl_type){.name = "Filler", .align = 1};
        assert_true(tl_insert(world, child, (tl_value){&tags[i], NULL}));
    }
    assert_true(tl_insert(world, root, TL_TAGGED(tl_disabled)));
    assert_false(tl_enabled(world, child));
    assert_false(tl_insert(world, child, TL_TAGGED(Frozen)));
    assert_error(TL_ERROR_LIMIT, "cannot add Frozen");
    assert_true(tl_world_remove(world, child, &tags[0]) && tl_insert(world, child, TL_TAGGED(Frozen)));
    tl_world_free(world);
}

TEST_MAIN(CASE(a_chain_can_be_a_million_deep), CASE(a_deep_chain_can_be_linked_in_any_order),
          CASE(a_parent_can_have_a_million_children_in_order),
          CASE(of_a_million_equal_names_the_oldest_is_found), CASE(a_name_may_fill_its_limit_and_no_more),
          CASE(descendants_come_parents_first), CASE(parents_and_names_cannot_be_written_in_place),
          CASE(commands_build_a_tree_and_skip_what_has_lost_its_parent),
          CASE(only_a_query_that_asks_sees_what_is_off), CASE(a_full_entity_can_lie_under_a_disabled_one))
