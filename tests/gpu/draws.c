#include "draws.h"

#include <stdio.h>

const char PATCH_WGSL[] = "struct Patch { edges: vec4f, color: vec4f, depth: f32 }\n"
                          "@vertex fn vs_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
                          "    return vec4f(mix(shown.edges.xy, shown.edges.zw, vec2f(f32(i & 1u), f32(i >> "
                          "1u))), shown.depth, 1);\n"
                          "}\n"
                          "@fragment fn fs_main() -> @location(0) vec4f { return shown.color; }\n";

tl_material_instance add_look(gpu_app *t, tl_material_desc material, const tl_binding *bindings) {
    tl_material_instance_desc desc = {.material = tl_material_add(t->assets, NULL, &material)};
    for (int i = 0; bindings && bindings[i].name; i++) desc.bindings[i] = bindings[i];
    tl_material_instance look = tl_material_instance_add(t->assets, NULL, &desc);
    gpu_app_tick(t);
    if (tl_asset_state_of(t->assets, look.asset) != TL_ASSET_READY) fail_msg("%s", test_log());
    return look;
}

static tl_material_instance add_patch_look(gpu_app *t, tl_material_desc material,
                                           const tl_binding *bindings) {
    char wgsl[1024];
    snprintf(wgsl, sizeof wgsl, "@group(0) @binding(0) var<uniform> shown: Patch;\n%s", PATCH_WGSL);
    material.wgsl = wgsl;
    material.topology = TL_TOPOLOGY_TRIANGLE_STRIP;
    return add_look(t, material, bindings);
}

tl_material_instance add_painter(gpu_app *t, tl_material_desc material) {
    material.draw_data = "shown";
    return add_patch_look(t, material, NULL);
}

tl_material_instance add_viewer(gpu_app *t, tl_buffer patch) {
    return add_patch_look(t, (tl_material_desc){0}, (tl_binding[]){{.name = "shown", .buffer = patch}, {0}});
}

tl_material_instance add_outliner(gpu_app *t) {
    static const char WGSL[] =
        "@vertex fn vs_main(@location(0) at: vec2f) -> @builtin(position) vec4f { return vec4f(at, 0, 1); }\n"
        "@fragment fn fs_main() -> @location(0) vec4f { return vec4f(1); }\n";
    return add_look(t, (tl_material_desc){.wgsl = WGSL}, NULL);
}

tl_texture add_target(gpu_app *t, tl_texture_desc desc) {
    if (!desc.width) desc.width = tl_frame_width(t->frame);
    if (!desc.height) desc.height = tl_frame_height(t->frame);
    tl_texture texture = tl_texture_add(t->assets, NULL, &desc);
    gpu_app_tick(t);
    assert_int_equal(tl_asset_state_of(t->assets, texture.asset), TL_ASSET_READY);
    return texture;
}

tl_buffer new_buffer(gpu_app *t, uint32_t usage, tl_bytes data) {
    tl_buffer buffer =
        tl_buffer_new(t->gpu, &(tl_buffer_desc){.name = "tested", .usage = usage, .data = data});
    assert_true(buffer.id);
    return buffer;
}

Patch whole(tl_vec4 color, float depth) {
    return (Patch){.edges = {-1, -1, 1, 1}, .color = color, .depth = depth};
}

bool paint(tl_pass *pass, Patch patch) {
    return tl_pass_set_draw_data(pass, TL_BYTES(patch)) && tl_pass_draw(pass, 4, 1);
}

test_image read_target(gpu_app *t, tl_texture texture) {
    tl_texture_info info = *tl_asset_value(t->assets, tl_texture, texture);
    return (test_image){info.width, info.height,
                        gpu_app_await(t, tl_texture_read(t->gpu, texture, NULL)).data};
}

void assert_good_frame(gpu_app *t) {
    tl_material_instance painter = add_painter(t, (tl_material_desc){0});
    uint64_t errors = tl_gpu_count(t->gpu, TL_GPU_ERRORS);
    tl_pass *pass = tl_pass_begin(t->frame, NULL);
    tl_pass_use(pass, painter);
    paint(pass, whole((tl_vec4){0, 1, 1, 1}, 0));
    assert_true(tl_pass_end(pass));
    assert_pixel(gpu_app_pixels(t), 0, 0, 0x00FFFFFF);
    assert_int_equal(tl_gpu_count(t->gpu, TL_GPU_ERRORS), errors);
}
