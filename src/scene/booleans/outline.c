// The outlines of drawables, and combining those.
#include <talus/shapes.h>

#include "scene/booleans/combine.h"
#include "scene/model/model.h"

typedef struct {
    const char *call;
    tl_path regions;
    tli_sketch sketch;
} Outliner;

static const tl_path EMPTY;

static bool add_node(Outliner *outliner, tl_scene *scene, const tli_node *node) {
    tli_projector *projector = tli_projector_here(scene);
    tli_sketch *sketch = &outliner->sketch;
    if (!tli_project(projector, node, false, sketch)) return false;
    if (projector->depth == 0 && !tli_require_loaded(scene, sketch, outliner->call))
        return scene->awaits_files;
    tli_affine world = sketch->count ? tli_node_world(scene, node) : TLI_IDENTITY;
    for (size_t i = 0; i < sketch->count; i++)
        if (!tli_add_region(outliner->call, &outliner->regions, &sketch->primitives[i], &world)) return false;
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
    is_found = is_found && tli_path_combine(call, outline, &outliner.regions, TL_COMBINE_UNION, &EMPTY,
                                            (tl_combine_desc){0});
    tli_path_release(&outliner.regions);
    tli_sketch_release(&outliner.sketch);
    return is_found;
}

bool tl_get_outline(tl_scene *scene, tl_drawable drawable, tl_path *outline) {
    return find_outline(__func__, scene, drawable, outline);
}

tl_drawable tl_scene_add_combined(tl_scene *scene, tl_drawable first, tl_combine_op operation,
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
