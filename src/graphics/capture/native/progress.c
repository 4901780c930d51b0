#include "graphics/capture/native/progress.h"

#include "base/clock.h"
#include "base/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <talus/log.h>

static const double BAR_INTERVAL = 0.1, MIN_LOG_INTERVAL = 2; // seconds

tli_progress tli_progress_begin(const char *path) {
    double now = tli_clock_now();
    return (tli_progress){
        .path = path, .terminal = tli_stderr_is_terminal(), .began = now, .last_shown = now};
}

static void describe(char *text, size_t size, uint64_t done, uint64_t total, double spent) {
    if (!total || !done) {
        (void)snprintf(text, size, "%" PRIu64 " frames", done);
        return;
    }
    uint64_t left = (uint64_t)(spent / (double)done * (double)(total - done) + 0.5);
    (void)snprintf(text, size, "%" PRIu64 "/%" PRIu64 " frames, %" PRIu64 ":%02" PRIu64 " left", done, total,
                   left / 60, left % 60);
}

// The cursor goes back to the line's start, so that a message from elsewhere overwrites the bar.
static void draw_bar(const char *text, uint64_t done, uint64_t total) {
    static const char full[] = "##############################";
    int width = (int)sizeof full - 1;
    int filled = total ? (int)((double)done / (double)total * width) : 0;
    (void)fprintf(stderr, "[%-*.*s] %s\033[K\r", width, filled, full, text);
}

// One line a quarter. With no total, one each time that the time spent has doubled.
static bool log_is_due(const tli_progress *progress, uint64_t done, uint64_t total, double now) {
    if (now - progress->last_shown < MIN_LOG_INTERVAL) return false;
    if (total) return done < total && done * 4 / total > progress->quarters_logged;
    return now - progress->last_shown > progress->last_shown - progress->began;
}

void tli_progress_show(tli_progress *progress, uint64_t done, uint64_t total) {
    double now = tli_clock_now();
    if (total && total < done) total = done;
    bool bar_is_due = (done && done == total) || now - progress->last_shown >= BAR_INTERVAL;
    if (!(progress->terminal ? bar_is_due : log_is_due(progress, done, total, now))) return;
    char text[128];
    describe(text, sizeof text, done, total, now - progress->began);
    if (progress->terminal) draw_bar(text, done, total);
    else tl_log(TL_LOG_INFO, "recording '%s': %s", progress->path, text);
    progress->bar_showing = progress->terminal;
    progress->last_shown = now;
    if (total) progress->quarters_logged = done * 4 / total;
}

void tli_progress_hide(tli_progress *progress) {
    if (progress->bar_showing) (void)fputs("\033[K", stderr);
    progress->bar_showing = false;
}

void tli_progress_end(tli_progress *progress, uint64_t done) {
    tli_progress_hide(progress);
    tl_log(TL_LOG_INFO, "wrote '%s': %" PRIu64 " frames in %.1f s", progress->path, done,
           tli_clock_now() - progress->began);
}
