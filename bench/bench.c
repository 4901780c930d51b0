#include "bench.h"

#include "base/clock.h"

#include <stdio.h>
#include <stdlib.h>

void bench_row(const char *name, double talus, double baseline, const char *unit, bench_goal goal,
               double target) {
    static bool has_heading;
    if (!has_heading) puts("name\tTalus\tbaseline\tratio\ttarget\tresult");
    has_heading = true;

    double ratio = goal == BENCH_FASTER ? baseline / talus : talus / baseline;
    printf("%s\t%.4g %s\t%.4g %s\t%.2f\t", name, talus, unit, baseline, unit, ratio);
    if (goal == BENCH_NO_TARGET) puts("-\t-");
    else if (goal == BENCH_FASTER) printf("%gx faster\t%s\n", target, ratio >= target ? "ok" : "short");
    else printf("within %gx\t%s\n", target, ratio <= target ? "ok" : "short");
    fflush(stdout);
}

double bench_now(void) { return tli_clock_now(); }

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}
