// Real windows on an Xvfb of the test's own, with xdotool as the user.
#include "support/display.h"
#include "support/gpu_app.h"

#include "base/thread.h"
#include "window/glfw/desktop.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAINT = 0x3366CC };

// What the ticks have seen in all.
typedef struct {
    int pressed[TL_MOUSE_FORWARD + 1], released[TL_MOUSE_FORWARD + 1], repeats;
    tl_vec2 motion, scroll;
    char text[64], pasted[64];
    int close_requests;
    bool drew;
} Seen;
TL_PRIVATE_TYPE(Seen);

TL_SYSTEM(watch, read(tl_input, input), read(tl_window, window), write(tl_frame, frame), write(Seen, seen)) {
    for (tl_key key = TL_KEY_A; key <= TL_MOUSE_FORWARD; key++) {
        seen->pressed[key] += tl_input_pressed(input, key);
        seen->released[key] += tl_input_released(input, key);
        seen->repeats += tl_input_repeated(input, key);
    }
    if (*tl_input_pasted(input)) snprintf(seen->pasted, sizeof seen->pasted, "%s", tl_input_pasted(input));
    seen->motion.x += tl_input_motion(input).x;
    seen->scroll.x += tl_input_scroll(input).x;
    seen->scroll.y += tl_input_scroll(input).y;
    strncat(seen->text, tl_input_text(input), sizeof seen->text - strlen(seen->text) - 1);
    seen->close_requests += tl_window_close_requested(window);
    seen->drew = tl_pass_end(tl_pass_begin(frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(PAINT)}));
}

static Display *display(void) {
    static Display *connection;
    const char *name = test_display();
    if (!connection) connection = XOpenDisplay(name);
    assert_non_null(connection);
    return connection;
}

typedef struct {
    gpu_app app;
    tl_window *window;
    tl_input *input;
    Seen *seen;
    Window id;
} desktop;

#define XDOTOOL(...) assert_int_equal(TEST_RUN("xdotool", __VA_ARGS__).status, 0)

