// Prints repeats, pastes and gamepads, for input.test.js to read. C copies a text, and P asks for a paste.
#include <stdio.h>
#include <string.h>
#include <talus/talus.h>

static void report_gamepad(const tl_input *input, tl_input_event event) {
    int pad = event.gamepad;
    switch (event.kind) {
    case TL_INPUT_GAMEPAD_CONNECT: printf("pad %d is %s\n", pad, tl_gamepad_name(input, pad)); break;
    case TL_INPUT_GAMEPAD_DISCONNECT: printf("pad %d left\n", pad); break;
    case TL_INPUT_GAMEPAD_PRESS: printf("pad %d pressed %d\n", pad, event.control); break;
    case TL_INPUT_GAMEPAD_RELEASE: printf("pad %d released %d\n", pad, event.control); break;
    case TL_INPUT_GAMEPAD_AXIS:
        printf("pad %d axis %d at %d%%\n", pad, event.control, (int)(event.x * 100));
        break;
    default: break;
    }
}

TL_SYSTEM(report, read(tl_input, input), write(tl_window, window), local(bool, started)) {
    if (!*started) puts("started");
    *started = true;
    for (size_t i = 0; i < tl_input_event_count(input); i++)
        report_gamepad(input, tl_input_event_at(input, i));

    for (int i = 0; i < tl_input_pressed(input, TL_KEY_LEFT); i++) puts("left pressed");
    for (int i = 0; i < tl_input_repeated(input, TL_KEY_LEFT); i++) puts("left repeated");
    if (tl_input_released(input, TL_KEY_LEFT)) puts("left released");
    if (*tl_input_text(input)) printf("typed %s\n", tl_input_text(input));

    const char *pasted = tl_input_pasted(input);
    if (*pasted) printf("pasted %zu bytes: %.20s\n", strlen(pasted), pasted);
    if (tl_input_pressed(input, TL_KEY_C)) tl_window_copy(window, "\xCF\x80 = <b>3.14</b>");
    if (tl_input_pressed(input, TL_KEY_P)) tl_window_paste(window);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    tl_add_system(app, TL_UPDATE, report);
    return tl_app_run(app);
}
