// The runner in a browser: a tick on each animation frame, from runner.js.
#include "app/runner.h"

#include <talus/error.h>

#include <emscripten/eventloop.h>

// Calls `frame` on animation frames, at most `fps` times a second unless that is 0, until it gives false.
void tli_js_animate(bool (*frame)(tl_app *app), tl_app *app, uint32_t fps);
void tli_js_show_failure(const char *message);
// Tells the page that the app has ended.
void tli_js_ended(int code);

static bool frame(tl_app *app) {
    const tl_settings *settings = tl_get_resource(app, tl_settings);
    for (uint64_t ticks = tl_app_tick_count(app); tl_app_tick(app); ticks++)
        if (ticks >= settings->first_frame || tl_app_tick_count(app) == ticks) return true;
    if (tl_app_failed(app)) tli_js_show_failure(tl_last_error().message);
    int code = tl_app_free(app);
    tli_js_ended(code);
    return false;
}

void tli_run_default(tl_app *app, void *user) {
    (void)user;
    const tl_settings *settings = tl_get_resource(app, tl_settings);
    tli_js_animate(frame, app, settings && settings->fps_given && !settings->headless ? settings->fps : 0);
    emscripten_unwind_to_js_event_loop();
}
