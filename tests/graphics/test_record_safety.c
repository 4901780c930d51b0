// No failed run harms an earlier file, and exit code 0 means a whole one, whatever the app and its
// surroundings do. The app is this program again, with its misdeed as the first argument.
#include "graphics/film.h"

#include "base/file.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// ---- The app ----

enum { FRAMES = 6, MISDEED_TICK = 3 };

static const char *misdeed;

static bool does(const char *deed) { return strcmp(misdeed, deed) == 0; }

static void reap_children(int number) {
    (void)number;
    while (waitpid(-1, NULL, WNOHANG) > 0) continue;
}

static bool is_fork;

// In a fork, LeakSanitizer would wait for a lock that a thread of the driver held, and that thread is gone.
int leak_check_is_off(void) __asm__("__lsan_is_turned_off");
int leak_check_is_off(void) { return is_fork; }

static void fork_and_exit(void) {
    pid_t child = fork();
    is_fork = child == 0;
    if (is_fork) exit(0);
    waitpid(child, NULL, 0);
}

TL_SYSTEM(misbehave, write(tl_frame, frame), read(tl_time, time), commands(cmd)) {
    tl_pass_end(tl_pass_begin(frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(film_color(time->tick))}));
    if (does("close stdout") || does("break stdout")) (void)!write(STDOUT_FILENO, "tick\n", 5);
    if (time->tick != MISDEED_TICK) return;
    if (does("tl_exit")) tl_exit(cmd, 3);
    if (does("exit")) exit(0);
    if (does("fork")) fork_and_exit();
    if (does("chdir") && chdir("/") != 0) abort();
}

TL_SYSTEM(misbehave_last, write(tl_app, app), read(tl_settings, settings), commands(cmd)) {
    if (does("tl_exit last")) tl_exit(cmd, 3);
    if (does("exit last")) exit(0);
    if (does("use the file") && access(settings->record, R_OK) != 0) tl_app_fail(app);
}

static void say_goodbye(void) { puts("goodbye"); }

static int run_app(int argc, char **argv) {
    int ends[2];
    if (does("ignore children")) (void)signal(SIGCHLD, SIG_IGN);
    if (does("reap children")) sigaction(SIGCHLD, &(struct sigaction){.sa_handler = reap_children}, NULL);
    if (does("close stdout")) close(STDOUT_FILENO);
    if (does("break stdout") && pipe(ends) == 0 && dup2(ends[1], STDOUT_FILENO) >= 0) {
        close(ends[0]);
        (void)signal(SIGPIPE, SIG_DFL);
    }
    if (does("limit files")) setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, 1000});
    if (does("exit") && atexit(say_goodbye) != 0) abort();

    tl_app *app = tl_app_new(&(tl_app_desc){
        .argc = argc, .argv = argv, .width = 32, .height = 32, .frames = FRAMES, .headless = true});
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    tl_add_system(app, TL_RENDER, misbehave);
    tl_add_system(app, TL_SHUTDOWN, misbehave_last, .order = TL_ORDER_LAST, .after = {"tl_capture_close"});
    return tl_app_run(app);
}

// ---- The tests ----

static tli_path self;

#define RUN_APP(...) TEST_RUN(self.text, __VA_ARGS__)

static const char *earlier_file(const char *name) { return test_write_file(name, "earlier", 7); }

static bool is_earlier(const char *path) {
    char *contents = test_read_file(path, NULL);
    bool same = contents && strcmp(contents, "earlier") == 0;
    free(contents);
    return same;
}

static void assert_ended(test_result result, int status, const char *message) {
    assert_contains(result.output, message);
    assert_int_equal(result.status, status);
}

static void assert_whole(const char *video, int frames) {
    test_image decoded = film_decode(video, 32);
    assert_int_equal(decoded.height, 32 * frames);
    assert_pixel_near(decoded, 16, decoded.height - 16, film_color(FRAMES - 1) << 8 | 0xFF, 8);
    test_image_free(decoded);
}

static void assert_every_output_is_kept(const char *deed, int status, const char *message) {
    const char *video = earlier_file("a.mp4"), *still = earlier_file("a.png"), *frame = earlier_file("1.png");
    assert_ended(RUN_APP(deed, "--record", video, "--screenshot", still), status, message);
    assert_ended(RUN_APP(deed, "--record", test_path("%d.png")), status, message);
    assert_true(is_earlier(video) && is_earlier(still) && is_earlier(frame));
    assert_string_equal(film_files(), "1.png\na.mp4\na.png\n");
}

TEST(ffmpeg_is_judged_rightly_whatever_the_app_does_with_children) {
    const char *deeds[] = {"ignore children", "reap children"};
    for (int i = 0; i < 2; i++) {
        const char *video = earlier_file("a.webm");
        assert_ended(RUN_APP(deeds[i], "--record", video, "--encoder", "libx264"), 1, "ffmpeg stopped");
        assert_true(is_earlier(video));
        assert_ended(RUN_APP(deeds[i], "--record", video), 0, "wrote");
        assert_whole(video, FRAMES);
        assert_ended(RUN_APP(deeds[i], "--record", test_path("a.gif"), "--frames", "7"), 0, "wrote");
    }
}

