// All the mesh entities, or all the line entities. They are spawned in batches and never despawned: one that
// a drawable gives up is kept for the next. So each stays in its row of its table, and is known by that.
#pragma once

#include "scene/sync/components.h"
#include "scene/sync/mirror.h"

// Entities that are linked by their tli_sibling.
typedef struct {
    uint32_t first; // a row plus one, or zero
    uint32_t count;
} tli_chain;

typedef struct {
    tl_world *world;
    tli_mirror mirror; // of the meshes or the lines
    uint32_t count;
    tli_chain spare;
    bool is_of_lines;

    // The columns, as of the last batch.
    tli_quad_entity *meshes;
    tli_mesh_source *sources;
    tli_line *lines;
    tli_color *colors;
    tli_transform *transforms;
    tli_sibling *siblings;
} tli_stock;

static inline size_t tli_stock_used(const tli_stock *stock) { return stock->count - stock->spare.count; }
static inline size_t tli_stock_limit(const tli_stock *stock) { return stock->mirror.limit / TLI_QUAD_SIZE; }

// Makes sure of this many spare entities, as far as the limit allows. False if memory runs out.
bool tli_stock_reserve(tli_stock *stock, size_t spare);

// Gives a chain this many entities, from and to the spare ones, of which there are enough.
void tli_stock_resize(tli_stock *stock, tli_chain *chain, uint32_t count);

tl_bytes tli_stock_bytes(const tli_stock *stock);
