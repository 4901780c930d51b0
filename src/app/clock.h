// The app's time. It is kept whether or not there is a tl_time resource to show it.
#pragma once

#include <talus/time.h>

typedef struct tli_clock {
    tl_time_desc options;
    double delta, elapsed, smoothed_delta;
    double last_reading;
    // A headless tick's time is counted from here, not summed, so that it is exact.
    double origin;
    uint64_t ticks_since_origin;
    bool has_next_delta;
    double next_delta;
    double unstepped; // time that no fixed step has covered yet
    uint64_t steps;
    uint32_t steps_left;
} tli_clock;

tli_clock tli_clock_new(const tl_time_desc *desc);
void tli_clock_begin_tick(tl_app *app);
// True, with tl_time set for it, while this tick has another fixed step. Then it puts the tick's time back.
bool tli_clock_begin_step(tl_app *app);
