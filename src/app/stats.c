// What --stats prints.
#include "app/app.h"

#include "base/text.h"

#include <stdio.h>

void tl_app_add_stat(tl_app *app, const char *name, double value) {
    if (!app || !name || !app->settings->stats || !tli_array_reserve(&app->stats, app->stats.count + 1))
        return;
    char *copy = tli_text_copy(name);
    if (copy) app->stats.items[app->stats.count++] = (tli_stat){copy, value};
}

void tl_app_set_timed(tl_app *app, bool timed) {
    if (app) app->is_timed = timed;
}

static void print_system(const char *stage, const tli_system *system) {
    if (!system->runs) return;
    printf("%-21s %-28s %8llu %11.3f %11.4f\n", stage, system->name, (unsigned long long)system->runs,
           system->seconds * 1e3, system->seconds * 1e3 / (double)system->runs);
}

void tli_stats_print(const tl_app *app) {
    printf("%-21s %-28s %8s %11s %11s\n", "stage", "system", "runs", "total ms", "ms a run");
    for (tl_stage stage = TL_STARTUP; stage <= TL_SHUTDOWN; stage++)
        TLI_EACH(const tli_schedule_step, step, &app->stages[stage].steps)
            print_system(tl_stage_name(stage), step->system);
    TLI_EACH(tli_system *const, observer, &app->observers.added) print_system("observer", *observer);

    printf("ticks: %llu\n", (unsigned long long)app->ticks);
    if (app->ticks > 0)
        printf("ms to the end of the first tick: %.3f\n", (app->first_tick_ended_at - app->started_at) * 1e3);
    if (app->ticks > 1)
        printf("ms a tick after that: %.3f\n",
               (app->last_tick_ended_at - app->first_tick_ended_at) * 1e3 / (double)(app->ticks - 1));
    TLI_EACH(const tli_stat, stat, &app->stats) printf("%s: %.15g\n", stat->name, stat->value);
}
