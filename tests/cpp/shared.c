// Compiled as C, and checked as C++ too.
#include "shared.h"

TL_DEFINE_SYSTEM(move, each(Movers, m), local(int, moves)) {
    m.position->x += m.velocity->x;
    ++*moves;
}

tl_entity spawn_in_c(tl_app *app) {
    return tl_spawn(app, TL_VALUE(Position, 0, 0), TL_VALUE(Velocity, 1, 0));
}
