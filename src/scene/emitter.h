// The state of one projection, shared by the calls that run a kind and those that it emits with.
#pragma once

#include "scene/model.h"

struct tl_emitter {
    tl_scene *scene;
    const tli_node *node;
    tli_sketch *sketch;
    tli_asset_list *watched; // may be NULL
    tl_vec3 shift;
    int depth; // of kinds within kinds
    bool failed;
};
