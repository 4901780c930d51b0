// A sampler's handle is its descriptor, packed.
#include "graphics/texture/sampler.h"

#include "gpu/device/device.h"
#include "gpu/device/format.h"

// Where each field starts. Bit 0 is always set, so that no sampler is zero.
enum {
    MAGNIFY = 1,
    MINIFY = 2,
    BETWEEN_MIPS = 3,
    WRAP_U = 4,
    WRAP_V = 6,
    WRAP_W = 8,
    COMPARE = 10,
    ANISOTROPY = 14,
    FIRST_MIP = 18,
    MIPS = 23,
    END = 28,
};

enum { MAX_ANISOTROPY = 16, MAX_MIP = 31 };

static const char *problem_with(const tl_sampler_desc *desc) {
    unsigned filters = (unsigned)desc->magnify | (unsigned)desc->minify | (unsigned)desc->between_mips;
    if (filters > TL_FILTER_NEAREST) return "a filter is no tl_filter";
    if ((unsigned)desc->wrap_u > TL_WRAP_MIRROR || (unsigned)desc->wrap_v > TL_WRAP_MIRROR ||
        (unsigned)desc->wrap_w > TL_WRAP_MIRROR)
        return "a wrap is no tl_wrap";
    if ((unsigned)desc->compare > TL_COMPARE_ALWAYS) return "compare is no tl_compare";
    if (desc->anisotropy > MAX_ANISOTROPY) return "anisotropy is above 16";
    if (desc->anisotropy > 1 && filters) return "anisotropy needs all three filters to be linear";
    return desc->first_mip > MAX_MIP ? "first_mip is above 31" : NULL;
}

tl_sampler tl_sampler_of(const tl_sampler_desc *desc) {
    if (!desc) return TL_SAMPLER_LINEAR_CLAMP;
    const char *problem = problem_with(desc);
    if (problem) {
        tl_fail(TL_ERROR_ARGUMENT, "tl_sampler_of: %s", problem);
        return (tl_sampler){0};
    }
    uint32_t anisotropy = desc->anisotropy ? desc->anisotropy - 1 : 0,
             mips = desc->mips > MAX_MIP ? 0 : desc->mips;
    return (tl_sampler){1 | (uint32_t)desc->magnify << MAGNIFY | (uint32_t)desc->minify << MINIFY |
                        (uint32_t)desc->between_mips << BETWEEN_MIPS | (uint32_t)desc->wrap_u << WRAP_U |
                        (uint32_t)desc->wrap_v << WRAP_V | (uint32_t)desc->wrap_w << WRAP_W |
                        (uint32_t)desc->compare << COMPARE | anisotropy << ANISOTROPY |
                        desc->first_mip << FIRST_MIP | mips << MIPS};
}

static uint32_t bits(tl_sampler sampler, int from, int to) {
    return (uint32_t)(sampler.id >> from) & ((1u << (to - from)) - 1);
}

bool tli_sampler_unpack(tl_sampler sampler, tl_sampler_desc *desc) {
    *desc = (tl_sampler_desc){
        .magnify = (tl_filter)bits(sampler, MAGNIFY, MINIFY),
        .minify = (tl_filter)bits(sampler, MINIFY, BETWEEN_MIPS),
        .between_mips = (tl_filter)bits(sampler, BETWEEN_MIPS, WRAP_U),
        .wrap_u = (tl_wrap)bits(sampler, WRAP_U, WRAP_V),
        .wrap_v = (tl_wrap)bits(sampler, WRAP_V, WRAP_W),
        .wrap_w = (tl_wrap)bits(sampler, WRAP_W, COMPARE),
        .compare = (tl_compare)bits(sampler, COMPARE, ANISOTROPY),
        .anisotropy = bits(sampler, ANISOTROPY, FIRST_MIP) + 1,
        .first_mip = bits(sampler, FIRST_MIP, MIPS),
        .mips = bits(sampler, MIPS, END),
    };
    return sampler.id & 1 && !(sampler.id >> END) && !problem_with(desc);
}

WGPUSampler tli_sampler_new(tl_gpu *gpu, tl_sampler sampler) {
    static const WGPUAddressMode WRAPS[] = {
        [TL_WRAP_CLAMP] = WGPUAddressMode_ClampToEdge,
        [TL_WRAP_REPEAT] = WGPUAddressMode_Repeat,
        [TL_WRAP_MIRROR] = WGPUAddressMode_MirrorRepeat,
    };
    tl_sampler_desc desc;
    if (!tli_sampler_unpack(sampler, &desc)) {
        tl_fail(TL_ERROR_ARGUMENT, "the handle is no sampler; use a TL_SAMPLER_ constant or tl_sampler_of");
        return NULL;
    }
    WGPUSamplerDescriptor raw = {
        .addressModeU = WRAPS[desc.wrap_u],
        .addressModeV = WRAPS[desc.wrap_v],
        .addressModeW = WRAPS[desc.wrap_w],
        .magFilter = desc.magnify ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
        .minFilter = desc.minify ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
        .mipmapFilter = desc.between_mips ? WGPUMipmapFilterMode_Nearest : WGPUMipmapFilterMode_Linear,
        .lodMinClamp = (float)desc.first_mip,
        .lodMaxClamp = (float)(desc.mips ? desc.first_mip + desc.mips - 1 : MAX_MIP + 1),
        .compare = (WGPUCompareFunction)tli_compare_raw(desc.compare),
        .maxAnisotropy = (uint16_t)desc.anisotropy,
    };
    return wgpuDeviceCreateSampler(tli_gpu_device(gpu), &raw);
}
