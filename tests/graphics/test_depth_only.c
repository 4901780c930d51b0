// One WGSL file for both the lit pass and the shadow pass.
#include "graphics/shaders.h"

static const char WGSL[] =
    "@group(0) @binding(0) var<uniform> depth: f32;\n"
    "@group(0) @binding(1) var<uniform> tint: vec4f;\n"
    "@group(1) @binding(0) var map: texture_depth_2d;\n"
    "override gain: f32;\n"
    "struct Point { @builtin(position) at: vec4f, @location(0) shade: f32 }\n"
    "@vertex fn vs_main(@builtin(vertex_index) i: u32) -> Point {\n"
    "    return Point(vec4f(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, depth, 1), 1); }\n"
    "@fragment fn fs_lit(point: Point) -> @location(0) vec4f {\n"
    "    return vec4f(tint.rgb * point.shade * gain * textureLoad(map, vec2i(), 0), 1); }\n"
    "@fragment fn fs_plain() -> @location(0) vec4f { return tint; }\n";

static const float DEPTH = 0.25f;
static const tl_vec4 TINT = {1, 0, 0, 1};

static tl_texture add_map(gpu_app *t) {
    return tl_texture_add(t->assets, NULL,
                          &(tl_texture_desc){.width = 1, .height = 1, .format = TL_FORMAT_DEPTH32F});
}

// Clears the map, covers it, and gives its depth.
static float cast(gpu_app *t, tl_texture map, tl_material_instance shared, tl_material_instance caster) {
    tl_pass *pass = tl_pass_begin(t->frame, &(tl_pass_desc){.depth_only = true, .depth.texture = map});
    assert_true(tl_pass_bind(pass, shared) && tl_pass_use(pass, caster));
    assert_true(tl_pass_draw(pass, 3, 1) && tl_pass_end(pass));
    return *(const float *)gpu_app_await(t, tl_texture_read(t->gpu, map, NULL)).data;
}

TEST(it_needs_nothing_that_only_a_fragment_function_uses) {
    gpu_app t = gpu_app_new(1, 1);
    tl_texture map = add_map(&t);
    tl_material_instance caster = look_of(&t, &(tl_material_desc){.wgsl = WGSL, .depth_only = true},
                                          BINDINGS({"depth", .data = TL_BYTES(DEPTH)}));
    assert_true(cast(&t, map, caster, caster) == DEPTH);
    assert_int_equal(test_log_problems(), 0);
    gpu_app_free(&t);
}

TEST(it_can_be_given_all_that_the_lit_material_has_even_the_map_that_it_draws) {
    gpu_app t = gpu_app_new(1, 1);
    tl_texture map = add_map(&t);
    const tl_binding *all = BINDINGS({"depth", .data = TL_BYTES(DEPTH)}, {"tint", .data = TL_BYTES(TINT)},
                                     {"map", .texture = map});
    tl_material_desc desc = {.wgsl = WGSL, .fragment_entry = "fs_lit", .constants = {{"gain", 4}}};
    tl_material_instance lit = look_of(&t, &desc, all);
    desc.fragment_entry = NULL;
    desc.depth_only = true;
    tl_material_instance bare = look_of(&t, &desc, NULL), full = look_of(&t, &desc, all);

    assert_true(cast(&t, map, lit, bare) == DEPTH);
    assert_true(cast(&t, map, full, full) == DEPTH);
    assert_int_equal(paint(&t, lit), 0xFF0000FF);
    assert_int_equal(test_log_problems(), 0);
    gpu_app_free(&t);
}

TEST(it_is_refused_a_fragment_entry_and_a_pass_with_colours) {
    gpu_app t = gpu_app_new(1, 1);
    tl_material_desc desc = {.wgsl = WGSL, .depth_only = true};
    tl_material_instance caster = look_of(&t, &desc, BINDINGS({"depth", .data = TL_BYTES(DEPTH)}));
    tl_pass *pass = tl_pass_begin(t.frame, &(tl_pass_desc){.depth.format = TL_FORMAT_DEPTH32F});
    tl_pass_use(pass, caster);
    assert_false(tl_pass_draw(pass, 3, 1));
    assert_error(TL_ERROR_SHADER, "draw it in a `depth_only` pass");
    assert_true(tl_pass_end(pass));

    desc.fragment_entry = "fs_lit";
    tl_material_add(t.assets, NULL, &desc);
    assert_error(TL_ERROR_ARGUMENT, "drop it or `fragment_entry`");
    gpu_app_free(&t);
}

TEST_MAIN(CASE(it_needs_nothing_that_only_a_fragment_function_uses),
          CASE(it_can_be_given_all_that_the_lit_material_has_even_the_map_that_it_draws),
          CASE(it_is_refused_a_fragment_entry_and_a_pass_with_colours))
