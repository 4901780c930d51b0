// An app's life: making it, its plugins, its ticks and its end.
#undef TL__UNLISTED
#include "app/app.h"

#include "app/events.h"
#include "app/flags.h"
#include "app/runner.h"
#include "app/workers.h"
#include "base/clock.h"
#include "base/map.h"

#include <talus/promise.h>

tl_app *tl_app_new(const tl_app_desc *desc) {
    tl_app *app = tl_alloc_zeroed(1, sizeof *app);
    if (!app) return NULL;
    app->world = app->observers.waiting.world = app->observers.firing.world = tl_world_new();
    app->runner = tli_run_default;
    app->clock = tli_clock_new(NULL);
    if (!app->world || !tl_adopt_resource(app->world, tl_app, app, .drop_last = true) ||
        !tli_settings_load(app, desc ? desc : &(tl_app_desc){0})) {
        tl_app_free(app);
        return NULL;
    }
    app->world->app = app;
    tli_world_pin(app->world, TL_TYPE_OF(tl_settings));
    tli_world_pin(app->world, TL_TYPE_OF(tl_args));
    return app;
}

tl_world *tl_app_world(tl_app *app) { return app ? app->world : NULL; }

bool tli_app_check(const tl_app *app) { return app || tl_fail(TL_ERROR_ARGUMENT, "the app is NULL"); }

tl_app *tli_app_of(const tl_world *world, const char *verb) {
    if (world && world->app && !world->shared) return world->app;
    tl_fail(TL_ERROR_STATE, "cannot %s here: it takes the world of an app, outside a parallel system", verb);
    return NULL;
}

void tl_app_fail(tl_app *app) {
    if (!app) return;
    app->failed = app->needs_attention = true;
    if (!app->exit_code)
        app->exit_code = tl_last_error().code == TL_ERROR_USAGE ? TLI_EXIT_USAGE : TLI_EXIT_FAILURE;
}

bool tl_app_failed(const tl_app *app) { return !app || app->failed; }

int tl_app_exit_code(const tl_app *app) { return app ? app->exit_code : TLI_EXIT_FAILURE; }

bool tli_app_settle(tl_app *app, bool worked) {
    if (!worked && app && app->phase == TLI_SETTING_UP) tl_app_fail(app);
    return worked;
}

// Talus's own plugins also go by name, since on Windows each DLL and program sees them at another address.
static tli_plugin identify_plugin(void (*function)(void), const char *name) {
    bool is_own = name && strncmp(name, "tl_", 3) == 0;
    return (tli_plugin){function, is_own ? tli_hash_bytes(name, strlen(name)) : 0};
}

static bool is_same_plugin(tli_plugin a, tli_plugin b) {
    return a.function == b.function || (a.name_hash && a.name_hash == b.name_hash);
}

bool tl_app_begin_plugin(tl_app *app, void (*plugin)(void), const char *name, const void *options) {
    if (!app) return false;
    tli_plugin added = identify_plugin(plugin, name);
    for (size_t i = 0; i < app->plugins.count; i++) {
        if (!is_same_plugin(app->plugins.items[i], added)) continue;
        if (!options) return false;
        tl_fail(TL_ERROR_CONFLICT,
                "plugin %s was added before, so these options would be ignored; add it with them first",
                name ? name : "(unnamed)");
        return tli_app_settle(app, false);
    }
    if (!tli_app_settle(app, tli_array_push(&app->plugins, added))) return false;
    if (app->plugin_depth++ == 0) app->failures_before_plugin = tli_failure_count();
    app->plugin_options = options;
    return true;
}

void *tl__plugin_options(const tl_app *app) { return (void *)app->plugin_options; }

// A plugin returns nothing, so whatever failed inside it is a set-up error.
void tl_app_end_plugin(tl_app *app) {
    if (app && app->plugin_depth && --app->plugin_depth == 0)
        tli_app_settle(app, tli_failure_count() == app->failures_before_plugin);
}

void tl_app_set_runner(tl_app *app, tl_runner_fn *runner, void *user) {
    if (!app) return;
    app->runner = runner ? runner : tli_run_default;
    app->runner_user = user;
}

