// A texture on the device: the value of a tl_texture asset.
#pragma once

#include "graphics/resolve.h"

#include <talus/texture.h>

typedef struct tli_cached_view tli_cached_view;

typedef struct {
    tl_texture_info info; // first, since it is what tl_asset_value gives
    struct WGPUTextureImpl *raw;
    tl_gpu *gpu;
    bool storage, drawable;
    bool straight_alpha; // its mips weigh colours by their alpha
    tli_use use;
    tli_cached_view *views;
    char name[40];
} tli_texture;

// The last good value, or NULL. tl_asset_version changes whenever this does.
static inline tli_texture *tli_texture_find(const tl_assets *assets, tl_texture texture) {
    return (tli_texture *)tl_asset_value(assets, tl_texture, texture);
}

// Makes `raw` from the other fields, which the caller has checked. False, with an error, if the device
// refuses.
bool tli_texture_create(tli_texture *texture);
void tli_texture_release(tli_texture *texture);

// A view for a binding of this shape, which lives as long as the texture. A storage binding takes one
// level, and a depth-stencil format gives its depth. NULL, with an error, if the view does not fit.
struct WGPUTextureViewImpl *tli_texture_binding(tli_texture *texture, tl_texture_view view,
                                                tl_texture_shape shape, bool storage);
// One level of one layer, to draw into. False, with an error, if there is no such target.
bool tli_texture_target(tli_texture *texture, tl_texture_view view, tli_target *target);

// These take a checked region with no zero sizes, and data that fills it.
bool tli_texture_write(tli_texture *texture, const tl_texture_region *region, const void *data);
tl_promise tli_texture_read(tli_texture *texture, const tl_texture_region *region);

// Makes each level from `first` on out of the one before. False, with an error, if it cannot.
bool tli_texture_make_mips(tli_texture *texture, uint32_t first);

static inline uint32_t tli_mip_size(uint32_t size, uint32_t mip) { return size >> mip ? size >> mip : 1; }
