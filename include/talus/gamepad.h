/// Gamepads, read from the `tl_input` resource. Every pad has one layout, with buttons named by their
/// place. A pad takes the lowest free number when it is plugged in, and keeps it until it is unplugged.
/// One that is absent reads as at rest, so a game for one player needs no check:
///
///     tl_vec2 walk = tl_gamepad_stick(input, 0, TL_GAMEPAD_LEFT_STICK);
///     if (tl_gamepad_pressed(input, 0, TL_GAMEPAD_SOUTH)) jump();
///
/// "Lately" means what it does in `talus/input.h`, whose `tl_input_inject` can play a pad.
#pragma once

#include <talus/input.h>

TL_BEGIN_DECLS

/// Gamepads are numbered from 0 to one less than this.
#define TL_MAX_GAMEPADS 8

/// A button of a gamepad.
typedef enum {
    TL_GAMEPAD_SOUTH = 1,        ///< A on an Xbox pad, and the cross on a PlayStation's.
    TL_GAMEPAD_EAST = 2,         ///< B, or the circle.
    TL_GAMEPAD_WEST = 3,         ///< X, or the square.
    TL_GAMEPAD_NORTH = 4,        ///< Y, or the triangle.
    TL_GAMEPAD_LEFT_BUMPER = 5,  ///< Above the left trigger.
    TL_GAMEPAD_RIGHT_BUMPER = 6, ///< Above the right trigger.
    TL_GAMEPAD_BACK = 7,         ///< Left of the centre: Back, Select or Share.
    TL_GAMEPAD_START = 8,        ///< Right of the centre: Start, Menu or Options.
    TL_GAMEPAD_GUIDE = 9,        ///< The logo, which the system may keep for itself.
    TL_GAMEPAD_LEFT_STICK = 10,  ///< The left stick, pushed in.
    TL_GAMEPAD_RIGHT_STICK = 11, ///< The right stick, pushed in.
    TL_GAMEPAD_UP = 12,          ///< Up on the direction pad.
    TL_GAMEPAD_RIGHT = 13,       ///< Right on the direction pad.
    TL_GAMEPAD_DOWN = 14,        ///< Down on the direction pad.
    TL_GAMEPAD_LEFT = 15,        ///< Left on the direction pad.
} tl_gamepad_button;

/// A part of a gamepad that moves by degrees. Each is 0 at rest.
typedef enum {
    TL_GAMEPAD_LEFT_X = 1,        ///< The left stick, from -1 at the left to 1 at the right.
    TL_GAMEPAD_LEFT_Y = 2,        ///< The left stick, from -1 at the top to 1 at the bottom.
    TL_GAMEPAD_RIGHT_X = 3,       ///< The right stick, from left to right.
    TL_GAMEPAD_RIGHT_Y = 4,       ///< The right stick, from top to bottom.
    TL_GAMEPAD_LEFT_TRIGGER = 5,  ///< From 0 to 1.
    TL_GAMEPAD_RIGHT_TRIGGER = 6, ///< From 0 to 1.
} tl_gamepad_axis;

/// Whether a pad has this number. A browser shows a pad only once one of its buttons was pressed.
TL_API bool tl_gamepad_connected(const tl_input *input, int gamepad);

/// What the system calls the pad, in UTF-8, or "" if there is none. It lives until the calling system
/// returns.
TL_API const char *tl_gamepad_name(const tl_input *input, int gamepad);

/// Whether the button is down. Unplugging the pad, or losing the focus, releases every button.
TL_API bool tl_gamepad_held(const tl_input *input, int gamepad, tl_gamepad_button button);

/// How often the button went down lately.
TL_API int tl_gamepad_pressed(const tl_input *input, int gamepad, tl_gamepad_button button);

/// How often the button came up lately.
TL_API int tl_gamepad_released(const tl_input *input, int gamepad, tl_gamepad_button button);

/// Where an axis is, as the pad reports it: a worn stick is not quite 0 at rest.
TL_API float tl_gamepad_axis_value(const tl_input *input, int gamepad, tl_gamepad_axis axis);

/// Where `TL_GAMEPAD_LEFT_STICK` or `TL_GAMEPAD_RIGHT_STICK` leans, with y down. It is zero within 0.2
/// of the centre, and from there its length grows evenly to at most 1.
TL_API tl_vec2 tl_gamepad_stick(const tl_input *input, int gamepad, tl_gamepad_button stick);

TL_END_DECLS
