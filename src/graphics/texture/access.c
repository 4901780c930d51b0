// Using a texture: drawing to it, writing and reading. Nothing here leads to the image decoders.
#include "gpu/device/format.h"
#include "graphics/resolve.h"
#include "graphics/texture/texture.h"

#include <inttypes.h>

static bool exists(const tl_assets *assets, tl_texture texture) {
    return tli_texture_find(assets, texture) || tl_asset_source(assets, tl_texture, texture) ||
           tl_asset_state_of(assets, texture.asset) == TL_ASSET_FAILED;
}

tli_resolution tli_texture_resolve(tl_assets *assets, tl_texture texture, tl_texture_view view,
                                   tli_target *out) {
    tli_texture *value = tli_texture_find(assets, texture);
    if (value) return tli_texture_target(value, view, out) ? TLI_RESOLVED : TLI_REFUSED;
    if (exists(assets, texture)) return TLI_UNAVAILABLE;
    tl_fail(TL_ERROR_STALE, "the target's texture was removed");
    return TLI_REFUSED;
}

// Sets `*value`, to NULL while the texture is pending: what it holds now is about to be replaced.
static bool find(tl_gpu *gpu, tl_texture texture, const char *call, tli_texture **value) {
    *value = NULL;
    if (!gpu) return tli_gpu_usable(gpu, call);
    const tl_assets *assets = tli_gpu_assets(gpu);
    if (!exists(assets, texture))
        return tli_gpu_fail(gpu, TL_ERROR_STALE, "%s: the handle is zero, or its texture was removed", call);
    if (tl_asset_state_of(assets, texture.asset) == TL_ASSET_PENDING) return true;
    *value = tli_texture_find(assets, texture);
    return *value ||
           tli_gpu_fail(gpu, TL_ERROR_STATE, "%s: %s", call, tl_asset_reason(assets, texture.asset));
}

// Fills in a size that was left out. Returns what is wrong with the span, or NULL.
static const char *complete_span(uint32_t start, uint32_t *size, uint32_t total, const tli_format *format) {
    if (start >= total || *size > total - start) return "the region reaches outside";
    if (*size == 0) *size = total - start;
    uint32_t block = tli_format_block(format);
    if (start % block != 0 || (*size % block != 0 && start + *size != total))
        return "the region must cover whole 4x4 blocks";
    if (format->traits & (TLI_FORMAT_DEPTH | TLI_FORMAT_STENCIL) && *size != total)
        return "depth and stencil are copied whole";
    return NULL;
}

static bool complete_region(const tli_texture *texture, tl_texture_region *region, const char *call) {
    const tl_texture_info *info = &texture->info;
    const tli_format *format = tli_format_of(info->format);
    if (region->mip >= info->mips || region->layer >= info->layers)
        return tli_gpu_fail(texture->gpu, TL_ERROR_ARGUMENT,
                            "%s: texture \"%s\" has no level %u of layer %u; its counts are %u and %u", call,
                            texture->name, region->mip, region->layer, info->mips, info->layers);

    uint32_t width = tli_mip_size(info->width, region->mip), height = tli_mip_size(info->height, region->mip);
    const char *problem = complete_span(region->x, &region->width, width, format);
    if (!problem) problem = complete_span(region->y, &region->height, height, format);
    if (!format->size) problem = "this format cannot be copied; use DEPTH16 or DEPTH32F";
    if (info->samples > 1) problem = "a multisampled texture cannot be copied; resolve it to a plain one";
    return !problem ||
           tli_gpu_fail(texture->gpu, TL_ERROR_ARGUMENT, "%s: level %u of texture \"%s\" is %ux%u %s: %s",
                        call, region->mip, texture->name, width, height, format->name, problem);
}

bool tl_texture_write(tl_gpu *gpu, tl_texture texture, const tl_texture_region *region, tl_bytes data) {
    tl_texture_region part = region ? *region : (tl_texture_region){0};
    tli_texture *value;
    if (!find(gpu, texture, __func__, &value) || !value || !complete_region(value, &part, __func__))
        return false;
    tl_format format = value->info.format;
    if (!tli_format_is_writable(format))
        return tli_gpu_fail(gpu, TL_ERROR_ARGUMENT, "%s: texture \"%s\" is %s, which only a pass can write",
                            __func__, value->name, tli_format_of(format)->name);
    uint64_t size = tl_format_size(format, part.width, part.height);
    if (!data.data || data.size != size)
        return tli_gpu_fail(gpu, TL_ERROR_ARGUMENT,
                            "%s: %ux%u texels of texture \"%s\" take %" PRIu64 " bytes, not %zu", __func__,
                            part.width, part.height, value->name, size, data.data ? data.size : 0);
    return tli_texture_write(value, &part, data.data);
}

tl_promise tl_texture_read(tl_gpu *gpu, tl_texture texture, const tl_texture_region *region) {
    tl_texture_region part = region ? *region : (tl_texture_region){0};
    tli_texture *value;
    if (!find(gpu, texture, __func__, &value)) return tli_gpu_refusal();
    if (!value) return (tl_promise){0};
    return complete_region(value, &part, __func__) ? tli_texture_read(value, &part) : tli_gpu_refusal();
}

bool tl_texture_make_mips(tl_gpu *gpu, tl_texture texture) {
    tli_texture *value;
    return find(gpu, texture, __func__, &value) && value && tli_texture_make_mips(value, 1);
}
