#include "trace.h"

static tl_app *app_with(char *const *arguments) {
    int count = 0;
    while (arguments[count]) count++;
    return tl_app_new(&(tl_app_desc){.argc = count, .argv = arguments, .fps = 50, .threads = 3});
}

#define APP(...) app_with((char *[]){"program", __VA_ARGS__, NULL})

TEST(flags_override_the_descriptor_and_words_pass_through) {
    tl_app *app =
        APP("one", "--size=640X480", "--fps", "30", "-5", "--record", "-a b.mp4", "-", "--", "--fps");
    const tl_settings *settings = tl_get_resource(app, tl_settings);
    assert_true(settings->width == 640 && settings->height == 480 && settings->fps == 30 &&
                settings->threads == 3);
    assert_true(settings->headless && settings->size_given);
    assert_string_equal(settings->record, "-a b.mp4");
    const tl_args *args = tl_get_resource(app, tl_args);
    for (const char *const *word = args->values; *word; word++) trace("%s", *word);
    assert_trace("one -5 - --fps");
    assert_int_equal(args->count, 4);
    assert_refused(app, TL_ERROR_USAGE, "--record has nothing to save");
}

TEST(from_includes_its_frame_and_to_excludes_it) {
    tl_app *app = APP("--fps", "60", "--from", "0.1", "--to", "1.016667");
    const tl_settings *settings = tl_get_resource(app, tl_settings);
    assert_true(settings->first_frame == 6 && settings->frames == 61);
    tl_app_free(app);
}

TEST(a_bad_command_line_is_one_line_and_exit_code_2) {
    char *cases[][3] = {
        {"--bogus", NULL, "unknown option --bogus"},
        {"--frames", NULL, "needs a value"},
        {"--frames", "0", "whole number"},
        {"--frames", "99999999999999999999999", "whole number"},
        {"--fps", "29.97", "whole number"},
        {"--size", "640", "WxH"},
        {"--size", "0x5", "WxH"},
        {"--from", "-1", "time in seconds"},
        {"--from", "nan", "time in seconds"},
        {"--to", "1,5", "such as 2.5"},
        {"--to", "0", "no frame"},
        {"--from=2", "--to=1", "no frame"},
        {"--stats=1", NULL, "takes no value"},
        {"--screenshot", "--headless", "needs a value"},
    };
    for (int i = 0; i < (int)(sizeof cases / sizeof *cases); i++) {
        assert_int_equal(tl_app_run(APP(cases[i][0], cases[i][1])), 2);
        assert_error(TL_ERROR_USAGE, cases[i][2]);
        assert_int_equal(test_log_problems(), i + 1);
    }
}

static struct {
    bool cheats;
    int level, seed;
    double gravity;
    const char *size;
} own;

static tl_app *app_with_own_flags(int count, char *const *arguments) {
    const tl_flag flags[] = {
        {"--cheats", "no damage", .on = &own.cheats}, {"--level", "where to start", .integer = &own.level},
        {"--seed", NULL, .integer = &own.seed},       {"--gravity", "in m/s2", .number = &own.gravity},
        {"--size", "of the map", .text = &own.size},  {0}};
    return tl_app_new(&(tl_app_desc){.argc = count, .argv = arguments, .flags = flags});
}

TEST(an_apps_own_flags_fill_its_variables_and_win_over_those_of_talus) {
    own.seed = 7;
    tl_app *app = app_with_own_flags(9, (char *[]){"game", "--size", "huge", "--level=-3", "--cheats",
                                                   "--gravity", "-98e-1", "--fps=5", "map"});
    assert_true(own.cheats && own.level == -3 && own.seed == 7 && own.gravity == -9.8);
    assert_string_equal(own.size, "huge");
    const tl_settings *settings = tl_get_resource(app, tl_settings);
    assert_true(!settings->size_given && settings->fps == 5 && tl_get_resource(app, tl_args)->count == 1);
    assert_int_equal(tl_app_free(app), 0);

    char *cases[][3] = {{"--level", "2.5", "whole number"},       {"--level", "3000000000", "whole number"},
                        {"--gravity", "9,8", "such as 2.5"},      {"--gravity", "1e999", "takes a number"},
                        {"--gravity", "1e", "takes a number"},    {"--gravity", "-.", "takes a number"},
                        {"--level", "--cheats", "needs a value"}, {"--cheats=1", "x", "takes no value"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(app_with_own_flags(3, (char *[]){"game", cases[i][0], cases[i][1]}), TL_ERROR_USAGE,
                       cases[i][2]);
    assert_refused(tl_app_new(&(tl_app_desc){.flags = (tl_flag[]){{"level", .integer = &own.level}, {0}}}),
                   TL_ERROR_ARGUMENT, "cannot name a flag");
    assert_refused(tl_app_new(&(tl_app_desc){.flags = (tl_flag[]){{.name = "--level"}, {0}}}),
                   TL_ERROR_ARGUMENT, "needs one of");
}

static const char WAVES[] = TEST_EXAMPLES_DIR "/waves";

TEST(waves_runs_helps_and_gives_its_stats) {
    test_result result = TEST_RUN(WAVES);
    assert_int_equal(result.status, 0);
    assert_string_equal(result.output, "wave 1 cleared\nwave 2 cleared\nwave 3 cleared\n");
    result = TEST_RUN(WAVES, "--help");
    assert_int_equal(result.status, 0);
    assert_contains(result.output, "--threads N");
    assert_contains(result.output, "in pixels (1280x720)\n");
    assert_contains(TEST_RUN(WAVES, "--fps", "24", "--help").output, "ticks a second (24)\n");
    result = TEST_RUN(WAVES, "--headless", "--stats");
    assert_contains(result.output, "take_damage");
    assert_contains(result.output, "ticks: 6\n");
}

TEST_MAIN(CASE(an_apps_own_flags_fill_its_variables_and_win_over_those_of_talus),
          CASE(flags_override_the_descriptor_and_words_pass_through),
          CASE(from_includes_its_frame_and_to_excludes_it),
          CASE(a_bad_command_line_is_one_line_and_exit_code_2), CASE(waves_runs_helps_and_gives_its_stats))
