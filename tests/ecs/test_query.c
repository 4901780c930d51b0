#include "components.h"

TL_QUERY(Everything, entity(id), read(Position, pos), maybe_write(Health, health), maybe_read(Enemy, enemy),
         without(Frozen));
TL_QUERY(Enemies, write(Health, health), with(Enemy));
TL_QUERY(Twice, read(Health, seen), write(Health, changed));

// Entity i has the bits of i: 1 Health, 2 Enemy, 4 Frozen, 8 Velocity.
static tl_world *sixteen(tl_entity *entities) {
    tl_world *world = tl_world_new();
    for (int i = 0; i < 16; i++) {
        tl_entity entity = entities[i] = tl_spawn(world, TL_VALUE(Position, .x = (float)i));
        if (i & 1) tl_insert(world, entity, TL_VALUE(Health, i));
        if (i & 2) tl_insert(world, entity, TL_TAGGED(Enemy));
        if (i & 4) tl_insert(world, entity, TL_TAGGED(Frozen));
        if (i & 8) tl_insert(world, entity, TL_VALUE(Velocity));
    }
    return world;
}

TEST(every_term_selects_and_gives_what_it_says) {
    tl_entity entities[16];
    tl_world *world = sixteen(entities);
    unsigned seen = 0;
    TL_FOR(Everything, row, tl_get_query(world, Everything)) {
        int i = (int)row.pos->x;
        seen |= 1u << i;
        assert_int_equal(row.id.id, entities[i].id);
        assert_int_equal(row.health ? row.health->points : 0, i & 1 ? i : 0);
        assert_int_equal(row.enemy != NULL, (i & 2) != 0);
    }
    assert_int_equal(seen, 0x0F0F);
    assert_int_equal(tl_query_count(tl_get_query(world, Enemies)), 4);
    tl_world_free(world);
}

TEST(get_answers_only_for_a_living_match) {
    tl_entity entities[16];
    tl_world *world = sixteen(entities);
    tl_despawn(world, entities[15]);
    for (int i = 0; i < 16; i++) {
        Enemies row;
        bool found = tl_query_get(tl_get_query(world, Enemies), Enemies, entities[i], &row);
        assert_int_equal(found ? row.health->points : 0, i % 4 == 3 && i != 15 ? i : 0);
    }
    assert_int_equal(test_log_problems(), 0);
    tl_world_free(world);
}

TEST(chunks_are_whole_columns) {
    tl_world *world = tl_world_new();
    tl_spawn_batch(world, NULL, 70, TL_COLUMN(Position, NULL), TL_COLUMN(Velocity, NULL));
    tl_spawn_batch(world, NULL, 30, TL_COLUMN(Position, NULL), TL_COLUMN(Velocity, NULL),
                   TL_COLUMN(Enemy, NULL));
    size_t chunks = 0, rows = 0;
    TL_FOR_CHUNK(Mover, columns, chunk, tl_get_query(world, Mover)) {
        assert_ptr_equal(columns.pos + 29, tl_get(world, tl_chunk_entity(chunk, 29), Position));
        chunks++;
        rows += chunk->count;
    }
    assert_true(chunks == 2 && rows == 100);
    tl_world_free(world);
}

TEST(narrowing_chains_and_follows_new_tables) {
    tl_entity entities[16];
    tl_world *world = sixteen(entities);
    TL_QUERY_OF(Mover) *all = tl_get_query(world, Mover);
    TL_QUERY_OF(Mover) *few = tl_query_without(tl_query_with(all, Mover, Enemy), Mover, Frozen);
    assert_true(tl_query_count(all) == 8 && tl_query_count(few) == 2);
    tl_insert(world, entities[8], TL_TAGGED(Enemy), TL_VALUE(Wide));
    size_t allocations = test_heap_now().calls;
    assert_int_equal(tl_query_count(tl_query_without(tl_query_with(all, Mover, Enemy), Mover, Frozen)), 3);
    assert_int_equal(test_heap_now().calls, allocations);
    tl_world_free(world);
}

TEST(single_wants_exactly_one) {
    tl_world *world = tl_world_new();
    TL_QUERY_OF(Enemies) *enemies = tl_get_query(world, Enemies);
    Enemies row = {0};
    assert_false(tl_query_get_single(enemies, Enemies, &row));
    assert_int_equal(test_log_problems(), 0);
    assert_false(tl_query_single(enemies, Enemies, &row));
    assert_error(TL_ERROR_NOT_FOUND, "(Health, Enemy), and there are 0");
    tl_spawn(world, TL_VALUE(Health, 9), TL_TAGGED(Enemy));
    assert_true(tl_query_single(enemies, Enemies, &row) && row.health->points == 9);
    tl_spawn(world, TL_VALUE(Health), TL_TAGGED(Enemy));
    assert_false(tl_query_get_single(enemies, Enemies, &row) || tl_query_single(enemies, Enemies, &row));
    assert_error(TL_ERROR_CONFLICT, "there are 2");
    tl_world_free(world);
}

TEST(a_structural_change_during_a_loop_is_refused) {
    tl_entity entities[16];
    tl_world *world = sixteen(entities);
    tl_commands *commands = tl_commands_new(world);
    tl_spawn(commands);
    TL_FOR(Mover, row, tl_get_query(world, Mover)) {
        assert_false(tl_spawn(world).id || tl_despawn(world, row.id) || tl_remove(world, row.id, Position) ||
                     tl_insert(world, row.id, TL_VALUE(Wide)) || tl_despawn_batch(world, entities, 16) ||
                     tl_spawn_batch(world, NULL, 1, TL_COLUMN(Enemy, NULL)) || tl_commands_apply(commands));
        tl_world_free(world);
        assert_error(TL_ERROR_STATE, "use commands");
    }
    assert_true(tl_commands_apply(commands));
    assert_int_equal(tl_world_count(world), 17);
    tl_commands_free(commands);
    tl_world_free(world);
}

static tl_entity first_mover(tl_world *world) {
    TL_FOR(Mover, row, tl_get_query(world, Mover)) return row.id;
    return (tl_entity){0};
}

TEST(break_return_and_nesting_all_release_the_world) {
    tl_entity entities[16];
    tl_world *world = sixteen(entities);
    int visits = 0;
    TL_FOR(Mover, outer, tl_get_query(world, Mover)) {
        if (outer.pos->x == 8) continue;
        TL_FOR(Mover, inner, tl_get_query(world, Mover)) {
            visits++;
            break;
        }
    }
    assert_int_equal(visits, 7);
    assert_true(tl_despawn(world, first_mover(world)));
    tl_world_free(world);
}

TEST(a_query_cannot_alias_itself) {
    tl_world *world = tl_world_new();
    TL_QUERY_OF(Twice) *twice = tl_get_query(world, Twice);
    assert_error(TL_ERROR_CONFLICT, "Health twice");
    TL_FOR(Twice, row, twice) fail();
    assert_int_equal(tl_query_count(twice), 0);
    tl_world_free(world);
}

TEST_MAIN(CASE(every_term_selects_and_gives_what_it_says), CASE(get_answers_only_for_a_living_match),
          CASE(chunks_are_whole_columns), CASE(narrowing_chains_and_follows_new_tables),
          CASE(single_wants_exactly_one), CASE(a_structural_change_during_a_loop_is_refused),
          CASE(break_return_and_nesting_all_release_the_world), CASE(a_query_cannot_alias_itself))
