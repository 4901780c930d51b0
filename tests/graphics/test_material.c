// A material's fixed state, layouts and pipelines.
#include "graphics/shaders.h"

static const uint32_t BLACK = 0x000000FF, RED = 0xFF0000FF, GREEN = 0x00FF00FF;

static uint32_t blend_over_grey(gpu_app *t, tl_material_target target) {
    tl_material_instance look =
        look_of(t, &(tl_material_desc){.wgsl = PAINT("vec4f(0.4, 0.2, 0, 0.5)"), .targets = {target}}, NULL);
    tl_pass *pass =
        tl_pass_begin(t->frame, &(tl_pass_desc){.colors[0] = {.clear = tl_rgb(0x666666), .raw = true}});
    tl_pass_use(pass, look);
    assert_true(tl_pass_draw(pass, 3, 1));
    return end_and_read(t, pass);
}

TEST(each_blend_follows_its_equation) {
    gpu_app t = gpu_app_new(4, 4);
    const tl_blend_equation less = {TL_FACTOR_ONE, TL_FACTOR_ONE, TL_BLEND_OP_REVERSE_SUBTRACT},
                            most = {.op = TL_BLEND_OP_MAX};
    const struct {
        tl_material_target target;
        uint32_t result;
    } CASES[] = {
        {{.blend = TL_BLEND_NONE}, 0x66330080},
        {{.blend = TL_BLEND_ALPHA}, 0x664D33FF},
        {{.blend = TL_BLEND_PREMULTIPLIED}, 0x996633FF},
        {{.blend = TL_BLEND_ADD}, 0xCC9966FF},
        {{.blend = TL_BLEND_MULTIPLY}, 0x291400FF},
        {{.blend = TL_BLEND_CUSTOM, .color = less, .alpha = most}, 0x003366FF},
        {{.keep = TL_CHANNEL_BLUE | TL_CHANNEL_ALPHA}, 0x663366FF},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        assert_in_range(test_pixel_distance(blend_over_grey(&t, CASES[i].target), CASES[i].result), 0, 1);
    gpu_app_free(&t);
}

TEST(front_faces_are_counter_clockwise) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_desc desc = {.wgsl = PAINT("vec4f(1, 0, 0, 1)"), .cull = TL_CULL_BACK};
    assert_int_equal(paint(&t, look_of(&t, &desc, NULL)), RED);
    desc.cull = TL_CULL_FRONT;
    assert_int_equal(paint(&t, look_of(&t, &desc, NULL)), BLACK);
    gpu_app_free(&t);
}

static const char PLAIN[] =
    "@vertex fn vs_main(@location(0) at: vec2f) -> @builtin(position) vec4f { return vec4f(at, 0, 1); }"
    "@fragment fn fs_main() -> @location(0) vec4f { return vec4f(1); }";

static int lit_pixels(gpu_app *t, tl_topology topology, tl_slice indices) {
    const tl_vec2 corners[] = {{-0.875f, -0.875f}, {0.875f, -0.875f}, {-0.875f, 0.875f}, {0.875f, 0.875f}};
    tl_mesh mesh = tl_mesh_add(t->assets, NULL, &(tl_mesh_desc){TL_SLICE(corners), indices});
    tl_material_instance look = look_of(t, &(tl_material_desc){.wgsl = PLAIN, .topology = topology}, NULL);
    tl_pass *pass = begin_raw(t);
    tl_pass_use(pass, look);
    assert_true(tl_pass_draw_mesh(pass, mesh, 1));
    tl_pass_end(pass);
    test_image image = gpu_app_pixels(t);
    int lit = 0;
    for (uint32_t i = 0; i < 64; i++) lit += test_pixel(image, i % 8, i / 8) != BLACK;
    return lit;
}

TEST(topologies_and_strip_restarts) {
    gpu_app t = gpu_app_new(8, 8);
    const uint16_t short_restart[] = {0, 1, UINT16_MAX, 2, 3};
    const uint32_t long_restart[] = {0, 1, UINT32_MAX, 2, 3};
    const tl_slice none = {0};
    assert_int_equal(lit_pixels(&t, TL_TOPOLOGY_POINTS, none), 4);
    assert_in_range(lit_pixels(&t, TL_TOPOLOGY_LINES, none), 14, 16);
    assert_in_range(lit_pixels(&t, TL_TOPOLOGY_LINE_STRIP, none), 20, 22);
    assert_in_range(lit_pixels(&t, TL_TOPOLOGY_LINE_STRIP, TL_SLICE(short_restart)), 14, 16);
    assert_in_range(lit_pixels(&t, TL_TOPOLOGY_LINE_STRIP, TL_SLICE(long_restart)), 14, 16);
    assert_int_equal(lit_pixels(&t, TL_TOPOLOGY_TRIANGLE_STRIP, none), 49);
    gpu_app_free(&t);
}

