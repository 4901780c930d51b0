// Short ways to make materials and computes, and to see what they do. Each function ticks the app.
#pragma once

#include "support/gpu_app.h"

// A vertex function that covers the target with three vertices.
#define COVER                                                                           \
    "@vertex fn vs_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n" \
    "    return vec4f(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, 0.5, 1); }\n"
// That, and a fragment function that gives an expression.
#define PAINT(color) \
    COVER "@fragment fn fs_main(@builtin(position) at: vec4f) -> @location(0) vec4f { return " color "; }\n"

// A compute function of one invocation, with `out`, an array of numbers at binding 0.
#define COMPUTE(body)                                                   \
    "@group(0) @binding(0) var<storage, read_write> out: array<u32>;\n" \
    "@compute @workgroup_size(1) fn cs_main(@builtin(global_invocation_id) id: vec3u) { " body " }\n"

#define BINDINGS(...) ((const tl_binding[]){__VA_ARGS__, {0}})

// These take a list that ends with a zeroed binding, or NULL.
tl_material_instance instance_of(gpu_app *t, tl_material material, const tl_binding *bindings);
tl_material_instance look_of(gpu_app *t, const tl_material_desc *desc, const tl_binding *bindings);
tl_compute_instance job_of(gpu_app *t, const tl_compute_desc *desc, const tl_binding *bindings);

// Covers the frame, and gives its first pixel. Colours are stored as they are, with no sRGB encoding.
uint32_t paint(gpu_app *t, tl_material_instance look);
tl_pass *begin_raw(gpu_app *t);
uint32_t end_and_read(gpu_app *t, tl_pass *pass);

// A storage buffer of zeros, and one of its numbers.
tl_buffer numbers_new(gpu_app *t, size_t count);
uint32_t number_at(gpu_app *t, tl_buffer buffer, size_t index);

// A texture of one texel, from 0xRRGGBBAA.
tl_texture texel_of(gpu_app *t, uint32_t rgba);

#define assert_failed(t, handle, reason)                                                \
    (assert_int_equal(tl_asset_state_of((t)->assets, (handle).asset), TL_ASSET_FAILED), \
     assert_contains(tl_asset_reason((t)->assets, (handle).asset), reason))
