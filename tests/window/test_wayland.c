// Real windows under Weston, which runs on the test's Xvfb so that xdotool can be the user.
#include "support/display.h"
#include "support/gpu_app.h"

#include "base/clock.h"
#include "base/thread.h"
#include "window/glfw/desktop.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 600, HEIGHT = 400 }; // of Weston's monitor

typedef struct {
    test_child weston;
    gpu_app app;
    tl_window *window;
    tl_input *input;
} desktop;

#define XDOTOOL(...) assert_int_equal(TEST_RUN("xdotool", __VA_ARGS__).status, 0)

#define TICK_UNTIL(t, condition)                                    \
    for (double deadline = tli_clock_now() + 30; !(condition);) {   \
        if (tli_clock_now() > deadline) fail_msg("%s", #condition); \
        tli_sleep(0.005);                                           \
        gpu_app_tick(&(t).app);                                     \
    }

static test_child start_weston(void) {
    test_display();
    const char *socket = test_path("wayland");
    setenv("XDG_RUNTIME_DIR", test_path(""), 1);
    test_child weston = TEST_SPAWN("weston", "--backend=x11-backend.so", "--use-pixman", "--no-config",
                                   "--idle-time=0", "--socket=wayland", "--width=600", "--height=400");
    for (int tries = 0; access(socket, F_OK) != 0; tries++) {
        assert_true(tries < 3000);
        tli_sleep(0.01);
    }
    setenv("WAYLAND_DISPLAY", "wayland", 1);
    return weston;
}

static desktop desktop_open(tl_graphics_desc desc) {
    if (!strstr(glfwGetVersionString(), "Wayland")) {
        print_message("this GLFW lacks Wayland; run scripts/setup test\n");
        skip();
    }
    alarm(120); // a present that blocks must fail the test, not hang it
    desktop t = {.weston = start_weston()};
    tl_app *app = tl_app_new(&(tl_app_desc){.width = 160, .height = 120, .threads = 1});
    tl_add_plugin(app, tl_graphics_plugin, &desc);
    t.app = gpu_app_start(app);
    t.window = tl_get_resource(app, tl_window);
    t.input = tl_get_resource(app, tl_input);
    assert_int_equal(tli_window_surface(t.window).kind, TLI_SURFACE_WAYLAND);
    // With no window manager, keys go to what is under the pointer.
    XDOTOOL("mousemove", "300", "200");
    TICK_UNTIL(t, tl_window_focused(t.window));
    return t;
}

static void desktop_close(desktop *t) {
    gpu_app_free(&t->app);
    test_stop(t->weston);
    assert_string_equal(test_log(), "");
}

// As the title bar's button does.
static void minimise(const desktop *t) {
    glfwIconifyWindow(((tli_desktop *)tli_window_surface(t->window).backend)->window);
}

TEST(a_minimised_window_ticks_on_and_comes_back) {
    for (int no_vsync = 0; no_vsync <= 1; no_vsync++) {
        desktop t = desktop_open((tl_graphics_desc){.no_vsync = no_vsync});
        minimise(&t);
        TICK_UNTIL(t, tl_window_width(t.window) == 0);
        assert_false(tl_frame_active(t.app.frame));
        XDOTOOL("key", "super+Tab");
        TICK_UNTIL(t, tl_window_width(t.window) == 160 && tl_frame_active(t.app.frame));
        minimise(&t);
        TICK_UNTIL(t, tl_window_width(t.window) == 0);
        desktop_close(&t);
    }
}

TEST(fullscreen_follows_the_compositor_and_the_app) {
    desktop t = desktop_open((tl_graphics_desc){0});
    XDOTOOL("key", "super+shift+f");
    TICK_UNTIL(t, tl_window_fullscreen(t.window));
    tl_window_set_fullscreen(t.window, false);
    TICK_UNTIL(t, !tl_window_fullscreen(t.window) && tl_window_width(t.window) == 160);
    tl_window_set_fullscreen(t.window, true);
    TICK_UNTIL(t, tl_window_fullscreen(t.window));
    assert_true(tl_window_width(t.window) == WIDTH && tl_window_height(t.window) == HEIGHT);
    tl_window_set_fullscreen(t.window, false);
    TICK_UNTIL(t, !tl_window_fullscreen(t.window) && tl_window_width(t.window) == 160);
    desktop_close(&t);
}

TEST(keys_repeat_and_the_clipboard_pastes) {
    desktop t = desktop_open((tl_graphics_desc){0});
    XDOTOOL("keydown", "Left");
    TICK_UNTIL(t, tl_input_repeated(t.input, TL_KEY_LEFT));
    XDOTOOL("keyup", "Left");
    tl_window_copy(t.window, "caf\xC3\xA9");
    // The text is on the clipboard only once the compositor has answered.
    TICK_UNTIL(t, tl_window_paste(t.window) && *tl_input_pasted(t.input));
    TICK_UNTIL(t, !*tl_input_pasted(t.input));
    XDOTOOL("key", "ctrl+v");
    TICK_UNTIL(t, strcmp(tl_input_pasted(t.input), "caf\xC3\xA9") == 0);
    desktop_close(&t);
}

TEST_MAIN(CASE(a_minimised_window_ticks_on_and_comes_back),
          CASE(fullscreen_follows_the_compositor_and_the_app), CASE(keys_repeat_and_the_clipboard_pastes))
