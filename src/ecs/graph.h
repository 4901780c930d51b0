// Which table an entity goes to when it gains or loses types. Tables are made on first need.
#pragma once

#include "ecs/world.h"

// Makes the two tables that every world has.
bool tli_graph_start(tl_world *world);

// These give NULL with the error set. The types of a result are registered.
tli_table *tli_graph_find_adding(tl_world *world, const tli_table *from, const tl_value *values,
                                 size_t count);
tli_table *tli_graph_find_removing(tl_world *world, const tli_table *from, uint32_t type);

#define TLI_EDGE_REMOVAL ((uint64_t)1 << 63)

// The key of the edge that adds `values`, or 0 if they are too many or one is new.
static TL__INLINE uint64_t tli_edge_key(const tl_value *values, size_t count) {
    if (count > 63 / TLI_TYPE_BITS || !values) return 0;
    uint64_t key = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint32_t id = values[i].type ? tli_type_cached_id(values[i].type) : 0;
        if (!id) return 0;
        key = key << TLI_TYPE_BITS | id;
    }
    return key;
}

static TL__INLINE tli_table_edge *tli_edge_place(tl_world *world, const tli_table *from, uint64_t key) {
    return &world->edges[(key + ((uint64_t)from->index << 28)) * 0x9E3779B97F4A7C15u >> (64 - TLI_EDGE_BITS)];
}

static TL__INLINE tli_table *tli_graph_add(tl_world *world, const tli_table *from, const tl_value *values,
                                           size_t count) {
    uint64_t key = tli_edge_key(values, count);
    const tli_table_edge *edge = tli_edge_place(world, from, key);
    if (edge->types == key && edge->from == from) return edge->to;
    return tli_graph_find_adding(world, from, values, count);
}

static TL__INLINE tli_table *tli_graph_remove(tl_world *world, const tli_table *from, uint32_t type) {
    const tli_table_edge *edge = tli_edge_place(world, from, TLI_EDGE_REMOVAL | type);
    if (edge->types == (TLI_EDGE_REMOVAL | type) && edge->from == from) return edge->to;
    return tli_graph_find_removing(world, from, type);
}
