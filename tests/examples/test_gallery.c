#include "support/gpu_app.h"

enum { PAPER = 0x10141CFF, CARD = 0x1A202CFF };

// The page is a grid of 6 by 3, and at this size a unit is 45 pixels.
static int inked_pixels(test_image image, uint32_t column, uint32_t row) {
    int count = 0;
    for (uint32_t y = 12 + 117 * row; y < 100 + 117 * row; y++)
        for (uint32_t x = 12 + 105 * column; x < 102 + 105 * column; x++)
            count += test_pixel_distance(test_pixel(image, x, y), CARD) > 60;
    return count;
}

TEST(every_card_shows_its_figure) {
    test_image image = TEST_SCREENSHOT("gallery", "--size", "640x360", "--frames", "1");
    assert_pixel(image, 2, 2, PAPER);
    assert_pixel(image, 16, 16, CARD);
    assert_pixel(image, 58, 57, 0xE8ECF4FF);  // the nucleus
    assert_pixel(image, 372, 59, 0xF7C948FF); // the star's middle, which it winds around three times
    for (uint32_t i = 0; i < 18; i++) assert_in_range(inked_pixels(image, i % 6, i / 6), 200, 6000);
    test_image_free(image);
}

TEST_MAIN(CASE(every_card_shows_its_figure))
