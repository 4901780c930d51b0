// Observers on components, case by case. test_model_app.c tries the cases together.
#include "components.h"

#include "base/text.h"

static tli_text heard;

#define assert_heard(expected)                      \
    do {                                            \
        assert_string_equal(heard.chars, expected); \
        heard = (tli_text){0};                      \
    } while (0)

typedef struct {
    int number;
} Ticket;

static void drop_ticket(void *value) { tli_text_add(&heard, "drop%d ", ((Ticket *)value)->number); }
TL_TYPE(Ticket, .drop = drop_ticket);

TL_SYSTEM(came, on_add(Ticket, ticket)) { tli_text_add(&heard, "add%d ", ticket->number); }
TL_SYSTEM(went, on_remove(Ticket, ticket)) { tli_text_add(&heard, "remove%d ", ticket->number); }

static tl_app *new_app(void) {
    heard = (tli_text){0};
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true});
    tl_add_observer(app, came);
    tl_add_observer(app, went);
    return app;
}

TL_SYSTEM(come_and_go, world(world)) {
    tl_entity guest = tl_spawn(world, TL_VALUE(Ticket, 1));
    tl_remove(world, guest, Ticket);
    tl_insert(world, guest, TL_VALUE(Ticket, 2));
    tl_despawn(world, guest);
}

TL_SYSTEM(same_stage) { tli_text_add(&heard, "same "); }
TL_SYSTEM(next_stage) { tli_text_add(&heard, "next "); }

TEST(observers_hear_in_order_at_the_end_of_the_stage_and_drop_comes_after) {
    tl_app *app = new_app();
    tl_add_system(app, TL_UPDATE, come_and_go);
    tl_add_system(app, TL_UPDATE, same_stage);
    tl_add_system(app, TL_POST_UPDATE, next_stage);
    tl_app_tick(app);
    assert_heard("same add1 remove1 drop1 add2 remove2 drop2 next ");
    assert_int_equal(tl_app_free(app), 0);
}

TEST(replacing_moving_and_freeing_are_not_heard) {
    tl_app *app = new_app();
    tl_entity guest = tl_spawn(app, TL_VALUE(Ticket, 1));
    tl_app_tick(app);
    assert_heard("add1 ");
    tl_insert(app, guest, TL_VALUE(Ticket, 2), TL_TAGGED(tl_disabled));
    tl_app_tick(app);
    assert_int_equal(tl_app_free(app), 0);
    assert_heard("drop1 drop2 ");
}

TEST(an_app_that_never_starts_still_drops_what_waits) {
    tl_app *app = new_app();
    tl_despawn(app, tl_spawn(app, TL_VALUE(Ticket, 1)));
    assert_int_equal(tl_app_free(app), 0);
    assert_heard("drop1 ");
}

TEST(children_are_heard_to_go_before_their_parents) {
    tl_app *app = new_app();
    tl_entity root = tl_spawn(app, TL_VALUE(Ticket, 4)), children[2];
    tl_spawn_batch(app, children, 2, TL_COLUMN(Ticket, ((Ticket[]){{2}, {3}})),
                   TL_COLUMN(tl_child_of, ((tl_child_of[]){{root}, {root}})));
    tl_spawn(app, TL_VALUE(Ticket, 1), TL_VALUE(tl_child_of, children[0]));
    tl_app_tick(app);
    assert_heard("add4 add2 add3 add1 ");
    tl_despawn(app, root);
    tl_app_tick(app);
    assert_heard("remove1 drop1 remove2 drop2 remove3 drop3 remove4 drop4 ");
    assert_int_equal(tl_app_free(app), 0);
}

TL_SYSTEM(turn_away, on_add(Ticket, ticket), entity(id), world(world)) {
    tl_despawn(world, id);
    tli_text_add(&heard, "away%d ", ticket->number);
}

TL_SYSTEM(came_too, on_add(Ticket, ticket)) { tli_text_add(&heard, "too%d ", ticket->number); }

TEST(the_value_outlasts_what_an_observer_does_to_its_entity) {
    tl_app *app = new_app();
    tl_add_observer(app, turn_away);
    tl_add_observer(app, came_too);
    tl_spawn_batch(app, NULL, 2, TL_COLUMN(Ticket, ((Ticket[]){{1}, {2}})));
    tl_app_tick(app);
    assert_heard("add1 away1 too1 add2 away2 too2 remove1 drop1 remove2 drop2 ");
    assert_int_equal(tl_app_free(app), 0);
}

TL_SYSTEM(check_wide, on_add(Wide, wide)) {
    assert_int_equal((uintptr_t)wide % _Alignof(Wide), 0);
    tli_text_add(&heard, "wide%d ", wide->value);
}

TEST(the_value_is_aligned) {
    tl_app *app = new_app();
    tl_add_observer(app, check_wide);
    tl_spawn(app, TL_VALUE(Wide, 7));
    tl_app_tick(app);
    assert_heard("wide7 ");
    assert_int_equal(tl_app_free(app), 0);
}

TL_SYSTEM(respawn, on_remove(Counted, counted), world(world)) {
    tl_despawn(world, tl_spawn(world, TL_VALUE_OF(Counted, counted)));
}

TEST(an_endless_chain_ends_the_app_and_drops_every_value) {
    int drops = 0;
    tl_app *app = new_app();
    tl_add_observer(app, respawn);
    tl_despawn(app, tl_spawn(app, TL_VALUE(Counted, &drops)));
    assert_int_equal(tl_app_run(app), 1);
    assert_error(TL_ERROR_LIMIT, "observers keep triggering Counted");
    assert_int_equal(drops, 1001);
}

static size_t farewells;

TL_SYSTEM(farewell, on_remove(tl_child_of, child_of)) { farewells++; }

TEST(a_million_removals_in_one_stage_are_no_runaway) {
    tl_app *app = new_app();
    tl_add_observer(app, farewell);
    tl_entity root = tl_spawn(app);
    for (int i = 0; i < 1100000; i++) tl_spawn(app, TL_VALUE(tl_child_of, root));
    tl_despawn(app, root);
    assert_true(tl_app_tick(app));
    assert_int_equal(farewells, 1100000);
    assert_int_equal(tl_app_free(app), 0);
}

TL_SYSTEM(nobody, entity(id)) {}
TL_SYSTEM(twice, on_add(Health, a), on_remove(Health, b)) {}

TEST(misplaced_parameters_are_refused) {
    tl_app *app = new_app();
    assert_false(tl_add_system(app, TL_UPDATE, came));
    assert_error(TL_ERROR_ARGUMENT, "add it with tl_add_observer");
    assert_false(tl_add_system(app, TL_UPDATE, nobody));
    assert_error(TL_ERROR_ARGUMENT, "`entity` goes with `on_add` or `on_remove`");
    assert_false(tl_add_observer(app, twice));
    assert_error(TL_ERROR_CONFLICT, "only one");
    assert_int_equal(tl_app_free(app), 1);
}

TEST_MAIN(CASE(observers_hear_in_order_at_the_end_of_the_stage_and_drop_comes_after),
          CASE(replacing_moving_and_freeing_are_not_heard),
          CASE(an_app_that_never_starts_still_drops_what_waits),
          CASE(children_are_heard_to_go_before_their_parents),
          CASE(the_value_outlasts_what_an_observer_does_to_its_entity), CASE(the_value_is_aligned),
          CASE(an_endless_chain_ends_the_app_and_drops_every_value),
          CASE(a_million_removals_in_one_stage_are_no_runaway), CASE(misplaced_parameters_are_refused))
