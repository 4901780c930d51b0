// Measuring a drawable together with its descendants.
#pragma once

#include "scene/model/model.h"

// `space` leads from the root's own to the one to measure in. `reader` may be NULL.
typedef struct {
    const tli_node *root;
    tli_affine space;
    // Whoever asks, to place or draw itself by the answer. If it is within the root, it does not count: the
    // root's own picture does or, if there is none, the other branches.
    const tli_node *reader;
    tl_emitter *out;  // if a kind asks; it then depends on all that the pictures do
    const char *call; // otherwise
} tli_measuring;

// The baseline is that of the first picture which names one, or else the bottom of the ink. Where nothing is
// drawn, all is the root's origin. False, with an error, if some of it is waiting for an asset.
bool tli_survey_measure(tl_scene *scene, const tli_measuring *survey, tl_metrics *metrics);

// The centre of the room that a drawable takes, in a space that its own lies in.
tl_vec3 tli_node_center(tl_scene *scene, const tli_node *node, tli_affine space);

// Which way a side lies: -1, 0 or 1 along x and y.
tl_vec2 tli_side_direction(tl_side side);

static inline bool tli_is_side(tl_side side) { return (unsigned)side <= TL_SIDE_BELOW_LEFT; }

// The move that takes one box to a side of another or, if `is_inside`, to that edge within it.
tl_vec3 tli_shift_to_side(tl_bounds own, tl_bounds other, tl_side side, float gap, bool is_inside);
