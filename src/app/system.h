// A system as one app runs it: its arguments, its locals and what it puts out.
#pragma once

#include "app/events.h"
#include "app/states.h"
#include "ecs/commands.h"
#include "ecs/query.h"

#define TLI_EACH_PARAM(T, param, system) \
    for (T *param = (system)->params; param < (system)->params + (system)->param_count; param++)

// A system's arguments, with commands and writers of their own. A loop that is split has one for each piece.
typedef struct tli_lane {
    void *args[TL_MAX_PARAMS];
    tl_commands commands;
    tl_writer writers[]; // by parameter, if any sends
} tli_lane;

typedef struct tli_param {
    tl_param_kind kind;
    uint32_t type;
    union {
        tli_query *query;
        tl_reader reader;
        struct {
            tli_aligned memory;
            const tl_type *type; // or NULL
        } local;
        // For `changed` and `added`: the resource as it was when the system last ran.
        struct {
            tli_aligned copy;
            uint64_t rank;
        } seen;
        // For `on_add`: a copy of the value, which stays put whatever the observer does to the world.
        tli_aligned arrival;
    };
} tli_param;

typedef struct tli_system {
    // What each run reads comes first, to share a cache line.
    tl_system_fn *run;
    uint64_t bound_at; // the world's resource_version when `lane` got its arguments
    tli_lane *lane;
    tli_query *each;
    bool sends, records;
    bool has_world; // by `world`, or by the app
    bool is_parallel, is_fixed;
    bool watches; // for changes, by a parameter or a query
    tli_condition when;

    // For an observer: its `trigger`, `on_add` or `on_remove`, and the next observer of the same.
    // The first of them also knows the last.
    const tli_param *cause;
    struct tli_system *next_observer, *last_observer;
    tl_entity entity; // what an `entity` parameter points to

    const tl_system *declared;
    const char *name;
    tl_system_desc desc;     // its strings are copies
    size_t recorders_before; // how many systems with commands precede it in its stage
    TLI_ARRAY(tli_lane *) more_lanes;
    double seconds;
    uint64_t runs;
    size_t param_count;
    tli_param params[];
} tli_system;

// NULL, with the error set, for a system that is malformed or whose parameters would alias.
tli_system *tli_system_new(tl_app *app, const tl_system *declared, const tl_system_desc *desc);
// Drops the commands and events that it has not handed over.
void tli_system_discard_output(tli_system *system);
void tli_system_free(tli_system *system);

// Finds its event queues. False if one that it needs was never added.
bool tli_system_connect(tl_app *app, tli_system *system);
// Brings its arguments up to date. False if it cannot run, which fails the app unless that is ending early.
bool tli_system_bind(tl_app *app, tli_system *system);
// Checks its condition, binds it, and moves its watches on. False if it is not to run this time.
bool tli_system_begin(tl_app *app, tli_system *system);
// Makes sure of `count` lanes, all with the first one's arguments.
bool tli_system_open_lanes(tli_system *system, size_t count);

static inline tli_lane *tli_system_lane(const tli_system *system, size_t index) {
    return index ? system->more_lanes.items[index - 1] : system->lane;
}

// Runs it on this thread, and publishes its events. A failure fails the app.
void tli_system_run(tl_app *app, tli_system *system);
void tli_system_publish(tl_app *app, tli_system *system);
void tli_system_apply_commands(tl_app *app, tli_system *system);

// In changes.c: whether every resource that it watches has changed, and taking in all changes up to now.
bool tli_system_has_news(tl_app *app, const tli_system *system);
bool tli_system_take_changes(tl_app *app, tli_system *system);

// In access.c: what parameters may be used together.
bool tli_system_check_aliasing(const tli_system *system);
bool tli_systems_conflict(const tli_system *a, const tli_system *b);
bool tli_system_can_leave_main_thread(const tli_system *system);
bool tli_system_can_split(const tli_system *system);

static inline bool tli_param_is_resource(const tli_param *param) {
    return param->kind <= TL_PARAM_MAYBE_WRITE;
}

static inline bool tli_param_watches_resource(const tli_param *param) {
    return param->kind == TL_PARAM_CHANGED || param->kind == TL_PARAM_ADDED;
}

static inline bool tli_param_is_query(const tli_param *param) {
    return param->kind == TL_PARAM_QUERY || param->kind == TL_PARAM_EACH;
}

static inline bool tli_param_is_cause(const tli_param *param) {
    return param->kind == TL_PARAM_TRIGGER || param->kind == TL_PARAM_ON_ADD ||
           param->kind == TL_PARAM_ON_REMOVE;
}

static inline bool tli_param_is_reader(const tli_param *param) {
    return param->kind == TL_PARAM_RECEIVES || param->kind == TL_PARAM_MAYBE_RECEIVES;
}
