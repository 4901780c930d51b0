// What the schedule knows about a headless screenshot: when its run may end, and which pictures nobody sees.
#include "app/app.h"

#include "base/clock.h"

#include <stdio.h>
#include <string.h>
#include <talus/log.h>

#define LONG_HOLD 2.0 // seconds

static bool is_only_for_screenshot(const tl_app *app) {
    return app->settings->headless && app->settings->screenshot && !app->settings->record;
}

// Talus's own systems change nothing of their own accord, or else say so by tl_app_expect_change.
static bool is_built_in(const tli_system *system) { return strncmp(system->name, "tl_", 3) == 0; }

static bool can_see_frame(const tli_system *system) {
    for (size_t i = 0; i < system->param_count; i++) {
        if (!tli_param_is_resource(&system->params[i])) continue;
        const char *type = tli_types[system->params[i].type]->name;
        if (strcmp(type, "tl_frame") == 0 || strcmp(type, "tl_gpu") == 0) return true;
    }
    return system->has_world;
}

// The first of the program's own systems in a range of stages that passes the filter, which may be NULL.
static const tli_system *find_system(const tl_app *app, tl_stage first, tl_stage last,
                                     bool (*filter)(const tli_system *system)) {
    for (tl_stage stage = first; stage <= last; stage++)
        TLI_EACH(tli_system *const, system, &app->stages[stage].added)
            if (!is_built_in(*system) && (!filter || filter(*system))) return *system;
    return NULL;
}

static const tli_system *find_observer(const tl_app *app, bool (*filter)(const tli_system *system)) {
    TLI_EACH(tli_system *const, observer, &app->observers.added)
        if (!is_built_in(*observer) && (!filter || filter(*observer))) return *observer;
    return NULL;
}

static bool has_no_end(const tl_app *app) {
    return is_only_for_screenshot(app) && !app->settings->frames && !tl_app_is_last_tick(app);
}

void tl_app_expect_change(tl_app *app, const char *cause) {
    if (!tli_app_check(app) || !has_no_end(app) || app->screenshot.waits) return;
    app->screenshot.waits = true;
    tl_log(TL_LOG_INFO,
           "'%s' is saved when the app exits, since %s may change the picture; --frames or --to sets an end",
           app->settings->screenshot, cause ? cause : "a plugin");
}

void tli_screenshot_plan_end(tl_app *app) {
    if (!has_no_end(app) || app->screenshot.waits) return;
    const tli_system *system = find_system(app, TL_ASSET_SYNC, TL_POST_RENDER, NULL);
    if (!system) system = find_observer(app, NULL);
    if (system) {
        char cause[128];
        (void)snprintf(cause, sizeof cause, "system \"%.100s\"", system->name);
        tl_app_expect_change(app, cause);
    } else if (!app->has_default_runner) {
        tl_app_expect_change(app, "the program's own loop");
    } else {
        uint64_t first = app->settings->first_frame;
        app->settings->frames = (app->ticks > first ? app->ticks : first) + 1;
    }
}

void tli_screenshot_note_hold(tl_app *app) {
    if (!has_no_end(app) || app->screenshot.told_of_hold) return;
    if (app->screenshot.held_tick != app->ticks + 1) {
        app->screenshot.held_tick = app->ticks + 1;
        app->screenshot.held_since = tli_clock_now();
    }
    if (tli_clock_now() - app->screenshot.held_since < LONG_HOLD) return;
    app->screenshot.told_of_hold = true;
    tl_log(TL_LOG_INFO, "'%s' waits for %s", app->settings->screenshot,
           app->phase == TLI_AT_GATE
               ? "the GPU, or a system that holds TL_GATE"
               : "an asset that is still loading, or a system that holds TL_ASSET_SYNC");
}

bool tl_app_needs_picture(const tl_app *app) {
    if (!app || !is_only_for_screenshot(app) || app->settings->stats) return true;
    if (!app->has_default_runner || tl_app_is_last_tick(app)) return true;
    // Outside the update stages, a system could end the run when it is too late to draw.
    return find_system(app, TL_ASSET_SYNC, TL_ASSET_SYNC, NULL) ||
           find_system(app, TL_PRE_RENDER, TL_POST_RENDER, NULL) ||
           find_system(app, TL_PRE_UPDATE, TL_POST_UPDATE, can_see_frame) ||
           find_observer(app, can_see_frame);
}
