#include "window/backend.h"

#include "base/thread.h"

// Presenting paces the ticks. A minimised window presents nothing, so then the clock does.
static void run(tl_app *app, void *user) {
    (void)user;
    while (tl_app_tick(app))
        if (tl_window_width(tl_get_resource(app, tl_window)) == 0) tli_sleep(1.0 / 60);
}

// The default runner keeps to a rate that was asked for.
void tli_backend_set_runner(tl_app *app) {
    if (!tl_get_resource(app, tl_settings)->fps_given) tl_app_set_runner(app, run, NULL);
}