void tl_app_hold(tl_app *app) {
    if (!tli_app_check(app)) return;
    if (app->running == &app->stages[TL_GATE] || app->running == &app->stages[TL_ASSET_SYNC])
        app->held = true;
    else tl_fail(TL_ERROR_STATE, "only a system in TL_GATE or TL_ASSET_SYNC can hold the app");
}

uint64_t tl_app_tick_count(const tl_app *app) { return app ? app->ticks : 0; }

static bool ends_after(const tl_app *app, uint64_t ticks) {
    return app->failed || app->exit_requested || (app->settings->frames && ticks >= app->settings->frames);
}

bool tl_app_is_last_tick(const tl_app *app) { return !app || ends_after(app, app->ticks + 1); }

static bool can_start(tl_app *app) {
    const tl_settings *settings = app->settings;
    if (!settings->fps || settings->fps > TLI_MAX_FPS || !settings->threads ||
        settings->threads > TLI_MAX_THREADS)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "tl_settings was changed to %u fps and %u threads; give 1 to %d and 1 to %d",
                       settings->fps, settings->threads, TLI_MAX_FPS, TLI_MAX_THREADS);
    if (settings->inspect && !settings->can_inspect)
        return tl_fail(TL_ERROR_USAGE, "--inspect needs tl_inspector_plugin");
    if ((settings->replay || settings->record_input) && !settings->can_replay)
        return tl_fail(TL_ERROR_USAGE,
                       "input is kept only in an app with the graphics plugin, outside a browser");
    if ((settings->screenshot || settings->record) && !settings->can_capture)
        return tl_fail(TL_ERROR_USAGE,
                       "%s has nothing to save: this app has no graphics plugin, or is in a browser",
                       settings->record ? "--record" : "--screenshot");
    for (tl_stage stage = TL_STARTUP; stage <= TL_SHUTDOWN; stage++)
        if (!tli_stage_arrange(app, stage)) return false;
    TLI_EACH(tli_system *, observer, &app->observers.added)
        if (!tli_system_connect(app, *observer)) return false;
    if (settings->trace) app->trace = tli_trace_open(settings->trace);
    return !settings->trace || app->trace;
}

static void run_fixed_steps(tl_app *app) {
    while (!app->failed && tli_clock_begin_step(app)) {
        tli_events_begin_step(app);
        for (tl_stage stage = TL_FIXED_PRE_UPDATE; stage <= TL_FIXED_POST_UPDATE; stage++)
            tli_stage_run(app, stage);
    }
}

// False if the stage held the app, or ended it.
static bool pass_stage(tl_app *app, tl_stage stage) {
    app->held = false;
    tli_stage_run(app, stage);
    if (app->held) tli_screenshot_note_hold(app);
    return !app->held && !app->failed;
}

static void finish_tick(tl_app *app) {
    tli_stage_run(app, TL_PRE_UPDATE);
    run_fixed_steps(app);
    for (tl_stage stage = TL_UPDATE; stage <= TL_POST_UPDATE; stage++) tli_stage_run(app, stage);
    if (app->settings->section_name && !app->failed) {
        tl_fail(TL_ERROR_USAGE, "--section: this app has no sections");
        tl_app_fail(app);
    }
    if (app->settings->screenshot) tli_screenshot_plan_end(app);
    for (tl_stage stage = TL_PRE_RENDER; stage <= TL_POST_RENDER; stage++) tli_stage_run(app, stage);
    if (app->failed) return;

    tli_events_end_tick(app);
    if (app->trace) tli_trace_flush(app->trace);
    app->log.tick = ++app->ticks;
    app->phase = TLI_BETWEEN_TICKS;
    if (app->settings->stats) app->last_tick_ended_at = tli_clock_now();
    if (app->ticks == 1) app->first_tick_ended_at = app->last_tick_ended_at;
}

