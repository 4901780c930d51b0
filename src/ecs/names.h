// The index behind tl_name. Entities whose names hash alike lie on one ring, in the order named.
#pragma once

#include "base/map.h"
#include "ecs/ring.h"

#include <talus/hierarchy.h>

typedef struct tli_names {
    tli_map rings; // from a hash to the first member
    TLI_ARRAY(tli_ring_link) links;
    TLI_ARRAY(uint64_t) hashes;
} tli_names;

// Checks the names of `count` entities, and makes room to add them. NULL stands for empty names.
bool tli_names_admit(tl_world *world, const tl_name *names, size_t count);

// An entity that gets the name that it has keeps its place.
void tli_names_set(tli_names *names, tli_member member, const tl_name *name);
// Does nothing to an entity without a name.
void tli_names_forget(tli_names *names, tli_member member);
