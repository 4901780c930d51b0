// The emit calls: they check what a kind gives them, fill in its defaults, and add it to the sketch.
#include <string.h>

#include "scene/math/color.h"
#include "scene/project/emitter.h"

static const float DEFAULT_MITER_LIMIT = 10;

bool tli_require_finite(tl_emitter *out, bool finite, const char *what) {
    if (!finite) tl_emit_fail(out, TL_ERROR_ARGUMENT, "%s is NaN or infinite; give finite numbers", what);
    return finite;
}

void tli_fail_for_memory(tl_emitter *out) {
    tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory for its picture");
}

tli_primitive *tli_add_primitive(tl_emitter *out, tli_primitive_type type, tl_vec3 offset) {
    if (tli_emitter_failed(out)) return NULL;
    offset = tli_add(offset, out->shift);
    if (!tli_require_finite(out, tli_is_finite(offset), "a centre or an offset")) return NULL;
    tli_sketch *sketch = out->sketch;
    size_t count = sketch->count;
    if (count == sketch->capacity) {
        size_t size = sizeof(tli_primitive);
        if (!tli_require_memory(out, tli_array_grow(&sketch->primitives, &sketch->capacity, count + 1, size)))
            return NULL;
        memset(sketch->primitives + count, 0, (sketch->capacity - count) * size);
    }
    tli_primitive *primitive = &sketch->primitives[sketch->count++];
    tl_path_clear(&primitive->path);
    *primitive = (tli_primitive){
        .type = type,
        .offset = offset,
        .scale = 1,
        .opacity = 1,
        .path = primitive->path,
        .vertices = primitive->vertices,
        .vertex_capacity = primitive->vertex_capacity,
        .indices = primitive->indices,
        .index_capacity = primitive->index_capacity,
    };
    return primitive;
}

// Styles.

static bool check_style(tl_emitter *out, const tl_style *style) {
    const tl_stroke *stroke = &style->stroke;
    if ((unsigned)stroke->cap > TL_CAP_SQUARE || (unsigned)stroke->join > TL_JOIN_BEVEL ||
        (unsigned)style->rule > TL_FILL_EVEN_ODD) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "its cap, join or rule is unknown; use the named constants");
        return false;
    }
    return tli_require_finite(out, tli_color_is_finite(style->fill), "the fill") &&
           tli_require_finite(out, tli_color_is_finite(stroke->color), "the stroke's color") &&
           tli_require_finite(out, isfinite(stroke->dash_offset), "dash_offset") &&
           tli_check_length(out, "the stroke's width", stroke->width) &&
           tli_check_length(out, "miter_limit", stroke->miter_limit) &&
           tli_check_length(out, "dash", stroke->dash) && tli_check_length(out, "gap", stroke->gap);
}

static tl_stroke stroke_with_defaults(tl_stroke stroke) {
    if (stroke.width == 0) stroke.width = TLI_DEFAULT_STROKE_WIDTH;
    if (stroke.miter_limit == 0) stroke.miter_limit = DEFAULT_MITER_LIMIT;
    if (stroke.gap == 0) stroke.gap = stroke.dash;
    return stroke;
}

static void set_style(tl_emitter *out, tli_primitive *primitive, const tl_style *given, bool closed) {
    tl_style style = given ? *given : (tl_style){0};
    if (!check_style(out, &style)) return;
    tli_fill_style_colors(&style.fill, &style.stroke, closed);
    style.stroke =
        tli_color_is_given(style.stroke.color) ? stroke_with_defaults(style.stroke) : (tl_stroke){0};
    primitive->style = style;
}

// Paths.

static void check_path(tl_emitter *out, const tl_path *path) {
    tli_require_finite(out, path->fault != TLI_PATH_NOT_FINITE, "a coordinate");
    tli_require_memory(out, path->fault != TLI_PATH_NO_MEMORY);
}

