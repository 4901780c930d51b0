// Giving values to a shader's variables, and changing them.
#include "graphics/shaders.h"

static const uint32_t BLACK = 0x000000FF, RED = 0xFF0000FF, GREEN = 0x00FF00FF;
static const tl_vec4 REDS = {1, 0, 0, 1}, GREENS = {0, 1, 0, 1};

static const tl_material_desc TINTED = {.wgsl =
                                            "@group(0) @binding(0) var<uniform> tint: vec4f;" PAINT("tint")};
static const tl_material_desc TEXTURED = {
    .wgsl = "@group(0) @binding(0) var image: texture_2d<f32>; @group(0) @binding(1) var filtering: "
            "sampler;" PAINT("textureSample(image, filtering, vec2f(1.25, 0.5))")};

static tl_material_instance textured(gpu_app *t, tl_texture texture) {
    return look_of(
        t, &TEXTURED,
        BINDINGS({"image", .texture = texture}, {"filtering", .sampler = TL_SAMPLER_NEAREST_CLAMP}));
}

static tl_material material_of(gpu_app *t, tl_material_instance look) {
    return tl_asset_source(t->assets, tl_material_instance, look)->material;
}

TEST(a_misspelt_name_lists_the_real_ones) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_instance look = look_of(&t, &TEXTURED, BINDINGS({"imgae", .texture = texel_of(&t, RED)}));
    assert_failed(&t, look, "no binding `imgae`; it has `image`, `filtering`");
    look = look_of(&t, &TINTED, BINDINGS({"tint", .data = TL_BYTES(REDS)}));
    assert_false(tl_material_instance_update(t.assets, look, "tnit", TL_BYTES(REDS)));
    assert_error(TL_ERROR_NOT_FOUND, "no binding `tnit`; it has `tint`");
    gpu_app_free(&t);
}

TEST(data_of_the_wrong_size_gives_both_sizes_and_the_offsets) {
    gpu_app t = gpu_app_new(4, 4);
    const tl_material_desc desc = {.wgsl = "struct Light { power: f32, color: vec3f } @group(0) @binding(0) "
                                           "var<uniform> light: Light;" PAINT("vec4f(light.color, 1)")};
    const char *message = "`light` was given 16 bytes, and the WGSL takes 32, with `power` at 0 (4 bytes), "
                          "`color` at 16 (12 bytes)";
    const float packed[4] = {0}, padded[8] = {[4] = 1};
    tl_material_instance look = look_of(&t, &desc, BINDINGS({"light", .data = TL_BYTES(packed)}));
    assert_failed(&t, look, message);
    assert_true(tl_material_instance_set(t.assets, look, &(tl_binding){"light", .data = TL_BYTES(padded)}));
    gpu_app_tick(&t);
    assert_false(tl_material_instance_update(t.assets, look, "light", TL_BYTES(packed)));
    assert_error(TL_ERROR_ARGUMENT, message);
    assert_int_equal(paint(&t, look), RED);
    gpu_app_free(&t);
}

TEST(updates_work_while_pending_and_outlast_reloads) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material material = tl_material_add(t.assets, NULL, &TINTED);
    tl_material_instance look = tl_material_instance_add(
        t.assets, NULL, &(tl_material_instance_desc){material, {{"tint", .data = TL_BYTES(REDS)}}});
    assert_true(tl_material_instance_update(t.assets, look, "tint", TL_BYTES(GREENS)));
    assert_int_equal(paint(&t, look), BLACK);
    assert_int_equal(paint(&t, look), GREEN);
    size_t allocations = test_heap_now().calls;
    assert_true(tl_material_instance_update_range(t.assets, look, "tint", 8, TL_BYTES(REDS.x)));
    assert_int_equal(test_heap_now().calls, allocations);
    assert_false(tl_material_instance_update_range(t.assets, look, "tint", SIZE_MAX - 3, TL_BYTES(REDS.x)));
    tl_asset_reload(t.assets, material.asset);
    gpu_app_tick(&t);
    assert_int_equal(paint(&t, look), 0x00FFFFFF);
    assert_int_equal(test_log_problems(), 1);
    gpu_app_free(&t);
}

