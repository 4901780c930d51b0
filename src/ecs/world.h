// The inside of a world, shared by the files of this layer and by the app.
#pragma once

#include "base/map.h"
#include "base/spin.h"
#include "ecs/entities.h"
#include "ecs/hierarchy.h"
#include "ecs/history.h"
#include "ecs/names.h"
#include "ecs/table.h"
#include "ecs/types.h"

#include <talus/error.h>

enum { TLI_NOWHERE, TLI_EMPTY_TABLE, TLI_EDGE_BITS = 9, TLI_RECENT_QUERIES = 64 };

// Remembers that adding or removing some types leads from one table to another.
typedef struct tli_table_edge {
    uint64_t types; // up to five ids, and the top bit for a removal
    const tli_table *from;
    tli_table *to;
} tli_table_edge;

typedef struct tli_resource {
    tli_aligned memory; // an adopted resource has `data` alone
    void (*drop)(void *resource);
    uint64_t rank; // the highest is dropped first
    uint32_t borrows, insertions;
    bool is_pinned; // Talus relies on it, so it lasts as long as the world
    void *user;     // its type's, for `drop`
} tli_resource;

// Who cares about a type in one world.
typedef struct tli_interest {
    bool is_tracked, is_observed;
    tli_table *first_tracked; // the rest follow through their histories
} tli_interest;

// Hears of the components of observed types, in the middle of a change, so it may only take notes.
typedef struct tli_component_listener {
    void (*added)(tl_world *world, tl_entity entity, tl_type *type);
    // It takes the value over, and must see to its drop.
    void (*removed)(tl_world *world, tl_entity entity, tl_value value);
} tli_component_listener;

struct tl_world {
    tli_entities entities;
    TLI_ARRAY(tli_table *) tables;
    // Loops and drop hooks under way. While there are any, entities may not move.
    uint32_t holds;
    // Changes when an entity, or memory that a chunk points to, moves after a query has seen it.
    uint64_t version;
    tli_table *last_touched;
    uint64_t records_moved_at; // a version
    tli_map tables_by_hash;
    TLI_ARRAY(struct tli_query *) queries;
    tli_map queries_by_hash;                              // to an index
    struct tli_query *recent_queries[TLI_RECENT_QUERIES]; // by the address of the terms that asked for each

    uint32_t child_of_id;
    tli_hierarchy hierarchy;
    tli_names names;
    TLI_ARRAY(tli_interest) interests; // by type id
    uint64_t era;                      // see history.h
    const tli_component_listener *listener;
    // If set, hears of each component that is inserted or removed on the long path of care.h.
    void (*note_edit)(tl_world *world, tl_entity entity, uint32_t type);

    TLI_ARRAY(tli_resource) resources; // by type id
    uint64_t resource_version;         // changes whenever a resource's address does
    bool dropping_resource;

    // Several threads are reading. They take the lock to make or refresh a query.
    bool shared;
    tli_spin lock;
    tl_app *app; // the owner, or NULL

    tli_table_edge edges[1 << TLI_EDGE_BITS];
};

static inline tli_table *tli_world_table(const tl_world *world, uint64_t record) {
    return world->tables.items[tli_record_table(record)];
}

// The table TLI_NOWHERE, which has no types, for an entity that is not alive.
static inline tli_table *tli_world_table_of(const tl_world *world, tl_entity entity) {
    return tli_world_table(world, tli_entities_find(&world->entities, entity));
}

// tl_world_get for a caller that will not write, so that change detection need not look.
static inline const void *tli_world_read(const tl_world *world, tl_entity entity, uint32_t type) {
    uint64_t record = tli_entities_find(&world->entities, entity);
    const tli_column *column = tli_table_column(tli_world_table(world, record), type);
    return column ? tli_column_at(column, tli_record_row(record)) : NULL;
}

// Whether the world keeps an index of the type's values, so that they change by insert alone.
static inline bool tli_type_is_indexed(uint32_t type) {
    return type == TLI_TYPE_ID(tl_child_of) || type == TLI_TYPE_ID(tl_name);
}

static inline tli_interest tli_world_interest(const tl_world *world, uint32_t type) {
    return type < world->interests.count ? world->interests.items[type] : (tli_interest){0};
}

// Has the listener told of each component of a type that is added or removed from now on.
bool tli_world_observe(tl_world *world, uint32_t type, const tli_component_listener *listener);

void tli_world_note_touch(tl_world *world, tli_table *table);

// Says that a table's rows are about to move.
static inline void tli_world_touch(tl_world *world, tli_table *table) {
    if (table->care & TLI_CARE_SEEN) tli_world_note_touch(world, table);
}

// Says that a query has caught up with every table, and gives the version that it saw.
uint64_t tli_world_see(tl_world *world);

// Sets the error for a NULL or held world, and returns false. `verb` is what was asked for.
bool tli_world_refuse(const tl_world *world, const char *verb);

static inline bool tli_world_may(const tl_world *world, const char *verb) {
    return (world && !world->holds) || tli_world_refuse(world, verb);
}

// NULL if the world has none of this type.
static inline tli_resource *tli_world_resource(const tl_world *world, uint32_t type) {
    bool is_there = type < world->resources.count && world->resources.items[type].memory.data;
    return is_there ? &world->resources.items[type] : NULL;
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

// Makes room for `more` ids, as tli_entities_prepare does.
bool tli_world_prepare_ids(tl_world *world, size_t more);
// Makes room for `more` rows, as tli_table_grow does.
bool tli_world_grow(tl_world *world, tli_table *table, size_t more, tl_value *values, size_t count);
