#include "graphics/texels.h"

#include "gpu/device/format.h"

#include <math.h>
#include <stdlib.h>

static const uint8_t RED[] = {255, 0, 0, 255};

static void clear(gpu_app *t, tl_texture texture, tl_texture_view view, uint32_t rgb) {
    tl_pass_desc desc = {.colors[0] = {.texture = texture, .view = view, .clear = tl_rgb(rgb)}};
    assert_true(tl_pass_end(tl_pass_begin(t->frame, &desc)));
}

TEST(readback_is_right_at_widths_that_need_row_padding) {
    gpu_app t = gpu_app_new(4, 4);
    const uint32_t widths[] = {1, 3, 63, 64, 65, 255, 257};
    const tl_format formats[] = {TL_FORMAT_R8, TL_FORMAT_RG8, TL_FORMAT_RGBA8_SRGB, TL_FORMAT_RGBA32_UINT};
    for (int i = 0; i < 7 * 4; i++) {
        size_t size = tl_format_size(formats[i % 4], widths[i / 4], 5);
        uint8_t *data = random_bytes(size);
        tl_texture texture = READY_TEXTURE(&t, .width = widths[i / 4], .height = 5, .format = formats[i % 4],
                                           .data = {data, size});
        tl_bytes texels = texels_of(&t, texture, 0, 0);
        assert_int_equal(texels.size, size);
        assert_memory_equal(texels.data, data, size);
        free(data);
    }
    gpu_app_free(&t);
}

static bool lacks(const gpu_app *t, tl_format format) {
    if (format == TL_FORMAT_DEPTH32F_STENCIL8) return !tl_gpu_has(t->gpu, TL_FEATURE_DEPTH32_STENCIL8);
    if (format == TL_FORMAT_RG11B10F) return !tl_gpu_has(t->gpu, TL_FEATURE_RG11B10_RENDERABLE);
    return format >= TL_FORMAT_BC1 && !tl_gpu_has(t->gpu, TL_FEATURE_TEXTURE_BC);
}

TEST(the_device_agrees_with_all_that_the_format_table_claims) {
    gpu_app t = gpu_app_new(4, 4);
    uint8_t *data = random_bytes(8 * 4 * 16);
    for (tl_format format = TL_FORMAT_R8; format <= TL_FORMAT_BC7_SRGB; format++) {
        if (lacks(&t, format)) continue;
        uint32_t traits = tli_format_of(format)->traits;
        tl_texture texture = READY_TEXTURE(&t, .width = 8, .height = 4, .format = format,
                                           .storage = traits & TLI_FORMAT_STORAGE);
        if (traits & TLI_FORMAT_MULTISAMPLE)
            READY_TEXTURE(&t, .width = 8, .height = 4, .format = format, .samples = 4);
        if (traits & (TLI_FORMAT_DEPTH | TLI_FORMAT_STENCIL))
            assert_true(tl_pass_end(
                tl_pass_begin(t.frame, &(tl_pass_desc){.depth.texture = texture, .depth_only = true})));
        else if (traits & TLI_FORMAT_RENDER) clear(&t, texture, (tl_texture_view){0}, 0xFFFFFF);
        if (!tli_format_is_writable(format)) continue;
        size_t size = tl_format_size(format, 8, 4);
        assert_true(tl_texture_write(t.gpu, texture, NULL, (tl_bytes){data, size}));
        assert_memory_equal(texels_of(&t, texture, 0, 0).data, data, size);
    }
    free(data);
    assert_string_equal(test_log(), "");
    gpu_app_free(&t);
}

TEST(a_region_is_written_and_read_in_call_order) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture texture =
        READY_TEXTURE(&t, .width = 8, .height = 8, .shape = TL_TEXTURE_ARRAY, .layers = 3, .mips = 2);
    tl_texture_region corner = {.mip = 1, .layer = 2, .x = 3, .y = 1, .height = 1};
    tl_promise before = tl_texture_read(t.gpu, texture, &corner);
    assert_true(tl_texture_write(t.gpu, texture, &corner, TL_BYTES(RED)));
    assert_memory_equal(gpu_app_await(&t, before).data, "\0\0\0", 4);
    test_image image = image_of(&t, texture, 1, 2);
    for (uint32_t i = 0; i < 16; i++) assert_pixel(image, i % 4, i / 4, i == 7 ? 0xFF0000FF : 0);
    assert_pixel(image_of(&t, texture, 1, 1), 3, 1, 0);
    gpu_app_free(&t);
}

