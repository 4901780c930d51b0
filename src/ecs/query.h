// The inside of a query. It learns of each matching table as that is made, so that using it never allocates.
#pragma once

#include "ecs/world.h"

#include <talus/query.h>

typedef struct tli_term {
    uint16_t kind, type;
} tli_term;

typedef struct tli_query {
    tl_query public;
    tl_world *world;
    _Atomic uint64_t version; // the world's when the chunks were made
    size_t entity_count;
    TLI_ARRAY(tl_chunk) chunks; // with room for one a table
    TLI_ARRAY(const tli_table *) tables;
    struct tli_query *first_narrowed, *next_narrowed;
    size_t column_count; // the declared terms; those of narrowing follow them
    size_t term_count;
    tli_term terms[2 * TL_MAX_TERMS];
} tli_query;

void tli_query_free(tli_query *query);

// A new table joins the queries in two steps, so that it joins all that match or none.
bool tli_queries_make_room(tl_world *world, const tli_table *table);
void tli_queries_add_table(tl_world *world, const tli_table *table);

bool tli_query_matches(const tli_query *query, const tli_table *table);

// Whether one query writes a component that the other uses, for an entity that both could match.
// Sets `*type` to that component's id.
bool tli_queries_collide(const tli_query *a, const tli_query *b, uint32_t *type);
bool tli_query_writes(const tli_query *query);

void tli_query_make_chunks(tli_query *query);

// Brings `chunks` and `entity_count` up to date.
static inline void tli_query_refresh(tli_query *query) {
    if (atomic_load_explicit(&query->version, memory_order_acquire) != query->world->version)
        tli_query_make_chunks(query);
}

// The part of one of the query's chunks that starts at row `first`.
void tli_query_slice(const tli_query *query, const tl_chunk *chunk, size_t first, size_t count,
                     tl_chunk *slice);

static inline void tli_world_lock(tl_world *world) {
    if (world->shared) tli_spin_lock(&world->lock);
}

static inline void tli_world_unlock(tl_world *world) {
    if (world->shared) tli_spin_unlock(&world->lock);
}
