// Labels as formulas. It is apart so that other programs do not link those.
#include "scene/labels/label.h"

// The maths font is a little smaller than the default font at one size.
static const float ENLARGEMENT = 1.15f;

static const tl_kind *describe(tli_label_state *state, const tli_lettering *lettering, const char *text,
                               tl_vec2 anchor) {
    state->math = (tl_math){text, lettering->size * ENLARGEMENT, lettering->color, .anchor = anchor,
                            .face_camera = lettering->face_camera};
    return TL_KIND_OF(tl_math);
}

const tl_notation *tl_notation_tex(void) {
    static const tl_notation TEX = {describe};
    return &TEX;
}
