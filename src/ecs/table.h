// A table: the entities that have exactly one set of types, with an array for each type.
#pragma once

#include "ecs/bytes.h"

#include <talus/type.h>

typedef struct tli_column {
    tli_aligned memory;
    size_t size;
    uint32_t type;
} tli_column;

typedef struct tli_table {
    uint32_t count, capacity;
    uint32_t *slots;    // of each row's entity
    uint32_t index;     // in the world
    uint32_t same_hash; // the next table whose types hash alike, or 0
    bool has_drops;
    uint8_t type_count;
    uint8_t data_count; // columns that hold data come before the tags
    uint32_t type_limit;
    uint16_t *column_of; // for each type id under type_limit, its column's offset in this struct, or 0
    tli_column columns[];
} tli_table;

// `types` are distinct and ascending.
tli_table *tli_table_new(const uint16_t *types, size_t count);
void tli_table_free(tli_table *table);

// Makes room for `total` rows. Those of `values` that point into the table follow it if it moves.
bool tli_table_grow(tli_table *table, size_t total, tl_value *values, size_t value_count);

void tli_table_drop_row(const tli_table *table, uint32_t row);

// For a type that the table is known to have.
static inline const tli_column *tli_table_own_column(const tli_table *table, uint32_t type) {
    return (const tli_column *)((const char *)table + table->column_of[type]);
}

static inline bool tli_table_has(const tli_table *table, uint32_t type) {
    return __builtin_expect(type < table->type_limit, 1) && __builtin_expect(table->column_of[type] != 0, 1);
}

static inline const tli_column *tli_table_column(const tli_table *table, uint32_t type) {
    return tli_table_has(table, type) ? tli_table_own_column(table, type) : NULL;
}

static inline void *tli_column_at(const tli_column *column, uint32_t row) {
    return column->memory.data + row * column->size;
}
