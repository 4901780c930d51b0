// What a pass needs of textures, meshes and materials, and how it looks that up. Each kind of asset
// implements its own lookup.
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

typedef enum {
    TLI_RESOLVED,
    TLI_UNAVAILABLE, // the asset is pending or has failed, which it reports itself: leave the call out
    TLI_REFUSED,     // a stale handle or a mismatch: tl_fail was called, and the pass counts the error
} tli_resolution;

// `out->use` is valid until the store next changes.
tli_resolution tli_texture_resolve(tl_assets *assets, tl_texture texture, tl_texture_view view,
                                   tli_target *out);

tli_resolution tli_mesh_resolve(tl_assets *assets, tl_mesh mesh, tli_geometry *out);

// Gives the @groups that an instance fills, as bits.
tli_resolution tli_instance_resolve(tl_assets *assets, tl_material_instance instance, uint32_t *groups);

// Runs just before a draw, if anything changed since the last one. The material is that of `look`;
// `bound[i]` is the instance that last filled group i, or zero. It calls tli_gpu_mark on every buffer
// and texture in the groups that it gives.
tli_resolution tli_material_resolve(tl_gpu *gpu, tl_material_instance look,
                                    const tl_material_instance bound[TLI_MAX_GROUPS],
                                    const tli_pass_format *format, tli_draw_state *out);

// Whether the call can go on. Counts a refusal as a GPU error.
static inline bool tli_resolved(tl_gpu *gpu, tli_resolution resolution) {
    if (resolution == TLI_REFUSED) tli_gpu_failed(gpu);
    return resolution == TLI_RESOLVED;
}
