#include "edits.h"

#include "ecs/world.h"

#include <stdlib.h>

enum { VALUES = 3, POPULATION = 100, LONGEST_BATCH = 20 };

trial the_trial;
long owned_count;

static model *const the_model = &the_trial.model;

static tl_type *const types[KINDS] = {
    TL_TYPE_OF(Small),       TL_TYPE_OF(Large),   TL_TYPE_OF(Owned),       TL_TYPE_OF(Marked),
    TL_TYPE_OF(tl_child_of), TL_TYPE_OF(tl_name), TL_TYPE_OF(tl_disabled),
};

// ---- Values ----

void owned_drop(void *value) {
    Owned *owned = value;
    assert_non_null(owned->number);
    free(owned->number);
    owned_count--;
}

static Owned owned_new(uint32_t number) {
    Owned owned = {malloc(sizeof number)};
    assert_non_null(owned.number);
    *owned.number = number;
    owned_count++;
    return owned;
}

bool owned_copy(void *to, const void *from) {
    *(Owned *)to = owned_new(*((const Owned *)from)->number);
    return true;
}

static tl_name name_of(uint64_t number) { return (tl_name){{'n', (char)('0' + number)}}; }

uint64_t number_of(kind kind, const void *value) {
    switch (kind) {
    case SMALL: return ((const Small *)value)->number;
    case LARGE: return ((const Large *)value)->number;
    case OWNED: return *((const Owned *)value)->number;
    case PARENT: return ((const tl_child_of *)value)->parent.id;
    case NAME: return (uint64_t)(((const tl_name *)value)->text[1] - '0');
    default: return 0;
    }
}

static void store_number(kind kind, void *value, uint64_t number) {
    if (kind == SMALL) *(Small *)value = (Small){(uint32_t)number};
    if (kind == LARGE) *(Large *)value = (Large){.number = (uint8_t)number};
    if (kind == OWNED) *(Owned *)value = owned_new((uint32_t)number);
    if (kind == PARENT) *(tl_child_of *)value = (tl_child_of){{number}};
    if (kind == NAME) *(tl_name *)value = name_of(number);
}

// ---- Choosing ----

typedef enum verb { SPAWN, INSERT, REMOVE, DESPAWN } verb;

typedef struct edit {
    tl_entity entity;
    verb verb;
    unsigned mask; // the kinds to add, or the one to remove
    uint64_t values[KINDS];
} edit;
TL_PRIVATE_TYPE(edit);

uint32_t trial_random(uint32_t limit) { return test_random(&the_trial.seed) % limit; }

// It may be stale, or in an empty world one that never was.
static tl_entity any_entity(void) {
    if (!the_model->used) return (tl_entity){UINT64_C(7) << 32};
    return the_model->things[trial_random((uint32_t)the_model->used)].entity;
}

static uint64_t any_value(kind kind) {
    if (kind == PARENT) return any_entity().id;
    return types[kind]->size ? trial_random(VALUES) : 0;
}

static edit any_edit(verb verb) {
    edit edit = {.verb = verb, .entity = any_entity()};
    for (kind kind = 0; kind < KINDS; kind++) {
        uint32_t rarity = kind == DISABLED ? 16 : verb == SPAWN ? 2 : 4;
        if (trial_random(rarity) == 0) edit.mask |= BIT(kind) & the_trial.kinds;
        edit.values[kind] = any_value(kind);
    }
    if (verb == REMOVE) edit.mask = BIT(trial_random(KINDS));
    return edit;
}

static kind only_kind(const edit *edit) { return (kind)__builtin_ctz(edit->mask); }

static size_t room_left(void) {
    size_t taken = the_model->alive + the_trial.pending_spawns;
    return taken < POPULATION ? POPULATION - taken : 0;
}

// ---- The model's side ----

// The error that the edit must meet, given enough memory.
static tl_error_code objection_to(const edit *edit) {
    thing *subject = edit->verb == SPAWN ? NULL : model_find(the_model, edit->entity);
    if (edit->verb == INSERT && !subject) return TL_ERROR_STALE;
    if (edit->verb > INSERT || !(edit->mask & BIT(PARENT))) return TL_OK;
    thing *parent = model_find(the_model, (tl_entity){edit->values[PARENT]});
    if (!parent) return TL_ERROR_STALE;
    return subject && model_is_within(the_model, subject, parent) ? TL_ERROR_CONFLICT : TL_OK;
}

static void follow(const edit *edit) {
    thing *subject =
        edit->verb == SPAWN ? model_spawn(the_model, edit->entity) : model_find(the_model, edit->entity);
    the_model->clock++;
    if (!subject) return;
    if (edit->verb == DESPAWN) model_despawn(the_model, subject);
    else if (edit->verb == REMOVE) model_remove(the_model, subject, only_kind(edit));
    for (kind kind = 0; edit->verb <= INSERT && kind < KINDS; kind++)
        if (edit->mask & BIT(kind)) model_set(the_model, subject, kind, edit->values[kind]);
}