TEST(an_exit_code_other_than_0_keeps_earlier_files) {
    assert_every_output_is_kept("tl_exit", 3, "the exit code is 3");
    assert_every_output_is_kept("tl_exit last", 3, "the exit code is 3");
}

TEST(a_call_of_exit_fails_the_run_and_cleans_up) {
    assert_every_output_is_kept("exit", 1, "call tl_exit");
    assert_every_output_is_kept("exit last", 1, "call tl_exit");
    assert_ended(RUN_APP("exit", "--screenshot", test_path("a.png")), 1, "goodbye");
}

TEST(a_broken_pipe_fails_the_run_and_cleans_up) {
    assert_every_output_is_kept("break stdout", 1, "Broken pipe");
}

TEST(a_screenshot_past_the_file_limit_cleans_up) {
    const char *still = earlier_file("a.png");
    assert_ended(RUN_APP("limit files", "--screenshot", still, "--size", "640x360"), 1, "File too large");
    assert_true(is_earlier(still));
    assert_string_equal(film_files(), "a.png\n");
}

TEST(a_png_that_cannot_be_replaced_keeps_the_whole_sequence) {
    const char *first = earlier_file("0.png"), *last = earlier_file("5.png");
    assert_int_equal(mkdir(test_path("3.png"), 0700), 0);
    assert_ended(RUN_APP("nothing", "--record", test_path("%d.png")), 1, "3.png': Is a directory");
    assert_true(is_earlier(first) && is_earlier(last));
    assert_string_equal(film_files(), "0.png\n3.png\n5.png\n");
}

TEST(older_pngs_past_the_end_are_named_and_kept) {
    const char *others[] = {"f6.png", "f006.png", "g06.png", "f06.jpg", "f-6.png", "f05.png"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) earlier_file(others[i]);
    const tl_app_desc desc = {.record = test_path("f%02d.png"), .frames = FRAMES};
    assert_int_equal(film_run(desc), 0);
    assert_int_equal(test_log_problems(), 0);

    const char *next = earlier_file("f06.png"), *far = earlier_file("f100.png");
    assert_int_equal(film_run(desc), 0);
    assert_contains(test_log(), "f06.png' and what follows it, 2 in all");
    assert_int_equal(test_log_problems(), 1);
    assert_true(is_earlier(next) && is_earlier(far));
}

TEST(permissions_and_links_are_kept) {
    const char *video = earlier_file("a.mp4"), *link = test_path("link.png");
    assert_int_equal(chmod(video, 0600), 0);
    assert_int_equal(mkdir(test_path("far"), 0700), 0);
    assert_int_equal(symlink("far/step.png", link), 0);
    assert_int_equal(symlink("new.png", test_path("far/step.png")), 0);
    assert_int_equal(film_run((tl_app_desc){.record = video, .screenshot = link, .frames = FRAMES}), 0);

    struct stat status;
    assert_true(stat(video, &status) == 0 && (status.st_mode & 0777) == 0600);
    assert_true(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
    assert_whole(video, FRAMES);
    test_image_free(test_image_load(test_path("far/new.png")));

    assert_int_equal(symlink("loop.mp4", test_path("loop.mp4")), 0);
    assert_int_equal(film_run((tl_app_desc){.record = test_path("loop.mp4"), .frames = 1}), 1);
    assert_contains(test_log(), "symbolic links");
}

TEST(harmless_deeds_leave_a_whole_video) {
    assert_int_equal(chdir(test_path("")), 0);
    const char *deeds[] = {"close stdout", "fork", "chdir", "use the file"};
    for (size_t i = 0; i < sizeof deeds / sizeof *deeds; i++) {
        assert_ended(RUN_APP(deeds[i], "--record", "a.mp4"), 0, "wrote");
        assert_whole(test_path("a.mp4"), FRAMES);
        assert_int_equal(unlink("a.mp4"), 0);
    }
    assert_int_equal(chdir("/"), 0);
}

int main(int argc, char **argv) {
    misdeed = argv[1];
    if (argc > 1) return run_app(argc - 1, argv + 1);
    if (tli_path_of_program(&self) != 0) return 1;
    const struct CMUnitTest tests[] = {CASE(ffmpeg_is_judged_rightly_whatever_the_app_does_with_children),
                                       CASE(an_exit_code_other_than_0_keeps_earlier_files),
                                       CASE(a_call_of_exit_fails_the_run_and_cleans_up),
                                       CASE(a_broken_pipe_fails_the_run_and_cleans_up),
                                       CASE(a_screenshot_past_the_file_limit_cleans_up),
                                       CASE(a_png_that_cannot_be_replaced_keeps_the_whole_sequence),
                                       CASE(older_pngs_past_the_end_are_named_and_kept),
                                       CASE(permissions_and_links_are_kept),
                                       CASE(harmless_deeds_leave_a_whole_video)};
    test_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
