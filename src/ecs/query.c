// Making queries, and which tables and other queries they meet.
#include "ecs/query.h"

static bool writes(tli_term term) { return term.kind == TL_TERM_WRITE || term.kind == TL_TERM_MAYBE_WRITE; }

static bool uses_data(tli_term term) {
    return writes(term) || term.kind == TL_TERM_READ || term.kind == TL_TERM_MAYBE_READ;
}

static bool is_required(tli_term term) {
    return term.kind == TL_TERM_READ || term.kind == TL_TERM_WRITE || term.kind == TL_TERM_WITH ||
           tli_term_watches(term);
}

static bool alias(tli_term a, tli_term b) {
    return a.type == b.type && uses_data(a) && uses_data(b) && (writes(a) || writes(b));
}

static bool exclude(tli_term a, tli_term b) {
    return a.type == b.type && is_required(a) && b.kind == TL_TERM_WITHOUT;
}

bool tli_query_matches(const tli_query *query, const tli_table *table) {
    for (const tli_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (tli_table_column(table, term->type) ? term->kind == TL_TERM_WITHOUT : is_required(*term))
            return false;
    return table->index != TLI_NOWHERE && (!table->is_off || query->sees_disabled);
}

bool tli_queries_collide(const tli_query *a, const tli_query *b, uint32_t *type) {
    *type = 0;
    for (const tli_term *x = a->terms; x < a->terms + a->term_count; x++)
        for (const tli_term *y = b->terms; y < b->terms + b->term_count; y++) {
            if (exclude(*x, *y) || exclude(*y, *x)) return false;
            if (alias(*x, *y)) *type = x->type;
        }
    return *type != 0;
}

bool tli_query_writes(const tli_query *query) {
    for (size_t i = 0; i < query->column_count; i++)
        if (writes(query->terms[i])) return true;
    return false;
}

bool tli_query_feeds(const tli_query *writer, const tli_query *watcher) {
    for (const tli_term *x = writer->terms; x < writer->terms + writer->term_count; x++)
        for (const tli_term *y = watcher->terms; y < watcher->terms + watcher->term_count; y++)
            if (writes(*x) && y->kind == TL_TERM_CHANGED && x->type == y->type) return true;
    return false;
}

bool tli_query_names(const tli_query *query, uint32_t type) {
    for (size_t i = 0; i < query->term_count; i++)
        if (query->terms[i].type == type && query->terms[i].kind != TL_TERM_WITHOUT) return true;
    return false;
}

void tli_query_find_tracked_writes(tli_query *query) {
    for (size_t i = 0; i < query->column_count; i++)
        if (writes(query->terms[i]) && tli_world_interest(query->world, query->terms[i].type).is_tracked)
            query->tracked_writes |= 1u << i;
    query->uses_history = query->tracked_writes || query->watch;
}

static bool make_room(tli_query *query, const tli_table *table) {
    size_t total = query->matches.count + 1;
    return !tli_query_matches(query, table) ||
           (tli_array_reserve(&query->matches, total) && tli_array_reserve(&query->chunks, total));
}

static void add_table(tli_query *query, tli_table *table) {
    if (tli_query_matches(query, table))
        query->matches.items[query->matches.count++] = (tli_match){.table = table};
}

bool tli_queries_make_room(tl_world *world, const tli_table *table) {
    TLI_EACH(tli_query *, query, &world->queries)
        if (!make_room(*query, table)) return false;
    return true;
}

void tli_queries_add_table(tl_world *world, tli_table *table) {
    TLI_EACH(tli_query *, query, &world->queries) add_table(*query, table);
}

void tli_query_free(tli_query *query) {
    tli_array_free(&query->matches);
    tli_array_free(&query->chunks);
    tl_free(query);
}

static tli_query *add_query(tl_world *world, const tli_term *terms, size_t count, size_t column_count) {
    tli_query *query = tl_alloc_zeroed(1, sizeof *query);
    if (!query) return NULL;
    query->world = world;
    query->column_count = column_count;
    query->term_count = count;
    memcpy(query->terms, terms, count * sizeof *terms);
    query->sees_disabled = tli_query_names(query, TLI_TYPE_ID(tl_disabled));

    bool complete = true;
    for (size_t i = 0; complete && i < column_count; i++) {
        if (!tli_term_watches(terms[i])) continue;
        query->watch = &query->own_watch;
        complete = tli_history_track(world, terms[i].type);
    }
    tli_query_find_tracked_writes(query);
    for (size_t i = 0; complete && i < world->tables.count; i++) {
        complete = make_room(query, world->tables.items[i]);
        if (complete) add_table(query, world->tables.items[i]);
    }
    if (complete && tli_array_push(&world->queries, query)) return query;
    tli_query_free(query);
    return NULL;
}

static bool read_term(tl_term term, tli_term *out) {
    if (term.kind < TL_TERM_READ || term.kind > TL_TERM_ADDED)
        return tl_fail(TL_ERROR_ARGUMENT, "%d is not a kind of query term", (int)term.kind);
    *out = (tli_term){.kind = (uint16_t)term.kind};
    if (term.kind == TL_TERM_ENTITY) return true;
    out->type = (uint16_t)tli_value_type_id(term.type);
    if (!out->type) return false;
    if (writes(*out) && tli_type_is_indexed(out->type))
        return tl_fail(TL_ERROR_ARGUMENT,
                       "%s cannot be written in place; read it, and change it by tl_insert", term.type->name);
    return term.type->size || !writes(*out) ||
           tl_fail(TL_ERROR_ARGUMENT, "the tag %s has nothing to write; use with(%s)", term.type->name,
                   term.type->name);
}

static bool read_terms(const tl_term *terms, tli_term *out, size_t *count) {
    for (*count = 0; terms && terms[*count].kind; ++*count) {
        if (*count == TL_MAX_TERMS)
            return tl_fail(TL_ERROR_LIMIT, "a query has at most %d terms", TL_MAX_TERMS);
        if (!read_term(terms[*count], &out[*count])) return false;
        for (size_t i = 0; i < *count; i++)
            if (alias(out[i], out[*count]))
                return tl_fail(TL_ERROR_CONFLICT, "a query names %s twice and writes it; keep only the write",
                               tli_types[out[i].type]->name);
    }
    return true;
}

static tli_query *find_or_add_query(tl_world *world, const tli_term *terms, size_t count) {
    uint64_t hash = tli_hash_bytes(terms, count * sizeof *terms);
    const uint64_t *index = tli_map_find(&world->queries_by_hash, hash);
    tli_query *first = index ? world->queries.items[*index] : NULL;
    for (tli_query *query = first; query; query = query->same_hash)
        if (query->term_count == count && memcmp(query->terms, terms, count * sizeof *terms) == 0)
            return query;

    if (!tli_map_reserve(&world->queries_by_hash, world->queries_by_hash.count + 1)) return NULL;
    tli_query *query = add_query(world, terms, count, count);
    if (!query) return NULL;
    query->same_hash = first;
    tli_map_put(&world->queries_by_hash, hash, world->queries.count - 1);
    return query;
}

static bool was_made_from(const tli_query *query, const tl_term *terms) {
    for (const tli_term *term = query->terms; term < query->terms + query->term_count; term++, terms++)
        if (terms->kind != term->kind || (terms->type ? tli_type_cached_id(terms->type) : 0) != term->type)
            return false;
    return !terms->kind;
}

tl_query *tl_world_query(tl_world *world, const tl_term *terms) {
    if (!world) return tli_world_refuse(world, "make a query"), NULL;
    tli_query **recent = &world->recent_queries[(uintptr_t)terms / sizeof *terms % TLI_RECENT_QUERIES];
    if (terms && *recent && was_made_from(*recent, terms)) return (tl_query *)*recent;

    tli_term read[TL_MAX_TERMS];
    size_t count;
    if (!read_terms(terms, read, &count)) return NULL;

    tli_world_lock(world);
    tli_query *query = find_or_add_query(world, read, count);
    tli_world_unlock(world);
    if (!world->shared) *recent = query;
    return (tl_query *)query;
}

tli_query *tli_query_for_system(tl_world *world, const tl_term *terms) {
    tli_term read[TL_MAX_TERMS];
    size_t count;
    if (!read_terms(terms, read, &count)) return NULL;
    bool watches = false;
    for (size_t i = 0; i < count; i++) watches |= tli_term_watches(read[i]);
    if (!watches) return find_or_add_query(world, read, count);

    tli_query *query = add_query(world, read, count, count);
    if (query) query->watch->is_systems = true;
    return query;
}

static bool has_term(const tli_query *query, tli_term term) {
    for (size_t i = 0; i < query->term_count; i++)
        if (query->terms[i].kind == term.kind && query->terms[i].type == term.type) return true;
    return false;
}

static tli_query *narrow(tli_query *wide, tli_term term) {
    if (has_term(wide, term)) return wide;
    for (tli_query *query = wide->first_narrowed; query; query = query->next_narrowed)
        if (has_term(query, term)) return query;
    if (wide->term_count == wide->column_count + TL_MAX_TERMS) {
        tl_fail(TL_ERROR_LIMIT, "a query can be narrowed at most %d times", TL_MAX_TERMS);
        return NULL;
    }

    tli_term terms[TLI_COUNT(wide->terms)];
    memcpy(terms, wide->terms, sizeof terms);
    terms[wide->term_count] = term;
    tli_query *query = add_query(wide->world, terms, wide->term_count + 1, wide->column_count);
    if (!query) return NULL;
    if (wide->watch && wide->watch->is_systems) query->watch = wide->watch;
    query->next_narrowed = wide->first_narrowed;
    return wide->first_narrowed = query;
}

tl_query *tl_query_narrow(tl_query *query, tl_term_kind kind, tl_type *type) {
    if (kind != TL_TERM_WITH && kind != TL_TERM_WITHOUT)
        return tl_fail(TL_ERROR_ARGUMENT, "a query is narrowed by `with` or `without` only"), NULL;
    tli_query *wide = (tli_query *)query;
    tli_term term;
    if (!wide || !read_term((tl_term){kind, type}, &term)) return NULL;

    tli_world_lock(wide->world);
    tli_query *narrowed = narrow(wide, term);
    tli_world_unlock(wide->world);
    return (tl_query *)narrowed;
}
