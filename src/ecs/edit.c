// Changing and ending entities that exist.
#include "ecs/care.h"
#include "ecs/graph.h"
#include "ecs/rows.h"

static TL__INLINE bool despawn(tl_world *world, tl_entity entity) {
    uint64_t record = tli_entities_find(&world->entities, entity);
    if (tli_record_table(record) == TLI_NOWHERE) return false;
    tli_table *table = tli_world_table(world, record);
    // An entity's table does not say whether it has children.
    if (table->care | world->hierarchy.relatives.count) {
        tli_despawn_with_care(world, entity);
        return true;
    }
    tli_rows_close_gap(world, table, tli_record_row(record));
    tli_entities_end(&world->entities, entity);
    return true;
}

bool tl_world_despawn(tl_world *world, tl_entity entity) {
    return tli_world_may(world, "despawn") && despawn(world, entity);
}

// Starts to load the record of an entity far ahead, and the row of a nearer one, whose record has arrived.
static inline void prefetch(const tl_world *world, tl_entity far, tl_entity near) {
    tli_entities_prefetch(&world->entities, far);
    uint64_t record = tli_entities_find(&world->entities, near);
    const tli_table *table = tli_world_table(world, record);
    if (table->index == TLI_NOWHERE) return;
    __builtin_prefetch(&table->slots[tli_record_row(record)], 1);
    for (size_t i = 0; i < table->data_count; i++)
        __builtin_prefetch(tli_column_at(&table->columns[i], tli_record_row(record)), 1);
}

size_t tl_world_despawn_batch(tl_world *world, const tl_entity *entities, size_t count) {
    enum { AHEAD = TLI_PREFETCH_AHEAD };
    if (!tli_world_may(world, "despawn")) return 0;
    if (count && !entities) return tl_fail(TL_ERROR_ARGUMENT, "the list of entities to despawn is NULL");
    size_t despawned = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count) prefetch(world, entities[i + AHEAD], entities[i + AHEAD / 2]);
        despawned += despawn(world, entities[i]);
    }
    return despawned;
}

bool tl_world_insert(tl_world *world, tl_entity entity, const tl_value *values, size_t count) {
    if (!tli_world_may(world, "insert a component")) return tli_drop_values(values, count);
    uint64_t record = tli_entities_find(&world->entities, entity);
    if (tli_record_table(record) == TLI_NOWHERE) {
        tl_fail(TL_ERROR_STALE, "cannot insert a component: entity %#llx is not alive",
                (unsigned long long)entity.id);
        return tli_drop_values(values, count);
    }
    tli_table *from = tli_world_table(world, record), *to = tli_graph_add(world, from, values, count);
    if (!to) return tli_drop_values(values, count);

    uint32_t row = tli_record_row(record);
    if (to == from && !(from->care & ~TLI_CARE_SEEN)) {
        tli_rows_store(from, row, values, count);
        return true;
    }
    if (from->care | to->care || to->count == to->capacity)
        return tli_insert_with_care(world, entity, to, values, count);
    tli_rows_store(to, tli_rows_copy(world, entity, from, row, to), values, count);
    // Last, as the values may point into the old table.
    tli_rows_close_gap(world, from, row);
    return true;
}

bool tl_world_remove(tl_world *world, tl_entity entity, tl_type *type) {
    if (!tli_world_may(world, "remove a component")) return false;
    uint32_t id = tli_type_id(type);
    uint64_t record = tli_entities_find(&world->entities, entity);
    tli_table *from = tli_world_table(world, record);
    if (!tli_table_has(from, id)) return false;

    tli_table *to = tli_graph_remove(world, from, id);
    if (!to) return false;
    if (from->care | to->care || to->count == to->capacity)
        return tli_remove_with_care(world, entity, to, id);
    tli_rows_copy(world, entity, from, tli_record_row(record), to);
    tli_rows_close_gap(world, from, tli_record_row(record));
    return true;
}
