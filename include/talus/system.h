/// Systems: functions whose parameters say what they use.
///
///     TL_SYSTEM(move, read(tl_time, time), each(Mover, m)) { m.pos->x += m.vel->x * time->delta; }
///
/// | parameter | gives |
/// | --- | --- |
/// | `read(T, x)`, `write(T, x)` | a resource; the run ends with an error if it is missing |
/// | `maybe_read(T, x)`, `maybe_write(T, x)` | the same, or NULL |
/// | `local(T, x)` | this system's own T, zeroed at first; T needs TL_TYPE only for a `drop` |
/// | `query(Q, x)` | a query to loop over or look into |
/// | `each(Q, x)` | a row: the body runs once for each match, in a vectorised loop |
/// | `commands(x)` | deferred changes, applied at the end of the stage |
/// | `sends(T, x)`, `receives(T, x)` | an event writer; an event reader with its own cursor |
/// | `maybe_receives(T, x)` | the same, or NULL if the event was never added |
/// | `trigger(T, x)` | the triggering value; makes the system an observer |
/// | `on_add(T, x)`, `on_remove(T, x)` | a component that came or went; makes the system an observer |
/// | `entity(x)` | with one of those two, the `tl_entity` that it came to or left |
/// | `changed(T)`, `added(T)` | nothing; it runs only if the resource changed, or came, since it last ran |
/// | `world(x)` | the whole world, to change at once |
///
/// Every parameter is valid until the system returns. `each` cannot go with `world`, the app or an event
/// reader. A local's T is one word.
#pragma once

#include <talus/commands.h>
#include <talus/events.h>
#include <talus/query.h>

TL_BEGIN_DECLS

/// The most parameters that a system can have.
#define TL_MAX_PARAMS 16

typedef enum tl_param_kind {
    TL_PARAM_READ = 1,
    TL_PARAM_WRITE,
    TL_PARAM_MAYBE_READ,
    TL_PARAM_MAYBE_WRITE,
    TL_PARAM_LOCAL,
    TL_PARAM_QUERY,
    TL_PARAM_EACH,
    TL_PARAM_COMMANDS,
    TL_PARAM_SENDS,
    TL_PARAM_RECEIVES,
    TL_PARAM_MAYBE_RECEIVES,
    TL_PARAM_TRIGGER,
    TL_PARAM_WORLD,
    TL_PARAM_CHANGED,
    TL_PARAM_ADDED,
    TL_PARAM_ON_ADD,
    TL_PARAM_ON_REMOVE,
    TL_PARAM_ENTITY,
    /// The `user` of the tl_system, for one that no macro made.
    TL_PARAM_USER,
} tl_param_kind;

/// One parameter of a system. A list of parameters ends with a zeroed one.
typedef struct tl_param {
    tl_param_kind kind;
    /// For a local, this only supplies `drop`, and may be NULL.
    tl_type *type;
    /// For a query or an `each`.
    const tl_term *terms;
    /// For a local.
    size_t size, align;
} tl_param;

/// Runs a system. `args` has one pointer for each parameter; the chunks are those of its `each`.
typedef void tl_system_fn(void *const *args, const tl_chunk *chunks, size_t chunk_count);

/// What TL_SYSTEM declares. An app keeps the pointer, so it must outlast the app.
typedef struct tl_system {
    const char *name;
    const tl_param *params;
    tl_system_fn *run;
    /// The same, compiled for AVX2. May be NULL.
    tl_system_fn *run_avx2;
    /// Borrowed.
    void *user;
} tl_system;

/// `TL_SYSTEM(name, parameters...) { body }` defines a system for this file to add.
#define TL_SYSTEM(...) TL__OVERLOAD(TL__SYSTEM_, TL__UNUSED static, __VA_ARGS__)

/// Declares, in a header, a system that any file can add.
#define TL_DECLARE_SYSTEM(name) extern const tl_system tl__TL_SYSTEM_named_##name

/// Like TL_SYSTEM, for a system that TL_DECLARE_SYSTEM has declared.
#define TL_DEFINE_SYSTEM(...) TL__OVERLOAD(TL__SYSTEM_, , __VA_ARGS__)

