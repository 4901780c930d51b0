// Meshes, textures and samplers as a shader sees them.
#include "graphics/texels.h"

#define WGSL(declarations, color)                                                       \
    "@group(0) @binding(0) var image: " declarations ";\n"                              \
    "@group(0) @binding(1) var how: sampler;\n"                                         \
    "@vertex fn vs_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n" \
    "    return vec4f(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, 0, 1);\n"              \
    "}\n"                                                                               \
    "@fragment fn fs_main(@builtin(position) at: vec4f) -> @location(0) vec4f { return " color "; }\n"

static const char FLAT[] = WGSL("texture_2d<f32>", "textureSample(image, how, at.xy / 4)");
static const uint8_t RED[] = {255, 0, 0, 255}, RED_BLUE[] = {255, 0, 0, 255, 0, 0, 255, 255};

static tl_material_instance add_look(gpu_app *t, const char *wgsl, tl_texture image, tl_texture_view view,
                                     tl_sampler how) {
    tl_material_instance_desc desc = {
        .material = tl_material_add(t->assets, NULL, &(tl_material_desc){.wgsl = wgsl}),
        .bindings = {{"image", .texture = image, .view = view}, {"how", .sampler = how}},
    };
    return tl_material_instance_add(t->assets, NULL, &desc);
}

static test_image show(gpu_app *t, tl_material_instance look) {
    gpu_app_tick(t);
    tl_pass *pass = tl_pass_begin(t->frame, NULL);
    tl_pass_use(pass, look);
    tl_pass_draw(pass, 3, 1);
    tl_pass_end(pass);
    return gpu_app_pixels(t);
}

#define SHOW(t, wgsl, image, ...) \
    show(t, add_look(t, wgsl, image, (tl_texture_view){__VA_ARGS__}, TL_SAMPLER_NEAREST_CLAMP))

TEST(a_material_shows_the_new_texture_after_a_reload) {
    gpu_app t = gpu_app_new(4, 4);
    test_image_save((test_image){1, 1, RED}, test_path("a.png"));
    tl_texture image = READY_TEXTURE(&t, .path = test_path("a.png"));
    tl_material_instance look = add_look(&t, FLAT, image, (tl_texture_view){0}, TL_SAMPLER_NEAREST_CLAMP);
    assert_pixel(show(&t, look), 3, 0, 0xFF0000FF);
    test_image_save((test_image){2, 1, RED_BLUE}, test_path("a.png"));
    tl_asset_reload(t.assets, image.asset);
    assert_pixel(show(&t, look), 3, 0, 0x0000FFFF);
    test_write_file("a.png", "broken", 6);
    tl_asset_reload(t.assets, image.asset);
    assert_pixel(show(&t, look), 3, 0, 0x0000FFFF);
    gpu_app_free(&t);
}

TEST(a_material_shows_the_new_texture_after_a_resize) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture target = READY_TEXTURE(&t, .frame_scale = 1);
    tl_material_instance look = add_look(&t, FLAT, target, (tl_texture_view){0}, TL_SAMPLER_NEAREST_CLAMP);
    show(&t, look);
    tl_window_set_size(tl_get_resource(t.app, tl_window), 9, 7);
    gpu_app_tick(&t);
    tl_pass_end(tl_pass_begin(t.frame, &(tl_pass_desc){.colors[0] = {target, .clear = tl_rgb(0x00FF00)}}));
    assert_pixel(show(&t, look), 8, 6, 0x00FF00FF);
    tl_asset_edit(t.assets, tl_texture, target,
                  &(tl_texture_desc){.width = 1, .height = 1, .data = TL_BYTES(RED)});
    assert_pixel(show(&t, look), 8, 6, 0xFF0000FF);
    gpu_app_free(&t);
}

