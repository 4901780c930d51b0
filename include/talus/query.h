/// Queries: the entities that have some components and lack others.
///
///     TL_QUERY(Mover, entity(id), write(Position, pos), read(Velocity, vel), without(Frozen));
///     TL_FOR(Mover, m, movers) m.pos->x += m.vel->x;
///
/// | term | the entity must | the row gets |
/// | --- | --- | --- |
/// | `read(T, x)`, `write(T, x)` | have T | `const T *x`, `T *x` |
/// | `maybe_read(T, x)`, `maybe_write(T, x)` | | the same, or NULL |
/// | `with(T)`, `without(T)` | have T, lack T | |
/// | `changed(T)` | have a T that is new, or holds other bytes, since this system last ran | |
/// | `added(T)` | have a T that is new since then | |
/// | `entity(x)` | | `tl_entity x` |
///
/// Outside a system's parameters, `changed` and `added` count from the last loop over the same query.
/// A row's pointers are valid until the next spawn, despawn, insert or remove in its world.
#pragma once

#include <talus/world.h>

TL_BEGIN_DECLS

/// The most terms in a query's declaration, and the most that narrowing can add to them.
#define TL_MAX_TERMS 16

typedef enum tl_term_kind {
    TL_TERM_READ = 1,
    TL_TERM_WRITE,
    TL_TERM_MAYBE_READ,
    TL_TERM_MAYBE_WRITE,
    TL_TERM_WITH,
    TL_TERM_WITHOUT,
    TL_TERM_ENTITY,
    TL_TERM_CHANGED,
    TL_TERM_ADDED,
} tl_term_kind;

/// One term of a query. A list of terms ends with a zeroed one.
typedef struct tl_term {
    tl_term_kind kind;
    tl_type *type;
} tl_term;

/// A query of any declaration. Its world owns it, and it lives as long as that world.
typedef struct tl_query {
    char tl__query;
} tl_query;

/// Matching entities that lie side by side in memory.
typedef struct tl_chunk {
    size_t count;
    const uint32_t *tl__indices;
    const uint64_t *tl__records;
    /// For each term, in order, an array of `count` values, or NULL where the term gives none.
    void *columns[TL_MAX_TERMS];
} tl_chunk;

/// A loop over a query: the chunks from `next` up to `end`, none of them empty.
typedef struct tl_loop {
    const tl_chunk *next, *end;
    /// NULL once the loop has ended.
    tl_query *query;
} tl_loop;

/// `TL_QUERY(Q, terms...)` declares a query and its row, the struct Q. It may go in a header.
#define TL_QUERY(Q, ...) TL__DECLARE_QUERY(Q, TL__CHECKED(TL__TERMS, __VA_ARGS__))

/// The type that a query of Q points to: `void aim(TL_QUERY_OF(Target) *targets)`.
#define TL_QUERY_OF(Q) struct tl__query_##Q

/// The query Q of an app or a world, outside a system's parameters. NULL if it cannot be made.
#define tl_get_query(world, Q) ((TL_QUERY_OF(Q) *)tl_world_query(TL__WORLD(world), tl__TL_QUERY_of_##Q))

