// --record-input and --replay.
#include "support/gpu_app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// All that an app can see of a run.
static char diary[1 << 18];

TL_SYSTEM(keep_diary, read(tl_input, input), read(tl_time, time), read(tl_window, window)) {
    size_t at = strlen(diary);
    snprintf(diary + at, sizeof diary - at, "%a %a %ux%u %a %a %d %d %a [%s] [%s] %zu\n", time->elapsed,
             time->delta, tl_window_width(window), tl_window_height(window), tl_input_cursor(input).x,
             tl_input_motion(input).y, tl_input_held(input, TL_KEY_PAD_ENTER),
             tl_gamepad_held(input, 1, TL_GAMEPAD_START), tl_gamepad_axis_value(input, 1, TL_GAMEPAD_RIGHT_Y),
             tl_input_text(input), tl_input_pasted(input), tl_input_event_count(input));
}

// What a program injects is on the tape, so it must not come twice.
TL_SYSTEM(inject_scroll, write(tl_input, input)) {
    tl_input_inject(input, &(tl_input_event){TL_INPUT_SCROLL, .y = 1});
}

static tl_app *diary_app(tl_app_desc desc) {
    *diary = '\0';
    desc.headless = true;
    tl_app *app = tl_app_new(&desc);
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    tl_add_system(app, TL_FIXED_UPDATE, keep_diary);
    tl_add_system(app, TL_UPDATE, keep_diary);
    tl_add_system(app, TL_UPDATE, inject_scroll);
    return app;
}

static char *record(const char *path) {
    gpu_app t =
        gpu_app_start(diary_app((tl_app_desc){.width = 32, .height = 16, .fps = 30, .record_input = path}));
    tl_input *input = tl_get_resource(t.app, tl_input);
    tl_input_inject(input, &(tl_input_event){TL_INPUT_GAMEPAD_CONNECT, .gamepad = 1, .text = "a \"pad\""});
    uint64_t seed = 5;
    for (int tick = 0; tick < 200; tick++) {
        tl_input_kind kind = (tl_input_kind)(1 + test_random(&seed) % TL_INPUT_GAMEPAD_AXIS);
        tl_input_event event = {kind,
                                TL_KEY_PAD_ENTER,
                                test_random_float(&seed, -1, 1),
                                test_random_float(&seed, -9, 9),
                                "é \\ \" # \n",
                                1,
                                kind == TL_INPUT_GAMEPAD_AXIS ? TL_GAMEPAD_RIGHT_Y : TL_GAMEPAD_START};
        if (kind != TL_INPUT_GAMEPAD_DISCONNECT) assert_true(tl_input_inject(input, &event));
        if (tick % 3) tl_app_set_delta(t.app, test_random(&seed) / 1e11);
        if (tick == 100) tl_window_set_size(tl_get_resource(t.app, tl_window), 20, 40);
        gpu_app_tick(&t);
    }
    gpu_app_free(&t);
    return strdup(diary);
}

static int replay(const char *text, size_t size) {
    return tl_app_run(diary_app((tl_app_desc){.replay = test_write_file("copy.txt", text, size)}));
}

TEST(a_replay_is_the_same_run_to_the_last_bit) {
    char *original = record(test_path("run.txt"));
    assert_int_equal(tl_app_run(diary_app((tl_app_desc){.replay = test_path("run.txt"),
                                                        .record_input = test_path("again.txt")})),
                     0);
    assert_string_equal(diary, original);
    char *first = test_read_file(test_path("run.txt"), NULL),
         *second = test_read_file(test_path("again.txt"), NULL);
    assert_string_equal(first, second);
    assert_string_equal(test_log(), "");
    free(original);
    free(first);
    free(second);
}

TEST(a_file_that_is_cut_short_plays_as_far_as_it_goes) {
    char *original = record(test_path("run.txt"));
    size_t size;
    char *text = test_read_file(test_path("run.txt"), &size);
    for (size_t cut = size / 2; cut < size / 2 + 40; cut += 5) {
        assert_int_equal(replay(text, cut), 0);
        assert_true(strlen(diary) > strlen(original) / 3 && strncmp(diary, original, strlen(diary)) == 0);
    }
    assert_contains(test_log(), "is cut short; it plays as far as it goes");
    free(original);
    free(text);
}

#define START "talus-input 1\nstart 60 8 8 1\n"

