// The insides of primitives, as outlines that can be added together.
#include "scene/booleans/combine.h"
#include "scene/effects/finish.h"

static const tl_path EMPTY;

static void add_triangles(tl_path *regions, const tli_primitive *mesh, const tli_affine *world) {
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        tl_vec3 corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] =
                tli_affine_point(world, tli_add(mesh->vertices[mesh->indices[i + j]].position, mesh->offset));
        bool is_clockwise = tli_cross(tli_sub(corners[1], corners[0]), tli_sub(corners[2], corners[0])).z < 0;
        tl_path_move_to_3d(regions, corners[0]);
        tl_path_line_to_3d(regions, corners[is_clockwise ? 2 : 1]);
        tl_path_line_to_3d(regions, corners[is_clockwise ? 1 : 2]);
    }
}

static bool cut_to_clips(const char *call, tl_path *piece, const tli_primitive *primitive,
                         tl_fill_rule *rule) {
    for (const tli_scope *scope = primitive->finish ? primitive->finish->scope : NULL; scope;
         scope = scope->outer) {
        if (scope->is_group) continue;
        if (!tli_path_combine(call, piece, piece, TL_COMBINE_INTERSECTION, &scope->path,
                              (tl_combine_desc){*rule, scope->rule}))
            return false;
        *rule = TL_FILL_NONZERO;
    }
    return true;
}

static bool add_outline(const char *call, tl_path *regions, const tli_primitive *primitive,
                        const tli_affine *space, tl_path *piece) {
    tli_primitive_outline(primitive, piece);
    bool is_open_stroke = tli_primitive_is_painted(primitive) && !tli_color_is_given(primitive->style.fill) &&
                          !tli_path_has_closed_contour(piece);
    if (is_open_stroke && !piece->fault) return true;
    tl_fill_rule rule = primitive->style.rule;
    if (!cut_to_clips(call, piece, primitive, &rule)) return false;
    tli_path_transform(piece, space);
    if (!tli_path_is_finite(piece))
        return tl_fail(TL_ERROR_ARGUMENT, "%s: the outline is too large for a float; scale it down", call);
    if (!tli_path_combine(call, piece, piece, TL_COMBINE_UNION, &EMPTY,
                          (tl_combine_desc){.first_rule = rule}))
        return false;
    tli_path_append(regions, piece, 1, (tl_vec3){0, 0, 0});
    return true;
}

bool tli_add_region(const char *call, tl_path *regions, const tli_primitive *primitive,
                    const tli_affine *space) {
    if (primitive->type == TLI_TRIANGLES) {
        add_triangles(regions, primitive, space);
        return true;
    }
    tl_path piece = {0};
    bool is_added = add_outline(call, regions, primitive, space, &piece);
    tli_path_release(&piece);
    return is_added;
}
