// The scene's materials and what they bind. There is one shader for all kinds. Each set of quad types that
// a scene holds gets a variant without the code for the rest, since a software adapter runs every branch.
#pragma once

#include <talus/pass.h>

#include "base/map.h"
#include "scene/backend/quad.h"

// A bit beside those of the quad types.
enum { TLI_USES_TEXTURES = TLI_QUAD_TYPES };

enum { TLI_SCENE_BUFFERS = 4, TLI_QUADS_PER_INSTANCE = 256 };

// With depth, what is opaque first sets the depth. Then all is painted against it, in two rounds.
typedef enum { TLI_PHASE_FLAT, TLI_PHASE_OCCLUDE, TLI_PHASE_PAINT } tli_phase;

typedef struct {
    tl_texture texture;
    tl_material_instance instance;
} tli_texture_binding;

// All zero has nothing made yet. The assets are left to the store at the end.
typedef struct {
    tl_material first; // any variant serves to make instances
    tli_map variants;  // by types and phase, to an instance with no bindings
    tl_material_instance buffers, eraser;
    tl_buffer bound[TLI_SCENE_BUFFERS], indices;
    tl_texture blank;
    tl_material first_painter; // as `first`, for what only the paint phase binds
    tl_texture ceilings;       // what the occlude phase leaves for the paint phase; see stages.wgsl
    tl_material_instance ceilings_instance;
    TLI_ARRAY(tli_texture_binding) textures;
    tli_map texture_instances; // the same, by texture
    bool added;                // an asset awaits its upload
} tli_programs;

// In a browser a new material is pending for a few ticks. Natively its upload makes it ready.
extern const bool tli_materials_take_ticks;

void tli_programs_release(tli_programs *programs);

// For just before the store's uploads. Where materials take ticks, it adds those that can stand in for any.
void tli_programs_prepare(tli_programs *programs, tl_assets *assets);

// The variant if it is ready, and otherwise the one for all types.
tl_material_instance tli_programs_ready_variant(const tli_programs *programs, const tl_assets *assets,
                                                uint32_t types, tli_phase phase);

// These two do nothing the second time.
void tli_programs_add_variant(tli_programs *programs, tl_assets *assets, uint32_t types, tli_phase phase);
// The eraser sets its scissor rectangle to the colour in its draw data.
void tli_programs_add_eraser(tli_programs *programs, tl_assets *assets);

// Makes `ceilings` and its instance, once. Needs a variant of the paint phase to have been made.
void tli_programs_add_ceilings(tli_programs *programs, tl_assets *assets);

// A texture's instance, added if it is new; a zero texture is a white one. Needs a variant to have been made.
tl_material_instance tli_programs_texture(tli_programs *programs, tl_assets *assets, tl_texture texture);

// Makes or updates `buffers` and `indices`. Needs a variant to have been made.
bool tli_programs_bind(tli_programs *programs, tl_gpu *gpu, tl_assets *assets,
                       const tl_buffer buffers[TLI_SCENE_BUFFERS]);

// Removes the instances of textures that have gone, before the store would count them as failed.
void tli_programs_prune(tli_programs *programs, tl_assets *assets);
