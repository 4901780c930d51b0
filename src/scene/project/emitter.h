// The state of one projection, shared by the calls that run a kind and those that it emits with.
#pragma once

#include "scene/model/model.h"

struct tl_emitter {
    tli_projector *projector;
    const tli_node *node;
    tli_sketch *sketch;
    tl_vec3 shift;
    size_t first; // the first primitive of the kind that is running
    int depth;    // of kinds within kinds
    bool failed;
};
