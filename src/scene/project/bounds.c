// Bounds, and placing one drawable next to another.
#include "scene/project/bounds.h"

#include "scene/project/emitter.h"

// A node on the way down from the root of a survey.
typedef struct {
    uint32_t link;
    tli_affine space;
} Ancestor;

typedef struct {
    const tli_measuring *survey;
    tl_scene *scene;
    tl_metrics metrics;
    bool has_baseline;
    TLI_ARRAY(Ancestor) ancestors;
    tli_sketch sketch;
} Tally;

// For nodes in the order of a walk. False without memory.
static bool find_space(Tally *tally, const tli_node *node, tli_affine *space) {
    size_t depth = tally->ancestors.count;
    while (depth > 0 && tally->ancestors.items[depth - 1].link != node->parent) depth--;
    tally->ancestors.count = depth;
    *space = depth ? tli_node_local(tally->scene, node) : tally->survey->space;
    if (depth) *space = tli_affine_within(&tally->ancestors.items[depth - 1].space, space);
    return !node->first_child ||
           tli_array_push(&tally->ancestors, (Ancestor){tli_node_index(tally->scene, node) + 1, *space});
}

static void note_baseline(Tally *tally, const tli_affine *space, tl_vec3 point) {
    if (!tally->has_baseline) tally->metrics.baseline = tli_affine_point(space, point).y;
    tally->has_baseline = true;
}

// False without memory.
static bool add_sketch(Tally *tally, const tli_affine *space, bool is_part) {
    const tli_sketch *sketch = &tally->sketch;
    tl_bounds ink = TLI_NO_BOUNDS, box = sketch->named.box;
    if (!tli_sketch_bounds(sketch, space, &ink)) return false;
    tli_bounds_join(&tally->metrics.ink, &ink);
    if (is_part && sketch->count && sketch->primitives[0].type == TLI_GLYPH)
        note_baseline(tally, space, sketch->primitives[0].offset);
    if (tli_bounds_empty(&box)) {
        tli_bounds_join(&tally->metrics.box, &ink);
        return true;
    }
    note_baseline(tally, space, (tl_vec3){box.min.x, sketch->named.baseline, 0});
    for (int i = 0; i < 8; i++) {
        tl_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                          i & 4 ? box.max.z : box.min.z};
        tli_bounds_add(&tally->metrics.box, tli_affine_point(space, corner));
    }
    return true;
}

// A part counts with its owner, unless it is what is being measured.
static bool add_node(Tally *tally, const tli_node *node) {
    const tli_measuring *survey = tally->survey;
    tli_projector *projector = tli_projector_here(tally->scene);
    tli_affine space;
    if (!find_space(tally, node, &space)) return false;
    if (node->is_part && node != survey->root) return true;
    bool is_drawn = tli_project(projector, node, false, &tally->sketch);
    if (survey->out) tli_emitter_depend_on(survey->out, &tally->sketch);
    if (!is_drawn) return !survey->out;
    if (!add_sketch(tally, &space, node->is_part)) return false;
    return projector->depth > 0 || !survey->call ||
           tli_require_loaded(tally->scene, &tally->sketch, survey->call);
}

static const tli_node *next_to_count(const tl_scene *scene, const tli_measuring *survey,
                                     const tli_node *node) {
    const tli_node *root = survey->root, *reader = survey->reader;
    if (node == root && reader && root->kind->project && tli_node_is_within(scene, reader, root)) return NULL;
    node = tli_node_walk(scene, root, node);
    if (!node || node != reader) return node;
    while (node->last_child) node = tli_node_linked(scene, node->last_child);
    return tli_node_walk(scene, root, node);
}

bool tli_survey_measure(tl_scene *scene, const tli_measuring *survey, tl_metrics *metrics) {
    Tally tally = {survey, scene, .metrics = {.ink = TLI_NO_BOUNDS, .box = TLI_NO_BOUNDS}};
    bool is_measured = true;
    for (const tli_node *node = survey->root; node && is_measured; node = next_to_count(scene, survey, node))
        is_measured = add_node(&tally, node);
    tli_array_free(&tally.ancestors);
    tli_sketch_release(&tally.sketch);
    *metrics = tally.metrics;
    if (tli_bounds_empty(&metrics->ink)) tli_bounds_add(&metrics->ink, survey->space.origin);
    if (tli_bounds_empty(&metrics->box)) metrics->box = metrics->ink;
    if (!tally.has_baseline) metrics->baseline = metrics->ink.min.y;
    return is_measured;
}

