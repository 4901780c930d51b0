// Instances of materials and of computes. The source holds the bindings as they are now, updates included, so
// that they outlast reloads. The value holds what the GPU has of them.
#pragma once

#include "graphics/materials/shader.h"
#include "graphics/resolve.h"

#include <talus/compute.h>

// A binding that has been matched to a variable of the instance's own shader.
typedef struct {
    const tli_wgsl_variable *variable;
    tl_binding binding; // for `data`, `buffer` is the instance's own and `data` has only its size
    uint64_t stamp;     // a texture's version, or the hash of `data` that a shader may write
} tli_bound;

// One group of the instance, made for one layout. Shaders that share a group seldom lay it out alike.
typedef struct {
    uint64_t layout;
    uint32_t members; // a bit for each of the instance's bindings in it
    struct WGPUBindGroupImpl *raw;
} tli_group;

typedef struct {
    uint32_t groups; // those that it fills; first, since it is what tl_asset_value gives
    uint32_t count;
    tli_bound *bound;
    const tli_shader *shader;
    TLI_ARRAY(tli_group) made;
    tl_compute_instance shared[TL_MAX_GROUPS];
} tli_instance;

typedef struct {
    const char *name, *label;
    size_t source_size;
} tli_instance_type;

// ---- instance.c ----

bool tli_instance_keep(tl_keeper *keeper, void *source);
// `shader` is NULL while that is waited for.
bool tli_instance_upload(tli_instance *instance, tl_upload *upload, const tli_instance_type *type,
                         const tli_shader *shader, const tl_binding *bindings);
void tli_instance_drop(tl_world *world, void *value);

tli_resolution tli_instance_find(const tl_assets *assets, const tli_instance_type *type, tl_asset asset,
                                 tli_instance **out);
bool tli_instance_set(tl_assets *assets, const tli_instance_type *type, tl_asset asset,
                      const tl_binding *binding);
// With no `offset`, the data is the whole binding.
bool tli_instance_update(tl_assets *assets, const tli_instance_type *type, tl_asset asset, const char *name,
                         const size_t *offset, tl_bytes data);

// ---- groups.c ----

// Checks that a binding suits a variable of the shader, and gives what the device needs of it.
bool tli_binding_fit(const tli_shader *shader, const tli_wgsl_variable *variable, const tl_binding *binding,
                     tli_group_entry *out);
// Checks only the size of `data`, which comes before there is a buffer.
bool tli_data_fits(const tli_shader *shader, const tli_wgsl_variable *variable, size_t size);

// The instance's binding at a variable's @group and @binding, or NULL.
const tli_bound *tli_bound_at(const tli_instance *instance, const tli_wgsl_variable *variable);
// The instance's group as `shader` lays it out. NULL, with an error, if it does not fit.
const tli_group *tli_group_for(tli_instance *instance, const tli_shader *shader, uint32_t group);
void tli_groups_forget(tli_instance *instance);

// Gives every group that the shader needs, from `fillers[group]`, and marks what is in them as used.
tli_resolution tli_groups_gather(const tli_shader *shader, tli_instance *const fillers[TL_MAX_GROUPS],
                                 struct WGPUBindGroupImpl *out[TL_MAX_GROUPS]);
