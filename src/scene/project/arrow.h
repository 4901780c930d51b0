// An arrow is emitted as a shaft and its heads, and can be read back from those as one thing.
#pragma once

#include "scene/project/sketch.h"

enum { TLI_TAIL, TLI_TIP };

typedef struct {
    tl_path spine;  // from the tail to the tip
    float heads[2]; // their lengths; zero for none
} tli_arrow;

static inline bool tli_is_shaft(const tli_primitive *primitive) {
    return primitive->shaft.heads[TLI_TAIL] > 0 || primitive->shaft.heads[TLI_TIP] > 0;
}

// Its spine is to be released. For any other primitive it is the outline, with no heads.
tli_arrow tli_arrow_of(const tli_primitive *shaft);

// In the paint of `like`, whose stroke may be as a kind gave it. Heads shrink to fit a short spine.
void tli_emit_arrow(tl_emitter *out, const tli_arrow *arrow, const tli_primitive *like);

// Adds what a pen would follow: the outlines, but of an arrow its spine.
void tli_sketch_spine(const tli_sketch *sketch, tl_path *path);
