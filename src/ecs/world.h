// The inside of a world, shared by the files of this layer and by the app.
#pragma once

#include "base/map.h"
#include "base/spin.h"
#include "ecs/entities.h"
#include "ecs/table.h"
#include "ecs/types.h"

#include <talus/error.h>

enum { TLI_NOWHERE, TLI_EMPTY_TABLE, TLI_EDGE_BITS = 9 };

// Remembers that adding or removing some types leads from one table to another.
typedef struct tli_edge {
    uint64_t types; // up to five ids, and the top bit for a removal
    const tli_table *from;
    tli_table *to;
} tli_edge;

typedef struct tli_resource {
    tli_aligned memory; // an adopted resource has `data` alone
    void (*drop)(void *resource);
    uint64_t rank; // the highest is dropped first
    uint32_t borrows;
    bool is_pinned; // Talus relies on it, so it lasts as long as the world
} tli_resource;

struct tl_world {
    tli_entities entities;
    TLI_ARRAY(tli_table *) tables;
    // Loops and drop hooks under way. While there are any, entities may not move.
    uint32_t holds;
    // Changes whenever an entity, or memory that a chunk points to, moves.
    uint64_t version;
    tli_map tables_by_hash;
    TLI_ARRAY(struct tli_query *) queries;

    TLI_ARRAY(tli_resource) resources; // by type id
    uint64_t resource_version;         // changes whenever a resource's address does
    bool dropping_resource;

    // Several threads are reading. They take the lock to make or refresh a query.
    bool shared;
    tli_spin lock;
    tl_app *app; // the owner, or NULL

    tli_edge edges[1 << TLI_EDGE_BITS];
};

static inline tli_table *tli_world_table(const tl_world *world, uint64_t record) {
    return world->tables.items[tli_record_table(record)];
}

// Sets the error for a NULL or held world, and returns false. `verb` is what was asked for.
bool tli_world_refuse(const tl_world *world, const char *verb);

static inline bool tli_world_may(const tl_world *world, const char *verb) {
    return (world && !world->holds) || tli_world_refuse(world, verb);
}

// Keeps a resource, if it is there, from being removed.
void tli_world_pin(tl_world *world, tl_type *type);

// Checks every invariant of a world, in a build that validates.
void tli_world_validate(const tl_world *world);

// The first step of tl_world_free.
void tli_world_drop_entities(tl_world *world);
void tli_world_drop_resources(tl_world *world);

// tl_world_spawn for an id that commands reserved.
bool tli_world_spawn_reserved(tl_world *world, tl_entity entity, const tl_value *values, size_t count);
// Gives up a reserved id that will not be spawned.
void tli_world_cancel(tl_world *world, tl_entity entity);

// Makes room for `more` rows, as tli_table_grow does.
bool tli_world_grow(tl_world *world, tli_table *table, size_t more, tl_value *values, size_t count);
