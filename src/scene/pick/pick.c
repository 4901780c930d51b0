// Chooses among the drawables that a ray touches.
#include <talus/pick.h>

#include "scene/effects/state.h"
#include "scene/pick/index.h"
#include "scene/pick/touch.h"

// As in drawing, painter's order decides between depths that differ by less than this many pixels.
static const float SAME_DEPTH = 1.5f;

typedef struct {
    tli_pick_index index;
    tli_hit_test feeler;
    tli_sketch sketch;
} Picker;

static void drop_picker(void *state) {
    Picker *picker = state;
    tli_pick_index_release(&picker->index);
    tli_feeler_release(&picker->feeler);
    tli_sketch_release(&picker->sketch);
}

static const tli_extension PICKER = {.size = sizeof(Picker), .drop = drop_picker};

typedef struct {
    tl_drawable drawable; // to give the caller; zero for a miss
    uint32_t index;
    float z;
    bool is_solid; // triangles that are not level
} Hit;

typedef struct {
    tl_scene *scene;
    const tli_picture *picture;
    Picker *picker;
    tli_ray rays[2]; // the second is for what is pinned
    bool wants_parts;
    Hit best;
} Pick;

// ---- Order ----

static uint32_t group_of(const tli_picture *picture, uint32_t link) {
    return picture->places.effects ? picture->places.effects->standings.items[link - 1].group : 0;
}

static int count_groups(const tli_picture *picture, uint32_t link) {
    int count = 0;
    while ((link = group_of(picture, link))) count++;
    return count;
}

// The members of an isolated group are drawn at its place in the order, after the group itself.
static bool is_drawn_after(const tli_picture *picture, uint32_t first, uint32_t second) {
    uint32_t a = first + 1, b = second + 1;
    int deeper = count_groups(picture, a) - count_groups(picture, b);
    for (int i = 0; i < deeper; i++) a = group_of(picture, a);
    for (int i = 0; i > deeper; i--) b = group_of(picture, b);
    if (a == b) return deeper > 0;
    while (group_of(picture, a) != group_of(picture, b)) {
        a = group_of(picture, a);
        b = group_of(picture, b);
    }
    return tli_key_precedes(picture->order.listings.items[b - 1].key,
                            picture->order.listings.items[a - 1].key);
}

static bool has_depth(const Pick *pick, uint32_t index) {
    return pick->picture->view.depth && !tli_picture_is_pinned(pick->picture, index);
}

// What lies on a solid is painted over it.
static bool is_over(const Pick *pick, const Hit *hit, const Hit *other) {
    if (!other->drawable.id) return true;
    if (has_depth(pick, hit->index) && has_depth(pick, other->index)) {
        if (fabsf(hit->z - other->z) > SAME_DEPTH || (hit->is_solid && other->is_solid))
            return hit->z > other->z;
        if (hit->is_solid != other->is_solid) return other->is_solid;
    }
    return is_drawn_after(pick->picture, hit->index, other->index);
}

// ---- A closer look ----

// Projects a drawable, and readies the feeler for it. False if the last sync saw another at this index.
static bool approach(Pick *pick, uint32_t index, bool is_shown) {
    Picker *picker = pick->picker;
    const tli_node *node = tli_node_at(pick->scene, index);
    if (index >= pick->picture->figures.all.count || pick->scene->heads.items[index].changes & TLI_REMOVED ||
        !node->kind || !node->kind->project)
        return false;
    tli_affine world = tli_places_affine(&pick->picture->places, index);
    picker->feeler.ray = pick->rays[tli_layer_is_pinned(pick->picture->places.layers.items[index])];
    picker->feeler.space = tli_ray_space(&picker->feeler.ray, &world);
    picker->feeler.widening = tli_affine_widening(&world) * picker->feeler.ray.pixels;
    picker->sketch.wants_tokens = pick->wants_parts && node->has_parts;
    return tli_project(&pick->scene->projector, node, is_shown, &picker->sketch);
}

// A morph stands for the drawable that it starts from.
static tl_drawable name_hit(const Pick *pick, uint32_t index, const tli_primitive *primitive) {
    const tli_node *node = tli_node_at(pick->scene, index);
    TLI_EACH(const tli_part_range, part, &pick->picker->sketch.parts)
        if (primitive->number >= part->range.first && primitive->number < part->range.end) return part->part;
    return tl_scene_has(pick->scene, node->follows) ? node->follows : tli_node_handle(pick->scene, node);
}

