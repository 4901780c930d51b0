// The inside of a query. It learns of each matching table as that is made, so that using it never allocates,
// unless it watches for changes.
#pragma once

#include "ecs/world.h"

#include <talus/query.h>

typedef struct tli_term {
    uint16_t kind, type;
} tli_term;

// A table that the query matches, as it stood when the query last looked.
typedef struct tli_match {
    tli_table *table;
    uint32_t count;
    uint32_t chunk; // its index, if it has rows
} tli_match;

// The eras whose changes a query matches. A system's watch moves on each time that the system runs, and its
// narrowed queries share it. Any other moves on with each loop.
typedef struct tli_watch {
    uint64_t after, until;
    bool is_systems;
    uint32_t loops; // under way, for one that is not a system's
} tli_watch;

typedef struct tli_query {
    tl_query public;
    tl_world *world;
    _Atomic uint64_t version; // the world's when the chunks were made; always zero with a watch
    size_t entity_count;
    TLI_ARRAY(tl_chunk) chunks; // with room for one a match
    TLI_ARRAY(tli_match) matches;
    uint64_t counted_at; // the world's version when `entity_count` and the matches were right
    bool needs_layout;   // the matches do not know their chunks
    bool sees_disabled;

    bool uses_history;       // by one of the next two
    uint32_t tracked_writes; // a bit for each term that writes a tracked type
    tli_watch *watch;        // NULL without a `changed` or `added` term
    tli_watch own_watch;
    uint64_t chunked_until;

    struct tli_query *first_narrowed, *next_narrowed;
    struct tli_query *same_hash; // the next whose terms hash alike
    size_t column_count;         // the declared terms; those of narrowing follow them
    size_t term_count;
    tli_term terms[2 * TL_MAX_TERMS];
} tli_query;

static inline bool tli_term_watches(tli_term term) {
    return term.kind == TL_TERM_CHANGED || term.kind == TL_TERM_ADDED;
}

// ---- query.c ----

// tl_world_query for a system's parameter. One that watches for changes is the system's alone.
tli_query *tli_query_for_system(tl_world *world, const tl_term *terms);
void tli_query_free(tli_query *query);

// A new table joins the queries in two steps, so that it joins all that match or none.
bool tli_queries_make_room(tl_world *world, const tli_table *table);
void tli_queries_add_table(tl_world *world, tli_table *table);

bool tli_query_matches(const tli_query *query, const tli_table *table);
void tli_query_find_tracked_writes(tli_query *query);

// Whether one query writes a component that the other uses, for an entity that both could match.
// Sets `*type` to that component's id.
bool tli_queries_collide(const tli_query *a, const tli_query *b, uint32_t *type);
// Whether one query writes a type whose changes the other watches.
bool tli_query_feeds(const tli_query *writer, const tli_query *watcher);
bool tli_query_writes(const tli_query *query);
bool tli_query_names(const tli_query *query, uint32_t type);

// ---- chunks.c ----

bool tli_query_make_chunks(tli_query *query);

static inline bool tli_query_is_fresh(tli_query *query) {
    return atomic_load_explicit(&query->version, memory_order_acquire) == query->world->version;
}

// Brings `chunks` and `entity_count` up to date. Only a query with a watch can fail, for want of memory.
static inline bool tli_query_refresh(tli_query *query) {
    return tli_query_is_fresh(query) || tli_query_make_chunks(query);
}

// The same for the count alone, of a query without a watch.
size_t tli_query_recount(tli_query *query);

void tli_query_fill_chunk(const tli_query *query, const tli_table *table, uint32_t row, size_t count,
                          tl_chunk *chunk);
// The part of one of the query's chunks that starts at its row `first`.
void tli_query_slice(const tli_query *query, const tl_chunk *chunk, size_t first, size_t count,
                     tl_chunk *slice);

// ---- watch.c ----

// Whether neither a system nor a loop holds the watch still.
static inline bool tli_watch_is_idle(const tli_query *query) {
    return !query->watch->is_systems && !query->watch->loops && !query->world->shared;
}

// Takes in the changes up to now.
void tli_watch_extend(tli_query *query);
bool tli_watch_make_chunks(tli_query *query);
bool tli_watch_passes(const tli_query *query, tli_table *table, uint32_t row);

// ---- loops.c ----

// Says that the tracked columns of its `write` terms may have changed.
void tli_query_mark_written(const tli_query *query);

static inline void tli_world_lock(tl_world *world) {
    if (world->shared) tli_spin_lock(&world->lock);
}

static inline void tli_world_unlock(tl_world *world) {
    if (world->shared) tli_spin_unlock(&world->lock);
}
