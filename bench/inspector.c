// What the inspector costs: hidden over examples/swarm.c, and shown over a million entities. Its systems are
// timed inside the frames that they are set against, since two runs differ by more than they cost.
#include "bench.h"

#include <string.h>
#include <talus/talus.h>

enum { WARM_UP = 10, TICKS = 200, MOST_SYSTEMS = 64 };

static double own_seconds(const tl_app *app) {
    tl_system_info systems[MOST_SYSTEMS];
    size_t count = tl_app_list_systems(app, systems, MOST_SYSTEMS);
    double seconds = 0;
    for (size_t i = 0; i < count && i < MOST_SYSTEMS; i++)
        if (strstr(systems[i].system->name, "tl_imgui") || strstr(systems[i].system->name, "tl_inspector"))
            seconds += systems[i].seconds;
    return seconds;
}

// Medians, in milliseconds.
static int measure(tl_app *app, double *own, double *whole) {
    double owns[TICKS], wholes[TICKS];
    tl_add_plugin(app, tl_inspector_plugin, NULL);
    tl_app_set_timed(app, true);
    for (uint64_t tick = 0; tick < WARM_UP + TICKS; tick++) {
        double start = bench_now(), before = own_seconds(app);
        while (tl_app_tick_count(app) == tick && tl_app_tick(app)) continue;
        if (tick < WARM_UP) continue;
        owns[tick - WARM_UP] = own_seconds(app) - before;
        wholes[tick - WARM_UP] = bench_now() - start;
    }
    *own = 1000 * bench_median(owns, TICKS);
    *whole = 1000 * bench_median(wholes, TICKS);
    return tl_app_free(app);
}

static int measure_swarm(tl_app *app) {
    double own, whole;
    int code = measure(app, &own, &whole);
    bench_row("hidden, against the swarm's frame", 1000 * own, 1000 * (whole - own), "us", BENCH_WITHIN,
              0.01);
    return code;
}

// The swarm as it is, but handed over in place of being run.
#define main swarm_main
#define tl_app_run measure_swarm
int swarm_main(int argc, char **argv);
#include "../examples/swarm.c" // NOLINT(bugprone-suspicious-include)
#undef main

int main(void) {
    if (swarm_main(3, (char *[]){"swarm", "--headless", "--size=1920x1080", NULL})) return 1;
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .inspect = true, .width = 440, .height = 720});
    tl_spawn_batch(app, NULL, 1000000, TL_COLUMN(Position, NULL));
    double own, whole;
    int code = measure(app, &own, &whole);
    bench_row("shown, 1M entities, against a frame at 60 Hz", own, 1000.0 / 60, "ms", BENCH_WITHIN, 0.25);
    return code;
}