TEST(in_a_pass_an_update_comes_before_the_draw_and_a_set_may_come_after) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_desc desc = TINTED;
    desc.targets[0].blend = TL_BLEND_ADD;
    const tl_vec4 blues = {0, 0, 1, 1};
    tl_material_instance look = look_of(&t, &desc, BINDINGS({"tint", .data = TL_BYTES(REDS)}));
    tl_pass *pass = begin_raw(&t);
    tl_pass_use(pass, look);
    assert_true(tl_material_instance_update(t.assets, look, "tint", TL_BYTES(GREENS)));
    tl_pass_draw(pass, 3, 1);
    assert_false(tl_material_instance_update(t.assets, look, "tint", TL_BYTES(REDS)));
    assert_error(TL_ERROR_STATE, "after this pass used it");
    assert_true(tl_material_instance_set(t.assets, look, &(tl_binding){"tint", .data = TL_BYTES(blues)}));
    tl_pass_draw(pass, 3, 1);
    assert_int_equal(end_and_read(&t, pass), 0x00FFFFFF);
    assert_int_equal(paint(&t, look), 0x0000FFFF);
    gpu_app_free(&t);
}

TEST(textures_and_samplers_are_changed_by_name) {
    gpu_app t = gpu_app_new(4, 4);
    const uint8_t texels[] = {0, 255, 0, 255, 0, 0, 255, 255};
    tl_texture red = texel_of(&t, RED),
               pair = tl_texture_add(t.assets, NULL,
                                     &(tl_texture_desc){.data = TL_BYTES(texels), .width = 2, .height = 1});
    tl_material_instance look = textured(&t, red);
    assert_true(tl_material_instance_set(t.assets, look, &(tl_binding){"image", .texture = pair}));
    assert_int_equal(paint(&t, look), 0x0000FFFF);
    tl_asset_remove(t.assets, red.asset);
    assert_true(tl_material_instance_set(t.assets, look,
                                         &(tl_binding){"filtering", .sampler = TL_SAMPLER_NEAREST_REPEAT}));
    assert_int_equal(paint(&t, look), GREEN);

    assert_false(
        tl_material_instance_set(t.assets, look, &(tl_binding){"image", .sampler = TL_SAMPLER_SHADOW}));
    assert_error(TL_ERROR_ARGUMENT, "`image` needs a `texture`");
    assert_false(tl_material_instance_set(t.assets, look, &(tl_binding){"image", .texture = red}));
    assert_error(TL_ERROR_STALE, "was removed");
    assert_true(
        tl_material_instance_set(t.assets, look, &(tl_binding){"image", .texture = texel_of(&t, RED)}));
    assert_int_equal(paint(&t, look), GREEN); // until the new texture is ready
    assert_int_equal(paint(&t, look), RED);
    gpu_app_free(&t);
}

TEST(a_material_shows_the_new_texture_after_a_reload_or_a_resize) {
    gpu_app t = gpu_app_new(4, 4);
    const uint8_t red[] = {255, 0, 0, 255}, greens[] = {0, 255, 0, 255, 0, 255, 0, 255};
    const char *path = test_path("image.png");
    test_image_save((test_image){1, 1, red}, path);
    tl_texture texture = tl_texture_add(t.assets, NULL, &(tl_texture_desc){.path = path});
    tl_material_instance look = textured(&t, texture);
    assert_int_equal(paint(&t, look), RED);
    test_image_save((test_image){2, 1, greens}, path);
    tl_asset_reload(t.assets, texture.asset);
    gpu_app_tick(&t);
    assert_int_equal(paint(&t, look), GREEN);
    tl_asset_edit(t.assets, tl_texture, texture, &(tl_texture_desc){.width = 8, .height = 8});
    gpu_app_tick(&t);
    assert_int_equal(paint(&t, look), 0);
    gpu_app_free(&t);
}

