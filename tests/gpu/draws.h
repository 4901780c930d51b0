// Small materials for tests that draw.
#pragma once

#include "support/gpu_app.h"

#define RED ((tl_vec4){1, 0, 0, 1})
#define GREEN ((tl_vec4){0, 1, 0, 1})
#define BLUE ((tl_vec4){0, 0, 1, 1})

// A rectangle in clip space, as left, bottom, right, top.
typedef struct {
    tl_vec4 edges, color;
    float depth, padding[3];
} Patch;

// WGSL that declares Patch and shows the one in `shown`, as a strip of 4; that variable goes before it.
extern const char PATCH_WGSL[];

// A ready instance of a material. Its bindings end with a zeroed one, and may be NULL.
tl_material_instance add_look(gpu_app *t, tl_material_desc material, const tl_binding *bindings);
// The same, for a material that takes a Patch as its draw data.
tl_material_instance add_painter(gpu_app *t, tl_material_desc material);
// One that shows the Patch in a uniform buffer.
tl_material_instance add_viewer(gpu_app *t, tl_buffer patch);
// One that draws white triangles from a vertex buffer of tl_vec2.
tl_material_instance add_outliner(gpu_app *t);
tl_texture add_target(gpu_app *t, tl_texture_desc desc);

tl_buffer new_buffer(gpu_app *t, uint32_t usage, tl_bytes data);
Patch whole(tl_vec4 color, float depth);
// Sets the draw data and draws.
bool paint(tl_pass *pass, Patch patch);
test_image read_target(gpu_app *t, tl_texture texture);

// Draws and checks a whole frame, to show that the app has survived.
void assert_good_frame(gpu_app *t);