static Hit touch_drawable(Pick *pick, uint32_t index) {
    const tli_sketch *sketch = &pick->picker->sketch;
    Hit best = {0};
    if (!approach(pick, index, true)) return best;
    for (size_t i = sketch->count; i-- > 0 && (!best.drawable.id || has_depth(pick, index));) {
        const tli_primitive *primitive = &sketch->primitives[i];
        Hit hit = {.index = index,
                   .z = tli_feel(&pick->picker->feeler, primitive),
                   .is_solid =
                       primitive->type == TLI_TRIANGLES && pick->picture->figures.all.items[index].has_solid};
        if (hit.z == TLI_UNTOUCHED || !is_over(pick, &hit, &best)) continue;
        best = hit;
        best.drawable = name_hit(pick, index, primitive);
    }
    return best;
}

static bool is_within_outline(Pick *pick, const tli_node *node) {
    const tli_sketch *sketch = &pick->picker->sketch;
    if (!approach(pick, tli_node_index(pick->scene, node), !node->follows.id)) return false;
    for (size_t i = 0; i < sketch->count; i++)
        if (tli_feel_region(&pick->picker->feeler, &sketch->primitives[i]) > TLI_UNTOUCHED) return true;
    return false;
}

static bool lets_through(Pick *pick, const tli_node *clip) {
    const tl_scene *scene = pick->scene;
    if (is_within_outline(pick, clip)) return true;
    for (const tli_node *node = clip; (node = tli_node_walk(scene, clip, node));)
        if (tli_is_shown_within(scene, node, clip) && is_within_outline(pick, node)) return true;
    for (size_t i = 0; clip->first_child && i < scene->followers.count; i++) {
        const tli_node *morph = tli_node_find(scene, scene->followers.items[i]);
        if (tli_morphs_within(scene, morph, clip) && is_within_outline(pick, morph)) return true;
    }
    return false;
}

static bool is_clipped_away(Pick *pick, uint32_t index) {
    const tli_effects_state *effects = pick->picture->places.effects;
    for (uint32_t link = index + 1; effects && link; link = effects->notes.items[link - 1].outer) {
        uint32_t clip = effects->notes.items[link - 1].clip;
        if (clip && !lets_through(pick, tli_node_at(pick->scene, clip - 1))) return true;
    }
    return false;
}

static void consider(void *user, uint32_t index) {
    Pick *pick = user;
    if (!is_over(pick, &(Hit){.index = index, .z = INFINITY}, &pick->best)) return;
    Hit hit = touch_drawable(pick, index);
    if (hit.drawable.id && is_over(pick, &hit, &pick->best) && !is_clipped_away(pick, index))
        pick->best = hit;
}

tl_drawable tl_pick(tl_scene *scene, tl_vec2 pixel, const tl_pick_desc *desc) {
    const tl_pick_desc options = desc ? *desc : (tl_pick_desc){0};
    if (!tli_scene_may_change(scene, __func__)) return (tl_drawable){0};
    if (!tli_is_finite((tl_vec3){pixel.x, pixel.y, options.slop}) || options.slop < 0) {
        tl_fail(TL_ERROR_ARGUMENT, "%s: the pixel and the slop must be finite, and the slop not negative",
                __func__);
        return (tl_drawable){0};
    }
    tli_sync *sync = tli_sync_of(scene);
    Picker *picker = sync && sync->picture.is_whole ? tli_scene_extension(scene, &PICKER) : NULL;
    if (!picker || !tli_pick_index_update(&picker->index, sync)) return (tl_drawable){0};

    const tli_picture *picture = &sync->picture;
    Pick pick = {.scene = scene, .picture = picture, .picker = picker, .wants_parts = !options.whole};
    pick.rays[0] = tli_ray_through(&picture->view, pixel, options.slop);
    if (picture->places.effects) pick.rays[1] = tli_ray_through(&picture->pinned_view, pixel, options.slop);
    tli_pick_index_search(&picker->index, sync, pick.rays, consider, &pick);
    return pick.best.drawable;
}
