#include "app/runner.h"

#include "base/clock.h"
#include "base/thread.h"

#define HELD_PAUSE 0.0005

void tli_run_default(tl_app *app, void *user) {
    (void)user;
    const tl_settings *settings = tl_get_resource(app, tl_settings);
    double due = tli_clock_now();
    for (uint64_t ticks = tl_app_tick_count(app); tl_app_tick(app); ticks = tl_app_tick_count(app)) {
        if (tl_app_tick_count(app) == ticks) tli_sleep(HELD_PAUSE);
        else if (!settings->headless && ticks >= settings->first_frame) {
            double now = tli_clock_now();
            due += 1.0 / settings->fps;
            if (due < now) due = now; // a late tick is not made up for
            tli_sleep(due - now);
        }
    }
}