#define TICK_UNTIL(t, condition)                       \
    for (int tries = 0; !(condition); tries++) {       \
        if (tries == 2000) fail_msg("%s", #condition); \
        tli_sleep(0.005);                              \
        gpu_app_tick(&(t).app);                        \
    }

static void give_focus(Window id) {
    XSetInputFocus(display(), id, RevertToNone, CurrentTime);
    XSync(display(), False);
}

static desktop desktop_open_sized(tl_graphics_desc desc, uint32_t width, uint32_t height) {
    display();
    tl_app *app = tl_app_new(&(tl_app_desc){.width = width, .height = height, .threads = 1});
    tl_add_plugin(app, tl_graphics_plugin, &desc);
    tl_insert_resource(app, Seen, .drew = false);
    tl_add_system(app, TL_RENDER, watch);
    desktop t = {gpu_app_start(app), tl_get_resource(app, tl_window), tl_get_resource(app, tl_input),
                 .seen = tl_get_resource(app, Seen)};
    t.id = tli_window_surface(t.window).id;
    give_focus(t.id);
    TICK_UNTIL(t, tl_window_focused(t.window));
    return t;
}

static desktop desktop_open(tl_graphics_desc desc) { return desktop_open_sized(desc, 160, 120); }

static void desktop_close(desktop *t) {
    gpu_app_free(&t->app);
    assert_string_equal(test_log(), "");
}

static bool is_painted_at(int x, int y) {
    XImage *image = XGetImage(display(), DefaultRootWindow(display()), x, y, 1, 1, AllPlanes, ZPixmap);
    unsigned long pixel = XGetPixel(image, 0, 0);
    XDestroyImage(image);
    return (pixel & 0xFFFFFF) == PAINT;
}

TEST(the_frame_reaches_the_screen_and_follows_resizes) {
    desktop t = desktop_open((tl_graphics_desc){0});
    TICK_UNTIL(t, is_painted_at(159, 119));
    assert_false(is_painted_at(160, 119));
    assert_true(tl_window_scale(t.window) == 1);
    XDOTOOL("getwindowfocus", "-f", "windowsize", "301", "203");
    TICK_UNTIL(t, tl_frame_width(t.app.frame) == 301 && is_painted_at(300, 202));
    tl_window_set_size(t.window, 1, 1);
    TICK_UNTIL(t, tl_frame_height(t.app.frame) == 1 && is_painted_at(0, 0));
    tl_window_set_vsync(t.window, false);
    tl_window_set_size(t.window, 64, 48);
    TICK_UNTIL(t, is_painted_at(63, 47));
    desktop_close(&t);
}

TEST(a_size_of_zero_is_refused_with_a_good_frame_after) {
    desktop t = desktop_open((tl_graphics_desc){0});
    assert_false(tl_window_set_size(t.window, 0, 0));
    assert_error(TL_ERROR_ARGUMENT, "cannot be 0x0");
    assert_false(tl_window_set_size(t.window, 100000, 1));
    assert_error(TL_ERROR_ARGUMENT, "from 1 to 16384");
    TICK_UNTIL(t, t.seen->drew && is_painted_at(159, 119));
    gpu_app_free(&t.app);
}

TEST(keys_and_text_arrive_even_inside_one_tick) {
    static const struct {
        const char *name;
        tl_key key;
    } KEYS[] = {{"z", TL_KEY_Z},         {"9", TL_KEY_9},
                {"F12", TL_KEY_F12},     {"KP_Enter", TL_KEY_PAD_ENTER},
                {"slash", TL_KEY_SLASH}, {"bracketright", TL_KEY_RIGHT_BRACKET},
                {"End", TL_KEY_END},     {"Up", TL_KEY_UP},
                {"Pause", TL_KEY_PAUSE}, {"Control_R", TL_KEY_RIGHT_CONTROL}};
    desktop t = desktop_open((tl_graphics_desc){0});
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        XDOTOOL("key", KEYS[i].name);
        TICK_UNTIL(t, t.seen->released[KEYS[i].key] == 1);
        assert_int_equal(t.seen->pressed[KEYS[i].key], 1);
    }
    XDOTOOL("type", "Hi!");
    TICK_UNTIL(t, strcmp(t.seen->text, "z9/]Hi!") == 0);
    desktop_close(&t);
}

TEST(a_held_key_repeats_and_is_pressed_once) {
    desktop t = desktop_open((tl_graphics_desc){0});
    XDOTOOL("keydown", "Left");
    TICK_UNTIL(t, t.seen->repeats >= 3);
    XDOTOOL("keyup", "Left");
    TICK_UNTIL(t, t.seen->released[TL_KEY_LEFT] == 1);
    assert_int_equal(t.seen->pressed[TL_KEY_LEFT], 1);
    desktop_close(&t);
}

TEST(another_programs_text_is_pasted_by_shortcut_or_on_request) {
    static const char TEXT[] = "caf\xC3\xA9\r\nau lait", PASTED[] = "caf\xC3\xA9\nau lait";
    desktop t = desktop_open((tl_graphics_desc){0});
    test_child owner = TEST_SPAWN("xclip", "-quiet", "-selection", "clipboard",
                                  test_write_file("text", TEXT, sizeof TEXT - 1));
    TICK_UNTIL(t, tl_window_paste(t.window) && *t.seen->pasted);
    assert_string_equal(t.seen->pasted, PASTED);
    gpu_app_tick(&t.app);

    t.seen->pasted[0] = '\0';
    XDOTOOL("key", "v", "key", "ctrl+c", "key", "ctrl+alt+v", "key", "End");
    TICK_UNTIL(t, t.seen->released[TL_KEY_END]);
    assert_string_equal(t.seen->pasted, "");
    static const char *const SHORTCUTS[] = {"ctrl+v", "shift+Insert"};
    for (size_t i = 0; i < TLI_COUNT(SHORTCUTS); i++) {
        t.seen->pasted[0] = '\0';
        XDOTOOL("key", SHORTCUTS[i]);
        TICK_UNTIL(t, strcmp(t.seen->pasted, PASTED) == 0);
    }
    test_stop(owner);
    desktop_close(&t);
}

