// A frame is drawn in steps. Each draws a stretch of the draw list, through one camera, to one target. A
// scene with no effects has a single step.
#pragma once

#include "scene/render/programs.h"

// The draw data, as finishes.wgsl declares it. That of plain.wgsl ends before `eye`.
typedef struct {
    tl_mat4 to_pixels;
    tl_vec3 target;
    float pixels;
    tl_vec2 half_size, depth_per_pixel;
    uint32_t first, count, stride, round;
    uint16_t texture_keys[TLI_TEXTURE_SLOTS];
    tl_vec4 eye;
    tl_vec3 light;
    uint32_t light_color, ambient;
    uint32_t first_sheet, batch;
    uint32_t band_top, band_width, first_fragment, padding[2];
} tli_shader_view;

typedef struct {
    uint32_t x, y, width, height;
} tli_region;

// What a step's target holds as it begins.
typedef enum { TLI_START_BACKGROUND, TLI_START_TRANSPARENT, TLI_START_LOAD } tli_step_start;

typedef struct tli_step {
    tli_shader_view view;
    uint32_t first, end; // of the items
    tl_texture target;   // zero is the frame
    tli_step_start start;
    bool has_depth;
    tl_texture surface_depths;     // with depth
    tl_material_instance bindings; // of those depths and of the effects, or zero
    tl_texture left_out;           // what shows it is not drawn
    tl_texture layer;              // that holds the sheets which it shows, or zero

    bool is_sorted; // its translucency, in `fragments`
    tl_buffer fragments;
    tli_region region; // that it can reach
} tli_step;

tli_shader_view tli_shader_view_of(const tli_view *view);

struct tli_renderer;

// Adds the materials and the instances that a step will use.
void tli_step_add_programs(struct tli_renderer *renderer, const tli_step *step, tl_assets *assets);

// Draws the step's items once, in an open pass.
bool tli_step_draw_items(struct tli_renderer *renderer, const tli_step *step, tli_shader_view view,
                         tli_shading shading, tl_pass *pass, tl_assets *assets);

// Draws it whole or, with a `damage`, only there, over what the frame holds.
bool tli_step_draw(struct tli_renderer *renderer, const tli_step *step, tl_color background,
                   const tli_region *damage, tl_frame *frame, tl_gpu *gpu, tl_assets *assets);
