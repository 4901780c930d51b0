/// Axes, and the kinds that draw functions on them.
///
///     tl_drawable axes = tl_scene_add(scene, tl_axes, .x = {-4, 4}, .y = {-1, 1, .length = 4});
///     tl_scene_add(scene, tl_plot, .axes = axes, .function = wave, .stroke.color = TL_BLUE);
///
/// What is drawn on `axes` takes its ranges from them and, unless it has a parent, becomes their child. With
/// no `axes` it has a `tl_axis` of its own for each dimension; left out, one unit of data is one scene unit.
/// Functions run when the drawable is projected; `user` is borrowed, and after the data behind it changes,
/// call `tl_scene_mark`.
#pragma once

#include <talus/notation.h>
#include <talus/scene.h>

TL_BEGIN_DECLS

/// One dimension of the data.
typedef struct {
    /// The range, with `from` below `to`. Curves and surfaces are cut off outside it or, with both zero,
    /// 10,000 units from the origin.
    double from, to;
    double step;  ///< Between ticks, which stand at its multiples. Zero picks a round number.
    float length; ///< If given, the range is stretched to this many scene units and centred on the origin.
    /// Each power of ten takes the same room: one unit, unless there is a `length`. The range must lie above
    /// zero, and `step` counts powers.
    bool logarithmic;
} tl_axis;
TL_TYPE(tl_axis,
        TL_FIELDS(tl_axis, from, to, zero_is(step, TL_DEPENDS), zero_is(length, TL_DEPENDS), logarithmic));

/// Where a value lies along an axis, in the space of the drawables that use it.
TL_API float tl_axis_to_scene(const tl_axis *axis, double value);

/// The value at such a place.
TL_API double tl_axis_from_scene(const tl_axis *axis, float place);

/// A tick of your choice.
typedef struct {
    double at;
    const char *label; ///< Copied. Left out, it is the number; "" is none.
} tl_axis_tick;

/// Axes with ticks and numbers, which cross as near to zero as their ranges allow. With a z axis, the
/// labels face the camera. A label that would overprint another is left out. Their parts are "grid", "x
/// axis", "y axis" and "z axis".
typedef struct {
    tl_axis x, y, z;                         ///< Those with a range are drawn: x alone is a number line.
    const char *x_title, *y_title, *z_title; ///< Optional, at the far ends; copied.
    tl_stroke stroke;                        ///< Its colour is the labels' too. Here a zero width is 0.02.
    tl_color grid;    ///< Lines across the xy plane at each tick. Left out, there are none.
    float label_size; ///< As a text's `size`. Zero is 0.25.
    bool no_numbers;  ///< Leave the ticks unlabelled.
    bool no_tips;     ///< Lines, and not arrows.
    /// x is an angle, whose range is one turn from the right: left out, in radians. y is a radius, whose
    /// `length` is the diameter.
    bool polar;
    /// Slices of at most 1,000 `tl_axis_tick`; copied. They replace an axis's own ticks or, if it has a
    /// `step`, its numbers. Those outside the range are left out.
    tl_slice x_ticks, y_ticks, z_ticks;
    const tl_notation *notation; ///< Of the titles and labels, such as TL_TEX.
} tl_axes;
TL_API TL_DECLARE_DRAWABLE(tl_axes);

/// Where a point of data lies in the scene, with the axes as they are now.
TL_API tl_vec3 tl_axes_point(const tl_scene *scene, tl_drawable axes, double x, double y, double z);

/// The graph of y = function(x). It breaks at poles and jumps, and where the function is not finite.
typedef struct {
    double (*function)(double x, void *user);
    void *user;
    double from, to; ///< The values of x to draw. With both zero, the range of the axis `x`.
    tl_axis x, y;
    tl_stroke stroke;
    uint32_t samples; ///< Evenly spread, up to 100,000; more are taken where needed. Zero is 400.
    tl_drawable axes;
} tl_plot;
TL_API TL_DECLARE_DRAWABLE(tl_plot);

/// A parametric curve, flat or in space. It breaks as a plot does.
typedef struct {
    tl_vec3 (*function)(double t, void *user);
    void *user;
    double from, to; ///< The values of t to draw.
    tl_axis x, y, z;
    tl_stroke stroke;
    uint32_t samples; ///< As for a plot.
    tl_drawable axes;
} tl_curve;
TL_API TL_DECLARE_DRAWABLE(tl_curve);

/// A parametric surface; for the graph of f, return {u, v, f(u, v)}. It is shaded by a light that turns
/// with it, and has holes where the function is not finite or leaves an axis's range.
typedef struct {
    tl_vec3 (*function)(double u, double v, void *user);
    void *user;
    /// The values of each parameter to draw, in `cells` equal parts: up to 1,000, and zero is 48.
    struct {
        double from, to;
        uint32_t cells;
    } u, v;
    tl_axis x, y, z;
    tl_color fill;     ///< With `stroke` left out too, it is white.
    tl_color top_fill; ///< If given, the colour runs from `fill` at the lowest z to this at the highest.
    tl_stroke stroke;  ///< Lines between the cells.
    bool lit;          ///< Shade it by the scene's light instead.
    tl_color checker;  ///< If given, every other cell has this colour.
    tl_drawable axes;
} tl_surface;
TL_API TL_DECLARE_DRAWABLE(tl_surface);

TL_END_DECLS
