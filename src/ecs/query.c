// Making queries, and which tables and other queries they meet.
#include "ecs/query.h"

static bool writes(tli_term term) { return term.kind == TL_TERM_WRITE || term.kind == TL_TERM_MAYBE_WRITE; }

static bool uses_data(tli_term term) {
    return writes(term) || term.kind == TL_TERM_READ || term.kind == TL_TERM_MAYBE_READ;
}

static bool is_required(tli_term term) {
    return term.kind == TL_TERM_READ || term.kind == TL_TERM_WRITE || term.kind == TL_TERM_WITH;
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
    return table->index != TLI_NOWHERE;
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

static bool make_room(tli_query *query, const tli_table *table) {
    size_t total = query->tables.count + 1;
    return !tli_query_matches(query, table) ||
           (tli_array_reserve(&query->tables, total) && tli_array_reserve(&query->chunks, total));
}

static void add_table(tli_query *query, const tli_table *table) {
    if (tli_query_matches(query, table)) query->tables.items[query->tables.count++] = table;
}

bool tli_queries_make_room(tl_world *world, const tli_table *table) {
    TLI_EACH(tli_query *, query, &world->queries)
        if (!make_room(*query, table)) return false;
    return true;
}

void tli_queries_add_table(tl_world *world, const tli_table *table) {
    TLI_EACH(tli_query *, query, &world->queries) add_table(*query, table);
}

void tli_query_free(tli_query *query) {
    tli_array_free(&query->tables);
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

    bool complete = true;
    for (size_t i = 0; complete && i < world->tables.count; i++) {
        complete = make_room(query, world->tables.items[i]);
        if (complete) add_table(query, world->tables.items[i]);
    }
    if (complete && tli_array_push(&world->queries, query)) return query;
    tli_query_free(query);
    return NULL;
}

static bool read_term(tl_term term, tli_term *out) {
    if (term.kind < TL_TERM_READ || term.kind > TL_TERM_ENTITY)
        return tl_fail(TL_ERROR_ARGUMENT, "%d is not a kind of query term", (int)term.kind);
    *out = (tli_term){.kind = (uint16_t)term.kind};
    if (term.kind == TL_TERM_ENTITY) return true;
    out->type = (uint16_t)tli_value_type_id(term.type);
    if (!out->type) return false;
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

static tli_query *find_query(const tl_world *world, const tli_term *terms, size_t count) {
    for (size_t i = 0; i < world->queries.count; i++) {
        tli_query *query = world->queries.items[i];
        if (query->term_count == count && query->column_count == count &&
            memcmp(query->terms, terms, count * sizeof *terms) == 0)
            return query;
    }
    return NULL;
}

tl_query *tl_world_query(tl_world *world, const tl_term *terms) {
    if (!world) return tli_world_refuse(world, "make a query"), NULL;
    tli_term read[TL_MAX_TERMS];
    size_t count;
    if (!read_terms(terms, read, &count)) return NULL;

    tli_world_lock(world);
    tli_query *query = find_query(world, read, count);
    if (!query) query = add_query(world, read, count, count);
    tli_world_unlock(world);
    return (tl_query *)query;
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
