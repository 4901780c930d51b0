#include "support/gpu_app.h"

#include <unistd.h>

static const char SKINNING[] = TEST_EXAMPLES_DIR "/skinning";
static const uint32_t BACKGROUND = 0x1C2433FF;

static void need_the_example(void) {
    if (access(SKINNING, X_OK) != 0) skip(); // built only with assimp
}

TEST(the_fox_is_orange_and_its_legs_move) {
    need_the_example();
    const char *fox = test_data("Fox.glb");
    test_image first = TEST_SCREENSHOT("skinning", fox, "Run", "--size", "160x90", "--frames", "1");
    test_image later =
        TEST_SCREENSHOT("skinning", fox, "Run", "--size", "160x90", "--fps", "4", "--frames", "2");
    int covered = 0, orange = 0, moved = 0;
    for (uint32_t i = 0; i < 160 * 90; i++) {
        uint32_t pixel = test_pixel(first, i % 160, i / 160);
        bool shown = test_pixel_distance(pixel, BACKGROUND) > 8;
        covered += shown;
        orange += (pixel >> 24) > (pixel >> 8 & 0xFF) + 80;
        moved += i / 160 > 50 &&
                 shown != (test_pixel_distance(test_pixel(later, i % 160, i / 160), BACKGROUND) > 8);
    }
    assert_in_range(covered, 800, 2000);
    assert_true(orange > covered / 2);
    assert_in_range(moved, 50, 600);
    test_image_free(first);
    test_image_free(later);
}

TEST(a_model_with_no_bones_or_clips_stands_still) {
    static const char SQUARE[] = "v 0 -1 1\nv 0 -1 -1\nv 0 1 -1\nv 0 1 1\nf 1 2 3 4\n";
    need_the_example();
    test_image shot = TEST_SCREENSHOT("skinning", test_write_file("a.obj", SQUARE, sizeof SQUARE - 1),
                                      "--size", "64x32", "--frames", "1");
    assert_pixel_near(shot, 0, 0, BACKGROUND, 1);
    assert_true(test_pixel_distance(test_pixel(shot, 32, 16), BACKGROUND) > 64);
    test_image_free(shot);
}

TEST(a_wrong_clip_lists_the_real_ones) {
    need_the_example();
    test_result result = TEST_RUN(SKINNING, test_data("Fox.glb"), "Fly", "--headless");
    assert_int_equal(result.status, 1);
    assert_contains(result.output, "\"Survey\" \"Walk\" \"Run\"");
}

TEST_MAIN(CASE(the_fox_is_orange_and_its_legs_move), CASE(a_model_with_no_bones_or_clips_stands_still),
          CASE(a_wrong_clip_lists_the_real_ones))
