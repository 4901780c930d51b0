// What each event does to the incoming state. One that changes something is also listed, with only the
// fields that its kind uses, so that the list replays to the same state.
#include "window/input.h"

#include "base/text.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static bool list(tl_input *input, tl_input_event event) {
    tli_input_events *events = &input->incoming_events;
    if (!tli_array_reserve(events, events->count + 1)) return false;
    if (event.text) {
        event.text = tli_text_copy(event.text);
        if (!event.text) return false;
    }
    events->items[events->count++] = event;
    return true;
}

// ---- Keys and the mouse ----

static bool set_key(tl_input *input, tl_key key, bool held) {
    if (!tli_is_key(key) || input->incoming_pose.held[key] == held) return true;
    input->incoming_pose.held[key] = held;
    if (held) input->incoming.pressed[key]++;
    else input->incoming.released[key]++;
    return list(input, (tl_input_event){.kind = held ? TL_INPUT_PRESS : TL_INPUT_RELEASE, .key = key});
}

static bool repeat_key(tl_input *input, tl_key key) {
    if (!tli_is_key(key) || !input->incoming_pose.held[key]) return true;
    input->incoming.repeated[key]++;
    return list(input, (tl_input_event){.kind = TL_INPUT_REPEAT, .key = key});
}

void tli_input_release_keys(tl_input *input) {
    for (int key = 0; key < TLI_KEY_COUNT && !input->is_deaf; key++) set_key(input, (tl_key)key, false);
}

static bool set_blurred(tl_input *input, bool blurred) {
    if (blurred) tli_input_release_keys(input);
    if (input->incoming_pose.blurred == blurred) return true;
    input->incoming_pose.blurred = blurred;
    return list(input, (tl_input_event){.kind = blurred ? TL_INPUT_BLUR : TL_INPUT_FOCUS});
}

static bool move_cursor(tl_input *input, float x, float y) {
    tli_input_pose *pose = &input->incoming_pose;
    if (input->cursor_continues) {
        input->incoming.motion.x += x - pose->cursor.x;
        input->incoming.motion.y += y - pose->cursor.y;
    }
    pose->cursor = (tl_vec2){x, y};
    pose->cursor_seen = input->cursor_continues = true;
    return list(input, (tl_input_event){.kind = TL_INPUT_CURSOR, .x = x, .y = y});
}

static bool lose_cursor(tl_input *input) {
    input->cursor_continues = false;
    return list(input, (tl_input_event){.kind = TL_INPUT_LEAVE});
}

static bool add_amount(tl_input *input, tl_vec2 *sum, tl_input_event event) {
    sum->x += event.x;
    sum->y += event.y;
    return list(input, (tl_input_event){.kind = event.kind, .x = event.x, .y = event.y});
}

// ---- Text ----

static bool is_control(uint32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0);
}

// Reads the code point at `*at`, and moves past it. Another program's clipboard may hold any bytes.
static uint32_t next_code_point(const char *text, size_t size, size_t *at) {
    uint32_t code_point = 0;
    size_t length = tli_utf8_decode(text + *at, size - *at, &code_point);
    *at += length > 0 ? length : 1;
    return length > 0 ? code_point : REPLACEMENT_CHARACTER;
}

// Typed text has no control characters. Pasted text keeps them, and ends its lines with "\n" alone.
static bool add_text(tl_input *input, tl_input_kind kind, const char *text) {
    tli_input_text *sum = kind == TL_INPUT_TEXT ? &input->incoming.typed : &input->incoming.pasted;
    size_t start = sum->count, size = strlen(text);
    for (size_t at = 0; at < size;) {
        uint32_t code_point = next_code_point(text, size, &at);
        if (kind == TL_INPUT_TEXT && is_control(code_point)) continue;
        if (code_point == '\r' && text[at] == '\n') continue;
        char bytes[4];
        size_t length = tli_utf8_encode(code_point == '\r' ? '\n' : code_point, bytes);
        if (!tli_input_text_add(sum, bytes, length)) return false;
    }
    return sum->count == start || list(input, (tl_input_event){.kind = kind, .text = sum->items + start});
}

