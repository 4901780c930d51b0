/// Copying an entity with its descendants. An entity that is switched off serves as a prefab:
///
///     tl_entity prefab = tl_spawn(world, TL_TAGGED(tl_disabled), TL_VALUE(Health, 3));
///     tl_spawn(world, TL_VALUE(tl_child_of, prefab), TL_VALUE(Gun, .owner = prefab));
///     tl_entity tank = tl_clone(world, prefab); // switched on, with a gun whose owner is `tank`
#pragma once

#include <talus/commands.h>
#include <talus/hierarchy.h>

TL_BEGIN_DECLS

/// Copies an entity and its descendants, all or none, and gives the copy or a zero id. `target` is an app, a
/// world or commands.
///
/// The copy becomes the last child of the entity's parent, if it has one, and has all its components but
/// tl_disabled. An entity in a component's TL_FIELDS that is one of those copied becomes its copy. A type
/// with a `drop` needs a `copy`, or the clone is refused.
///
/// Commands give the id at once, as for tl_spawn, and copy the entity as it is when they are applied.
#define tl_clone(target, entity) TL__VERB(target, clone)(target, entity)

/// The plain functions behind the macro.
TL_API tl_entity tl_world_clone(tl_world *world, tl_entity entity);
TL_API tl_entity tl_commands_clone(tl_commands *commands, tl_entity entity);
TL_API tl_entity tl_app_clone(tl_app *app, tl_entity entity);

TL_END_DECLS
