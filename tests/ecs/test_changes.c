// Change detection, case by case. test_model_app.c tries the cases together.
#include "components.h"

#include "ecs/world.h"

#include <stdatomic.h>

TL_QUERY(Hurt, entity(id), read(Health, health), changed(Health));
TL_QUERY(HurtToo, changed(Health));
TL_QUERY(Born, entity(id), added(Health));
TL_QUERY(Patient, write(Health, health));
TL_QUERY(Healing, write(Health, health), changed(Health));

#define LOOP_COUNT(Q, world) loop_count((tl_query *)tl_get_query(world, Q))

static size_t loop_count(tl_query *query) {
    size_t count = 0;
    tl_loop loop = tl_query_begin(query);
    for (const tl_chunk *chunk = loop.next; chunk != loop.end; chunk++) count += chunk->count;
    tl_query_end(query);
    return count;
}

static atomic_int seen, seen_in_steps;

TL_SYSTEM(watch, each(Hurt, hurt)) { seen++; }
TL_SYSTEM(watch_in_steps, each(Hurt, hurt)) { seen_in_steps++; }

static tl_app *new_app(uint32_t threads) {
    seen = seen_in_steps = 0;
    return tl_app_new(&(tl_app_desc){.headless = true, .threads = threads});
}

static int seen_in_a_tick(tl_app *app) {
    assert_true(tl_app_tick(app));
    return atomic_exchange(&seen, 0);
}

TEST(only_other_bytes_are_a_change) {
    tl_world *world = tl_world_new();
    tl_entity hero = tl_spawn(world, TL_VALUE(Health, 3)), other = tl_spawn(world, TL_VALUE(Health, 4));
    assert_int_equal(LOOP_COUNT(Hurt, world), 2);
    assert_int_equal(LOOP_COUNT(Born, world), 2);

    tl_get(world, hero, Health)->points = 3;
    tl_insert(world, other, TL_VALUE(Health, 4));
    TL_FOR(Patient, row, tl_get_query(world, Patient)) row.health->points *= 1;
    tl_insert(world, hero, TL_TAGGED(Frozen));
    assert_int_equal(LOOP_COUNT(Hurt, world), 0);

    tl_get(world, hero, Health)->points = 2;
    tl_remove(world, hero, Frozen);
    assert_int_equal(LOOP_COUNT(Hurt, world), 1);
    assert_int_equal(LOOP_COUNT(Born, world), 0);

    tl_remove(world, other, Health);
    tl_insert(world, other, TL_VALUE(Health, 4));
    assert_int_equal(LOOP_COUNT(Hurt, world), 1);
    assert_int_equal(LOOP_COUNT(Born, world), 1);
    tl_world_free(world);
}

TEST(outside_a_system_only_a_loop_uses_changes_up) {
    tl_world *world = tl_world_new();
    tl_entity hero = tl_spawn(world, TL_VALUE(Health, 3));
    TL_QUERY_OF(Hurt) *hurt = tl_get_query(world, Hurt);
    Hurt row;
    for (int points = 0; points < 3; points++) {
        assert_true(tl_query_get(hurt, Hurt, hero, &row));
        assert_int_equal(tl_query_count(hurt), 1);
        assert_true(tl_query_single(hurt, Hurt, &row));
        TL_FOR(Hurt, outer, hurt) assert_int_equal(LOOP_COUNT(Hurt, world), 1);
        assert_false(tl_query_get(hurt, Hurt, hero, &row));
        assert_false(tl_query_single(hurt, Hurt, &row));
        assert_error(TL_ERROR_NOT_FOUND, "a changed Health");
        tl_get(world, hero, Health)->points = points;
    }
    tl_world_free(world);
}

TEST(another_look_does_not_hide_a_later_write_through_an_earlier_pointer) {
    tl_world *world = tl_world_new();
    tl_entity hero = tl_spawn(world, TL_VALUE(Health, 3));
    for (int by_loop = 0; by_loop < 2; by_loop++) {
        LOOP_COUNT(Hurt, world);
        Health *health = by_loop ? NULL : tl_get(world, hero, Health);
        if (by_loop)
            TL_FOR(Patient, row, tl_get_query(world, Patient)) health = row.health;
        assert_non_null(health);
        LOOP_COUNT(HurtToo, world);
        health->points++;
        assert_int_equal(LOOP_COUNT(Hurt, world), 1);
    }
    tl_world_free(world);
}

