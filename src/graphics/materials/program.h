// A shader on the device, and the pipelines and bind groups made for it. Callers check what they pass.
#pragma once

#include "graphics/resolve.h"

#include <talus/binding.h>

// One entry of a bind group's layout.
typedef struct {
    uint32_t group, binding;
    tl_binding_kind kind;
    uint32_t stages; // tl_shader_stage; zero leaves it out of the layout
    uint32_t size;   // the least bytes in a buffer; zero if not known
    tl_texture_shape shape;
    tl_format format; // of a storage texture
    uint32_t multisampled;
} tli_binding_slot;

static inline bool tli_is_buffer(tl_binding_kind kind) { return kind <= TL_BINDING_STORAGE; }
static inline bool tli_is_texture(tl_binding_kind kind) { return kind >= TL_BINDING_TEXTURE; }
static inline bool tli_is_storage_texture(tl_binding_kind kind) {
    return kind >= TL_BINDING_WRITE_ONLY_TEXTURE;
}

// Zero is empty. Errors go to the caller's tli_check; if the compiler could not be started, the module and
// the pipelines are NULL, with an error.
typedef struct {
    struct WGPUShaderModuleImpl *module;
    struct WGPUBindGroupLayoutImpl *groups[TL_MAX_GROUPS]; // NULL for the draw data, and past `group_count`
    struct WGPUPipelineLayoutImpl *layout;
    uint32_t group_count;
    uint32_t constant_count;
    tl_constant constants[TL_MAX_CONSTANTS]; // named as WebGPU wants them: by their @id if they have one
} tli_program;

void tli_program_compile(tli_program *program, tl_gpu *gpu, const char *wgsl);
void tli_program_set_group(tli_program *program, tl_gpu *gpu, uint32_t group, const tli_binding_slot *slots,
                           uint32_t count);
// Joins the groups. Any below `group_count` that was not set is the draw data's.
void tli_program_link(tli_program *program, tl_gpu *gpu);
void tli_program_release(tli_program *program);

// What goes in one slot: a range of a buffer, a view or a sampler.
typedef struct {
    uint32_t binding;
    struct WGPUBufferImpl *buffer;
    size_t offset, size;
    struct WGPUTextureViewImpl *view;
    tl_sampler sampler;
} tli_group_entry;

struct WGPUBindGroupImpl *tli_bind_group_new(const tli_program *program, tl_gpu *gpu, uint32_t group,
                                             const tli_group_entry *resources, uint32_t count);
void tli_bind_group_release(struct WGPUBindGroupImpl *group); // takes NULL

// ---- Render pipelines ----

enum { TLI_MAX_ATTRIBUTES = 32 };

typedef struct {
    uint32_t slot, location;
    tl_vertex_attribute attribute;
} tli_attribute;

// A material's fixed state.
typedef struct {
    const char *vertex_entry, *fragment_entry; // the second may be NULL
    uint32_t outputs;                          // a bit for each @location that the fragment stage writes
    tli_vertex_slot slots[TLI_MAX_VERTEX_BUFFERS];
    tli_attribute attributes[TLI_MAX_ATTRIBUTES]; // in the order of their slots
    uint32_t slot_count, attribute_count;
    tl_topology topology;
    tl_cull cull;
    tl_material_target targets[TL_MAX_COLOR_TARGETS];
    tl_material_depth depth;
    tl_material_stencil stencil;
    uint32_t samples;
    bool alpha_to_coverage;
} tli_render_state;

struct WGPURenderPipelineImpl *tli_render_pipeline_new(const tli_program *program, tl_gpu *gpu,
                                                       const tli_render_state *state,
                                                       const tli_pass_format *format);
void tli_render_pipeline_release(struct WGPURenderPipelineImpl *pipeline); // takes NULL

// ---- Compute ----

struct WGPUComputePipelineImpl *tli_compute_pipeline_new(const tli_program *program, tl_gpu *gpu,
                                                         const char *entry);
void tli_compute_pipeline_release(struct WGPUComputePipelineImpl *pipeline); // takes NULL

typedef struct {
    struct WGPUComputePipelineImpl *pipeline;
    struct WGPUBindGroupImpl *groups[TL_MAX_GROUPS]; // NULL where there is none
    uint32_t counts[3];
    struct WGPUBufferImpl *indirect; // in place of `counts`
    size_t offset;
} tli_dispatch;

// False, with an error that names `call`, while a pass is open.
bool tli_dispatch_encode(tl_gpu *gpu, const tli_dispatch *dispatch, const char *call);
