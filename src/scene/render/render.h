// Sends what changed in a picture to the GPU, and draws the part of the frame that it reaches.
#pragma once

#include <talus/frame.h>

#include "scene/render/steps.h"

// All zero has drawn nothing yet.
typedef struct tli_renderer {
    tli_programs programs;
    tli_call_plan plan;
    TLI_ARRAY(tli_step) steps;
    bool is_ready; // the buffers match the picture, and the plan the draw list

    uint32_t empty_heads; // how many words of the buffer for sorting are zeros

    // What the frame holds.
    uint64_t frame_version; // just after the scene was last drawn alone, or zero
    uint32_t drawn_background, drawn_types;

    uint64_t draw_calls, geometry_bytes, other_bytes, drawn_pixels;
} tli_renderer;

// After each sync. It adds the figures whose textures may have changed to the picture's damage.
void tli_renderer_upload(tli_renderer *renderer, tli_picture *picture, tl_gpu *gpu, tl_assets *assets);

// Draws the damage, and clears it.
void tli_renderer_draw(tli_renderer *renderer, tli_picture *picture, tl_color background, tl_frame *frame,
                       tl_gpu *gpu, tl_assets *assets);

// For when the picture starts afresh.
void tli_renderer_forget_picture(tli_renderer *renderer, tl_assets *assets);

void tli_renderer_release(tli_renderer *renderer);
