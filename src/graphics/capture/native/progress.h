// How far a recording has come: a bar on a terminal, and otherwise a few lines in the log.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *path; // borrowed
    bool terminal, bar_showing;
    double began, last_shown; // seconds
    uint64_t quarters_logged;
} tli_progress;

tli_progress tli_progress_begin(const char *path);

// `total` is 0 where it is not known.
void tli_progress_show(tli_progress *progress, uint64_t done, uint64_t total);

// Wipes the bar, to make room for a message.
void tli_progress_hide(tli_progress *progress);

void tli_progress_end(tli_progress *progress, uint64_t done);
