#include "graphics/texels.h"

#include <math.h>
#include <stdlib.h>

// The mean of the area that one texel of the next level covers.
static double area_mean(const float *texels, uint32_t width, uint32_t height, uint32_t x, uint32_t y) {
    uint32_t next_width = width > 1 ? width / 2 : 1, next_height = height > 1 ? height / 2 : 1;
    double sum = 0;
    for (uint32_t j = y * height; j < (y + 1) * height; j++)
        for (uint32_t i = x * width; i < (x + 1) * width; i++)
            sum += texels[j / next_height * width + i / next_width];
    return sum / (width * height);
}

static void check_chain(gpu_app *t, uint32_t width, uint32_t height, uint32_t mips) {
    float level[1024];
    uint64_t seed = width;
    for (uint32_t i = 0; i < width * height; i++) level[i] = test_random_float(&seed, 0, 1);
    tl_texture texture = READY_TEXTURE(t, .width = width, .height = height, .format = TL_FORMAT_R32F,
                                       .mips = TL_ALL_MIPS, .data = TL_BYTES_OF(level, width * height));
    assert_int_equal(tl_asset_value(t->assets, tl_texture, texture)->mips, mips);
    for (uint32_t mip = 1; mip < mips; mip++) {
        uint32_t next_width = width > 1 ? width / 2 : 1, next_height = height > 1 ? height / 2 : 1;
        tl_bytes next = texels_of(t, texture, mip, 0);
        assert_int_equal(next.size, next_width * next_height * sizeof(float));
        for (uint32_t i = 0; i < next_width * next_height; i++)
            assert_true(fabs(((const float *)next.data)[i] -
                             area_mean(level, width, height, i % next_width, i / next_width)) < 1e-5);
        memcpy(level, next.data, next.size);
        width = next_width, height = next_height;
    }
}

TEST(mips_of_2x16_are_right) {
    gpu_app t = gpu_app_new(4, 4);
    check_chain(&t, 2, 16, 5);
    check_chain(&t, 16, 2, 5);
    gpu_app_free(&t);
}

TEST(mips_of_odd_sizes_are_right) {
    gpu_app t = gpu_app_new(4, 4);
    check_chain(&t, 1, 1, 1);
    check_chain(&t, 3, 3, 2);
    check_chain(&t, 1, 7, 3);
    check_chain(&t, 31, 14, 5);
    gpu_app_free(&t);
}

TEST(an_srgb_checker_averages_to_188_and_a_linear_one_to_128) {
    gpu_app t = gpu_app_new(4, 4);
    uint8_t checker[8 * 8][4];
    for (int i = 0; i < 64; i++) memcpy(checker[i], (i + i / 8) % 2 ? "\xFF\xFF\xFF\xFF" : "\0\0\0\xFF", 4);
    tl_texture srgb =
        READY_TEXTURE(&t, .width = 8, .height = 8, .data = TL_BYTES(checker), .mips = TL_ALL_MIPS);
    tl_texture linear =
        READY_TEXTURE(&t, .width = 8, .height = 8, .data = TL_BYTES(checker), .mips = 3, .linear = true);
    assert_pixel_near(image_of(&t, srgb, 3, 0), 0, 0, 0xBCBCBCFF, 1);
    assert_pixel_near(image_of(&t, linear, 2, 0), 1, 1, 0x808080FF, 1);
    assert_int_equal(tl_asset_value(t.assets, tl_texture, linear)->mips, 3);
    gpu_app_free(&t);
}

TEST(transparent_texels_do_not_tint_a_colour_image) {
    gpu_app t = gpu_app_new(4, 4);
    const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 0};
    tl_texture colour = READY_TEXTURE(&t, .width = 2, .height = 1, .data = TL_BYTES(texels), .mips = 2);
    tl_texture numbers =
        READY_TEXTURE(&t, .width = 2, .height = 1, .data = TL_BYTES(texels), .mips = 2, .linear = true);
    assert_pixel_near(image_of(&t, colour, 1, 0), 0, 0, 0xFF000080, 1);
    assert_pixel_near(image_of(&t, numbers, 1, 0), 0, 0, 0x80800080, 1);
    gpu_app_free(&t);
}

TEST(levels_that_are_given_stay_and_the_rest_are_made_for_each_layer) {
    gpu_app t = gpu_app_new(4, 4);
    const uint8_t texels[] = {1, 1, 1, 1, 2, 2, 2, 2, 10, 30, 100, 200};
    tl_texture array = READY_TEXTURE(&t, .width = 4, .height = 1, .shape = TL_TEXTURE_ARRAY, .layers = 2,
                                     .format = TL_FORMAT_R8, .data = TL_BYTES(texels), .mips = TL_ALL_MIPS);
    assert_memory_equal(texels_of(&t, array, 1, 1).data, texels + 10, 2);
    assert_int_equal(*(const uint8_t *)texels_of(&t, array, 2, 0).data, 20);
    assert_int_equal(*(const uint8_t *)texels_of(&t, array, 2, 1).data, 150);
    gpu_app_free(&t);
}

TEST(mips_can_be_made_again_after_drawing) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture target = READY_TEXTURE(&t, .width = 5, .height = 5, .mips = TL_ALL_MIPS);
    tl_pass *pass =
        tl_pass_begin(t.frame, &(tl_pass_desc){.colors[0] = {.texture = target, .clear = tl_rgb(0x336699)}});
    assert_false(tl_texture_make_mips(t.gpu, target));
    assert_error(TL_ERROR_STATE, "tl_pass_end");
    tl_pass_end(pass);
    assert_true(tl_texture_make_mips(t.gpu, target));
    assert_pixel_near(image_of(&t, target, 2, 0), 0, 0, 0x336699FF, 1);
    gpu_app_free(&t);
}

TEST(bc_levels_are_given_down_to_parts_of_a_block) {
    gpu_app t = gpu_app_new(4, 4);
    if (!tl_gpu_has(t.gpu, TL_FEATURE_TEXTURE_BC)) {
        gpu_app_free(&t);
        skip();
    }
    uint8_t *blocks = random_bytes((6 + 2 + 1 + 1) * 8);
    tl_texture texture = READY_TEXTURE(&t, .width = 12, .height = 8, .format = TL_FORMAT_BC1,
                                       .mips = TL_ALL_MIPS, .data = {blocks, 80});
    assert_memory_equal(texels_of(&t, texture, 1, 0).data, blocks + 48, 16);
    assert_memory_equal(texels_of(&t, texture, 3, 0).data, blocks + 72, 8);
    assert_texture_refused(&t, TL_ERROR_UNSUPPORTED, "give the texels of every level", .width = 12,
                           .height = 8, .format = TL_FORMAT_BC1, .mips = 2, .data = {blocks, 48});
    free(blocks);
    gpu_app_free(&t);
}

TEST_MAIN(CASE(mips_of_2x16_are_right), CASE(mips_of_odd_sizes_are_right),
          CASE(an_srgb_checker_averages_to_188_and_a_linear_one_to_128),
          CASE(transparent_texels_do_not_tint_a_colour_image),
          CASE(levels_that_are_given_stay_and_the_rest_are_made_for_each_layer),
          CASE(mips_can_be_made_again_after_drawing), CASE(bc_levels_are_given_down_to_parts_of_a_block))
