#include "window/native/tape.h"

#include "window/input.h"

const tli_event_form tli_event_forms[TLI_EVENT_KIND_COUNT] = {
    [TL_INPUT_PRESS] = {"press", "k"},
    [TL_INPUT_RELEASE] = {"release", "k"},
    [TL_INPUT_REPEAT] = {"repeat", "k"},
    [TL_INPUT_CURSOR] = {"cursor", "xy"},
    [TL_INPUT_MOTION] = {"motion", "xy"},
    [TL_INPUT_SCROLL] = {"scroll", "xy"},
    [TL_INPUT_LEAVE] = {"leave", ""},
    [TL_INPUT_TEXT] = {"text", "t"},
    [TL_INPUT_PASTE] = {"paste", "t"},
    [TL_INPUT_FOCUS] = {"focus", ""},
    [TL_INPUT_BLUR] = {"blur", ""},
    [TL_INPUT_GAMEPAD_CONNECT] = {"gamepad_connect", "gt"},
    [TL_INPUT_GAMEPAD_DISCONNECT] = {"gamepad_disconnect", "g"},
    [TL_INPUT_GAMEPAD_PRESS] = {"gamepad_press", "gb"},
    [TL_INPUT_GAMEPAD_RELEASE] = {"gamepad_release", "gb"},
    [TL_INPUT_GAMEPAD_AXIS] = {"gamepad_axis", "gax"},
};

// clang-format off
static const char *const KEYS[] = {
    "", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t",
    "u", "v", "w", "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "f1", "f2", "f3", "f4",
    "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12", "pad_0", "pad_1", "pad_2", "pad_3", "pad_4", "pad_5",
    "pad_6", "pad_7", "pad_8", "pad_9", "pad_decimal", "pad_divide", "pad_multiply", "pad_subtract",
    "pad_add", "pad_enter", "pad_equal", "space", "apostrophe", "comma", "minus", "period", "slash",
    "semicolon", "equal", "left_bracket", "backslash", "right_bracket", "grave", "iso_backslash", "escape",
    "enter", "tab", "backspace", "insert", "delete", "right", "left", "down", "up", "page_up", "page_down",
    "home", "end", "caps_lock", "scroll_lock", "num_lock", "print_screen", "pause", "menu", "left_shift",
    "left_control", "left_alt", "left_super", "right_shift", "right_control", "right_alt", "right_super",
    "mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward", NULL,
};
static const char *const BUTTONS[] = {
    "", "south", "east", "west", "north", "left_bumper", "right_bumper", "back", "start", "guide", "left_stick",
    "right_stick", "up", "right", "down", "left", NULL,
};
// clang-format on
static const char *const AXES[] = {"",        "left_x",       "left_y",        "right_x",
                                   "right_y", "left_trigger", "right_trigger", NULL};

_Static_assert(TLI_COUNT(KEYS) == TLI_KEY_COUNT + 1 && TLI_COUNT(BUTTONS) == TLI_BUTTON_COUNT + 1 &&
                   TLI_COUNT(AXES) == TLI_AXIS_COUNT + 1,
               "each key, button and axis needs a name");

const char *const *tli_names_for(char letter) {
    return letter == 'k' ? KEYS : letter == 'b' ? BUTTONS : AXES;
}
