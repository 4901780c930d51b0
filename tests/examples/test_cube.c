#include "support/gpu_app.h"

static int channel(test_image image, uint32_t x, uint32_t y, int index) {
    return image.pixels[(y * image.width + x) * 4 + (uint32_t)index];
}

// The brightest green of the teal tiles in a rectangle; 0 if it has none.
static int teal_in(test_image image, uint32_t left, uint32_t top, uint32_t right, uint32_t bottom) {
    int brightest = 0;
    for (uint32_t y = top; y < bottom; y++)
        for (uint32_t x = left; x < right; x++) {
            int green = channel(image, x, y, 1);
            if (green > channel(image, x, y, 0) + 40 && green > brightest) brightest = green;
        }
    return brightest;
}

TEST(a_lit_cube_turns_in_front_of_the_sky) {
    test_image first = TEST_SCREENSHOT("cube", "--size", "160x90", "--frames", "1");
    assert_pixel_near(first, 21, 30, 0xFFFFFFFF, 8);                           // the sun
    assert_true(channel(first, 150, 2, 2) > channel(first, 150, 2, 0) + 30);   // blue overhead
    assert_true(channel(first, 150, 44, 0) > channel(first, 150, 44, 2) + 30); // red at the horizon
    int top = teal_in(first, 70, 25, 85, 31), side = teal_in(first, 82, 45, 98, 60);
    assert_true(side > 0 && top > side + 15);
    assert_int_equal(teal_in(first, 0, 0, 45, 90), 0);

    test_image later = TEST_SCREENSHOT("cube", "--size", "160x90", "--fps", "1", "--frames", "2");
    int changed = 0;
    for (uint32_t x = 0; x < 160; x++) {
        if (x < 40 || x >= 120) assert_pixel(later, x, 45, test_pixel(first, x, 45));
        changed += test_pixel_distance(test_pixel(later, x, 45), test_pixel(first, x, 45)) > 30;
    }
    assert_true(changed > 10);
    test_image_free(first);
    test_image_free(later);
}

TEST_MAIN(CASE(a_lit_cube_turns_in_front_of_the_sky))