// Whether the call that was just made took effect. Any call may run out of memory instead.
static bool took_effect(tl_error_code objection) {
    tl_error_code code = tl_last_error().code;
    tl_clear_error();
    if (code != TL_ERROR_MEMORY) assert_int_equal(code, objection);
    return code == TL_OK;
}

// ---- The world's side ----

// Room for one value of each kind, or for the columns of a batch.
static _Alignas(8) char storage[KINDS][LONGEST_BATCH * 72];

static size_t make_values(const edit *edit, size_t row, tl_value *values) {
    size_t count = 0;
    for (kind kind = 0; edit->verb <= INSERT && kind < KINDS; kind++) {
        if (!(edit->mask & BIT(kind))) continue;
        store_number(kind, storage[kind] + row * types[kind]->size, edit->values[kind]);
        values[count++] = (tl_value){types[kind], storage[kind]};
    }
    return count;
}

static void edit_now(edit edit) {
    tl_world *world = the_trial.world;
    tl_value values[KINDS];
    size_t count = make_values(&edit, 0, values);
    tl_error_code objection = objection_to(&edit);
    if (edit.verb == SPAWN) edit.entity = tl_world_spawn(world, values, count);
    if (edit.verb == INSERT) tl_world_insert(world, edit.entity, values, count);
    if (edit.verb == REMOVE) tl_world_remove(world, edit.entity, types[only_kind(&edit)]);
    if (edit.verb == DESPAWN) tl_despawn(world, edit.entity);
    if (took_effect(objection)) follow(&edit);
}

// It is recorded after each command, and so runs right after it. A command that meets a stale id is skipped.
static void follow_command(tl_world *world, void *value) {
    (void)world;
    const edit *edit = value;
    the_trial.pending_spawns -= edit->verb == SPAWN;
    if (!the_trial.is_void && took_effect(TL_OK) && objection_to(edit) == TL_OK) follow(edit);
}

// A cycle would end the app, and cannot be foreseen, so an entity gets a parent by command only when new.
static void edit_later(tl_commands *commands, edit edit) {
    if (edit.verb == INSERT) edit.mask &= ~BIT(PARENT);
    tl_value values[KINDS];
    size_t count = make_values(&edit, 0, values);
    if (edit.verb == SPAWN) edit.entity = tl_commands_spawn(commands, values, count);
    if (edit.verb == INSERT) tl_commands_insert(commands, edit.entity, values, count);
    if (edit.verb == REMOVE) tl_commands_remove(commands, edit.entity, types[only_kind(&edit)]);
    if (edit.verb == DESPAWN) tl_despawn(commands, edit.entity);
    if (!took_effect(TL_OK)) return;
    the_trial.pending_spawns += edit.verb == SPAWN;
    tl_commands_call(commands, follow_command, (tl_value){TL_TYPE_OF(edit), &edit});
    if (!took_effect(TL_OK)) the_trial.is_void = true;
}

static void spawn_batch(size_t rows) {
    edit edits[LONGEST_BATCH];
    tl_value values[KINDS];
    size_t count = 0;
    tl_error_code objection = TL_OK;
    for (size_t row = 0; row < rows; row++) {
        edits[row] = any_edit(SPAWN);
        edits[row].mask = edits[0].mask;
        // One stale parent spoils a batch, so most get a second chance.
        if (objection_to(&edits[row])) edits[row].values[PARENT] = edits[0].values[PARENT];
        if (!objection) objection = objection_to(&edits[row]);
        count = make_values(&edits[row], row, values);
    }
    tl_column columns[KINDS] = {0};
    for (size_t i = 0; i < count; i++) columns[i] = (tl_column){values[i].type, values[i].data};
    tl_entity entities[LONGEST_BATCH];
    tl_world_spawn_batch(the_trial.world, entities, rows, columns, count);
    if (!took_effect(objection)) return;
    for (size_t row = 0; row < rows; row++) {
        edits[row].entity = entities[row];
        follow(&edits[row]);
    }
}

// The world gives only the ids, which the model cannot know.
static void follow_clone(const thing *original, tl_entity copy, uint64_t parent,
                         unsigned mask) { // NOLINT(misc-no-recursion)
    edit spawn = {.verb = SPAWN, .entity = copy, .mask = mask};
    for (kind kind = 0; kind < KINDS; kind++)
        spawn.values[kind] = kind == PARENT ? parent : original->values[kind];
    follow(&spawn);
    const thing *child = NULL;
    TL_FOR_CHILD(new_child, the_trial.world, copy) {
        child = model_next_with(the_model, PARENT, original->entity.id, child);
        assert_non_null(child);
        follow_clone(child, new_child, copy.id, child->mask);
    }
    assert_null(model_next_with(the_model, PARENT, original->entity.id, child));
}

