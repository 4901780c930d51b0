#include "window/input.h"

#include <math.h>

// Wide enough for a worn stick's drift.
#define DEAD_ZONE 0.2f

static const tli_gamepad_pose *pose_of(const tl_input *input, int gamepad) {
    static const tli_gamepad_pose absent;
    return tli_is_gamepad(gamepad) ? &tli_input_now(input)->gamepads[gamepad] : &absent;
}

static const tli_gamepad_changes *changes_of(const tl_input *input, int gamepad) {
    static const tli_gamepad_changes none;
    return tli_is_gamepad(gamepad) ? &tli_input_lately(input)->gamepads[gamepad] : &none;
}

bool tl_gamepad_connected(const tl_input *input, int gamepad) { return pose_of(input, gamepad)->connected; }

const char *tl_gamepad_name(const tl_input *input, int gamepad) { return pose_of(input, gamepad)->name; }

bool tl_gamepad_held(const tl_input *input, int gamepad, tl_gamepad_button button) {
    return tli_is_button((int)button) && pose_of(input, gamepad)->held[button];
}

int tl_gamepad_pressed(const tl_input *input, int gamepad, tl_gamepad_button button) {
    return tli_is_button((int)button) ? changes_of(input, gamepad)->pressed[button] : 0;
}

int tl_gamepad_released(const tl_input *input, int gamepad, tl_gamepad_button button) {
    return tli_is_button((int)button) ? changes_of(input, gamepad)->released[button] : 0;
}

float tl_gamepad_axis_value(const tl_input *input, int gamepad, tl_gamepad_axis axis) {
    return tli_is_axis((int)axis) ? pose_of(input, gamepad)->axes[axis] : 0;
}

static tl_vec2 without_dead_zone(float x, float y) {
    float length = sqrtf(x * x + y * y);
    if (length <= DEAD_ZONE) return (tl_vec2){0, 0};
    float lean = fminf((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1);
    return (tl_vec2){x / length * lean, y / length * lean};
}

tl_vec2 tl_gamepad_stick(const tl_input *input, int gamepad, tl_gamepad_button stick) {
    const float *axes = pose_of(input, gamepad)->axes;
    switch (stick) {
    case TL_GAMEPAD_LEFT_STICK: return without_dead_zone(axes[TL_GAMEPAD_LEFT_X], axes[TL_GAMEPAD_LEFT_Y]);
    case TL_GAMEPAD_RIGHT_STICK: return without_dead_zone(axes[TL_GAMEPAD_RIGHT_X], axes[TL_GAMEPAD_RIGHT_Y]);
    default: return (tl_vec2){0, 0};
    }
}
