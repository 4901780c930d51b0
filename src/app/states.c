#include "app/states.h"

#include "app/app.h"

static bool check_type(tl_type *type) {
    if (!tli_value_type_id(type)) return false;
    return (type->size && type->size <= sizeof(uint64_t) && !type->drop) ||
           tl_fail(TL_ERROR_ARGUMENT, "%s cannot be a state; use an enum, a bool or an integer", type->name);
}

static uint64_t bytes_of(tl_value value) {
    uint64_t bytes = 0;
    if (value.data) memcpy(&bytes, value.data, value.type->size);
    return bytes;
}

static uint64_t read_resource(const tl_app *app, const tli_app_state *state) {
    return bytes_of((tl_value){state->type, tl_world_get_resource(app->world, state->type)});
}

static uint32_t count_insertions(const tl_app *app, const tli_app_state *state) {
    const tli_resource *resource = tli_world_resource(app->world, tli_type_id(state->type));
    return resource ? resource->insertions : 0;
}

static tli_app_state *find_state(const tl_app *app, tl_type *type) {
    const uint64_t *index = tli_map_find(&app->states.by_type, tli_type_id(type));
    return index ? &app->states.added.items[*index] : NULL;
}

// ---- States ----

static bool add_state(tl_app *app, tl_value initial) {
    if (!tli_app_of(tl_app_world(app), "add a state") || !check_type(initial.type))
        return tli_drop_values(&initial, 1);
    uint64_t value = bytes_of(initial);
    const tli_app_state *known = find_state(app, initial.type);
    if (known)
        return known->initial == value ||
               tl_fail(TL_ERROR_CONFLICT,
                       "the state %s was added before with another value; use tl_set_state",
                       initial.type->name);

    tli_states *states = &app->states;
    size_t index = states->added.count;
    if (!tli_array_reserve(&states->added, index + 1) || !tli_map_reserve(&states->by_type, index + 1) ||
        !tl_world_insert_resource(app->world, initial))
        return false;
    tli_world_pin(app->world, initial.type);
    tli_map_put(&states->by_type, tli_type_id(initial.type), index);
    states->added.items[states->added.count++] = (tli_app_state){
        .type = initial.type, .initial = value, .current = value, .next = value, .shown = value};
    return true;
}

bool tl_app_add_state(tl_app *app, tl_value initial) { return tli_app_settle(app, add_state(app, initial)); }

bool tl_world_set_state(tl_world *world, tl_value value) {
    tl_app *app = tli_app_of(world, "set a state");
    if (!app || !check_type(value.type)) return tli_drop_values(&value, 1);
    tli_app_state *state = find_state(app, value.type);
    if (!state)
        return tl_fail(TL_ERROR_NOT_FOUND, "%s is not a state; call tl_add_state(app, %s, initial)",
                       value.type->name, value.type->name);
    state->next = bytes_of(value);
    state->shown = read_resource(app, state);
    state->insertions = count_insertions(app, state);
    return true;
}

bool tl_app_set_state(tl_app *app, tl_value value) {
    return tli_app_settle(app, tl_world_set_state(tl_app_world(app), value));
}

bool tl_commands_set_state(tl_commands *commands, tl_value value) {
    return tli_commands_give(commands, tl_world_set_state, value);
}

static void advance_state(tl_app *app, tli_app_state *state) {
    uint64_t written = read_resource(app, state);
    uint32_t insertions = count_insertions(app, state);
    if (written != state->shown || insertions != state->insertions) state->next = written;
    state->insertions = insertions;
    state->left = state->has_begun && state->next != state->current;
    state->entered = state->left || !state->has_begun;
    state->has_begun = true;
    state->previous = state->current;
    state->current = state->shown = state->next;
    memcpy(tl_world_get_resource(app->world, state->type), &state->current, state->type->size);
}

// A system that was added since its stage last ran is not connected yet, so the state is looked up.
static void note_transition(const tl_app *app, tli_condition *condition) {
    const tli_app_state *state =
        tli_condition_is_transition(condition) ? find_state(app, condition->type) : NULL;
    if (!state) return;
    if (condition->kind == TL_WHEN_ENTERING)
        condition->is_due |= state->entered && state->current == condition->value;
    else condition->is_due |= state->left && state->previous == condition->value;
}

void tli_states_begin_tick(tl_app *app) {
    bool any_entered = false;
    TLI_EACH(tli_app_state, state, &app->states.added) {
        advance_state(app, state);
        any_entered |= state->entered;
    }
    if (!any_entered) return;
    for (tli_stage *stage = app->stages; stage < app->stages + TLI_STAGE_COUNT; stage++)
        TLI_EACH(tli_system *, system, &stage->added) note_transition(app, &(*system)->when);
}

void tli_states_free(tli_states *states) {
    tli_array_free(&states->added);
    tli_map_free(&states->by_type);
}

// ---- Conditions ----

bool tli_condition_read(tli_condition *condition, const tl_condition *given) {
    *condition = (tli_condition){.kind = given->kind};
    switch (given->kind) {
    case TL_WHEN_ALWAYS:
        return (!given->function && !given->state.type) ||
               tl_fail(TL_ERROR_ARGUMENT,
                       "its .when has no kind; use TL_IN, TL_ENTERING, TL_LEAVING or TL_IF");
    case TL_WHEN_IN:
    case TL_WHEN_ENTERING:
    case TL_WHEN_LEAVING:
        if (!check_type(given->state.type)) return false;
        condition->type = given->state.type;
        condition->value = bytes_of(given->state);
        return true;
    case TL_WHEN_TRUE:
        condition->function = given->function;
        condition->user = given->user;
        return given->function || tl_fail(TL_ERROR_ARGUMENT, "the function of its .when is NULL");
    }
    return tl_fail(TL_ERROR_ARGUMENT, "%d is not a kind of condition", (int)given->kind);
}

bool tli_condition_connect(const tl_app *app, tli_condition *condition, const char *system) {
    if (!condition->type) return true;
    const tli_app_state *state = find_state(app, condition->type);
    if (!state)
        return tl_fail(TL_ERROR_NOT_FOUND,
                       "system \"%s\" uses the state %s; call tl_add_state(app, %s, initial)", system,
                       condition->type->name, condition->type->name);
    condition->state = (size_t)(state - app->states.added.items);
    return true;
}

bool tli_condition_take(tl_app *app, tli_condition *condition) {
    if (condition->kind == TL_WHEN_TRUE) return condition->function(app->world, condition->user);
    if (condition->kind == TL_WHEN_IN)
        return app->states.added.items[condition->state].current == condition->value;
    bool was_due = condition->is_due;
    condition->is_due = false;
    return was_due;
}
