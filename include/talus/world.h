/// Worlds: entities, their components, and resources.
///
/// A world needs no app, and is used by one thread at a time. The everyday verbs that change it
/// (tl_spawn, tl_insert and so on) are in commands.h. The macros here take an app or a world.
/// While a loop over a query runs, a change that would move entities is refused: use commands.
#pragma once

#include <talus/type.h>

TL_BEGIN_DECLS

/// The most components, tags included, that one entity can have.
#define TL_MAX_COMPONENTS 64

typedef struct tl_app tl_app;
typedef struct tl_world tl_world;

/// Names an entity of one world. Compare by `id`; zero is no entity. A stale id stays stale.
typedef struct tl_entity {
    uint64_t id;
} tl_entity;
TL_TYPE(tl_entity, TL_FIELDS(tl_entity));

/// An array with one value for each entity of a batch. NULL `values` stands for all zeros, or a tag.
typedef struct tl_column {
    tl_type *type;
    const void *values;
} tl_column;

/// How the world ends a resource that it adopted.
typedef struct tl_adopt_desc {
    /// Called once, with the pointer. May be NULL.
    void (*drop)(void *resource);
    /// Outlive every resource that does not ask for this, as the GPU does.
    bool drop_last;
} tl_adopt_desc;

/// Makes an empty world, or gives NULL.
TL_API tl_world *tl_world_new(void);

/// Drops the entities, then the resources, newest first, and frees the world and its queries.
TL_API void tl_world_free(tl_world *world);

/// The app's world, which lives as long as the app.
TL_API tl_world *tl_app_world(tl_app *app);

/// How many entities are alive.
TL_API size_t tl_world_count(const tl_world *world);

/// Whether the entity has been spawned and not yet despawned.
#define tl_alive(world, entity) tl_world_alive(TL__WORLD(world), entity)

/// Whether the entity is alive and has the component or tag T.
#define tl_has(world, entity, T) tl_world_has(TL__WORLD(world), entity, TL_TYPE_OF(T))

/// The entity's T, or NULL. Valid until the next spawn, despawn, insert or remove in that world.
#define tl_get(world, entity, T) ((TL__LENT(T))tl_world_get(TL__WORLD(world), entity, TL_TYPE_OF(T)))

/// The resource T, or NULL. Valid until it is removed; replacing a resource keeps its address.
#define tl_get_resource(world, T) ((T *)tl_world_get_resource(TL__WORLD(world), TL_TYPE_OF(T)))

/// `tl_adopt_resource(world, T, pointer, .drop = function)` makes `pointer` itself the resource of an
/// opaque type. If that fails, `drop` runs at once. A resource that it replaces is dropped.
#define tl_adopt_resource(world, T, pointer, ...)                                       \
    (TL__CHANGE(world, adopt_resource)(world, TL_TYPE_OF(T), TL__EXACTLY(T *, pointer), \
                                       TL__NEW(tl_adopt_desc, __VA_ARGS__)))

/// `TL_COLUMN(T, array)` is a batch's values of T. Pass NULL for zeros or a tag.
#define TL_COLUMN(T, array) (TL__MAKE(tl_column){TL_TYPE_OF(T), TL__COLUMN_OF(T, array)})

/// `tl_spawn_batch(world, entities, count, TL_COLUMN(...), ...)` spawns all `count` entities or none,
/// and stores their ids in `entities` unless that is NULL.
#define tl_spawn_batch(world, entities, count, ...) \
    TL__CHANGE(world, spawn_batch)(world, entities, count, TL__LIST(tl_column, __VA_ARGS__))

/// Sets each `out[i]` as tl_get would for `entities[i]`, and returns how many are not NULL.
#define tl_get_batch(world, entities, count, T, out)                     \
    tl_world_get_batch(TL__WORLD(world), entities, count, TL_TYPE_OF(T), \
                       (void *)TL__CHOOSE_2(out, T **, (out), const T **, (out)))

