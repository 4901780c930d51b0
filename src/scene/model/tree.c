// Parents and children, and the transforms that pass between them. Nothing recurses, so any depth works.
#include "scene/model/model.h"
#include "scene/model/view.h"

tli_node *tli_node_walk(const tl_scene *scene, const tli_node *root, const tli_node *node) {
    if (node->first_child) return tli_node_linked(scene, node->first_child);
    while (node != root && !node->next) node = tli_node_at(scene, node->parent - 1);
    return node == root ? NULL : tli_node_linked(scene, node->next);
}

static const tli_node *first_part_from(const tl_scene *scene, uint32_t link) {
    const tli_node *node = tli_node_linked(scene, link);
    while (node && !node->is_part) node = tli_node_linked(scene, node->next);
    return node;
}

const tli_node *tli_next_part(const tl_scene *scene, const tli_node *owner, const tli_node *part) {
    const tli_node *next = first_part_from(scene, part->first_child);
    for (; !next && part != owner; part = tli_node_linked(scene, part->parent))
        next = first_part_from(scene, part->next);
    return next;
}

tl_drawable tli_scene_next_part(const tl_scene *scene, tl_drawable owner, tl_drawable part) {
    const tli_node *root = tli_node_find(scene, owner), *node = tli_node_find(scene, part);
    return tli_node_handle(scene, root && node && root->has_parts ? tli_next_part(scene, root, node) : NULL);
}

void tli_node_detach(tl_scene *scene, tli_node *node) {
    tli_node *parent = tli_node_linked(scene, node->parent);
    if (!parent) return;
    *(node->previous ? &tli_node_at(scene, node->previous - 1)->next : &parent->first_child) = node->next;
    *(node->next ? &tli_node_at(scene, node->next - 1)->previous : &parent->last_child) = node->previous;
    node->parent = node->previous = node->next = 0;
}

static void attach(tl_scene *scene, tli_node *node, tli_node *parent) {
    uint32_t link = tli_node_index(scene, node) + 1;
    node->parent = tli_node_index(scene, parent) + 1;
    node->previous = parent->last_child;
    *(node->previous ? &tli_node_at(scene, node->previous - 1)->next : &parent->first_child) = link;
    parent->last_child = link;
    tli_head_of(scene, node)->in_tree = true;
    tli_head_of(scene, parent)->in_tree = true;
}

bool tli_node_is_within(const tl_scene *scene, const tli_node *node, const tli_node *root) {
    if (!root->first_child) return node == root;
    while (node && node != root) node = tli_node_linked(scene, node->parent);
    return node != NULL;
}

bool tli_scene_is_within(const tl_scene *scene, tl_drawable drawable, tl_drawable root) {
    const tli_node *top = tli_node_find(scene, root);
    return top && tli_node_is_within(scene, tli_node_find(scene, drawable), top);
}

bool tl_set_parent(tl_scene *scene, tl_drawable drawable, tl_drawable parent) {
    tli_node *node = tli_node_to_change(scene, drawable, __func__), *adopter = tli_node_find(scene, parent);
    if (!node) return false;
    if (!adopter && parent.id != 0) return tli_fail_stale(scene, parent, __func__);
    if (adopter == tli_node_linked(scene, node->parent)) return true;
    if (node->is_part)
        return tl_fail(TL_ERROR_CONFLICT,
                       "%s: %s stays with its owner; move it, or morph it into another drawable", __func__,
                       tli_name_node(node).text);
    if (adopter && tli_node_is_within(scene, adopter, node))
        return tl_fail(TL_ERROR_CONFLICT, "%s: %s would descend from itself through %s; pick another parent",
                       __func__, tli_name_node(node).text, tli_name_node(adopter).text);
    tli_node_detach(scene, node);
    if (adopter) attach(scene, node, adopter);
    tli_node_touch(scene, node, TLI_NEW_PLACE);
    return true;
}

static tl_drawable handle_of_link(const tl_scene *scene, uint32_t link) {
    return tli_node_handle(scene, tli_node_linked(scene, link));
}

tl_drawable tl_get_parent(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    return handle_of_link(scene, node ? node->parent : 0);
}

size_t tl_list_children(const tl_scene *scene, tl_drawable drawable, tl_drawable *children, size_t capacity) {
    const tli_node *node = tli_node_find(scene, drawable);
    size_t count = 0;
    for (node = node ? tli_node_linked(scene, node->first_child) : NULL; node;
         node = tli_node_linked(scene, node->next)) {
        if (node->is_part) continue;
        if (children && count < capacity) children[count] = tli_node_handle(scene, node);
        count++;
    }
    return count;
}

tl_drawable tli_scene_owner(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    return tli_node_handle(scene, node ? tli_node_owner(scene, node) : NULL);
}

tl_drawable tli_scene_first_child(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    return handle_of_link(scene, node ? node->first_child : 0);
}

tl_drawable tli_scene_next_sibling(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    return handle_of_link(scene, node ? node->next : 0);
}

