// What --record refuses, and what it leaves when it cannot finish. A script named ffmpeg plays the faults.
#include "graphics/film.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

static void assert_refused(tl_app_desc desc, const char *message) {
    int problems = test_log_problems();
    desc.frames = 3;
    assert_int_not_equal(film_run(desc), 0);
    assert_contains(test_log(), message);
    assert_int_equal(test_log_problems(), problems + 1);
    assert_int_equal(film_frames_drawn(), 0);
}

static int run_with_path(const char *path, tl_app_desc desc) {
    const char *usual = getenv("PATH");
    char saved[8192];
    (void)snprintf(saved, sizeof saved, "%s", usual ? usual : "");
    setenv("PATH", path, 1);
    int code = film_run(desc);
    setenv("PATH", saved, 1);
    return code;
}

TEST(without_ffmpeg_it_says_how_to_install_it_and_pngs_still_work) {
    assert_int_equal(run_with_path(test_path(""), (tl_app_desc){.record = test_path("a.mp4"), .frames = 1}),
                     1);
    assert_contains(test_log(), "apt install ffmpeg");
    assert_int_equal(film_frames_drawn(), 0);
    assert_int_equal(run_with_path(test_path(""), (tl_app_desc){.record = test_path("%d.png"), .frames = 1}),
                     0);
    assert_string_equal(film_files(), "0.png\n");
}

TEST(bad_options_are_refused_before_any_rendering) {
    const char *mp4 = test_path("a.mp4");
    assert_refused((tl_app_desc){.record = mp4, .width = 33, .height = 32},
                   "H.264 needs even sides; use --size 34x32");
    assert_refused((tl_app_desc){.record = test_path("a.avi")}, "unknown extension");
    assert_refused((tl_app_desc){.record = test_path("a.png")}, "no place for the frame's number");
    assert_refused((tl_app_desc){.record = test_path("a.gif"), .encoder = "libx264"},
                   "which is for .mp4 and .webm");
    assert_refused((tl_app_desc){.record = mp4, .encoder = "mpeg4", .quality = 5},
                   "no scale for the encoder");
    assert_refused((tl_app_desc){.record = mp4, .from = -1}, "from (-1)");
    assert_refused((tl_app_desc){.record = mp4, .to = NAN}, "to (nan)");
    assert_refused((tl_app_desc){.screenshot = test_path("a.jpg")}, "a screenshot is a PNG");
    assert_string_equal(film_files(), "");
}

TEST(a_path_that_cannot_be_written_is_refused_before_any_rendering) {
    assert_int_equal(mkdir(test_path("folder.mp4"), 0700), 0);
    test_write_file("file", "", 0);
    assert_refused((tl_app_desc){.record = test_path("none/a.mp4")}, "create its folder first");
    assert_refused((tl_app_desc){.record = test_path("folder.mp4")}, "Is a directory");
    assert_refused((tl_app_desc){.record = test_path("file/%d.png")}, "Not a directory");
    assert_refused((tl_app_desc){.screenshot = test_path("none/a.png")}, "none/a.png");
    assert_string_equal(film_files(), "file\nfolder.mp4\n");
}

static const char *earlier_file(const char *name) { return test_write_file(name, "earlier", 7); }

static void assert_nothing_harmed(const char *path, const char *files) {
    assert_true(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
    char *contents = test_read_file(path, NULL);
    assert_string_equal(contents, "earlier");
    free(contents);
    assert_string_equal(film_files(), files);
}

static void assert_fault_reported(const char *commands, uint64_t frames, const char *message) {
    char script[256], path[4096];
    int length = snprintf(script, sizeof script, "#!/bin/sh\n%s\n", commands);
    assert_int_equal(chmod(test_write_file("ffmpeg", script, (size_t)length), 0700), 0);
    (void)snprintf(path, sizeof path, "%s:/usr/bin:/bin", test_path(""));
    const char *video = earlier_file("a.mp4");
    assert_int_equal(
        run_with_path(path, (tl_app_desc){.record = video, .frames = frames, .width = 128, .height = 128}),
        1);
    assert_contains(test_log(), message);
    assert_int_equal(test_log_problems(), 1);
    assert_nothing_harmed(video, "a.mp4\nffmpeg\n");
}

TEST(ffmpeg_dies_on_the_way) {
    assert_fault_reported("head -c 50000 >/dev/null; kill -KILL $$", 0, "ended by signal 9");
}

TEST(the_disk_fills_as_ffmpeg_ends_the_file) {
    assert_fault_reported("cat >/dev/null; echo 'No space left on device' >&2; exit 1", 3,
                          "No space left on device");
}

TEST(ctrl_c_while_rendering) {
    assert_fault_reported("head -c 50000 >/dev/null; kill -INT $PPID; cat >/dev/null", 0, "interrupted");
}

TEST(ctrl_c_while_ffmpeg_is_stuck) {
    assert_fault_reported("sleep 1; kill -INT $PPID; sleep 100", 0, "interrupted");
}

TEST(ctrl_c_while_ffmpeg_finishes) {
    assert_fault_reported("cat >/dev/null; kill -TERM $PPID; sleep 100", 3, "interrupted");
}

TEST(an_unknown_encoder_is_reported_in_ffmpegs_words) {
    const char *video = earlier_file("a.mp4");
    assert_int_equal(film_run((tl_app_desc){.record = video, .frames = 3, .encoder = "x264"}), 1);
    assert_contains(test_log(), "Unknown encoder 'x264'");
    assert_nothing_harmed(video, "a.mp4\n");
}

// A limit on the size of files makes real writes fail, in this process and in the real ffmpeg.
TEST(writes_that_fail_harm_no_earlier_file) {
    const char *outputs[] = {earlier_file("a.mp4"), test_path("%d.png")}, *first_png = earlier_file("0.png");
    for (int i = 0; i < 2; i++) {
        struct rlimit usual;
        getrlimit(RLIMIT_FSIZE, &usual);
        (void)signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){500, usual.rlim_max});
        int code = film_run((tl_app_desc){.record = outputs[i], .frames = 5, .width = 256, .height = 256});
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_int_equal(code, 1);
        assert_contains(tl_last_error().message, "File too large");
        assert_nothing_harmed(i ? first_png : outputs[0], "0.png\na.mp4\n");
    }
}

TEST_MAIN(CASE(without_ffmpeg_it_says_how_to_install_it_and_pngs_still_work),
          CASE(bad_options_are_refused_before_any_rendering),
          CASE(a_path_that_cannot_be_written_is_refused_before_any_rendering), CASE(ffmpeg_dies_on_the_way),
          CASE(the_disk_fills_as_ffmpeg_ends_the_file), CASE(ctrl_c_while_rendering),
          CASE(ctrl_c_while_ffmpeg_is_stuck), CASE(ctrl_c_while_ffmpeg_finishes),
          CASE(an_unknown_encoder_is_reported_in_ffmpegs_words), CASE(writes_that_fail_harm_no_earlier_file))
