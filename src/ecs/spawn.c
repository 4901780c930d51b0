// Making entities, one at a time and in batches.
#include "ecs/care.h"
#include "ecs/graph.h"
#include "ecs/rows.h"

static TL__INLINE tli_table *table_for(tl_world *world, const tl_value *values, size_t count) {
    if (!tli_world_may(world, "spawn")) return NULL;
    return tli_graph_add(world, world->tables.items[TLI_EMPTY_TABLE], values, count);
}

// Nothing is dropped by a spawn.
static TL__INLINE bool takes_short_path(const tli_table *table) {
    return !(table->care & ~TLI_CARE_DROPS) && table->count < table->capacity;
}

static TL__INLINE tl_entity spawn(tl_world *world, const tl_value *values, size_t count) {
    tli_table *table = table_for(world, values, count);
    if (!table) {
        tli_drop_values(values, count);
        return (tl_entity){0};
    }
    tli_entities *entities = &world->entities;
    bool has_record = entities->first_free ||
                      (entities->issued == entities->records.count &&
                       entities->issued < entities->records.capacity && entities->issued < TLI_MAX_SLOTS);
    if (!has_record || !takes_short_path(table))
        return tli_spawn_with_care(world, table, (tl_entity){0}, values, count);
    tl_entity entity = tli_entities_reserve(entities);
    tli_rows_fill(world, table, entity, values, count);
    return entity;
}

// The usual counts each get a copy with no loops.
#define WITH_CONSTANT_COUNT(function, ...)        \
    switch (count) {                              \
    case 1: return function(__VA_ARGS__, 1);      \
    case 2: return function(__VA_ARGS__, 2);      \
    case 3: return function(__VA_ARGS__, 3);      \
    case 4: return function(__VA_ARGS__, 4);      \
    default: return function(__VA_ARGS__, count); \
    }

tl_entity tl_world_spawn(tl_world *world, const tl_value *values, size_t count) {
    WITH_CONSTANT_COUNT(spawn, world, values)
}

static TL__INLINE bool spawn_reserved(tl_world *world, tl_entity entity, const tl_value *values,
                                      size_t count) {
    tli_table *table = table_for(world, values, count);
    if (table && takes_short_path(table) && (uint32_t)entity.id < world->entities.records.count) {
        tli_rows_fill(world, table, entity, values, count);
        return true;
    }
    if (!table) tli_drop_values(values, count);
    else if (tli_spawn_with_care(world, table, entity, values, count).id) return true;
    tli_world_cancel(world, entity);
    return false;
}

bool tli_world_spawn_reserved(tl_world *world, tl_entity entity, const tl_value *values, size_t count) {
    WITH_CONSTANT_COUNT(spawn_reserved, world, entity, values)
}

// Records cannot be made during a loop, which may be reading them. Without memory the slot is lost.
void tli_world_cancel(tl_world *world, tl_entity entity) {
    tli_entities *entities = &world->entities;
    uint32_t slot = (uint32_t)entity.id;
    if (slot < entities->records.count) tli_entities_release(entities, entity);
    else if (tli_array_push(&entities->cancelled, slot) && !world->holds) tli_world_prepare_ids(world, 0);
}

static void drop_column(tl_type *type, const char *values, size_t count) {
    // No array is that long: the count was negative.
    if (count > PTRDIFF_MAX) return;
    for (size_t row = 0; type && type->drop && row < count; row++)
        tli_drop_values(&(tl_value){type, values ? values + row * type->size : NULL}, 1);
}

static void place_batch(tli_entities *entities, tli_table *table, tl_entity *ids, size_t count) {
    uint32_t row = table->count, end = row + (uint32_t)count;
    for (; row < end && entities->first_free; row++) {
        tl_entity entity = tli_entities_reserve(entities);
        table->slots[row] = (uint32_t)entity.id;
        tli_entities_place(entities, entity, table->index, row);
        if (ids) *ids++ = entity;
    }

    // The rest take new slots, in a run.
    uint32_t first = entities->issued, fresh = end - row;
    uint32_t *slots = table->slots + row;
    uint64_t *records = entities->records.items + first, record = tli_record(1, table->index, row);
    for (uint32_t i = 0; i < fresh; i++) {
        slots[i] = first + i;
        records[i] = record + tli_record(0, 0, i);
    }
    for (uint32_t i = 0; ids && i < fresh; i++) ids[i].id = (uint64_t)1 << 32 | (first + i);
    entities->records.count = entities->issued += fresh;
    entities->alive += fresh;
    table->count = end;
}

static bool spawn_batch(tl_world *world, tl_entity *ids, size_t count, tl_value *arrays, size_t array_count) {
    tli_table *table = table_for(world, arrays, array_count);
    if (!table || !count) return table != NULL;

    tli_entities *entities = &world->entities;
    size_t fresh = count;
    for (uint32_t next = entities->first_free; next && fresh; fresh--)
        next = tli_record_row(entities->records.items[next - 1]);
    if (!tli_world_prepare_ids(world, fresh) || !tli_world_grow(world, table, count, arrays, array_count) ||
        !tli_batch_admit(world, table, arrays, array_count, count))
        return false;

    for (size_t i = 0; i < array_count; i++) {
        const tli_column *column = tli_table_own_column(table, tli_type_cached_id(arrays[i].type));
        tli_store_value(tli_column_at(column, table->count), arrays[i].data, count * column->size);
    }
    place_batch(entities, table, ids, count);
    tli_batch_enrol(world, table, (uint32_t)count);
    return true;
}

bool tl_world_spawn_batch(tl_world *world, tl_entity *entities, size_t count, const tl_column *columns,
                          size_t column_count) {
    if (column_count && !columns) return tl_fail(TL_ERROR_ARGUMENT, "the list of columns is NULL");
    // One more than an entity can have is enough to be refused.
    tl_value arrays[TL_MAX_COMPONENTS + 1];
    size_t taken = column_count < TLI_COUNT(arrays) ? column_count : TLI_COUNT(arrays);
    for (size_t i = 0; i < taken; i++) arrays[i] = (tl_value){columns[i].type, columns[i].values};
    if (spawn_batch(world, entities, count, arrays, taken)) return true;

    for (size_t i = 0; i < column_count; i++)
        drop_column(columns[i].type, i < taken ? arrays[i].data : columns[i].values, count);
    return false;
}