bool tli_scene_order_after(tl_scene *scene, tl_drawable drawable, tl_drawable other) {
    tli_node *node = tli_node_find(scene, drawable);
    other = tli_scene_owner(scene, other);
    tli_node *leader = tli_node_find(scene, other);
    if (!node || !leader) return true;
    if (leader->follower_count + 1 == TLI_MOST_FOLLOWERS)
        return tl_fail(TL_ERROR_LIMIT, "%s has been morphed %d times, which is the most",
                       tli_name_node(leader).text, TLI_MOST_FOLLOWERS - 1);
    if (!node->follows.id && !tli_array_push(&scene->followers, drawable)) return false;
    node->follower_number = ++leader->follower_count;
    node->follows = other;
    tli_node_touch(scene, node, TLI_RELAYERED);
    return true;
}

bool tli_scene_is_follower(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    return node && node->follows.id;
}

static tli_affine pinned(const tl_scene *scene, tl_pin pin, const tli_affine *local) {
    tli_view view = tli_pinned_view_of(scene);
    float pixel = view.pixels > 0 ? 1 / view.pixels : 0, unit = pin.in_pixels ? pixel : 1;
    tli_affine frame = {{unit, 0, 0},
                        {0, unit, 0},
                        {0, 0, unit},
                        {pin.anchor.x * view.size.x * pixel / 2, pin.anchor.y * view.height / 2, 0}};
    return tli_affine_within(&frame, local);
}

tli_affine tli_node_stance(const tli_node *node) {
    tl_quat q = node->rotation;
    tl_vec3 x = {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w), 2 * (q.x * q.z - q.y * q.w)};
    tl_vec3 y = {2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.x * q.w)};
    tl_vec3 z = {2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w), 1 - 2 * (q.x * q.x + q.y * q.y)};
    tl_vec3 scale = node->scale;
    return (tli_affine){tli_times(x, scale.x), tli_times(y, scale.y), tli_times(z, scale.z), {0, 0, 0}};
}

tli_affine tli_node_local(const tl_scene *scene, const tli_node *node) {
    tli_affine local = tli_node_stance(node);
    local.origin = tli_head_of(scene, node)->position;
    return tli_node_has_pin(node) ? pinned(scene, node->effects->pin, &local) : local;
}

tli_affine tli_scene_local(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    return node ? tli_node_local(scene, node) : (tli_affine){0};
}

tli_affine tli_node_world(const tl_scene *scene, const tli_node *node) {
    tli_affine world = tli_node_local(scene, node);
    while ((node = tli_node_linked(scene, node->parent))) {
        tli_affine outer = tli_node_local(scene, node);
        world = tli_affine_within(&outer, &world);
    }
    return world;
}

tli_affine tli_node_outer(const tl_scene *scene, const tli_node *node) {
    tli_affine parent =
        node->parent ? tli_node_world(scene, tli_node_at(scene, node->parent - 1)) : TLI_IDENTITY;
    if (!tli_node_has_pin(node)) return parent;
    tli_affine frame = pinned(scene, node->effects->pin, &TLI_IDENTITY);
    return tli_affine_within(&parent, &frame);
}

float tli_node_unit(const tl_scene *scene, const tli_node *node) {
    for (; scene->has_effects && node; node = tli_node_linked(scene, node->parent))
        if (tli_node_has_pin(node)) return pinned(scene, node->effects->pin, &TLI_IDENTITY).x.x;
    return 1;
}

tl_mat4 tl_get_transform(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    if (!node) return (tl_mat4){0};
    tli_affine world = tli_node_world(scene, node);
    return tli_affine_to_matrix(&world);
}

tli_affine tli_scene_to_frame(const tl_scene *scene, tl_vec3 near) {
    tli_view view = tli_view_of(scene);
    float farness = tli_max(1 - tli_dot(tli_sub(near, view.target), view.back) * view.nearness, 1e-3f);
    float unit = farness * view.height / tli_pinned_view_of(scene).height;
    tli_affine to_frame;
    tli_affine_invert((tli_affine){tli_times(view.right, unit), tli_times(view.up, unit),
                                   tli_times(view.back, unit), view.target},
                      &to_frame);
    return to_frame;
}

tli_affine tli_node_world_for(const tl_scene *scene, const tli_node *node, bool is_pinned) {
    tli_affine world = tli_node_world(scene, node);
    if (tli_node_is_pinned(scene, node) == is_pinned) return world;
    tli_affine across = tli_scene_to_frame(scene, is_pinned ? world.origin : scene->camera.target);
    if (!is_pinned) tli_affine_invert(across, &across);
    return tli_affine_within(&across, &world);
}

// Within one family it is exact, and stays the same while the family moves.
bool tli_node_seen_by(const tl_scene *scene, const tli_node *node, const tli_node *viewer,
                      tli_affine *space) {
    const tli_node *parent = tli_node_linked(scene, viewer->parent), *at = node;
    for (*space = TLI_IDENTITY; !tli_node_has_pin(at) && at != parent;) {
        tli_affine local = tli_node_local(scene, at);
        *space = tli_affine_within(&local, space);
        at = tli_node_linked(scene, at->parent);
        if (!at) break;
    }
    if (at == parent && !tli_node_has_pin(viewer)) return true;
    tli_affine world = tli_node_world_for(scene, node, tli_node_is_pinned(scene, viewer)), inverse;
    if (!tli_affine_invert(tli_node_outer(scene, viewer), &inverse)) return false;
    *space = tli_affine_within(&inverse, &world);
    return true;
}
