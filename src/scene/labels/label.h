// The labels of axes, diagrams and charts, in any notation.
#pragma once

#include <talus/formula.h>
#include <talus/notation.h>

#include "scene/kinds/kinds.h"

#define TLI_DEFAULT_LABEL_SIZE 0.4f

// What a kind's labels share.
typedef struct {
    const tl_notation *notation; // NULL for plain text
    float size;
    tl_color color;
    bool face_camera;
} tli_lettering;

// The state of a kind of text.
typedef union {
    tl_text text;
    tl_math math;
} tli_label_state;

struct tl_notation {
    // Fills in a state, and gives its kind.
    const tl_kind *(*describe)(tli_label_state *state, const tli_lettering *lettering, const char *text,
                               tl_vec2 anchor);
};

// The state of a plain or a rich text.
tl_text tli_label_as_text(const tli_lettering *lettering, const char *text, tl_vec2 anchor);

// The anchor is as for tl_text. NULL and "" draw nothing.
void tli_emit_label(tl_emitter *out, const tli_lettering *lettering, const char *text, tl_vec3 at,
                    tl_vec2 anchor);

// Centred on the origin, and face on.
tl_metrics tli_measure_label(tl_emitter *out, const tli_lettering *lettering, const char *text);

// Emits the part "label", moved from `at` along the unit vector `way` until all its ink is past there.
void tli_emit_label_beyond(tl_emitter *out, const tli_lettering *lettering, const char *text, tl_vec3 at,
                           tl_vec2 way);

typedef struct {
    char text[48];
} tli_numeral;

// With as many decimals as multiples of `step` need, a point in any locale, and a true minus sign.
tli_numeral tli_write_number(double value, double step);
// The same with as many as the value needs, up to 6.
tli_numeral tli_write_shortest(double value);
// Such as 10³.
tli_numeral tli_write_power(int exponent);
