// Random apps against the model: systems that write and watch, in any order, stage and thread count, between
// random edits, with observers that edit too.
//
// The systems only note whom they were given. Later, on one thread, the model replays them in their order.
#include "edits.h"

#include <string.h>

enum { MAX_STEPS = 32, MAX_SLOTS = 1024 };

typedef struct {
    uint32_t number;
} Score;
TL_TYPE(Score);

typedef enum role {
    WATCH_SMALL,
    WATCH_AND_WRITE_SMALL,
    WATCH_BOTH,
    WATCH_NEW_LARGE,
    WATCH_DISABLED_TOO,
    WATCH_NARROWED,
    WATCH_BY_LOOKUP,
    WATCH_PARENT,
    WATCH_NEW_MARK,
    WRITE_SMALL,
    WRITE_LARGE,
    WATCH_SCORE,
    WATCH_NEW_SCORE,
    EDIT, // the only one that an app has several times
    WATCH_OUTSIDE,
    ROLES
} role;

typedef struct step {
    role role;
    tl_stage stage;
} step;

static struct {
    tl_app *app;
    step steps[MAX_STEPS];
    size_t step_count;
    size_t replayed; // of the stage under way
    tl_stage stage;
    uint32_t round; // counts the stages, to vary what is written
    thing score;    // the resource, as the SMALL of an entity in slot 0
    uint8_t hits[ROLES][MAX_SLOTS];
} run;

// So that a trial which tests nothing cannot pass.
static size_t verdicts[ROLES][MUST + 1], notices_heard;

static model *const the_model = &the_trial.model;

static bool model_holds(void) { return !the_trial.is_void && !tl_app_failed(run.app); }

static void hit(role role, tl_entity entity) { run.hits[role][(uint32_t)entity.id % MAX_SLOTS]++; }

// Most writes leave the value as it is.
static uint64_t written(tl_entity entity, uint64_t old) {
    uint64_t seed = entity.id * 31 + run.round;
    uint32_t random = test_random(&seed);
    return random % 8 ? old : random / 8 % 3;
}

// ---- The systems ----

TL_QUERY(ChangedSmall, entity(id), changed(Small));
TL_QUERY(OwnSmall, entity(id), write(Small, small), changed(Small));
TL_QUERY(ChangedBoth, entity(id), changed(Large), changed(Small));
TL_QUERY(NewLarge, entity(id), added(Large));
TL_QUERY(AnyChangedSmall, entity(id), changed(Small), maybe_read(tl_disabled, disabled));
TL_QUERY(ChangedLarge, entity(id), changed(Large));
TL_QUERY(Moved, entity(id), changed(tl_child_of));
TL_QUERY(NewMark, entity(id), added(Marked), read(Small, small));
TL_QUERY(Smalls, entity(id), write(Small, small));
TL_QUERY(Larges, entity(id), maybe_write(Large, large), with(Marked));

TL_SYSTEM(watch_small, each(ChangedSmall, row)) { hit(WATCH_SMALL, row.id); }
TL_SYSTEM(watch_new_large, each(NewLarge, row)) { hit(WATCH_NEW_LARGE, row.id); }
TL_SYSTEM(watch_disabled_too, each(AnyChangedSmall, row)) { hit(WATCH_DISABLED_TOO, row.id); }
TL_SYSTEM(watch_parent, each(Moved, row)) { hit(WATCH_PARENT, row.id); }
TL_SYSTEM(watch_new_mark, each(NewMark, row)) { hit(WATCH_NEW_MARK, row.id); }
TL_SYSTEM(watch_score, changed(Score)) { hit(WATCH_SCORE, (tl_entity){0}); }
TL_SYSTEM(watch_new_score, added(Score), read(Score, score)) { hit(WATCH_NEW_SCORE, (tl_entity){0}); }

TL_SYSTEM(watch_both, query(ChangedBoth, rows)) {
    TL_FOR(ChangedBoth, row, rows) hit(WATCH_BOTH, row.id);
}

TL_SYSTEM(watch_narrowed, query(ChangedLarge, rows)) {
    tl_clear_error();
    TL_FOR(ChangedLarge, row, tl_query_without(rows, ChangedLarge, Marked)) hit(WATCH_NARROWED, row.id);
    if (tl_last_error().code) the_trial.is_void = true;
}

