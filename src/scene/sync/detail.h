// The few ways in which a drawable's entities depend on how it is seen. A curved stroke is cut into lines,
// more finely where it is in view and enlarged; a box's stroke must become lines once it is seen askew; text
// may face the camera; and a translucent stroke must know where it covers itself. What shows follows from the
// present view alone, so a frame never depends on those before it.
#pragma once

#include "scene/geometry/stroke.h"
#include "scene/model/view.h"
#include "scene/sync/places.h"

// How a drawable is seen now.
typedef struct {
    const tli_view *view;
    const tli_anchor *anchor;
    const tli_basis *basis;
} tli_sight;

static inline tli_affine tli_sight_space(tli_sight sight) {
    return (tli_affine){sight.basis->x, sight.basis->y, sight.basis->z, sight.anchor->origin};
}

// What its entities assumed.
typedef struct {
    bool has_borders; // a box's stroke, which its own quad can draw only while it is not distorted
    bool is_distorted;
    bool lacks_overlaps;       // an opaque stroke was built without its overlap lists
    bool has_overlapping_coat; // its primitives are joined only while `is_faded`
    bool is_faded;
    bool faces_camera;  // some of it is turned to lie along `right` and `up`
    bool minds_camera;  // it was built for a camera in the direction `back`
    bool has_own_tints; // its parts' tints were put over `tint`
    tl_vec4 tint;
    uint8_t refinement; // how often `tolerance` was quartered, between `low` and `high`
    float tolerance;    // of its coarsest curved stroke; zero if it has none
    tl_bounds hull;     // around its curved strokes
    float reach;        // how far those stick out of that
    tl_vec2 low, high;
    tl_vec3 right, up, back;
} tli_detail;

static inline bool tli_detail_matters(const tli_detail *detail) {
    return detail->tolerance > 0 || detail->has_borders || detail->faces_camera || detail->lacks_overlaps ||
           detail->has_overlapping_coat || detail->minds_camera || detail->has_own_tints;
}

static inline bool tli_sight_is_translucent(tli_sight sight) {
    return sight.anchor->opacity > 0 && sight.anchor->opacity < 1;
}

// For a sketch that is about to become entities. It leaves `lacks_overlaps`, and fills that overlap, to the
// builder.
void tli_detail_choose(tli_detail *detail, tli_sight sight, const tli_sketch *sketch);

// Whether the entities will still do.
bool tli_detail_holds(const tli_detail *detail, tli_sight sight);

// Whether it is so enlarged that a mere move, of it or of the camera, can change that.
bool tli_detail_is_magnified(const tli_detail *detail, tli_sight sight);

// Whether a box's own quad can draw its stroke.
bool tli_detail_allows_border(const tli_detail *detail, const tli_primitive *box);

// How closely lines must follow the primitive's outline.
tli_tolerance tli_detail_tolerance(const tli_detail *detail, const tli_primitive *primitive);
