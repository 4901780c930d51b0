#include "ecs/history.h"

#include "ecs/query.h"

enum { ROWS_FOR_EACH_RECENT = 8 };

static char *shadow_at(const tli_history *history, const tli_column *column, uint32_t row) {
    return history->shadow.data + row * column->size;
}

static size_t blocks_for(size_t rows) { return (rows + TLI_HISTORY_BLOCK - 1) / TLI_HISTORY_BLOCK; }

static void set_eras(tli_history *history, uint32_t row, tli_eras eras) {
    history->rows[row] = eras;
    history->recent_after = UINT64_MAX;
    uint64_t *block = &history->block_eras[row / TLI_HISTORY_BLOCK];
    if (*block < eras.changed) *block = eras.changed;
    if (history->latest.added < eras.added) history->latest.added = eras.added;
    if (history->latest.changed < eras.changed) history->latest.changed = eras.changed;
}

static void begin_rows(tli_history *history, const tli_column *column, uint32_t first, uint32_t count,
                       uint64_t era) {
    if (count && column->size)
        memcpy(shadow_at(history, column, first), tli_column_at(column, first), count * column->size);
    for (uint32_t row = first; row < first + count; row++) set_eras(history, row, (tli_eras){era, era});
}

static inline void note_change(tli_history *history, const tli_column *column, uint32_t row, uint64_t era) {
    tli_copy_value(shadow_at(history, column, row), tli_column_at(column, row), column->size);
    history->rows[row].changed = history->block_eras[row / TLI_HISTORY_BLOCK] = era;
}

static void compare_row(tli_history *history, const tli_column *column, uint32_t row, uint64_t era) {
    if (memcmp(shadow_at(history, column, row), tli_column_at(column, row), column->size) == 0) return;
    note_change(history, column, row, era);
    history->latest.changed = era;
    history->recent_after = UINT64_MAX;
}

static void compare_column(tli_history *history, const tli_column *column, uint32_t count, uint64_t era) {
    const char *shadow = history->shadow.data, *values = column->memory.data;
    size_t each = column->size, size = count * each, found = 0;
    for (size_t at = 0; (at = tli_first_difference(shadow, values, at, size)) < size;) {
        // Changes often come in runs, which need no search.
        uint32_t row = (uint32_t)(at / each);
        do {
            note_change(history, column, row, era);
            if (found < history->recent.capacity) history->recent.items[found] = row;
            found++;
            at = ++row * each;
        } while (at < size && memcmp(shadow + at, values + at, each) != 0);
    }
    if (!found) return;
    bool are_few = found <= history->recent.capacity;
    history->recent.count = are_few ? found : 0;
    history->recent_after = are_few ? history->latest.changed : UINT64_MAX;
    history->latest.changed = era;
}

static bool resize(tli_history *history, const tli_column *column, size_t kept, size_t capacity) {
    if (!capacity) return true;
    if (!tli_aligned_resize(&history->shadow, kept, capacity, column->size, TLI_COLUMN_ALIGN)) return false;
    tli_eras *rows = tli_resize_large(history->rows, capacity * sizeof *rows);
    if (!rows) return false;
    history->rows = rows;
    uint64_t *blocks = tl_realloc(history->block_eras, blocks_for(capacity) * sizeof *blocks);
    if (!blocks) return false;
    history->block_eras = blocks;
    memset(blocks + blocks_for(kept), 0, (blocks_for(capacity) - blocks_for(kept)) * sizeof *blocks);
    return tli_array_reserve(&history->recent, capacity / ROWS_FOR_EACH_RECENT);
}

bool tli_history_grow(tli_table *table, size_t capacity) {
    for (size_t i = 0; table->histories && i < table->type_count; i++)
        if (table->histories[i].is_kept &&
            !resize(&table->histories[i], &table->columns[i], table->count, capacity))
            return false;
    return true;
}

void tli_history_free(tli_table *table) {
    for (size_t i = 0; table->histories && i < table->type_count; i++) {
        tli_aligned_free(&table->histories[i].shadow);
        tl_free(table->histories[i].rows);
        tl_free(table->histories[i].block_eras);
        tli_array_free(&table->histories[i].recent);
    }
    tl_free(table->histories);
}

