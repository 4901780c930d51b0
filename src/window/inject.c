// Checks an event that comes from the app.
#include "window/input.h"

#include "base/utf8.h"

#include <talus/error.h>

#include <math.h>
#include <string.h>

#define REFUSE(...) tl_fail(TL_ERROR_ARGUMENT, "tl_input_inject: " __VA_ARGS__)

static bool check_key(const tl_input_event *event) {
    return tli_is_key(event->key) || REFUSE(".key is %d; use a tl_key", (int)event->key);
}

static bool check_numbers(const tl_input_event *event) {
    return (isfinite(event->x) && isfinite(event->y)) || REFUSE(".x and .y must be finite");
}

static bool check_text(const tl_input_event *event) {
    if (!event->text)
        return REFUSE("%s needs .text", event->kind == TL_INPUT_TEXT ? "TL_INPUT_TEXT" : "TL_INPUT_PASTE");
    size_t size = strlen(event->text), valid = tli_utf8_valid_length(event->text, size);
    return valid == size || REFUSE(".text is not UTF-8 at byte %zu", valid);
}

static bool check_gamepad(const tl_input_event *event) {
    return tli_is_gamepad(event->gamepad) ||
           REFUSE(".gamepad is %d; use 0 to %d", event->gamepad, TL_MAX_GAMEPADS - 1);
}

static bool check_connected(const tl_input *input, const tl_input_event *event) {
    if (!check_gamepad(event)) return false;
    return input->incoming_pose.gamepads[event->gamepad].connected ||
           REFUSE("gamepad %d is not connected; inject TL_INPUT_GAMEPAD_CONNECT first", event->gamepad);
}

static bool check_button(const tl_input_event *event) {
    return tli_is_button(event->control) || REFUSE(".control is %d; use a tl_gamepad_button", event->control);
}

static bool check_axis(const tl_input_event *event) {
    return tli_is_axis(event->control) || REFUSE(".control is %d; use a tl_gamepad_axis", event->control);
}

static bool check(const tl_input *input, const tl_input_event *event) {
    switch (event->kind) {
    case TL_INPUT_PRESS:
    case TL_INPUT_RELEASE:
    case TL_INPUT_REPEAT: return check_key(event) && check_numbers(event);
    case TL_INPUT_CURSOR:
    case TL_INPUT_MOTION:
    case TL_INPUT_SCROLL: return check_numbers(event);
    case TL_INPUT_TEXT:
    case TL_INPUT_PASTE: return check_text(event);
    case TL_INPUT_LEAVE:
    case TL_INPUT_FOCUS:
    case TL_INPUT_BLUR: return true;
    case TL_INPUT_GAMEPAD_CONNECT: return check_gamepad(event) && (!event->text || check_text(event));
    case TL_INPUT_GAMEPAD_DISCONNECT: return check_connected(input, event);
    case TL_INPUT_GAMEPAD_PRESS:
    case TL_INPUT_GAMEPAD_RELEASE: return check_connected(input, event) && check_button(event);
    case TL_INPUT_GAMEPAD_AXIS:
        return check_connected(input, event) && check_axis(event) && check_numbers(event);
    }
    return REFUSE(".kind is %d; use a tl_input_kind", (int)event->kind);
}

bool tl_input_inject(tl_input *input, const tl_input_event *event) {
    if (!input || !event) return REFUSE("the input or the event is NULL");
    return check(input, event) && tli_input_apply(input, *event);
}
