// Fonts as assets.
#include <talus/asset_type.h>

#include "scene/text/face.h"

enum { MAX_FILE_SIZE = 256 << 20 };

typedef struct {
    tl_font_info info; // first, since it is the asset's public value
    tli_face *face;
    void *file;
} Font;

static bool keep(tl_keeper *keeper, void *source) {
    tl_font_desc *desc = source;
    if (!desc->path == !desc->data.data) return tl_fail(TL_ERROR_ARGUMENT, "give one of path and data");
    if (desc->data.size > MAX_FILE_SIZE)
        return tl_fail(TL_ERROR_LIMIT, "data has %zu bytes; the most is 256 MiB", desc->data.size);
    desc->path = tl_keep_text(keeper, desc->path);
    desc->data.data = tl_keep_data(keeper, desc->data.data, desc->data.size);
    return true;
}

static bool upload(tl_upload *upload, const void *source, void *value) {
    const tl_font_desc *desc = source;
    tl_bytes contents = desc->data;
    if (desc->path && !tl_upload_file(upload, desc->path, MAX_FILE_SIZE, &contents)) return false;
    void *file = tli_copy(contents.data, contents.size);
    if (!file) return false;
    tli_face *face =
        tli_face_open((tl_bytes){file, contents.size}, desc->index, desc->path ? desc->path : "the data");
    if (face) *(Font *)value = (Font){face->info, face, file};
    else tl_free(file);
    return face != NULL;
}

static void drop(tl_world *world, void *value) {
    (void)world;
    Font *font = value;
    tli_face_close(font->face);
    tl_free(font->file);
}

tl_font tl_font_add(tl_assets *assets, const char *name, const tl_font_desc *desc) {
    static const tl_asset_type TYPE = {"tl_font", sizeof(tl_font_desc), sizeof(Font), keep,
                                       upload,    .drop = drop};
    return (tl_font){tl_asset_add_raw(assets, &TYPE, name, desc)};
}

tli_face *tli_font_face(const tl_assets *assets, tl_font font) {
    const Font *value = (const Font *)tl_asset_value(assets, tl_font, font);
    return value ? value->face : NULL;
}
