#include "app/app.h"

#include "app/workers.h"
#include "base/clock.h"

const char *tl_stage_name(tl_stage stage) {
    static const char *const names[TLI_STAGE_COUNT] = {
        "TL_STARTUP",      "TL_GATE",
        "TL_READY",        "TL_ASSET_SYNC",
        "TL_PRE_UPDATE",   "TL_FIXED_PRE_UPDATE",
        "TL_FIXED_UPDATE", "TL_FIXED_POST_UPDATE",
        "TL_UPDATE",       "TL_POST_UPDATE",
        "TL_PRE_RENDER",   "TL_RENDER",
        "TL_POST_RENDER",  "TL_SHUTDOWN",
    };
    return (unsigned)stage < TLI_STAGE_COUNT ? names[stage] : NULL;
}

static bool check_place(const tl_app *app, tl_stage stage, const tli_system *system) {
    if (system->cause)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "system \"%s\" has a trigger, on_add or on_remove, so add it with tl_add_observer",
                       system->name);
    if (tli_condition_is_transition(&system->when) && (stage < TL_ASSET_SYNC || stage == TL_SHUTDOWN))
        return tl_fail(TL_ERROR_ARGUMENT,
                       "system \"%s\" waits for a state to change, which none does in %s; use TL_IN, or a "
                       "stage that repeats",
                       system->name, tl_stage_name(stage));
    bool is_once = stage == TL_STARTUP || stage == TL_READY || stage == TL_SHUTDOWN;
    bool is_past = is_once ? app->stages[stage].has_run : stage == TL_GATE && app->phase > TLI_AT_GATE;
    return !is_past || tl_fail(TL_ERROR_STATE, "system \"%s\" would never run: it is too late for %s",
                               system->name, tl_stage_name(stage));
}

static bool add_system(tl_app *app, tl_stage stage, const tl_system *declared, const tl_system_desc *desc) {
    if ((unsigned)stage >= TLI_STAGE_COUNT)
        return tl_fail(TL_ERROR_ARGUMENT, "%d is not a stage", (int)stage);
    tli_system *system = tli_system_new(app, declared, desc);
    if (!system) return false;
    system->is_fixed = stage >= TL_FIXED_PRE_UPDATE && stage <= TL_FIXED_POST_UPDATE;
    if (check_place(app, stage, system) && tli_array_push(&app->stages[stage].added, system)) return true;
    tli_system_free(system);
    return false;
}

bool tl_app_add_system(tl_app *app, tl_stage stage, const tl_system *system, const tl_system_desc *desc) {
    return tli_app_check(app) && tli_app_settle(app, add_system(app, stage, system, desc));
}

void tli_app_attend(tl_app *app) {
    tli_events_publish_outside(app);
    app->needs_attention = false;
}

static bool must_stop(const tl_app *app) { return app->failed && app->phase != TLI_ENDING; }

// Applies the commands of the stage's first `count` recorders, and sees to what they cause.
static inline void flush(tl_app *app, tli_stage *stage, size_t count) {
    while (stage->applied < count && !must_stop(app))
        tli_system_apply_commands(app, stage->recorders.items[stage->applied++]);
    if (app->observers.waiting.count && !must_stop(app)) tli_observers_fire(app);
    if (app->needs_attention) tli_app_attend(app);
}

// Gives the last step that it ran, as a parallel group is run whole.
static __attribute__((noinline)) const tli_schedule_step *run_with_care(tl_app *app, tli_stage *stage,
                                                                        const tli_schedule_step *step) {
    if (step->flushes) {
        flush(app, stage, step->system->recorders_before);
        app->needs_attention |= must_stop(app);
        if (must_stop(app)) return step;
    }
    if (!step->group_size || app->settings->threads <= 1) {
        tli_system_run(app, step->system);
        return step;
    }
    tli_workers_run(app, step, step->group_size);
    return step + step->group_size - 1;
}

static void run_steps(tl_app *app, tli_stage *stage) {
    const tl_world *world = app->world;
    bool is_timed = tli_app_is_timed(app);
    for (const tli_schedule_step *step = stage->steps.items, *end = step + stage->steps.count; step < end;
         step++) {
        tli_system *system = step->system;
        if (step->is_plain && system->bound_at == world->resource_version && !is_timed)
            system->run(system->lane->args, NULL, 0);
        else step = run_with_care(app, stage, step);

        if (!app->needs_attention) continue;
        tli_app_attend(app);
        if (must_stop(app)) return;
    }
}

void tli_stage_run(tl_app *app, tl_stage which) {
    tli_stage *stage = &app->stages[which];
    if (app->needs_attention) tli_app_attend(app);
    if (must_stop(app)) return;
    if (stage->steps.count != stage->added.count && !tli_stage_arrange(app, which)) {
        tl_app_fail(app);
        return;
    }
    stage->has_run = true;
    app->running = stage;
    stage->applied = 0;
    double start = app->trace ? tli_clock_now() : 0;
    if (stage->steps.count) run_steps(app, stage);
    flush(app, stage, stage->recorders.count);
    if (app->trace && stage->steps.count)
        tli_trace_add(app->trace, tl_stage_name(which), "stage", 0, start, tli_clock_now());
    app->running = NULL;
}

void tli_stage_free(tli_stage *stage) {
    tli_array_free(&stage->added);
    tli_array_free(&stage->steps);
    tli_array_free(&stage->recorders);
}