TEST(a_large_write_arrives_whole) {
    enum { WIDTH = 4096, HEIGHT = 2100 };
    gpu_app t = gpu_app_new(4, 4);
    uint8_t *data = random_bytes(WIDTH * HEIGHT * 4);
    tl_texture texture =
        READY_TEXTURE(&t, .width = WIDTH, .height = HEIGHT, .data = {data, WIDTH * HEIGHT * 4});
    assert_true(memcmp(texels_of(&t, texture, 0, 0).data, data, WIDTH * HEIGHT * 4) == 0);
    free(data);
    gpu_app_free(&t);
}

TEST(an_empty_texture_is_a_target_at_every_level_and_face) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture cube =
        READY_TEXTURE(&t, .width = 4, .height = 4, .shape = TL_TEXTURE_CUBE, .mips = TL_ALL_MIPS);
    for (uint32_t i = 0; i < 18; i++)
        clear(&t, cube, (tl_texture_view){.mip = i % 3, .layer = i / 3}, i * 0x0A0000);
    for (uint32_t i = 0; i < 18; i++)
        assert_pixel_near(image_of(&t, cube, i % 3, i / 3), 0, 0, i * 0x0A000000 | 0xFF, 1);
    gpu_app_free(&t);
}

TEST(depth_reads_back) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture depth = READY_TEXTURE(&t, .width = 3, .height = 3, .format = TL_FORMAT_DEPTH32F);
    tl_pass_end(tl_pass_begin(t.frame, &(tl_pass_desc){.depth.texture = depth, .depth_only = true}));
    assert_true(((const float *)texels_of(&t, depth, 0, 0).data)[8] == 1);
    gpu_app_free(&t);
}

TEST(a_target_follows_the_frame_in_the_same_tick) {
    gpu_app t = gpu_app_new(8, 6);
    tl_texture half = READY_TEXTURE(&t, .frame_scale = 0.5f), tiny = READY_TEXTURE(&t, .frame_scale = 0.001f);
    tl_texture fixed = READY_TEXTURE(&t, .width = 2, .height = 2);
    uint64_t version = tl_asset_version(t.assets, fixed.asset);
    assert_int_equal(tl_asset_value(t.assets, tl_texture, half)->height, 3);
    tl_window_set_size(tl_get_resource(t.app, tl_window), 20, 10);
    gpu_app_tick(&t);
    assert_int_equal(tl_frame_width(t.frame), 20);
    assert_int_equal(tl_asset_value(t.assets, tl_texture, half)->width, 10);
    assert_int_equal(tl_asset_value(t.assets, tl_texture, tiny)->width, 1);
    assert_int_equal(tl_asset_version(t.assets, fixed.asset), version);
    gpu_app_free(&t);
}

TEST(a_pending_texture_is_an_answer_and_a_removed_one_an_error) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture texture = tl_texture_add(t.assets, "a", &(tl_texture_desc){.width = 1, .height = 1});
    tl_promise promise = tl_texture_read(t.gpu, texture, NULL);
    assert_int_equal(tl_promise_poll(&promise, NULL), TL_PROMISE_EMPTY);
    assert_false(tl_texture_write(t.gpu, texture, NULL, TL_BYTES(RED)));
    assert_null(tl_pass_begin(t.frame, &(tl_pass_desc){.colors[0].texture = texture}));
    assert_int_equal(test_log_problems(), 0);
    tl_asset_remove(t.assets, texture.asset);
    assert_false(tl_texture_write(t.gpu, texture, NULL, TL_BYTES(RED)));
    assert_error(TL_ERROR_STALE, "tl_texture_write");
    promise = tl_texture_read(t.gpu, texture, NULL);
    assert_contains(tl_promise_error(&promise), "removed");
    tl_promise_release(&promise);
    gpu_app_free(&t);
}

TEST(a_texture_added_before_the_gpu_is_ready_in_the_first_tick) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = 4, .height = 4});
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    tl_assets *assets = tl_get_resource(app, tl_assets);
    tl_texture texture = tl_texture_add(assets, "a", &(tl_texture_desc){.frame_scale = 1});
    tl_assets_upload(assets);
    assert_contains(tl_asset_reason(assets, texture.asset), "waiting for the");
    gpu_app t = gpu_app_start(app);
    assert_int_equal(tl_asset_state_of(assets, texture.asset), TL_ASSET_READY);
    gpu_app_free(&t);
}