static void copy_path(tl_emitter *out, tl_path *to, const tl_path *from) {
    check_path(out, from);
    if (from->count == 0 || !tli_require_memory(out, tli_path_reserve(to, from->count))) return;
    memcpy(to->steps, from->steps, from->count * sizeof *to->steps);
    to->count = from->count;
    to->contour_start = from->contour_start;
    to->has_curves = from->has_curves;
    to->hash = from->hash;
}

void tl_emit_path(tl_emitter *out, const tl_path *path, const tl_style *style) {
    if (!path) tl_emit_fail(out, TL_ERROR_ARGUMENT, "the path is NULL");
    tli_primitive *shape = tli_add_primitive(out, TLI_SHAPE, (tl_vec3){0, 0, 0});
    if (!shape || !path) return;
    copy_path(out, &shape->path, path);
    set_style(out, shape, style, tli_path_has_closed_contour(path));
}

void tl_emit_glyph(tl_emitter *out, const tl_path *outline, float scale, tl_vec3 offset, tl_color color) {
    if (!outline) tl_emit_fail(out, TL_ERROR_ARGUMENT, "the outline is NULL");
    tli_primitive *glyph = tli_add_primitive(out, TLI_GLYPH, offset);
    if (!glyph || !outline || !tli_require_finite(out, tli_color_is_finite(color), "the color") ||
        !tli_check_length(out, "the scale", scale))
        return;
    copy_path(out, &glyph->path, outline);
    glyph->scale = scale;
    glyph->style.fill = tli_color_or_white(color);
}

bool tli_check_slice(tl_emitter *out, tl_slice slice, bool right_stride, const char *what) {
    if (slice.count == 0 || (slice.data && right_stride)) return true;
    tl_emit_fail(out, TL_ERROR_ARGUMENT, "%s; make it with TL_SLICE", what);
    return false;
}

bool tli_check_points(tl_emitter *out, tl_slice points) {
    bool is_of_vectors = points.stride == sizeof(tl_vec2) || points.stride == sizeof(tl_vec3);
    return tli_check_slice(out, points, is_of_vectors, "points must be a slice of tl_vec2 or tl_vec3");
}

void tl_emit_polyline(tl_emitter *out, tl_slice points, const tl_stroke *stroke) {
    if (!tli_check_points(out, points)) return;
    tli_primitive *shape = tli_add_primitive(out, TLI_SHAPE, (tl_vec3){0, 0, 0});
    if (!shape) return;
    tli_path_add_points(&shape->path, points);
    check_path(out, &shape->path);
    set_style(out, shape, stroke ? &(tl_style){.stroke = *stroke} : NULL, false);
}

void tl_emit_line(tl_emitter *out, tl_vec3 from, tl_vec3 to, const tl_stroke *stroke) {
    const tl_vec3 ends[] = {from, to};
    tl_emit_polyline(out, TL_SLICE(ends), stroke);
}

// Boxes.

static tli_primitive *add_box(tl_emitter *out, tli_primitive_type type, tl_vec2 center, tl_vec2 size) {
    if (!tli_check_length(out, "the width", size.x) || !tli_check_length(out, "the height", size.y))
        return NULL;
    tli_primitive *box = tli_add_primitive(out, type, (tl_vec3){center.x, center.y, 0});
    if (box) box->half_size = (tl_vec2){size.x / 2, size.y / 2};
    return box;
}

void tl_emit_rect(tl_emitter *out, tl_vec2 center, tl_vec2 size, float radius, const tl_style *style) {
    if (!tli_check_length(out, "the radius", radius)) return;
    tli_primitive *box = add_box(out, TLI_BOX, center, size);
    if (!box) return;
    box->radius = tli_min(radius, tli_min(box->half_size.x, box->half_size.y));
    set_style(out, box, style, true);
}

void tli_emit_bar(tl_emitter *out, tl_vec2 center, tl_vec2 size, const tl_style *style) {
    tl_emit_rect(out, center, (tl_vec2){fabsf(size.x), fabsf(size.y)}, 0, style);
    if (!tli_emitter_failed(out)) out->sketch->primitives[out->sketch->count - 1].rises = size.y < 0 ? -1 : 1;
}

