// How a pass looks up the assets that it is given. Each kind of asset implements its own.
#pragma once

#include "gpu/pass/draw.h"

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