TEST(a_view_picks_any_level_layer_or_cube) {
    gpu_app t = gpu_app_new(4, 4);
    uint8_t texels[12 * 4 + 12][4] = {{0}};
    for (int i = 0; i < 12 * 4 + 12; i++)
        texels[i][0] = (uint8_t)(i < 48 ? i / 4 * 10 : 152 + i), texels[i][3] = 255;
    tl_texture cubes = READY_TEXTURE(&t, .width = 2, .height = 2, .shape = TL_TEXTURE_CUBE_ARRAY,
                                     .layers = 12, .mips = 2, .data = TL_BYTES(texels));
    assert_pixel(SHOW(&t, FLAT, cubes, .layer = 7), 0, 0, 70u << 24 | 0xFF);
    assert_pixel(SHOW(&t, FLAT, cubes, .mip = 1, .layer = 3), 0, 0, 203u << 24 | 0xFF);
    assert_pixel(
        SHOW(&t, WGSL("texture_2d_array<f32>", "textureSample(image, how, vec2f(), 2)"), cubes, .layer = 3),
        0, 0, 50u << 24 | 0xFF);
    static const char DOWN[] = WGSL("texture_cube<f32>", "textureSample(image, how, vec3f(0, -1, 0))");
    assert_pixel(SHOW(&t, DOWN, cubes, .layer = 6), 0, 0, 90u << 24 | 0xFF);
    assert_pixel(
        SHOW(&t, WGSL("texture_cube_array<f32>", "textureSample(image, how, vec3f(0, 0, 1), 1)"), cubes, 0),
        0, 0, 100u << 24 | 0xFF);
    assert_string_equal(test_log(), "");
    SHOW(&t, DOWN, cubes, .layer = 8);
    assert_contains(test_log(), "a cube takes six layers");
    gpu_app_free(&t);
}

TEST(bc1_blocks_are_decoded) {
    gpu_app t = gpu_app_new(4, 4);
    const uint8_t block[] = {0x00, 0xF8, 0x1F, 0x00, 0x00, 0x00, 0x00, 0x55}; // red, then a last row of blue
    bool supported = tl_gpu_has(t.gpu, TL_FEATURE_TEXTURE_BC);
    if (supported) {
        tl_texture texture =
            READY_TEXTURE(&t, .width = 4, .height = 4, .format = TL_FORMAT_BC1_SRGB, .data = TL_BYTES(block));
        test_image image = SHOW(&t, FLAT, texture, 0);
        assert_pixel(image, 1, 2, 0xFF0000FF);
        assert_pixel(image, 1, 3, 0x0000FFFF);
    }
    gpu_app_free(&t);
    if (!supported) skip();
}

