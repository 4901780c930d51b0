// The gamepads that are plugged in. Platforms give no events for them, only a state to read at each poll,
// under an index of their own that other devices share. This turns the differences into events, so what
// the app injected stays until the device itself moves.
#pragma once

#include "window/input.h"

enum { TLI_MAX_DEVICES = 16 };

typedef struct {
    tli_gamepad_pose last; // connected only once it has a number
    int gamepad;
} tli_device;

typedef struct {
    tli_device at[TLI_MAX_DEVICES];
} tli_devices;

void tli_devices_report(tli_devices *devices, int index, const tli_gamepad_pose *now, tl_input *input);
