// talus preview on an Xvfb, with files that are edited meanwhile and xdotool as the viewer.
#include "command/project.h"

#include "base/clock.h"
#include "base/thread.h"
#include "support/display.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BAR_Y = 345, PATIENCE = 60, NOTICE = 0x5C0000 };

#define XDOTOOL(...) assert_ran(TEST_RUN("xdotool", __VA_ARGS__))

// In a frame of 640 by 360, a square of 45 pixels crosses at 4.5 a second: its centre is at 95 + 4.5 t.
static const char *save(const char *color, const char *more) {
    char body[1024];
    snprintf(
        body, sizeof body,
        "tl_drawable square = tl_scene_add(scene, tl_rect, .width = 1, .height = 1, .fill = tl_rgb(%s));\n"
        "tl_set_position(scene, square, TL_XY(-5, 0));\n"
        "tl_move_by(scene, square, TL_XY(10, 0), TL_AT(0, 100, tl_ease_linear));\n"
        "tl_section(scene, \"late\", 80);\n%s",
        color, more);
    return write_lesson("my lesson.c", body);
}

static uint32_t color_at(uint32_t x, uint32_t y) {
    const char *path = test_path("screen.png");
    assert_ran(TEST_RUN("import", "-silent", "-window", "root", path));
    test_image screen = test_image_load(path);
    uint32_t rgb = test_pixel(screen, x, y) >> 8;
    test_image_free(screen);
    return rgb;
}

#define await_color(x, y, rgb) await_color_from(__LINE__, x, y, rgb)
static void await_color_from(int line, uint32_t x, uint32_t y, uint32_t rgb) {
    uint32_t seen;
    for (double start = tli_clock_now(); test_pixel_distance(seen = color_at(x, y), rgb) > 6; tli_sleep(0.05))
        if (tli_clock_now() - start > (double)PATIENCE)
            fail_msg("line %d: pixel (%u, %u) stays %06X", line, x, y, seen);
}

#define await_square(time, rgb) await_color(95 + (time)*9 / 2, 180, rgb)

static long find_window(void) {
    test_result found = TEST_RUN("xdotool", "search", "--name", "my lesson.c");
    assert_ran(found);
    return strtol(found.output, NULL, 10);
}

static void press(const char *key) {
    char id[32];
    snprintf(id, sizeof id, "%ld", find_window());
    XDOTOOL("windowfocus", "--sync", id, "key", key);
}

// One that a failed case left open would cover the next.
static test_child child;

static void close_preview(void) {
    if (child.id) test_stop(child);
    child.id = 0;
}

static void preview(const char *source, const char *option) {
    test_display();
    XDOTOOL("mousemove", "300", "100");
    close_preview();
    child = TEST_SPAWN(TALUS, "preview", source, "--size", "640x360", "--fps", "20", option);
}

TEST(a_save_shows_at_the_same_time_in_the_same_window_through_errors_and_crashes) {
    preview(save("0xFF0000", ""), "--from=50");
    await_square(52, 0xFF0000);
    press("space");
    long window = find_window();
    save("0x00FF00", "");
    await_square(52, 0x00FF00);

    save("0x0000FF", "oops");
    await_color(2, 2, NOTICE);
    await_square(52, 0x00FF00);
    test_write_file("color.h", "#define COLOR 0xFFFF00\n", 23);
    save("0", "#include \"color.h\"\ntl_scene_edit(scene, square, tl_rect, fill, tl_rgb(COLOR));");
    await_square(52, 0xFFFF00);
    await_color(2, 2, 0);
    tli_sleep(1); // for the headers to be listed
    test_write_file("color.h", "#define COLOR 0x00FFFF\n", 23);
    await_square(52, 0x00FFFF);
    assert_int_equal(find_window(), window);

    save("0xFFFFFF", "*(volatile int *)8 = 1;");
    await_square(52, 0);
    await_color(2, 2, NOTICE);
    save("0xFF00FF", "");
    await_square(52, 0xFF00FF);
    await_color(2, 2, 0);
    close_preview();
}

TEST(the_files_that_a_lesson_reads_are_followed) {
    const char SQUARE[] = "<svg viewBox='0 0 1 1' xmlns='http://www.w3.org/2000/svg'><rect width='1' "
                          "height='1' fill='#f00'/></svg>";
    test_write_file("shade.txt", "ff", 2);
    preview(save("0",
                 "tl_scene_add(scene, tl_svg, .path = \"picture.svg\");\n"
                 "unsigned shade = 0;\n"
                 "FILE *file = fopen(\"shade.txt\", \"r\");\n"
                 "if (fscanf(file, \"%x\", &shade) == 1) tl_scene_set_background(scene, tl_rgb(shade));\n"
                 "fclose(file);"),
            "--quality=50");
    await_color(320, 180, 0x0000FF);
    await_color(2, 2, 0x580014);
    test_write_file("picture.svg", SQUARE, sizeof SQUARE - 1);
    await_color(320, 180, 0xFF0000);
    await_color(2, 2, 0x0000FF);
    test_write_file("shade.txt", "ff00", 4);
    await_color(2, 2, 0x00FF00);
    close_preview();
}

