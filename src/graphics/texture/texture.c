// Textures on the device: their making, their views, and texels on the way in and out.
#include "graphics/texture/texture.h"

#include "gpu/device/device.h"
#include "gpu/device/format.h"

#include <talus/memory.h>

#include <string.h>

// The device stages each write in one buffer, so a large one goes in bands of rows.
enum { MAX_WRITE_SIZE = 32 << 20 };

typedef struct {
    tl_texture_view part;
    WGPUTextureViewDimension dimension;
    WGPUTextureFormat format;
    WGPUTextureAspect aspect;
} view_key;

struct tli_cached_view {
    tli_cached_view *next;
    view_key key;
    WGPUTextureView raw;
};

static const tli_format *format_of(const tli_texture *texture) { return tli_format_of(texture->info.format); }

// The format that sees an sRGB target's bytes as they are; undefined for any other texture.
static WGPUTextureFormat plain_twin(const tli_texture *texture) {
    bool has_twin = texture->drawable && format_of(texture)->traits & TLI_FORMAT_SRGB;
    return has_twin ? tli_format_of((tl_format)(texture->info.format - 1))->raw : WGPUTextureFormat_Undefined;
}

static WGPUTextureView view_for(tli_texture *texture, view_key key) {
    for (tli_cached_view *view = texture->views; view; view = view->next)
        if (memcmp(&view->key, &key, sizeof key) == 0) return view->raw;
    tli_cached_view *view = tl_alloc(sizeof *view);
    if (!view) return NULL;
    WGPUTextureViewDescriptor desc = {
        .format = key.format,
        .dimension = key.dimension,
        .baseMipLevel = key.part.mip,
        .mipLevelCount = key.part.mips,
        .baseArrayLayer = key.part.layer,
        .arrayLayerCount = key.part.layers,
        .aspect = key.aspect,
    };
    *view = (tli_cached_view){texture->views, key, wgpuTextureCreateView(texture->raw, &desc)};
    texture->views = view;
    return view->raw;
}

static bool check_range(const tli_texture *texture, const char *what, uint32_t first, uint32_t count,
                        uint32_t total) {
    if (first < total && count <= total - first) return true;
    return tl_fail(TL_ERROR_ARGUMENT, "texture \"%s\" has %u %s%s, and the view takes %u from number %u on",
                   texture->name, total, what, total == 1 ? "" : "s", count ? count : 1, first);
}

static const char *shape_problem(const tl_texture_info *info, tl_texture_shape shape, uint32_t layers) {
    if (shape == TL_TEXTURE_2D) return layers == 1 ? NULL : "a 2D view takes one layer";
    if (info->samples > 1) return "a multisampled texture has only 2D views";
    if (shape == TL_TEXTURE_ARRAY) return NULL;
    if (info->width != info->height || info->layers % 6 != 0)
        return "it is no cube; make it with TL_TEXTURE_CUBE";
    return layers == 6 || (shape == TL_TEXTURE_CUBE_ARRAY && layers % 6 == 0) ? NULL
                                                                              : "a cube takes six layers";
}

// Fills in the counts that were left out, and checks the view against the texture.
static bool complete_view(const tli_texture *texture, tl_texture_view *view, tl_texture_shape shape,
                          bool one_mip) {
    const tl_texture_info *info = &texture->info;
    if (!check_range(texture, "mip level", view->mip, view->mips, info->mips)) return false;
    if (!check_range(texture, "layer", view->layer, view->layers, info->layers)) return false;

    uint32_t left = info->layers - view->layer;
    uint32_t step = shape == TL_TEXTURE_CUBE || shape == TL_TEXTURE_CUBE_ARRAY ? 6 : 1;
    bool many = shape == TL_TEXTURE_ARRAY || shape == TL_TEXTURE_CUBE_ARRAY;
    if (!view->layers) view->layers = left < step ? left : many ? left - left % step : step;
    if (!view->mips) view->mips = one_mip ? 1 : info->mips - view->mip;

    const char *problem = shape_problem(info, shape, view->layers);
    if (one_mip && view->mips != 1) problem = "a target or a storage texture takes one mip level";
    return !problem ||
           tl_fail(TL_ERROR_ARGUMENT, "the view does not fit texture \"%s\": %s", texture->name, problem);
}

WGPUTextureView tli_texture_binding(tli_texture *texture, tl_texture_view view, tl_texture_shape shape,
                                    bool storage) {
    static const WGPUTextureViewDimension DIMENSIONS[] = {
        [TL_TEXTURE_2D] = WGPUTextureViewDimension_2D,
        [TL_TEXTURE_ARRAY] = WGPUTextureViewDimension_2DArray,
        [TL_TEXTURE_CUBE] = WGPUTextureViewDimension_Cube,
        [TL_TEXTURE_CUBE_ARRAY] = WGPUTextureViewDimension_CubeArray,
    };
    if (storage && !texture->storage) {
        tl_fail(TL_ERROR_ARGUMENT, "texture \"%s\" is bound as storage; make it with .storage = true",
                texture->name);
        return NULL;
    }
    if (!complete_view(texture, &view, shape, storage)) return NULL;
    bool depth = format_of(texture)->traits & TLI_FORMAT_DEPTH;
    return view_for(texture,
                    (view_key){view, DIMENSIONS[shape],
                               .aspect = depth ? WGPUTextureAspect_DepthOnly : WGPUTextureAspect_All});
}

