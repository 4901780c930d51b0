// The scene's materials and what they bind. There is one shader for all kinds. Each set of quad types that
// a scene holds gets a variant without the code for the rest, since a software adapter runs every branch.
#pragma once

#include <talus/pass.h>

#include "base/map.h"
#include "scene/render/calls.h"

enum { TLI_SCENE_BUFFERS = 6, TLI_QUADS_PER_INSTANCE = 256 };

// With depth, what is opaque first sets the depth. Then all is painted against it, in two rounds. Where
// translucency is sorted, gathering and resolving take the place of the second.
typedef enum {
    TLI_SHADING_FLAT,
    TLI_SHADING_OCCLUDE,
    TLI_SHADING_PAINT,
    TLI_SHADING_GATHER,
    TLI_SHADING_RESOLVE,
} tli_shading;

typedef struct {
    tli_texture_set set;
    tl_material_instance instance;
    uint64_t plan; // the last that had it
} tli_texture_binding;

// All zero has nothing made yet. The assets are left to the store at the end.
typedef struct {
    tl_material first; // any variant serves to make instances
    tli_map variants;  // by types and shading, to an instance with no bindings
    tl_material_instance buffers, eraser;
    tl_buffer bound[TLI_SCENE_BUFFERS], indices;
    tl_texture blank;
    tl_material binder;
    tl_material first_painter; // as `first`, for what only painting binds
    tl_texture surface_depths; // what occluding leaves for painting; see stages.wgsl
    tl_material_instance surface_depths_instance;
    TLI_ARRAY(tli_texture_binding) bindings;
    tli_map binding_of_set; // from a hash to an index
    uint64_t plan;          // counts them
    bool added;             // an asset awaits its upload
} tli_programs;

void tli_programs_release(tli_programs *programs);

// Zero if it has not been added.
tl_material_instance tli_programs_variant(const tli_programs *programs, uint32_t types, tli_shading shading);

// A material with all of the effects' bindings, to make instances of.
tl_material tli_programs_binder(tli_programs *programs, tl_assets *assets);

// A transparent texture of one texel.
tl_texture tli_programs_blank(tli_programs *programs, tl_assets *assets);

// Adds an instance that is to be uploaded with the rest.
tl_material_instance tli_programs_add_instance(tli_programs *programs, tl_assets *assets,
                                               const tl_material_instance_desc *desc);

// These two do nothing the second time.
void tli_programs_add_variant(tli_programs *programs, tl_assets *assets, uint32_t types, tli_shading shading);
// The eraser sets its scissor rectangle to the colour in its draw data.
void tli_programs_add_eraser(tli_programs *programs, tl_assets *assets);

// Makes `surface_depths` and its instance, once. Needs a variant for painting to have been made.
void tli_programs_add_surface_depths(tli_programs *programs, tl_assets *assets);

// Says that the sets of textures which are asked for from now on are all that are in use.
void tli_programs_begin_plan(tli_programs *programs);

// A set's instance, added if it is new; a zero texture is a blank one. Needs a variant to have been made.
tl_material_instance tli_programs_textures(tli_programs *programs, tl_assets *assets,
                                           const tli_texture_set *set);

// Makes or updates `buffers` and `indices`. Needs a variant to have been made.
bool tli_programs_bind(tli_programs *programs, tl_gpu *gpu, tl_assets *assets,
                       const tl_buffer buffers[TLI_SCENE_BUFFERS]);

// For when the buffers are freed.
void tli_programs_unbind(tli_programs *programs, tl_assets *assets);

// Removes the instances of sets that are long out of use, and of those with a texture that has gone.
void tli_programs_prune(tli_programs *programs, tl_assets *assets);