TEST(the_section_and_the_place_outlast_mistakes) {
    preview(save("0xFF0000", "oops"), "--section=late");
    await_color(2, 2, NOTICE);
    save("0xFF0000", "");
    await_square(82, 0xFF0000);
    press("space");
    write_lesson("my lesson.c",
                 "tl_wait(scene, TL_AT(0));\ntl_scene_set_background(scene, tl_rgb(0x0000FF));");
    await_color(320, 180, 0x0000FF);
    test_write_file("ok.txt", "n", 1);
    save("0x00FF00", "if (fgetc(fopen(\"ok.txt\", \"r\")) != 'y') __builtin_trap();");
    await_color(2, 2, NOTICE);
    test_write_file("ok.txt", "y", 1);
    await_square(82, 0x00FF00);
    close_preview();
}

// The track runs from x = 128 to 470.
TEST(the_bar_pauses_scrubs_and_skips_and_hides_while_it_plays) {
    preview(save("0xFF0000", ""), "--section=late");
    await_square(82, 0xFF0000);
    await_color(200, BAR_Y, 0);
    XDOTOOL("mousemove", "20", "345", "click", "1");
    await_color(200, BAR_Y, 0x55B5EB);
    XDOTOOL("mousemove", "400", "345", "mousedown", "1", "mousemove", "300", "200", "mousemove", "196", "100",
            "mouseup", "1");
    await_square(20, 0xFF0000);
    press("Next");
    await_square(80, 0xFF0000);
    press("Prior");
    await_square(0, 0xFF0000);
    close_preview();
}

TEST(a_save_brings_the_hidden_bar_back) {
    preview(save("0xFF0000", ""), "--from=30");
    await_square(35, 0xFF0000);
    await_color(140, BAR_Y, 0);
    save("0x00FF00", "");
    await_color(140, BAR_Y, 0x55B5EB);
    close_preview();
}

TEST(a_screenshot_of_a_window_has_no_bar) {
    test_display();
    const char *path = test_path("window.png");
    assert_ran(TALUS_RUN("preview", save("0xFF0000", ""), "--size", "640x360", "--from", "40", "--to",
                         "40.05", "--screenshot", path));
    test_image image = test_image_load(path);
    assert_pixel(image, 95 + 180, 180, 0xFF0000FF);
    assert_pixel(image, 200, BAR_Y, 0x000000FF);
    test_image_free(image);
}

// The sound is a level that rises with the time, so what the device got tells when it was.
TEST(the_device_plays_in_step_through_a_seek_and_a_pause) {
    write_sound("rise.wav", "t/100", 100);
    char settings[1024];
    const char *played = test_path("played.wav");
    int size = snprintf(settings, sizeof settings,
                        "drivers=wave\nfrequency=48000\nsample-type=int16\ndither=false\noutput-limiter="
                        "false\n[wave]\nfile=%s\n",
                        played);
    setenv("ALSOFT_CONF", test_write_file("alsoft.conf", settings, (size_t)size), 1);

    preview(save("0xFF0000", "tl_play_sound(scene, \"rise.wav\", TL_AT(0));"), "--from=30");
    unsetenv("ALSOFT_CONF");
    await_square(32, 0xFF0000);
    tli_sleep(1);
    press("Next");
    await_square(80, 0xFF0000);
    tli_sleep(1);
    press("space");
    tli_sleep(1.5);
    close_preview();

    heard sound = listen_to(played);
    size_t early = 0, late = 0, between = 0, last = 0;
    for (size_t i = 0; i < sound.count; i++) {
        double time = sound.samples[i] * 100.0 / 32768;
        *(time >= 30 && time < 45 ? &early : time >= 80 ? &late : &between) += time > 0;
        if (time > 0) last = i;
    }
    free(sound.samples);
    assert_true(early > TL_SAMPLE_RATE / 2 && late > TL_SAMPLE_RATE / 2);
    assert_true(between < (early + late) / 10); // fades
    assert_true(sound.count - last > TL_SAMPLE_RATE / 4);
}

TEST_MAIN(CASE(a_save_shows_at_the_same_time_in_the_same_window_through_errors_and_crashes),
          CASE(the_files_that_a_lesson_reads_are_followed), CASE(the_section_and_the_place_outlast_mistakes),
          CASE(the_bar_pauses_scrubs_and_skips_and_hides_while_it_plays),
          CASE(a_save_brings_the_hidden_bar_back), CASE(a_screenshot_of_a_window_has_no_bar),
          CASE(the_device_plays_in_step_through_a_seek_and_a_pause))