static void clone_a_tree(void) {
    tl_entity entity = any_entity();
    const thing *original = model_find(the_model, entity);
    size_t size = 0;
    for (thing *at = the_model->things; original && at < the_model->things + the_model->used; at++)
        size += at->alive && model_is_within(the_model, original, at);
    if (size > room_left()) return;
    tl_entity copy = tl_clone(the_trial.world, entity);
    if (took_effect(original ? TL_OK : TL_ERROR_STALE) && original)
        follow_clone(original, copy, original->values[PARENT], original->mask & ~BIT(DISABLED));
}

TL_QUERY(AnyLarge, write(Large, large), maybe_read(tl_disabled, disabled));

// By each way that lends a pointer.
static void write_in_place(void) {
    tl_world *world = the_trial.world;
    tl_entity entity = any_entity();
    kind kind = trial_random(2) ? SMALL : LARGE;
    void *value = NULL;
    AnyLarge row;
    if (trial_random(2)) value = tl_world_get(world, entity, types[kind]);
    else if (kind == SMALL) tl_world_get_batch(world, &entity, 1, types[kind], (void *)&value);
    else if (tl_query_get(tl_get_query(world, AnyLarge), AnyLarge, entity, &row)) value = row.large;
    if (!took_effect(TL_OK) || !value) return;
    uint64_t number = any_value(kind);
    store_number(kind, value, number);
    model_set(the_model, model_find(the_model, entity), kind, number);
}

static void discard_a_spawn(void) {
    tl_commands *commands = tl_commands_new(the_trial.world);
    edit edit = any_edit(SPAWN);
    tl_value values[KINDS];
    if (commands) tl_commands_spawn(commands, values, make_values(&edit, 0, values));
    tl_commands_free(commands);
    took_effect(TL_OK);
}

void edit_at_random(tl_commands *commands) {
    uint32_t choice = trial_random(32);
    size_t rows = 1 + trial_random(LONGEST_BATCH);
    tl_clear_error();
    if (choice == 0 && rows <= room_left()) spawn_batch(rows);
    else if (choice == 1) discard_a_spawn();
    else if (choice == 2) clone_a_tree();
    else if (choice < 8) write_in_place();
    else {
        verb verb = choice < 14 && room_left() ? SPAWN
                    : choice < 23              ? INSERT
                    : choice < 29              ? REMOVE
                                               : DESPAWN;
        if (commands) edit_later(commands, any_edit(verb));
        else edit_now(any_edit(verb));
    }
}

// ---- Checking ----

static uint64_t id_of(const thing *thing) { return thing ? thing->entity.id : 0; }

static void check_family(const thing *parent) {
    const tl_world *world = the_trial.world;
    tl_name name = name_of(0);
    const thing *expected = NULL, *first_named = NULL;
    TL_FOR_CHILD(child, world, parent->entity) {
        expected = model_next_with(the_model, PARENT, parent->entity.id, expected);
        assert_non_null(expected);
        assert_int_equal(child.id, expected->entity.id);
        if (!first_named && expected->mask & BIT(NAME) && !expected->values[NAME]) first_named = expected;
    }
    assert_null(model_next_with(the_model, PARENT, parent->entity.id, expected));
    assert_int_equal(tl_find_child(world, parent->entity, name.text).id, id_of(first_named));
    assert_int_equal(tl_parent(world, parent->entity).id, id_of(model_parent(the_model, parent)));
    assert_int_equal(tl_enabled(world, parent->entity), model_is_enabled(the_model, parent));
}

// It reads by the inner call, since tl_get would make every column look written.
static void check_thing(const thing *thing) {
    assert_int_equal(tl_alive(the_trial.world, thing->entity), thing->alive);
    for (kind kind = 0; kind < KINDS; kind++) {
        const void *value = tli_world_read(the_trial.world, thing->entity, tli_type_id(types[kind]));
        assert_int_equal(value != NULL, thing->mask >> kind & 1);
        if (value) assert_int_equal(number_of(kind, value), thing->values[kind]);
    }
    if (thing->alive) check_family(thing);
}

void check_world_against_model(void) {
    tli_world_validate(the_trial.world);
    assert_int_equal(tl_world_count(the_trial.world), the_model->alive);
    for (size_t i = 0; i < the_model->used; i++) check_thing(&the_model->things[i]);
    for (uint64_t number = 0; number < VALUES; number++) {
        tl_name name = name_of(number);
        assert_int_equal(tl_find(the_trial.world, name.text).id,
                         id_of(model_next_with(the_model, NAME, number, NULL)));
    }
}
