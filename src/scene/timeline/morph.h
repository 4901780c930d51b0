// A morph is a drawable of its own, which shows while neither of its ends does.
#pragma once

#include "scene/timeline/timeline.h"

// The state of every kind of morph starts with this.
typedef struct {
    tl_drawable source, target;
    double fraction; // of the time
    double amount;   // the same, eased
} tli_morph;

// ---- ends.c ----

// What a drawable and its ancestors do to its picture.
typedef struct {
    tl_drawable drawable;
    tli_affine space;
    float opacity;
    tl_vec4 tint;
} tli_inherited_props;

// It may change the sketch. False without memory.
typedef bool tli_end_visitor(tl_emitter *out, const tli_inherited_props *look, tli_sketch *sketch,
                             void *user);

// From the scene to the frame or back, where only one of the morph and its end is pinned.
tli_affine tli_space_of_end(tl_emitter *out, tl_drawable end);

// Visits the picture of an end, and of each of its descendants that is seen. False without memory.
bool tli_visit_end(tl_emitter *out, tl_drawable end, tli_sketch *sketch, tli_end_visitor *visit, void *user);

// Brings a primitive into the scene's space and colours, and out of its clips. False without memory.
bool tli_look_apply(const tli_inherited_props *look, tli_primitive *primitive);

// ---- morph.c ----

// Adds the drawable, of a kind whose state starts with a tli_morph, and its clips.
double tli_add_morph(const char *name, tl_scene *scene, const tl_kind *kind, const tli_morph *state,
                     const char *refusal, tl_when when);

// ---- morph_effects.c ----

// What a morph's kind starts with. False if it is to emit nothing.
bool tli_begin_morph(tl_emitter *out, const tli_morph *morph);

// False without memory.
bool tli_push_blended_clip(tl_emitter *out, const tl_path *from, const tl_path *to, float amount);
// For an end that has no clip: one that lets through all within some bounds.
void tli_add_open_clip(tl_path *clip, tl_bounds bounds);

// ---- melt.c ----

typedef struct {
    tl_path outline; // of an arrow, its spine
    float heads[2];  // of an arrow
    tl_style style;
    const struct tli_finish *finish;
    tl_path clip;  // the innermost that its kind pushed, or empty
    tl_path rough; // for its repeats, if it would be too much for them all
} tli_shape;

typedef TLI_ARRAY(tli_shape) tli_shapes;

// Adds a painted primitive as it looks. One that is not painted has no outline to blend, so it is emitted
// where it is, with `opacity`. False without memory.
bool tli_shapes_add(tl_emitter *out, tli_shapes *shapes, tli_primitive *primitive,
                    const tli_inherited_props *look, float opacity);
void tli_shapes_release(tli_shapes *shapes);

// Pairs the shapes off, and emits what lies `amount` of the way between. False without memory.
bool tli_emit_melted(tl_emitter *out, tli_shapes *from, tli_shapes *to, float amount);

// Takes the colours, strokes and gradients of `a` some of the way to those of `b`. False without memory.
bool tli_mix_paint(tli_primitive *a, const tli_primitive *b, float amount);

// ---- blend.c ----

// Contours that have a partner, and those that only the first outline has, or only the second.
enum { TLI_PAIRED, TLI_LEAVING, TLI_ARRIVING, TLI_BLEND_PARTS };

typedef struct {
    const tl_path *path; // its holes run against what is around them
    bool is_directed;    // as a spine is: its start goes to the blend's start
} tli_blend_end;

// Adds to `out` the outline that lies `amount` of the way from one to the other. False without memory.
bool tli_path_blend(tl_path out[TLI_BLEND_PARTS], tli_blend_end from, tli_blend_end to, float amount);

// Adds a rough copy of `path`, of about `points` points, to `out`. False without memory.
bool tli_path_coarsen(tl_path *out, const tl_path *path, size_t points);
