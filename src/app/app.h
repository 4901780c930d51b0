// The inside of an app, shared by the files of this layer.
#pragma once

#include "app/clock.h"
#include "app/observers.h"
#include "app/schedule.h"
#include "app/trace.h"
#include "base/log.h"

enum { TLI_STAGE_COUNT = TL_SHUTDOWN + 1, TLI_EXIT_FAILURE = 1, TLI_EXIT_USAGE = 2 };

// Where the next tl_app_tick takes up.
typedef enum tli_phase {
    TLI_SETTING_UP,
    TLI_AT_GATE,
    TLI_BETWEEN_TICKS,
    TLI_IN_TICK,
    TLI_ENDING,
} tli_phase;

typedef struct tli_plugin {
    void (*function)(void);
    uint64_t name_hash; // zero unless it is one of Talus's own
} tli_plugin;

typedef struct tli_stat {
    char *name;
    double value;
} tli_stat;

struct tl_app {
    tl_world *world;
    tl_settings *settings;
    TLI_ARRAY(char *) strings; // those of the settings and the arguments
    TLI_ARRAY(const char *) words;

    tli_phase phase;
    uint64_t ticks;
    bool ticking, held, exit_requested, failed;
    int exit_code;
    uint32_t callbacks; // under way; see tl_app_begin_callback
    // The system that is running did something that the schedule must see to: it failed, or sent an event.
    bool needs_attention;

    tli_stage stages[TLI_STAGE_COUNT];
    const tli_stage *running;
    tli_observers observers;
    TLI_ARRAY(struct tli_queue *) queues;
    tli_states states;
    tli_clock clock;
    struct tli_workers *workers;

    TLI_ARRAY(tli_plugin) plugins;
    const void *plugin_options;
    uint64_t failures_before_plugin;
    int plugin_depth;

    tl_runner_fn *runner;
    void *runner_user;
    bool has_default_runner; // and is in its hands, so that none of the program's code runs between ticks
    struct {
        bool waits, told_of_hold;
        uint64_t held_tick; // from 1
        double held_since;
    } screenshot;
    bool is_timed; // by tl_app_set_timed
    tli_trace *trace;
    TLI_ARRAY(tli_stat) stats;
    double started_at, first_tick_ended_at, last_tick_ended_at;
    tli_log_scope log;
};

static inline bool tli_app_is_timed(const tl_app *app) {
    return app->is_timed || app->trace || app->settings->stats;
}

// Passes a call's result on. A failure before the app has started is a set-up error, which sticks.
bool tli_app_settle(tl_app *app, bool worked);
// False, with the error set, for a NULL app.
bool tli_app_check(const tl_app *app);
// The app of a world, or NULL with the error set. `verb` is what needed one.
tl_app *tli_app_of(const tl_world *world, const char *verb);

// Reads the descriptor and its command line into the settings and the arguments. False without memory.
bool tli_settings_load(tl_app *app, const tl_app_desc *desc);

// After the update stages: ends a headless screenshot's run that has no end, or says what it waits for.
void tli_screenshot_plan_end(tl_app *app);
// After a held stage: says what such a run waits for, once that has taken long.
void tli_screenshot_note_hold(tl_app *app);

void tli_stats_print(const tl_app *app);
