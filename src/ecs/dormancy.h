// An entity under one that has tl_disabled is dormant. That is a hidden tag, so that a query passes over it
// by its table, as it does over the disabled one.
#pragma once

#include "ecs/world.h"

// The hidden tag. It is no part of what an entity's owner put there, so it is not listed, saved or cloned.
extern tl_type tli_dormant;

// Whether a child of this entity is dormant. It may be a zero id.
bool tli_is_off(const tl_world *world, tl_entity entity);

// The table with the same types that is dormant, or is not. NULL on failure.
tli_table *tli_dormancy_twin(tl_world *world, tli_table *table, bool dormant);

// An entity's descendants follow it in two steps, so that all do or none. `values` are as for tli_table_grow.
// Each table that gains descendants is left with a row to spare for the entity itself.
bool tli_dormancy_make_room(tl_world *world, tl_entity root, bool dormant, tl_value *values, size_t count);
void tli_dormancy_spread(tl_world *world, tl_entity root, bool dormant);
