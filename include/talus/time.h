/// Time: the `tl_time` resource, and the fixed step.
#pragma once

#include <talus/world.h>

TL_BEGIN_DECLS

/// The resource that tl_time_plugin adds. Times are in seconds. In the fixed stages, `delta` and
/// `elapsed` are those of the step.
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
} tl_time;
TL_TYPE(tl_time);

typedef struct tl_time_desc {
    /// Seconds in a fixed step, at least a microsecond. The default is 1/60.
    double fixed_delta;
    /// The most fixed steps in one tick; time beyond them is not caught up. The default is enough for a
    /// tick of `max_delta` or 1/fps, whichever is longer.
    uint32_t max_fixed_steps;
    /// The most seconds that a measured tick counts for, as after a pause. The default is 0.25, or 2/fps
    /// if that is longer.
    double max_delta;
} tl_time_desc;

/// Adds the `tl_time` resource. The fixed stages run with or without it.
TL_API void tl_time_plugin(tl_app *app, const tl_time_desc *desc);

/// Gives the next tick this many seconds, in place of the clock's or 1/fps. For runners and tests.
TL_API bool tl_app_set_delta(tl_app *app, double seconds);

TL_END_DECLS