TEST(a_range_of_a_buffer_is_bound_and_checked) {
    gpu_app t = gpu_app_new(4, 4);
    const tl_vec4 colors[17] = {REDS, [16] = GREENS};
    tl_buffer buffer =
        tl_buffer_new(t.gpu, &(tl_buffer_desc){.usage = TL_BUFFER_UNIFORM, .data = TL_BYTES(colors)});
    tl_material_instance look = look_of(&t, &TINTED, BINDINGS({"tint", .buffer = buffer}));
    assert_int_equal(paint(&t, look), RED);
    assert_true(tl_material_instance_set(t.assets, look,
                                         &(tl_binding){"tint", .buffer = buffer, .offset = 256, .size = 16}));
    const tl_binding BAD[] = {
        {.buffer = buffer, .offset = 4}, {.buffer = buffer, .offset = 512},
        {.buffer = buffer, .size = 8},   {.buffer = buffer, .offset = 256, .size = SIZE_MAX},
        {.buffer = numbers_new(&t, 4)},  {0}};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        tl_binding binding = BAD[i];
        binding.name = "tint";
        assert_false(tl_material_instance_set(t.assets, look, &binding));
        assert_error(TL_ERROR_ARGUMENT, "`tint`");
    }
    assert_int_equal(paint(&t, look), GREEN);
    tl_buffer_free(t.gpu, buffer);
    assert_int_equal(paint(&t, look), BLACK);
    assert_error(TL_ERROR_STALE, "the buffer of `tint` has been freed");
    gpu_app_free(&t);
}

TEST(a_group_is_shared_by_materials_that_use_it_differently) {
    gpu_app t = gpu_app_new(4, 4);
#define CAMERA "@group(0) @binding(0) var<uniform> eye: vec4f; @group(0) @binding(1) var<uniform> fog: vec4f;"
    const tl_vec4 blues = {0, 0, 1, 1};
    tl_material_instance camera =
        look_of(&t, &(tl_material_desc){.wgsl = CAMERA PAINT("eye")},
                BINDINGS({"eye", .data = TL_BYTES(REDS)}, {"fog", .data = TL_BYTES(GREENS)}));
    tl_material_instance look =
        look_of(&t,
                &(tl_material_desc){.wgsl = CAMERA
                                    "@group(1) @binding(0) var<uniform> own: vec4f;" PAINT("fog + own")},
                BINDINGS({"own", .data = TL_BYTES(blues)}));
    assert_int_equal(tl_asset_value(t.assets, tl_material_instance, look)->groups, 2);
    assert_int_equal(tl_asset_value(t.assets, tl_material, material_of(&t, look))->groups, 3);
    assert_int_equal(paint(&t, look), BLACK);
    assert_error(TL_ERROR_STATE, "no instance fills its @group(0)");
    tl_pass *pass = begin_raw(&t);
    assert_true(tl_pass_bind(pass, camera) && tl_pass_use(pass, look) && tl_pass_draw(pass, 3, 1));
    assert_int_equal(end_and_read(&t, pass), 0x00FFFFFF);
    assert_int_equal(paint(&t, camera), RED);
    gpu_app_free(&t);
}

