// What the built-in kinds share.
#pragma once

#include <talus/plot.h>

#include "scene/math/color.h"
#include "scene/project/sketch.h"

// Defines fill_T, the `fill_colors` of a kind whose stroke is always drawn.
#define TLI_FILL_STROKED(T)                                                          \
    static void fill_##T(void *state) {                                              \
        ((T *)state)->stroke.color = tli_color_or_white(((T *)state)->stroke.color); \
    }

// The `fill_colors` of a mesh that may be checkered and wired.
static inline void tli_fill_checkered(tl_color *fill, tl_color *checker, tl_stroke *stroke) {
    if (tli_color_is_given(*checker)) *fill = tli_color_or_white(*fill);
    tli_fill_style_colors(fill, stroke, true);
    if (!tli_color_is_given(*checker)) *checker = *fill;
}

// Strokes a path, also where the stroke is left out, and releases it.
void tli_emit_stroked(tl_emitter *out, tl_path *path, tl_stroke stroke);

// Each of these refuses the state, naming the field, and returns false.
bool tli_check_range(tl_emitter *out, const char *field, double from, double to);
bool tli_check_axes(tl_emitter *out, const tl_axis axes[3]);

static inline bool tli_axis_has_range(const tl_axis *axis) { return axis->from != 0 || axis->to != 0; }

// A point of data in the drawable's space, and which of the axes' limits it lies beyond.
typedef struct {
    double at[3];
    unsigned beyond; // a bit for each side of each axis, or one for "not finite"; zero if it is drawn
} tli_mapped;

tli_mapped tli_map_point(const tl_axis axes[3], const double data[3]);

static inline tl_vec3 tli_vec3_of(const double at[3]) {
    return (tl_vec3){(float)at[0], (float)at[1], (float)at[2]};
}
