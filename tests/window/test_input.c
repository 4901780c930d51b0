// Input and the headless window, with no GPU.
#include "support/test.h"

#include "window/input.h"
#include "window/window.h"

#include <math.h>

typedef struct {
    int steps, presses;
    float scroll;
} Stepped;
TL_PRIVATE_TYPE(Stepped);

TL_SYSTEM(count_in_steps, read(tl_input, input), write(Stepped, stepped)) {
    stepped->steps++;
    stepped->presses += tl_input_pressed(input, TL_KEY_SPACE);
    stepped->scroll += tl_input_scroll(input).y;
}

typedef struct {
    tl_app *app;
    tl_window *window;
    tl_input *input;
} rig;

static rig rig_new(uint32_t fps) {
    tl_app *app =
        tl_app_new(&(tl_app_desc){.headless = true, .width = 200, .height = 100, .fps = fps, .threads = 1});
    tli_window_plugin(app, NULL);
    tl_insert_resource(app, Stepped, .steps = 0);
    tl_add_system(app, TL_FIXED_UPDATE, count_in_steps);
    return (rig){app, tl_get_resource(app, tl_window), tl_get_resource(app, tl_input)};
}

#define INJECT(t, ...) assert_true(tl_input_inject((t).input, &(tl_input_event){.kind = __VA_ARGS__}))

TEST(a_key_is_pressed_then_held_then_released) {
    rig t = rig_new(0);
    INJECT(t, TL_INPUT_PRESS, .key = TL_KEY_W);
    assert_false(tl_input_held(t.input, TL_KEY_W));
    tl_app_tick(t.app);
    assert_true(tl_input_held(t.input, TL_KEY_W) && tl_input_pressed(t.input, TL_KEY_W));
    INJECT(t, TL_INPUT_PRESS, .key = TL_KEY_W);
    tl_app_tick(t.app);
    assert_true(tl_input_held(t.input, TL_KEY_W) && !tl_input_pressed(t.input, TL_KEY_W));
    INJECT(t, TL_INPUT_RELEASE, .key = TL_KEY_W);
    tl_app_tick(t.app);
    assert_true(!tl_input_held(t.input, TL_KEY_W) && tl_input_released(t.input, TL_KEY_W));
    tl_app_free(t.app);
}

TEST(a_press_and_release_inside_one_tick_is_seen) {
    rig t = rig_new(0);
    for (int i = 0; i < 2; i++) {
        INJECT(t, TL_INPUT_PRESS, .key = TL_MOUSE_LEFT);
        INJECT(t, TL_INPUT_RELEASE, .key = TL_MOUSE_LEFT);
    }
    tl_app_tick(t.app);
    assert_int_equal(tl_input_pressed(t.input, TL_MOUSE_LEFT), 2);
    assert_int_equal(tl_input_released(t.input, TL_MOUSE_LEFT), 2);
    assert_false(tl_input_held(t.input, TL_MOUSE_LEFT));
    tl_app_free(t.app);
}

TEST(losing_focus_releases_all_keys) {
    rig t = rig_new(0);
    INJECT(t, TL_INPUT_PRESS, .key = TL_KEY_LEFT_ALT);
    INJECT(t, TL_INPUT_PRESS, .key = TL_MOUSE_FORWARD);
    tl_app_tick(t.app);
    tli_input_apply(t.input, (tli_event){.kind = TLI_EVENT_BLUR});
    tl_app_tick(t.app);
    for (tl_key key = TL_KEY_A; key <= TL_MOUSE_FORWARD; key++) {
        assert_false(tl_input_held(t.input, key));
        assert_int_equal(tl_input_released(t.input, key), key == TL_KEY_LEFT_ALT || key == TL_MOUSE_FORWARD);
    }
    tl_app_free(t.app);
}

TEST(each_press_is_seen_by_exactly_one_fixed_step) {
    for (uint32_t fps = 15; fps <= 240; fps *= 4) {
        rig t = rig_new(fps);
        for (int tick = 0; tick < 40; tick++) {
            INJECT(t, TL_INPUT_PRESS, .key = TL_KEY_SPACE);
            INJECT(t, TL_INPUT_RELEASE, .key = TL_KEY_SPACE);
            INJECT(t, TL_INPUT_SCROLL, .y = 1);
            tl_app_tick(t.app);
            assert_int_equal(tl_input_pressed(t.input, TL_KEY_SPACE), 1);
        }
        for (int tick = 0; tick < 8; tick++) tl_app_tick(t.app);
        const Stepped *stepped = tl_get_resource(t.app, Stepped);
        assert_in_range(stepped->steps, 48 * 60 / fps - 4, 48 * 60 / fps + 1);
        assert_true(stepped->presses == 40 && stepped->scroll == 40);
        tl_app_free(t.app);
    }
}

