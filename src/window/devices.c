#include "window/devices.h"

#include <string.h>

// Gives the device the lowest free number. With none free, it tries again at the next poll.
static void plug_in(tli_device *device, const char *name, tl_input *input) {
    for (int gamepad = 0; gamepad < TL_MAX_GAMEPADS; gamepad++) {
        if (input->incoming_pose.gamepads[gamepad].connected) continue;
        tli_input_apply(input,
                        (tl_input_event){.kind = TL_INPUT_GAMEPAD_CONNECT, .text = name, .gamepad = gamepad});
        *device = (tli_device){.last.connected = true, .gamepad = gamepad};
        return;
    }
}

static void report_changes(const tli_device *device, const tli_gamepad_pose *now, tl_input *input) {
    for (int button = 1; button < TLI_BUTTON_COUNT; button++) {
        if (now->held[button] == device->last.held[button]) continue;
        tl_input_kind kind = now->held[button] ? TL_INPUT_GAMEPAD_PRESS : TL_INPUT_GAMEPAD_RELEASE;
        tli_input_apply(input, (tl_input_event){.kind = kind, .gamepad = device->gamepad, .control = button});
    }
    for (int axis = 1; axis < TLI_AXIS_COUNT; axis++) {
        if (now->axes[axis] == device->last.axes[axis]) continue;
        tli_input_apply(input, (tl_input_event){.kind = TL_INPUT_GAMEPAD_AXIS,
                                                .x = now->axes[axis],
                                                .gamepad = device->gamepad,
                                                .control = axis});
    }
}

// The app can take a device's number away, by injecting a disconnection.
static void forget_lost_numbers(tli_devices *devices, const tl_input *input) {
    for (int i = 0; i < TLI_MAX_DEVICES; i++) {
        tli_device *device = &devices->at[i];
        if (!input->incoming_pose.gamepads[device->gamepad].connected) device->last.connected = false;
    }
}

void tli_devices_report(tli_devices *devices, int index, const tli_gamepad_pose *now, tl_input *input) {
    tli_device *device = &devices->at[index];
    if (!now->connected && !device->last.connected) return;
    forget_lost_numbers(devices, input);

    bool gone = !now->connected || strcmp(now->name, device->last.name) != 0;
    if (device->last.connected && gone) {
        tli_input_apply(input,
                        (tl_input_event){.kind = TL_INPUT_GAMEPAD_DISCONNECT, .gamepad = device->gamepad});
        device->last.connected = false;
    }
    if (now->connected && !device->last.connected) plug_in(device, now->name, input);
    if (!device->last.connected) return;
    report_changes(device, now, input);
    device->last = *now;
}
