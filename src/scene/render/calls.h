// Cuts the draw list into draw calls.
#pragma once

#include "scene/sync/picture.h"

// How many textures one call can show.
enum { TLI_TEXTURE_SLOTS = 8 };

// Those not in use are zero, and come last.
typedef struct {
    tl_texture slots[TLI_TEXTURE_SLOTS];
} tli_texture_set;

typedef struct {
    uint32_t first, count;
    uint32_t stride; // 1, or 0 where one item stands for all the pieces of some triangles
    uint32_t types;  // of the shader's variant
    tli_texture_set textures;
} tli_quad_call;

typedef TLI_ARRAY(tli_quad_call) tli_draw_calls;

// All zero is empty.
typedef struct {
    // The fewest calls that the textures and the large meshes allow, without their counts and types.
    tli_draw_calls batches;
    uint64_t breaks_version; // the order's, that those are for, plus one
    bool uses_all_slots;
    tli_draw_calls calls;
    uint32_t types; // of all figures
} tli_call_plan;

// Brings `calls` up to date. False if memory runs out.
bool tli_plan_calls(tli_call_plan *plan, const tli_picture *picture, bool is_software);
void tli_call_plan_release(tli_call_plan *plan);
