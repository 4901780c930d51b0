// The long path of each change to an entity. It does all that the change can entail: growing tables, dropping
// values, and keeping the queries, histories, observers, parents and names in step. spawn.c and edit.c take a
// short path where a table's `care` says that none of that is needed.
//
// Each takes the memory that it needs before it changes anything, and consumes its values if it fails.
#pragma once

#include "ecs/world.h"

// `table` is the one for the values. `entity` is a reserved id, or zero for a new one.
tl_entity tli_spawn_with_care(tl_world *world, tli_table *table, tl_entity entity, const tl_value *given,
                              size_t count);

// These take a living entity. `to` is its table with the values added, or with the type removed.
bool tli_insert_with_care(tl_world *world, tl_entity entity, tli_table *to, const tl_value *given,
                          size_t count);
bool tli_remove_with_care(tl_world *world, tl_entity entity, tli_table *to, uint32_t type);
void tli_despawn_with_care(tl_world *world, tl_entity entity);

// Before and after a batch fills the last `rows` of a table. Each value is an array; a failure keeps them.
bool tli_batch_admit(tl_world *world, tli_table *table, tl_value *arrays, size_t count, size_t rows);
void tli_batch_enrol(tl_world *world, tli_table *table, uint32_t rows);
