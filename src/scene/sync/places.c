#include "scene/sync/places.h"

#include "scene/math/color.h"

bool tli_places_reserve(tli_places *places, size_t drawables) {
    return tli_mirror_cover(&places->anchor_mirror, drawables * sizeof(tli_anchor)) &&
           tli_mirror_cover(&places->basis_mirror, drawables * sizeof(tli_basis)) &&
           tli_array_extend(&places->anchors, drawables) && tli_array_extend(&places->bases, drawables) &&
           tli_array_extend(&places->layers, drawables);
}

void tli_places_release(tli_places *places, tl_gpu *gpu) {
    tli_mirror_release(&places->anchor_mirror, gpu);
    tli_mirror_release(&places->basis_mirror, gpu);
    tli_array_free(&places->anchors);
    tli_array_free(&places->bases);
    tli_array_free(&places->layers);
}

static uint16_t tint_within(float own, uint16_t outer, uint16_t outer_strength) {
    float most = UINT16_MAX;
    return (uint16_t)tli_quantize(own * (1 - (float)outer_strength / most) + (float)outer / most, most);
}

static void add_tint(tli_basis *basis, tl_vec4 own, const tli_basis *outer) {
    uint16_t strength = outer->tint_ba[1];
    if (own.w == 0 && !strength) return;
    basis->tint_rg[0] = tint_within(own.x, outer->tint_rg[0], strength);
    basis->tint_rg[1] = tint_within(own.y, outer->tint_rg[1], strength);
    basis->tint_ba[0] = tint_within(own.z, outer->tint_ba[0], strength);
    basis->tint_ba[1] = tint_within(own.w, strength, strength);
}

static void update_all_props(tli_places *places, const tl_scene *scene, const tli_node *node,
                             uint32_t index) {
    static const tli_basis UNTINTED;
    const tli_basis *outer = &UNTINTED;
    tli_affine world = tli_node_local(scene, node);
    float opacity = tli_node_opacity(node);
    if (node->parent) {
        tli_affine parent = tli_places_affine(places, node->parent - 1);
        world = tli_affine_within(&parent, &world);
        opacity *= places->anchors.items[node->parent - 1].opacity;
        outer = &places->bases.items[node->parent - 1];
    }
    if (scene->has_effects) opacity = tli_effects->inherit(places, scene, node, opacity);
    *tli_places_edit_anchor(places, index) = (tli_anchor){world.origin, opacity};

    tli_basis basis = {.x = world.x, .y = world.y, .z = world.z, .widening = tli_affine_widening(&world)};
    add_tint(&basis, node->tint, outer);
    if (memcmp((const void *)&basis, (const void *)&places->bases.items[index], sizeof basis) == 0) return;
    places->bases.items[index] = basis;
    tli_mirror_touch(&places->basis_mirror, index * sizeof basis, sizeof basis);
}

static void update_origin(tli_places *places, const tl_scene *scene, const tli_node *node, uint32_t index) {
    tl_vec3 origin = scene->heads.items[index].position;
    if (node->parent) {
        tli_affine parent = tli_places_affine(places, node->parent - 1);
        origin = tli_affine_point(&parent, origin);
    }
    tli_places_edit_anchor(places, index)->origin = origin;
}

static void update_layer(tli_places *places, const tli_node *node, uint32_t index) {
    int64_t outer = node->parent ? places->layers.items[node->parent - 1] : 0;
    if (node->effects && node->effects->is_pinned && !tli_layer_is_pinned(outer)) outer += TLI_PINNED_LAYERS;
    places->layers.items[index] = node->layer + outer;
}

void tli_places_update(tli_places *places, const tl_scene *scene, uint32_t index, unsigned changes) {
    const tli_node *node = tli_node_at(scene, index);
    if (changes & TLI_RELAYERED) update_layer(places, node, index);
    if (changes & TLI_RESTYLED || node->effects) update_all_props(places, scene, node, index);
    else if (changes & TLI_MOVED) update_origin(places, scene, node, index);
}
