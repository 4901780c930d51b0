#include "support/gpu_app.h"

#include <string.h>

static const char *save(const char *text) { return test_write_file("level.txt", text, strlen(text)); }

TEST(each_symbol_is_a_tile_however_the_file_was_saved) {
    const char *const texts[] = {"#$\n~.\n", "\xEF\xBB\xBF#$\r\n~.", "#$ \r~.\r\r"};
    const uint32_t colors[] = {0x8896B3FF, 0xFFC83DFF, 0x2F80EDFF, 0x20283AFF};
    for (int i = 0; i < 3; i++) {
        test_image shot = TEST_SCREENSHOT("custom_asset", save(texts[i]), "--size", "20x20", "--frames", "1");
        for (uint32_t tile = 0; tile < 4; tile++)
            assert_pixel_near(shot, 5 + tile % 2 * 10, 5 + tile / 2 * 10, colors[tile], 1);
        test_image_free(shot);
    }
}

TEST(a_bad_level_says_where) {
    test_result result = TEST_RUN(TEST_EXAMPLES_DIR "/custom_asset", save("##\n#x"), "--headless");
    assert_int_equal(result.status, 1);
    assert_contains(result.output, "Level \"dungeon\": line 2, column 2 is no tile");
}

TEST_MAIN(CASE(each_symbol_is_a_tile_however_the_file_was_saved), CASE(a_bad_level_says_where))
