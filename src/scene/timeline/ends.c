// The two ends of a morph, as they look in the scene.
#include "scene/timeline/morph.h"

#include "scene/project/emitter.h"

typedef TLI_ARRAY(tli_inherited_props) Looks;

// The morph itself hides its ends, which therefore count as present. It also fades an isolated end as one.
static tli_inherited_props look_within(const tl_scene *scene, const tli_inherited_props *outer,
                                       tl_drawable drawable, bool is_end) {
    tli_props props;
    tli_get_props(scene, drawable, &props);
    tli_affine local = tli_scene_local(scene, drawable);
    float presence = props.visible ? props.presence : 0;
    return (tli_inherited_props){drawable, tli_affine_within(&outer->space, &local),
                                 outer->opacity * (is_end ? 1 : presence) *
                                     (is_end && tl_get_isolated(scene, drawable) ? 1 : props.opacity),
                                 tli_scene_is_part(scene, drawable) ? tli_tint_over(props.tint, outer->tint)
                                                                    : tli_tint_over(outer->tint, props.tint)};
}

tli_affine tli_space_of_end(tl_emitter *out, tl_drawable end) {
    const tl_scene *scene = tli_emitter_scene(out);
    bool is_pinned = tl_is_pinned(scene, end);
    if (is_pinned == tl_is_pinned(scene, out->node->follows)) return TLI_IDENTITY;
    tli_affine across = tli_scene_to_frame(scene, scene->camera.target);
    if (is_pinned) tli_affine_invert(across, &across);
    return across;
}

// Leaves the look of the ancestors of `end` as the only one.
static bool look_above(tl_emitter *out, tl_drawable end, Looks *looks) {
    const tl_scene *scene = tli_emitter_scene(out);
    for (tl_drawable above = tl_get_parent(scene, end); above.id; above = tl_get_parent(scene, above))
        if (!tli_array_push(looks, (tli_inherited_props){.drawable = above})) return false;
    tli_inherited_props look = {.space = tli_space_of_end(out, end), .opacity = 1};
    while (looks->count) look = look_within(scene, &look, looks->items[--looks->count].drawable, false);
    return tli_array_push(looks, look);
}

// `looks` holds the way down to the drawable in hand. A part is in its owner's picture already.
bool tli_visit_end(tl_emitter *out, tl_drawable end, tli_sketch *sketch, tli_end_visitor *visit, void *user) {
    tl_scene *scene = tli_emitter_scene(out);
    Looks looks = {0};
    bool has_memory = look_above(out, end, &looks);
    for (tl_drawable at = end; has_memory && tl_scene_has(scene, at); at = tli_next_within(scene, end, at)) {
        while (looks.items[looks.count - 1].drawable.id != tl_get_parent(scene, at).id) looks.count--;
        tli_inherited_props look = look_within(scene, &looks.items[looks.count - 1], at, at.id == end.id);
        bool is_seen = look.opacity > 0 && (at.id == end.id || !tli_scene_is_part(scene, at));
        has_memory = tli_array_push(&looks, look) &&
                     (!is_seen || !tli_emitter_sketch(out, at, sketch) || visit(out, &look, sketch, user));
    }
    tli_array_free(&looks);
    return has_memory;
}

bool tli_look_apply(const tli_inherited_props *look, tli_primitive *primitive) {
    return (!primitive->finish || tli_effects->leave_scopes(primitive)) &&
           tli_primitive_settle_colors(primitive, look->tint, look->opacity) &&
           tli_primitive_transform(primitive, &look->space);
}
