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
    tl_path outline;
} Survey;

static void add_outline(Survey *survey, const tli_primitive *primitive, const tli_affine *world) {
    tl_path *outline = &survey->outline;
    tl_path_clear(outline);
    tli_primitive_outline(primitive, outline);
    tli_path_transform(outline, world);
    tl_vec3 min, max;
    if (!tli_path_bounds(outline, &min, &max)) return;
    float reach = primitive->style.stroke.width / 2 * tli_affine_widening(world);
    tli_bounds_add(&survey->bounds, tli_sub(min, (tl_vec3){reach, reach, 0}));
    tli_bounds_add(&survey->bounds, tli_add(max, (tl_vec3){reach, reach, 0}));
}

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

static void add_node(Survey *survey, tl_scene *scene, const tli_node *node) {
    tli_affine world = world_of(survey, scene, node);
    if (!tli_project(tli_projector_here(scene), node, false, &survey->sketch)) return;
    for (size_t i = 0; i < survey->sketch.count; i++) {
        const tli_primitive *primitive = &survey->sketch.primitives[i];
        add_outline(survey, primitive, &world);
        for (size_t j = 0; j < primitive->index_count; j++) {
            tl_vec3 corner = tli_add(primitive->vertices[primitive->indices[j]].position, primitive->offset);
            tli_bounds_add(&survey->bounds, tli_affine_point(&world, corner));
        }
    }
}

tl_bounds tl_get_bounds(tl_scene *scene, tl_drawable drawable) {
    const tli_node *root = tli_node_find(scene, drawable);
    if (!root) return (tl_bounds){0};
    Survey survey = {.bounds = TLI_NO_BOUNDS};
    for (const tli_node *node = root; node; node = tli_node_walk(scene, root, node))
        add_node(&survey, scene, node);
    tli_array_free(&survey.ancestors);
    tli_sketch_release(&survey.sketch);
    tli_path_release(&survey.outline);
    if (tli_bounds_empty(&survey.bounds)) tli_bounds_add(&survey.bounds, tli_node_world(scene, root).origin);
    return survey.bounds;
}

static tl_vec3 shift_to_side(tl_bounds own, tl_bounds other, tl_side side, float gap) {
    tl_vec3 shift = tli_sub(tli_bounds_center(&other), tli_bounds_center(&own));
    if (side == TL_SIDE_RIGHT) shift.x = other.max.x + gap - own.min.x;
    if (side == TL_SIDE_LEFT) shift.x = other.min.x - gap - own.max.x;
    if (side == TL_SIDE_ABOVE) shift.y = other.max.y + gap - own.min.y;
    if (side == TL_SIDE_BELOW) shift.y = other.min.y - gap - own.max.y;
    return shift;
}

// The vector of a space that is `vector` outside it. Not finite if the space is squashed onto a line.
static tl_vec3 seen_from(tli_affine space, tl_vec3 vector) {
    if (tli_length(space.z) == 0) space.z = tli_cross(space.x, space.y); // as by a scale of {2, 2, 0}
    tl_vec3 yz = tli_cross(space.y, space.z), zx = tli_cross(space.z, space.x);
    tl_vec3 shares = {tli_dot(yz, vector), tli_dot(zx, vector), tli_dot(tli_cross(space.x, space.y), vector)};
    return tli_times(shares, 1 / tli_dot(space.x, yz));
}

bool tl_place_next_to(tl_scene *scene, tl_drawable drawable, tl_drawable other, tl_side side, float gap) {
    const tli_node *node = tli_node_to_change(scene, drawable, __func__);
    if (!node) return false;
    if (!tl_scene_has(scene, other)) return tli_fail_stale(scene, other, __func__);
    if ((unsigned)side > TL_SIDE_CENTER || !isfinite(gap))
        return tl_fail(TL_ERROR_ARGUMENT, "%s: %s needs a tl_side and a finite gap, and got %d and %g",
                       __func__, tli_name_node(node).text, (int)side, gap);

    tl_vec3 shift = shift_to_side(tl_get_bounds(scene, drawable), tl_get_bounds(scene, other), side, gap);
    const tli_node *parent = tli_node_linked(scene, node->parent);
    if (parent) shift = seen_from(tli_node_world(scene, parent), shift);
    if (!tli_is_finite(shift))
        return tl_fail(TL_ERROR_STATE, "%s: an ancestor of %s has a scale of zero; place it before scaling",
                       __func__, tli_name_node(node).text);
    return tl_set_position(scene, drawable, tli_add(tli_head_of(scene, node)->position, shift));
}
