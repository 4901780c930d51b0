// Triggers wait in a command buffer, whose every command is to run the observers of a value.
#include "app/app.h"

// A chain of triggers has run away once it is this long, or once a round outgrows the first this much.
enum { MAX_ROUNDS = 1000, MAX_FAN_OUT = 16, ALWAYS_ALLOWED = 1 << 20 };

static bool add_observer(tl_app *app, const tl_system *declared) {
    tli_system *system = tli_system_new(app, declared, NULL);
    if (!system) return false;
    if (!system->trigger)
        tl_fail(TL_ERROR_ARGUMENT, "system \"%s\" needs a trigger(T, x) to be an observer", system->name);
    else if (tli_array_push(&app->observers, system)) return true;
    tli_system_free(system);
    return false;
}

bool tl_app_add_observer(tl_app *app, const tl_system *system) {
    return tli_app_check(app) && tli_app_settle(app, add_observer(app, system));
}

static void observe(tl_app *app, tli_system *observer, const void *value) {
    for (size_t i = 0; i < observer->param_count; i++)
        if (observer->params[i].kind == TL_PARAM_TRIGGER) observer->lane->args[i] = (void *)value;
    tli_system_run(app, observer);
    if (app->needs_attention) tli_app_attend(app);
}

// Commands wait until every observer has seen the trigger, so that all see the same world.
static bool fire(tl_world *world, tl_value value) {
    tl_app *app = world->app;
    uint32_t type = tli_type_cached_id(value.type);
    size_t count = app->observers.count;
    for (size_t i = 0; i < count && (!app->failed || app->phase == TLI_ENDING); i++)
        if (app->observers.items[i]->trigger == type) observe(app, app->observers.items[i], value.data);
    for (size_t i = 0; i < count; i++)
        if (app->observers.items[i]->trigger == type) tli_system_apply_commands(app, app->observers.items[i]);
    if (value.type->drop) value.type->drop((void *)value.data);
    return true;
}

bool tl_world_trigger(tl_world *world, tl_value value) {
    tl_app *app = tli_app_of(world, "trigger");
    if (!app || !tli_value_type_id(value.type)) return tli_drop_values(&value, 1);
    app->last_triggered = value.type->name;
    return tli_commands_give(&app->triggers[0], fire, value);
}

bool tl_app_trigger(tl_app *app, tl_value value) {
    return tli_app_settle(app, tl_world_trigger(tl_app_world(app), value));
}

bool tl_commands_trigger(tl_commands *commands, tl_value value) {
    return tli_commands_give(commands, tl_world_trigger, value);
}

void tli_observers_fire(tl_app *app) {
    tl_commands *waiting = &app->triggers[0], *firing = &app->triggers[1];
    size_t largest_round = ALWAYS_ALLOWED + MAX_FAN_OUT * waiting->count;
    for (int round = 0; waiting->count; round++) {
        if (round == MAX_ROUNDS || waiting->count > largest_round) {
            tl_fail(TL_ERROR_LIMIT, "observers keep triggering %s (%d rounds in one stage); break the chain",
                    app->last_triggered, round);
            tl_app_fail(app);
            tli_commands_discard(waiting);
            return;
        }
        tl_commands emptied = *firing;
        *firing = *waiting;
        *waiting = emptied;
        tli_commands_apply(firing);
    }
}
