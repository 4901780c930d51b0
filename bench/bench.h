// The row that every benchmark prints: name, Talus, baseline, ratio, target, and ok or short.
#pragma once

#include <talus/base.h>

TL_BEGIN_DECLS

typedef enum bench_goal {
    BENCH_WITHIN,   // talus / baseline is at most the target
    BENCH_FASTER,   // baseline / talus is at least the target
    BENCH_NO_TARGET // talus / baseline, for orientation
} bench_goal;

// `talus` and `baseline` are costs in the same `unit`: lower is better. `name` says what the baseline is.
void bench_row(const char *name, double talus, double baseline, const char *unit, bench_goal goal,
               double target);

// It sorts the values.
double bench_median(double *values, size_t count);

// Seconds on a steady clock.
double bench_now(void);

TL_END_DECLS
