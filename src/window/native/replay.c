// The systems that feed a tape to a run, and that write a run to a tape.
#include "window/replay.h"

#include "base/file.h"
#include "base/staging.h"
#include "window/backend.h"
#include "window/native/tape.h"

#include <errno.h>
#include <math.h>
#include <talus/error.h>
#include <talus/log.h>
#include <talus/time.h>

// ---- --replay ----

typedef struct {
    tli_tape tape;
    size_t fed; // ticks
} Replay;

static void drop_replay(void *replay) { tli_tape_free(&((Replay *)replay)->tape); }
TL_PRIVATE_TYPE(Replay, .drop = drop_replay);

// The tick that a recording shows as this frame: the first that is not earlier.
static uint64_t tick_of_frame(const tli_tape *tape, double frame) {
    size_t tick = 0;
    for (double elapsed = 0; elapsed * tape->fps + 1e-3 < frame && ++tick < tape->ticks.count;)
        elapsed += tape->ticks.items[tick].delta;
    return tick;
}

// Another size or rate would make it another run.
static bool adopt_settings(const tli_tape *tape, tl_settings *settings) {
    if ((settings->fps_given && settings->fps != tape->fps) ||
        (settings->size_given && settings->headless &&
         (settings->width != tape->window.width || settings->height != tape->window.height)))
        tl_log(TL_LOG_INFO, "a replay runs as it was recorded, at %ux%u and %u fps", tape->window.width,
               tape->window.height, tape->fps);
    settings->fps = tape->fps;
    settings->width = tape->window.width;
    settings->height = tape->window.height;
    settings->size_given = true;
    settings->inspect = tape->is_inspected && settings->can_inspect;
    settings->handle_errors = true; // what a window went on after must not end a replay
    settings->first_frame = tick_of_frame(tape, ceil(settings->from * tape->fps - 1e-3));
    if (settings->to > 0)
        settings->frames = tick_of_frame(tape, ceil(settings->to * tape->fps - 1e-3) - 1) + 1;
    if (!settings->frames || settings->frames > tape->ticks.count) settings->frames = tape->ticks.count;
    return settings->first_frame < settings->frames ||
           tl_fail(TL_ERROR_USAGE, "--from %g is past the end of '%s'", settings->from, settings->replay);
}

static void imitate(tl_window *window, tli_tape_window wanted) {
    tli_window_imitate(window, (tli_window_status){wanted.width, wanted.height, wanted.scale,
                                                   .close_requested = wanted.close_requested});
}

TL_SYSTEM(tl_replay_open, write(tl_app, app), write(tl_settings, settings), write(tl_window, window),
          write(tl_input, input), write(Replay, replay)) {
    const tli_tape *tape = &replay->tape;
    if (!tli_tape_read(&replay->tape, settings->replay) || !adopt_settings(tape, settings)) {
        tl_app_fail(app);
        return;
    }
    if (!tape->is_whole)
        tl_log(TL_LOG_WARNING, "'%s' is cut short; it plays as far as it goes, %zu ticks", settings->replay,
               tape->ticks.count);
    input->is_deaf = true;
    if (settings->headless) imitate(window, tape->window);
    tl_app_set_delta(app, tape->ticks.items[0].delta);
}

// A tick's length is set before it begins, so during the one before.
TL_SYSTEM(tl_replay_feed, write(tl_app, app), write(tl_window, window), write(tl_input, input),
          write(Replay, replay)) {
    const tli_tape *tape = &replay->tape;
    if (replay->fed > tl_app_tick_count(app) || replay->fed == tape->ticks.count) return;
    const tli_tape_tick *tick = &tape->ticks.items[replay->fed];
    imitate(window, tick->window);
    input->is_deaf = false;
    for (size_t i = replay->fed ? tick[-1].events_end : 0; i < tick->events_end; i++)
        if (!tli_input_apply(input, tape->events.items[i])) tl_app_fail(app);
    input->is_deaf = true;
    if (++replay->fed < tape->ticks.count) tl_app_set_delta(app, tick[1].delta);
}

// ---- --record-input ----

typedef struct {
    FILE *file;
    tli_tape_window window;
    uint64_t written; // ticks
} Taping;
TL_PRIVATE_TYPE(Taping);

static tli_tape_window state_of(const tl_window *window) {
    return (tli_tape_window){tl_window_width(window), tl_window_height(window), tl_window_scale(window),
                             tl_window_close_requested(window)};
}

static bool is_same_file(const char *a, const char *b) {
    tli_path first, second;
    return !tli_path_resolve(a, &first) && !tli_path_resolve(b, &second) &&
           strcmp(first.text, second.text) == 0;
}

static void check_written(tl_app *app, int cause) {
    if (cause && !tli_fail_to_write(tl_get_resource(app, tl_settings)->record_input, cause)) tl_app_fail(app);
}

TL_SYSTEM(tl_input_record_open, write(tl_app, app), read(tl_settings, settings), read(tl_window, window),
          write(Taping, taping)) {
    if (settings->replay && is_same_file(settings->replay, settings->record_input)) {
        tl_fail(TL_ERROR_USAGE, "--record-input would overwrite the file of --replay; name another");
        tl_app_fail(app);
        return;
    }
    check_written(app, tli_file_open(settings->record_input, TLI_FILE_WRITE, &taping->file));
    taping->window = state_of(window);
    if (!taping->window.width)
        taping->window = (tli_tape_window){settings->width, settings->height, .scale = 1};
    if (taping->file) tli_tape_write_start(taping->file, settings->fps, taping->window, settings->inspect);
}

// Each tick is on the disk before it runs, so a crash leaves the input that caused it.
TL_SYSTEM(tl_input_record, write(tl_app, app), read(tl_window, window), read(tl_input, input),
          write(Taping, taping)) {
    if (taping->written > tl_app_tick_count(app)) return;
    tli_tape_write_tick(taping->file, input, taping->window, state_of(window), tl_app_real_delta(app));
    taping->window = state_of(window);
    taping->written++;
    check_written(app, fflush(taping->file) ? errno : 0);
}

TL_SYSTEM(tl_input_record_close, write(tl_app, app), write(Taping, taping)) {
    if (!taping->file) return;
    tli_tape_write_end(taping->file);
    check_written(app, fclose(taping->file) ? errno : 0);
}

void tli_replay_add(tl_app *app) {
    tl_settings *settings = tl_get_resource(app, tl_settings);
    settings->can_replay = true;
    if (settings->replay) {
        tl_insert_resource(app, Replay, .fed = 0);
        tl_add_system(app, TL_STARTUP, tl_replay_open, .order = TL_ORDER_FIRST, .before = {"tl_window_open"});
        tl_add_system(app, TL_ASSET_SYNC, tl_replay_feed, .order = TL_ORDER_FIRST,
                      .before = {"tl_window_poll"});
    }
    if (!settings->record_input) return;
    tl_insert_resource(app, Taping, .file = NULL);
    tl_add_system(app, TL_STARTUP, tl_input_record_open, .order = TL_ORDER_FIRST,
                  .after = {"tl_window_open"});
    tl_add_system(app, TL_ASSET_SYNC, tl_input_record, .order = TL_ORDER_FIRST, .after = {"tl_window_poll"});
    tl_add_system(app, TL_SHUTDOWN, tl_input_record_close);
}
