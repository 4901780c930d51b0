// Input state. Events gather in `incoming`; a tick takes all of them at its start, and each fixed step
// takes what the ticks since the step before have taken.
#pragma once

#include "base/array.h"

#include <talus/input.h>

enum { TLI_KEY_COUNT = TL_MOUSE_FORWARD + 1 };

typedef enum {
    TLI_EVENT_PRESS = TL_INPUT_PRESS,
    TLI_EVENT_RELEASE = TL_INPUT_RELEASE,
    TLI_EVENT_CURSOR = TL_INPUT_CURSOR,
    TLI_EVENT_MOTION = TL_INPUT_MOTION,
    TLI_EVENT_SCROLL = TL_INPUT_SCROLL,
    TLI_EVENT_CHARACTER = TL_INPUT_TEXT,
    TLI_EVENT_LEAVE = 7, // the pointer's next position is a jump, and no motion
    TLI_EVENT_BLUR = 8,  // the keyboard went elsewhere
} tli_event_kind;

// What a backend reports.
typedef struct {
    tli_event_kind kind;
    uint32_t code; // a tl_key or a code point
    float x, y;
} tli_event;

typedef struct {
    int pressed[TLI_KEY_COUNT], released[TLI_KEY_COUNT];
    tl_vec2 motion, scroll;
    TLI_ARRAY(char) text; // followed by a zero unless empty
} tli_input_changes;

typedef struct {
    bool held[TLI_KEY_COUNT];
    bool cursor_seen;
    tl_vec2 cursor;
} tli_input_pose;

struct tl_input {
    tli_input_pose pose, incoming_pose;
    tli_input_changes incoming, tick, unstepped, step;
    bool cursor_continues; // the incoming cursor is where the next move starts from
    bool in_step;
};

void tli_input_apply(tl_input *input, tli_event event);
// `centre` stands in for a pointer that was never seen.
void tli_input_begin_tick(tl_input *input, tl_vec2 centre);
void tli_input_begin_step(tl_input *input);
void tli_input_end_step(tl_input *input);
void tli_input_free(void *resource);
