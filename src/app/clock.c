#include "app/app.h"

#include "base/clock.h"

#include <math.h>
#include <talus/plugins.h>

// Keeps rounding from moving a step that falls on a tick into the next one.
#define STEP_TOLERANCE 1e-6
#define FPS_SMOOTHING 0.1
#define USUAL_MAX_DELTA 0.25
#define SHORTEST_STEP 1e-6
#define LARGEST_SCALE 1000

// As a float, 1/60 is a little too long, and would cost a tick its step now and then.
static double without_float_error(double step) {
    double meant = 1 / round(1 / step);
    return step == (float)meant ? meant : step;
}

tli_clock tli_clock_new(const tl_time_desc *desc) {
    tl_time_desc options = desc ? *desc : (tl_time_desc){0};
    options.fixed_delta = options.fixed_delta == 0 ? 1.0 / 60 : without_float_error(options.fixed_delta);
    return (tli_clock){.options = options, .pace.scale = 1, .next_pace.scale = 1};
}

static double longest_tick(const tli_clock *clock, uint32_t fps) {
    return clock->options.max_delta > 0 ? clock->options.max_delta : fmax(USUAL_MAX_DELTA, 2.0 / fps);
}

// The default is enough for any tick that is measured or counted, so that the steps keep up with the ticks.
static double most_steps(const tli_clock *clock, uint32_t fps) {
    if (clock->options.max_fixed_steps) return clock->options.max_fixed_steps;
    double seconds = fmax(longest_tick(clock, fps), 1.0 / fps) * clock->pace.scale;
    return fmin(floor(seconds / clock->options.fixed_delta) + 1, UINT32_MAX);
}

static void show(const tl_app *app, double delta, double elapsed) {
    const tli_clock *clock = &app->clock;
    tl_time *time = tl_get_resource(app->world, tl_time);
    if (!time) return;
    *time = (tl_time){
        .delta = (float)delta,
        .elapsed = elapsed,
        .fps = clock->smoothed_delta > 0 ? (float)(1 / clock->smoothed_delta) : (float)app->settings->fps,
        .tick = app->ticks,
        .fixed_delta = (float)clock->options.fixed_delta,
        .fixed_fraction = (float)fmax(0, clock->unstepped / clock->options.fixed_delta),
        .real_delta = (float)clock->real_delta,
        .real_elapsed = clock->real_elapsed,
        .scale = clock->pace.scale,
        .paused = clock->pace.paused,
    };
}

// In a window, the ticks up to --from are counted too, and the runner hurries through them. Which ticks were
// counted follows from their lengths alone, so that a replay comes to the same times.
static void measure(tli_clock *clock, const tl_settings *settings, uint64_t tick) {
    double now = settings->headless ? 0 : tli_clock_now(), counted = 1.0 / settings->fps;
    if (clock->has_next_delta) clock->real_delta = clock->next_delta;
    else if (settings->headless || tick <= settings->first_frame) clock->real_delta = counted;
    else clock->real_delta = fmin(now - clock->last_reading, longest_tick(clock, settings->fps));
    clock->last_reading = now;
    clock->has_next_delta = false;

    if (tick == 0) clock->smoothed_delta = clock->real_delta;
    else if (clock->real_delta == counted)
        clock->real_elapsed = clock->origin + (double)++clock->ticks_since_origin / settings->fps;
    else {
        clock->origin = clock->real_elapsed += clock->real_delta;
        clock->ticks_since_origin = 0;
    }
    clock->smoothed_delta += (clock->real_delta - clock->smoothed_delta) * FPS_SMOOTHING;
}

static double rate_of(tli_pace pace) { return pace.paused ? 0 : pace.scale; }

void tli_clock_begin_tick(tl_app *app) {
    tli_clock *clock = &app->clock;
    double rate = rate_of(clock->next_pace);
    if (rate != rate_of(clock->pace)) {
        clock->paced_at = clock->elapsed;
        clock->really_paced_at = clock->real_elapsed;
    }
    clock->pace = clock->next_pace;
    measure(clock, app->settings, app->ticks);
    clock->delta = clock->real_delta * rate;
    clock->elapsed = clock->paced_at + (clock->real_elapsed - clock->really_paced_at) * rate;

    clock->unstepped += clock->delta;
    double steps = floor(clock->unstepped / clock->options.fixed_delta + STEP_TOLERANCE);
    clock->unstepped -= steps * clock->options.fixed_delta;
    // Any cap allows one step.
    if (steps > 1) steps = fmin(steps, most_steps(clock, app->settings->fps));
    clock->steps_left = steps > 0 ? (uint32_t)steps : 0;
    show(app, clock->delta, clock->elapsed);
}

bool tli_clock_begin_step(tl_app *app) {
    tli_clock *clock = &app->clock;
    if (!clock->steps_left) {
        show(app, clock->delta, clock->elapsed);
        return false;
    }
    clock->steps_left--;
    show(app, clock->options.fixed_delta, (double)clock->steps++ * clock->options.fixed_delta);
    return true;
}

static bool check_seconds(double seconds, const char *name) {
    return (isfinite(seconds) && seconds >= 0) ||
           tl_fail(TL_ERROR_ARGUMENT, "%s is %g; it must be a number of seconds, not negative", name,
                   seconds);
}

static bool check_options(const tl_time_desc *desc) {
    if (!check_seconds(desc->fixed_delta, "fixed_delta") || !check_seconds(desc->max_delta, "max_delta"))
        return false;
    return desc->fixed_delta == 0 || without_float_error(desc->fixed_delta) >= SHORTEST_STEP ||
           tl_fail(TL_ERROR_LIMIT, "fixed_delta is %g; the shortest step is a microsecond",
                   desc->fixed_delta);
}

void tl_time_plugin(tl_app *app, const tl_time_desc *desc) {
    if (!tli_app_check(app)) return;
    if (desc && !tli_app_settle(app, check_options(desc))) return;
    app->clock.options = tli_clock_new(desc).options;
    tl_insert_resource(app, tl_time);
    tli_world_pin(app->world, TL_TYPE_OF(tl_time));
    if (app->ticks == 0) app->clock.real_delta = 1.0 / app->settings->fps;
    show(app, 1.0 / app->settings->fps, app->clock.elapsed);
}
TL_PLUGIN(tl_time_plugin);

bool tl_app_set_time_scale(tl_app *app, double scale) {
    if (!tli_app_check(app)) return false;
    if (!(scale >= 0 && scale <= LARGEST_SCALE))
        return tli_app_settle(app, tl_fail(TL_ERROR_ARGUMENT, "the time scale is %g; it must be from 0 to %d",
                                           scale, LARGEST_SCALE));
    app->clock.next_pace.scale = scale;
    return true;
}

bool tl_app_set_paused(tl_app *app, bool paused) {
    if (!tli_app_check(app)) return false;
    app->clock.next_pace.paused = paused;
    return true;
}

bool tl_app_set_delta(tl_app *app, double seconds) {
    if (!tli_app_check(app) || !tli_app_settle(app, check_seconds(seconds, "the next delta"))) return false;
    app->clock.next_delta = seconds;
    app->clock.has_next_delta = true;
    return true;
}

double tl_app_real_delta(const tl_app *app) { return app ? app->clock.real_delta : 0; }