/// Runs the next statement with `Q row` for each match. `break`, `continue` and `return` all work.
#define TL_FOR(Q, row, query)                                                                                \
    TL__LOOP(Q, row, query)                                                                                  \
    for (tl__cursor tl__at_##row = {NULL, 0, 0}; !tl__at_##row.chunk; tl__at_##row.chunk = &tl__no_chunk)    \
        for (TL__UNUSED Q row;                                                                               \
             tl__step(&tl__loop_##row, &tl__at_##row) &&                                                     \
             (row = tl__row_##Q(tl__at_##row.chunk, tl__at_##row.chunk->columns, tl__at_##row.index), true); \
             tl__at_##row.index++)

/// Runs the next statement for each chunk, with `const tl_chunk *chunk` and `Q columns`, whose
/// pointers are arrays of `chunk->count` values.
#define TL_FOR_CHUNK(Q, columns, chunk, query)                                                               \
    TL__LOOP(Q, chunk, query)                                                                                \
    for (const tl_chunk *chunk = tl__loop_##chunk.next, *tl__once_##chunk = &tl__no_chunk; tl__once_##chunk; \
         tl__once_##chunk = NULL)                                                                            \
        for (TL__UNUSED Q columns; chunk != tl__loop_##chunk.end && tl__fill_##Q(chunk, &columns); chunk++)

/// Fills `*row` and returns true if the entity is alive and matches.
#define tl_query_get(query, Q, entity, row) \
    tl__fill_##Q(tl_query_find(TL__QUERY(Q, query), entity, TL__SCRATCH), TL__ROW_POINTER(Q, row))

/// Fills `*row` with the only match. It is an error if there is none, or more than one.
#define tl_query_single(query, Q, row) \
    tl__fill_##Q(tl_query_only(TL__QUERY(Q, query), true), TL__ROW_POINTER(Q, row))

/// Like tl_query_single, but any other number of matches gives false and is no error.
#define tl_query_get_single(query, Q, row) \
    tl__fill_##Q(tl_query_only(TL__QUERY(Q, query), false), TL__ROW_POINTER(Q, row))

/// A query of the same Q that matches only those that also have T. Calls chain; the original is
/// unchanged. The world keeps the result, so only the first call allocates.
#define tl_query_with(query, Q, T) TL__NARROW(query, Q, TL_TERM_WITH, T)

/// Like tl_query_with, for those that lack T.
#define tl_query_without(query, Q, T) TL__NARROW(query, Q, TL_TERM_WITHOUT, T)

/// How many entities match. It takes any query, and costs a step for each table that has changed.
TL_API size_t tl_query_count(tl_query *query);
#define tl_query_count(query) tl_query_count(((void)sizeof((query)->tl__query), (tl_query *)(query)))

/// The entity in row `index` of a chunk.
static inline tl_entity tl_chunk_entity(const tl_chunk *chunk, size_t index) {
    uint32_t slot = chunk->tl__indices[index];
    tl_entity entity = {(chunk->tl__records[slot] & 0xFFFF) << 32 | slot};
    return entity;
}

/// The plain functions behind the macros. Chunks are valid as long as a row's pointers are.
TL_API tl_query *tl_world_query(tl_world *world, const tl_term *terms);
TL_API tl_query *tl_query_narrow(tl_query *query, tl_term_kind kind, tl_type *type);
TL_API const tl_chunk *tl_query_find(tl_query *query, tl_entity entity, tl_chunk *storage);
TL_API const tl_chunk *tl_query_only(tl_query *query, bool required);

/// The world refuses to move entities from a query's `begin` to its `end`.
TL_API tl_loop tl_query_begin(tl_query *query);
TL_API void tl_query_end(tl_query *query);

typedef struct {
    const tl_chunk *chunk;
    size_t index, count;
} tl__cursor;

// Wraps a chunk so that a literal can make room for one without the cost of zeroing it.
typedef union {
    char unused;
    tl_chunk chunk;
} tl__scratch;

TL__UNUSED static const tl_chunk tl__no_chunk = {0, NULL, NULL, {NULL}};

static TL__INLINE bool tl__step(tl_loop *loop, tl__cursor *at) {
    if (at->index < at->count) return true;
    if (loop->next == loop->end) return false;
    at->chunk = loop->next++;
    at->index = 0;
    at->count = at->chunk->count;
    return true;
}

static TL__INLINE void tl__end_loop(tl_loop *loop) {
    if (loop->query) tl_query_end(loop->query);
    loop->query = NULL;
}

#define TL__DECLARE_QUERY(Q, ...)                                                                  \
    typedef struct {                                                                               \
        TL__MAP(TL__FIELD_, __VA_ARGS__)                                                           \
        char tl__end;                                                                              \
    } Q;                                                                                           \
    TL_QUERY_OF(Q) { char tl__query; };                                                            \
    TL__UNUSED static TL__INLINE Q tl__row_##Q(const tl_chunk *tl__chunk, void *const *tl__column, \
                                               size_t tl__i) {                                     \
        Q tl__row = TL__ZEROS;                                                                     \
        TL__MAP(TL__ROW_, __VA_ARGS__)                                                             \
        (void)tl__chunk, (void)tl__i;                                                              \
        return tl__row;                                                                            \
    }                                                                                              \
    TL__UNUSED static inline bool tl__fill_##Q(const tl_chunk *tl__chunk, Q *tl__row) {            \
        if (tl__chunk) *tl__row = tl__row_##Q(tl__chunk, tl__chunk->columns, 0);                   \
        return tl__chunk != NULL;                                                                  \
    }                                                                                              \
    TL__UNUSED static const tl_term tl__TL_QUERY_of_##Q[] = {TL__MAP(TL__TERM_, __VA_ARGS__) TL__ZEROS}

// The outer loops run once, so that a `break` in the innermost ends them all.
#define TL__LOOP(Q, name, source)                                                                  \
    for (tl_loop tl__loop_##name TL__CLEANUP(tl__end_loop) = tl_query_begin(TL__QUERY(Q, source)); \
         tl__loop_##name.query; tl__end_loop(&tl__loop_##name))
#ifdef __cplusplus
#define TL__QUERY(Q, query) ((tl_query *)TL__EXACTLY(TL_QUERY_OF(Q) *, query))
#else
#define TL__QUERY(Q, query)                                                                                \
    ((void)TL__REQUIRE(_Generic((query), TL_QUERY_OF(Q) * : 1, default : 0), #query                        \
                       " is not a query of " #Q "; take it as query(" #Q ", name), or from tl_get_query"), \
     (tl_query *)(query))
#endif
#define TL__ROW_POINTER(Q, row) TL__EXACTLY(Q *, row)
#define TL__SCRATCH (&TL__NEW(tl__scratch, 0)->chunk)
#define TL__NARROW(query, Q, kind, T) \
    ((TL_QUERY_OF(Q) *)tl_query_narrow(TL__QUERY(Q, query), kind, TL_TYPE_OF(T)))

// clang-format off
#define TL__TERMS() "a query's terms are read, write, maybe_read, maybe_write, with, without, changed, added and entity"
#define TL__TERMS_read(...)        TL__TAKES_TWO("read(Type, name), or with(Type) for no value", __VA_ARGS__)
#define TL__TERMS_write(...)       TL__TAKES_TWO("write(Type, name)", __VA_ARGS__)
#define TL__TERMS_maybe_read(...)  TL__TAKES_TWO("maybe_read(Type, name)", __VA_ARGS__)
#define TL__TERMS_maybe_write(...) TL__TAKES_TWO("maybe_write(Type, name)", __VA_ARGS__)
#define TL__TERMS_with(...)        TL__TAKES_ONE("with(Type) for each type, or read(Type, name) for its value", __VA_ARGS__)
#define TL__TERMS_without(...)     TL__TAKES_ONE("without(Type) for each type", __VA_ARGS__)
#define TL__TERMS_changed(...)     TL__TAKES_ONE("changed(Type), and read(Type, name) for its value", __VA_ARGS__)
#define TL__TERMS_added(...)       TL__TAKES_ONE("added(Type), and read(Type, name) for its value", __VA_ARGS__)
#define TL__TERMS_entity(...)      TL__TAKES_ONE("entity(name)", __VA_ARGS__)
#define TL__TERMS_commands(...)    TL__MISPLACED("this is a parameter of a TL_SYSTEM, not a term of a query")
#define TL__TERMS_local            TL__TERMS_commands
#define TL__TERMS_world            TL__TERMS_commands
// clang-format on

#define TL__FIELD_mistake(why) TL__ASSERT(0, why);
#define TL__FIELD_read(T, x) const T *x;
#define TL__FIELD_write(T, x) T *x;
#define TL__FIELD_maybe_read(T, x) const T *x;
#define TL__FIELD_maybe_write(T, x) T *x;
#define TL__FIELD_with(T)
#define TL__FIELD_without(T)
#define TL__FIELD_changed(T)
#define TL__FIELD_added(T)
#define TL__FIELD_entity(x) tl_entity x;

#define TL__ROW_mistake(why)
#define TL__ROW_read(T, x) tl__row.x = (T *)*tl__column++ + tl__i;
#define TL__ROW_write(T, x) TL__ROW_read(T, x)
#define TL__ROW_maybe_read(T, x) tl__row.x = *tl__column ? (T *)*tl__column + tl__i : NULL, tl__column++;
#define TL__ROW_maybe_write(T, x) TL__ROW_maybe_read(T, x)
#define TL__ROW_with(T) tl__column++;
#define TL__ROW_without(T) tl__column++;
#define TL__ROW_changed(T) tl__column++;
#define TL__ROW_added(T) tl__column++;
#define TL__ROW_entity(x) tl__row.x = tl_chunk_entity(tl__chunk, tl__i), tl__column++;

#define TL__TERM_mistake(why)
#define TL__TERM_read(T, x) {TL_TERM_READ, TL_TYPE_OF(T)},
#define TL__TERM_write(T, x) {TL_TERM_WRITE, TL_TYPE_OF(T)},
#define TL__TERM_maybe_read(T, x) {TL_TERM_MAYBE_READ, TL_TYPE_OF(T)},
#define TL__TERM_maybe_write(T, x) {TL_TERM_MAYBE_WRITE, TL_TYPE_OF(T)},
#define TL__TERM_with(T) {TL_TERM_WITH, TL_TYPE_OF(T)},
#define TL__TERM_without(T) {TL_TERM_WITHOUT, TL_TYPE_OF(T)},
#define TL__TERM_changed(T) {TL_TERM_CHANGED, TL_TYPE_OF(T)},
#define TL__TERM_added(T) {TL_TERM_ADDED, TL_TYPE_OF(T)},
#define TL__TERM_entity(x) {TL_TERM_ENTITY, NULL},

TL_END_DECLS
