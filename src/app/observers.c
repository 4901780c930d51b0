#include "app/app.h"

#include "base/hook.h"

// A chain has run away once it is this long, or once a round outgrows the first and the world this much.
enum { MAX_ROUNDS = 1000, MAX_FAN_OUT = 16, ALWAYS_ALLOWED = 1 << 20 };

// A component that came or went. The removals of one type from one entity form a ring, from old to new.
typedef struct notice {
    tl_entity entity;
    tl_type *type;
    void *value; // of a removal
    struct notice *next_removal;
} notice;
TL_PRIVATE_TYPE(notice);

static uint64_t cause_key(tl_param_kind kind, uint32_t type) { return (uint64_t)kind << 32 | type; }

static tli_system *first_observer(const tli_observers *observers, tl_param_kind kind, uint32_t type) {
    const uint64_t *index = tli_map_find(&observers->by_cause, cause_key(kind, type));
    return index ? observers->added.items[*index] : NULL;
}

static uint64_t removal_key(const notice *about) {
    return about->entity.id << TLI_TYPE_BITS | tli_type_cached_id(about->type);
}

static notice *newest_removal(const tli_observers *observers, const notice *about) {
    const uint64_t *address = tli_map_find(&observers->removals, removal_key(about));
    notice *removal = NULL;
    if (address) memcpy(&removal, address, sizeof removal);
    return removal;
}

// The observer's copy of the value as it is now, or as it was when it went. NULL if that was lost.
static void *copy_arrival(const tl_app *app, const tli_system *observer, const notice *added) {
    const notice *newest = newest_removal(&app->observers, added);
    const void *value = newest ? newest->next_removal->value
                               : tli_world_read(app->world, added->entity, observer->cause->type);
    return value ? memcpy(observer->cause->arrival.data, value, added->type->size) : NULL;
}

// Commands wait until every observer has run, so that all see the same world. An observer that is added
// meanwhile is left out.
static void tell(tl_app *app, tl_param_kind kind, const notice *about) {
    tli_system *first = first_observer(&app->observers, kind, tli_type_cached_id(about->type));
    if (!first) return;
    const tli_system *last = first->last_observer;
    for (tli_system *observer = first; !app->failed || app->phase == TLI_ENDING;
         observer = observer->next_observer) {
        void *value = kind == TL_PARAM_ON_ADD ? copy_arrival(app, observer, about) : about->value;
        observer->lane->args[observer->cause - observer->params] = value;
        observer->entity = about->entity;
        if (value) tli_system_run(app, observer);
        if (app->needs_attention) tli_app_attend(app);
        if (observer == last) break;
    }
    for (tli_system *observer = first; observer; observer = observer->next_observer)
        tli_system_apply_commands(app, observer);
}

// ---- Triggers ----

static bool fire_trigger(tl_world *world, tl_value value) {
    tell(world->app, TL_PARAM_TRIGGER, &(notice){.type = value.type, .value = (void *)value.data});
    if (value.type->drop) TLI_HOOK(value.type, drop)((void *)value.data);
    return true;
}

bool tl_world_trigger(tl_world *world, tl_value value) {
    tl_app *app = tli_app_of(world, "trigger");
    if (!app || !tli_value_type_id(value.type)) return tli_drop_values(&value, 1);
    app->observers.last_cause = value.type->name;
    return tli_commands_give(&app->observers.waiting, fire_trigger, value);
}

bool tl_app_trigger(tl_app *app, tl_value value) {
    return tli_app_settle(app, tl_world_trigger(tl_app_world(app), value));
}

bool tl_commands_trigger(tl_commands *commands, tl_value value) {
    return tli_commands_give(commands, tl_world_trigger, value);
}

// ---- Components ----

static void drop_component(tl_world *world, const tl_type *type, void *value) {
    world->holds++;
    if (type->drop) TLI_HOOK(type, drop)(value);
    world->holds--;
}

static bool fire_added(tl_world *world, void *note) {
    tell(world->app, TL_PARAM_ON_ADD, note);
    return true;
}

static bool fire_removed(tl_world *world, void *note) {
    tli_observers *observers = &world->app->observers;
    notice *removal = note;
    if (removal->next_removal == removal) tli_map_remove(&observers->removals, removal_key(removal));
    else if (removal->next_removal) newest_removal(observers, removal)->next_removal = removal->next_removal;
    tell(world->app, TL_PARAM_ON_REMOVE, removal);
    drop_component(world, removal->type, removal->value);
    return true;
}

