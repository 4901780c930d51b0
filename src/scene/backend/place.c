// Passes props down the tree, into the buffers that the shader reads and the keys of painter's order.
#include "scene/backend/backend.h"
#include "scene/color.h"

enum { PLACING = TLI_MOVED | TLI_RESTYLED };

static tli_spot *edit_spot(tli_backend *backend, uint32_t index) {
    return tli_mirror_edit(&backend->spots, index * sizeof(tli_spot), sizeof(tli_spot));
}

static uint16_t tint_within(float own, uint16_t outer, uint16_t outer_strength) {
    float most = UINT16_MAX;
    return (uint16_t)tli_quantize(own * (1 - (float)outer_strength / most) + (float)outer / most, most);
}

static tli_order_key key_of(const tl_scene *scene, const tli_node *node) {
    tli_order_key key = {.own_serial = node->serial};
    for (const tli_node *leader; (leader = tli_node_find(scene, node->follows)); node = leader)
        key.steps_behind++;
    key.layer = scene->backend->caches.items[tli_node_index(scene, node)].layer;
    key.serial = node->serial;
    return key;
}

static void update_layer(tl_scene *scene, const tli_node *node, uint32_t index) {
    tli_backend *backend = scene->backend;
    tli_cache *cache = &backend->caches.items[index];
    int64_t layer = node->layer + (node->parent ? backend->caches.items[node->parent - 1].layer : 0);
    if (layer == cache->layer && (cache->rank || !node->kind->project)) return;
    cache->layer = layer;
    scene->followers_changed |= backend->has_followers;
    if (node->kind->project) tli_stream_set_key(backend, index, key_of(scene, node));
}

// The parent is up to date.
static void place_in_full(tl_scene *scene, const tli_node *node, uint32_t index) {
    static const tli_basis UNTINTED;
    tli_backend *backend = scene->backend;
    const tli_basis *outer = &UNTINTED;
    tli_affine world = tli_node_local(scene, node);
    float opacity = node->visible ? tli_clamp(node->opacity, 0, 1) * tli_clamp(node->presence, 0, 1) : 0;
    if (node->parent) {
        tli_affine parent = tli_affine_of(backend, node->parent - 1);
        world = tli_affine_within(&parent, &world);
        opacity *= tli_spot_of(backend, node->parent - 1)->opacity;
        outer = tli_basis_of(backend, node->parent - 1);
    }
    uint16_t strength = outer->tint_ba[1];
    *edit_spot(backend, index) = (tli_spot){world.origin, opacity};
    *(tli_basis *)tli_mirror_edit(&backend->bases, index * sizeof(tli_basis), sizeof(tli_basis)) =
        (tli_basis){
            .x = world.x,
            .y = world.y,
            .z = world.z,
            .widening = tli_affine_widening(&world),
            .tint_rg = {tint_within(node->tint.x, outer->tint_rg[0], strength),
                        tint_within(node->tint.y, outer->tint_rg[1], strength)},
            .tint_ba = {tint_within(node->tint.z, outer->tint_ba[0], strength),
                        tint_within(node->tint.w, strength, strength)},
        };
    update_layer(scene, node, index);
    tli_detail_check(scene, index);
}

static void place_origin(tl_scene *scene, const tli_node *node, uint32_t index) {
    tli_backend *backend = scene->backend;
    tl_vec3 origin = tli_motion_of(scene, node)->position;
    if (node->parent) {
        tli_affine parent = tli_affine_of(backend, node->parent - 1);
        origin = tli_affine_point(&parent, origin);
    }
    edit_spot(backend, index)->origin = origin;
}

static void place(tl_scene *scene, tli_node *node, bool in_full) {
    tli_backend *backend = scene->backend;
    uint32_t index = tli_node_index(scene, node);
    if (!backend->damage.all) tli_damage_add(backend, index);
    if (in_full) place_in_full(scene, node, index);
    else place_origin(scene, node, index);
    if (!backend->damage.all) tli_damage_add(backend, index);
    tli_motion_of(scene, node)->changes &= ~(uint32_t)PLACING;
}

static void place_tree(tl_scene *scene, tli_node *root) {
    for (tli_node *node = root; node; node = tli_node_walk(scene, root, node)) {
        bool in_full = tli_motion_of(scene, node)->changes & TLI_RESTYLED;
        place(scene, node, in_full);
        for (tli_node *child = in_full ? tli_node_linked(scene, node->first_child) : NULL; child;
             child = tli_node_linked(scene, child->next))
            tli_motion_of(scene, child)->changes |= TLI_RESTYLED;
    }
}

static tli_node *topmost_changed(const tl_scene *scene, tli_node *node) {
    tli_node *topmost = node;
    while ((node = tli_node_linked(scene, node->parent)))
        if (tli_motion_of(scene, node)->changes & PLACING) topmost = node;
    return topmost;
}

static void order_followers(tl_scene *scene) {
    tli_backend *backend = scene->backend;
    backend->has_followers = scene->followers_changed = false;
    for (uint32_t i = 0; i < scene->nodes.count; i++) {
        const tli_node *node = tli_node_if_live(scene, i);
        if (!node || node->follows.id == 0 || !node->kind->project) continue;
        backend->has_followers = true;
        tli_stream_set_key(backend, i, key_of(scene, node));
    }
}

void tli_place_changed(tl_scene *scene) {
    tli_backend *backend = scene->backend;
    TLI_EACH(const uint32_t, index, &scene->placed) {
        tli_motion *motion = &scene->motions.items[*index];
        if (backend->damage.all && (motion->changes & (PLACING | TLI_IN_TREE)) == TLI_MOVED) {
            edit_spot(backend, *index)->origin = motion->position; // one of a crowd, whose node is not read
            motion->changes &= ~(uint32_t)TLI_MOVED;
        } else if (motion->changes & PLACING) {
            place_tree(scene, topmost_changed(scene, tli_node_at(scene, *index)));
        }
    }
    scene->placed.count = 0;
    if (scene->followers_changed) order_followers(scene);
}