// Draws red and then green, at one depth.
static uint32_t winner(gpu_app *t, tl_material_desc first, tl_material_desc second) {
    first.wgsl = PAINT("vec4f(1, 0, 0, 1)");
    second.wgsl = PAINT("vec4f(0, 1, 0, 1)");
    const tl_material_instance looks[] = {look_of(t, &first, NULL), look_of(t, &second, NULL)};
    tl_pass *pass = tl_pass_begin(t->frame, &(tl_pass_desc){.depth.format = TL_FORMAT_DEPTH24_STENCIL8});
    tl_pass_set_stencil_reference(pass, 3);
    for (int i = 0; i < 2; i++) assert_true(tl_pass_use(pass, looks[i]) && tl_pass_draw(pass, 3, 1));
    return end_and_read(t, pass);
}

TEST(depth_test_write_and_bias) {
    gpu_app t = gpu_app_new(4, 4);
    const tl_material_desc plain = {0};
    assert_int_equal(winner(&t, plain, plain), RED);
    assert_int_equal(winner(&t, plain, (tl_material_desc){.depth.compare = TL_COMPARE_LESS_EQUAL}), GREEN);
    assert_int_equal(winner(&t, (tl_material_desc){.depth.read_only = true}, plain), GREEN);
    assert_int_equal(winner(&t, plain, (tl_material_desc){.depth.bias = -1000}), GREEN);
    gpu_app_free(&t);
}

TEST(stencil_test_and_masks) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_desc mark = {.depth.read_only = true, .stencil.front.pass = TL_STENCIL_REPLACE};
    tl_material_desc inside = {.stencil.front.compare = TL_COMPARE_EQUAL};
    assert_int_equal(winner(&t, mark, inside), GREEN);
    mark.stencil.keep = 1;
    assert_int_equal(winner(&t, mark, inside), RED);
    inside.stencil.ignore = 1;
    assert_int_equal(winner(&t, mark, inside), GREEN);
    gpu_app_free(&t);
}

TEST(overrides_are_set_by_name) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_desc desc = {.wgsl =
                                 "override red: f32; @id(7) override on = false; override blue = 0.2;" PAINT(
                                     "vec4f(red, f32(on), blue, 1)"),
                             .constants = {{"on", 1}, {"red", 0.4}}};
    assert_int_equal(paint(&t, look_of(&t, &desc, NULL)), 0x66FF33FF);
    desc.constants[1].name = "rde";
    tl_material_instance misspelt = look_of(&t, &desc, NULL);
    assert_failed(&t, misspelt, "no override `rde`; it has `red`, `on`, `blue`");
    desc.constants[1].name = NULL;
    tl_material_instance missing = look_of(&t, &desc, NULL);
    assert_failed(&t, missing, "wgsl:1:10: `red` has no default");
    gpu_app_free(&t);
}

static const char INPUTS[] =
    "struct In { @location(2) shade: u32, @location(0) at: vec2f }\n"
    "struct Out { @builtin(position) at: vec4f, @location(0) color: vec4f }\n"
    "@vertex fn v(in: In, @location(1) green: f32) -> Out {\n"
    "    return Out(vec4f(in.at, 0, 1), vec4f(f32(in.shade) / 255, green, 0, 1)); }\n"
    "@fragment fn f(in: Out) -> @location(0) vec4f { return in.color; }";

TEST(a_vertex_layout_left_out_is_packed_by_location) {
    gpu_app t = gpu_app_new(4, 4);
    const struct {
        tl_vec2 at;
        float green;
        uint32_t shade;
    } corners[] = {{{-1, -1}, 0.2f, 7}, {{3, -1}, 0.2f, 7}, {{-1, 3}, 0.2f, 7}};
    tl_mesh mesh = tl_mesh_add(t.assets, NULL, &(tl_mesh_desc){.vertices = TL_SLICE(corners)});
    tl_material_instance look = look_of(&t, &(tl_material_desc){.wgsl = INPUTS}, NULL);
    tl_pass *pass = begin_raw(&t);
    tl_pass_use(pass, look);
    tl_pass_draw_mesh(pass, mesh, 1);
    assert_int_equal(end_and_read(&t, pass), 0x073300FF);
    gpu_app_free(&t);
}

