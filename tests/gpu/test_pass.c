#include "draws.h"

enum { BLACK = 0x000000FF };
#define WHITE 0xFFFFFFFF

// Two triangles: the frame's left half, then its right half, as far as pixel (1, 1) and (6, 1) can tell.
static const tl_vec2 HALVES[] = {{0, -1}, {0, 9}, {-9, -1}, {0, -1}, {9, -1}, {0, 9}};

static tl_pass *begin(gpu_app *t, tl_pass_desc desc, tl_material_instance look) {
    tl_pass *pass = tl_pass_begin(t->frame, &desc);
    assert_true(tl_pass_use(pass, look));
    return pass;
}

static void assert_halves(gpu_app *t, tl_pass *pass, uint32_t left, uint32_t right) {
    assert_true(tl_pass_end(pass));
    test_image image = gpu_app_pixels(t);
    assert_pixel(image, 1, 1, left);
    assert_pixel(image, 6, 1, right);
}

TEST(shaders_output_linear_light_unless_the_target_is_raw) {
    gpu_app t = gpu_app_new(8, 8);
    tl_material_instance painter = add_painter(&t, (tl_material_desc){0});
    for (int raw = 0; raw < 2; raw++) {
        tl_pass *pass =
            begin(&t, (tl_pass_desc){.colors[0] = {.clear = tl_rgb(0x336699), .raw = raw}}, painter);
        paint(pass, (Patch){.edges = {-1, -1, 0, 1}, .color = {0.5f, 0.5f, 0.5f, 1}});
        tl_pass_end(pass);
        test_image image = gpu_app_pixels(&t);
        assert_pixel_near(image, 1, 1, raw ? 0x808080FF : 0xBCBCBCFF, 1);
        assert_pixel(image, 6, 1, 0x336699FF);
    }
    gpu_app_free(&t);
}

TEST(a_pass_clears_unless_told_to_load_with_or_without_msaa) {
    gpu_app t = gpu_app_new(8, 8);
    tl_material_instance painter = add_painter(&t, (tl_material_desc){0});
    for (uint32_t samples = 1; samples <= 4; samples += 3) {
        tl_pass_end(tl_pass_begin(t.frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(0x336699)}));
        tl_pass *pass =
            begin(&t, (tl_pass_desc){.colors[0].start = TL_COLOR_LOAD, .samples = samples}, painter);
        paint(pass, (Patch){.edges = {-1, -1, 0, 1}, .color = RED});
        assert_halves(&t, pass, 0xFF0000FF, 0x336699FF);
        assert_halves(&t, begin(&t, (tl_pass_desc){.samples = samples}, painter), BLACK, BLACK);
    }
    assert_halves(&t, begin(&t, (tl_pass_desc){.colors[0].start = TL_COLOR_TRANSPARENT}, painter), 0, 0);
    gpu_app_free(&t);
}

// What a pass with MSAA loads is first drawn into its samples, through the same view.
TEST(a_multisampled_pass_loads_a_texture_raw_or_not) {
    static const tl_format FORMATS[] = {TL_FORMAT_RGBA8_SRGB, TL_FORMAT_BGRA8_SRGB, TL_FORMAT_RGBA8};
    gpu_app t = gpu_app_new(8, 8);
    tl_material_instance painter = add_painter(&t, (tl_material_desc){0});
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
        tl_texture texture = add_target(&t, (tl_texture_desc){.format = FORMATS[i], .mips = 2});
        for (int raw = 0; raw < 2; raw++) {
            tl_color_target target = {
                .texture = texture, .view = {.mip = 1}, .clear = tl_rgb(0x336633), .raw = true};
            tl_pass_end(tl_pass_begin(t.frame, &(tl_pass_desc){.colors[0] = target}));
            target.start = TL_COLOR_LOAD;
            target.raw = raw;
            tl_pass *pass = begin(&t, (tl_pass_desc){.colors[0] = target, .samples = 4}, painter);
            paint(pass, (Patch){.edges = {-1, -1, 0, 1}, .color = GREEN});
            assert_true(tl_pass_end(pass));

            tl_promise texels = tl_texture_read(t.gpu, texture, &(tl_texture_region){.mip = 1});
            test_image image = {4, 4, gpu_app_await(&t, texels).data};
            assert_pixel(image, 0, 1, 0x00FF00FF);
            assert_pixel(image, 3, 1, 0x336633FF);
        }
    }
    gpu_app_free(&t);
}

