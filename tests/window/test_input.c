// Input and the headless window, with no GPU.
#include "support/test.h"

#include "window/input.h"
#include "window/window.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int steps, presses, repeats, jumps;
    size_t pasted;
    float scroll;
} Stepped;
TL_PRIVATE_TYPE(Stepped);

TL_SYSTEM(count_in_steps, read(tl_input, input), write(Stepped, stepped)) {
    stepped->steps++;
    stepped->presses += tl_input_pressed(input, TL_KEY_SPACE);
    stepped->repeats += tl_input_repeated(input, TL_KEY_SPACE);
    stepped->jumps += tl_gamepad_pressed(input, 3, TL_GAMEPAD_SOUTH);
    stepped->pasted += strlen(tl_input_pasted(input));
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
    INJECT(t, TL_INPUT_BLUR);
    tl_app_tick(t.app);
    assert_false(tl_window_focused(t.window));
    for (tl_key key = TL_KEY_A; key <= TL_MOUSE_FORWARD; key++) {
        assert_false(tl_input_held(t.input, key));
        assert_int_equal(tl_input_released(t.input, key), key == TL_KEY_LEFT_ALT || key == TL_MOUSE_FORWARD);
    }
    tl_app_free(t.app);
}

TEST(each_press_is_seen_by_exactly_one_fixed_step) {
    for (uint32_t fps = 15; fps <= 240; fps *= 4) {
        rig t = rig_new(fps);
        INJECT(t, TL_INPUT_GAMEPAD_CONNECT, .gamepad = 3);
        for (int tick = 0; tick < 40; tick++) {
            INJECT(t, TL_INPUT_PRESS, .key = TL_KEY_SPACE);
            INJECT(t, TL_INPUT_REPEAT, .key = TL_KEY_SPACE);
            INJECT(t, TL_INPUT_RELEASE, .key = TL_KEY_SPACE);
            INJECT(t, TL_INPUT_GAMEPAD_PRESS, .gamepad = 3, .control = TL_GAMEPAD_SOUTH);
            INJECT(t, TL_INPUT_GAMEPAD_RELEASE, .gamepad = 3, .control = TL_GAMEPAD_SOUTH);
            INJECT(t, TL_INPUT_PASTE, .text = "x");
            INJECT(t, TL_INPUT_SCROLL, .y = 1);
            tl_app_tick(t.app);
            assert_int_equal(tl_input_pressed(t.input, TL_KEY_SPACE), 1);
        }
        for (int tick = 0; tick < 8; tick++) tl_app_tick(t.app);
        const Stepped *stepped = tl_get_resource(t.app, Stepped);
        assert_in_range(stepped->steps, 48 * 60 / fps - 4, 48 * 60 / fps + 1);
        assert_true(stepped->presses == 40 && stepped->scroll == 40);
        assert_true(stepped->repeats == 40 && stepped->jumps == 40 && stepped->pasted == 40);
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
    const tl_input_event events[] = {
        {0},
        {.kind = TL_INPUT_PRESS, .key = (tl_key)999},
        {.kind = TL_INPUT_CURSOR, .x = NAN},
        {.kind = TL_INPUT_TEXT},
        {.kind = TL_INPUT_TEXT, .text = "a\xFF"},
        {.kind = TL_INPUT_REPEAT},
        {.kind = TL_INPUT_PASTE},
        {.kind = TL_INPUT_PASTE, .text = "\xC3"},
        {.kind = TL_INPUT_GAMEPAD_CONNECT, .gamepad = -1},
        {.kind = TL_INPUT_GAMEPAD_CONNECT, .gamepad = TL_MAX_GAMEPADS},
        {.kind = TL_INPUT_GAMEPAD_PRESS, .gamepad = 1, .control = TL_GAMEPAD_SOUTH},
        {.kind = TL_INPUT_GAMEPAD_PRESS},
        {.kind = TL_INPUT_GAMEPAD_AXIS, .control = TL_GAMEPAD_START},
        {.kind = TL_INPUT_GAMEPAD_AXIS, .x = NAN, .control = TL_GAMEPAD_LEFT_X}};
    rig t = rig_new(0);
    INJECT(t, TL_INPUT_GAMEPAD_CONNECT);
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

TEST(a_key_repeats_only_while_it_is_held) {
    rig t = rig_new(0);
    INJECT(t, TL_INPUT_REPEAT, .key = TL_KEY_LEFT);
    INJECT(t, TL_INPUT_PRESS, .key = TL_KEY_LEFT);
    INJECT(t, TL_INPUT_REPEAT, .key = TL_KEY_LEFT);
    INJECT(t, TL_INPUT_REPEAT, .key = TL_KEY_LEFT);
    tl_app_tick(t.app);
    assert_int_equal(tl_input_pressed(t.input, TL_KEY_LEFT), 1);
    assert_int_equal(tl_input_repeated(t.input, TL_KEY_LEFT), 2);
    tl_app_tick(t.app);
    assert_int_equal(tl_input_repeated(t.input, TL_KEY_LEFT), 0);
    tl_app_free(t.app);
}

TEST(a_paste_keeps_its_tabs_and_lines_and_is_not_typing) {
    rig t = rig_new(0);
    INJECT(t, TL_INPUT_PASTE, .text = "a\tb\r\nc\rd\n");
    tli_input_apply(t.input, (tl_input_event){.kind = TL_INPUT_PASTE, .text = "caf\xE9!"});
    tl_app_tick(t.app);
    assert_string_equal(tl_input_pasted(t.input), "a\tb\nc\nd\ncaf\xEF\xBF\xBD!");
    assert_string_equal(tl_input_text(t.input), "");
    tl_app_tick(t.app);
    assert_string_equal(tl_input_pasted(t.input), "");
    tl_app_free(t.app);
}

TEST(a_headless_app_pastes_what_it_copied) {
    rig t = rig_new(0);
    assert_true(tl_window_copy(t.window, "seed 42") && tl_window_paste(t.window));
    assert_false(tl_window_copy(t.window, "\xFF"));
    assert_error(TL_ERROR_ARGUMENT, "not UTF-8");
    assert_string_equal(tl_window_copied(t.window), "seed 42");
    tl_app_tick(t.app);
    assert_string_equal(tl_input_pasted(t.input), "seed 42");
    tl_app_free(t.app);
}

TEST(unplugging_a_gamepad_puts_it_at_rest) {
    rig t = rig_new(0);
    INJECT(t, TL_INPUT_GAMEPAD_CONNECT, .gamepad = 1, .text = "Pad");
    INJECT(t, TL_INPUT_GAMEPAD_PRESS, .gamepad = 1, .control = TL_GAMEPAD_START);
    INJECT(t, TL_INPUT_GAMEPAD_AXIS, .gamepad = 1, .control = TL_GAMEPAD_LEFT_TRIGGER, .x = 7);
    tl_app_tick(t.app);
    assert_string_equal(tl_gamepad_name(t.input, 1), "Pad");
    assert_true(tl_gamepad_held(t.input, 1, TL_GAMEPAD_START) && !tl_gamepad_connected(t.input, 0));
    assert_true(tl_gamepad_axis_value(t.input, 1, TL_GAMEPAD_LEFT_TRIGGER) == 1);
    INJECT(t, TL_INPUT_GAMEPAD_DISCONNECT, .gamepad = 1);
    tl_app_tick(t.app);
    assert_int_equal(tl_gamepad_released(t.input, 1, TL_GAMEPAD_START), 1);
    assert_true(tl_gamepad_axis_value(t.input, 1, TL_GAMEPAD_LEFT_TRIGGER) == 0);
    assert_false(tl_gamepad_connected(t.input, 1) || tl_gamepad_connected(NULL, 0));
    assert_string_equal(tl_gamepad_name(t.input, TL_MAX_GAMEPADS), "");
    tl_app_free(t.app);
}

TEST(a_stick_has_a_round_dead_zone_and_a_length_of_at_most_one) {
    static const tl_vec2 RAW[] = {{0.1f, -0.15f}, {0, -0.6f}, {-1, 1}};
    static const tl_vec2 LEAN[] = {{0, 0}, {0, -0.5f}, {-0.70711f, 0.70711f}};
    rig t = rig_new(0);
    INJECT(t, TL_INPUT_GAMEPAD_CONNECT);
    for (size_t i = 0; i < TLI_COUNT(RAW); i++) {
        INJECT(t, TL_INPUT_GAMEPAD_AXIS, .control = TL_GAMEPAD_RIGHT_X, .x = RAW[i].x);
        INJECT(t, TL_INPUT_GAMEPAD_AXIS, .control = TL_GAMEPAD_RIGHT_Y, .x = RAW[i].y);
        tl_app_tick(t.app);
        tl_vec2 lean = tl_gamepad_stick(t.input, 0, TL_GAMEPAD_RIGHT_STICK);
        assert_true(hypotf(lean.x - LEAN[i].x, lean.y - LEAN[i].y) < 1e-4f);
    }
    tl_app_free(t.app);
}

// Everything that the getters tell, as text.
static void describe(const rig *t, FILE *out) {
    const tl_input *in = t->input;
    for (tl_key key = TL_KEY_A; key <= TL_MOUSE_FORWARD; key++)
        fprintf(out, "%d%d%d%d", tl_input_held(in, key), tl_input_pressed(in, key),
                tl_input_released(in, key), tl_input_repeated(in, key));
    const tl_vec2 vectors[] = {tl_input_cursor(in), tl_input_motion(in), tl_input_scroll(in)};
    for (size_t i = 0; i < TLI_COUNT(vectors); i++) fprintf(out, " %a %a", vectors[i].x, vectors[i].y);
    fprintf(out, "%s|%s|%d %zu", tl_input_text(in), tl_input_pasted(in), tl_window_focused(t->window),
            tl_input_event_count(in));
    for (int pad = 0; pad < TL_MAX_GAMEPADS; pad++) {
        fprintf(out, " %d%s", tl_gamepad_connected(in, pad), tl_gamepad_name(in, pad));
        for (tl_gamepad_button b = TL_GAMEPAD_SOUTH; b <= TL_GAMEPAD_LEFT; b++)
            fprintf(out, "%d%d%d", tl_gamepad_held(in, pad, b), tl_gamepad_pressed(in, pad, b),
                    tl_gamepad_released(in, pad, b));
        for (tl_gamepad_axis axis = TL_GAMEPAD_LEFT_X; axis <= TL_GAMEPAD_RIGHT_TRIGGER; axis++)
            fprintf(out, " %a", tl_gamepad_axis_value(in, pad, axis));
    }
}

static char *description_of(const rig *t) {
    FILE *out = fopen(test_path("state"), "w");
    assert_non_null(out);
    describe(t, out);
    fclose(out);
    return test_read_file(test_path("state"), NULL);
}

static tl_input_event random_event(uint64_t *seed) {
    tl_input_event event = {.kind = (tl_input_kind)(1 + test_random(seed) % TL_INPUT_GAMEPAD_AXIS)};
    event.key = (tl_key)(1 + test_random(seed) % 3);
    event.x = test_random_float(seed, -2, 2);
    event.y = test_random_float(seed, -2, 2);
    event.text = test_random(seed) % 2 ? "\xC3\xA9\r\n" : "\t";
    event.gamepad = (int)(test_random(seed) % 2);
    event.control = (int)(1 + test_random(seed) % TL_GAMEPAD_RIGHT_TRIGGER);
    return event;
}

TEST(the_listed_events_replay_to_the_same_input) {
    rig played = rig_new(0), replayed = rig_new(0);
    uint64_t seed = 1;
    bool listed[TL_INPUT_GAMEPAD_AXIS + 1] = {0};
    for (int tick = 0; tick < 100; tick++) {
        for (int i = 0; i < 20; i++) {
            tl_input_event event = random_event(&seed);
            if (!tl_input_inject(played.input, &event)) assert_error(TL_ERROR_ARGUMENT, "not connected");
        }
        tl_app_tick(played.app);
        for (size_t i = 0; i < tl_input_event_count(played.input); i++) {
            tl_input_event event = tl_input_event_at(played.input, i);
            assert_true(tl_input_inject(replayed.input, &event));
            listed[event.kind] = true;
        }
        tl_app_tick(replayed.app);
        char *expected = description_of(&played), *actual = description_of(&replayed);
        assert_string_equal(actual, expected);
        free(expected);
        free(actual);
    }
    for (int kind = TL_INPUT_PRESS; kind <= TL_INPUT_GAMEPAD_AXIS; kind++) assert_true(listed[kind]);
    assert_int_equal(tl_input_event_at(played.input, SIZE_MAX).kind, 0);
    tl_app_free(played.app);
    tl_app_free(replayed.app);
}

TEST_MAIN(CASE(a_key_repeats_only_while_it_is_held), CASE(a_paste_keeps_its_tabs_and_lines_and_is_not_typing),
          CASE(a_headless_app_pastes_what_it_copied), CASE(unplugging_a_gamepad_puts_it_at_rest),
          CASE(a_stick_has_a_round_dead_zone_and_a_length_of_at_most_one),
          CASE(the_listed_events_replay_to_the_same_input), CASE(a_key_is_pressed_then_held_then_released),
          CASE(a_press_and_release_inside_one_tick_is_seen), CASE(losing_focus_releases_all_keys),
          CASE(each_press_is_seen_by_exactly_one_fixed_step), CASE(a_held_tick_keeps_its_input),
          CASE(the_cursor_starts_in_the_centre_and_its_first_place_is_no_motion),
          CASE(text_lasts_one_tick_and_has_no_control_characters), CASE(bad_events_are_refused),
          CASE(a_headless_window_grants_requests_at_the_next_tick))
