// Putting entities into tables and taking them out. The inline functions see to the rows and the records
// alone, which is enough for a table that needs no care.
#pragma once

#include "ecs/world.h"

enum { TLI_GAPS_AHEAD = 8 };

// Makes a reserved id alive in a new row, for which there is room.
static TL__INLINE uint32_t tli_rows_fill(tl_world *world, tli_table *table, tl_entity entity,
                                         const tl_value *values, size_t count) {
    uint32_t row = table->count++;
    table->slots[row] = (uint32_t)entity.id;
    tli_entities_place(&world->entities, entity, table->index, row);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const tli_column *column = tli_table_own_column(table, tli_type_cached_id(values[i].type));
        tli_store_value(tli_column_at(column, row), values[i].data, column->size);
    }
    return row;
}

// Appends the entity to `to`, which has room, with the components that both tables have. Gives its new row.
static TL__INLINE uint32_t tli_rows_copy(tl_world *world, tl_entity entity, const tli_table *from,
                                         uint32_t row, tli_table *to) {
    uint32_t new_row = to->count++;
    to->slots[new_row] = (uint32_t)entity.id;
    world->entities.records.items[(uint32_t)entity.id] = tli_record(entity.id >> 32, to->index, new_row);

    // One table's data columns include the other's, in the same order.
    const tli_column *source = from->columns, *target = to->columns;
    bool gains = to->data_count > from->data_count;
    for (size_t left = gains ? from->data_count : to->data_count; left; left--, source++, target++) {
        while (gains && target->type != source->type) target++;
        while (source->type != target->type) source++;
        tli_copy_value(tli_column_at(target, new_row), tli_column_at(source, row), source->size);
    }
    return new_row;
}

// Replaces values in a row. One may be the very value that is there.
static TL__INLINE void tli_rows_store(const tli_table *table, uint32_t row, const tl_value *values,
                                      size_t count) {
    for (size_t i = 0; i < count; i++) {
        const tli_column *column = tli_table_own_column(table, tli_type_cached_id(values[i].type));
        void *place = tli_column_at(column, row);
        if (place != values[i].data) tli_store_value(place, values[i].data, column->size);
    }
}

// Fills a row's gap with the table's last row.
static TL__INLINE void tli_rows_close_gap(tl_world *world, tli_table *table, uint32_t row) {
    uint32_t last = --table->count;
    if (row == last) return;

    // The rows that will fill the next gaps are known, and their records may lie anywhere.
    if (last >= TLI_GAPS_AHEAD)
        __builtin_prefetch(&world->entities.records.items[table->slots[last - TLI_GAPS_AHEAD]], 1);
    uint32_t slot = table->slots[row] = table->slots[last];
    uint64_t *record = &world->entities.records.items[slot];
    *record = tli_record(*record & TLI_GENERATION_MASK, table->index, row);
    for (const tli_column *column = table->columns, *end = column + table->data_count; column < end; column++)
        tli_copy_value(tli_column_at(column, row), tli_column_at(column, last), column->size);
}

// The same for any table: it also sees to the queries and the histories.
static inline void tli_rows_leave(tl_world *world, tli_table *table, uint32_t row) {
    tli_world_touch(world, table);
    tli_rows_close_gap(world, table, row);
    if (table->care & TLI_CARE_TRACKED && row != table->count)
        tli_history_follow(world, table, row, table, table->count);
}

// Moves a living entity to another table, which has room and no type of data that it lacks.
static inline void tli_rows_move(tl_world *world, tl_entity entity, tli_table *to) {
    uint64_t record = tli_entities_find(&world->entities, entity);
    tli_table *from = tli_world_table(world, record);
    tli_world_touch(world, to);
    uint32_t row = tli_rows_copy(world, entity, from, tli_record_row(record), to);
    if (to->care & TLI_CARE_TRACKED) tli_history_follow(world, to, row, from, tli_record_row(record));
    tli_rows_leave(world, from, tli_record_row(record));
}
