/// Reflection: what types a program has, and what a world holds.
///
///     tl_value components[TL_MAX_COMPONENTS];
///     size_t count = tl_world_list_components(world, entity, components, TL_MAX_COMPONENTS);
///     for (size_t i = 0; i < count; i++) puts(components[i].type->name);
///
/// Each list fills as much as `capacity` allows, and returns how many there are in all. So a call with NULL
/// and zero counts them. fields.h tells what is inside a value.
#pragma once

#include <talus/world.h>

TL_BEGIN_DECLS

/// The type of this name, used yet or not, or NULL. It is an error if several types have the name and none is
/// the public one in use.
TL_API tl_type *tl_find_type(const char *name);

/// Lets tl_find_type find a descriptor that no macro made, ahead of its first use.
TL_API bool tl_register_type(tl_type *type);

/// One type for each name that the program has, sorted by name. Zero if there is no memory to sort them.
TL_API size_t tl_list_types(tl_type **types, size_t capacity);

/// The living entities, switched on or off, in the order of their slots.
TL_API size_t tl_world_list_entities(const tl_world *world, tl_entity *entities, size_t capacity);

/// The living entity that follows `entity` in that order, which may be stale. Zero starts the series, and
/// ends it.
TL_API tl_entity tl_world_next_entity(const tl_world *world, tl_entity entity);

/// An entity's components and then its tags. Each `data` is for reading, and is valid as tl_get's result is.
TL_API size_t tl_world_list_components(const tl_world *world, tl_entity entity, tl_value *components,
                                       size_t capacity);

/// The types of the resources, in the order of each type's first use.
TL_API size_t tl_world_list_resources(const tl_world *world, tl_type **types, size_t capacity);

/// A table, which holds the entities that have the same components.
typedef struct tl_archetype_info {
    size_t count;    ///< Entities.
    size_t capacity; ///< How many it has room for.
    size_t bytes;    ///< Of that room.
    size_t type_count;
    tl_type *types[TL_MAX_COMPONENTS];
} tl_archetype_info;

/// The tables that have room for any, oldest first.
TL_API size_t tl_world_list_archetypes(const tl_world *world, tl_archetype_info *tables, size_t capacity);

TL_END_DECLS
