/// Entities in a tree, their names, and switching them off.
///
///     tl_entity tank = tl_spawn(world, TL_VALUE(tl_name, "red"));
///     tl_spawn(world, TL_VALUE(tl_child_of, tank), TL_VALUE(tl_name, "turret"));
///     tl_entity turret = tl_find_child(world, tl_find(world, "red"), "turret");
///     tl_despawn(world, tank); // and its turret
///
/// The world keeps an index of parents and of names, so those two components are changed by tl_insert and
/// never in place: tl_get gives a const pointer to them, and a query that writes one is refused.
/// The macros take an app or a world.
#pragma once

#include <talus/world.h>

TL_BEGIN_DECLS

/// Makes an entity the last child of another. Despawning an entity despawns its descendants, children first;
/// removing this component makes it a root again. The parent must be alive, and not be the entity or one of
/// its descendants. A command that names a parent which is gone by then is skipped.
typedef struct tl_child_of {
    tl_entity parent;
} tl_child_of;
TL_TYPE(tl_child_of, TL_FIELDS(tl_child_of, parent));

/// The most bytes in an entity's name. A longer one is refused.
#define TL_MAX_ENTITY_NAME 63

/// A name to find an entity by. Several entities may have the same one.
typedef struct tl_name {
    char text[TL_MAX_ENTITY_NAME + 1];
} tl_name;
TL_TYPE(tl_name, TL_FIELDS(tl_name, text));

/// Switches an entity and its descendants off: they match only those queries that ask for this tag, by
/// `with` or `maybe_read`. All else works on them as before.
TL_TAG(tl_disabled);

/// The entity's parent, or a zero id.
#define tl_parent(world, entity) tl_world_parent(TL__WORLD(world), entity)

/// Runs the next statement with `tl_entity child` for each child, in the order that they were attached.
/// The statement may despawn `child` or give it another parent, but must leave its siblings alone.
#define TL_FOR_CHILD(child, world, parent)                                                          \
    for (tl_entity child = tl_world_first_child(TL__WORLD(world), parent), tl__after_##child = {0}; \
         child.id && (tl__after_##child = tl_world_next_sibling(TL__WORLD(world), child), true);    \
         child = tl__after_##child)

/// Runs the next statement with `tl_entity entity` for each descendant of `root`, parents before their
/// children. The statement must not despawn `entity` or give it another parent.
#define TL_FOR_DESCENDANT(entity, world, root)                                       \
    for (tl_entity entity = tl_world_first_child(TL__WORLD(world), root); entity.id; \
         entity = tl_world_next_descendant(TL__WORLD(world), root, entity))

/// Of the entities with this name, switched on or off, the one that has had it longest. Else a zero id.
#define tl_find(world, name) tl_world_find(TL__WORLD(world), name)

/// The first child of `parent` with this name, or a zero id. It costs a step for each child.
#define tl_find_child(world, parent, name) tl_world_find_child(TL__WORLD(world), parent, name)

/// Whether the entity is alive, and neither it nor an ancestor has tl_disabled.
#define tl_enabled(world, entity) tl_world_enabled(TL__WORLD(world), entity)

/// The plain functions behind the macros. Each gives a zero id where there is no such entity.
TL_API tl_entity tl_world_parent(const tl_world *world, tl_entity entity);
TL_API tl_entity tl_world_first_child(const tl_world *world, tl_entity parent);
TL_API tl_entity tl_world_next_sibling(const tl_world *world, tl_entity child);
TL_API tl_entity tl_world_next_descendant(const tl_world *world, tl_entity root, tl_entity entity);
TL_API tl_entity tl_world_find(const tl_world *world, const char *name);
TL_API tl_entity tl_world_find_child(const tl_world *world, tl_entity parent, const char *name);
TL_API bool tl_world_enabled(const tl_world *world, tl_entity entity);

TL_END_DECLS
