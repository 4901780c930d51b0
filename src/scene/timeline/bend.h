// Bending a picture by a function of its points.
#pragma once

#include "scene/project/emitter.h"

typedef struct {
    tl_warp_fn *function; // or else `matrix`
    void *user;
    tli_affine matrix;
    float amount;          // how far each point has come
    tli_affine into, back; // from the picture's space to the function's, and back
} tli_bending;

// Strokes keep their widths, arrows their heads, and each primitive its place in the sketch.
void tli_bend(tl_emitter *out, const tli_bending *bending, tli_range range);
