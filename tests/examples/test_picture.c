#include "support/gpu_app.h"

TEST(the_frame_is_the_image_top_row_up) {
    uint8_t pixels[7 * 5 * 4];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = i % 4 == 3 ? 255 : (uint8_t)test_random(&seed);
    test_image image = {7, 5, pixels};
    const char *path = test_path("caf\xC3\xA9 photo.PNG");
    test_image_save(image, path);
    test_image shot = TEST_SCREENSHOT("picture", path, "--size", "14x10", "--frames", "1");
    for (uint32_t y = 0; y < 10; y++)
        for (uint32_t x = 0; x < 14; x++) assert_pixel_near(shot, x, y, test_pixel(image, x / 2, y / 2), 1);
    test_image_free(shot);
}

TEST(a_missing_image_ends_the_run_and_is_named) {
    test_result result = TEST_RUN(TEST_EXAMPLES_DIR "/picture", test_path("gone.png"), "--headless");
    assert_int_equal(result.status, 1);
    assert_contains(result.output, "gone.png': No such file");
}

TEST_MAIN(CASE(the_frame_is_the_image_top_row_up), CASE(a_missing_image_ends_the_run_and_is_named))
