#include <unistd.h>

#include "support/gpu_app.h"

// The pixel at a point of the scene.
static uint32_t at(test_image image, double x, double y) {
    return test_pixel(image, (uint32_t)(640 + 90 * x), (uint32_t)(360 - 90 * y));
}

TEST(it_has_a_clipped_sky_an_even_cloud_a_turning_wheel_and_a_lens) {
    assert_int_equal(chdir(TEST_EXAMPLES_DIR), 0);
    test_image start = TEST_SCREENSHOT("poster", "--size", "1280x720", "--frames", "1");
    test_image half = TEST_SCREENSHOT("poster", "--size", "1280x720", "--fps", "1", "--frames", "2");
    assert_int_equal(at(start, 2.2, 2.2), 0x000000FF);
    assert_in_range(test_pixel_distance(at(start, 0, 0), 0xA48BA4FF), 0, 2);
    assert_in_range(test_pixel_distance(at(start, 0.35, 1), at(start, 0, 1)), 0, 2);
    assert_in_range(test_pixel_distance(at(start, 5, 0), at(start, 0, 1)), 0, 2);
    assert_int_equal(at(start, -4.8, 0.35), 0xFFFFFFFF);
    assert_int_equal(at(half, -4.8, 0.35), 0x1D2A44FF);
    test_image_free(start);
    test_image_free(half);
}

TEST(without_its_logo_it_fails_and_names_the_file) {
    assert_int_equal(chdir(test_path("")), 0);
    test_result result = TEST_RUN(TEST_EXAMPLES_DIR "/poster", "--headless");
    assert_int_equal(result.status, 1);
    assert_contains(result.output, "logo.svg': No such file");
}

TEST_MAIN(CASE(it_has_a_clipped_sky_an_even_cloud_a_turning_wheel_and_a_lens),
          CASE(without_its_logo_it_fails_and_names_the_file))
