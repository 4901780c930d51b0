// The texture asset. Only tl_texture_add leads here, so a program without textures links no image decoder.
#include "base/utf8.h"
#include "gpu/device/format.h"
#include "graphics/texture/image.h"
#include "graphics/texture/plan.h"
#include "graphics/texture/texture.h"
#include "graphics/upload.h"

#include <talus/memory.h>

#include <math.h>
#include <string.h>

static bool keep_texture(tl_keeper *keeper, void *source) {
    tl_texture_desc *desc = source;
    if (!tli_texture_check(desc)) return false;
    desc->path = tl_keep_text(keeper, desc->path);
    desc->image.data = tl_keep_data(keeper, desc->image.data, desc->image.size);
    desc->data.data = tl_keep_data(keeper, desc->data.data, desc->data.size);
    size_t count = desc->paths.count;
    const char **paths = count ? tl_keep_data(keeper, desc->paths.data, count * sizeof *paths) : NULL;
    for (size_t i = 0; paths && i < count; i++) paths[i] = tl_keep_text(keeper, paths[i]);
    desc->paths.data = paths;
    return true;
}

static bool create(tli_texture *texture, const tl_texture_desc *desc, uint32_t width, uint32_t height,
                   bool hdr) {
    if (!tli_texture_plan(desc, width, height, hdr, &texture->info) ||
        !tli_texture_fits(texture->gpu, &texture->info))
        return false;
    uint32_t traits = tli_format_of(texture->info.format)->traits;
    bool barred = texture->info.format == TL_FORMAT_RG11B10F &&
                  !tl_gpu_has(texture->gpu, TL_FEATURE_RG11B10_RENDERABLE);
    texture->drawable = traits & TLI_FORMAT_RENDER && !barred;
    texture->storage = desc->storage;
    texture->straight_alpha =
        tli_texture_has_images(desc) ? !desc->linear : desc->data.data && traits & TLI_FORMAT_SRGB;
    return tli_texture_create(texture);
}

static bool write_level(tli_texture *texture, uint32_t mip, uint32_t layer, const void *texels) {
    tl_texture_region region = {mip, layer, .width = tli_mip_size(texture->info.width, mip),
                                .height = tli_mip_size(texture->info.height, mip)};
    return tli_texture_write(texture, &region, texels);
}

static bool write_data(tli_texture *texture, tl_bytes data) {
    uint32_t mip = 0;
    for (size_t at = 0; at < data.size; mip++)
        for (uint32_t layer = 0; layer < texture->info.layers; layer++) {
            if (!write_level(texture, mip, layer, (const char *)data.data + at)) return false;
            at += (size_t)tli_level_size(&texture->info, mip);
        }
    return tli_texture_make_mips(texture, mip);
}

// Asks for every file before it gives up on one, so that they load side by side.
static bool load_images(tl_upload *upload, const tl_texture_desc *desc, tli_image_file *files, size_t count) {
    const char *const *paths = desc->path ? &desc->path : desc->paths.data;
    bool loaded = true;
    for (size_t i = 0; i < count; i++) {
        files[i] = (tli_image_file){.path = paths ? paths[i] : NULL, .bytes = desc->image};
        if (paths && !tl_upload_file(upload, paths[i], TL_MAX_IMAGE_FILE_SIZE, &files[i].bytes))
            loaded = false;
    }
    return loaded;
}

static bool write_images(tli_texture *texture, const tl_texture_desc *desc, tli_image_file *files,
                         size_t count) {
    bool hdr = false;
    for (size_t i = 0; i < count; i++) {
        if (!tli_image_inspect(&files[i])) return false;
        if (files[i].width != files->width || files[i].height != files->height)
            return tl_fail(TL_ERROR_ARGUMENT, "'%s' is %ux%u and '%s' is %ux%u; give all layers one size",
                           files->path, files->width, files->height, files[i].path, files[i].width,
                           files[i].height);
        hdr |= files[i].hdr;
    }
    if (!create(texture, desc, files->width, files->height, hdr)) return false;
    for (uint32_t layer = 0; layer < count; layer++) {
        void *texels = tli_image_decode(&files[layer], texture->info.format, desc->linear);
        bool written = texels && write_level(texture, 0, layer, texels);
        tl_free(texels);
        if (!written) return false;
    }
    return tli_texture_make_mips(texture, 1);
}

static bool make_from_images(tl_upload *upload, const tl_texture_desc *desc, tli_texture *texture) {
    size_t count = desc->paths.count ? desc->paths.count : 1;
    tli_image_file *files = tl_alloc_zeroed(count, sizeof *files);
    bool made = files && load_images(upload, desc, files, count) && write_images(texture, desc, files, count);
    tl_free(files);
    return made;
}

static uint32_t scaled(uint32_t side, float scale) {
    return (uint32_t)fmin(fmax(round(side * (double)scale), 1), UINT32_MAX);
}

static bool make(tl_upload *upload, const tl_texture_desc *desc, tli_texture *texture) {
    if (tli_texture_has_images(desc)) return make_from_images(upload, desc, texture);
    if (desc->width)
        return create(texture, desc, desc->width, desc->height, false) &&
               (!desc->data.data || write_data(texture, desc->data));
    const tl_frame *frame = tl_upload_resource(upload, tl_frame);
    return frame && create(texture, desc, scaled(tl_frame_width(frame), desc->frame_scale),
                           scaled(tl_frame_height(frame), desc->frame_scale), false);
}

static bool upload_texture(tl_upload *upload, const void *source, void *value) {
    tli_texture *texture = value;
    texture->gpu = tli_upload_gpu(upload);
    if (!texture->gpu) return false;
    // Cut between characters, since the device takes only UTF-8.
    size_t length = tli_utf8_valid_length(upload->name, strnlen(upload->name, sizeof texture->name - 1));
    memcpy(texture->name, upload->name, length);
    if (make(upload, source, texture)) return true;
    tli_texture_release(texture);
    return false;
}

static void drop_texture(tl_world *world, void *value) {
    (void)world;
    tli_texture *texture = value;
    if (texture->raw) tli_gpu_rebind(texture->gpu);
    tli_texture_release(texture);
}

tl_texture tl_texture_add(tl_assets *assets, const char *name, const tl_texture_desc *desc) {
    static const tl_asset_type TYPE = {"tl_texture", sizeof(tl_texture_desc), sizeof(tli_texture),
                                       keep_texture, upload_texture,          .drop = drop_texture};
    return (tl_texture){tl_asset_add_raw(assets, &TYPE, name, desc)};
}
