#include "model.h"

#include <string.h>

thing *model_find(model *model, tl_entity entity) {
    for (thing *at = model->things; at < model->things + model->used; at++)
        if (at->alive && at->entity.id == entity.id) return at;
    return NULL;
}

thing *model_parent(model *model, const thing *child) {
    return child->mask & BIT(PARENT) ? model_find(model, (tl_entity){child->values[PARENT]}) : NULL;
}

thing *model_next_with(model *model, kind kind, uint64_t value, const thing *after) {
    thing *next = NULL;
    for (thing *at = model->things; at < model->things + model->used; at++) {
        if (!(at->mask & BIT(kind)) || at->values[kind] != value) continue;
        if (after && at->set_at[kind] <= after->set_at[kind]) continue;
        if (!next || at->set_at[kind] < next->set_at[kind]) next = at;
    }
    return next;
}

bool model_is_within(model *model, const thing *root, const thing *member) {
    while (member && member != root) member = model_parent(model, member);
    return member != NULL;
}

bool model_is_enabled(model *model, const thing *thing) {
    while (thing && !(thing->mask & BIT(DISABLED))) thing = model_parent(model, thing);
    return !thing;
}

thing *model_spawn(model *model, tl_entity entity) {
    size_t index = 0;
    while (index < model->used && model->things[index].alive) index++;
    assert_true(index < MODEL_CAPACITY);
    if (index == model->used) model->used++;
    model->alive++;
    model->things[index] = (thing){.entity = entity, .alive = true};
    return &model->things[index];
}

static void announce(model *model, const thing *thing, kind kind, bool is_removal) {
    if (!(model->observed & BIT(kind))) return;
    assert_true(model->notice_count < MODEL_NOTICES);
    model->notices[model->notice_count++] =
        (notice){thing->entity, kind, is_removal, thing->values[kind], model->clock};
}

void model_set(model *model, thing *thing, kind kind, uint64_t value) {
    static uint64_t sets;
    bool is_new = !(thing->mask & BIT(kind));
    if (!is_new && thing->values[kind] == value) return;
    thing->mask |= BIT(kind);
    thing->values[kind] = value;
    thing->set_at[kind] = ++sets;
    for (view *view = thing->views; view < thing->views + MODEL_WATCHERS; view++) {
        view->disturbed |= BIT(kind);
        if (is_new) view->fresh |= BIT(kind);
    }
    if (is_new) announce(model, thing, kind, false);
}

void model_remove(model *model, thing *thing, kind kind) {
    if (thing->mask & BIT(kind)) announce(model, thing, kind, true);
    thing->mask &= ~BIT(kind);
}

void model_despawn(model *model, thing *doomed) { // NOLINT(misc-no-recursion): the plain way, on small trees
    for (thing *child; (child = model_next_with(model, PARENT, doomed->entity.id, NULL));)
        model_despawn(model, child);
    model->clock++;
    for (kind kind = 0; kind < KINDS; kind++) model_remove(model, doomed, kind);
    doomed->alive = false;
    model->alive--;
}

verdict model_judge(const thing *thing, size_t watcher, unsigned changed, unsigned added) {
    const view *view = &thing->views[watcher];
    if ((changed | added) & ~thing->mask || added & ~view->fresh || changed & ~view->disturbed)
        return MUST_NOT;
    for (kind kind = 0; kind < KINDS; kind++)
        if (changed & ~view->fresh & BIT(kind) && view->values[kind] == thing->values[kind]) return MAY;
    return MUST;
}

void model_look(thing *thing, size_t watcher) {
    thing->views[watcher] = (view){0};
    memcpy(thing->views[watcher].values, thing->values, sizeof thing->values);
}

static notice *find_notice(model *model, tl_entity entity, kind kind, bool is_removal) {
    for (notice *at = model->notices; at < model->notices + model->notice_count; at++)
        if (at->entity.id == entity.id && at->kind == kind && at->is_removal == is_removal) return at;
    return NULL;
}

void model_hear(model *model, tl_entity entity, kind kind, bool is_removal, uint64_t value) {
    notice *heard = find_notice(model, entity, kind, is_removal);
    assert_non_null(heard);
    assert_int_equal(heard->moment, model->notices[0].moment);

    // A component that came is told with the value that it has now, or that it had when it went.
    const notice *removal = find_notice(model, entity, kind, true);
    assert_int_equal(value, removal ? removal->value : model_find(model, entity)->values[kind]);

    model->notice_count--;
    memmove(heard, heard + 1, (size_t)(model->notices + model->notice_count - heard) * sizeof *heard);
}
