#include "components.h"

typedef struct {
    double other;
} State;
typedef struct {
    int same_size;
} Clash;
TL_PRIVATE_TYPE(State);
TL_TYPE(Clash);

void counted_drop(void *value) {
    Counted *counted = value;
    if (counted->drops) ++*counted->drops;
    counted->drops = NULL;
}

tl_entity spawn_elsewhere(tl_world *world, float x) {
    return tl_spawn(world, TL_VALUE(Velocity, .y = 1), TL_VALUE(Position, .x = x));
}

tl_type *private_state_elsewhere(void) { return TL_TYPE_OF(State); }
tl_type *clash_elsewhere(void) { return TL_TYPE_OF(Clash); }