TEST(a_vertex_layout_that_does_not_fit_says_where) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_desc desc = {
        .wgsl = INPUTS,
        .vertex_layouts[0] = {.stride = 16,
                              .attributes = {{TL_VERTEX_FLOAT32X2, 0}, {TL_VERTEX_FLOAT32, 8}}}};
    tl_material_instance look = look_of(&t, &desc, NULL);
    assert_failed(&t, look, "`shade` is at `@location(2)`, and the vertex layouts end at 1");
    desc.vertex_layouts[0].attributes[2] = (tl_vertex_attribute){TL_VERTEX_FLOAT32, 12};
    look = look_of(&t, &desc, NULL);
    assert_failed(&t, look, "`shade` takes u32, and its vertex attribute gives f32");
    desc.vertex_layouts[0].attributes[2] = (tl_vertex_attribute){TL_VERTEX_UINT32, UINT32_MAX};
    look = look_of(&t, &desc, NULL);
    assert_failed(&t, look, "a stride that holds it");
    gpu_app_free(&t);
}

TEST(entry_points_are_found_or_named) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_desc desc = {.wgsl = COVER
                             "@fragment fn red() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }"
                             "@fragment fn green() -> @location(0) vec4f { return vec4f(0, 1, 0, 1); }"};
    tl_material_instance unclear = look_of(&t, &desc, NULL);
    assert_failed(&t, unclear, "name one of these as the entry: `red`, `green`");
    desc.fragment_entry = "green";
    assert_int_equal(paint(&t, look_of(&t, &desc, NULL)), GREEN);
    gpu_app_free(&t);
}

static bool draw_in(gpu_app *t, tl_material_instance look, const tl_pass_desc *desc) {
    tl_pass *pass = tl_pass_begin(t->frame, desc);
    bool drawn = tl_pass_use(pass, look) && tl_pass_draw(pass, 3, 1);
    assert_true(tl_pass_end(pass));
    return drawn;
}

static tl_texture target_of(gpu_app *t, tl_format format) {
    return tl_texture_add(t->assets, NULL, &(tl_texture_desc){.width = 4, .height = 4, .format = format});
}

TEST(one_material_serves_any_pass_and_keeps_its_pipelines) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture wide = target_of(&t, TL_FORMAT_R32F), depth = target_of(&t, TL_FORMAT_DEPTH32F);
    tl_material_instance look = look_of(&t, &(tl_material_desc){.wgsl = PAINT("vec4f(7, 0, 0, 1)")}, NULL);
    const tl_pass_desc passes[] = {{.colors[0].texture = wide},
                                   {.samples = 4, .depth.format = TL_FORMAT_DEPTH16},
                                   {.depth_only = true, .depth.texture = depth},
                                   {.colors[1].texture = wide, .colors[1].start = TL_COLOR_LOAD}};
    for (int i = 0; i < 4; i++) assert_true(draw_in(&t, look, &passes[i]));
    size_t allocations = test_heap_now().calls;
    for (int i = 0; i < 4; i++) assert_true(draw_in(&t, look, &passes[i]));
    assert_int_equal(test_heap_now().calls, allocations);
    assert_pixel(gpu_app_pixels(&t), 0, 0, RED);
    assert_true(*(const float *)gpu_app_await(&t, tl_texture_read(t.gpu, wide, NULL)).data == 7);
    assert_true(*(const float *)gpu_app_await(&t, tl_texture_read(t.gpu, depth, NULL)).data == 0.5f);
    gpu_app_free(&t);
}

TEST(a_pass_that_does_not_suit_fails_only_the_draw) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture whole_numbers = target_of(&t, TL_FORMAT_R32_UINT);
    tl_material_desc desc = {.wgsl = PAINT("vec4f(1, 0, 0, 1)")};
    tl_material_instance any = look_of(&t, &desc, NULL);
    assert_false(draw_in(&t, any, &(tl_pass_desc){.colors[0].texture = whole_numbers}));
    assert_error(TL_ERROR_SHADER, "does not suit this pass's targets");
    desc.targets[0].format = TL_FORMAT_RGBA16F;
    assert_false(draw_in(&t, look_of(&t, &desc, NULL), NULL));
    assert_error(TL_ERROR_ARGUMENT, "target of RGBA16F, and the pass has RGBA8_SRGB");
    assert_false(draw_in(&t, look_of(&t, &(tl_material_desc){.wgsl = desc.wgsl, .samples = 4}, NULL), NULL));
    assert_error(TL_ERROR_ARGUMENT, "is for 4 samples, and the pass has 1");
    assert_int_equal(paint(&t, any), RED);
    gpu_app_free(&t);
}

