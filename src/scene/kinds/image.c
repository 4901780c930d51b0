// Images and triangle meshes: the kinds that show a texture.
#include <talus/shapes.h>

#include "scene/kinds/kinds.h"

// The part of a texture to show along one side, as a length in texels and as texture coordinates.
typedef struct {
    float texels, from, to;
} Span;

static bool crop_side(uint32_t start, uint32_t length, uint32_t whole, Span *span) {
    if (start >= whole || length > whole - start) return false;
    if (length == 0) length = whole - start;
    *span = (Span){(float)length, (float)start / (float)whole, (float)(start + length) / (float)whole};
    return true;
}

static tl_vec2 shown_size(const tl_image *image, float aspect) {
    float height = image->height != 0 ? image->height : image->width != 0 ? image->width / aspect : 1;
    return (tl_vec2){image->width != 0 ? image->width : height * aspect, height};
}

TL_DRAWABLE_WITH(tl_image, image, out, .parallel = true,
                 TL_FIELDS(tl_image, texture, zero_is(width, TL_DEPENDS), zero_is(height, TL_DEPENDS),
                           zero_is(tint, 1, 1, 1, 1), pixelated, crop.x, crop.y, crop.width, crop.height)) {
    const tl_assets *assets = tl_emitter_watch(out, image->texture.asset);
    const tl_texture_info *info = tl_asset_value(assets, tl_texture, image->texture);
    if (!info) { // for its bounds, or for the error
        tl_emit_image(out, (tl_vec2){0, 0}, shown_size(image, 1), image->texture);
        return;
    }
    Span u, v;
    if (!crop_side(image->crop.x, image->crop.width, info->width, &u) ||
        !crop_side(image->crop.y, image->crop.height, info->height, &v)) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "crop reaches outside the texture, which is %ux%u", info->width,
                     info->height);
        return;
    }
    tl_image_desc look = {{u.from, v.from}, {u.to, v.to}, image->tint, image->pixelated};
    tl_emit_image_with(out, (tl_vec2){0, 0}, shown_size(image, u.texels / v.texels), image->texture, &look);
}

static void keep_triangles(tl_keeper *keeper, void *state) {
    tl_triangles *triangles = state;
    triangles->vertices = tl_keep_slice(keeper, triangles->vertices);
    triangles->indices = tl_keep_slice(keeper, triangles->indices);
    triangles->normals = tl_keep_slice(keeper, triangles->normals);
}

TL_DRAWABLE_WITH(tl_triangles, triangles, out, .keep = keep_triangles, .parallel = true,
                 TL_FIELDS(tl_triangles, opaque(vertices), opaque(indices), texture, lit, opaque(normals),
                           pixelated)) {
    tl_triangles_desc look = {triangles->texture, triangles->pixelated, triangles->lit, triangles->normals};
    tl_emit_mesh_with(out, triangles->vertices, triangles->indices, &look);
}