static bool file_holds(const char *path, const char *text) {
    char *contents = test_read_file(path, NULL);
    bool holds = contents && strcmp(contents, text) == 0;
    free(contents);
    return holds;
}

TEST(another_program_can_paste_what_was_copied) {
    desktop t = desktop_open((tl_graphics_desc){0});
    assert_true(tl_window_copy(t.window, "\xCF\x80 = 3.14\n") && tl_window_paste(t.window));
    TICK_UNTIL(t, *t.seen->pasted);
    // The app must tick to answer it.
    const char *path = test_path("pasted");
    test_child reader = TEST_SPAWN("sh", "-c", "xclip -out -selection clipboard >\"$0\"", path);
    TICK_UNTIL(t, file_holds(path, "\xCF\x80 = 3.14\n"));
    test_stop(reader);
    desktop_close(&t);
}

// No test can plug in a pad, so these two stand in for GLFW's.
static const GLFWgamepadstate *joysticks[GLFW_JOYSTICK_LAST + 1];

int glfwGetGamepadState(int jid, GLFWgamepadstate *state) {
    if (joysticks[jid]) *state = *joysticks[jid];
    return joysticks[jid] != NULL;
}

const char *glfwGetGamepadName(int jid) { return jid == 5 ? "Five" : "Other"; }