TEST(samplers_filter_wrap_and_pick_levels) {
    static const char BEYOND[] = WGSL("texture_2d<f32>", "textureSample(image, how, vec2f(at.x / 2, 0))");
    gpu_app t = gpu_app_new(8, 1);
    tl_texture image = READY_TEXTURE(&t, .width = 2, .height = 1, .data = TL_BYTES(RED_BLUE), .mips = 2);
    const struct {
        tl_sampler_desc desc;
        const char *row;
    } cases[] = {
        {{TL_FILTER_NEAREST, TL_FILTER_NEAREST, .wrap_u = TL_WRAP_CLAMP, .mips = 1}, "rbbbbb"},
        {{TL_FILTER_NEAREST, TL_FILTER_NEAREST, .wrap_u = TL_WRAP_REPEAT, .mips = 1}, "rbrbrb"},
        {{TL_FILTER_NEAREST, TL_FILTER_NEAREST, .wrap_u = TL_WRAP_MIRROR, .mips = 1}, "rbbrrb"},
        {{.first_mip = 1}, "pppppp"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_image shown =
            show(&t, add_look(&t, BEYOND, image, (tl_texture_view){0}, tl_sampler_of(&cases[i].desc)));
        for (uint32_t x = 0; x < 6; x++)
            assert_pixel_near(shown, x, 0,
                              cases[i].row[x] == 'r'   ? 0xFF0000FF
                              : cases[i].row[x] == 'b' ? 0x0000FFFF
                                                       : 0xBC00BCFF,
                              2);
    }
    gpu_app_free(&t);
}

TEST(equal_sampler_descriptors_give_the_constants) {
    tl_sampler_desc desc = {.anisotropy = 1};
    assert_int_equal(tl_sampler_of(&desc).id, TL_SAMPLER_LINEAR_CLAMP.id);
    assert_int_equal(tl_sampler_of(&(tl_sampler_desc){.compare = TL_COMPARE_LESS_EQUAL}).id,
                     TL_SAMPLER_SHADOW.id);
    desc.wrap_u = desc.wrap_v = desc.wrap_w = TL_WRAP_REPEAT;
    assert_int_equal(tl_sampler_of(&desc).id, TL_SAMPLER_LINEAR_REPEAT.id);
    desc.magnify = desc.minify = desc.between_mips = TL_FILTER_NEAREST;
    assert_int_equal(tl_sampler_of(&desc).id, TL_SAMPLER_NEAREST_REPEAT.id);
    desc.wrap_u = desc.wrap_v = desc.wrap_w = TL_WRAP_CLAMP;
    assert_int_equal(tl_sampler_of(&desc).id, TL_SAMPLER_NEAREST_CLAMP.id);
    desc.anisotropy = 8;
    assert_int_equal(tl_sampler_of(&desc).id, 0);
    assert_error(TL_ERROR_ARGUMENT, "anisotropy needs");
}

static const tl_vec2 CORNERS[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
static const uint16_t LOWER_LEFT[] = {0, 1, 2};
static const uint32_t UPPER_RIGHT[] = {2, 1, 3};

static tl_material_instance add_white(gpu_app *t) {
    static const char WHITE[] =
        "@vertex fn vs_main(@location(0) at: vec2f) -> @builtin(position) vec4f { return vec4f(at, 0, 1); }\n"
        "@fragment fn fs_main() -> @location(0) vec4f { return vec4f(1); }\n";
    tl_material material = tl_material_add(t->assets, NULL, &(tl_material_desc){.wgsl = WHITE});
    return tl_material_instance_add(t->assets, NULL, &(tl_material_instance_desc){.material = material});
}

// 1 if the mesh covers the lower left corner, plus 2 if it covers the upper right.
static int coverage(gpu_app *t, tl_material_instance look, tl_mesh mesh) {
    gpu_app_tick(t);
    tl_pass *pass = tl_pass_begin(t->frame, NULL);
    tl_pass_use(pass, look);
    tl_pass_draw_mesh(pass, mesh, 1);
    tl_pass_end(pass);
    test_image image = gpu_app_pixels(t);
    return (test_pixel(image, 0, 3) == 0xFFFFFFFF) + 2 * (test_pixel(image, 3, 0) == 0xFFFFFFFF);
}

TEST(a_mesh_has_short_long_or_no_indices_and_may_be_empty) {
    const struct {
        tl_mesh_desc desc;
        int coverage;
    } cases[] = {
        {{TL_SLICE(CORNERS), TL_SLICE(LOWER_LEFT)}, 1}, {{TL_SLICE(CORNERS), TL_SLICE(UPPER_RIGHT)}, 2},
        {{.vertices = TL_SLICE_OF(CORNERS + 1, 3)}, 2}, {{TL_SLICE(CORNERS), TL_SLICE_OF(LOWER_LEFT, 0)}, 0},
        {{.vertices = TL_SLICE_OF(CORNERS, 0)}, 0},
    };
    gpu_app t = gpu_app_new(4, 4);
    tl_material_instance look = add_white(&t);
    tl_mesh mesh = tl_mesh_add(t.assets, "a", NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_true(tl_asset_edit(t.assets, tl_mesh, mesh, &cases[i].desc));
        tl_asset_release_cpu_data(t.assets, mesh.asset);
        assert_int_equal(coverage(&t, look, mesh), cases[i].coverage);
        assert_int_equal(tl_asset_value(t.assets, tl_mesh, mesh)->index_count, cases[i].desc.indices.count);
    }
    assert_string_equal(test_log(), "");
    gpu_app_free(&t);
}

TEST(a_bad_mesh_is_refused_when_added) {
    const struct {
        tl_mesh_desc desc;
        const char *message;
    } cases[] = {
        {{TL_SLICE_OF(CORNERS, 3), TL_SLICE(UPPER_RIGHT)},
         "mesh \"a\": indices[2] is 3, and there are only 3 vertices"},
        {{TL_SLICE(CORNERS), TL_SLICE(RED)}, "use uint16_t or uint32_t"},
        {{.vertices = TL_SLICE(LOWER_LEFT)}, "a multiple of 4"},
        {{.vertices = {NULL, 3, 8}}, "has no data"},
        {{.vertices = {CORNERS, SIZE_MAX / 2, 8}}, "split the mesh"},
    };
    gpu_app t = gpu_app_new(4, 4);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(tl_mesh_add(t.assets, "a", &cases[i].desc).asset.id, 0);
        assert_contains(tl_last_error().message, cases[i].message);
    }
    assert_good_frame(&t);
    gpu_app_free(&t);
}

TEST_MAIN(CASE(a_material_shows_the_new_texture_after_a_reload),
          CASE(a_material_shows_the_new_texture_after_a_resize), CASE(a_view_picks_any_level_layer_or_cube),
          CASE(bc1_blocks_are_decoded), CASE(samplers_filter_wrap_and_pick_levels),
          CASE(equal_sampler_descriptors_give_the_constants),
          CASE(a_mesh_has_short_long_or_no_indices_and_may_be_empty), CASE(a_bad_mesh_is_refused_when_added))
