#include "support/display.h"
#include "support/gpu_app.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char SWARM[] = TEST_EXAMPLES_DIR "/swarm";
#define SMALL "--size", "160x90"

static const uint32_t BACKGROUND = 0x080812FF;

TEST(a_warm_core_lies_inside_a_blue_rim_and_it_moves) {
    test_image first = TEST_SCREENSHOT("swarm", SMALL, "--frames", "1");
    test_image later = TEST_SCREENSHOT("swarm", SMALL, "--frames", "3", "--fps", "5");
    uint32_t core = test_pixel(first, 83, 45), moved = 0, bluish = 0;
    assert_true(core >> 24 > 200 && (core >> 8 & 0xFF) < 160);
    assert_pixel(first, 0, 0, BACKGROUND);
    for (uint32_t x = 0; x < 160; x++) {
        uint32_t pixel = test_pixel(first, x, 20);
        bluish += (pixel >> 8 & 0xFF) > (pixel >> 24) + 40;
        moved += pixel != test_pixel(later, x, 20);
    }
    assert_true(bluish > 30 && moved > 30);
    test_image_free(first);
    test_image_free(later);
}

TEST(two_runs_give_identical_files_at_any_thread_count) {
    const char *paths[] = {test_path("one.png"), test_path("two.png")}, *threads[] = {"1", "3"};
    char *files[2];
    size_t sizes[2];
    for (int i = 0; i < 2; i++) {
        TEST_RUN(SWARM, "--headless", SMALL, "--frames", "3", "--threads", threads[i], "--screenshot",
                 paths[i]);
        files[i] = test_read_file(paths[i], &sizes[i]);
        assert_non_null(files[i]);
    }
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(files[0], files[1], sizes[0]);
    free(files[0]);
    free(files[1]);
}

TEST(a_png_or_a_jpeg_keeps_its_colours) {
    uint8_t texels[64][3];
    for (int i = 0; i < 64; i++) memcpy(texels[i], (uint8_t[]){0x30, 0xC0, 0x70}, 3);
    const char *paths[] = {test_path("leaf.png"), test_path("my leaf.JPG")};
    assert_true(stbi_write_png(paths[0], 8, 8, 3, texels, 0) &&
                stbi_write_jpg(paths[1], 8, 8, 3, texels, 100));
    for (int i = 0; i < 2; i++) {
        test_image image = TEST_SCREENSHOT("swarm", paths[i], SMALL, "--frames", "1");
        assert_pixel_near(image, 83, 45, 0x30C070FF, 1 + i);
        assert_pixel(image, 0, 0, BACKGROUND);
        test_image_free(image);
    }
}

TEST(it_takes_one_draw_call_a_frame) {
    test_result result = TEST_RUN(SWARM, "--headless", SMALL, "--frames", "2", "--stats");
    assert_contains(result.output, "draw calls: 2\n");
    assert_contains(result.output, "move");
    assert_contains(TEST_RUN(SWARM, "--help").output, "[IMAGE]");
}

static void assert_refused(test_result result, int status, const char *cause) {
    assert_contains(result.output, cause);
    assert_int_equal(result.status, status);
    assert_string_equal(strchr(result.output, '\n'), "\n");
    assert_int_not_equal(access(test_path("out.png"), F_OK), 0);
}

TEST(bad_input_gives_one_line_and_no_file) {
    const char *out = test_path("out.png"), *text = test_write_file("notes.png", "no image", 8);
#define SHOT SWARM, "--frames", "1", SMALL, "--screenshot"
    assert_refused(TEST_RUN(SHOT, out, "--headless", test_path("missing.png")), 1, "missing.png");
    assert_refused(TEST_RUN(SHOT, out, "--headless", text), 1, "notes.png");
    assert_refused(TEST_RUN(SHOT, out, "--headless", "--bogus"), 2, "--bogus");
    assert_refused(TEST_RUN(SHOT, out, "--headless", "--fps", "fast"), 2, "--fps");
    assert_refused(TEST_RUN(SHOT, out, "--headless", text, text), 2, "one image");
    assert_refused(TEST_RUN(SHOT, test_path("no/such/out.png"), "--headless"), 1, "no/such/out.png");
    assert_refused(TEST_RUN("env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", SHOT, out), 1, "--headless");
    assert_refused(
        TEST_RUN("env", "VK_ICD_FILENAMES=none.json", "VK_DRIVER_FILES=none.json", SHOT, out, "--headless"),
        1, "no GPU adapter");
}

TEST(in_a_window_it_follows_the_mouse_and_ends_without_its_image) {
    const char *out = test_path("out.png");
    test_display();
    assert_refused(TEST_RUN(SWARM, SMALL, "--screenshot", out, test_path("missing.png")), 1, "missing.png");

    assert_int_equal(TEST_RUN("xdotool", "mousemove", "560", "100").status, 0);
    assert_int_equal(
        TEST_RUN(SWARM, "--size", "640x480", "--fps", "4", "--frames", "10", "--screenshot", out).status, 0);
    test_image image = test_image_load(out);
    uint32_t core = test_pixel(image, 560, 100);
    assert_true(core >> 24 > 200 && (core >> 8 & 0xFF) < 160);
    test_image_free(image);
}

TEST_MAIN(CASE(in_a_window_it_follows_the_mouse_and_ends_without_its_image),
          CASE(a_warm_core_lies_inside_a_blue_rim_and_it_moves),
          CASE(two_runs_give_identical_files_at_any_thread_count), CASE(a_png_or_a_jpeg_keeps_its_colours),
          CASE(it_takes_one_draw_call_a_frame), CASE(bad_input_gives_one_line_and_no_file))