bool tli_texture_target(tli_texture *texture, tl_texture_view view, tli_target *target) {
    if (!texture->drawable)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "texture \"%s\" is %s, which this GPU cannot draw to; use another format",
                       texture->name, format_of(texture)->name);
    if (!complete_view(texture, &view, TL_TEXTURE_2D, true)) return false;
    view_key key = {view, WGPUTextureViewDimension_2D, .aspect = WGPUTextureAspect_All};
    *target = (tli_target){
        .view = view_for(texture, key),
        .format = texture->info.format,
        .width = tli_mip_size(texture->info.width, view.mip),
        .height = tli_mip_size(texture->info.height, view.mip),
        .samples = texture->info.samples,
        .use = &texture->use,
    };
    key.format = plain_twin(texture);
    if (key.format) target->raw_view = view_for(texture, key);
    return target->view && (target->raw_view || !key.format);
}

bool tli_texture_create(tli_texture *texture) {
    const tl_texture_info *info = &texture->info;
    WGPUTextureFormat twin = plain_twin(texture);
    WGPUTextureDescriptor desc = {
        .label = TLI_WGPU_TEXT(texture->name),
        .usage = WGPUTextureUsage_TextureBinding,
        .dimension = WGPUTextureDimension_2D,
        .size = {info->width, info->height, info->layers},
        .format = format_of(texture)->raw,
        .mipLevelCount = info->mips,
        .sampleCount = info->samples,
        .viewFormatCount = twin ? 1 : 0,
        .viewFormats = &twin,
    };
    if (info->samples == 1) desc.usage |= WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst;
    if (texture->drawable) desc.usage |= WGPUTextureUsage_RenderAttachment;
    if (texture->storage) desc.usage |= WGPUTextureUsage_StorageBinding;

    // A browser's verdict comes too late for a target that must follow the frame in this very tick. There, a
    // texture that found no memory is reported when it is used.
    tli_check_begin(texture->gpu);
    texture->raw = wgpuDeviceCreateTexture(tli_gpu_device(texture->gpu), &desc);
    tli_check *check = tli_check_end(texture->gpu);
    bool made = tli_check_poll(check) != TLI_CHECK_FAILED ||
                tl_fail(TL_ERROR_GPU, "the GPU could not make it: %s", tli_check_message(check));
    tli_check_free(check);
    return made;
}

void tli_texture_release(tli_texture *texture) {
    while (texture->views) {
        tli_cached_view *view = texture->views;
        texture->views = view->next;
        wgpuTextureViewRelease(view->raw);
        tl_free(view);
    }
    if (texture->raw) wgpuTextureRelease(texture->raw);
    texture->raw = NULL;
}

// The region in whole blocks, as copies need it.
static tli_texel_region texels_of(const tli_texture *texture, const tl_texture_region *region) {
    const tli_format *format = format_of(texture);
    uint32_t block = tli_format_block(format);
    uint32_t columns = (region->width + block - 1) / block, rows = (region->height + block - 1) / block;
    return (tli_texel_region){
        .texture = texture->raw,
        .mip = region->mip,
        .layer = region->layer,
        .x = region->x,
        .y = region->y,
        .width = columns * block,
        .height = rows * block,
        .row_size = columns * format->size,
        .rows = rows,
        .depth = format->traits & TLI_FORMAT_DEPTH,
    };
}

bool tli_texture_write(tli_texture *texture, const tl_texture_region *region, const void *data) {
    tli_texel_region image = texels_of(texture, region);
    if (!tli_gpu_before_write(texture->gpu, &texture->use, "texture", texture->name,
                              (size_t)image.row_size * image.rows))
        return false;
    // Depth and stencil can only be written whole.
    bool whole = format_of(texture)->traits & (TLI_FORMAT_DEPTH | TLI_FORMAT_STENCIL);
    uint32_t block = image.height / image.rows, band = whole ? image.rows : MAX_WRITE_SIZE / image.row_size;
    for (uint32_t row = 0; row < image.rows; row += band) {
        uint32_t rows = image.rows - row < band ? image.rows - row : band;
        WGPUTexelCopyTextureInfo to = {.texture = texture->raw,
                                       .mipLevel = image.mip,
                                       .origin = {image.x, image.y + row * block, image.layer},
                                       .aspect = WGPUTextureAspect_All};
        WGPUTexelCopyBufferLayout layout = {.bytesPerRow = image.row_size, .rowsPerImage = rows};
        wgpuQueueWriteTexture(
            tli_gpu_queue(texture->gpu), &to, (const char *)data + (size_t)row * image.row_size,
            (size_t)rows * image.row_size, &layout, &(WGPUExtent3D){image.width, rows * block, 1});
    }
    return true;
}

tl_promise tli_texture_read(tli_texture *texture, const tl_texture_region *region) {
    tli_texel_region image = texels_of(texture, region);
    return tli_gpu_read_texels(texture->gpu, &image, "tl_texture_read");
}
