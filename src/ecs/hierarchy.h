// The index behind tl_child_of: who is whose child, and in what order. A world with no children has none.
#pragma once

#include "ecs/ring.h"

#include <talus/hierarchy.h>

typedef struct tli_relatives {
    tli_member parent, first_child;
} tli_relatives;

typedef struct tli_hierarchy {
    TLI_ARRAY(tli_relatives) relatives;
    TLI_ARRAY(tli_ring_link) siblings;
    uint64_t version; // changes whenever an entity gains or loses a parent
} tli_hierarchy;

static inline tli_relatives tli_relatives_of(const tli_hierarchy *hierarchy, tli_member member) {
    return member < hierarchy->relatives.count ? hierarchy->relatives.items[member] : (tli_relatives){0};
}

// Checks the parents of `count` new entities, or the one of a living `child`, and makes room to attach them.
bool tli_hierarchy_admit(tl_world *world, tl_entity child, const tl_child_of *parents, size_t count);

// A child that is attached to the parent that it has keeps its place.
void tli_hierarchy_attach(tli_hierarchy *hierarchy, tli_member child, tli_member parent);
// Does nothing to a root.
void tli_hierarchy_detach(tli_hierarchy *hierarchy, tli_member child);

// Steps of a walk under `root` that visits parents first. Both give zero at its end.
tli_member tli_hierarchy_next(const tli_hierarchy *hierarchy, tli_member root, tli_member at);
tli_member tli_hierarchy_skip_children(const tli_hierarchy *hierarchy, tli_member root, tli_member at);
