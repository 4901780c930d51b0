// Bounds, and placing one drawable next to another.
#include "scene/model/model.h"

// A node on the way down from the root of a survey.
typedef struct {
    uint32_t link;
    tli_affine world;
} Ancestor;

typedef struct {
    tl_bounds bounds;
    TLI_ARRAY(Ancestor) ancestors;
    tli_sketch sketch;
    const char *call;
    bool is_waiting; // for an asset
} Survey;

// For nodes in the order of a walk. Only a parent's transform is kept, and without memory it is worked out
// again.
static tli_affine world_of(Survey *survey, const tl_scene *scene, const tli_node *node) {
    size_t depth = survey->ancestors.count;
    while (depth > 0 && survey->ancestors.items[depth - 1].link != node->parent) depth--;
    survey->ancestors.count = depth;
    tli_affine world = depth ? tli_node_local(scene, node) : tli_node_world(scene, node);
    if (depth) world = tli_affine_within(&survey->ancestors.items[depth - 1].world, &world);
    if (node->first_child)
        (void)tli_array_push(&survey->ancestors, (Ancestor){tli_node_index(scene, node) + 1, world});
    return world;
}

// A part counts with its owner, unless it is what is being measured.
static void add_node(Survey *survey, tl_scene *scene, const tli_node *node, bool is_root) {
    tli_affine world = world_of(survey, scene, node);
    tli_projector *projector = tli_projector_here(scene);
    if ((node->is_part && !is_root) || !tli_project(projector, node, false, &survey->sketch)) return;
    tli_sketch_bounds(&survey->sketch, &world, &survey->bounds);
    if (!survey->is_waiting && projector->depth == 0)
        survey->is_waiting = !tli_require_loaded(scene, &survey->sketch, survey->call);
}

// False if some of it is waiting for an asset.
static bool find_bounds(tl_scene *scene, const tli_node *root, const char *call, tl_bounds *bounds) {
    Survey survey = {.bounds = TLI_NO_BOUNDS, .call = call};
    for (const tli_node *node = root; node; node = tli_node_walk(scene, root, node))
        add_node(&survey, scene, node, node == root);
    tli_array_free(&survey.ancestors);
    tli_sketch_release(&survey.sketch);
    if (tli_bounds_empty(&survey.bounds)) tli_bounds_add(&survey.bounds, tli_node_world(scene, root).origin);
    *bounds = survey.bounds;
    return !survey.is_waiting;
}

tl_bounds tl_get_bounds(tl_scene *scene, tl_drawable drawable) {
    const tli_node *root = tli_node_find(scene, drawable);
    tl_bounds bounds = {0};
    if (root) find_bounds(scene, root, __func__, &bounds);
    return bounds;
}

static tl_vec3 shift_to_side(tl_bounds own, tl_bounds other, tl_side side, float gap) {
    tl_vec3 shift = tli_sub(tli_bounds_center(&other), tli_bounds_center(&own));
    if (side == TL_SIDE_RIGHT) shift.x = other.max.x + gap - own.min.x;
    if (side == TL_SIDE_LEFT) shift.x = other.min.x - gap - own.max.x;
    if (side == TL_SIDE_ABOVE) shift.y = other.max.y + gap - own.min.y;
    if (side == TL_SIDE_BELOW) shift.y = other.min.y - gap - own.max.y;
    return shift;
}

bool tl_place_next_to(tl_scene *scene, tl_drawable drawable, tl_drawable other, tl_side side, float gap) {
    const tli_node *node = tli_node_to_change(scene, drawable, __func__);
    if (!node) return false;
    if (!tl_scene_has(scene, other)) return tli_fail_stale(scene, other, __func__);
    if ((unsigned)side > TL_SIDE_CENTER || !isfinite(gap))
        return tl_fail(TL_ERROR_ARGUMENT, "%s: %s needs a tl_side and a finite gap, and got %d and %g",
                       __func__, tli_name_node(node).text, (int)side, gap);

    tl_bounds own, beside;
    if (!find_bounds(scene, node, __func__, &own) ||
        !find_bounds(scene, tli_node_find(scene, other), __func__, &beside))
        return false;
    tli_affine into_parent;
    tli_affine_invert(tli_node_outer(scene, node), &into_parent);
    tl_vec3 shift =
        tli_affine_vector(&into_parent, shift_to_side(own, beside, side, gap * tli_node_unit(scene, node)));
    if (!tli_is_finite(shift))
        return tl_fail(TL_ERROR_STATE, "%s: an ancestor of %s has a scale of zero; place it before scaling",
                       __func__, tli_name_node(node).text);
    return tl_set_position(scene, drawable, tli_add(tli_head_of(scene, node)->position, shift));
}
