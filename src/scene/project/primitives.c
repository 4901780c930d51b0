// Measuring, moving and recolouring the primitives of a sketch.
#include "scene/project/sketch.h"

const tli_effect_hooks *tli_effects;

static void add_outline(const tli_primitive *primitive, const tli_affine *space, tl_path *outline,
                        tl_bounds *bounds) {
    tl_path_clear(outline);
    tli_primitive_outline(primitive, outline);
    tli_path_transform(outline, space);
    tl_vec3 min, max;
    if (!tli_path_bounds(outline, &min, &max)) return;
    float reach = primitive->style.stroke.width / 2 * tli_affine_widening(space);
    tli_bounds_add(bounds, tli_sub(min, (tl_vec3){reach, reach, 0}));
    tli_bounds_add(bounds, tli_add(max, (tl_vec3){reach, reach, 0}));
}

bool tli_primitives_bounds(const tli_primitive *primitives, size_t count, const tli_affine *space,
                           tl_bounds *bounds) {
    tl_path outline = {0};
    bool has_memory = true;
    for (size_t i = 0; i < count; i++) {
        const tli_primitive *primitive = &primitives[i];
        add_outline(primitive, space, &outline, bounds);
        has_memory = has_memory && outline.fault != TLI_PATH_NO_MEMORY;
        for (size_t j = 0; j < primitive->index_count; j++) {
            tl_vec3 corner = tli_add(primitive->vertices[primitive->indices[j]].position, primitive->offset);
            tli_bounds_add(bounds, tli_affine_point(space, corner));
        }
    }
    tli_path_release(&outline);
    return has_memory;
}

bool tli_sketch_bounds(const tli_sketch *sketch, const tli_affine *space, tl_bounds *bounds) {
    for (size_t first = 0, end = 1; first < sketch->count; first = end++) {
        const tli_primitive *run = &sketch->primitives[first];
        while (!run->finish && end < sketch->count && !sketch->primitives[end].finish) end++;
        tl_bounds own = TLI_NO_BOUNDS;
        if (!tli_primitives_bounds(run, end - first, space, &own)) return false;
        if (run->finish) tli_effects->clip_bounds(run, space, &own);
        tli_bounds_join(bounds, &own);
    }
    return true;
}

bool tli_primitive_size_mesh(tli_primitive *mesh, size_t vertices, size_t indices) {
    if ((vertices > mesh->vertex_capacity &&
         !tli_array_grow(&mesh->vertices, &mesh->vertex_capacity, vertices, sizeof *mesh->vertices)) ||
        (indices > mesh->index_capacity &&
         !tli_array_grow(&mesh->indices, &mesh->index_capacity, indices, sizeof *mesh->indices)))
        return false;
    mesh->vertex_count = vertices;
    mesh->index_count = indices;
    return true;
}

bool tli_image_to_triangles(tli_primitive *image, uint32_t cells) {
    uint32_t side = cells + 1;
    if (!tli_primitive_size_mesh(image, (size_t)side * side, (size_t)6 * cells * cells)) return false;
    tl_vec2 half = image->half_size, from = image->look.from, to = image->look.to;
    uint32_t *index = image->indices;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t column = i % side, row = i / side;
        float x = (float)column / (float)cells, y = (float)row / (float)cells;
        image->vertices[i] = (tl_scene_vertex){{(2 * x - 1) * half.x, (1 - 2 * y) * half.y, 0},
                                               image->look.tint,
                                               {tli_mix(from.x, to.x, x), tli_mix(from.y, to.y, y)}};
        if (column == cells || row == cells) continue;
        const uint32_t corners[] = {i, i + 1, i + side, i + side, i + 1, i + side + 1};
        memcpy(index, corners, sizeof corners);
        index += TLI_COUNT(corners);
    }
    image->type = TLI_TRIANGLES;
    return true;
}