TL_SYSTEM(watch_by_lookup, query(ChangedLarge, rows)) {
    ChangedLarge row;
    for (size_t i = 0; i < the_model->used; i++)
        if (tl_query_get(rows, ChangedLarge, the_model->things[i].entity, &row)) hit(WATCH_BY_LOOKUP, row.id);
}

TL_SYSTEM(watch_and_write_small, each(OwnSmall, row)) {
    hit(WATCH_AND_WRITE_SMALL, row.id);
    row.small->number = (uint32_t)written(row.id, row.small->number);
}

TL_SYSTEM(write_small, each(Smalls, row)) {
    hit(WRITE_SMALL, row.id);
    row.small->number = (uint32_t)written(row.id, row.small->number);
}

TL_SYSTEM(write_large, query(Larges, rows)) {
    TL_FOR(Larges, row, rows) {
        hit(WRITE_LARGE, row.id);
        if (row.large) row.large->number = (uint8_t)written(row.id, row.large->number);
    }
}

// ---- Their replay ----

// What each system's terms mean. The fields are sets of kinds.
static const struct meaning {
    const tl_system *system;
    unsigned changed, added, with, without, writes;
    bool sees_disabled, is_of_score;
} meanings[ROLES] = {
    [WATCH_SMALL] = {TL_SYSTEM_OF(watch_small), .changed = BIT(SMALL)},
    [WATCH_AND_WRITE_SMALL] = {TL_SYSTEM_OF(watch_and_write_small), .changed = BIT(SMALL),
                               .writes = BIT(SMALL)},
    [WATCH_BOTH] = {TL_SYSTEM_OF(watch_both), .changed = BIT(SMALL) | BIT(LARGE)},
    [WATCH_NEW_LARGE] = {TL_SYSTEM_OF(watch_new_large), .added = BIT(LARGE)},
    [WATCH_DISABLED_TOO] = {TL_SYSTEM_OF(watch_disabled_too), .changed = BIT(SMALL), .sees_disabled = true},
    [WATCH_NARROWED] = {TL_SYSTEM_OF(watch_narrowed), .changed = BIT(LARGE), .without = BIT(MARKED)},
    [WATCH_BY_LOOKUP] = {TL_SYSTEM_OF(watch_by_lookup), .changed = BIT(LARGE)},
    [WATCH_PARENT] = {TL_SYSTEM_OF(watch_parent), .changed = BIT(PARENT)},
    [WATCH_NEW_MARK] = {TL_SYSTEM_OF(watch_new_mark), .added = BIT(MARKED), .with = BIT(SMALL)},
    [WRITE_SMALL] = {TL_SYSTEM_OF(write_small), .with = BIT(SMALL), .writes = BIT(SMALL)},
    [WRITE_LARGE] = {TL_SYSTEM_OF(write_large), .with = BIT(MARKED), .writes = BIT(LARGE)},
    [WATCH_SCORE] = {TL_SYSTEM_OF(watch_score), .changed = BIT(SMALL), .is_of_score = true},
    [WATCH_NEW_SCORE] = {TL_SYSTEM_OF(watch_new_score), .added = BIT(SMALL), .is_of_score = true},
    [WATCH_OUTSIDE] = {NULL, .changed = BIT(SMALL)},
};

static void replay_on(role role, thing *thing) {
    const struct meaning *meaning = &meanings[role];
    bool fits = !(meaning->with & ~thing->mask) && !(meaning->without & thing->mask) &&
                (meaning->sees_disabled || model_is_enabled(the_model, thing));
    verdict verdict = fits ? model_judge(thing, role, meaning->changed, meaning->added) : MUST_NOT;
    assert_true((uint32_t)thing->entity.id < MAX_SLOTS);
    uint8_t *hits = &run.hits[role][(uint32_t)thing->entity.id];
    assert_in_range(*hits, verdict == MUST, verdict != MUST_NOT);
    verdicts[role][verdict]++;

    model_look(thing, role);
    for (kind kind = 0; *hits && kind < KINDS; kind++)
        if (meaning->writes & thing->mask & BIT(kind))
            model_set(the_model, thing, kind, written(thing->entity, thing->values[kind]));
    *hits = 0;
}

