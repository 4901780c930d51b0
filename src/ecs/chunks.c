// A query's matches, as chunks. They are brought up to date when they are asked for, and only for the tables
// that were touched since.
#include "ecs/query.h"

static void *column_from(const tli_table *table, tli_term term, uint32_t row) {
    const tli_column *column = term.kind < TL_TERM_WITH ? tli_table_column(table, term.type) : NULL;
    if (!column) return NULL;
    // A row's pointer to a tag only says that it is there, but must stay inside some array.
    return column->size ? tli_column_at(column, row) : table->slots + row;
}

void tli_query_fill_chunk(const tli_query *query, const tli_table *table, uint32_t row, size_t count,
                          tl_chunk *chunk) {
    chunk->count = count;
    chunk->tl__indices = table->slots + row;
    chunk->tl__records = query->world->entities.records.items;
    for (size_t i = 0; i < query->column_count; i++)
        chunk->columns[i] = column_from(table, query->terms[i], row);
}

void tli_query_slice(const tli_query *query, const tl_chunk *chunk, size_t first, size_t count,
                     tl_chunk *slice) {
    uint64_t record = chunk->tl__records[chunk->tl__indices[first]];
    tli_query_fill_chunk(query, tli_world_table(query->world, record), tli_record_row(record), count, slice);
}

static tli_match *find_match(const tli_query *query, const tli_table *table) {
    size_t low = 0, high = query->matches.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (query->matches.items[middle].table->index < table->index) low = middle + 1;
        else high = middle;
    }
    return low < query->matches.count && query->matches.items[low].table == table ? &query->matches.items[low]
                                                                                  : NULL;
}

static void update_match(tli_query *query, tli_match *match) {
    const tli_table *table = match->table;
    // An empty table has no chunk, so the others change places.
    if (!table->count != !match->count) query->needs_layout = true;
    else if (table->count && !query->needs_layout)
        tli_query_fill_chunk(query, table, 0, table->count, &query->chunks.items[match->chunk]);
    query->entity_count = query->entity_count - match->count + table->count;
    match->count = table->count;
}

// Visits the tables that were touched, or the query's own if those are fewer.
static void catch_up(tli_query *query) {
    tl_world *world = query->world;
    if (query->counted_at == world->version) return;
    query->needs_layout |= query->counted_at < world->records_moved_at;
    const tli_table *table = world->last_touched;
    for (size_t left = query->matches.count / 2 + 1; left && table && table->touched_at > query->counted_at;
         left--, table = table->touched_before) {
        tli_match *match = find_match(query, table);
        if (match) update_match(query, match);
    }
    if (table && table->touched_at > query->counted_at)
        TLI_EACH(tli_match, match, &query->matches) update_match(query, match);
    query->counted_at = tli_world_see(world);
}

static void lay_out(tli_query *query) {
    query->chunks.count = 0;
    TLI_EACH(tli_match, match, &query->matches) {
        if (!match->count) continue;
        match->chunk = (uint32_t)query->chunks.count++;
        tli_query_fill_chunk(query, match->table, 0, match->count, &query->chunks.items[match->chunk]);
    }
    query->needs_layout = false;
}

bool tli_query_make_chunks(tli_query *query) {
    bool complete = true;
    tli_world_lock(query->world);
    if (query->watch) complete = tli_watch_make_chunks(query);
    else {
        catch_up(query);
        if (query->needs_layout) lay_out(query);
        atomic_store_explicit(&query->version, query->world->version, memory_order_release);
    }
    tli_world_unlock(query->world);
    return complete;
}

size_t tli_query_recount(tli_query *query) {
    tli_world_lock(query->world);
    catch_up(query);
    size_t count = query->entity_count;
    tli_world_unlock(query->world);
    return count;
}