TL_SYSTEM(hold_once, write(tl_app, app), local(bool, held)) {
    if (!*held) tl_app_hold(app);
    *held = true;
}

TEST(a_held_tick_keeps_its_input) {
    rig t = rig_new(0);
    tl_add_system(t.app, TL_ASSET_SYNC, hold_once);
    INJECT(t, TL_INPUT_PRESS, .key = TL_KEY_A);
    while (tl_app_tick_count(t.app) == 0) tl_app_tick(t.app);
    assert_int_equal(tl_input_pressed(t.input, TL_KEY_A), 1);
    tl_app_free(t.app);
}

TEST(the_cursor_starts_in_the_centre_and_its_first_place_is_no_motion) {
    rig t = rig_new(0);
    tl_app_tick(t.app);
    assert_true(tl_input_cursor(t.input).x == 100 && tl_input_cursor(t.input).y == 50);
    INJECT(t, TL_INPUT_CURSOR, .x = 10, .y = 10);
    INJECT(t, TL_INPUT_CURSOR, .x = 13, .y = 8);
    INJECT(t, TL_INPUT_MOTION, .x = 100);
    tl_app_tick(t.app);
    assert_true(tl_input_motion(t.input).x == 103 && tl_input_motion(t.input).y == -2);
    tl_app_tick(t.app);
    assert_true(tl_input_cursor(t.input).x == 13 && tl_input_motion(t.input).x == 0);
    tl_app_free(t.app);
}

TEST(text_lasts_one_tick_and_has_no_control_characters) {
    rig t = rig_new(0);
    INJECT(t, TL_INPUT_TEXT, .text = "\xC3\xA9\t");
    INJECT(t, TL_INPUT_TEXT, .text = "\xF0\x9F\x99\x82\n");
    tl_app_tick(t.app);
    assert_string_equal(tl_input_text(t.input), "\xC3\xA9\xF0\x9F\x99\x82");
    tl_app_tick(t.app);
    assert_string_equal(tl_input_text(t.input), "");
    tl_app_free(t.app);
}

TEST(bad_events_are_refused) {
    const tl_input_event events[] = {{0},
                                     {.kind = TL_INPUT_PRESS, .key = (tl_key)999},
                                     {.kind = TL_INPUT_CURSOR, .x = NAN},
                                     {.kind = TL_INPUT_TEXT},
                                     {.kind = TL_INPUT_TEXT, .text = "a\xFF"}};
    rig t = rig_new(0);
    for (size_t i = 0; i < TLI_COUNT(events); i++) {
        assert_false(tl_input_inject(t.input, &events[i]));
        assert_error(TL_ERROR_ARGUMENT, "tl_input_inject");
    }
    tl_app_tick(t.app);
    assert_string_equal(tl_input_text(t.input), "");
    assert_false(tl_input_held(t.input, (tl_key)999) || tl_input_held(NULL, TL_KEY_A));
    tl_app_free(t.app);
}

TEST(a_headless_window_grants_requests_at_the_next_tick) {
    rig t = rig_new(0);
    tl_app_tick(t.app);
    assert_true(tl_window_resized(t.window));
    assert_string_equal(tl_window_title(t.window), "Talus");
    assert_true(tl_window_set_size(t.window, 30, 20) && tl_window_set_fullscreen(t.window, true));
    assert_true(tl_window_set_cursor_mode(t.window, TL_CURSOR_GRABBED));
    assert_int_equal(tl_window_width(t.window), 200);
    tl_app_tick(t.app);
    assert_true(tl_window_width(t.window) == 30 && tl_window_resized(t.window) &&
                tl_window_fullscreen(t.window));
    assert_int_equal(tl_window_cursor_mode(t.window), TL_CURSOR_GRABBED);
    tl_app_tick(t.app);
    assert_false(tl_window_resized(t.window));

    assert_false(tl_window_set_title(t.window, "\xFF"));
    assert_error(TL_ERROR_ARGUMENT, "not UTF-8");
    assert_false(tl_window_set_cursor_mode(t.window, (tl_cursor_mode)7));
    assert_error(TL_ERROR_ARGUMENT, "tl_cursor_mode");
    tl_app_free(t.app);
}

TEST_MAIN(CASE(a_key_is_pressed_then_held_then_released), CASE(a_press_and_release_inside_one_tick_is_seen),
          CASE(losing_focus_releases_all_keys), CASE(each_press_is_seen_by_exactly_one_fixed_step),
          CASE(a_held_tick_keeps_its_input),
          CASE(the_cursor_starts_in_the_centre_and_its_first_place_is_no_motion),
          CASE(text_lasts_one_tick_and_has_no_control_characters), CASE(bad_events_are_refused),
          CASE(a_headless_window_grants_requests_at_the_next_tick))
