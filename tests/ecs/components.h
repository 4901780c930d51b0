// Types that the ECS tests share, with elsewhere.c as a second file that uses them.
#pragma once

#include "support/test.h"

typedef struct {
    float x, y;
} Position;
typedef struct {
    float x, y;
} Velocity;
typedef struct {
    int points;
} Health;
typedef struct {
    _Alignas(256) int value;
} Wide;
TL_TYPE(Position);
TL_TYPE(Velocity);
TL_TYPE(Health);
TL_TYPE(Wide);
TL_TAG(Enemy);
TL_TAG(Frozen);

// Adds one to `*drops` when dropped.
typedef struct {
    int *drops;
} Counted;
void counted_drop(void *value);
TL_TYPE(Counted, .drop = counted_drop);

TL_QUERY(Mover, entity(id), write(Position, pos), read(Velocity, vel));

tl_entity spawn_elsewhere(tl_world *world, float x);
tl_type *private_state_elsewhere(void);
tl_type *clash_elsewhere(void);