static void replay(role role) {
    static const uint8_t none[MAX_SLOTS];
    if (meanings[role].is_of_score) replay_on(role, &run.score);
    for (size_t i = 0; !meanings[role].is_of_score && i < the_model->used; i++)
        if (the_model->things[i].alive) replay_on(role, &the_model->things[i]);
    assert_true(memcmp(run.hits[role], none, sizeof none) == 0);
}

// Replays the systems of this stage up to its next EDIT, or its end.
static void catch_up(void) {
    while (model_holds() && run.replayed < run.step_count) {
        step next = run.steps[run.replayed++];
        if (next.stage != run.stage) continue;
        if (next.role == EDIT) return;
        replay(next.role);
    }
}

// ---- Edits ----

static void edit_score(tl_world *world) {
    uint32_t number = trial_random(3);
    Score *score = tl_get_resource(world, Score);
    if (trial_random(4) == 0) {
        tl_remove_resource(world, Score);
        run.score.mask = 0;
        return;
    }
    if (score && trial_random(2)) score->number = number;
    else if (!tl_insert_resource(world, Score, number)) return;
    // No observer hears of a resource.
    size_t notices = the_model->notice_count;
    model_set(the_model, &run.score, SMALL, number);
    the_model->notice_count = notices;
}

static void watch_outside(tl_world *world) {
    tl_clear_error();
    TL_FOR(ChangedSmall, row, tl_get_query(world, ChangedSmall)) hit(WATCH_OUTSIDE, row.id);
    if (!tl_last_error().code) replay(WATCH_OUTSIDE);
}

// `commands` may be NULL.
static void edit_a_little(tl_world *world, tl_commands *commands) {
    for (uint32_t left = trial_random(8); left && model_holds(); left--) {
        uint32_t choice = trial_random(16);
        if (choice == 0) edit_score(world);
        else if (choice == 1) watch_outside(world);
        else edit_at_random(choice % 3 ? NULL : commands);
    }
    tl_clear_error();
}

TL_SYSTEM(edit, world(world), commands(commands)) {
    catch_up();
    edit_a_little(world, commands);
}

// ---- Observers ----

// Some notices are answered with an edit, after which the value must still be there.
static void hear(tl_entity entity, kind kind, bool is_removal, const void *value, tl_commands *commands) {
    if (!model_holds()) return;
    uint64_t number = number_of(kind, value);
    model_hear(the_model, entity, kind, is_removal, number);
    notices_heard++;
    if (trial_random(16)) return;
    // An insert drops the value that it replaces at once.
    bool must_wait = kind == OWNED && !is_removal;
    edit_at_random(must_wait || trial_random(2) ? commands : NULL);
    assert_int_equal(number_of(kind, value), number);
}

#define OBSERVERS(T, kind)                                                                \
    TL_SYSTEM(T##_came, on_add(T, value), entity(id), world(world), commands(later)) {    \
        hear(id, kind, false, value, later);                                              \
    }                                                                                     \
    TL_SYSTEM(T##_went, on_remove(T, value), entity(id), world(world), commands(later)) { \
        hear(id, kind, true, value, later);                                               \
    }

OBSERVERS(Small, SMALL)
OBSERVERS(Owned, OWNED)
OBSERVERS(Marked, MARKED)
OBSERVERS(tl_child_of, PARENT)

static void observe(kind kind, const tl_system *came, const tl_system *went) {
    if (trial_random(3) == 0) return;
    tl_app_add_observer(run.app, came);
    tl_app_add_observer(run.app, went);
    the_model->observed |= BIT(kind);
}

// ---- An app ----

static const tl_stage stages[] = {TL_PRE_UPDATE, TL_FIXED_UPDATE, TL_UPDATE, TL_POST_UPDATE};

static void begin_stage(tl_stage stage) {
    run.stage = stage;
    run.replayed = 0;
    run.round++;
    if (model_holds()) assert_int_equal(the_model->notice_count, 0);
}

TL_SYSTEM(begin_pre_update) { begin_stage(TL_PRE_UPDATE); }
TL_SYSTEM(begin_fixed_update) { begin_stage(TL_FIXED_UPDATE); }
TL_SYSTEM(begin_update) { begin_stage(TL_UPDATE); }
TL_SYSTEM(begin_post_update) { begin_stage(TL_POST_UPDATE); }

TL_SYSTEM(end_stage) {
    catch_up();
    tl_clear_error();
}