TEST(gamepads_take_the_lowest_number_and_rest_without_the_focus) {
    static const GLFWgamepadstate FIRST = {
        .buttons = {[GLFW_GAMEPAD_BUTTON_Y] = GLFW_PRESS, [GLFW_GAMEPAD_BUTTON_DPAD_LEFT] = GLFW_PRESS},
        .axes = {[GLFW_GAMEPAD_AXIS_RIGHT_Y] = -0.5f,
                 [GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = -1,
                 [GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 0.5f}};
    static const GLFWgamepadstate SECOND = {.buttons[GLFW_GAMEPAD_BUTTON_START] = GLFW_PRESS};
    desktop t = desktop_open((tl_graphics_desc){0});
    joysticks[5] = &FIRST;
    gpu_app_tick(&t.app);
    assert_string_equal(tl_gamepad_name(t.input, 0), "Five");
    for (tl_gamepad_button button = TL_GAMEPAD_SOUTH; button <= TL_GAMEPAD_LEFT; button++)
        assert_int_equal(tl_gamepad_pressed(t.input, 0, button),
                         button == TL_GAMEPAD_NORTH || button == TL_GAMEPAD_LEFT);
    assert_true(tl_gamepad_axis_value(t.input, 0, TL_GAMEPAD_RIGHT_Y) == -0.5f);
    assert_true(tl_gamepad_axis_value(t.input, 0, TL_GAMEPAD_LEFT_TRIGGER) == 0);
    assert_true(tl_gamepad_axis_value(t.input, 0, TL_GAMEPAD_RIGHT_TRIGGER) == 0.75f);

    joysticks[2] = &SECOND;
    tl_input_inject(t.input, &(tl_input_event){.kind = TL_INPUT_GAMEPAD_PRESS, .control = TL_GAMEPAD_EAST});
    gpu_app_tick(&t.app);
    assert_true(tl_gamepad_held(t.input, 0, TL_GAMEPAD_EAST));
    joysticks[5] = NULL;
    gpu_app_tick(&t.app);
    assert_true(!tl_gamepad_connected(t.input, 0) && tl_gamepad_held(t.input, 1, TL_GAMEPAD_START));

    give_focus(None);
    TICK_UNTIL(t, !tl_window_focused(t.window));
    assert_true(tl_gamepad_connected(t.input, 1) && tl_gamepad_released(t.input, 1, TL_GAMEPAD_START));
    joysticks[2] = NULL;
    desktop_close(&t);
}

TEST(the_mouse_moves_clicks_and_scrolls) {
    desktop t = desktop_open((tl_graphics_desc){0});
    XDOTOOL("mousemove", "30", "40", "click", "3", "click", "4", "click", "4", "click", "7");
    TICK_UNTIL(t, t.seen->scroll.x == 1);
    assert_true(t.seen->scroll.y == 2 && t.seen->released[TL_MOUSE_RIGHT] == 1);
    assert_true(tl_input_cursor(t.input).x == 30 && tl_input_cursor(t.input).y == 40);
    desktop_close(&t);
}

TEST(a_grab_gives_motion_past_the_edge_and_holds_the_cursor) {
    desktop t = desktop_open((tl_graphics_desc){0});
    XDOTOOL("mousemove", "20", "20");
    TICK_UNTIL(t, tl_input_cursor(t.input).x == 20);
    tl_window_set_cursor_mode(t.window, TL_CURSOR_GRABBED);
    TICK_UNTIL(t, tl_window_cursor_mode(t.window) == TL_CURSOR_GRABBED);
    t.seen->motion.x = 0;
    for (int moves = 1; moves <= 5; moves++) {
        XDOTOOL("mousemove_relative", "50", "0");
        TICK_UNTIL(t, t.seen->motion.x == (float)moves * 50);
    }
    assert_true(tl_input_cursor(t.input).x == 20);
    desktop_close(&t);
}

TEST(losing_focus_releases_all_keys) {
    desktop t = desktop_open((tl_graphics_desc){0});
    XDOTOOL("keydown", "w", "keydown", "Shift_L");
    TICK_UNTIL(t, tl_input_held(t.input, TL_KEY_W) && tl_input_held(t.input, TL_KEY_LEFT_SHIFT));
    give_focus(None);
    TICK_UNTIL(t, !tl_window_focused(t.window));
    XDOTOOL("keyup", "w", "keyup", "Shift_L");
    assert_false(tl_input_held(t.input, TL_KEY_W) || tl_input_held(t.input, TL_KEY_LEFT_SHIFT));
    assert_int_equal(t.seen->released[TL_KEY_W], 1);
    desktop_close(&t);
}

static Atom atom(const char *name) { return XInternAtom(display(), name, False); }

static void set_window_state(Window id, long state) {
    const long property[] = {state, None};
    XChangeProperty(display(), id, atom("WM_STATE"), atom("WM_STATE"), 32, PropModeReplace,
                    (const unsigned char *)property, 2);
    XSync(display(), False);
}

// Stands in for GLFW's, since the server's one monitor is small.
static int room_width = TEST_DISPLAY_WIDTH, room_height = TEST_DISPLAY_HEIGHT;

void glfwGetMonitorWorkarea(GLFWmonitor *monitor, int *xpos, int *ypos, int *width, int *height) {
    glfwGetMonitorPos(monitor, xpos, ypos);
    *width = room_width;
    *height = room_height;
}

static desktop desktop_open_hidpi(tl_graphics_desc desc, uint32_t width, uint32_t height) {
    static const unsigned char DPI[] = "Xft.dpi: 192\n";
    Window root = DefaultRootWindow(display());
    XChangeProperty(display(), root, atom("RESOURCE_MANAGER"), atom("STRING"), 8, PropModeReplace, DPI,
                    sizeof DPI - 1);
    XSync(display(), False);
    desktop t = desktop_open_sized(desc, width, height);
    XDeleteProperty(display(), root, atom("RESOURCE_MANAGER"));
    XSync(display(), False);
    return t;
}

TEST(a_hidpi_desktop_gives_its_scale_and_sizes_stay_in_pixels) {
    desktop t = desktop_open_hidpi((tl_graphics_desc){0}, 160, 120);
    assert_true(tl_window_scale(t.window) == 2 && tl_window_width(t.window) == 160);
    desktop_close(&t);
}

TEST(the_default_size_is_in_points_as_far_as_the_monitor_has_room) {
    static const struct {
        int monitor_width, monitor_height;
        bool fixed_size;
        uint32_t width, height;
    } CASES[] = {{3840, 2160, false, 2560, 1440},
                 {2560, 1440, false, 2304, 1296},
                 {640, 480, false, 1280, 720},
                 {3840, 2160, true, 1280, 720}};
    for (size_t i = 0; i < TLI_COUNT(CASES); i++) {
        room_width = CASES[i].monitor_width;
        room_height = CASES[i].monitor_height;
        desktop t = desktop_open_hidpi((tl_graphics_desc){.fixed_size = CASES[i].fixed_size}, 0, 0);
        room_width = TEST_DISPLAY_WIDTH;
        room_height = TEST_DISPLAY_HEIGHT;
        TICK_UNTIL(t, tl_window_width(t.window) == CASES[i].width);
        assert_int_equal(tl_window_height(t.window), CASES[i].height);
        desktop_close(&t);
    }
}

TEST(a_0x0_window_skips_frames_and_resumes) {
    desktop t = desktop_open((tl_graphics_desc){0});
    set_window_state(t.id, IconicState);
    TICK_UNTIL(t, tl_window_width(t.window) == 0);
    for (int i = 0; i < 3; i++) gpu_app_tick(&t.app);
    assert_false(t.seen->drew || tl_frame_active(t.app.frame) || tl_window_height(t.window));
    assert_int_equal(tl_frame_width(t.app.frame), 160);
    set_window_state(t.id, NormalState);
    TICK_UNTIL(t, t.seen->drew && is_painted_at(159, 119));
    desktop_close(&t);
}

static void ask_to_close(Window id) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = id,
                                .message_type = atom("WM_PROTOCOLS"),
                                .format = 32,
                                .data.l = {(long)atom("WM_DELETE_WINDOW")}}};
    XSendEvent(display(), id, False, NoEventMask, &event);
    XSync(display(), False);
}

