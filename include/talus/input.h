/// Keyboard and mouse, a resource that the graphics plugin adds, in headless runs too. It changes only
/// between ticks. "Lately" below means since the tick before or, in the fixed stages, since the step
/// before: so each press, and each bit of motion, scroll and text, is seen by exactly one tick and by
/// exactly one fixed step. Positions are in the frame's pixels, from its top left corner, with y down.
/// `talus/gamepad.h` reads gamepads from the same resource.
#pragma once

#include <talus/base.h>
#include <talus/type.h>
#include <talus/vector.h>

TL_BEGIN_DECLS

/// The state of keyboard, mouse and gamepads. Use it as `read(tl_input, input)`.
typedef struct tl_input tl_input;
TL_OPAQUE_TYPE(tl_input);

/// A key or a mouse button. Keys are places, whatever the layout prints on them, so W, A, S and D keep
/// their shape on a French keyboard; for characters use `tl_input_text`.
// clang-format off
typedef enum {
    /// No key. It is never held.
    TL_KEY_NONE = 0,
    /// Letters, by their place on a US keyboard.
    TL_KEY_A = 1, TL_KEY_B, TL_KEY_C, TL_KEY_D, TL_KEY_E, TL_KEY_F, TL_KEY_G, TL_KEY_H, TL_KEY_I, TL_KEY_J,
    TL_KEY_K, TL_KEY_L, TL_KEY_M, TL_KEY_N, TL_KEY_O, TL_KEY_P, TL_KEY_Q, TL_KEY_R, TL_KEY_S, TL_KEY_T,
    TL_KEY_U, TL_KEY_V, TL_KEY_W, TL_KEY_X, TL_KEY_Y, TL_KEY_Z,
    /// The row of digits.
    TL_KEY_0 = 27, TL_KEY_1, TL_KEY_2, TL_KEY_3, TL_KEY_4, TL_KEY_5, TL_KEY_6, TL_KEY_7, TL_KEY_8, TL_KEY_9,
    /// Function keys.
    TL_KEY_F1 = 37, TL_KEY_F2, TL_KEY_F3, TL_KEY_F4, TL_KEY_F5, TL_KEY_F6, TL_KEY_F7, TL_KEY_F8, TL_KEY_F9,
    TL_KEY_F10, TL_KEY_F11, TL_KEY_F12,
    /// The numeric keypad.
    TL_KEY_PAD_0 = 49, TL_KEY_PAD_1, TL_KEY_PAD_2, TL_KEY_PAD_3, TL_KEY_PAD_4, TL_KEY_PAD_5, TL_KEY_PAD_6,
    TL_KEY_PAD_7, TL_KEY_PAD_8, TL_KEY_PAD_9, TL_KEY_PAD_DECIMAL, TL_KEY_PAD_DIVIDE, TL_KEY_PAD_MULTIPLY,
    TL_KEY_PAD_SUBTRACT, TL_KEY_PAD_ADD, TL_KEY_PAD_ENTER, TL_KEY_PAD_EQUAL,
    /// Punctuation. `TL_KEY_ISO_BACKSLASH` is the key beside left shift that US keyboards lack.
    TL_KEY_SPACE = 66, TL_KEY_APOSTROPHE, TL_KEY_COMMA, TL_KEY_MINUS, TL_KEY_PERIOD, TL_KEY_SLASH,
    TL_KEY_SEMICOLON, TL_KEY_EQUAL, TL_KEY_LEFT_BRACKET, TL_KEY_BACKSLASH, TL_KEY_RIGHT_BRACKET,
    TL_KEY_GRAVE, TL_KEY_ISO_BACKSLASH,
    /// Editing and moving.
    TL_KEY_ESCAPE = 79, TL_KEY_ENTER, TL_KEY_TAB, TL_KEY_BACKSPACE, TL_KEY_INSERT, TL_KEY_DELETE,
    TL_KEY_RIGHT, TL_KEY_LEFT, TL_KEY_DOWN, TL_KEY_UP, TL_KEY_PAGE_UP, TL_KEY_PAGE_DOWN, TL_KEY_HOME,
    TL_KEY_END,
    /// Locks and system keys.
    TL_KEY_CAPS_LOCK = 93, TL_KEY_SCROLL_LOCK, TL_KEY_NUM_LOCK, TL_KEY_PRINT_SCREEN, TL_KEY_PAUSE,
    TL_KEY_MENU,
    /// Modifiers. Super is the Windows or Command key.
    TL_KEY_LEFT_SHIFT = 99, TL_KEY_LEFT_CONTROL, TL_KEY_LEFT_ALT, TL_KEY_LEFT_SUPER, TL_KEY_RIGHT_SHIFT,
    TL_KEY_RIGHT_CONTROL, TL_KEY_RIGHT_ALT, TL_KEY_RIGHT_SUPER,
    /// Mouse buttons.
    TL_MOUSE_LEFT = 107, TL_MOUSE_RIGHT, TL_MOUSE_MIDDLE, TL_MOUSE_BACK, TL_MOUSE_FORWARD,
} tl_key;
// clang-format on

