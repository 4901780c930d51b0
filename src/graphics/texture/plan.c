#include "graphics/texture/plan.h"

#include "gpu/device/format.h"
#include "graphics/texture/image.h"
#include "graphics/texture/texture.h"

#include <inttypes.h>
#include <math.h>

static bool is_cube(tl_texture_shape shape) {
    return shape == TL_TEXTURE_CUBE || shape == TL_TEXTURE_CUBE_ARRAY;
}

static bool refuse(const char *problem) { return !problem || tl_fail(TL_ERROR_ARGUMENT, "%s", problem); }

static const char *source_problem(const tl_texture_desc *desc) {
    if ((desc->path != NULL) + (desc->paths.count > 0) + (desc->image.data != NULL) +
            (desc->data.data != NULL) >
        1)
        return "give only one of .path, .paths, .image and .data";
    if ((desc->data.size && !desc->data.data) || (desc->image.size && !desc->image.data))
        return ".data or .image has a size and a NULL pointer";
    if (desc->paths.count == 0) return NULL;
    if (!desc->paths.data || desc->paths.stride != sizeof(const char *) || desc->paths.count > UINT16_MAX)
        return ".paths must be a slice of const char *, one for each layer";
    for (size_t i = 0; i < desc->paths.count; i++)
        if (!((const char *const *)desc->paths.data)[i]) return "one of .paths is NULL";
    return NULL;
}

static const char *size_problem(const tl_texture_desc *desc) {
    bool sized = desc->width || desc->height, follows = desc->frame_scale != 0;
    if (!isfinite(desc->frame_scale) || desc->frame_scale < 0)
        return ".frame_scale must be a positive number";
    if (tli_texture_has_images(desc))
        return sized || follows ? "an image brings its own size; leave out .width, .height and .frame_scale"
                                : NULL;
    if (follows)
        return sized || desc->data.data ? ".frame_scale goes with no .width, .height or .data" : NULL;
    return desc->width && desc->height ? NULL
                                       : "it has no size; give a file, .width and .height, or .frame_scale";
}

static const char *option_problem(const tl_texture_desc *desc) {
    if ((unsigned)desc->shape > TL_TEXTURE_CUBE_ARRAY) return ".shape is no tl_texture_shape";
    if (desc->format && !tli_format_of(desc->format)) return ".format is no tl_format";
    if (desc->format && desc->linear && tli_format_of(desc->format)->traits & TLI_FORMAT_SRGB)
        return ".linear contradicts an sRGB .format; leave one out";
    if (desc->samples <= 1) return NULL;
    if (desc->samples != 4) return ".samples must be 1 or 4";
    bool filled = tli_texture_has_images(desc) || desc->data.data;
    if (filled || desc->mips > 1 || desc->shape != TL_TEXTURE_2D || desc->storage)
        return "a multisampled texture is an empty 2D target, with no mips and no .storage";
    return NULL;
}

static tl_format choose_format(const tl_texture_desc *desc, bool hdr) {
    if (desc->format) return desc->format;
    if (hdr) return TL_FORMAT_RGBA16F;
    return desc->linear || desc->storage ? TL_FORMAT_RGBA8 : TL_FORMAT_RGBA8_SRGB;
}

static bool check_format(const tl_texture_desc *desc) {
    tl_format chosen = choose_format(desc, false);
    const tli_format *format = tli_format_of(chosen);
    const char *problem = NULL;
    if (desc->storage && !(format->traits & TLI_FORMAT_STORAGE))
        problem = "be a storage texture; use RGBA8, RGBA16F or a 32-bit format";
    else if (desc->samples > 1 && !(format->traits & TLI_FORMAT_MULTISAMPLE)) problem = "be multisampled";
    else if (desc->data.data && !tli_format_is_writable(chosen)) problem = "take .data; draw to it";
    else if (tli_texture_has_images(desc) && !tli_image_converts_to(chosen))
        problem = "be made from an image; use RGBA8_SRGB, or R, RG or RGBA with 8, 16F or 32F";
    return !problem || tl_fail(TL_ERROR_ARGUMENT, "the format %s cannot %s", format->name, problem);
}

static uint32_t count_layers(const tl_texture_desc *desc) {
    if (desc->layers) return desc->layers;
    if (desc->paths.count) return (uint32_t)desc->paths.count;
    return is_cube(desc->shape) ? 6 : 1;
}

static bool check_layers(const tl_texture_desc *desc) {
    uint32_t layers = count_layers(desc);
    size_t images = desc->paths.count ? desc->paths.count : 1;
    const char *problem = NULL;
    if (desc->shape == TL_TEXTURE_2D && layers != 1) problem = "a 2D texture has one; set .shape";
    else if (desc->shape == TL_TEXTURE_CUBE && layers != 6) problem = "a cube has six";
    else if (desc->shape == TL_TEXTURE_CUBE_ARRAY && layers % 6 != 0)
        problem = "each cube of an array has six";
    else if (tli_texture_has_images(desc) && images != layers) problem = "each needs its own file in .paths";
    return !problem || tl_fail(TL_ERROR_ARGUMENT, "it has %u layers, but %s", layers, problem);
}

