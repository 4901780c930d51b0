/// Transforms: where an entity is within its parent, and so where it is in the world.
///
///     tl_add_plugin(app, tl_transform_plugin, NULL);
///     tl_entity tank = tl_spawn(app, TL_VALUE(tl_transform, .position = {4, 1, 0}, .angle = 0.5f));
///     tl_spawn(app, TL_VALUE(tl_child_of, tank), TL_VALUE(tl_transform, .position = {0, 1, 0}));
///
/// You write a tl_transform, and an update gives the entity a tl_world_transform to read. It visits only the
/// entities that have moved or changed parents, and their descendants, whether they are switched on or off.
#pragma once

#include <talus/app.h>
#include <talus/hierarchy.h>
#include <talus/vector.h>

TL_BEGIN_DECLS

/// An entity's place within its nearest ancestor that has a tl_transform, or else within the world. It is
/// scaled, turned by `angle`, turned by `rotation`, and then moved. All zeros change nothing.
typedef struct tl_transform {
    tl_vec3 position;
    /// Radians, counter-clockwise about z: all the turning that 2D needs.
    float angle;
    /// Of any length. All zeros is no rotation.
    tl_quat rotation;
    /// On each axis, zero stands for 1.
    tl_vec3 scale;
} tl_transform;
TL_TYPE(tl_transform,
        TL_FIELDS(tl_transform, position, angle, zero_is(rotation, 0, 0, 0, 1), zero_is(scale, 1, 1, 1)));

/// From the entity's own space to the world's, as of the last update. An update adds it to each entity that
/// has a tl_transform, and removes it from any other. Do not write it.
typedef struct tl_world_transform {
    tl_mat4 matrix;
} tl_world_transform;
TL_TYPE(tl_world_transform, TL_FIELDS(tl_world_transform, matrix), .transient = true);

/// Adds the system "tl_transform_update" at the start of `TL_PRE_UPDATE`, and again at the start of
/// `TL_PRE_RENDER`. So the stages that render see this tick's moves, and the update stages see the world as
/// the tick found it. There are no options yet: pass NULL.
TL_API void tl_transform_plugin(tl_app *app, const void *options);

/// Brings the world transforms of an app or a world up to date now, with or without the plugin. Like
/// tl_insert, it is refused during a loop over a query. After a failure, the next update makes up for it.
#define tl_update_transforms(world) tl_world_update_transforms(TL__WORLD(world))
TL_API bool tl_world_update_transforms(tl_world *world);

/// Where a point of the entity's own space lies in the world. The point zero gives the entity's position.
TL_API tl_vec3 tl_transform_point(const tl_world_transform *transform, tl_vec3 point);

TL_END_DECLS