TEST(a_look_in_the_middle_of_a_loop_loses_none_of_its_writes) {
    tl_world *world = tl_world_new();
    tl_spawn_batch(world, NULL, 40, TL_COLUMN(Health, NULL));
    size_t changes = 0;
    TL_FOR(Patient, row, tl_get_query(world, Patient)) {
        size_t found = LOOP_COUNT(Hurt, world);
        if (found != 40) changes += found;
        row.health->points++;
    }
    assert_int_equal(changes + LOOP_COUNT(Hurt, world), 40);
    tl_world_free(world);
}

// That the write goes unseen at first is what shows that an unwritten column is not compared.
TEST(a_write_through_a_pointer_kept_over_ticks_is_seen_once_the_column_is_next_lent) {
    tl_app *app = new_app(1);
    tl_add_system(app, TL_UPDATE, watch);
    tl_entity hero = tl_spawn(app, TL_VALUE(Health, 3));
    Health *kept = tl_get(app, hero, Health);
    assert_int_equal(seen_in_a_tick(app), 1);
    kept->points = 2;
    assert_int_equal(seen_in_a_tick(app), 0);
    assert_ptr_equal(tl_get(app, hero, Health), kept);
    assert_int_equal(seen_in_a_tick(app), 1);
    assert_int_equal(seen_in_a_tick(app), 0);
    assert_int_equal(tl_app_free(app), 0);
}

TL_SYSTEM(heal, each(Healing, row)) {
    seen++;
    if (row.health->points < 2) row.health->points++;
}

TEST(a_system_sees_its_own_write_once) {
    for (uint32_t threads = 1; threads <= 2; threads++) {
        tl_app *app = new_app(threads);
        tl_add_system(app, TL_UPDATE, heal, .parallel = true);
        tl_spawn(app, TL_VALUE(Health, 0));
        for (int tick = 0; tick < 5; tick++) assert_int_equal(seen_in_a_tick(app), tick < 3);
        assert_int_equal(tl_app_free(app), 0);
    }
}

TEST(a_change_waits_for_a_fixed_step_and_is_seen_in_one) {
    tl_app *app = new_app(1);
    tl_add_plugin(app, tl_time_plugin, &(tl_time_desc){.fixed_delta = 0.05});
    tl_add_system(app, TL_FIXED_UPDATE, watch_in_steps);
    tl_add_system(app, TL_UPDATE, watch);
    tl_entity hero = tl_spawn(app, TL_VALUE(Health, 0));
    for (int round = 1; round <= 3; round++) {
        tl_app_set_delta(app, 0.001);
        assert_int_equal(seen_in_a_tick(app), 1);
        assert_int_equal(seen_in_steps, round - 1);
        tl_app_set_delta(app, 0.2);
        assert_int_equal(seen_in_a_tick(app), 0);
        assert_int_equal(seen_in_steps, round);
        tl_get(app, hero, Health)->points++;
    }
    assert_int_equal(tl_app_free(app), 0);
}

TEST(switching_on_is_no_change_and_brings_back_none) {
    tl_app *app = new_app(1);
    tl_add_system(app, TL_UPDATE, watch);
    tl_entity hero = tl_spawn(app, TL_VALUE(Health, 0), TL_TAGGED(tl_disabled));
    assert_int_equal(seen_in_a_tick(app), 0);
    tl_remove(app, hero, tl_disabled);
    assert_int_equal(seen_in_a_tick(app), 0);

    tl_insert(app, hero, TL_VALUE(Health, 1), TL_TAGGED(tl_disabled));
    tl_remove(app, hero, tl_disabled);
    assert_int_equal(seen_in_a_tick(app), 1);
    assert_int_equal(tl_app_free(app), 0);
}