TEST(msaa_averages_an_edge_into_the_frame_or_a_resolve_target) {
    gpu_app t = gpu_app_new(8, 8);
    tl_material_instance painter = add_painter(&t, (tl_material_desc){0});
    tl_texture samples = add_target(&t, (tl_texture_desc){.format = TL_FORMAT_RGBA8, .samples = 4});
    tl_texture average = add_target(&t, (tl_texture_desc){.format = TL_FORMAT_RGBA8});
    const tl_pass_desc descs[] = {
        {.colors[0].raw = true, .samples = 4},
        {.colors[0] = {.texture = samples, .resolve = average, .clear = tl_rgb(0)}}};
    for (int i = 0; i < 2; i++) {
        tl_pass *pass = begin(&t, descs[i], painter);
        paint(pass, (Patch){.edges = {-1, -1, 0.125f, 1}, .color = RED});
        tl_pass_end(pass);
        assert_pixel_near(i ? read_target(&t, average) : gpu_app_pixels(&t), 4, 4, 0x800000FF, 1);
    }
    gpu_app_free(&t);
}

TEST(several_targets_each_get_their_own_output) {
    static const char WGSL[] =
        "@vertex fn vs_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
        "    return vec4f(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, 0, 1); }\n"
        "struct Out { @location(0) a: vec4f, @location(1) b: vec4f }\n"
        "@fragment fn fs_main() -> Out { return Out(vec4f(1, 0, 0, 1), vec4f(0, 0, 1, 1)); }\n";
    gpu_app t = gpu_app_new(8, 8);
    tl_texture second = add_target(&t, (tl_texture_desc){0});
    tl_material_instance both = add_look(&t, (tl_material_desc){.wgsl = WGSL}, NULL);
    tl_pass *pass = begin(&t, (tl_pass_desc){.colors[1].texture = second, .samples = 4}, both);
    tl_pass_draw(pass, 3, 1);
    assert_halves(&t, pass, 0xFF0000FF, 0xFF0000FF);
    assert_pixel(read_target(&t, second), 2, 2, 0x0000FFFF);
    gpu_app_free(&t);
}

TEST(the_nearer_patch_wins_also_with_reverse_z) {
    gpu_app t = gpu_app_new(8, 8);
    for (int reverse = 0; reverse < 2; reverse++) {
        tl_material_instance painter = add_painter(
            &t, (tl_material_desc){.depth.compare = reverse ? TL_COMPARE_GREATER : TL_COMPARE_DEFAULT});
        tl_depth_target depth = {.format = TL_FORMAT_DEPTH32F,
                                 .start = reverse ? TL_DEPTH_CLEAR_ZERO : TL_DEPTH_CLEAR};
        tl_pass *pass = begin(&t, (tl_pass_desc){.depth = depth}, painter);
        paint(pass, whole(RED, 0.5f));
        paint(pass, (Patch){.edges = {-1, -1, 0, 1}, .color = GREEN, .depth = 0.25f});
        paint(pass, (Patch){.edges = {0, -1, 1, 1}, .color = BLUE, .depth = 0.75f});
        assert_halves(&t, pass, reverse ? 0xFF0000FF : 0x00FF00FF, reverse ? 0x0000FFFF : 0xFF0000FF);
    }
    gpu_app_free(&t);
}

TEST(a_depth_only_pass_fills_its_texture) {
    static const char WGSL[] = "@vertex fn vs_main(@location(0) at: vec2f) -> @builtin(position) vec4f {\n"
                               "    return vec4f(at, 0.25, 1); }\n";
    gpu_app t = gpu_app_new(8, 8);
    tl_texture depth =
        add_target(&t, (tl_texture_desc){.width = 2, .height = 1, .format = TL_FORMAT_DEPTH32F});
    tl_material_instance caster = add_look(&t, (tl_material_desc){.wgsl = WGSL}, NULL);
    tl_pass *pass = begin(&t, (tl_pass_desc){.depth_only = true, .depth.texture = depth}, caster);
    tl_pass_set_vertex_buffer(pass, 0, new_buffer(&t, TL_BUFFER_VERTEX, TL_BYTES(HALVES)), 0);
    assert_true(tl_pass_draw(pass, 3, 1) && tl_pass_end(pass));
    assert_false(tl_frame_drawn(t.frame));
    const float expected[] = {0.25f, 1};
    assert_memory_equal(gpu_app_await(&t, tl_texture_read(t.gpu, depth, NULL)).data, expected,
                        sizeof expected);
    gpu_app_free(&t);
}

