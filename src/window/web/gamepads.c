#include "window/web/gamepads.h"

// Takes the state of all pads, for the calls below.
void tli_js_gamepads_sample(void);
// False if no pad with the standard layout has this index. The arrays are indexed by Talus's enums, and
// stay as they are while the page lacks the focus.
bool tli_js_gamepad(int index, bool *held, float *axes, char *name, size_t name_size);

void tli_page_poll_gamepads(tli_devices *devices, tl_input *input) {
    tli_js_gamepads_sample();
    for (int index = 0; index < TLI_MAX_DEVICES; index++) {
        tli_gamepad_pose pose = {0};
        pose.connected = tli_js_gamepad(index, pose.held, pose.axes, pose.name, sizeof pose.name);
        tli_devices_report(devices, index, &pose, input);
    }
}
