// What materials and computes share: WGSL that has been read, laid out and compiled.
#pragma once

#include "graphics/wgsl/wgsl.h"

#include <talus/asset_type.h>

// The parts of a material's or a compute's descriptor.
typedef struct {
    const char *wgsl, *path;
    uint32_t stages; // tl_shader_stage
    const char *entries[TLI_STAGES];
    const tl_constant *constants;
    const tl_binding_layout *layout;
    const char *draw_data;
} tli_shader_desc;

// The start of a material's or a compute's value.
typedef struct {
    uint32_t groups;  // those that instances must fill; first, since it is what tl_asset_value gives
    const char *kind; // "material" or "compute"
    char name[40];
    tl_gpu *gpu;
    tli_wgsl wgsl;
    char *aliases[TL_MAX_BINDINGS]; // the names that an explicit layout gave
    const tli_wgsl_variable *draw_data;
    tli_program program;
    uint64_t layouts[TL_MAX_GROUPS];               // hashes: equal layouts can share a bind group
    struct WGPUBindGroupImpl *gaps[TL_MAX_GROUPS]; // empty groups for the numbers that the shader skips
    tli_check *check;                              // the device's verdict, while that is pending
} tli_shader;

// For a type's `keep`: checks these parts of a descriptor and points them at copies.
bool tli_shader_keep(tl_keeper *keeper, const char **wgsl, const char **path, tl_constant *constants,
                     tl_binding_layout *layout);

// The steps of an upload. `read` touches no GPU, and is false while it waits or once it has failed. `compile`
// opens a check, in which the caller makes a pipeline. `finish` closes it, or polls it if it was pending.
bool tli_shader_read(tli_shader *shader, tl_upload *upload, const tli_shader_desc *desc);
void tli_shader_compile(tli_shader *shader);
bool tli_shader_finish(tli_shader *shader, tl_upload *upload, bool is_trusted);
void tli_shader_free(tli_shader *shader);

// NULL, with an error that lists the real names, if there is no such variable.
const tli_wgsl_variable *tli_shader_variable(const tli_shader *shader, const char *name);

// Adds "`a`", and then ", `b`" at each further call.
void tli_list_name(tli_text *list, const char *name);

// vertices.c: fills in the state's slots and attributes, from the layouts or else from the WGSL.
bool tli_vertex_inputs(tli_render_state *state, const tli_wgsl *wgsl, const tl_vertex_layout *layouts);