TEST(viewport_scissor_stencil_and_blend_constant_apply) {
    gpu_app t = gpu_app_new(8, 8);
    tl_material_instance painter = add_painter(
        &t, (tl_material_desc){.stencil.front.pass = TL_STENCIL_REPLACE, .depth.read_only = true});
    tl_material_instance masked =
        add_painter(&t, (tl_material_desc){.stencil.front.compare = TL_COMPARE_EQUAL,
                                           .targets[0] = {.blend = TL_BLEND_CUSTOM,
                                                          .color.source = TL_FACTOR_CONSTANT,
                                                          .alpha.source = TL_FACTOR_ONE}});
    tl_pass *pass = begin(&t, (tl_pass_desc){.depth.format = TL_FORMAT_DEPTH24_STENCIL8}, painter);
    tl_pass_set_stencil_reference(pass, 3);
    tl_pass_set_viewport(pass, 4, 0, 4, 8, 0, 1);
    paint(pass, whole(RED, 0));
    tl_pass_set_viewport(pass, 0, 0, 8, 8, 0, 1);
    tl_pass_set_scissor(pass, 0, 0, 8, 2);
    tl_pass_set_blend_constant(pass, GREEN);
    tl_pass_use(pass, masked);
    paint(pass, whole((tl_vec4){1, 1, 1, 1}, 0));
    assert_halves(&t, pass, BLACK, 0x00FF00FF);
    assert_pixel(gpu_app_pixels(&t), 6, 2, 0xFF0000FF);
    gpu_app_free(&t);
}

TEST(ranges_pick_vertices_and_indices_with_or_without_a_mesh) {
    gpu_app t = gpu_app_new(8, 8);
    const uint16_t swapped[] = {3, 4, 5, 0, 1, 2};
    tl_mesh mesh = tl_mesh_add(t.assets, NULL,
                               &(tl_mesh_desc){.vertices = TL_SLICE(HALVES), .indices = TL_SLICE(swapped)});
    tl_material_instance outliner = add_outliner(&t);
    tl_buffer vertices = new_buffer(&t, TL_BUFFER_VERTEX, TL_BYTES(HALVES));
    tl_buffer wide = new_buffer(&t, TL_BUFFER_INDEX, TL_BYTES((uint32_t[]){0, 1, 2}));
    tl_buffer narrow = new_buffer(&t, TL_BUFFER_INDEX, TL_BYTES((uint16_t[]){0, 1, 2}));
    const struct {
        tl_draw_range range;
        uint32_t left, right;
    } cases[] = {
        {{.first = 3, .count = 3, .instances = 1}, BLACK, WHITE},
        {{.mesh = mesh, .first = 3, .count = 3, .instances = 1}, WHITE, BLACK},
        {{.indices = wide, .count = 3, .base_vertex = 3, .instances = 1}, BLACK, WHITE},
        {{.indices = narrow, .short_indices = true, .count = 3, .instances = 1}, WHITE, BLACK},
        {{.mesh = mesh, .count = 6, .instances = 0}, BLACK, BLACK},
        {{.mesh = mesh, .count = 0, .instances = 1}, BLACK, BLACK},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tl_pass *pass = begin(&t, (tl_pass_desc){0}, outliner);
        tl_pass_set_vertex_buffer(pass, 0, vertices, 0);
        assert_true(tl_pass_draw_range(pass, &cases[i].range));
        assert_halves(&t, pass, cases[i].left, cases[i].right);
    }
    assert_int_equal(tl_gpu_count(t.gpu, TL_GPU_DRAWS), 4);
    gpu_app_free(&t);
}

TEST(indirect_draws_take_their_counts_from_a_buffer) {
    gpu_app t = gpu_app_new(8, 8);
    tl_mesh mesh = tl_mesh_add(t.assets, NULL, &(tl_mesh_desc){.vertices = TL_SLICE(HALVES)});
    tl_material_instance outliner = add_outliner(&t);
    tl_buffer indices = new_buffer(&t, TL_BUFFER_INDEX, TL_BYTES((uint32_t[]){0, 1, 2}));
    tl_buffer counts = new_buffer(&t, TL_BUFFER_INDIRECT, TL_BYTES((uint32_t[]){3, 1, 3, 0, 3, 1, 0, 0, 0}));
    tl_pass *pass = begin(&t, (tl_pass_desc){0}, outliner);
    assert_true(tl_pass_draw_indirect(pass, &(tl_draw_indirect){.mesh = mesh, .arguments = counts}));
    assert_halves(&t, pass, BLACK, WHITE);
    pass = begin(&t, (tl_pass_desc){0}, outliner);
    tl_draw_indirect indexed = {.mesh = mesh, .indices = indices, .arguments = counts, .offset = 16};
    assert_true(tl_pass_draw_indirect(pass, &indexed));
    assert_halves(&t, pass, WHITE, BLACK);
    gpu_app_free(&t);
}

