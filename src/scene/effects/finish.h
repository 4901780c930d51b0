// A finish is what a primitive has beyond its shape and its plain colours. It lies in its projector's arena.
// Several primitives may share one, so it is copied before it is changed.
#pragma once

#include "scene/project/emitter.h"

enum { TLI_FOR_FILL, TLI_FOR_STROKE };

// A linear one runs from `origin` to `origin + u`. A radial one ends on the ellipse with the axes `u` and
// `v`.
typedef struct {
    tl_vec3 origin, u, v;
    tl_vec3 focus; // its centre and its radius, in units of those axes
    bool is_radial, is_along;
    tl_spread spread;
    size_t count;
    const tl_gradient_stop *stops;
} tli_gradient;

// A clip or a group that a kind has pushed.
typedef struct tli_scope {
    struct tli_scope *outer;
    tli_range range; // it ends at UINT32_MAX until it is popped
    bool is_group;
    float opacity; // of a group
    tl_path path;  // of a clip
    tl_fill_rule rule;

    // What the builder has made of it: the innermost clip's record plus one, and the innermost sheet.
    bool is_built;
    uint32_t clip, sheet;
} tli_scope;

// Lengths are fractions of the atlas.
typedef struct {
    uint32_t columns, rows, atlas_columns;
    tl_vec2 size, step, margin;
    const uint16_t *cells;
} tli_tiles;

typedef struct tli_finish {
    tl_keeper *arena;
    const tli_gradient *gradients[2];
    tli_scope *scope; // the innermost
    const tli_tiles *tiles;
    const tl_camera *lens;  // makes a box a view
    const tl_vec3 *normals; // one for each vertex, or NULL
    bool is_lit;
} tli_finish;

// ---- finish.c ----

// A copy in the arena, or zeros for NULL data. These two refuse the state and give NULL without memory.
void *tli_emitter_keep(tl_emitter *out, const void *data, size_t size);
// Gives a primitive a finish of its own, to change.
tli_finish *tli_emitter_refinish(tl_emitter *out, tli_primitive *primitive);

// The same with no emitter. `arena` serves a primitive that has no finish yet.
tli_finish *tli_refinish(tli_primitive *primitive, tl_keeper *arena);

bool tli_finish_transform(tli_primitive *primitive, const tli_affine *space);
bool tli_finish_leave_scopes(tli_primitive *primitive);
void tli_finish_clip_bounds(const tli_primitive *primitive, const tli_affine *space, tl_bounds *bounds);
void tli_transform_scopes(const tli_sketch *sketch, tli_range range, const tli_affine *space);

// ---- gradient.c ----

// What is wrong with it, or NULL.
const char *tli_gradient_fault(const tl_gradient *gradient);

// For one that has passed tli_gradient_fault, in a space whose origin lies at `origin`. NULL without memory.
const tli_gradient *tli_gradient_new(tl_keeper *arena, const tl_gradient *given, tl_vec3 origin);

bool tli_finish_tint(tli_primitive *primitive, tl_vec4 tint);
bool tli_finish_mix(tli_primitive *a, const tli_primitive *b, float amount);

// Whether a gradient for the fill, or for the stroke, would show on it.
static inline bool tli_takes_gradient(const tli_primitive *primitive, int use) {
    const tl_style *style = &primitive->style;
    return tli_primitive_is_painted(primitive) && !primitive->is_backdrop &&
           (use == TLI_FOR_FILL ? tli_color_is_given(style->fill) : style->stroke.width > 0);
}

// ---- push.c ----

void tli_pop(tl_emitter *out);

// ---- hooks.c ----

extern const tli_effect_hooks tli_effect_table;