void tli_input_type(tl_input *input, uint32_t code_point) {
    char text[5] = {0};
    tli_utf8_encode(code_point, text);
    tli_input_apply(input, (tl_input_event){.kind = TL_INPUT_TEXT, .text = text});
}

// ---- Gamepads ----

static bool set_button(tl_input *input, int gamepad, int button, bool held) {
    tli_gamepad_pose *pose = &input->incoming_pose.gamepads[gamepad];
    if (pose->held[button] == held) return true;
    pose->held[button] = held;
    if (held) input->incoming.gamepads[gamepad].pressed[button]++;
    else input->incoming.gamepads[gamepad].released[button]++;
    tl_input_kind kind = held ? TL_INPUT_GAMEPAD_PRESS : TL_INPUT_GAMEPAD_RELEASE;
    return list(input, (tl_input_event){.kind = kind, .gamepad = gamepad, .control = button});
}

static bool set_axis(tl_input *input, int gamepad, int axis, float value) {
    tli_gamepad_pose *pose = &input->incoming_pose.gamepads[gamepad];
    float least = axis >= TL_GAMEPAD_LEFT_TRIGGER ? 0 : -1;
    value = fminf(fmaxf(value, least), 1);
    if (pose->axes[axis] == value) return true;
    pose->axes[axis] = value;
    return list(input, (tl_input_event){
                           .kind = TL_INPUT_GAMEPAD_AXIS, .x = value, .gamepad = gamepad, .control = axis});
}

static bool connect_gamepad(tl_input *input, int gamepad, const char *name) {
    tli_gamepad_pose *pose = &input->incoming_pose.gamepads[gamepad];
    size_t length = strlen(name);
    if (length >= sizeof pose->name) length = sizeof pose->name - 1;
    length = tli_utf8_valid_length(name, length);
    memcpy(pose->name, name, length);
    pose->name[length] = '\0';
    pose->connected = true;
    return list(input,
                (tl_input_event){.kind = TL_INPUT_GAMEPAD_CONNECT, .text = pose->name, .gamepad = gamepad});
}

static bool disconnect_gamepad(tl_input *input, int gamepad) {
    for (int button = 1; button < TLI_BUTTON_COUNT; button++) set_button(input, gamepad, button, false);
    for (int axis = 1; axis < TLI_AXIS_COUNT; axis++) set_axis(input, gamepad, axis, 0);
    input->incoming_pose.gamepads[gamepad] = (tli_gamepad_pose){0};
    return list(input, (tl_input_event){.kind = TL_INPUT_GAMEPAD_DISCONNECT, .gamepad = gamepad});
}

bool tli_input_apply(tl_input *input, tl_input_event event) {
    if (input->is_deaf) return true;
    switch (event.kind) {
    case TL_INPUT_PRESS: return set_key(input, event.key, true);
    case TL_INPUT_RELEASE: return set_key(input, event.key, false);
    case TL_INPUT_REPEAT: return repeat_key(input, event.key);
    case TL_INPUT_FOCUS: return set_blurred(input, false);
    case TL_INPUT_BLUR: return set_blurred(input, true);
    case TL_INPUT_CURSOR: return move_cursor(input, event.x, event.y);
    case TL_INPUT_LEAVE: return lose_cursor(input);
    case TL_INPUT_MOTION: return add_amount(input, &input->incoming.motion, event);
    case TL_INPUT_SCROLL: return add_amount(input, &input->incoming.scroll, event);
    case TL_INPUT_TEXT:
    case TL_INPUT_PASTE: return add_text(input, event.kind, event.text ? event.text : "");
    case TL_INPUT_GAMEPAD_CONNECT:
        return connect_gamepad(input, event.gamepad, event.text ? event.text : "Gamepad");
    case TL_INPUT_GAMEPAD_DISCONNECT: return disconnect_gamepad(input, event.gamepad);
    case TL_INPUT_GAMEPAD_PRESS: return set_button(input, event.gamepad, event.control, true);
    case TL_INPUT_GAMEPAD_RELEASE: return set_button(input, event.gamepad, event.control, false);
    case TL_INPUT_GAMEPAD_AXIS: return set_axis(input, event.gamepad, event.control, event.x);
    }
    return true;
}