// Without memory a notice is lost, and that ends the app.
static void note_added(tl_world *world, tl_entity entity, tl_type *type) {
    tl_app *app = world->app;
    if (!app || !first_observer(&app->observers, TL_PARAM_ON_ADD, tli_type_cached_id(type))) return;
    app->observers.last_cause = type->name;
    tl_value note = TL_VALUE(notice, .entity = entity, .type = type);
    if (!tli_commands_give_noted(&app->observers.waiting, fire_added, note, (tl_value){0}, NULL))
        tl_app_fail(app);
}

static bool list_removal(tli_observers *observers, notice *removal) {
    notice *older = newest_removal(observers, removal);
    uint64_t address = 0;
    memcpy(&address, &removal, sizeof removal);
    if (!tli_map_put(&observers->removals, removal_key(removal), address)) return false;
    removal->next_removal = older ? older->next_removal : removal;
    if (older) older->next_removal = removal;
    return true;
}

static void note_removed(tl_world *world, tl_entity entity, tl_value value) {
    tl_app *app = world->app;
    tl_value note = TL_VALUE(notice, .entity = entity, .type = value.type);
    void *copy = NULL;
    notice *removal =
        app ? tli_commands_give_noted(&app->observers.waiting, fire_removed, note, value, &copy) : NULL;
    if (!removal) {
        drop_component(world, value.type, (void *)value.data);
        tl_app_fail(app);
        return;
    }
    removal->value = copy;
    app->observers.last_cause = value.type->name;
    bool is_asked_for = first_observer(&app->observers, TL_PARAM_ON_ADD, tli_type_cached_id(value.type));
    if (is_asked_for && !list_removal(&app->observers, removal)) tl_app_fail(app);
}

static const tli_component_listener listener = {note_added, note_removed};

// ---- The list ----

static bool list_observer(tl_app *app, tli_system *system) {
    tli_observers *observers = &app->observers;
    const tli_param *cause = system->cause;
    if (!cause)
        return tl_fail(
            TL_ERROR_ARGUMENT,
            "system \"%s\" needs a trigger(T, x), on_add(T, x) or on_remove(T, x) to be an observer",
            system->name);
    if (!tli_array_reserve(&observers->added, observers->added.count + 1)) return false;
    if (cause->kind != TL_PARAM_TRIGGER && !tli_world_observe(app->world, cause->type, &listener))
        return false;

    tli_system *first = first_observer(observers, cause->kind, cause->type);
    if (first) first->last_observer->next_observer = system;
    else if (tli_map_put(&observers->by_cause, cause_key(cause->kind, cause->type), observers->added.count))
        first = system;
    else return false;
    first->last_observer = system;
    observers->added.items[observers->added.count++] = system;
    return true;
}

static bool add_observer(tl_app *app, const tl_system *declared) {
    tli_system *system = tli_system_new(app, declared, NULL);
    if (!system) return false;
    if (list_observer(app, system)) return true;
    tli_system_free(system);
    return false;
}

bool tl_app_add_observer(tl_app *app, const tl_system *system) {
    return tli_app_check(app) && tli_app_settle(app, add_observer(app, system));
}

static void discard_waiting(tl_app *app) {
    tli_map_free(&app->observers.removals);
    app->world->holds++;
    tli_commands_release(&app->observers.waiting);
    app->world->holds--;
}

void tli_observers_fire(tl_app *app) {
    tli_observers *observers = &app->observers;
    size_t largest_round =
        ALWAYS_ALLOWED + MAX_FAN_OUT * (observers->waiting.count + tl_world_count(app->world));
    for (int round = 0; observers->waiting.count; round++) {
        if (round == MAX_ROUNDS || observers->waiting.count > largest_round) {
            tl_fail(TL_ERROR_LIMIT, "observers keep triggering %s (%d rounds in one stage); break the chain",
                    observers->last_cause, round);
            tl_app_fail(app);
            discard_waiting(app);
            return;
        }
        tl_commands emptied = observers->firing;
        observers->firing = observers->waiting;
        observers->waiting = emptied;
        tli_commands_apply(&observers->firing);
    }
}

void tli_observers_stop(tl_app *app) {
    discard_waiting(app);
    tli_commands_release(&app->observers.firing);
    tli_map_free(&app->observers.by_cause);
}
