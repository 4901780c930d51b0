#include "graphics/texels.h"

#include <stdlib.h>

tl_texture ready_texture(gpu_app *t, const tl_texture_desc *desc) {
    tl_texture texture = tl_texture_add(t->assets, NULL, desc);
    tl_assets_upload(t->assets);
    if (tl_asset_state_of(t->assets, texture.asset) != TL_ASSET_READY)
        fail_msg("the texture is not ready: %s", test_log());
    return texture;
}

void refused_texture(gpu_app *t, const tl_texture_desc *desc) {
    tl_texture texture = tl_texture_add(t->assets, "bad", desc);
    tl_assets_upload(t->assets);
    if (texture.asset.id) assert_int_equal(tl_asset_state_of(t->assets, texture.asset), TL_ASSET_FAILED);
    tl_asset_remove(t->assets, texture.asset);
    assert_contains(tl_last_error().message, "texture \"bad\": ");
}

tl_bytes texels_of(gpu_app *t, tl_texture texture, uint32_t mip, uint32_t layer) {
    return gpu_app_await(t,
                         tl_texture_read(t->gpu, texture, &(tl_texture_region){.mip = mip, .layer = layer}));
}

test_image image_of(gpu_app *t, tl_texture texture, uint32_t mip, uint32_t layer) {
    tl_bytes texels = texels_of(t, texture, mip, layer);
    const tl_texture_info *info = tl_asset_value(t->assets, tl_texture, texture);
    uint32_t width = info->width >> mip, height = info->height >> mip;
    test_image image = {width ? width : 1, height ? height : 1, texels.data};
    assert_int_equal(texels.size, image.width * image.height * 4);
    return image;
}

void assert_good_frame(gpu_app *t) {
    assert_true(tl_pass_end(tl_pass_begin(t->frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(0x00FF00)})));
    assert_pixel(gpu_app_pixels(t), 0, 0, 0x00FF00FF);
}

uint8_t *random_bytes(size_t size) {
    uint8_t *bytes = malloc(size);
    assert_non_null(bytes);
    uint64_t seed = size;
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)test_random(&seed);
    return bytes;
}
