#include "imgui/user.h"

#include "base/thread.h"
#include "support/display.h"

#include <stdio.h>

tl_app *user_app(bool in_window) {
    if (in_window) test_display();
    tl_app *app = tl_app_new(&(tl_app_desc){
        .headless = !in_window, .width = 640, .height = 480, .fps = 20, .handle_errors = true});
    return app;
}

static bool is_headless(gpu_app *t) { return tl_get_resource(t->app, tl_settings)->headless; }

void tick(gpu_app *t, int count) {
    while (count-- > 0) {
        if (!is_headless(t)) tli_sleep(0.01);
        tl_app_set_delta(t->app, 0.05);
        gpu_app_tick(t);
    }
}

static void inject(gpu_app *t, tl_input_event event) {
    assert_true(tl_input_inject(tl_get_resource(t->app, tl_input), &event));
}

static void tap(gpu_app *t, bool with_control, tl_key key) {
    if (with_control) inject(t, (tl_input_event){TL_INPUT_PRESS, .key = TL_KEY_LEFT_CONTROL});
    inject(t, (tl_input_event){TL_INPUT_PRESS, .key = key});
    inject(t, (tl_input_event){TL_INPUT_RELEASE, .key = key});
    if (with_control) inject(t, (tl_input_event){TL_INPUT_RELEASE, .key = TL_KEY_LEFT_CONTROL});
}

#define XDOTOOL(...) assert_int_equal(TEST_RUN("xdotool", __VA_ARGS__).status, 0)

static void point_and_click(gpu_app *t, int x, int y, bool with_control) {
    char across[16], down[16];
    snprintf(across, sizeof across, "%d", x);
    snprintf(down, sizeof down, "%d", y);
    if (is_headless(t)) inject(t, (tl_input_event){TL_INPUT_CURSOR, .x = (float)x, .y = (float)y});
    else XDOTOOL("mousemove", across, down);
    tick(t, 2);
    if (is_headless(t)) tap(t, with_control, TL_MOUSE_LEFT);
    else if (with_control) XDOTOOL("keydown", "ctrl", "click", "1", "keyup", "ctrl");
    else XDOTOOL("click", "1");
    tick(t, 6);
}

void click(gpu_app *t, int x, int y) { point_and_click(t, x, y, false); }

void type(gpu_app *t, const char *text) {
    if (is_headless(t)) inject(t, (tl_input_event){TL_INPUT_TEXT, .text = text});
    else XDOTOOL("type", "--", text);
    tick(t, 12);
}

void stroke(gpu_app *t, bool with_control, tl_key key, const char *name) {
    if (is_headless(t)) tap(t, with_control, key);
    else XDOTOOL("key", name);
    tick(t, 5);
}

void enter(gpu_app *t, int x, int y, const char *text) {
    point_and_click(t, x, y, true);
    stroke(t, true, TL_KEY_A, "ctrl+a");
    type(t, text);
    stroke(t, false, TL_KEY_ENTER, "Return");
}