// Enough draws to fill several pages of draw data, in two passes that reuse them.
TEST(every_draw_sees_its_own_data) {
    enum { SIDE = 160 };
    gpu_app t = gpu_app_new(SIDE, SIDE);
    tl_material_instance painter = add_painter(&t, (tl_material_desc){0});
    for (uint32_t half = 0; half < 2; half++) {
        tl_pass *pass =
            begin(&t, (tl_pass_desc){.colors[0] = {.start = TL_COLOR_LOAD, .raw = true}}, painter);
        for (uint32_t y = half; y < SIDE; y += 2)
            for (uint32_t x = 0; x < SIDE; x++) {
                float left = (float)x * 2 / SIDE - 1, top = 1 - (float)y * 2 / SIDE, step = 2.0f / SIDE;
                paint(pass, (Patch){.edges = {left, top - step, left + step, top},
                                    .color = {(float)x / 255, (float)y / 255, 0, 1}});
            }
        tl_pass_end(pass);
    }
    test_image image = gpu_app_pixels(&t);
    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++) assert_pixel(image, x, y, x << 24 | y << 16 | 0xFF);
    gpu_app_free(&t);
}

TEST(each_pass_sees_the_writes_made_before_it) {
    gpu_app t = gpu_app_new(8, 8);
    Patch left = {.edges = {-1, -1, 0, 1}, .color = RED}, right = {.edges = {0, -1, 1, 1}, .color = BLUE};
    tl_buffer buffer = new_buffer(&t, TL_BUFFER_UNIFORM, TL_BYTES(left));
    tl_material_instance viewer = add_viewer(&t, buffer);
    tl_pass *pass = begin(&t, (tl_pass_desc){0}, viewer);
    tl_pass_draw(pass, 4, 1);
    tl_pass_end(pass);
    pass = begin(&t, (tl_pass_desc){.colors[0].start = TL_COLOR_LOAD}, viewer);
    assert_true(tl_buffer_write(t.gpu, buffer, 0, TL_BYTES(right)));
    tl_pass_draw(pass, 4, 1);
    assert_false(tl_buffer_write(t.gpu, buffer, 0, TL_BYTES(left)));
    assert_error(TL_ERROR_STATE, "buffer \"tested\" was written after this pass used it");
    assert_halves(&t, pass, 0xFF0000FF, 0x0000FFFF);
    gpu_app_free(&t);
}

TEST(a_draw_with_a_pending_asset_is_left_out_and_is_no_error) {
    gpu_app t = gpu_app_new(8, 8);
    tl_material_instance outliner = add_outliner(&t);
    tl_mesh mesh = tl_mesh_add(t.assets, NULL, &(tl_mesh_desc){.vertices = TL_SLICE(HALVES)});
    for (int ready = 0; ready < 2; ready++) {
        tl_pass *pass = begin(&t, (tl_pass_desc){0}, outliner);
        assert_int_equal(tl_pass_draw_mesh(pass, mesh, 1), ready);
        assert_halves(&t, pass, ready ? WHITE : BLACK, ready ? WHITE : BLACK);
    }
    assert_int_equal(test_log_problems(), 0);
    gpu_app_free(&t);
}

TEST_MAIN(CASE(shaders_output_linear_light_unless_the_target_is_raw),
          CASE(a_pass_clears_unless_told_to_load_with_or_without_msaa),
          CASE(a_multisampled_pass_loads_a_texture_raw_or_not),
          CASE(msaa_averages_an_edge_into_the_frame_or_a_resolve_target),
          CASE(several_targets_each_get_their_own_output), CASE(the_nearer_patch_wins_also_with_reverse_z),
          CASE(a_depth_only_pass_fills_its_texture), CASE(viewport_scissor_stencil_and_blend_constant_apply),
          CASE(ranges_pick_vertices_and_indices_with_or_without_a_mesh),
          CASE(indirect_draws_take_their_counts_from_a_buffer), CASE(every_draw_sees_its_own_data),
          CASE(each_pass_sees_the_writes_made_before_it),
          CASE(a_draw_with_a_pending_asset_is_left_out_and_is_no_error))
