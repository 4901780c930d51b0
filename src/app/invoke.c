// Running one system: its arguments before, and its output after.
#include "app/app.h"

#include "base/clock.h"

bool tli_system_connect(tl_app *app, tli_system *system) {
    for (size_t i = 0; i < system->param_count; i++) {
        tli_param *param = &system->params[i];
        if (param->kind != TL_PARAM_SENDS && !tli_param_is_reader(param)) continue;
        tli_queue *queue = tli_events_find(app, param->type);
        if (!queue && param->kind != TL_PARAM_MAYBE_RECEIVES)
            return tl_fail(TL_ERROR_NOT_FOUND, "system \"%s\" uses the event %s; call tl_add_event(app, %s)",
                           system->name, tli_types[param->type]->name, tli_types[param->type]->name);
        if (param->kind == TL_PARAM_SENDS) system->lane->writers[i].queue = queue;
        else if (queue) {
            param->reader.queue = queue;
            param->reader.is_fixed = system->is_fixed;
            queue->has_fixed_reader |= system->is_fixed;
        }
    }
    return true;
}

static void *argument(tl_app *app, tli_system *system, size_t index) {
    tli_param *param = &system->params[index];
    switch (param->kind) {
    case TL_PARAM_LOCAL: return param->local.memory.data;
    case TL_PARAM_QUERY:
    case TL_PARAM_EACH: return param->query;
    case TL_PARAM_COMMANDS: return &system->lane->commands;
    case TL_PARAM_SENDS: return &system->lane->writers[index];
    case TL_PARAM_RECEIVES:
    case TL_PARAM_MAYBE_RECEIVES: return param->reader.queue ? &param->reader : NULL;
    case TL_PARAM_TRIGGER:
    case TL_PARAM_ON_ADD:
    case TL_PARAM_ON_REMOVE: return system->lane->args[index];
    case TL_PARAM_ENTITY: return &system->entity;
    case TL_PARAM_USER: return system->declared->user;
    case TL_PARAM_WORLD: return app->world;
    default: return tl_world_get_resource(app->world, tli_types[param->type]);
    }
}

// After a failure, or an exit before TL_READY, what a shutdown system lacks is only the consequence.
static bool refuse_missing(tl_app *app, const tli_system *system, const tli_param *param) {
    if (app->failed || (app->phase == TLI_ENDING && !app->stages[TL_READY].has_run)) return false;
    const tl_type *type = tli_types[param->type];
    bool may_be_early = app->ticks == 0 || system->when.kind;
    const char *mend = app->running && app->running->recorders.count && may_be_early
                           ? "insert it (commands apply only when their stage ends, or at a .flush)"
                           : "insert it";
    tl_fail(TL_ERROR_NOT_FOUND, "system \"%s\" needs the resource %s; %s, add its plugin, or use maybe_%s",
            system->name, type->name, mend, param->kind == TL_PARAM_READ ? "read" : "write");
    tl_app_fail(app);
    return false;
}

bool tli_system_bind(tl_app *app, tli_system *system) {
    uint64_t version = app->world->resource_version;
    if (system->bound_at == version) return true;
    if (!tli_system_connect(app, system)) return tl_app_fail(app), false;
    for (size_t i = 0; i < system->param_count; i++) {
        const tli_param *param = &system->params[i];
        system->lane->args[i] = argument(app, system, i);
        if (system->lane->args[i] || (param->kind != TL_PARAM_READ && param->kind != TL_PARAM_WRITE))
            continue;
        return refuse_missing(app, system, param);
    }
    system->bound_at = version;
    return true;
}

// News comes before binding, so that a system can wait for a resource that it also reads.
bool tli_system_begin(tl_app *app, tli_system *system) {
    if (system->when.kind && !tli_condition_take(app, &system->when)) return false;
    if (!system->watches) return tli_system_bind(app, system);
    return tli_system_has_news(app, system) && tli_system_bind(app, system) &&
           tli_system_take_changes(app, system);
}

// Keeps a system that has the world from removing a resource that it also has a pointer to.
static void borrow_resources(tl_world *world, const tli_system *system, bool borrowed) {
    for (size_t i = 0; i < system->param_count; i++) {
        if (!tli_param_is_resource(&system->params[i]) || !system->lane->args[i]) continue;
        uint32_t *borrows = &world->resources.items[system->params[i].type].borrows;
        *borrows = borrowed ? *borrows + 1 : *borrows - 1;
    }
}

static void call(tl_world *world, const tli_system *system) {
    if (!system->each) {
        system->run(system->lane->args, NULL, 0);
        return;
    }
    tli_query_refresh(system->each);
    world->holds++;
    system->run(system->lane->args, system->each->chunks.items, system->each->chunks.count);
    world->holds--;
    if (system->each->tracked_writes) tli_query_mark_written(system->each);
}

void tli_system_run(tl_app *app, tli_system *system) {
    if (!tli_system_begin(app, system)) return;
    bool is_timed = tli_app_is_timed(app);
    double start = is_timed ? tli_clock_now() : 0;
    if (system->has_world) borrow_resources(app->world, system, true);
    call(app->world, system);
    if (system->has_world) borrow_resources(app->world, system, false);
    if (system->sends) tli_system_publish(app, system);
    if (!is_timed) return;
    double end = tli_clock_now();
    if (app->trace) tli_trace_add(app->trace, system->name, "system", 0, start, end);
    system->seconds += end - start;
    system->runs++;
}

void tli_system_publish(tl_app *app, tli_system *system) {
    for (size_t i = 0; system->sends && i < system->param_count; i++)
        for (size_t index = 0; index <= system->more_lanes.count; index++)
            if (!tli_writer_publish(&tli_system_lane(system, index)->writers[i])) tl_app_fail(app);
}

void tli_system_apply_commands(tl_app *app, tli_system *system) {
    for (size_t index = 0; index <= system->more_lanes.count; index++) {
        tl_commands *commands = &tli_system_lane(system, index)->commands;
        if (commands->count && !tli_commands_apply(commands)) tl_app_fail(app);
    }
}