TEST(a_texture_removed_while_in_use_harms_nothing) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture texture = READY_TEXTURE(&t, .width = 1, .height = 1, .data = TL_BYTES(RED));
    tl_promise promise = tl_texture_read(t.gpu, texture, NULL);
    tl_pass *pass = tl_pass_begin(t.frame, &(tl_pass_desc){.colors[0].texture = texture});
    assert_false(tl_texture_write(t.gpu, texture, NULL, TL_BYTES(RED)));
    assert_error(TL_ERROR_STATE, "after this pass used it");
    tl_asset_remove(t.assets, texture.asset);
    assert_true(tl_pass_end(pass));
    assert_memory_equal(gpu_app_await(&t, promise).data, RED, 4);
    assert_good_frame(&t);
    gpu_app_free(&t);
}

#define assert_argument_refused(part, ...) assert_texture_refused(&t, TL_ERROR_ARGUMENT, part, __VA_ARGS__)
#define SIZE_4X4 .width = 4, .height = 4

TEST(bad_descriptors_get_an_error_and_a_good_frame_after) {
    gpu_app t = gpu_app_new(4, 4);
    const char *paths[] = {"a.png", NULL};
    assert_argument_refused("it has no size", .width = 4);
    assert_argument_refused("only one of", .path = "a.png", .data = TL_BYTES(RED));
    assert_argument_refused("NULL pointer", SIZE_4X4, .data.size = 64);
    assert_argument_refused("one of .paths is NULL", .paths = TL_SLICE(paths));
    assert_argument_refused("its own size", .path = "a.png", SIZE_4X4);
    assert_argument_refused("positive number", .frame_scale = NAN);
    assert_argument_refused("no tl_format", SIZE_4X4, .format = (tl_format)999);
    assert_argument_refused("no tl_texture_shape", SIZE_4X4, .shape = (tl_texture_shape)9);
    assert_argument_refused("1 or 4", SIZE_4X4, .samples = 2);
    assert_argument_refused("no mips", SIZE_4X4, .samples = 4, .mips = 2);
    assert_argument_refused("RGBA32F cannot be multisampled", SIZE_4X4, .samples = 4,
                            .format = TL_FORMAT_RGBA32F);
    assert_argument_refused("cannot be a storage", SIZE_4X4, .storage = true, .format = TL_FORMAT_RGBA8_SRGB);
    assert_argument_refused("cannot take .data", SIZE_4X4, .data = TL_BYTES(RED),
                            .format = TL_FORMAT_DEPTH24);
    assert_argument_refused("cannot be made from an image", .path = "a.png", .format = TL_FORMAT_BC1);
    assert_argument_refused("set .shape", SIZE_4X4, .layers = 2);
    assert_argument_refused("its own file", .path = "a.png", .shape = TL_TEXTURE_CUBE);
    assert_argument_refused("must be square", .width = 4, .height = 2, .shape = TL_TEXTURE_CUBE);
    assert_argument_refused("multiples of 4", .width = 6, .height = 4, .format = TL_FORMAT_BC1);
    assert_argument_refused("has 4 bytes, and 4x4x1 texels of RGBA8_SRGB take 64", SIZE_4X4,
                            .data = TL_BYTES(RED));
    assert_good_frame(&t);
    gpu_app_free(&t);
}

TEST(sizes_past_the_limits_are_refused_without_a_large_allocation) {
    gpu_app t = gpu_app_new(4, 4);
    assert_texture_refused(&t, TL_ERROR_LIMIT, "16384 a side", .width = UINT32_MAX, .height = 1);
    assert_texture_refused(&t, TL_ERROR_LIMIT, "16384 a side", .frame_scale = 1e30f);
    assert_texture_refused(&t, TL_ERROR_LIMIT, "4.0 GiB", .width = 16384, .height = 16384,
                           .format = TL_FORMAT_RGBA32F);
    assert_texture_refused(&t, TL_ERROR_LIMIT, "GiB", SIZE_4X4, .shape = TL_TEXTURE_ARRAY,
                           .layers = UINT32_MAX);
    assert_texture_refused(&t, TL_ERROR_LIMIT, "this GPU allows", SIZE_4X4, .shape = TL_TEXTURE_ARRAY,
                           .layers = 100000);
    assert_true(test_heap_now().largest < 1 << 20);
    assert_good_frame(&t);
    gpu_app_free(&t);
}

