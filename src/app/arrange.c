// From a stage's systems to its steps: which run side by side, and which need nothing done around the call.
#include "app/app.h"

#include "app/order.h"

// A newcomer is checked against every system of its group, so this bounds the cost.
enum { LARGEST_GROUP = 128 };

// A flush and a condition's function must both see what the earlier systems did.
static bool must_lead(const tli_system *system) {
    return system->desc.flush || system->when.kind == TL_WHEN_TRUE;
}

static bool may_join(const tli_stage *stage, const tli_schedule_step *group, tli_place place) {
    if (!group || group->group_size == LARGEST_GROUP || must_lead(place.system)) return false;
    if (place.earliest > (size_t)(group - stage->steps.items)) return false;
    if (place.system->desc.order != group->system->desc.order) return false;
    for (const tli_schedule_step *step = group; step < group + group->group_size; step++)
        if (tli_systems_conflict(step->system, place.system)) return false;
    return true;
}

static bool is_plain(const tli_system *system) {
    return !system->each && !system->sends && !system->has_world && !system->is_parallel &&
           !system->watches && !system->when.kind && !system->desc.flush;
}

static void write_steps(tli_stage *stage, const tli_place *places) {
    stage->steps.count = stage->recorders.count = 0;
    tli_schedule_step *group = NULL;
    for (const tli_place *place = places; place < places + stage->added.count; place++) {
        tli_system *system = place->system;
        tli_schedule_step *step = &stage->steps.items[stage->steps.count++];
        *step = (tli_schedule_step){
            .system = system, .is_plain = is_plain(system), .flushes = system->desc.flush};
        system->recorders_before = stage->recorders.count;
        if (system->records) stage->recorders.items[stage->recorders.count++] = system;

        if (!system->is_parallel) group = NULL;
        else if (!may_join(stage, group, *place)) group = step;
        if (group) group->group_size++;
    }
}

bool tli_stage_arrange(tl_app *app, tl_stage which) {
    tli_stage *stage = &app->stages[which];
    size_t count = stage->added.count;
    if (stage->steps.count == count) return true;
    TLI_EACH(tli_system *, added, &stage->added) {
        tli_system *system = *added;
        if (!tli_system_connect(app, system) || !tli_condition_connect(app, &system->when, system->name))
            return false;
    }
    if (!tli_array_reserve(&stage->steps, count) || !tli_array_reserve(&stage->recorders, count))
        return false;

    tli_place *places = tl_alloc_zeroed(count, sizeof *places);
    bool arranged = places && tli_stage_order(app, which, places);
    if (arranged) write_steps(stage, places);
    tl_free(places);
    return arranged;
}