static void shuffle_steps(void) {
    run.step_count = EDIT + 1 + trial_random(4);
    for (size_t i = 0; i < run.step_count; i++) {
        size_t place = trial_random((uint32_t)i + 1);
        run.steps[i] = run.steps[place];
        run.steps[place] = (step){i < EDIT ? (role)i : EDIT, stages[trial_random(4)]};
    }
}

static void add_systems(tl_app *app) {
    tl_add_system(app, TL_PRE_UPDATE, begin_pre_update);
    tl_add_system(app, TL_FIXED_UPDATE, begin_fixed_update);
    tl_add_system(app, TL_UPDATE, begin_update);
    tl_add_system(app, TL_POST_UPDATE, begin_post_update);
    shuffle_steps();
    for (const step *step = run.steps; step < run.steps + run.step_count; step++) {
        if (step->role == EDIT) tl_add_system(app, step->stage, edit);
        else
            tl_app_add_system(app, step->stage, meanings[step->role].system,
                              &(tl_system_desc){.parallel = trial_random(4) != 0});
    }
    for (size_t i = 0; i < 4; i++) tl_add_system(app, stages[i], end_stage);
}

static void set_up(uint64_t seed, uint32_t threads) {
    memset(&run, 0, sizeof run);
    memset(&the_trial, 0, sizeof the_trial);
    the_trial.seed = seed;
    the_trial.kinds = trial_random(2) ? ~0u : trial_random(1 << KINDS) | BIT(SMALL);
    run.app = tl_app_new(&(tl_app_desc){.headless = true, .threads = threads});
    the_trial.world = tl_app_world(run.app);
    // From none to two fixed steps in a tick.
    tl_add_plugin(run.app, tl_time_plugin, &(tl_time_desc){.fixed_delta = trial_random(2) ? 0.011 : 0.04});
    add_systems(run.app);
    observe(SMALL, TL_SYSTEM_OF(Small_came), TL_SYSTEM_OF(Small_went));
    observe(OWNED, TL_SYSTEM_OF(Owned_came), TL_SYSTEM_OF(Owned_went));
    observe(MARKED, TL_SYSTEM_OF(Marked_came), TL_SYSTEM_OF(Marked_went));
    observe(PARENT, TL_SYSTEM_OF(tl_child_of_came), TL_SYSTEM_OF(tl_child_of_went));
}

static void check_between_ticks(void) {
    check_world_against_model();
    long owned = 0;
    for (size_t i = 0; i < the_model->used; i++) owned += (the_model->things[i].mask & BIT(OWNED)) != 0;
    assert_int_equal(owned_count, owned);
}

// Gives the app's exit code.
static int try_app(uint64_t seed, uint32_t threads, int ticks) {
    set_up(seed, threads);
    for (int tick = 0; tick < ticks && model_holds(); tick++) {
        edit_a_little(the_trial.world, NULL);
        if (tl_app_tick(run.app) && model_holds()) check_between_ticks();
    }
    int code = tl_app_free(run.app);
    assert_int_equal(owned_count, 0);
    assert_int_equal(test_heap_now().blocks, 0);
    return code;
}

TEST(random_apps_match_the_model) {
    for (uint32_t seed = 0; seed < 120; seed++) {
        assert_int_equal(try_app(seed, 1 + seed % 4, 100), 0);
        assert_false(the_trial.is_void);
    }
    for (role role = 0; role < ROLES; role++)
        if (role != EDIT) assert_true(verdicts[role][MUST] > 100 && verdicts[role][MUST_NOT] > 100);
    assert_true(notices_heard > 10000);
}

// The edit that meets the failure changes nothing, and the model holds on. Anything else ends the app.
TEST(failing_each_allocation_of_an_app_loses_no_value_and_leaks_nothing) {
    size_t survived = 0;
    for (uint64_t seed = 0; seed < 3; seed++) {
        size_t before = test_heap_now().calls;
        assert_int_equal(try_app(seed, 1, 8), 0);
        size_t allocations = test_heap_now().calls - before;
        for (size_t successes = 0; successes < allocations; successes++) {
            test_fail_allocation((long)successes);
            survived += try_app(seed, 1, 8) == 0;
        }
        test_fail_allocation(-1);
    }
    assert_true(survived > 300);
}

TEST_MAIN(CASE(random_apps_match_the_model),
          CASE(failing_each_allocation_of_an_app_loses_no_value_and_leaks_nothing))
