// Using queries: loops, counts and single rows. A NULL query matches nothing.
#include "ecs/query.h"

#include "base/text.h"

static void mark_table(const tli_query *query, const tli_table *table, tli_mark mark) {
    for (size_t i = 0; i < query->column_count; i++) {
        const tli_column *column =
            query->tracked_writes >> i & 1 ? tli_table_column(table, query->terms[i].type) : NULL;
        if (column) tli_column_mark(column, mark);
    }
}

void tli_query_mark_written(const tli_query *query) {
    if (!query->entity_count) return;
    TLI_EACH(const tli_match, match, &query->matches) mark_table(query, match->table, TLI_WRITTEN);
}

// Outside a system, a watch runs from the last loop up to now.
static bool refresh_now(tli_query *query) {
    if (query->watch && tli_watch_is_idle(query)) tli_watch_extend(query);
    return tli_query_refresh(query);
}

static TLI_COLD bool begin_tracked(tli_query *query) {
    if (!refresh_now(query)) return false;
    if (query->watch && !query->watch->is_systems) query->watch->loops++;
    if (query->tracked_writes) tli_query_mark_written(query);
    return true;
}

// The columns are marked again, since someone may have looked for changes in the middle of the loop.
static TLI_COLD void end_tracked(tli_query *query) {
    tli_watch *watch = query->watch;
    if (watch && watch->loops && --watch->loops == 0) watch->after = watch->until;
    if (query->tracked_writes) tli_query_mark_written(query);
}

// A shared world is held already, and its count of holds is not for several threads.
tl_loop tl_query_begin(tl_query *public) {
    tli_query *query = (tli_query *)public;
    if (!query || !(query->uses_history ? begin_tracked(query) : tli_query_refresh(query)))
        return (tl_loop){0};
    if (!query->world->shared) query->world->holds++;
    const tl_chunk *first = query->chunks.items;
    return (tl_loop){first, first ? first + query->chunks.count : NULL, public};
}

void tl_query_end(tl_query *public) {
    tli_query *query = (tli_query *)public;
    if (!query) return;
    tl_world *world = query->world;
    // Ids that were given up during the loop can get their records now.
    if (!world->shared && world->holds && --world->holds == 0 && world->entities.cancelled.count)
        tli_world_prepare_ids(world, 0);
    if (query->uses_history) end_tracked(query);
}

size_t(tl_query_count)(tl_query *public) {
    tli_query *query = (tli_query *)public;
    if (!query) return 0;
    if (tli_query_is_fresh(query)) return query->entity_count;
    if (!query->watch) return tli_query_recount(query);
    return refresh_now(query) ? query->entity_count : 0;
}

const tl_chunk *tl_query_find(tl_query *public, tl_entity entity, tl_chunk *storage) {
    const tli_query *query = (tli_query *)public;
    if (!query || !storage) return NULL;
    uint64_t record = tli_entities_find(&query->world->entities, entity);
    tli_table *table = tli_world_table(query->world, record);
    if (!tli_query_matches(query, table)) return NULL;
    if (query->uses_history) {
        if (query->watch && !tli_watch_passes(query, table, tli_record_row(record))) return NULL;
        mark_table(query, table, TLI_LENT);
    }
    tli_query_fill_chunk(query, table, tli_record_row(record), 1, storage);
    return storage;
}

static const char *prefix_of(tli_term term) {
    switch (term.kind) {
    case TL_TERM_WITHOUT: return "no ";
    case TL_TERM_CHANGED: return "a changed ";
    case TL_TERM_ADDED: return "a new ";
    default: return "";
    }
}

static void fail_not_single(const tli_query *query, size_t count) {
    tli_text types = {0};
    for (const tli_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (term->type)
            tli_text_add(&types, "%s%s%s", types.length ? ", " : "", prefix_of(*term),
                         tli_types[term->type]->name);
    tl_fail(count ? TL_ERROR_CONFLICT : TL_ERROR_NOT_FOUND,
            "tl_query_single needs exactly one entity with (%s), and there are %zu; tl_query_get_single "
            "allows that",
            types.chars, count);
}

const tl_chunk *tl_query_only(tl_query *public, bool required) {
    tli_query *query = (tli_query *)public;
    if (!query || !refresh_now(query)) return NULL;
    if (query->entity_count != 1) {
        if (required) fail_not_single(query, query->entity_count);
        return NULL;
    }
    const tl_chunk *chunk = query->chunks.items;
    if (query->tracked_writes)
        mark_table(query, tli_world_table(query->world, chunk->tl__records[chunk->tl__indices[0]]), TLI_LENT);
    return chunk;
}
