// Mip levels, drawn through the texture's own format so that sRGB texels are averaged in linear light.
#include "gpu/device/format.h"
#include "gpu/state.h"
#include "graphics/texture/texture.h"

#include "mips.wgsl.h"

static WGPUTextureView level_view(const tli_texture *texture, uint32_t mip, uint32_t layer) {
    WGPUTextureViewDescriptor desc = {
        .dimension = WGPUTextureViewDimension_2D,
        .baseMipLevel = mip,
        .mipLevelCount = 1,
        .baseArrayLayer = layer,
        .arrayLayerCount = 1,
        .aspect = WGPUTextureAspect_All,
    };
    return wgpuTextureCreateView(texture->raw, &desc);
}

static bool make_level(const tli_texture *texture, uint32_t mip, uint32_t layer) {
    static const tli_blit_shader PLAIN = {mips_wgsl, "plain"}, STRAIGHT_ALPHA = {mips_wgsl, "straight_alpha"};
    const tli_blit_shader *shader = texture->straight_alpha ? &STRAIGHT_ALPHA : &PLAIN;
    WGPUTextureView from = level_view(texture, mip - 1, layer), to = level_view(texture, mip, layer);
    bool made = tli_blit_with(texture->gpu, shader, from, to, tli_format_of(texture->info.format)->raw, 1);
    wgpuTextureViewRelease(from);
    wgpuTextureViewRelease(to);
    return made;
}

bool tli_texture_make_mips(tli_texture *texture, uint32_t first) {
    if (first >= texture->info.mips) return true;
    const tli_format *format = tli_format_of(texture->info.format);
    if (!texture->drawable || !(format->traits & (TLI_FORMAT_BLEND | TLI_FORMAT_FLOAT32)))
        return tli_gpu_fail(texture->gpu, TL_ERROR_UNSUPPORTED,
                            "the GPU cannot make mip levels in %s; give the texels of every level",
                            format->name);
    if (!tli_gpu_between_passes(texture->gpu, "making mip levels")) return false;

    for (uint32_t layer = 0; layer < texture->info.layers; layer++)
        for (uint32_t mip = first; mip < texture->info.mips; mip++)
            if (!make_level(texture, mip, layer)) return false;
    return true;
}
