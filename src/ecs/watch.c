// Queries with `changed` or `added` terms. Their chunks are the runs of rows whose eras lie in the watch.
#include "base/invariant.h"
#include "ecs/query.h"

typedef struct {
    const tli_history *history;
    bool is_added;
} filter;

static size_t find_filters(const tli_query *query, const tli_table *table, filter *filters) {
    size_t count = 0;
    for (const tli_term *term = query->terms; term < query->terms + query->column_count; term++) {
        if (!tli_term_watches(*term)) continue;
        const tli_history *history = tli_history_of(table, term->type);
        TLI_ASSERT(history);
        filters[count++] = (filter){history, term->kind == TL_TERM_ADDED};
    }
    return count;
}

static uint64_t era_for(filter filter, tli_eras eras) { return filter.is_added ? eras.added : eras.changed; }

static inline bool passes(const tli_watch *watch, const filter *filters, size_t count, uint32_t row) {
    for (size_t i = 0; i < count; i++) {
        uint64_t era = era_for(filters[i], filters[i].history->rows[row]);
        if (era <= watch->after || era > watch->until) return false;
    }
    return true;
}

static bool add_run(tli_query *query, const tli_table *table, uint32_t first, uint32_t end) {
    if (!tli_array_reserve(&query->chunks, query->chunks.count + 1)) return false;
    tli_query_fill_chunk(query, table, first, end - first, &query->chunks.items[query->chunks.count++]);
    query->entity_count += end - first;
    return true;
}

// The history's recent rows are all that can match.
static bool add_recent_runs(tli_query *query, const tli_table *table, const filter *filters, size_t count) {
    const tli_history *history = filters[0].history;
    bool all_pass = count == 1 && history->latest.changed <= query->watch->until;
    uint32_t first = 0, end = 0;
    TLI_EACH(const uint32_t, row, &history->recent) {
        if (*row >= table->count || !(all_pass || passes(query->watch, filters, count, *row))) continue;
        if (*row != end) {
            if (end && !add_run(query, table, first, end)) return false;
            first = *row;
        }
        end = *row + 1;
    }
    return !end || add_run(query, table, first, end);
}

static bool add_runs(tli_query *query, const tli_table *table) {
    const tli_watch watch = *query->watch;
    filter filters[TL_MAX_TERMS] = {0};
    size_t count = find_filters(query, table, filters);
    for (size_t i = 0; i < count; i++)
        if (era_for(filters[i], filters[i].history->latest) <= watch.after) return true;
    if (count && !filters[0].is_added && filters[0].history->recent_after <= watch.after)
        return add_recent_runs(query, table, filters, count);

    for (uint32_t row = 0; count && row < table->count;) {
        uint32_t block = row / TLI_HISTORY_BLOCK, first = row;
        if (filters[0].history->block_eras[block] <= watch.after) {
            row = (block + 1) * TLI_HISTORY_BLOCK;
            continue;
        }
        while (row < table->count && passes(&watch, filters, count, row)) row++;
        if (row > first && !add_run(query, table, first, row)) return false;
        row++;
    }
    return true;
}

bool tli_watch_make_chunks(tli_query *query) {
    if (query->counted_at == query->world->version && query->chunked_until == query->watch->until)
        return true;
    query->chunks.count = query->entity_count = query->counted_at = 0;
    TLI_EACH(const tli_match, match, &query->matches) {
        if (add_runs(query, match->table)) continue;
        query->chunks.count = query->entity_count = 0;
        return false;
    }
    query->counted_at = tli_world_see(query->world);
    query->chunked_until = query->watch->until;
    return true;
}

void tli_watch_extend(tli_query *query) {
    tl_world *world = query->world;
    tli_watch *watch = query->watch;
    if (world->shared) return;
    for (const tli_term *term = query->terms; term < query->terms + query->column_count; term++)
        if (term->kind == TL_TERM_CHANGED)
            tli_history_update(world, term->type, watch->after, watch->is_systems);
    watch->until = world->era++;
}

bool tli_watch_passes(const tli_query *query, tli_table *table, uint32_t row) {
    tli_watch watch = *query->watch;
    if (tli_watch_is_idle(query)) {
        tli_history_follow(query->world, table, row, table, row);
        watch.until = query->world->era;
    }
    filter filters[TL_MAX_TERMS];
    size_t count = find_filters(query, table, filters);
    return passes(&watch, filters, count, row);
}
