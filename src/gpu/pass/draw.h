// What a pass needs of textures, meshes and materials. src/graphics/pass.c has the public calls: it
// turns handles into the plain structs here, and src/gpu encodes them.
#pragma once

#include "gpu/gpu.h"

#include <talus/pass.h>

enum { TLI_MAX_GROUPS = TL_MAX_GROUPS, TLI_MAX_VERTEX_BUFFERS = TL_MAX_VERTEX_LAYOUTS };

// One mip level of one layer of a texture, to draw into.
typedef struct {
    struct WGPUTextureViewImpl *view;     // 2D; NULL is no target
    struct WGPUTextureViewImpl *raw_view; // for an sRGB format, its plain twin; else NULL
    tl_format format;
    uint32_t width, height, samples;
    tli_use *use;
} tli_target;

// A mesh's buffers.
typedef struct {
    tl_buffer vertices, indices; // `indices` is zero if it has none
    uint32_t vertex_count, index_count;
    uint32_t stride;     // bytes a vertex
    uint32_t index_size; // 2 or 4
} tli_geometry;

// What a pipeline must be built for. It has no padding, and unused colours are zero.
typedef struct {
    tl_format colors[TL_MAX_COLOR_TARGETS];
    uint32_t color_count;
    tl_format depth;     // zero is none
    uint32_t samples;    // 1 or 4
    uint32_t index_size; // for a strip's stripIndexFormat: 2 or 4, or 0 in a draw with no indices
} tli_pass_format;

typedef struct {
    uint32_t stride;
    uint32_t extent; // where the last attribute ends
    bool per_instance;
} tli_vertex_slot;

// All that a draw binds. The pass sets the handles at once and WebGPU keeps them alive from there.
typedef struct {
    const char *name; // the material's, for messages
    struct WGPURenderPipelineImpl *pipeline;
    struct WGPUBindGroupImpl *groups[TLI_MAX_GROUPS]; // NULL where there is none, or it is the draw data
    uint32_t draw_data_group;
    uint32_t draw_data_size; // zero if the material has no draw data
    tli_vertex_slot slots[TLI_MAX_VERTEX_BUFFERS];
    uint32_t slot_count;
    bool strip; // resolve again when the index size changes
} tli_draw_state;

// The layout of the draw data's group: one uniform at binding 0, with a dynamic offset. Borrowed.
struct WGPUBindGroupLayoutImpl *tli_draw_data_layout(tl_gpu *gpu);

// Call after changing what an instance binds, or removing or replacing anything that a draw can use,
// so that the open pass, if there is one, resolves its material again before the next draw.
void tli_gpu_rebind(tl_gpu *gpu);