TEST(a_close_request_ends_the_app_unless_it_is_kept_open) {
    desktop t = desktop_open((tl_graphics_desc){.keep_open = true});
    ask_to_close(t.id);
    TICK_UNTIL(t, t.seen->close_requests == 1);
    assert_true(tl_app_tick(t.app.app));
    assert_false(tl_window_close_requested(t.window));
    desktop_close(&t);

    t = desktop_open((tl_graphics_desc){0});
    ask_to_close(t.id);
    assert_int_equal(tl_app_run(t.app.app), 0);
}

TEST(the_title_is_shown_and_changed) {
    desktop t = desktop_open((tl_graphics_desc){.title = "Caf\xC3\xA9 %s"});
    assert_contains(TEST_RUN("xdotool", "getwindowfocus", "-f", "getwindowname").output, "Caf\xC3\xA9 %s");
    tl_window_set_title(t.window, "Level 2");
    TICK_UNTIL(t, strstr(TEST_RUN("xdotool", "getwindowfocus", "-f", "getwindowname").output, "Level 2"));
    desktop_close(&t);
}

TEST(fullscreen_fills_the_monitor_and_goes_back) {
    desktop t = desktop_open((tl_graphics_desc){.fullscreen = true});
    TICK_UNTIL(t, is_painted_at(TEST_DISPLAY_WIDTH - 1, TEST_DISPLAY_HEIGHT - 1));
    assert_true(tl_window_fullscreen(t.window));
    tl_window_set_fullscreen(t.window, false);
    TICK_UNTIL(t, tl_frame_width(t.app.frame) == 160);
    desktop_close(&t);
}

// Asks the window manager, as its own shortcut or menu does.
static void user_sets_fullscreen(Window id, bool fullscreen) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = id,
                                .message_type = atom("_NET_WM_STATE"),
                                .format = 32,
                                .data.l = {fullscreen, (long)atom("_NET_WM_STATE_FULLSCREEN")}}};
    XSendEvent(display(), DefaultRootWindow(display()), False,
               SubstructureNotifyMask | SubstructureRedirectMask, &event);
    XSync(display(), False);
}

