// The app's time. It is kept whether or not there is a tl_time resource to show it.
#pragma once

#include <talus/time.h>

typedef struct tli_pace {
    double scale;
    bool paused;
} tli_pace;

typedef struct tli_clock {
    tl_time_desc options;
    double real_delta, real_elapsed, smoothed_delta;
    double last_reading;
    // A headless tick's time is counted from here, not summed, so that it is exact.
    double origin;
    uint64_t ticks_since_origin;
    bool has_next_delta;
    double next_delta;

    tli_pace pace, next_pace;
    double delta, elapsed; // at that pace
    // The two times when the pace last changed. Counting from these keeps `elapsed` as exact as the real
    // time.
    double paced_at, really_paced_at;
    double unstepped; // time that no fixed step has covered yet
    uint64_t steps;
    uint32_t steps_left;
} tli_clock;

tli_clock tli_clock_new(const tl_time_desc *desc);
void tli_clock_begin_tick(tl_app *app);
// True, with tl_time set for it, while this tick has another fixed step. Then it puts the tick's time back.
bool tli_clock_begin_step(tl_app *app);
