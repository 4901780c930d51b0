// What the built-in kinds share.
#pragma once

#include "scene/math/color.h"
#include "scene/project/sketch.h"

// Defines fill_T, the `resolve_colors` of a kind whose stroke is always drawn.
#define TLI_FILL_STROKED(T)                                                          \
    static void fill_##T(void *state) {                                              \
        ((T *)state)->stroke.color = tli_color_or_white(((T *)state)->stroke.color); \
    }

// The `resolve_colors` of a mesh that may be checkered and wired.
static inline void tli_fill_checkered(tl_color *fill, tl_color *checker, tl_stroke *stroke) {
    if (tli_color_is_given(*checker)) *fill = tli_color_or_white(*fill);
    tli_fill_style_colors(fill, stroke, true);
    if (!tli_color_is_given(*checker)) *checker = *fill;
}

// Strokes a path, also where the stroke is left out, and releases it.
void tli_emit_stroked(tl_emitter *out, tl_path *path, tl_stroke stroke);

// Adds a line or, with a `bend`, an arc as tl_arrow has it. False if it refuses the state.
bool tli_add_bent_line(tl_emitter *out, tl_path *path, tl_vec3 from, tl_vec3 to, float bend);

static inline float tli_or(float given, float otherwise) { return given != 0 ? given : otherwise; }

static inline tl_color tli_color_or(tl_color given, tl_color otherwise) {
    return tli_color_is_given(given) ? given : otherwise;
}

static inline bool tli_stroke_is_given(const tl_stroke *stroke) {
    return tli_color_is_given(stroke->color) || stroke->width != 0;
}

static inline tl_vec2 tli_xy(tl_vec3 point) { return (tl_vec2){point.x, point.y}; }

// An item of a slice that tli_check_numbers has passed.
static inline double tli_number_at(tl_slice numbers, size_t i) {
    return numbers.stride == sizeof(double) ? ((const double *)numbers.data)[i]
                                            : ((const float *)numbers.data)[i];
}

// A copy of a slice whose items are of this size, each with a string at `offset`, which is copied too. For
// any other slice the strings are left alone, and it is for the kind to refuse it.
tl_slice tli_keep_labelled(tl_keeper *keeper, tl_slice items, size_t size, size_t offset);

// Each of these refuses the state, naming the field, and returns false.
bool tli_check_range(tl_emitter *out, const char *field, double from, double to);
bool tli_check_named(tl_emitter *out, const char *field, tl_drawable drawable);
bool tli_check_items(tl_emitter *out, const char *field, tl_slice slice, const char *type, size_t size,
                     size_t most);
bool tli_check_numbers(tl_emitter *out, const char *field, tl_slice numbers, size_t most);
// That `count` items fill whole rows.
bool tli_check_rows(tl_emitter *out, const char *field, size_t count, size_t columns);

#define TLI_CHECK_ITEMS(out, state, field, T, most) \
    tli_check_items(out, #field, (state)->field, #T, sizeof(T), most)