/// The `const tl_system *` of a system, for the plain functions.
#define TL_SYSTEM_OF(name) (&tl__TL_SYSTEM_named_##name)

// clang-format off
#define TL__SYSTEM_1(linkage, name)                                                                          \
    static void tl__body_##name(void);                                                                       \
    static void tl__run_##name(TL__RUN_PARAMS) { tl__body_##name(); }                                        \
    linkage const tl_system tl__TL_SYSTEM_named_##name = {#name, NULL, tl__run_##name, NULL, NULL};                         \
    static void tl__body_##name(void)

#define TL__SYSTEM_N(linkage, name, ...) TL__SYSTEM(linkage, name, TL__TAIL(TL__MAP(TL__KEYWORD_, TL__CHECKED(TL__PARAMS, __VA_ARGS__))))
#define TL__SYSTEM(linkage, name, ...)                                                                       \
    TL__APPLY(TL__PREPARE, __VA_ARGS__)                                                                       \
    static const tl_param tl__params_##name[] = {TL__APPLY(TL__PARAM, __VA_ARGS__) TL__ZEROS};               \
    TL__SECOND(~ TL__APPLY(TL__SHAPE, __VA_ARGS__), TL__ONCE, ~)(linkage, name, __VA_ARGS__)

#define TL__ONCE(linkage, name, ...)                                                                         \
    static inline TL__BODY(name, __VA_ARGS__);                                                               \
    static void tl__run_##name(TL__RUN_PARAMS) { TL__APPLY(TL__LOAD, __VA_ARGS__) TL__CALL(name, __VA_ARGS__); } \
    linkage const tl_system tl__TL_SYSTEM_named_##name = {#name, tl__params_##name, tl__run_##name, NULL, NULL};            \
    static inline TL__BODY(name, __VA_ARGS__)

#define TL__EACH(linkage, name, ...)                                                                         \
    static TL__INLINE TL__BODY(name, __VA_ARGS__);                                                           \
    TL__KERNEL(TL__VECTORISE, tl__run_##name, name, __VA_ARGS__)                                             \
    TL__AVX2_KERNEL(tl__avx2_##name, name, __VA_ARGS__)                                                      \
    linkage const tl_system tl__TL_SYSTEM_named_##name = {#name, tl__params_##name, tl__run_##name,                   \
                                                 TL__AVX2_OR_NULL(tl__avx2_##name), NULL};                         \
    static TL__INLINE TL__BODY(name, __VA_ARGS__)

// Columns arrive as restrict parameters, which is what lets the loop vectorise without changing the
// meaning of a body that carries state from one entity to the next.
#define TL__KERNEL(attributes, kernel, name, ...)                                                            \
    attributes static inline void kernel##_rows(void *const *tl__args, const tl_chunk *tl__chunk,            \
                                                TL__SIXTEEN(TL__COLUMN_PARAM)) {                             \
        void *const tl__columns[] = {TL__SIXTEEN(TL__COLUMN_NAME)};                                          \
        TL__APPLY(TL__LOAD, __VA_ARGS__)                                                                      \
        for (size_t tl__i = 0, tl__count = tl__chunk->count; tl__i < tl__count; tl__i++)                     \
            TL__CALL(name, __VA_ARGS__);                                                                     \
    }                                                                                                        \
    attributes static void kernel(TL__RUN_PARAMS) {                                                          \
        for (; tl__count > 0; tl__count--, tl__chunk++)                                                      \
            kernel##_rows(tl__args, tl__chunk, TL__SIXTEEN(TL__COLUMN_ARG));                                 \
    }

// On Windows, gcc does not align the stack for AVX (its bug 54412), so a kernel that spills would crash.
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__)) && !defined(__AVX2__) && \
    (!defined(_WIN32) || defined(__clang__))
#define TL__AVX2_KERNEL(...) TL__KERNEL(TL__VECTORISE __attribute__((target("avx2"))), __VA_ARGS__)
#define TL__AVX2_OR_NULL(kernel) kernel
#else
#define TL__AVX2_KERNEL(...)
#define TL__AVX2_OR_NULL(kernel) NULL
#endif

