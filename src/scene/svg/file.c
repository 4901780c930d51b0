// SVG files as assets.
#include <talus/asset_type.h>

#include "scene/svg/picture.h"

static bool keep(tl_keeper *keeper, void *source) {
    tl_svg_file_desc *desc = source;
    if (!desc->path == !desc->data.data) return tl_fail(TL_ERROR_ARGUMENT, "give one of path and data");
    if (desc->data.size > TLI_SVG_MAX_SIZE)
        return tl_fail(TL_ERROR_LIMIT, "data has %zu bytes; the most is 32 MiB", desc->data.size);
    desc->path = tl_keep_text(keeper, desc->path);
    desc->data.data = tl_keep_data(keeper, desc->data.data, desc->data.size);
    return true;
}

static bool upload(tl_upload *upload, const void *source, void *value) {
    const tl_svg_file_desc *desc = source;
    tl_bytes contents = desc->data;
    return (!desc->path || tl_upload_file(upload, desc->path, TLI_SVG_MAX_SIZE, &contents)) &&
           tli_svg_read(value, contents, desc->path ? desc->path : "the data");
}

static void drop(tl_world *world, void *value) {
    (void)world;
    tli_svg_picture_release(value);
}

tl_svg_file tl_svg_file_add(tl_assets *assets, const char *name, const tl_svg_file_desc *desc) {
    static const tl_asset_type TYPE = {
        "tl_svg_file", sizeof(tl_svg_file_desc), sizeof(tli_svg_picture), keep, upload, .drop = drop};
    return (tl_svg_file){tl_asset_add_raw(assets, &TYPE, name, desc)};
}