/// Whether the key is down. Losing the focus releases every key.
TL_API bool tl_input_held(const tl_input *input, tl_key key);

/// How often the key went down lately, even if it is up again. Auto-repeat does not count.
TL_API int tl_input_pressed(const tl_input *input, tl_key key);

/// How often the key came up lately.
TL_API int tl_input_released(const tl_input *input, tl_key key);

/// How often the held key repeated lately, at the delay and rate that the user set for typing. Add
/// `tl_input_pressed` to step through a menu or a text.
TL_API int tl_input_repeated(const tl_input *input, tl_key key);

/// Where the pointer was last seen; the centre of the frame until then. It can lie outside the frame
/// during a drag, and stays put during a grab.
TL_API tl_vec2 tl_input_cursor(const tl_input *input);

/// How far the mouse moved lately. During a grab it is unbounded and, where the platform allows, raw:
/// in the device's own counts, without acceleration.
TL_API tl_vec2 tl_input_motion(const tl_input *input);

/// How far the wheel turned lately, in notches: y is positive away from the user, x to the right.
TL_API tl_vec2 tl_input_scroll(const tl_input *input);

/// The characters typed lately, in UTF-8, with layout, dead keys and auto-repeat applied and without
/// control characters. Never NULL. It lives until the calling system returns.
TL_API const char *tl_input_text(const tl_input *input);

/// The text pasted lately, by the platform's shortcut or by `tl_window_paste`: UTF-8, with "\n" ending
/// its lines. Never NULL. It lives until the calling system returns.
TL_API const char *tl_input_pasted(const tl_input *input);

/// What an event does, and which fields of `tl_input_event` it uses.
typedef enum {
    TL_INPUT_PRESS = 1,            ///< `key` goes down.
    TL_INPUT_RELEASE = 2,          ///< `key` comes up.
    TL_INPUT_CURSOR = 3,           ///< The pointer moves to `x`, `y`, which also counts as motion.
    TL_INPUT_MOTION = 4,           ///< The mouse moves by `x`, `y` and the pointer stays, as during a grab.
    TL_INPUT_SCROLL = 5,           ///< The wheel turns by `x`, `y`.
    TL_INPUT_TEXT = 6,             ///< `text` is typed.
    TL_INPUT_LEAVE = 7,            ///< The pointer leaves the window, so its next position is no motion.
    TL_INPUT_REPEAT = 8,           ///< `key` repeats, if it is held.
    TL_INPUT_PASTE = 9,            ///< `text` is pasted.
    TL_INPUT_FOCUS = 10,           ///< The window gains the focus.
    TL_INPUT_BLUR = 11,            ///< The window loses the focus, which releases every key.
    TL_INPUT_GAMEPAD_CONNECT = 12, ///< `gamepad` is plugged in; `text` may name it.
    TL_INPUT_GAMEPAD_DISCONNECT = 13, ///< `gamepad` is unplugged.
    TL_INPUT_GAMEPAD_PRESS = 14,      ///< The button `control` of `gamepad` goes down.
    TL_INPUT_GAMEPAD_RELEASE = 15,    ///< The button `control` of `gamepad` comes up.
    TL_INPUT_GAMEPAD_AXIS = 16,       ///< The axis `control` of `gamepad` moves to `x`, kept in its range.
} tl_input_kind;

/// One thing that a user could do.
typedef struct {
    tl_input_kind kind; ///< What happens.
    tl_key key;         ///< The key or button.
    float x, y;         ///< The position or the amount.
    const char *text;   ///< UTF-8; copied.
    int gamepad;        ///< The gamepad's number.
    int control;        ///< A `tl_gamepad_button` or a `tl_gamepad_axis`.
} tl_input_event;

/// How many events this tick took, the user's and injected ones. The fixed stages see the same list.
TL_API size_t tl_input_event_count(const tl_input *input);

/// One of this tick's events, oldest first; all zero past the last. Injecting each tick's events into
/// another app gives it the same input. Its `text` lives until the calling system returns.
TL_API tl_input_event tl_input_event_at(const tl_input *input, size_t index);

/// Feeds in an event as if the user had caused it, for tests, replays and hosts with input of their own.
/// The next tick sees it. Fails on an unknown kind, key or control, a gamepad that is not connected, a
/// number that is not finite, or text that is not UTF-8.
TL_API bool tl_input_inject(tl_input *input, const tl_input_event *event);

/// What `tl_input_take` can take.
typedef enum { TL_INPUT_DEVICE_MOUSE = 1 << 0, TL_INPUT_DEVICE_KEYBOARD = 1 << 1 } tl_input_device;

/// For a user interface that lies over the app: hides this tick's events of some devices, joined with `|`,
/// from the systems that follow. A key that goes down meanwhile stays hidden until it is up again, so call
/// this on every tick, with zero too, before `TL_PRE_UPDATE`. `tl_input_cursor` goes on following the
/// pointer.
TL_API bool tl_input_take(tl_input *input, uint32_t devices);

TL_END_DECLS