static void advance(tl_app *app) {
    if (app->phase == TLI_SETTING_UP) {
        if (!tli_app_settle(app, can_start(app))) return;
        app->phase = TLI_AT_GATE;
        app->started_at = tli_clock_now();
        tli_stage_run(app, TL_STARTUP);
    }
    if (app->phase == TLI_AT_GATE) {
        if (app->exit_requested || !pass_stage(app, TL_GATE) || app->exit_requested) return;
        app->phase = TLI_BETWEEN_TICKS;
    }
    if (app->phase == TLI_BETWEEN_TICKS) {
        app->phase = TLI_IN_TICK;
        tli_clock_begin_tick(app);
        if (app->states.added.count) tli_states_begin_tick(app);
        if (app->ticks == 0) tli_stage_run(app, TL_READY);
    }
    if (pass_stage(app, TL_ASSET_SYNC)) finish_tick(app);
}

void tl_app_begin_callback(tl_app *app) {
    if (app) app->callbacks++;
}

void tl_app_end_callback(tl_app *app) {
    if (app && app->callbacks) app->callbacks--;
}

static bool check_outside_tick(const tl_app *app, const char *function) {
    bool is_world_busy =
        app->world && (app->world->holds || app->world->shared || app->world->dropping_resource);
    if (!app->ticking && !app->callbacks && !app->plugin_depth && !is_world_busy) return true;
    return tl_fail(TL_ERROR_STATE,
                   "%s cannot be called from a system or a callback of the same app, or during a loop",
                   function);
}

bool tl_app_tick(tl_app *app) {
    if (!app || ends_after(app, app->ticks) || !check_outside_tick(app, "tl_app_tick")) return false;
    tli_log_scope *outer_scope = tli_log_enter(&app->log);
    app->ticking = true;
    advance(app);
    app->ticking = false;
    tli_log_enter(outer_scope);
    return !ends_after(app, app->ticks);
}

int tl_app_run(tl_app *app) {
    if (app && !check_outside_tick(app, "tl_app_run")) return TLI_EXIT_FAILURE;
    if (app) app->has_default_runner = app->runner == tli_run_default;
    // Even an app that cannot start: in a browser, the runner shows why.
    if (app) app->runner(app, app->runner_user);
    return tl_app_free(app);
}

static void each_system(tl_app *app, void (*visit)(tli_system *system)) {
    for (tli_stage *stage = app->stages; stage < app->stages + TLI_STAGE_COUNT; stage++)
        TLI_EACH(tli_system *, system, &stage->added) visit(*system);
    TLI_EACH(tli_system *, observer, &app->observers.added) visit(*observer);
}

// Values in flight go first and resources last, since any `drop` may need a resource.
static void drop_contents(tl_app *app) {
    each_system(app, tli_system_discard_output);
    tli_events_free(app);
    if (!app->world) return;
    app->world->app = NULL;
    tli_observers_stop(app);
    tli_world_drop_entities(app->world);
    each_system(app, tli_system_free);
    tl_world_free(app->world);
}

int tl_app_free(tl_app *app) {
    if (!app || !check_outside_tick(app, "tl_app_free")) return TLI_EXIT_FAILURE;
    tli_log_scope *outer_scope = tli_log_enter(&app->log);
    bool started = app->phase != TLI_SETTING_UP;
    app->phase = TLI_ENDING;
    app->ticking = true;
    if (started) tli_stage_run(app, TL_SHUTDOWN);
    if (started && app->settings->stats) tli_stats_print(app);
    if (!tli_trace_close(app->trace)) tl_app_fail(app);
    app->trace = NULL;
    drop_contents(app);
    tli_workers_free(app->workers);
    tli_log_enter(outer_scope);

    int code = app->exit_code;
    for (size_t i = 0; i < TLI_STAGE_COUNT; i++) tli_stage_free(&app->stages[i]);
    TLI_EACH(char *, string, &app->strings) tl_free(*string);
    TLI_EACH(tli_stat, stat, &app->stats) tl_free(stat->name);
    tli_array_free(&app->strings);
    tli_array_free(&app->words);
    tli_array_free(&app->stats);
    tli_array_free(&app->observers.added);
    tli_array_free(&app->plugins);
    tli_states_free(&app->states);
    tl_free(app);
    return code;
}
