#include "support/gpu_app.h"

#include <math.h>

static uint32_t encode(double linear) {
    return (uint32_t)lround(255 *
                            (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055));
}

// A pixel's barycentric weights are its linear colour.
TEST(the_corners_blend_in_linear_light_over_the_clear_colour) {
    enum { SIDE = 64 };
    test_image image = TEST_SCREENSHOT("triangle", "--size", "64x64", "--frames", "1");
    int inside = 0;
    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++) {
            double across = (x + 0.5) * 2 / SIDE - 1, up = 1 - (y + 0.5) * 2 / SIDE;
            double red = (up + 0.75) / 1.5, blue = (1 - red + across / 0.75) / 2, green = 1 - red - blue;
            double least = fmin(red, fmin(green, blue));
            if (least < -0.03) assert_pixel(image, x, y, 0x101018FF);
            if (least < 0.03) continue;
            assert_pixel_near(image, x, y, encode(red) << 24 | encode(green) << 16 | encode(blue) << 8 | 0xFF,
                              2);
            inside++;
        }
    assert_true(inside > 900);
    test_image_free(image);
}

TEST_MAIN(CASE(the_corners_blend_in_linear_light_over_the_clear_colour))
