// From a texture's descriptor to its final size, shape and format. Each call fails with an error.
#pragma once

#include <talus/texture.h>

// All that can be checked with no file and no device.
bool tli_texture_check(const tl_texture_desc *desc);

// Fills in `info` for a checked descriptor, given what its files or the frame bring.
bool tli_texture_plan(const tl_texture_desc *desc, uint32_t width, uint32_t height, bool hdr,
                      tl_texture_info *info);

bool tli_texture_fits(const tl_gpu *gpu, const tl_texture_info *info);

// The bytes in one level of one layer.
uint64_t tli_level_size(const tl_texture_info *info, uint32_t mip);

static inline bool tli_texture_has_images(const tl_texture_desc *desc) {
    return desc->path || desc->paths.count || desc->image.data;
}
