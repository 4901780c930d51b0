// Changing and ending entities that exist.
#include "ecs/graph.h"

enum { GAPS_AHEAD = 8 };

// Fills a row's gap with the table's last row.
static TL__INLINE void close_gap(tl_world *world, tli_table *table, uint32_t row) {
    uint32_t last = --table->count;
    world->version++;
    if (row == last) return;

    // The rows that will fill the next gaps are known, and their records may lie anywhere.
    if (last >= GAPS_AHEAD)
        __builtin_prefetch(&world->entities.records.items[table->slots[last - GAPS_AHEAD]], 1);
    uint32_t slot = table->slots[row] = table->slots[last];
    uint64_t *record = &world->entities.records.items[slot];
    *record = tli_record(*record & TLI_GENERATION_MASK, table->index, row);
    for (const tli_column *column = table->columns, *end = column + table->data_count; column < end; column++)
        tli_copy_value(tli_column_at(column, row), tli_column_at(column, last), column->size);
}

// Appends the entity to `to`, which has room, with the components that both tables have. Gives its new row.
static TL__INLINE uint32_t copy_row(tl_world *world, tl_entity entity, const tli_table *from, uint32_t row,
                                    tli_table *to) {
    uint32_t new_row = to->count++;
    to->slots[new_row] = (uint32_t)entity.id;
    world->entities.records.items[(uint32_t)entity.id] = tli_record(entity.id >> 32, to->index, new_row);

    // One table's columns include the other's, in the same order.
    const tli_column *source = from->columns, *target = to->columns;
    bool gains = to->type_count > from->type_count;
    for (size_t left = gains ? from->data_count : to->data_count; left; left--, source++, target++) {
        while (gains && target->type != source->type) target++;
        while (source->type != target->type) source++;
        tli_copy_value(tli_column_at(target, new_row), tli_column_at(source, row), source->size);
    }
    return new_row;
}

static void drop_component(tl_world *world, const tli_table *table, uint32_t row, uint32_t type) {
    const tli_column *column = tli_table_column(table, type);
    if (!column || !tli_types[type]->drop) return;
    world->holds++;
    tli_types[type]->drop(tli_column_at(column, row));
    world->holds--;
}

static TL__INLINE bool despawn(tl_world *world, tl_entity entity) {
    uint64_t record = tli_entities_find(&world->entities, entity);
    if (tli_record_table(record) == TLI_NOWHERE) return false;
    tli_table *table = tli_world_table(world, record);
    if (table->has_drops) {
        world->holds++;
        tli_table_drop_row(table, tli_record_row(record));
        world->holds--;
    }
    close_gap(world, table, tli_record_row(record));
    tli_entities_release(&world->entities, entity);
    world->entities.alive--;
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

// `to` has room, unless it is the entity's table already.
static TL__INLINE void insert(tl_world *world, tl_entity entity, uint64_t record, tli_table *to,
                              const tl_value *values, size_t count) {
    tli_table *from = tli_world_table(world, record);
    uint32_t old_row = tli_record_row(record);
    for (size_t i = 0; from->has_drops && i < count; i++)
        if (values[i].data != tl_world_get(world, entity, values[i].type))
            drop_component(world, from, old_row, tli_type_cached_id(values[i].type));

    uint32_t row = to == from ? old_row : copy_row(world, entity, from, old_row, to);
    for (size_t i = 0; i < count; i++) {
        const tli_column *column = tli_table_own_column(to, tli_type_cached_id(values[i].type));
        void *place = tli_column_at(column, row);
        if (place != values[i].data) tli_store_value(place, values[i].data, column->size);
    }
    // Last, as the values may point into the old table.
    if (to != from) close_gap(world, from, old_row);
}

static TLI_COLD bool grow_and_insert(tl_world *world, tl_entity entity, uint64_t record, tli_table *to,
                                     const tl_value *values, size_t count) {
    tl_value followed[TL_MAX_COMPONENTS];
    for (size_t i = 0; i < count; i++) followed[i] = values[i];
    if (!tli_world_grow(world, to, 1, followed, count)) return tli_drop_values(followed, count);
    insert(world, entity, record, to, followed, count);
    return true;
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
    if (to != from && to->count == to->capacity)
        return grow_and_insert(world, entity, record, to, values, count);
    insert(world, entity, record, to, values, count);
    return true;
}

bool tl_world_remove(tl_world *world, tl_entity entity, tl_type *type) {
    if (!tli_world_may(world, "remove a component")) return false;
    uint32_t id = tli_type_id(type);
    uint64_t record = tli_entities_find(&world->entities, entity);
    tli_table *from = tli_world_table(world, record);
    if (!tli_table_column(from, id)) return false;

    tli_table *to = tli_graph_remove(world, from, id);
    if (!to || (to->count == to->capacity && !tli_world_grow(world, to, 1, NULL, 0))) return false;
    uint32_t row = tli_record_row(record);
    if (from->has_drops) drop_component(world, from, row, id);
    copy_row(world, entity, from, row, to);
    close_gap(world, from, row);
    return true;
}