static test_child start_window_manager(void) {
    display();
    const char *ready = test_path("ready");
    char command[512];
    snprintf(command, sizeof command, "touch '%s'", ready);
    test_child manager = TEST_SPAWN("openbox", "--sm-disable", "--startup", command);
    for (int tries = 0; !file_holds(ready, ""); tries++) {
        assert_true(tries < 2000);
        tli_sleep(0.01);
    }
    return manager;
}

static bool is_shown(const desktop *t, bool fullscreen, uint32_t width) {
    return tl_window_fullscreen(t->window) == fullscreen && tl_window_width(t->window) == width;
}

TEST(fullscreen_follows_the_window_manager_and_the_app_in_any_order) {
    test_child manager = start_window_manager();
    desktop t = desktop_open((tl_graphics_desc){0});
    user_sets_fullscreen(t.id, true);
    TICK_UNTIL(t, is_shown(&t, true, TEST_DISPLAY_WIDTH));
    tl_window_set_fullscreen(t.window, false);
    TICK_UNTIL(t, is_shown(&t, false, 160));
    for (int round = 0; round < 2; round++) {
        tl_window_set_fullscreen(t.window, true);
        TICK_UNTIL(t, is_shown(&t, true, TEST_DISPLAY_WIDTH));
        user_sets_fullscreen(t.id, false);
        TICK_UNTIL(t, !tl_window_fullscreen(t.window));
    }
    tl_window_set_size(t.window, 200, 100);
    TICK_UNTIL(t, is_shown(&t, false, 200));
    desktop_close(&t);
    test_stop(manager);
}

TEST(two_windows_keep_their_own_input_and_close_apart) {
    desktop first = desktop_open((tl_graphics_desc){0}), second = desktop_open((tl_graphics_desc){0});
    XDOTOOL("key", "b");
    give_focus(first.id);
    XDOTOOL("key", "a");
    TICK_UNTIL(first, *first.seen->text);
    assert_string_equal(first.seen->text, "a");
    desktop_close(&first);
    TICK_UNTIL(second, *second.seen->text && is_painted_at(0, 0));
    assert_string_equal(second.seen->text, "b");
    desktop_close(&second);
}

TEST(with_no_display_the_error_says_to_run_headless) {
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("DISPLAY");
    tl_app *app = tl_app_new(NULL);
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    assert_int_equal(tl_app_run(app), 1);
    assert_contains(test_log(), "run with --headless");
    assert_int_equal(test_log_problems(), 1);
}

TEST_MAIN(CASE(a_held_key_repeats_and_is_pressed_once),
          CASE(another_programs_text_is_pasted_by_shortcut_or_on_request),
          CASE(another_program_can_paste_what_was_copied),
          CASE(gamepads_take_the_lowest_number_and_rest_without_the_focus),
          CASE(the_frame_reaches_the_screen_and_follows_resizes),
          CASE(a_size_of_zero_is_refused_with_a_good_frame_after),
          CASE(keys_and_text_arrive_even_inside_one_tick), CASE(the_mouse_moves_clicks_and_scrolls),
          CASE(a_grab_gives_motion_past_the_edge_and_holds_the_cursor), CASE(losing_focus_releases_all_keys),
          CASE(a_hidpi_desktop_gives_its_scale_and_sizes_stay_in_pixels),
          CASE(a_0x0_window_skips_frames_and_resumes),
          CASE(a_close_request_ends_the_app_unless_it_is_kept_open), CASE(the_title_is_shown_and_changed),
          CASE(fullscreen_fills_the_monitor_and_goes_back),
          CASE(two_windows_keep_their_own_input_and_close_apart),
          CASE(the_default_size_is_in_points_as_far_as_the_monitor_has_room),
          CASE(fullscreen_follows_the_window_manager_and_the_app_in_any_order),
          CASE(with_no_display_the_error_says_to_run_headless))
