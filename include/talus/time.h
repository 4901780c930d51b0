/// Time: the `tl_time` resource, the fixed step, the time scale and the pause.
#pragma once

#include <talus/world.h>

TL_BEGIN_DECLS

/// The resource that tl_time_plugin adds. Times are in seconds. In the fixed stages, `delta` and
/// `elapsed` are those of the step. Those two follow the time scale and the pause.
typedef struct tl_time {
    /// The length of this tick: exactly 1/fps when headless, and in the first tick.
    float delta;
    /// Zero in the first tick, and exactly tick/fps when headless.
    double elapsed;
    /// Ticks a second, smoothed.
    float fps;
    /// The number of this tick, from 0.
    uint64_t tick;
    /// The length of a fixed step.
    float fixed_delta;
    /// How far time has run past the last fixed step, from 0 up to 1: draw `lerp(previous, current,
    /// fixed_fraction)`.
    float fixed_fraction;
    /// The tick's `delta` and `elapsed` as they would be with no time scale or pause, in the fixed stages
    /// too.
    float real_delta;
    double real_elapsed;
    /// The time scale and the pause in this tick.
    double scale;
    bool paused;
} tl_time;
TL_TYPE(tl_time);

typedef struct tl_time_desc {
    /// Seconds in a fixed step, at least a microsecond. The default is 1/60.
    double fixed_delta;
    /// The most fixed steps in one tick; time beyond them is not caught up. The default is enough for a
    /// tick of `max_delta` or 1/fps, whichever is longer, at the time scale.
    uint32_t max_fixed_steps;
    /// The most seconds that a measured tick counts for, as after a stall. The default is 0.25, or 2/fps
    /// if that is longer.
    double max_delta;
} tl_time_desc;

/// Adds the `tl_time` resource. The fixed stages run with or without it.
TL_API void tl_time_plugin(tl_app *app, const tl_time_desc *desc);

/// From the next tick on, time runs `scale` times as fast: 0.5 is slow motion. It is from 0 to 1000. Fixed
/// steps keep their length, and come that much more or less often.
TL_API bool tl_app_set_time_scale(tl_app *app, double scale);

/// From the next tick on, time stands still or runs again, at the scale that was set. Ticks go on meanwhile,
/// with a `delta` of zero and no fixed step.
TL_API bool tl_app_set_paused(tl_app *app, bool paused);

/// Gives the next tick this many real seconds, in place of the clock's or 1/fps. For runners and tests.
TL_API bool tl_app_set_delta(tl_app *app, double seconds);

/// This tick's real seconds, in full. Given to tl_app_set_delta, they make another run's time the same.
TL_API double tl_app_real_delta(const tl_app *app);

TL_END_DECLS
