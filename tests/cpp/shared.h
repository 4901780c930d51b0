// One header for a C file and a C++ file.
#pragma once

#include <talus/talus.h>

TL_BEGIN_DECLS

typedef struct {
    float x, y;
} Position;
TL_TYPE(Position, TL_FIELDS(Position, x, y));

typedef struct {
    float x, y;
} Velocity;
TL_TYPE(Velocity, TL_FIELDS(Velocity, x, y));

TL_TAG(Frozen);

typedef enum { MENU, PLAYING } Phase;
TL_TYPE(Phase, TL_ENUM(Phase, MENU, PLAYING));

TL_QUERY(Movers, entity(id), write(Position, position), read(Velocity, velocity), without(Frozen));

TL_DECLARE_SYSTEM(move);
tl_entity spawn_in_c(tl_app *app);

TL_END_DECLS
