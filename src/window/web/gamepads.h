// The page's gamepads, which gamepads.js reads.
#pragma once

#include "window/devices.h"

void tli_page_poll_gamepads(tli_devices *devices, tl_input *input);