static bool make_room(tli_table *table, const tli_column *column) {
    if (!table->histories) table->histories = tl_alloc_zeroed(table->type_count, sizeof *table->histories);
    return table->histories && resize(&table->histories[column - table->columns], column, 0, table->capacity);
}

static void start_keeping(tl_world *world, tli_table *table, const tli_column *column) {
    tli_history *history = &table->histories[column - table->columns];
    tli_interest *interest = &world->interests.items[column->type];
    history->is_kept = true;
    history->next_table = interest->first_tracked;
    interest->first_tracked = table;
    table->care |= TLI_CARE_TRACKED;
    table->untracked_limit = 0;
    tli_column_mark(column, TLI_LENT); // for all that anyone knows
    begin_rows(history, column, 0, table->count, world->era);
}

bool tli_history_make_room(const tl_world *world, tli_table *table) {
    for (const tli_column *column = table->columns; column < table->columns + table->type_count; column++)
        if (tli_world_interest(world, column->type).is_tracked && !make_room(table, column)) return false;
    return true;
}

void tli_history_add_table(tl_world *world, tli_table *table) {
    for (const tli_column *column = table->columns; column < table->columns + table->type_count; column++)
        if (tli_world_interest(world, column->type).is_tracked) start_keeping(world, table, column);
}

bool tli_history_track(tl_world *world, uint32_t type) {
    if (tli_world_interest(world, type).is_tracked) return true;
    if (world->shared)
        return tl_fail(TL_ERROR_STATE,
                       "cannot start to track %s in a parallel system; take the query as a "
                       "parameter",
                       tli_types[type]->name);
    if (!tli_array_extend(&world->interests, type + 1u)) return false;
    TLI_EACH(tli_table *, table, &world->tables)
        if (tli_table_has(*table, type) && !make_room(*table, tli_table_own_column(*table, type)))
            return false;

    world->interests.items[type].is_tracked = true;
    TLI_EACH(tli_table *, table, &world->tables)
        if (tli_table_has(*table, type)) start_keeping(world, *table, tli_table_own_column(*table, type));
    TLI_EACH(tli_query *, query, &world->queries) tli_query_find_tracked_writes(*query);
    return true;
}

void tli_history_begin(const tl_world *world, tli_table *table, uint32_t first, uint32_t count) {
    for (size_t i = 0; i < table->type_count; i++)
        if (table->histories[i].is_kept)
            begin_rows(&table->histories[i], &table->columns[i], first, count, world->era);
}

// The row is compared at once, since nobody may ever ask for the column that it came from.
void tli_history_follow(const tl_world *world, tli_table *table, uint32_t row, const tli_table *from,
                        uint32_t old_row) {
    for (size_t i = 0; i < table->type_count; i++) {
        tli_history *history = &table->histories[i];
        const tli_column *column = &table->columns[i];
        if (!history->is_kept) continue;
        const tli_history *old = tli_history_of(from, column->type);
        if (!old) {
            begin_rows(history, column, row, 1, world->era);
            continue;
        }
        set_eras(history, row, old->rows[old_row]);
        if (!column->size) continue;
        if (from != table || old_row != row)
            tli_copy_value(shadow_at(history, column, row), shadow_at(old, column, old_row), column->size);
        compare_row(history, column, row, world->era);
    }
}

// A lent pointer may be written through after one look and before another's, so each must compare once.
void tli_history_update(tl_world *world, uint32_t type, uint64_t seen, bool is_between_systems) {
    for (tli_table *table = world->interests.items[type].first_tracked; table;) {
        tli_history *history = tli_history_of(table, type);
        const tli_column *column = tli_table_own_column(table, type);
        bool was_written = tli_column_take_mark(column, TLI_WRITTEN);
        if (tli_column_take_mark(column, TLI_LENT) || (was_written && !is_between_systems))
            history->lent_in = world->era;
        bool may_differ = was_written || history->lent_in > seen;
        if (may_differ && column->size) compare_column(history, column, table->count, world->era);
        table = history->next_table;
    }
}