static void refuse_region(gpu_app *t, tl_texture texture, tl_texture_region region, const char *part) {
    assert_false(tl_texture_write(t->gpu, texture, &region, TL_BYTES(RED)));
    assert_error(TL_ERROR_ARGUMENT, part);
    tl_promise promise = tl_texture_read(t->gpu, texture, &region);
    assert_contains(tl_promise_error(&promise), part);
    tl_promise_release(&promise);
}

TEST(bad_regions_get_an_error_and_a_good_frame_after) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture plain = READY_TEXTURE(&t, SIZE_4X4),
               depth = READY_TEXTURE(&t, SIZE_4X4, .format = TL_FORMAT_DEPTH32F);
    refuse_region(&t, plain, (tl_texture_region){.mip = 1}, "no level 1");
    refuse_region(&t, plain, (tl_texture_region){.layer = 1}, "of layer 1");
    refuse_region(&t, plain, (tl_texture_region){.y = 4}, "reaches outside");
    refuse_region(&t, plain, (tl_texture_region){.x = 2, .width = UINT32_MAX}, "reaches outside");
    refuse_region(&t, depth, (tl_texture_region){.width = 1}, "copied whole");
    refuse_region(&t, READY_TEXTURE(&t, SIZE_4X4, .samples = 4), (tl_texture_region){0}, "resolve it");
    refuse_region(&t, READY_TEXTURE(&t, SIZE_4X4, .format = TL_FORMAT_DEPTH24), (tl_texture_region){0},
                  "use DEPTH16");
    if (!lacks(&t, TL_FORMAT_BC1))
        refuse_region(&t, READY_TEXTURE(&t, SIZE_4X4, .format = TL_FORMAT_BC1), (tl_texture_region){.x = 1},
                      "4x4 blocks");
    assert_false(tl_texture_write(t.gpu, plain, NULL, TL_BYTES(RED)));
    assert_error(TL_ERROR_ARGUMENT, "take 64 bytes, not 4");
    assert_false(tl_texture_write(t.gpu, depth, NULL, TL_BYTES(RED)));
    assert_error(TL_ERROR_ARGUMENT, "only a pass can write");
    assert_good_frame(&t);
    gpu_app_free(&t);
}

static void refuse_target(gpu_app *t, tl_texture texture, tl_texture_view view, const char *part) {
    assert_null(tl_pass_begin(t->frame, &(tl_pass_desc){.colors[0] = {.texture = texture, .view = view}}));
    assert_error(TL_ERROR_ARGUMENT, part);
}

TEST(a_view_with_no_mips_or_layers_gets_an_error_and_a_good_frame_after) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture array = READY_TEXTURE(&t, SIZE_4X4, .mips = 2, .shape = TL_TEXTURE_ARRAY, .layers = 2);
    refuse_target(&t, array, (tl_texture_view){.mip = 2}, "has 2 mip levels");
    refuse_target(&t, array, (tl_texture_view){.layer = 1, .layers = UINT32_MAX}, "has 2 layers");
    refuse_target(&t, array, (tl_texture_view){.mips = 2}, "one mip level");
    refuse_target(&t, array, (tl_texture_view){.layers = 2}, "one layer");
    refuse_target(&t, READY_TEXTURE(&t, SIZE_4X4, .format = TL_FORMAT_R8_SNORM), (tl_texture_view){0},
                  "cannot draw to");
    assert_good_frame(&t);
    gpu_app_free(&t);
}

TEST_MAIN(CASE(readback_is_right_at_widths_that_need_row_padding),
          CASE(the_device_agrees_with_all_that_the_format_table_claims),
          CASE(a_region_is_written_and_read_in_call_order), CASE(a_large_write_arrives_whole),
          CASE(an_empty_texture_is_a_target_at_every_level_and_face), CASE(depth_reads_back),
          CASE(a_target_follows_the_frame_in_the_same_tick),
          CASE(a_pending_texture_is_an_answer_and_a_removed_one_an_error),
          CASE(a_texture_added_before_the_gpu_is_ready_in_the_first_tick),
          CASE(a_texture_removed_while_in_use_harms_nothing),
          CASE(bad_descriptors_get_an_error_and_a_good_frame_after),
          CASE(sizes_past_the_limits_are_refused_without_a_large_allocation),
          CASE(bad_regions_get_an_error_and_a_good_frame_after),
          CASE(a_view_with_no_mips_or_layers_gets_an_error_and_a_good_frame_after))
