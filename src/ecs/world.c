// A world's life, and looking into it.
#include "ecs/world.h"

#include "ecs/dormancy.h"
#include "ecs/graph.h"
#include "ecs/query.h"

// Up front, so that asking for their ids later cannot fail.
static bool register_own_types(void) {
    return TLI_TYPE_ID(tl_child_of) && TLI_TYPE_ID(tl_name) && TLI_TYPE_ID(tl_disabled) &&
           tli_type_id(&tli_dormant);
}

tl_world *tl_world_new(void) {
    if (!register_own_types()) return NULL;
    tl_world *world = tl_alloc_zeroed(1, sizeof *world);
    if (!world) return NULL;
    world->version = world->resource_version = world->era = 1;
    world->child_of_id = TLI_TYPE_ID(tl_child_of);
    if (tli_graph_start(world)) return world;
    tl_world_free(world);
    return NULL;
}

static void free_indices(tl_world *world) {
    tli_array_free(&world->hierarchy.relatives);
    tli_array_free(&world->hierarchy.siblings);
    tli_array_free(&world->names.links);
    tli_array_free(&world->names.hashes);
    tli_map_free(&world->names.rings);
}

// The indices go first, so that no `drop` is led to an entity that has ended.
void tli_world_drop_entities(tl_world *world) {
    tli_world_validate(world);
    free_indices(world);
    world->holds++;
    TLI_EACH(tli_table *, item, &world->tables) {
        for (tli_table *table = *item; table->care & TLI_CARE_DROPS && table->count; table->count--) {
            tli_table_drop_row(table, table->count - 1);
            world->entities.records.items[table->slots[table->count - 1]] = 0;
            tli_world_touch(world, table);
        }
    }
    TLI_EACH(tli_table *, table, &world->tables) {
        tli_world_touch(world, *table);
        (*table)->count = 0;
    }
    for (size_t i = 0; i < world->entities.records.count; i++) world->entities.records.items[i] = 0;
    world->entities.first_free = 0;
    world->entities.alive = 0;
    world->holds--;
}

void tl_world_free(tl_world *world) {
    if (!world || !tli_world_may(world, "free the world")) return;
    if (world->app) {
        tl_fail(TL_ERROR_STATE, "this world belongs to an app; tl_app_free frees both");
        return;
    }
    tli_world_drop_entities(world);
    world->holds++;
    tli_world_drop_resources(world);

    TLI_EACH(tli_query *, query, &world->queries) tli_query_free(*query);
    TLI_EACH(tli_table *, table, &world->tables) tli_table_free(*table);
    tli_array_free(&world->queries);
    tli_array_free(&world->tables);
    tli_array_free(&world->resources);
    tli_array_free(&world->entities.records);
    tli_array_free(&world->entities.cancelled);
    tli_array_free(&world->interests);
    free_indices(world);
    tli_map_free(&world->queries_by_hash);
    tli_map_free(&world->tables_by_hash);
    tl_free(world);
}

bool tli_world_refuse(const tl_world *world, const char *verb) {
    if (!world) return tl_fail(TL_ERROR_ARGUMENT, "cannot %s: the world is NULL", verb);
    return tl_fail(TL_ERROR_STATE, "cannot %s during a loop over a query or in a drop hook; use commands",
                   verb);
}

bool tli_world_observe(tl_world *world, uint32_t type, const tli_component_listener *listener) {
    if (tli_world_interest(world, type).is_observed) return true;
    if (!tli_array_extend(&world->interests, type + 1u)) return false;
    world->interests.items[type].is_observed = true;
    world->listener = listener;
    TLI_EACH(tli_table *, table, &world->tables)
        if (tli_table_has(*table, type)) (*table)->care |= TLI_CARE_OBSERVED;
    return true;
}

bool tli_world_prepare_ids(tl_world *world, size_t more) {
    size_t capacity = world->entities.records.capacity;
    bool prepared = tli_entities_prepare(&world->entities, more);
    if (world->entities.records.capacity != capacity) world->records_moved_at = ++world->version;
    return prepared;
}

bool tli_world_grow(tl_world *world, tli_table *table, size_t more, tl_value *values, size_t count) {
    tli_world_touch(world, table);
    return table->count + more <= table->capacity ||
           tli_table_grow(table, table->count + more, values, count);
}

size_t tl_world_count(const tl_world *world) { return world ? world->entities.alive : 0; }

bool tl_world_alive(const tl_world *world, tl_entity entity) {
    return world && tli_record_table(tli_entities_find(&world->entities, entity)) != TLI_NOWHERE;
}

bool tl_world_has(const tl_world *world, tl_entity entity, tl_type *type) {
    return world && tli_table_has(tli_world_table_of(world, entity), tli_type_id(type));
}

static __attribute__((noinline)) void *lend(const tli_table *table, uint64_t record, uint32_t type) {
    const tli_column *column = tli_table_column(table, type);
    if (!column) return NULL;
    tli_column_mark(column, TLI_LENT);
    return tli_column_at(column, tli_record_row(record));
}

static inline void *get_by_id(const tl_world *world, tl_entity entity, uint32_t type) {
    uint64_t record = tli_entities_find(&world->entities, entity);
    const tli_table *table = tli_world_table(world, record);
    if (__builtin_expect(type >= table->untracked_limit, 0)) return lend(table, record, type);
    if (__builtin_expect(!table->column_of[type], 0)) return NULL;
    return tli_column_at(tli_table_own_column(table, type), tli_record_row(record));
}

// Apart, so that the usual call needs no stack frame: shorter calls let more cache misses overlap.
static TLI_COLD void *get_first_time(const tl_world *world, tl_entity entity, tl_type *type) {
    return world ? get_by_id(world, entity, tli_type_id(type)) : NULL;
}

void *tl_world_get(const tl_world *world, tl_entity entity, tl_type *type) {
    uint32_t id = world && type ? tli_type_cached_id(type) : 0;
    return id ? get_by_id(world, entity, id) : get_first_time(world, entity, type);
}

size_t tl_world_get_batch(const tl_world *world, const tl_entity *entities, size_t count, tl_type *type,
                          void *pointers) {
    if (count && (!world || !entities || !pointers))
        return tl_fail(TL_ERROR_ARGUMENT, "tl_get_batch needs a world, entities and an array to fill");
    uint32_t id = tli_type_id(type);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + TLI_PREFETCH_AHEAD < count)
            tli_entities_prefetch(&world->entities, entities[i + TLI_PREFETCH_AHEAD]);
        void *value = get_by_id(world, entities[i], id);
        __builtin_prefetch(value);
        memcpy((void **)pointers + i, &value, sizeof value);
        found += value != NULL;
    }
    return found;
}
