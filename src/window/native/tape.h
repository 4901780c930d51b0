// A run's input as a text file. docs/replay.md has the format.
#pragma once

#include "base/array.h"

#include <stdio.h>
#include <talus/input.h>

enum { TLI_TAPE_VERSION = 1, TLI_MAX_TAPE_SIZE = 256 << 20 };

typedef struct {
    uint32_t width, height;
    float scale;
    bool close_requested;
} tli_tape_window;

typedef struct {
    double delta;
    size_t events_end; // its events start where those of the tick before end
    tli_tape_window window;
} tli_tape_tick;

typedef struct {
    char *text; // the file, which the events' texts point into
    uint32_t fps;
    tli_tape_window window; // before the first tick
    TLI_ARRAY(tli_tape_tick) ticks;
    TLI_ARRAY(tl_input_event) events;
    bool is_inspected; // from the start
    bool is_whole;
} tli_tape;

// ---- tape_words.c ----

// How an event is written: its name, then a letter for each value. `k` is a key, `x` and `y` are numbers, `t`
// is a text, `g` a gamepad, `b` one of its buttons and `a` one of its axes.
typedef struct {
    const char *name, *values;
} tli_event_form;

enum { TLI_EVENT_KIND_COUNT = TL_INPUT_GAMEPAD_AXIS + 1 };
extern const tli_event_form tli_event_forms[TLI_EVENT_KIND_COUNT];

// For `k`, `b` or `a`: the names of its values, from 1, and then NULL.
const char *const *tli_names_for(char letter);

// ---- tape_read.c ----

// A file that is cut short gives its whole ticks. Free the tape, whatever the result.
bool tli_tape_read(tli_tape *tape, const char *path);
void tli_tape_free(tli_tape *tape);

// ---- tape_write.c. The stream keeps any failure. ----

void tli_tape_write_start(FILE *file, uint32_t fps, tli_tape_window window, bool is_inspected);
void tli_tape_write_tick(FILE *file, const tl_input *input, tli_tape_window before, tli_tape_window now,
                         double delta);
void tli_tape_write_end(FILE *file);