TEST(a_file_may_be_typed_by_hand) {
    const char TEXT[] = "\xEF\xBB\xBF# A test\r\ntalus-input 1\r\n\r\n  start\t60 8 8 1 \r\npress pad_enter "
                        "# held\r\ntext \"a\\22b\"\r\ntick .5\r\nend";
    assert_int_equal(replay(TEXT, sizeof TEXT - 1), 0);
    assert_contains(diary, "0x1p-1 8x8 0x1p+2 0x0p+0 1 0 0x0p+0 [a\"b]");
    assert_string_equal(test_log(), "");
}

TEST(a_bad_line_is_named_before_anything_runs) {
    const char *const FILES[][2] = {
        {"", "has no tick"},
        {"{\"talus\": 1}", "copy.txt:1: expected talus-input"},
        {"talus-input 2\n", "version 2"},
        {START "tick 1\npress spcae\n", "copy.txt:4: expected a key"},
        {START "tick -1\n", "expected the tick's seconds"},
        {START "tick 0,5\n", "not \"0,5\""},
        {START "cursor 1 2 3\n", "the end of the line"},
        {START "text \"open\n", "a text in quotes"},
        {START "text \"\\FF\"\n", "UTF-8"},
        {START "gamepad_press 0 south\n", "gamepad_connect first"},
        {START "tick 1\nend\ntick 1\n", "nothing after end"},
    };
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        assert_int_equal(replay(FILES[i][0], strlen(FILES[i][0])), 1);
        assert_contains(test_log(), FILES[i][1]);
        assert_string_equal(diary, "");
    }
}

TEST(a_replay_outlives_a_failed_asset_and_is_not_written_over) {
    const char TEXT[] = START "tick 1\ntick 1\nend\n",
               *path = test_write_file("run.txt", TEXT, sizeof TEXT - 1);
    tl_app *app = diary_app((tl_app_desc){.replay = path});
    tl_texture_add(tl_get_resource(app, tl_assets), NULL, &(tl_texture_desc){.path = test_path("none.png")});
    assert_int_equal(tl_app_run(app), 0);
    assert_int_equal(
        tl_app_run(diary_app((tl_app_desc){.replay = path, .record_input = test_path("./run.txt")})), 2);
    assert_error(TL_ERROR_USAGE, "would overwrite");
}

TL_SYSTEM(paint_time, read(tl_time, time), write(tl_frame, frame)) {
    tl_pass_end(tl_pass_begin(frame, &(tl_pass_desc){.colors[0].clear = tl_rgb((uint32_t)time->tick * 10)}));
}

// The ticks start at 0, 0.02, 0.04, 0.35 and 0.4 s.
TEST(a_video_of_uneven_ticks_keeps_real_time) {
    const char TEXT[] =
        "talus-input 1\nstart 10 2 2 1\ntick 0.1\ntick 0.02\ntick 0.02\ntick 0.31\ntick 0.05\nend\n";
    const char *tape = test_write_file("uneven.txt", TEXT, sizeof TEXT - 1);
    for (int from = 0; from < 3; from += 2) {
        tl_app *app = diary_app((tl_app_desc){.replay = tape,
                                              .record = test_path(from ? "part%d.png" : "all%d.png"),
                                              .from = from / 10.0,
                                              .to = from ? 0.3 : 0});
        tl_add_system(app, TL_RENDER, paint_time);
        assert_int_equal(tl_app_run(app), 0);
    }
    const struct {
        const char *name;
        uint32_t tick;
    } FRAMES[] = {{"all0.png", 0}, {"all1.png", 3}, {"all3.png", 3}, {"all4.png", 4}, {"part2.png", 3}};
    for (size_t i = 0; i < sizeof FRAMES / sizeof *FRAMES; i++) {
        test_image image = test_image_load(test_path(FRAMES[i].name));
        assert_pixel(image, 0, 0, FRAMES[i].tick * 10 << 8 | 0xFF);
        test_image_free(image);
    }
    assert_null(test_read_file(test_path("all5.png"), NULL));
    assert_null(test_read_file(test_path("part1.png"), NULL));
    assert_null(test_read_file(test_path("part3.png"), NULL));
}

TEST_MAIN(CASE(a_replay_is_the_same_run_to_the_last_bit),
          CASE(a_file_that_is_cut_short_plays_as_far_as_it_goes), CASE(a_file_may_be_typed_by_hand),
          CASE(a_bad_line_is_named_before_anything_runs),
          CASE(a_replay_outlives_a_failed_asset_and_is_not_written_over),
          CASE(a_video_of_uneven_ticks_keeps_real_time))