uint64_t tli_level_size(const tl_texture_info *info, uint32_t mip) {
    return tl_format_size(info->format, tli_mip_size(info->width, mip), tli_mip_size(info->height, mip));
}

static uint64_t chain_size(const tl_texture_info *info, uint32_t mips) {
    uint64_t size = 0;
    for (uint32_t mip = 0; mip < mips; mip++) size += tli_level_size(info, mip) * info->layers;
    return size;
}

static bool check_data(tl_bytes data, const tl_texture_info *info) {
    for (uint32_t mips = 1; mips <= info->mips; mips++)
        if (data.size == chain_size(info, mips)) return true;
    const char *format = tli_format_of(info->format)->name;
    if (info->mips == 1)
        return tl_fail(TL_ERROR_ARGUMENT, ".data has %zu bytes, and %ux%ux%u texels of %s take %" PRIu64,
                       data.size, info->width, info->height, info->layers, format, chain_size(info, 1));
    return tl_fail(TL_ERROR_ARGUMENT,
                   ".data has %zu bytes, and %ux%ux%u texels of %s take %" PRIu64 ", or %" PRIu64
                   " with all %u levels",
                   data.size, info->width, info->height, info->layers, format, chain_size(info, 1),
                   chain_size(info, info->mips), info->mips);
}

bool tli_texture_check(const tl_texture_desc *desc) {
    if (!refuse(source_problem(desc)) || !refuse(size_problem(desc)) || !refuse(option_problem(desc)))
        return false;
    if (!check_format(desc) || !check_layers(desc)) return false;
    if (desc->image.size > TL_MAX_IMAGE_FILE_SIZE)
        return tl_fail(TL_ERROR_LIMIT, ".image has %zu bytes, and the limit is %d", desc->image.size,
                       TL_MAX_IMAGE_FILE_SIZE);
    tl_texture_info info;
    if (!desc->width) return true;
    return tli_texture_plan(desc, desc->width, desc->height, false, &info) &&
           (!desc->data.data || check_data(desc->data, &info));
}

static uint32_t count_mips(uint32_t wanted, uint32_t width, uint32_t height) {
    uint32_t mips = 1;
    while (mips < wanted && (width | height) >> mips) mips++;
    return mips;
}

static bool check_total_size(tl_texture_info info) {
    if (!tli_format_of(info.format)->size)
        info.format = TL_FORMAT_DEPTH32F; // as much as DEPTH24 takes in practice
    uint64_t size = chain_size(&info, info.mips);
    if (size <= TL_MAX_TEXTURE_BYTES / info.samples) return true;
    return tl_fail(TL_ERROR_LIMIT,
                   "its %ux%ux%u texels take %.1f GiB, and a texture must take less than 2; make it smaller",
                   info.width, info.height, info.layers, (double)size * info.samples / (1 << 30));
}

bool tli_texture_plan(const tl_texture_desc *desc, uint32_t width, uint32_t height, bool hdr,
                      tl_texture_info *info) {
    *info = (tl_texture_info){
        .width = width,
        .height = height,
        .layers = count_layers(desc),
        .samples = desc->samples ? desc->samples : 1,
        .shape = desc->shape,
        .format = choose_format(desc, hdr),
    };
    if (width > TL_MAX_TEXTURE_SIZE || height > TL_MAX_TEXTURE_SIZE)
        return tl_fail(TL_ERROR_LIMIT, "it is %ux%u, and the limit is %d a side; make it smaller", width,
                       height, TL_MAX_TEXTURE_SIZE);
    if (is_cube(desc->shape) && width != height)
        return tl_fail(TL_ERROR_ARGUMENT, "it is %ux%u, and the faces of a cube must be square", width,
                       height);
    if ((width | height) % tli_format_block(tli_format_of(info->format)) != 0)
        return tl_fail(TL_ERROR_ARGUMENT, "it is %ux%u, and a BC format needs multiples of 4", width, height);
    info->mips = count_mips(desc->mips, width, height);
    return check_total_size(*info);
}

bool tli_texture_fits(const tl_gpu *gpu, const tl_texture_info *info) {
    uint64_t side = tl_gpu_limit(gpu, TL_LIMIT_TEXTURE_SIZE),
             layers = tl_gpu_limit(gpu, TL_LIMIT_TEXTURE_LAYERS);
    if (info->width > side || info->height > side || info->layers > layers)
        return tl_fail(TL_ERROR_LIMIT,
                       "it is %ux%ux%u, and this GPU allows %" PRIu64 " a side and %" PRIu64 " layers",
                       info->width, info->height, info->layers, side, layers);
    const tli_format *format = tli_format_of(info->format);
    uint32_t features = format->traits & TLI_FORMAT_BC ? TL_FEATURE_TEXTURE_BC : 0;
    if (info->format == TL_FORMAT_DEPTH32F_STENCIL8) features = TL_FEATURE_DEPTH32_STENCIL8;
    if (info->format == TL_FORMAT_RG11B10F && info->samples > 1) features = TL_FEATURE_RG11B10_RENDERABLE;
    return tl_gpu_has(gpu, features) ||
           tl_fail(TL_ERROR_UNSUPPORTED, "this GPU lacks the format %s; ask tl_gpu_has, and use another",
                   format->name);
}