TEST(draw_data_may_sit_past_a_gap_in_the_groups) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_desc desc = {.wgsl = "@group(2) @binding(0) var<uniform> color: vec4f;" PAINT("color"),
                             .draw_data = "color",
                             .targets[0].blend = TL_BLEND_ADD};
    tl_material_instance look = look_of(&t, &desc, NULL);
    const tl_vec4 colors[] = {{1, 0, 0, 0}, {0, 0, 0.2f, 0}};
    tl_pass *pass = begin_raw(&t);
    tl_pass_use(pass, look);
    for (int i = 0; i < 2; i++)
        assert_true(tl_pass_set_draw_data(pass, TL_BYTES(colors[i])) && tl_pass_draw(pass, 3, 1));
    assert_int_equal(end_and_read(&t, pass), 0xFF0033FF);

    look = look_of(&t, &desc, BINDINGS({"color", .data = TL_BYTES(colors[0])}));
    assert_failed(&t, look, "give it to tl_pass_set_draw_data");
    desc.wgsl = "@group(0) @binding(1) var<uniform> color: vec4f;" PAINT("color");
    look = look_of(&t, &desc, NULL);
    assert_failed(&t, look, "alone in its `@group` at `@binding(0)`");
    gpu_app_free(&t);
}

TEST(an_explicit_layout_renames_and_changes_kinds) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture depth = target_of(&t, TL_FORMAT_DEPTH32F);
    tl_material_desc desc = {
        .wgsl = "@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;" PAINT(
            "vec4f(textureSample(t, s, at.xy).r, 0, 0, 1)"),
        .layout = {{.name = "map"}}};
    const tl_binding *bindings =
        BINDINGS({"map", .texture = depth}, {"s", .sampler = TL_SAMPLER_NEAREST_CLAMP});
    tl_material_instance look = look_of(&t, &desc, bindings);
    assert_failed(&t, look, "TL_BINDING_UNFILTERABLE_TEXTURE in the layout");
    desc.layout[0].kind = TL_BINDING_UNFILTERABLE_TEXTURE;
    desc.layout[1] = (tl_binding_layout){
        .binding = 1, .kind = TL_BINDING_NEAREST_SAMPLER, .stages = TL_SHADER_VERTEX | TL_SHADER_FRAGMENT};
    tl_pass_end(tl_pass_begin(t.frame, &(tl_pass_desc){.depth_only = true, .depth.texture = depth}));
    assert_int_equal(paint(&t, look_of(&t, &desc, bindings)), RED);

    desc.layout[1].kind = TL_BINDING_UNIFORM;
    look = look_of(&t, &desc, bindings);
    assert_failed(&t, look, "gives `s` another kind");
    desc.layout[1].binding = 9;
    look = look_of(&t, &desc, bindings);
    assert_failed(&t, look, "@binding(9), which the WGSL does not declare");
    gpu_app_free(&t);
}

TEST(a_descriptor_with_values_out_of_range_is_refused) {
    gpu_app t = gpu_app_new(4, 4);
    const tl_material_desc BAD[] = {{.topology = 9},
                                    {.cull = 9},
                                    {.targets[7].blend = 9},
                                    {.targets[0].format = 999},
                                    {.targets[0].color.op = 9},
                                    {.depth.compare = 99},
                                    {.stencil.back.pass = 8},
                                    {.samples = 3},
                                    {.layout[0].kind = 99},
                                    {.path = "both.wgsl"}};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        tl_material_desc desc = BAD[i];
        desc.wgsl = COVER;
        assert_false(tl_material_add(t.assets, "bad", &desc).asset.id);
        assert_error(TL_ERROR_ARGUMENT, "material \"bad\"");
    }
    assert_false(tl_material_add(t.assets, NULL, NULL).asset.id);
    gpu_app_free(&t);
}

TEST_MAIN(CASE(each_blend_follows_its_equation), CASE(front_faces_are_counter_clockwise),
          CASE(topologies_and_strip_restarts), CASE(depth_test_write_and_bias), CASE(stencil_test_and_masks),
          CASE(overrides_are_set_by_name), CASE(a_vertex_layout_left_out_is_packed_by_location),
          CASE(a_vertex_layout_that_does_not_fit_says_where), CASE(entry_points_are_found_or_named),
          CASE(one_material_serves_any_pass_and_keeps_its_pipelines),
          CASE(a_pass_that_does_not_suit_fails_only_the_draw),
          CASE(draw_data_may_sit_past_a_gap_in_the_groups),
          CASE(an_explicit_layout_renames_and_changes_kinds),
          CASE(a_descriptor_with_values_out_of_range_is_refused))