#define TL__RUN_PARAMS                                                                                       \
    TL__UNUSED void *const *tl__args, TL__UNUSED const tl_chunk *tl__chunk, TL__UNUSED size_t tl__count
#define TL__BODY(name, ...) void tl__body_##name(TL__TAIL(TL__APPLY(TL__DECLARE, __VA_ARGS__)))
#define TL__CALL(name, ...) tl__body_##name(TL__TAIL(TL__APPLY(TL__PASS, __VA_ARGS__)))
#define TL__COLUMN_PARAM(n) void *__restrict tl__column##n
#define TL__COLUMN_NAME(n) tl__column##n
#define TL__COLUMN_ARG(n) tl__chunk->columns[n]

#define TL__PARAMS()                                                                                         \
    "a system's parameters are read, write, maybe_read, maybe_write, local, query, each, commands, sends, "  \
    "receives, maybe_receives, trigger, on_add, on_remove, entity, changed, added and world"
#define TL__PARAMS_read(...)           TL__TAKES_TWO("read(Resource, name)", __VA_ARGS__)
#define TL__PARAMS_write(...)          TL__TAKES_TWO("write(Resource, name)", __VA_ARGS__)
#define TL__PARAMS_maybe_read(...)     TL__TAKES_TWO("maybe_read(Resource, name)", __VA_ARGS__)
#define TL__PARAMS_maybe_write(...)    TL__TAKES_TWO("maybe_write(Resource, name)", __VA_ARGS__)
#define TL__PARAMS_local(...)          TL__TAKES_TWO("local(Type, name)", __VA_ARGS__)
#define TL__PARAMS_query(...)          TL__TAKES_TWO("query(Query, name), where a TL_QUERY declares Query", __VA_ARGS__)
#define TL__PARAMS_each(...)           TL__TAKES_TWO("each(Query, name), where a TL_QUERY declares Query", __VA_ARGS__)
#define TL__PARAMS_commands(...)       TL__TAKES_ONE("commands(name)", __VA_ARGS__)
#define TL__PARAMS_sends(...)          TL__TAKES_TWO("sends(Event, name)", __VA_ARGS__)
#define TL__PARAMS_receives(...)       TL__TAKES_TWO("receives(Event, name)", __VA_ARGS__)
#define TL__PARAMS_maybe_receives(...) TL__TAKES_TWO("maybe_receives(Event, name)", __VA_ARGS__)
#define TL__PARAMS_trigger(...)        TL__TAKES_TWO("trigger(Type, name)", __VA_ARGS__)
#define TL__PARAMS_on_add(...)         TL__TAKES_TWO("on_add(Component, name)", __VA_ARGS__)
#define TL__PARAMS_on_remove(...)      TL__TAKES_TWO("on_remove(Component, name)", __VA_ARGS__)
#define TL__PARAMS_entity(...)         TL__TAKES_ONE("entity(name)", __VA_ARGS__)
#define TL__PARAMS_changed(...)        TL__TAKES_ONE("changed(Resource), and read(Resource, name) for its value", __VA_ARGS__)
#define TL__PARAMS_added(...)          TL__TAKES_ONE("added(Resource), and read(Resource, name) for its value", __VA_ARGS__)
#define TL__PARAMS_world(...)          TL__TAKES_ONE("world(name)", __VA_ARGS__)
#define TL__PARAMS_with(...)           TL__MISPLACED("this is a term of a TL_QUERY, not a parameter of a system")
#define TL__PARAMS_without             TL__PARAMS_with

