#include "ecs/world.h"

static tli_member next_sibling(const tli_hierarchy *hierarchy, tli_member child) {
    tli_member parent = tli_relatives_of(hierarchy, child).parent;
    if (!parent) return 0;
    return tli_ring_next(hierarchy->siblings.items, hierarchy->relatives.items[parent].first_child, child);
}

tli_member tli_hierarchy_skip_children(const tli_hierarchy *hierarchy, tli_member root, tli_member at) {
    for (; at && at != root; at = tli_relatives_of(hierarchy, at).parent) {
        tli_member sibling = next_sibling(hierarchy, at);
        if (sibling) return sibling;
    }
    return 0;
}

tli_member tli_hierarchy_next(const tli_hierarchy *hierarchy, tli_member root, tli_member at) {
    tli_member child = tli_relatives_of(hierarchy, at).first_child;
    return child ? child : tli_hierarchy_skip_children(hierarchy, root, at);
}

// Climbs from `member`, but for no more steps than `root` has descendants. So it is quick where either tree
// is small, and a deep chain can be put together in any order.
static bool lies_within(const tli_hierarchy *hierarchy, tli_member root, tli_member member) {
    for (tli_member counted = root; counted && member;
         counted = tli_hierarchy_next(hierarchy, root, counted)) {
        if (member == root) return true;
        member = tli_relatives_of(hierarchy, member).parent;
    }
    return false;
}

static bool check_parent(const tl_world *world, tl_entity child, tl_entity parent) {
    if (!parent.id)
        return tl_fail(TL_ERROR_ARGUMENT, "tl_child_of names no parent; remove it to make an entity a root");
    if (!tl_world_alive(world, parent))
        return tl_fail(TL_ERROR_STALE, "tl_child_of names the parent %#llx, which is not alive",
                       (unsigned long long)parent.id);
    if (child.id && lies_within(&world->hierarchy, tli_member_of(child), tli_member_of(parent)))
        return tl_fail(TL_ERROR_CONFLICT,
                       "entity %#llx cannot be a child of %#llx, which is itself or one of its descendants",
                       (unsigned long long)child.id, (unsigned long long)parent.id);
    return true;
}

bool tli_hierarchy_admit(tl_world *world, tl_entity child, const tl_child_of *parents, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!check_parent(world, child, parents ? parents[i].parent : (tl_entity){0})) return false;
    size_t members = 1 + world->entities.issued + count;
    return tli_array_extend(&world->hierarchy.siblings, members) &&
           tli_array_extend(&world->hierarchy.relatives, members);
}

void tli_hierarchy_detach(tli_hierarchy *hierarchy, tli_member child) {
    tli_member parent = tli_relatives_of(hierarchy, child).parent;
    if (!parent) return;
    tli_member *first = &hierarchy->relatives.items[parent].first_child;
    *first = tli_ring_remove(hierarchy->siblings.items, *first, child);
    hierarchy->relatives.items[child].parent = 0;
    hierarchy->version++;
}

void tli_hierarchy_attach(tli_hierarchy *hierarchy, tli_member child, tli_member parent) {
    if (hierarchy->relatives.items[child].parent == parent) return;
    tli_hierarchy_detach(hierarchy, child);
    tli_member *first = &hierarchy->relatives.items[parent].first_child;
    *first = tli_ring_append(hierarchy->siblings.items, *first, child);
    hierarchy->relatives.items[child].parent = parent;
    hierarchy->version++;
}

tl_entity tl_world_parent(const tl_world *world, tl_entity entity) {
    if (!tl_world_alive(world, entity)) return (tl_entity){0};
    tli_member parent = tli_relatives_of(&world->hierarchy, tli_member_of(entity)).parent;
    return tli_member_entity(&world->entities, parent);
}

tl_entity tl_world_first_child(const tl_world *world, tl_entity parent) {
    if (!tl_world_alive(world, parent)) return (tl_entity){0};
    tli_member child = tli_relatives_of(&world->hierarchy, tli_member_of(parent)).first_child;
    return tli_member_entity(&world->entities, child);
}

tl_entity tl_world_next_sibling(const tl_world *world, tl_entity child) {
    if (!tl_world_alive(world, child)) return (tl_entity){0};
    return tli_member_entity(&world->entities, next_sibling(&world->hierarchy, tli_member_of(child)));
}

tl_entity tl_world_next_descendant(const tl_world *world, tl_entity root, tl_entity entity) {
    if (!tl_world_alive(world, root) || !tl_world_alive(world, entity)) return (tl_entity){0};
    tli_member next = tli_hierarchy_next(&world->hierarchy, tli_member_of(root), tli_member_of(entity));
    return tli_member_entity(&world->entities, next);
}