bool tli_primitive_to_shape(tli_primitive *primitive, const tli_affine *space) {
    tl_path outline = {0};
    tli_primitive_outline(primitive, &outline);
    tli_path_transform(&outline, space);
    tli_path_release(&primitive->path);
    primitive->path = outline;
    primitive->type = TLI_SHAPE;
    primitive->offset = (tl_vec3){0, 0, 0};
    primitive->scale = 1;
    return outline.fault == TLI_PATH_SOUND;
}

static bool only_moves_and_grows(const tli_affine *space) {
    float scale = space->x.x;
    return scale > 0 && tli_equal(space->x, (tl_vec3){scale, 0, 0}) &&
           tli_equal(space->y, (tl_vec3){0, scale, 0});
}

void tli_stroke_widen(tl_stroke *stroke, float by) {
    stroke->width *= by;
    stroke->dash *= by;
    stroke->gap *= by;
    stroke->dash_offset *= by;
}

// Where it can, a primitive keeps its type and its path, and so the geometry that the scene has for it.
bool tli_primitive_transform(tli_primitive *primitive, const tli_affine *space) {
    float scale = space->x.x;
    bool is_flat = primitive->type != TLI_SHAPE && primitive->type != TLI_TRIANGLES;
    bool keeps_depth = primitive->type == TLI_SHAPE && tli_equal(space->z, (tl_vec3){0, 0, scale});
    tli_stroke_widen(&primitive->style.stroke, tli_affine_widening(space));
    if (primitive->finish && !tli_effects->transform(primitive, space)) return false;
    if (only_moves_and_grows(space) && (is_flat || keeps_depth)) {
        primitive->offset = tli_affine_point(space, primitive->offset);
        primitive->half_size = (tl_vec2){primitive->half_size.x * scale, primitive->half_size.y * scale};
        primitive->radius *= scale;
        if (primitive->type <= TLI_GLYPH) primitive->scale *= scale;
        return true;
    }
    if (tli_primitive_is_painted(primitive)) return tli_primitive_to_shape(primitive, space);
    if (primitive->type == TLI_IMAGE && !tli_image_to_triangles(primitive, 1)) return false;
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        tl_vec3 *position = &primitive->vertices[i].position;
        *position = tli_affine_point(space, tli_add(*position, primitive->offset));
    }
    primitive->offset = (tl_vec3){0, 0, 0};
    return true;
}

bool tli_primitive_recolor(tli_primitive *primitive, tl_vec4 tint, float opacity) {
    if (primitive->is_backdrop) tint = (tl_vec4){0};
    primitive->style.fill = tli_color_tinted(primitive->style.fill, tint, opacity);
    primitive->style.stroke.color = tli_color_tinted(primitive->style.stroke.color, tint, opacity);
    primitive->look.tint = tli_color_tinted(primitive->look.tint, tint, 1);
    primitive->opacity *= opacity;
    for (size_t i = 0; tint.w > 0 && i < primitive->vertex_count; i++)
        primitive->vertices[i].color = tli_color_tinted(primitive->vertices[i].color, tint, 1);
    return !primitive->finish || tint.w <= 0 || tli_effects->tint(primitive, tint);
}

bool tli_primitive_settle_colors(tli_primitive *primitive, tl_vec4 tint, float opacity) {
    tint = tli_tint_over(primitive->own_tint, tint);
    primitive->own_tint = (tl_vec4){0};
    return tli_primitive_recolor(primitive, tint, opacity);
}

bool tli_primitive_is_finite(const tli_primitive *primitive) {
    const tl_stroke *stroke = &primitive->style.stroke;
    for (size_t i = 0; i < primitive->vertex_count; i++)
        if (!tli_is_finite(primitive->vertices[i].position)) return false;
    return tli_is_finite(primitive->offset) &&
           tli_is_finite((tl_vec3){primitive->half_size.x, primitive->half_size.y, primitive->scale}) &&
           isfinite(stroke->width + stroke->dash + stroke->gap + stroke->dash_offset) &&
           tli_path_is_finite(&primitive->path);
}