// One row for each keyword: its kind, the C type of its variable, and what else its tl_param holds.
#define TL__KEYWORD_read(T, x)           , (POINTER, READ, const T *, x, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_write(T, x)          , (POINTER, WRITE, T *, x, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_maybe_read(T, x)     , (POINTER, MAYBE_READ, const T *, x, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_maybe_write(T, x)    , (POINTER, MAYBE_WRITE, T *, x, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_local(T, x)          , (LOCAL, LOCAL, T, x, TL__LOCAL_TYPE(T), NULL, sizeof(T), TL__ALIGNOF(T))
#define TL__KEYWORD_query(Q, x)          , (POINTER, QUERY, TL_QUERY_OF(Q) *, x, NULL, tl__TL_QUERY_of_##Q, 0, 0)
#define TL__KEYWORD_each(Q, x)           , (ROW, EACH, Q, x, NULL, tl__TL_QUERY_of_##Q, 0, 0)
#define TL__KEYWORD_commands(x)          , (POINTER, COMMANDS, tl_commands *, x, NULL, NULL, 0, 0)
#define TL__KEYWORD_sends(T, x)          , (POINTER, SENDS, TL_WRITER_OF(T) *, x, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_receives(T, x)       , (POINTER, RECEIVES, TL_READER_OF(T) *, x, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_maybe_receives(T, x) , (POINTER, MAYBE_RECEIVES, TL_READER_OF(T) *, x, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_trigger(T, x)        , (POINTER, TRIGGER, const T *, x, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_on_add(T, x)         , (POINTER, ON_ADD, const T *, x, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_on_remove(T, x)      , (POINTER, ON_REMOVE, const T *, x, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_entity(x)            , (VALUE, ENTITY, tl_entity, x, NULL, NULL, 0, 0)
#define TL__KEYWORD_changed(T)           , (POINTER, CHANGED, const void *, tl__changed_##T, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_added(T)             , (POINTER, ADDED, const void *, tl__added_##T, TL_TYPE_OF(T), NULL, 0, 0)
#define TL__KEYWORD_world(x)             , (POINTER, WORLD, tl_world *, x, NULL, NULL, 0, 0)
#define TL__KEYWORD_mistake(why)         , (MISTAKE, WORLD, why, tl__mistake, NULL, NULL, 0, 0)

#define TL__PARAM(form, what, C, x, ...) {TL_PARAM_##what, __VA_ARGS__},
#define TL__PREPARE(form, what, C, x, ...) TL__PREPARE_##form(C)
#define TL__SHAPE(form, what, C, x, ...) TL__SHAPE_##form
#define TL__DECLARE(form, what, C, x, ...) , TL__UNUSED TL__DECLARE_##form(C) x
#define TL__LOAD(form, what, C, x, ...) TL__UNUSED void *const tl__arg_##x = *tl__args++;
#define TL__PASS(form, what, C, x, ...) , TL__PASS_##form(C, x)

#define TL__PREPARE_POINTER(C)
#define TL__PREPARE_MISTAKE(why) TL__ASSERT(0, why);
#define TL__PREPARE_VALUE(C)
#define TL__PREPARE_ROW(Q)
#ifdef __cplusplus
#define TL__PREPARE_LOCAL(T) TL__CHECK_MOVABLE(T)
#define TL__LOCAL_TYPE(T) tl__declared<TL_READER_OF(T)>()
#else
// A tentative definition: it names T's descriptor if TL_TYPE makes one, and is all zeros if not.
#define TL__PREPARE_LOCAL(T) static tl_type tl__TL_TYPE_of_##T;
#define TL__LOCAL_TYPE(T) TL_TYPE_OF(T)
#endif
#define TL__SHAPE_POINTER
#define TL__SHAPE_MISTAKE
#define TL__SHAPE_VALUE
#define TL__SHAPE_LOCAL
#define TL__SHAPE_ROW , TL__EACH
#define TL__DECLARE_POINTER(C) C
#define TL__DECLARE_MISTAKE(why) void *
#define TL__DECLARE_VALUE(C) C
#define TL__DECLARE_LOCAL(T) T *
#define TL__DECLARE_ROW(Q) Q
#define TL__PASS_POINTER(C, x) (C)tl__arg_##x
#define TL__PASS_MISTAKE(why, x) NULL
#define TL__PASS_VALUE(C, x) *(C *)tl__arg_##x
#define TL__PASS_LOCAL(T, x) (T *)tl__arg_##x
#define TL__PASS_ROW(Q, x) tl__row_##Q(tl__chunk, tl__columns, tl__i)
// clang-format on

TL_END_DECLS