tl_vec3 tli_node_center(tl_scene *scene, const tli_node *node, tli_affine space) {
    tl_metrics metrics;
    tli_survey_measure(scene, &(tli_measuring){node, .space = space}, &metrics);
    return tli_bounds_center(&metrics.box);
}

static bool find_bounds(tl_scene *scene, const tli_node *root, const char *call, tl_bounds *bounds) {
    tl_metrics metrics;
    bool is_measured = tli_survey_measure(
        scene, &(tli_measuring){root, tli_node_world(scene, root), .call = call}, &metrics);
    *bounds = metrics.ink;
    return is_measured;
}

tl_bounds tl_get_bounds(tl_scene *scene, tl_drawable drawable) {
    const tli_node *root = tli_node_find(scene, drawable);
    tl_bounds bounds = {0};
    if (root) find_bounds(scene, root, __func__, &bounds);
    return bounds;
}

// ---- Sides ----

tl_vec2 tli_side_direction(tl_side side) {
    static const tl_vec2 DIRECTIONS[] = {
        [TL_SIDE_RIGHT] = {1, 0},       [TL_SIDE_LEFT] = {-1, 0},        [TL_SIDE_ABOVE] = {0, 1},
        [TL_SIDE_BELOW] = {0, -1},      [TL_SIDE_CENTER] = {0, 0},       [TL_SIDE_ABOVE_RIGHT] = {1, 1},
        [TL_SIDE_ABOVE_LEFT] = {-1, 1}, [TL_SIDE_BELOW_RIGHT] = {1, -1}, [TL_SIDE_BELOW_LEFT] = {-1, -1},
    };
    return DIRECTIONS[side];
}

tl_vec3 tli_shift_to_side(tl_bounds own, tl_bounds other, tl_side side, float gap, bool is_inside) {
    tl_vec3 shift = tli_sub(tli_bounds_center(&other), tli_bounds_center(&own));
    tl_vec2 way = tli_side_direction(side);
    if (way.x > 0) shift.x = is_inside ? other.max.x - gap - own.max.x : other.max.x + gap - own.min.x;
    if (way.x < 0) shift.x = is_inside ? other.min.x + gap - own.min.x : other.min.x - gap - own.max.x;
    if (way.y > 0) shift.y = is_inside ? other.max.y - gap - own.max.y : other.max.y + gap - own.min.y;
    if (way.y < 0) shift.y = is_inside ? other.min.y + gap - own.min.y : other.min.y - gap - own.max.y;
    return shift;
}

bool tl_place_next_to(tl_scene *scene, tl_drawable drawable, tl_drawable other, tl_side side, float gap) {
    const tli_node *node = tli_node_to_change(scene, drawable, __func__);
    if (!node) return false;
    if (!tl_scene_has(scene, other)) return tli_fail_stale(scene, other, __func__);
    if (!tli_is_side(side) || !isfinite(gap))
        return tl_fail(TL_ERROR_ARGUMENT, "%s: %s needs a tl_side and a finite gap, and got %d and %g",
                       __func__, tli_name_node(node).text, (int)side, gap);

    tl_bounds own, beside;
    if (!find_bounds(scene, node, __func__, &own) ||
        !find_bounds(scene, tli_node_find(scene, other), __func__, &beside))
        return false;
    tli_affine into_parent;
    tli_affine_invert(tli_node_outer(scene, node), &into_parent);
    tl_vec3 shift = tli_affine_vector(
        &into_parent, tli_shift_to_side(own, beside, side, gap * tli_node_unit(scene, node), false));
    if (!tli_is_finite(shift))
        return tl_fail(TL_ERROR_STATE, "%s: an ancestor of %s has a scale of zero; place it before scaling",
                       __func__, tli_name_node(node).text);
    return tl_set_position(scene, drawable, tli_add(tli_head_of(scene, node)->position, shift));
}
