#include "window/glfw/desktop.h"

#include <stdio.h>

_Static_assert(GLFW_JOYSTICK_LAST < TLI_MAX_DEVICES, "every joystick needs a place");

// GLFW lists buttons and axes in the same order, from 0, and its triggers rest at -1.
static void read_controls(tli_gamepad_pose *pose, const GLFWgamepadstate *state) {
    for (int button = 1; button < TLI_BUTTON_COUNT; button++)
        pose->held[button] = state->buttons[button - 1] == GLFW_PRESS;
    for (int axis = 1; axis < TLI_AXIS_COUNT; axis++) {
        float value = state->axes[axis - 1];
        pose->axes[axis] = axis >= TL_GAMEPAD_LEFT_TRIGGER ? (value + 1) / 2 : value;
    }
}

void tli_desktop_poll_gamepads(tli_desktop *desktop, tl_input *input) {
    for (int joystick = 0; joystick <= GLFW_JOYSTICK_LAST; joystick++) {
        GLFWgamepadstate state;
        tli_gamepad_pose pose = {.connected = glfwGetGamepadState(joystick, &state)};
        if (pose.connected) {
            const char *name = glfwGetGamepadName(joystick);
            snprintf(pose.name, sizeof pose.name, "%s", name ? name : "");
            // Without the focus, the user is playing something else.
            if (desktop->status.focused) read_controls(&pose, &state);
        }
        tli_devices_report(&desktop->gamepads, joystick, &pose, input);
    }
}