TEST(bindings_that_do_not_fit_name_the_mend) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture red = texel_of(&t, RED);
    tl_material_instance look = look_of(&t, &TEXTURED, BINDINGS({"image", .texture = red}));
    assert_failed(&t, look, "`filtering` is not bound");
    look = look_of(&t, &TEXTURED,
                   BINDINGS({"image", .texture = red}, {"filtering", .sampler = TL_SAMPLER_SHADOW}));
    assert_failed(&t, look, "a sampler with no `compare`");
    look = textured(
        &t, tl_texture_add(t.assets, "ids",
                           &(tl_texture_desc){.width = 1, .height = 1, .format = TL_FORMAT_R32_UINT}));
    assert_failed(&t, look, "a format that reads as floats; texture \"ids\" is R32_UINT");
    look = textured(
        &t, tl_texture_add(t.assets, NULL, &(tl_texture_desc){.width = 1, .height = 1, .samples = 4}));
    assert_failed(&t, look, "a texture with one sample");
    assert_false(
        look_of(&t, &TEXTURED, BINDINGS({"image", .texture = red}, {"image", .texture = red})).asset.id);
    assert_error(TL_ERROR_CONFLICT, "`image` is bound twice");
    gpu_app_free(&t);
}

TEST(an_instance_fails_with_what_it_needs) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_instance look =
        textured(&t, tl_texture_add(t.assets, "lost", &(tl_texture_desc){.path = test_path("none.png")}));
    assert_failed(&t, look, "texture \"lost\", which failed");
    look = textured(&t, texel_of(&t, RED));
    tl_pass *pass = begin_raw(&t);
    assert_true(tl_pass_use(pass, look) && tl_pass_draw(pass, 3, 1));
    tl_asset_remove(t.assets, material_of(&t, look).asset);
    tl_asset_remove(t.assets, look.asset);
    tl_assets_upload(t.assets);
    assert_false(tl_pass_draw(pass, 3, 1));
    assert_error(TL_ERROR_STALE, "the material instance was removed");
    assert_int_equal(end_and_read(&t, pass), RED);
    gpu_app_free(&t);
}

TEST(making_and_removing_instances_keeps_memory_flat) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material material = tl_material_add(t.assets, NULL, &TINTED);
    ptrdiff_t settled = 0;
    for (int frame = 0; frame < 10000; frame++) {
        tl_asset_remove(t.assets,
                        instance_of(&t, material, BINDINGS({"tint", .data = TL_BYTES(REDS)})).asset);
        if (frame == 10) settled = test_heap_now().bytes;
    }
    assert_int_equal(test_heap_now().bytes, settled);
    gpu_app_free(&t);
}

TEST(running_out_of_memory_anywhere_loses_nothing) {
    gpu_app t = gpu_app_new(4, 4);
    ptrdiff_t blocks = 0;
    for (long successes = -1; successes < 50; successes++) {
        test_fail_allocation(successes);
        tl_material material = tl_material_add(t.assets, NULL, &TINTED);
        tl_material_instance look = instance_of(&t, material, BINDINGS({"tint", .data = TL_BYTES(REDS)}));
        test_fail_allocation(-1);
        if (tl_asset_state_of(t.assets, look.asset) == TL_ASSET_READY) assert_int_equal(paint(&t, look), RED);
        tl_asset_remove(t.assets, look.asset);
        tl_asset_remove(t.assets, material.asset);
        gpu_app_tick(&t);
        if (successes < 0) blocks = test_heap_now().blocks;
        assert_int_equal(test_heap_now().blocks, blocks);
    }
    gpu_app_free(&t);
}

TEST_MAIN(CASE(a_misspelt_name_lists_the_real_ones),
          CASE(data_of_the_wrong_size_gives_both_sizes_and_the_offsets),
          CASE(updates_work_while_pending_and_outlast_reloads),
          CASE(in_a_pass_an_update_comes_before_the_draw_and_a_set_may_come_after),
          CASE(textures_and_samplers_are_changed_by_name),
          CASE(a_material_shows_the_new_texture_after_a_reload_or_a_resize),
          CASE(a_range_of_a_buffer_is_bound_and_checked),
          CASE(a_group_is_shared_by_materials_that_use_it_differently),
          CASE(bindings_that_do_not_fit_name_the_mend), CASE(an_instance_fails_with_what_it_needs),
          CASE(making_and_removing_instances_keeps_memory_flat),
          CASE(running_out_of_memory_anywhere_loses_nothing))
