// A table: the entities that have exactly one set of types, with an array for each type.
#pragma once

#include "ecs/bytes.h"

#include <talus/type.h>

#include <stdatomic.h>

// Columns start on a cache line, so that no vector load straddles two.
enum { TLI_COLUMN_ALIGN = 64 };

// How a column was handed out for writing: for a loop, or as a pointer that the caller may keep.
typedef enum tli_mark { TLI_WRITTEN, TLI_LENT, TLI_MARK_COUNT } tli_mark;

typedef struct tli_column {
    tli_aligned memory;
    size_t size;
    uint32_t type;
    _Atomic bool marks[TLI_MARK_COUNT]; // since change detection last looked
} tli_column;

// The reasons why a change to a table's rows must take the long path of care.h.
enum {
    TLI_CARE_SEEN = 1 << 0,     // a query has looked since its rows last moved
    TLI_CARE_DROPS = 1 << 1,    // a type has a drop
    TLI_CARE_TRACKED = 1 << 2,  // a type has a history
    TLI_CARE_OBSERVED = 1 << 3, // a type has observers
    TLI_CARE_LINKED = 1 << 4,   // it has tl_child_of, tl_name or tl_disabled
};

typedef struct tli_table {
    uint32_t count, capacity;
    uint32_t *slots;    // of each row's entity
    uint32_t index;     // in the world
    uint32_t same_hash; // the next table whose types hash alike, or 0
    uint8_t care;
    uint8_t type_count;
    uint8_t data_count; // columns that hold data come before the tags
    bool is_off;        // its entities are disabled or dormant
    uint32_t type_limit;
    uint32_t untracked_limit; // the same, or zero if a type has a history: one test serves tl_get for both
    uint16_t *column_of;      // for each type id under type_limit, its column's offset in this struct, or 0

    struct tli_history *histories; // NULL, or one for each column
    uint64_t touched_at;           // the world's version
    struct tli_table *touched_before, *touched_after;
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

// Marks are no part of a column's value, so they can be set on a const one, and from any thread.
// It looks first, since a store whose address waits for a cache miss holds up the loads behind it.
static inline void tli_column_mark(const tli_column *column, tli_mark mark) {
    _Atomic bool *flag = (_Atomic bool *)&column->marks[mark];
    if (__builtin_expect(!atomic_load_explicit(flag, memory_order_relaxed), 0))
        atomic_store_explicit(flag, true, memory_order_relaxed);
}

// Whether it was set. It is clear afterwards.
static inline bool tli_column_take_mark(const tli_column *column, tli_mark mark) {
    _Atomic bool *flag = (_Atomic bool *)&column->marks[mark];
    bool was_set = atomic_load_explicit(flag, memory_order_relaxed);
    atomic_store_explicit(flag, false, memory_order_relaxed);
    return was_set;
}
