// Change detection. A column of a tracked type has a history: a shadow copy of its values, and for each row
// the eras in which it was added and last changed. Comparing the column with its shadow finds the changes, so
// nobody has to report one, and a column is compared only after it was handed out for writing.
//
// The world's era ends each time that someone looks for changes. What they have not seen is what has a later
// era than their last look.
#pragma once

#include "base/array.h"
#include "ecs/table.h"

#include <talus/world.h>

// Rows for each entry of `block_eras`.
enum { TLI_HISTORY_BLOCK = 16 };

typedef struct tli_eras {
    uint64_t added, changed;
} tli_eras;

typedef struct tli_history {
    bool is_kept; // false for the columns whose type is not tracked
    tli_aligned shadow;
    tli_eras *rows;
    // Upper bounds on the rows' eras, to skip by: for each block, and for the whole column.
    uint64_t *block_eras;
    tli_eras latest;
    // The rows that the last comparison found changed, if they are few. For someone who has seen the era
    // `recent_after` they are all the changes, which spares a search. It is UINT64_MAX where they are not.
    TLI_ARRAY(uint32_t) recent;
    uint64_t recent_after;
    // A pointer that was lent in this era or before may still be written through.
    uint64_t lent_in;
    tli_table *next_table; // that has a history of the same type
} tli_history;

// NULL if the table keeps none for this type.
static inline tli_history *tli_history_of(const tli_table *table, uint32_t type) {
    const tli_column *column = table->histories ? tli_table_column(table, type) : NULL;
    tli_history *history = column ? &table->histories[column - table->columns] : NULL;
    return history && history->is_kept ? history : NULL;
}

// Keeps histories of a type from now on. The values that exist count as just added.
bool tli_history_track(tl_world *world, uint32_t type);

// A new table gets its histories in two steps, of which only the first can fail.
bool tli_history_make_room(const tl_world *world, tli_table *table);
void tli_history_add_table(tl_world *world, tli_table *table);

bool tli_history_grow(tli_table *table, size_t capacity);
void tli_history_free(tli_table *table);

// Records rows that are new.
void tli_history_begin(const tl_world *world, tli_table *table, uint32_t first, uint32_t count);
// Records a row whose values are in place, and which was `old_row` of `from`. That may be the same row.
void tli_history_follow(const tl_world *world, tli_table *table, uint32_t row, const tli_table *from,
                        uint32_t old_row);

// Finds what has changed in a type, for someone who last looked in the era `seen`. Only between systems is it
// certain that nobody holds a row's pointer from an earlier loop.
void tli_history_update(tl_world *world, uint32_t type, uint64_t seen, bool is_between_systems);
