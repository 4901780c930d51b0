// Finds the drawables whose boxes a ray meets. Most are in a tree. Those that have changed since it was built
// are looked at one by one, until that has cost as much as building it again.
#pragma once

#include "scene/pick/ray.h"
#include "scene/sync/sync.h"

typedef struct {
    tl_bounds box;
    uint32_t drawable;
} tli_pick_leaf;

// A branch is a stretch of the leaves, and its halves are its children.
typedef struct {
    TLI_ARRAY(tli_pick_leaf) leaves;
    TLI_ARRAY(tl_bounds) branches; // each at the place where its second half starts
} tli_pick_tree;

// All zero is empty. Each pair has the scene's first, and then the pinned drawables'.
typedef struct {
    tli_pick_tree trees[2];
    size_t debt; // how often a drawable outside the trees was looked at, though it had not changed
} tli_pick_index;

// False without memory.
bool tli_pick_index_update(tli_pick_index *index, tli_sync *sync);
void tli_pick_index_release(tli_pick_index *index);

typedef void tli_pick_visit(void *user, uint32_t drawable);

// Returns how many boxes it tested.
size_t tli_pick_index_search(const tli_pick_index *index, const tli_sync *sync, const tli_ray rays[2],
                             tli_pick_visit *visit, void *user);
