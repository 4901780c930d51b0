// Clips, isolation, pinning, targets and the light, as the model holds them.
#include "scene/effects/props.h"

#include "scene/model/view.h"

// Where a pinned drawable lies depends on the size of the frame.
static void follow_frame(void *state, tl_scene *scene, tl_world *world) {
    (void)world;
    tl_vec2 *known = state, size = tli_pinned_view_of(scene).size;
    if (size.x == known->x && size.y == known->y) return;
    *known = size;
    TLI_EACH(const tli_node, node, &scene->nodes)
        if (node->effects && node->effects->is_pinned) tli_node_touch(scene, node, TLI_MOVED | TLI_RESTYLED);
}

static const tli_extension PINS = {.size = sizeof(tl_vec2), .update = follow_frame};

tli_node_effects *tli_effects_of(tl_scene *scene, tli_node *node) {
    if (node->effects) return node->effects;
    node->effects = tl_alloc_zeroed(1, sizeof *node->effects);
    if (!node->effects) return NULL;
    scene->has_effects = true;
    tli_head_of(scene, node)->in_tree = true; // so that no move of it takes the short cut
    tli_node_touch(scene, node, tli_node_has_figure(node) ? TLI_NEW_PLACE | TLI_MARKED : TLI_NEW_PLACE);
    return node->effects;
}

// NULL, with an error, if `call` cannot set them.
static tli_node *node_to_set(tl_scene *scene, tl_drawable drawable, const char *call) {
    tli_node *node = tli_node_to_change(scene, drawable, call);
    if (node && node->is_part) {
        tl_fail(TL_ERROR_ARGUMENT, "%s: a part is drawn within its owner's picture; give the owner", call);
        return NULL;
    }
    return node && tli_effects_of(scene, node) ? node : NULL;
}

// ---- Clips ----

static tli_node_effects *effects_at(const tl_scene *scene, tl_drawable drawable) {
    return tli_node_find(scene, drawable)->effects;
}

static void leave_clip(tl_scene *scene, tli_node *node) {
    tli_node_effects *own = node->effects;
    if (!own->clip.id) return;
    tli_node *clip = tli_node_find(scene, own->clip);
    *(own->previous_clipped.id ? &effects_at(scene, own->previous_clipped)->next_clipped
                               : &clip->effects->first_clipped) = own->next_clipped;
    if (own->next_clipped.id) effects_at(scene, own->next_clipped)->previous_clipped = own->previous_clipped;
    own->clip = own->previous_clipped = own->next_clipped = (tl_drawable){0};
    tli_node_touch(scene, node, TLI_RESTYLED);
    if (!tli_node_is_clip(clip)) tli_node_touch(scene, clip, TLI_RESTYLED | TLI_MARKED);
}

static void enter_clip(tl_scene *scene, tli_node *node, tli_node *clip) {
    tl_drawable drawable = tli_node_handle(scene, node), next = clip->effects->first_clipped;
    if (next.id) effects_at(scene, next)->previous_clipped = drawable;
    else tli_node_touch(scene, clip, TLI_RESTYLED | TLI_MARKED);
    node->effects->clip = tli_node_handle(scene, clip);
    node->effects->next_clipped = next;
    clip->effects->first_clipped = drawable;
    tli_node_touch(scene, node, TLI_RESTYLED);
}

bool tl_set_clip(tl_scene *scene, tl_drawable drawable, tl_drawable clip) {
    tli_node *node = node_to_set(scene, drawable, __func__);
    if (!node) return false;
    if (node->effects->clip.id == clip.id) return true;
    tli_node *outline = clip.id ? node_to_set(scene, clip, __func__) : NULL;
    if (clip.id && !outline) return false;
    if (outline && tli_node_is_within(scene, node, outline))
        return tl_fail(
            TL_ERROR_CONFLICT,
            "%s: %s is its own clip or descends from it, and a clip is not drawn; add another as the clip",
            __func__, tli_name_node(node).text);
    leave_clip(scene, node);
    if (outline) enter_clip(scene, node, outline);
    return true;
}

tl_drawable tl_get_clip(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    return node && node->effects ? node->effects->clip : (tl_drawable){0};
}

void tli_free_node_effects(tl_scene *scene, tli_node *node) {
    tli_node_effects *effects = node->effects;
    leave_clip(scene, node);
    while (effects->first_clipped.id) leave_clip(scene, tli_node_find(scene, effects->first_clipped));
    tli_free_gradient_track(effects->gradients[TLI_FOR_FILL]);
    tli_free_gradient_track(effects->gradients[TLI_FOR_STROKE]);
    tl_free(effects);
    node->effects = NULL;
}