TL_QUERY(Victim, entity(id), write(Health, health));

TL_SYSTEM(hurt_some, each(Victim, row)) { row.health->points -= (uint32_t)row.id.id % 100 == 0; }

TEST(a_split_loop_sees_what_a_split_loop_wrote_among_a_million) {
    tl_app *app = new_app(4);
    tl_add_system(app, TL_UPDATE, hurt_some, .parallel = true);
    tl_add_system(app, TL_UPDATE, watch, .parallel = true);
    tl_spawn_batch(app, NULL, 1000000, TL_COLUMN(Health, NULL));
    assert_int_equal(seen_in_a_tick(app), 1000000);
    assert_int_equal(seen_in_a_tick(app), 10000);
    assert_int_equal(tl_app_free(app), 0);
}

TEST(a_type_that_nobody_watches_keeps_no_history) {
    tl_world *world = tl_world_new();
    tl_entity hero = tl_spawn(world, TL_VALUE(Health, 0), TL_VALUE(Position, 0));
    LOOP_COUNT(Hurt, world);
    const tli_table *table = tli_world_table_of(world, hero);
    assert_non_null(tli_history_of(table, TLI_TYPE_ID(Health)));
    assert_null(tli_history_of(table, TLI_TYPE_ID(Position)));
    tl_world_free(world);
}

TL_SYSTEM(greet, added(Health), read(Health, health)) { seen += health->points; }
TL_SYSTEM(report, changed(Health), read(Health, health)) { seen += 100 * health->points; }

TEST(a_system_can_wait_for_a_resource_that_it_reads) {
    tl_app *app = new_app(1);
    tl_add_system(app, TL_UPDATE, greet);
    tl_add_system(app, TL_UPDATE, report);
    assert_int_equal(seen_in_a_tick(app), 0);
    tl_insert_resource(app, Health, 1);
    assert_int_equal(seen_in_a_tick(app), 101);
    tl_insert_resource(app, Health, 1);
    assert_int_equal(seen_in_a_tick(app), 0);
    tl_get_resource(app, Health)->points = 2;
    assert_int_equal(seen_in_a_tick(app), 200);
    tl_remove_resource(app, Health);
    assert_int_equal(seen_in_a_tick(app), 0);
    tl_insert_resource(app, Health, 2);
    assert_int_equal(seen_in_a_tick(app), 202);
    assert_int_equal(tl_app_free(app), 0);
}

TL_SYSTEM(misplaced, each(Patient, row), changed(Health)) {}
TL_SYSTEM(watch_the_app, changed(tl_app)) {}

TEST(a_watch_that_can_never_fire_is_an_error) {
    tl_app *app = new_app(1);
    tl_add_system(app, TL_UPDATE, misplaced);
    assert_int_equal(tl_app_run(app), 1);
    assert_error(TL_ERROR_NOT_FOUND, "put changed(Health) in its TL_QUERY");

    app = new_app(1);
    tl_add_system(app, TL_UPDATE, watch_the_app);
    assert_int_equal(tl_app_run(app), 1);
    assert_error(TL_ERROR_ARGUMENT, "tl_app is opaque");
}

TEST_MAIN(CASE(only_other_bytes_are_a_change), CASE(outside_a_system_only_a_loop_uses_changes_up),
          CASE(another_look_does_not_hide_a_later_write_through_an_earlier_pointer),
          CASE(a_look_in_the_middle_of_a_loop_loses_none_of_its_writes),
          CASE(a_write_through_a_pointer_kept_over_ticks_is_seen_once_the_column_is_next_lent),
          CASE(a_system_sees_its_own_write_once), CASE(a_change_waits_for_a_fixed_step_and_is_seen_in_one),
          CASE(switching_on_is_no_change_and_brings_back_none),
          CASE(a_split_loop_sees_what_a_split_loop_wrote_among_a_million),
          CASE(a_type_that_nobody_watches_keeps_no_history),
          CASE(a_system_can_wait_for_a_resource_that_it_reads), CASE(a_watch_that_can_never_fire_is_an_error))
