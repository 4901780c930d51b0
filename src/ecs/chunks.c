// Using queries: their matches, as chunks. A NULL query matches nothing.
#include "ecs/query.h"

#include "base/text.h"

static void *column_from(const tli_table *table, tli_term term, uint32_t row) {
    const tli_column *column = term.kind < TL_TERM_WITH ? tli_table_column(table, term.type) : NULL;
    if (!column) return NULL;
    // A row's pointer to a tag only says that it is there, but must stay inside some array.
    return column->size ? tli_column_at(column, row) : table->slots + row;
}

static void fill_chunk(const tli_query *query, const tli_table *table, uint32_t row, size_t count,
                       tl_chunk *chunk) {
    chunk->count = count;
    chunk->tl__indices = table->slots + row;
    chunk->tl__records = query->world->entities.records.items;
    for (size_t i = 0; i < query->column_count; i++)
        chunk->columns[i] = column_from(table, query->terms[i], row);
}

void tli_query_make_chunks(tli_query *query) {
    tli_world_lock(query->world);
    if (atomic_load_explicit(&query->version, memory_order_relaxed) != query->world->version) {
        query->chunks.count = query->entity_count = 0;
        for (size_t i = 0; i < query->tables.count; i++) {
            const tli_table *table = query->tables.items[i];
            if (table->count)
                fill_chunk(query, table, 0, table->count, &query->chunks.items[query->chunks.count++]);
            query->entity_count += table->count;
        }
        atomic_store_explicit(&query->version, query->world->version, memory_order_release);
    }
    tli_world_unlock(query->world);
}

void tli_query_slice(const tli_query *query, const tl_chunk *chunk, size_t first, size_t count,
                     tl_chunk *slice) {
    const tli_table *table = tli_world_table(query->world, chunk->tl__records[chunk->tl__indices[0]]);
    fill_chunk(query, table, (uint32_t)first, count, slice);
}

// A shared world is held already, and its count of holds is not for several threads.
tl_loop tl_query_begin(tl_query *public) {
    tli_query *query = (tli_query *)public;
    if (!query) return (tl_loop){0};
    tli_query_refresh(query);
    if (!query->world->shared) query->world->holds++;
    const tl_chunk *first = query->chunks.items;
    return (tl_loop){first, first ? first + query->chunks.count : NULL, public};
}

void tl_query_end(tl_query *public) {
    tl_world *world = public ? ((tli_query *)public)->world : NULL;
    if (world && !world->shared && world->holds) world->holds--;
}

size_t(tl_query_count)(tl_query *public) {
    tli_query *query = (tli_query *)public;
    if (!query) return 0;
    tli_query_refresh(query);
    return query->entity_count;
}

const tl_chunk *tl_query_find(tl_query *public, tl_entity entity, tl_chunk *storage) {
    const tli_query *query = (tli_query *)public;
    if (!query || !storage) return NULL;
    uint64_t record = tli_entities_find(&query->world->entities, entity);
    const tli_table *table = tli_world_table(query->world, record);
    if (!tli_query_matches(query, table)) return NULL;
    fill_chunk(query, table, tli_record_row(record), 1, storage);
    return storage;
}

static void fail_not_single(const tli_query *query) {
    tli_text types = {0};
    for (const tli_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (term->type)
            tli_text_add(&types, "%s%s%s", types.length ? ", " : "",
                         term->kind == TL_TERM_WITHOUT ? "no " : "", tli_types[term->type]->name);
    tl_fail(query->entity_count ? TL_ERROR_CONFLICT : TL_ERROR_NOT_FOUND,
            "tl_query_single needs exactly one entity with (%s), and there are %zu; tl_query_get_single "
            "allows that",
            types.chars, query->entity_count);
}

const tl_chunk *tl_query_only(tl_query *public, bool required) {
    tli_query *query = (tli_query *)public;
    if (tl_query_count(public) == 1) return query->chunks.items;
    if (required && query) fail_not_single(query);
    return NULL;
}