// ---- Isolation ----

bool tl_set_isolated(tl_scene *scene, tl_drawable drawable, bool isolated) {
    tli_node *node = node_to_set(scene, drawable, __func__);
    if (!node) return false;
    if (node->effects->is_isolated != isolated) tli_node_touch(scene, node, TLI_RESTYLED | TLI_MARKED);
    node->effects->is_isolated = isolated;
    return true;
}

bool tl_get_isolated(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    return node && tli_node_is_isolated(node);
}

// ---- Pinning ----

static bool set_pin(const char *call, tl_scene *scene, tl_drawable drawable, bool pinned, tl_pin pin) {
    if (!isfinite(pin.anchor.x) || !isfinite(pin.anchor.y))
        return tl_fail(TL_ERROR_ARGUMENT, "%s: the anchor is NaN or infinite; give finite numbers", call);
    tli_node *node = node_to_set(scene, drawable, call);
    if (!node || !tli_scene_extension(scene, &PINS)) return false;
    node->effects->is_pinned = pinned;
    node->effects->pin = pin;
    tli_node_touch(scene, node, TLI_NEW_PLACE);
    return true;
}

bool tl_set_pinned(tl_scene *scene, tl_drawable drawable, bool pinned) {
    return set_pin(__func__, scene, drawable, pinned, (tl_pin){0});
}

bool tl_pin_to_frame(tl_scene *scene, tl_drawable drawable, tl_pin pin) {
    return set_pin(__func__, scene, drawable, true, pin);
}

bool tl_is_pinned(const tl_scene *scene, tl_drawable drawable) {
    return scene && tli_node_is_pinned(scene, tli_node_find(scene, drawable));
}

// ---- Targets ----

static bool check_target(const tl_scene *scene, tl_texture texture) {
    const tl_assets *assets = tl_get_resource(scene->world, tl_assets);
    const tl_texture_desc *source = tl_asset_source(assets, tl_texture, texture);
    if (!source)
        return tl_fail(TL_ERROR_STALE, "tl_scene_draw_to: the texture was removed, or its handle is zero");
    bool is_rgba8 =
        !source->format || source->format == TL_FORMAT_RGBA8 || source->format == TL_FORMAT_RGBA8_SRGB;
    return (is_rgba8 && source->shape == TL_TEXTURE_2D && source->samples <= 1 && source->mips <= 1) ||
           tl_fail(TL_ERROR_ARGUMENT,
                   "tl_scene_draw_to: give a 2D texture of RGBA8 or RGBA8_SRGB, with one sample and no mips");
}

bool tl_scene_draw_to(tl_scene *scene, tl_texture texture, const tl_camera *camera) {
    if (!tli_scene_may_change(scene, __func__) || (camera && !check_target(scene, texture))) return false;
    tli_scene_target target = {.texture = texture};
    if (camera) target.camera = *camera;
    tli_camera_fault fault = tli_camera_complete(&target.camera);
    if (*fault.text) return tl_fail(TL_ERROR_ARGUMENT, "%s: %s", __func__, fault.text);
    const tl_assets *assets = tl_get_resource(scene->world, tl_assets);
    for (size_t i = scene->targets.count; i-- > 0;) {
        tl_asset known = scene->targets.items[i].texture.asset;
        if (known.id == texture.asset.id || tl_asset_state_of(assets, known) == TL_ASSET_NONE)
            tli_array_swap_remove(&scene->targets, i);
    }
    scene->has_effects = true;
    return !camera || tli_array_push(&scene->targets, target);
}

// ---- The light ----

bool tl_set_light(tl_scene *scene, const tl_light *light) {
    if (!tli_scene_may_change(scene, __func__)) return false;
    tl_light given = light ? *light : (tl_light){0};
    if (!tli_is_finite(given.direction) || !tli_color_is_finite(given.color) ||
        !tli_color_is_finite(given.ambient))
        return tl_fail(TL_ERROR_ARGUMENT, "%s: a field is NaN or infinite; give finite numbers", __func__);
    tli_scene_set_light(scene,
                        (tli_light){tli_unit(given.direction), tli_length(given.direction) > 0 ? 1.0f : 0.0f,
                                    given.color, given.ambient});
    return true;
}

tl_light tl_get_light(const tl_scene *scene) {
    if (!scene) return (tl_light){0};
    tli_light light = tli_scene_light(scene);
    return (tl_light){light.direction, light.color, light.ambient};
}
