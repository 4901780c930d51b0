#pragma once

#include "raw_gpu.h"

void bench_moving_scenes(raw_gpu *raw);

void bench_effects(void);

// Runs the rows whose names hold `part`, at a count divided by `divisor`.
void bench_changing_scenes(bool is_software, size_t divisor, const char *part);

// Milliseconds for Cairo to draw the app's scene at 1920x1080, on one core and in bands on all of them.
typedef struct {
    double one_core, all_cores;
} cairo_times;

cairo_times time_cairo(tl_app *app);
