// From data to a drawable's space. It is apart from the axes' picture so that a plot links no text.
#pragma once

#include <talus/plot.h>

#include "scene/kinds/kinds.h"

typedef struct {
    tl_axis axes[3];
    bool is_polar;
    tli_affine space; // from the axes' to the drawable's
} tli_mapping;

static inline bool tli_axis_has_range(const tl_axis *axis) { return axis->from != 0 || axis->to != 0; }

// Where the other axes cross one: as near to zero as its range allows.
static inline double tli_axis_crossing(const tl_axis *axis) {
    return tli_axis_has_range(axis) ? fmin(fmax(0, axis->from), axis->to) : axis->logarithmic;
}

// A polar one gets its range of angles filled in.
tli_mapping tli_mapping_of(const tl_axes *axes);

// Refuses the state unless the axes are valid.
bool tli_check_mapping(tl_emitter *out, const tli_mapping *mapping);

// Replaces the drawable's own mapping with that of `axes`, unless that is zero, and checks it.
bool tli_read_mapping(tl_emitter *out, tl_drawable axes, tli_mapping *mapping);

// Makes `axes` the parent, unless the drawable has one that is no axes.
void tli_attach_to_axes(tl_scene *scene, tl_drawable drawable, tl_drawable axes);

// Defines attach_T, for a kind with a field `axes`.
#define TLI_ATTACH_TO_AXES(T)                                                          \
    static void attach_##T(tl_scene *scene, tl_drawable drawable, const void *state) { \
        tli_attach_to_axes(scene, drawable, ((const T *)state)->axes);                 \
    }

// A point of data in the drawable's space, and which of the axes' limits it lies beyond.
typedef struct {
    double at[3];
    unsigned beyond; // a bit for each side of each axis, or one for "not finite"; zero if it is drawn
} tli_mapped;

tli_mapped tli_map_point(const tli_mapping *mapping, const double data[3]);

// The same for a point of the xy plane, once that is brought within the ranges. NaN goes to the crossing.
tl_vec3 tli_map_clamped(const tli_mapping *mapping, double x, double y);

// The value that lies this share of the way between two others, as the axis shows them.
double tli_axis_between(const tl_axis *axis, double from, double to, double share);

static inline tl_vec3 tli_vec3_of(const double at[3]) {
    return (tl_vec3){(float)at[0], (float)at[1], (float)at[2]};
}
