#include "support/gpu_app.h"

TEST(squares_prints_their_sum) {
    test_result result = TEST_RUN(TEST_EXAMPLES_DIR "/squares");
    assert_int_equal(result.status, 0);
    assert_contains(result.output, "sum 5559680\n");
}

// The first row from the top with a spark in it.
static uint32_t highest_spark(test_image image) {
    for (uint32_t i = 0; i < image.width * image.height; i++)
        if (test_pixel_distance(test_pixel(image, i % image.width, i / image.width), 0x0B0D17FF) > 16)
            return i / image.width;
    return image.height;
}

TEST(particles_rise_as_thrown_things_do) {
    test_image image = TEST_SCREENSHOT("particles", "--size", "200x200", "--from", "0.48", "--frames", "30");
    // The fastest leave y = -0.85 at 2.75 a second and slow by 2.2, so after half a second they are at 0.25.
    assert_in_range(highest_spark(image), 71, 81);
    assert_pixel_near(image, 100, 180, 0xFFFFFFFF, 8);
    assert_pixel(image, 10, 180, 0x0B0D17FF);
    test_image_free(image);
}

// By 2.5 seconds, many sparks have died and the others have closed the gaps.
TEST(particles_repeat_exactly) {
    test_image runs[3];
    for (int i = 0; i < 3; i++)
        runs[i] = TEST_SCREENSHOT("particles", "--size", "400x400", "--from", "2.48", "--frames", "150");
    assert_pixel_near(runs[0], 200, 360, 0xFFFFFFFF, 8);
    for (int i = 1; i < 3; i++) assert_memory_equal(runs[0].pixels, runs[i].pixels, (size_t)400 * 400 * 4);
    for (int i = 0; i < 3; i++) test_image_free(runs[i]);
}

TEST_MAIN(CASE(squares_prints_their_sum), CASE(particles_repeat_exactly),
          CASE(particles_rise_as_thrown_things_do))
