// Input state. Events gather in `incoming`; a tick takes all of them at its start, and each fixed step
// takes what the ticks since the step before have taken.
#pragma once

#include "base/array.h"

#include <talus/gamepad.h>
#include <talus/input.h>

enum {
    TLI_KEY_COUNT = TL_MOUSE_FORWARD + 1,
    TLI_BUTTON_COUNT = TL_GAMEPAD_LEFT + 1,
    TLI_AXIS_COUNT = TL_GAMEPAD_RIGHT_TRIGGER + 1,
    TLI_GAMEPAD_NAME_SIZE = 128,
};

// Followed by a zero unless empty.
typedef TLI_ARRAY(char) tli_input_text;

typedef struct {
    int pressed[TLI_BUTTON_COUNT], released[TLI_BUTTON_COUNT];
} tli_gamepad_changes;

// What adds up over a tick or a step.
typedef struct {
    int pressed[TLI_KEY_COUNT], released[TLI_KEY_COUNT], repeated[TLI_KEY_COUNT];
    tli_gamepad_changes gamepads[TL_MAX_GAMEPADS];
    tl_vec2 motion, scroll;
    tli_input_text typed, pasted;
} tli_input_changes;

typedef struct {
    bool connected;
    bool held[TLI_BUTTON_COUNT];
    float axes[TLI_AXIS_COUNT];
    char name[TLI_GAMEPAD_NAME_SIZE];
} tli_gamepad_pose;

// What lasts until an event changes it.
typedef struct {
    bool held[TLI_KEY_COUNT];
    bool cursor_seen, blurred;
    tl_vec2 cursor;
    tli_gamepad_pose gamepads[TL_MAX_GAMEPADS];
} tli_input_pose;

// The events that had an effect, in order. Each owns its text.
typedef TLI_ARRAY(tl_input_event) tli_input_events;

struct tl_input {
    tli_input_pose pose, incoming_pose;
    tli_input_changes incoming, tick, unstepped, step;
    tli_input_events incoming_events, tick_events;
    bool cursor_continues;        // the incoming cursor is where the next move starts from
    bool in_step, has_stepped;    // in this tick
    bool is_deaf;                 // to all but a replay
    bool is_taken[TLI_KEY_COUNT]; // see tl_input_take
};

static inline bool tli_is_key(tl_key key) { return key > TL_KEY_NONE && key <= TL_MOUSE_FORWARD; }
static inline bool tli_is_gamepad(int gamepad) { return gamepad >= 0 && gamepad < TL_MAX_GAMEPADS; }
static inline bool tli_is_button(int button) { return button > 0 && button < TLI_BUTTON_COUNT; }
static inline bool tli_is_axis(int axis) { return axis > 0 && axis < TLI_AXIS_COUNT; }

// ---- input.c: from one tick or step to the next ----

// `centre` stands in for a pointer that was never seen.
void tli_input_begin_tick(tl_input *input, tl_vec2 centre);
void tli_input_begin_step(tl_input *input);
void tli_input_end_step(tl_input *input);
void tli_input_free(void *resource);
// What the getters read. A NULL input reads as one that nobody touches.
const tli_input_pose *tli_input_now(const tl_input *input);
const tli_input_changes *tli_input_lately(const tl_input *input);
bool tli_input_text_add(tli_input_text *text, const char *more, size_t length);

// ---- apply.c: what each event does ----

// For a backend, whose key may be unknown and whose text may not be UTF-8. False if memory ran out.
bool tli_input_apply(tl_input *input, tl_input_event event);
void tli_input_type(tl_input *input, uint32_t code_point);
void tli_input_release_keys(tl_input *input);