/// Despawns those of the entities that are alive, and returns how many that was.
#define tl_despawn_batch(world, entities, count) TL__CHANGE(world, despawn_batch)(world, entities, count)

/// The plain functions behind the macros here and in commands.h.
TL_API tl_entity tl_world_spawn(tl_world *world, const tl_value *values, size_t count);
TL_API bool tl_world_despawn(tl_world *world, tl_entity entity);
TL_API bool tl_world_insert(tl_world *world, tl_entity entity, const tl_value *values, size_t count);
TL_API bool tl_world_remove(tl_world *world, tl_entity entity, tl_type *type);
TL_API bool tl_world_alive(const tl_world *world, tl_entity entity);
TL_API bool tl_world_has(const tl_world *world, tl_entity entity, tl_type *type);
TL_API void *tl_world_get(const tl_world *world, tl_entity entity, tl_type *type);
TL_API bool tl_world_spawn_batch(tl_world *world, tl_entity *entities, size_t count, const tl_column *columns,
                                 size_t column_count);
TL_API size_t tl_world_get_batch(const tl_world *world, const tl_entity *entities, size_t count,
                                 tl_type *type, void *pointers);
TL_API size_t tl_world_despawn_batch(tl_world *world, const tl_entity *entities, size_t count);
TL_API bool tl_world_insert_resource(tl_world *world, tl_value value);
TL_API bool tl_world_adopt_resource(tl_world *world, tl_type *type, void *resource,
                                    const tl_adopt_desc *desc);
TL_API bool tl_world_remove_resource(tl_world *world, tl_type *type);
TL_API void *tl_world_get_resource(const tl_world *world, tl_type *type);

/// These do as their tl_world twins do, and before the app starts their errors are set-up errors.
TL_API bool tl_app_spawn_batch(tl_app *app, tl_entity *entities, size_t count, const tl_column *columns,
                               size_t column_count);
TL_API size_t tl_app_despawn_batch(tl_app *app, const tl_entity *entities, size_t count);
TL_API bool tl_app_adopt_resource(tl_app *app, tl_type *type, void *resource, const tl_adopt_desc *desc);

static inline tl_world *tl__world(tl_world *world) { return world; }
static inline const tl_world *tl__const_world(const tl_world *world) { return world; }

// TL__LENT is the type of a pointer to an entity's T: const for the two that change by insert alone.
struct tl_child_of;
struct tl_name;

// clang-format off
#ifdef __cplusplus
extern "C++" {
template <class T> T *tl__lent(T *);
const tl_child_of *tl__lent(tl_child_of *);
const tl_name *tl__lent(tl_name *);
}
#define TL__LENT(T) decltype(tl__lent((T *)0))
#define TL__COLUMN_OF TL__POINTER_TO
#define TL__WORLD(from) \
    TL__CHOOSE_3(from, tl_app *, tl_app_world, tl_world *, tl__world, const tl_world *, tl__const_world)(from)
#else
#define TL__LENT(T) \
    __typeof__(_Generic((T *)0, struct tl_child_of *: (const T *)0, struct tl_name *: (const T *)0, default: (T *)0))
#define TL__COLUMN_OF(T, array) _Generic((array), T *: (array), const T *: (array), void *: (array))
#define TL__WORLD(from) \
    (TL__CHECK_WORLD(from), _Generic((from), tl_app *: tl_app_world, tl_world *: tl__world, default: tl__const_world))(from)
#define TL__CHECK_WORLD(from)                                                                       \
    (void)TL__REQUIRE(_Generic((from), tl_app *: 1, tl_world *: 1, const tl_world *: 1, default: 0), \
        #from " is not an app or a world; a system reads entities through query(Q, name) or world(name)")
#endif
// clang-format on

#define TL__CHANGE(target, verb) TL__CHOOSE_2(target, tl_app *, tl_app_##verb, tl_world *, tl_world_##verb)

TL_END_DECLS
