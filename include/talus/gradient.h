/// Gradients: colours that change across a fill or a stroke.
///
///     const tl_gradient_stop dusk[] = {{0, TL_BLUE}, {1, TL_RED}};
///     tl_set_gradient(scene, sky, &(tl_gradient){.from = {0, 3}, .to = {0, -3}, .stops = TL_SLICE(dusk)});
#pragma once

#include <talus/base.h>
#include <talus/color.h>

TL_BEGIN_DECLS

/// The most stops in one gradient.
#define TL_MAX_GRADIENT_STOPS 4096

/// A colour, and how far along the gradient it lies, from 0 to 1. Two at one place make a hard edge.
typedef struct {
    float at;
    tl_color color;
} tl_gradient_stop;

/// What lies beyond a gradient's ends.
typedef enum { TL_SPREAD_PAD, TL_SPREAD_REPEAT, TL_SPREAD_REFLECT } tl_spread;

/// A gradient in a drawable's own xy plane. It runs in a line from `from` to `to` or, with a `radius`,
/// outwards from `from`. Its colours replace those that it paints over, and their alphas are multiplied.
typedef struct {
    tl_vec2 from, to;
    tl_slice stops;     ///< Of `tl_gradient_stop`, in order; copied.
    float radius;       ///< Of the circle around `from` where it reaches 1.
    tl_vec2 focus;      ///< Where it starts from, as an offset from that circle's centre.
    float focus_radius; ///< Of the circle around the focus where it leaves 0.
    bool along;         ///< For strokes: it runs from the start of each outline to its end instead.
    tl_spread spread;
    /// The axes along which all of the above is measured, for a gradient that is stretched or skewed. Left
    /// out, they are the drawable's.
    tl_vec2 x_axis, y_axis;
} tl_gradient;

TL_END_DECLS
