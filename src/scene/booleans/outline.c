// The outlines of drawables, and combining those.
#include <talus/shapes.h>

#include "scene/booleans/combine.h"
#include "scene/model/model.h"

typedef struct {
    const char *call;
    tl_path regions; // each winds once around its inside, so that none cancels another
    tl_path piece;
    tli_sketch sketch;
} Outliner;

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

static bool add_primitive(Outliner *outliner, const tli_primitive *primitive, const tli_affine *world) {
    if (primitive->type == TLI_TRIANGLES) {
        add_triangles(&outliner->regions, primitive, world);
        return true;
    }
    tl_path *piece = &outliner->piece;
    tl_path_clear(piece);
    tli_primitive_outline(primitive, piece);
    if (!piece->fault && !tli_color_is_given(primitive->style.fill) && !tli_path_has_closed_contour(piece))
        return true;
    tli_path_transform(piece, world);
    for (size_t i = 0; i < piece->count; i++)
        if (!tli_is_finite(piece->steps[i].first) || !tli_is_finite(piece->steps[i].second) ||
            !tli_is_finite(piece->steps[i].to))
            return tl_fail(TL_ERROR_ARGUMENT, "%s: the outline is too large for a float; scale it down",
                           outliner->call);
    if (!tli_path_combine(outliner->call, piece, piece, TL_UNION, &EMPTY,
                          (tl_combine_desc){.first_rule = primitive->style.rule}))
        return false;
    tli_path_append(&outliner->regions, piece, 1, (tl_vec3){0, 0, 0});
    return true;
}

static bool add_node(Outliner *outliner, tl_scene *scene, const tli_node *node) {
    tli_projector *projector = tli_projector_here(scene);
    tli_sketch *sketch = &outliner->sketch;
    if (!tli_project(projector, node, false, sketch)) return false;
    if (projector->depth == 0 && !tli_require_loaded(scene, sketch, outliner->call))
        return scene->awaits_files;
    tli_affine world = sketch->count ? tli_node_world(scene, node) : TLI_IDENTITY;
    for (size_t i = 0; i < sketch->count; i++)
        if (!add_primitive(outliner, &sketch->primitives[i], &world)) return false;
    return true;
}

// A part counts with its owner, unless it is what is asked about.
static bool find_outline(const char *call, tl_scene *scene, tl_drawable drawable, tl_path *outline) {
    const tli_node *root = tli_node_find(scene, drawable);
    if (!root) return tli_fail_stale(scene, drawable, call);
    Outliner outliner = {.call = call};
    bool is_found = true;
    for (const tli_node *node = root; node && is_found; node = tli_node_walk(scene, root, node))
        if (node == root || !node->is_part) is_found = add_node(&outliner, scene, node);
    is_found = is_found &&
               tli_path_combine(call, outline, &outliner.regions, TL_UNION, &EMPTY, (tl_combine_desc){0});
    tli_path_release(&outliner.regions);
    tli_path_release(&outliner.piece);
    tli_sketch_release(&outliner.sketch);
    return is_found;
}

bool tl_get_outline(tl_scene *scene, tl_drawable drawable, tl_path *outline) {
    return find_outline(__func__, scene, drawable, outline);
}

tl_drawable tl_scene_add_combined(tl_scene *scene, tl_drawable first, tl_boolean operation,
                                  tl_drawable second, const tl_style *style) {
    const tl_style look = style ? *style : (tl_style){0};
    tl_path path = {0}, other = {0};
    tl_drawable shape = {0};
    if (tli_scene_may_change(scene, __func__) && find_outline(__func__, scene, first, &path) &&
        find_outline(__func__, scene, second, &other) &&
        tli_path_combine(__func__, &path, &path, operation, &other, (tl_combine_desc){0}))
        shape = tl_scene_add(scene, tl_shape, .path = &path, .fill = look.fill, .stroke = look.stroke);
    tli_path_release(&path);
    tli_path_release(&other);
    return shape;
}