void tl_emit_circle(tl_emitter *out, tl_vec2 center, float radius, const tl_style *style) {
    tl_emit_rect(out, center, (tl_vec2){2 * radius, 2 * radius}, radius, style);
}

// Textures.

static bool is_filterable_color(tl_format format) {
    switch (format) {
    case TL_FORMAT_R8:
    case TL_FORMAT_RG8:
    case TL_FORMAT_RGBA8:
    case TL_FORMAT_RGBA8_SRGB:
    case TL_FORMAT_BGRA8:
    case TL_FORMAT_BGRA8_SRGB:
    case TL_FORMAT_R16F:
    case TL_FORMAT_RG16F:
    case TL_FORMAT_RGBA16F:
    case TL_FORMAT_RGB10A2:
    case TL_FORMAT_RG11B10F:
    case TL_FORMAT_RGB9E5F: return true;
    default: return format >= TL_FORMAT_BC1;
    }
}

void tli_check_texture(tl_emitter *out, tl_texture texture) {
    const tl_assets *assets = tl_emitter_watch(out, texture.asset);
    const tl_texture_info *info = tl_asset_value(assets, tl_texture, texture);
    if (!info) tli_check_asset(out, assets, "texture", texture.asset);
    else if (info->shape != TL_TEXTURE_2D || info->samples > 1 || !is_filterable_color(info->format))
        tl_emit_fail(out, TL_ERROR_ARGUMENT,
                     "its texture cannot be shown; give a 2D one with one sample, such as RGBA8 or RGBA16F");
}

void tl_emit_image_with(tl_emitter *out, tl_vec2 center, tl_vec2 size, tl_texture texture,
                        const tl_image_desc *desc) {
    tl_image_desc look = desc ? *desc : (tl_image_desc){.to = {1, 1}};
    tli_primitive *image = add_box(out, TLI_IMAGE, center, size);
    if (!image || !tli_require_finite(out, tli_color_is_finite(look.tint), "the tint") ||
        !tli_require_finite(out, isfinite(look.from.x + look.from.y + look.to.x + look.to.y),
                            "a texture coordinate"))
        return;
    look.tint = tli_color_or_white(look.tint);
    tli_check_texture(out, texture);
    image->texture = texture;
    image->look = look;
}

void tl_emit_image(tl_emitter *out, tl_vec2 center, tl_vec2 size, tl_texture texture) {
    tl_emit_image_with(out, center, size, texture, &(tl_image_desc){.to = {1, 1}});
}

void tli_emit_primitive(tl_emitter *out, const tli_primitive *primitive, float opacity) {
    tli_primitive *copy = tli_add_primitive(out, primitive->type, primitive->offset);
    if (!copy || !tli_require_memory(
                     out, tli_primitive_size_mesh(copy, primitive->vertex_count, primitive->index_count)))
        return;
    copy_path(out, &copy->path, &primitive->path);
    if (primitive->index_count > 0) {
        memcpy(copy->vertices, primitive->vertices, primitive->vertex_count * sizeof *copy->vertices);
        memcpy(copy->indices, primitive->indices, primitive->index_count * sizeof *copy->indices);
    }
    if (primitive->texture.asset.id) tli_check_texture(out, primitive->texture);
    copy->style = primitive->style;
    copy->style.fill.a *= opacity;
    copy->style.stroke.color.a *= opacity;
    copy->opacity = primitive->opacity * opacity;
    copy->scale = primitive->scale;
    copy->half_size = primitive->half_size;
    copy->radius = primitive->radius;
    copy->texture = primitive->texture;
    copy->look = primitive->look;
    copy->finish = primitive->finish;
    copy->shaft = primitive->shaft;
    copy->is_head = primitive->is_head;
    copy->rises = primitive->rises;
    copy->shares_coat = primitive->shares_coat;
    copy->is_backdrop = primitive->is_backdrop;
    copy->own_tint = primitive->own_tint;
}
