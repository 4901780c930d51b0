/// Kinds for charts: what marks out a plot, and what shows data.
///
/// One that names a `plot` or `axes` lies on those axes and moves with them, as a plot does. Strings and
/// slices are copied. A slice of numbers holds `double` or `float`, and each must be finite.
#pragma once

#include <talus/plot.h>

TL_BEGIN_DECLS

/// The area between a plot and the x axis, or another plot. With no colours it is a translucent blue.
typedef struct {
    tl_drawable plot, other;
    double from, to; ///< The values of x. With both zero, the plot's.
    tl_color fill;
    tl_stroke stroke;
} tl_area;
TL_API TL_DECLARE_DRAWABLE(tl_area);

/// The bars of a Riemann sum, each a cell for `tl_part_at`. With no colours they are a translucent blue.
typedef struct {
    tl_drawable plot;
    double from, to; ///< The values of x. With both zero, the plot's.
    double step; ///< Each bar's width in x; the last may be narrower. Zero makes 10, and the most is 100,000.
    float sample; ///< Where each meets the plot: 0 is its left, 0.5 its middle and 1 its right.
    tl_color fill;
    tl_stroke stroke;
} tl_riemann;
TL_API TL_DECLARE_DRAWABLE(tl_riemann);

/// A point of a plot. Tween `x` to run it along. It is placed, followed and traced by its dot alone.
typedef struct {
    tl_drawable plot;
    double x;
    float radius;         ///< Of the dot. Zero is 0.08.
    bool no_dot;          ///< For a label or a line alone.
    tl_color color;       ///< Of the dot and the label.
    tl_stroke to_x, to_y; ///< Lines to the axes. Left out, there are none.
    tl_color box;         ///< Fills the rectangle between it and the axes.
    const char *label;
    tl_side side; ///< Of the label.
    const tl_notation *notation;
    float label_size;  ///< Zero is 0.4.
    double value_step; ///< If given, the label ends in the plot's value, rounded to a multiple of this.
} tl_marker;
TL_API TL_DECLARE_DRAWABLE(tl_marker);

/// Points of data, each a cell for `tl_part_at`. What lies outside the axes' ranges is left out.
typedef struct {
    tl_drawable axes;
    tl_slice points; ///< Of `tl_vec2` or `tl_vec3`, at most 1,000,000.
    float radius;    ///< Zero is 0.06.
    tl_color fill;
    tl_stroke stroke; ///< Joins them in order, as the part "line". Left out, nothing does.
} tl_scatter;
TL_API TL_DECLARE_DRAWABLE(tl_scatter);

/// A bar chart, with axes of its own. Each bar is a cell for `tl_part_at`, and a part by its name.
typedef struct {
    tl_slice values;     ///< Numbers, at most 1,000,000.
    tl_slice names;      ///< Optional: a `const char *` for each value.
    tl_slice colors;     ///< Of `tl_color`, taken in turn. Left out, it is blue.
    float width, height; ///< Of the room for the bars. Zero is 8 by 5.
    tl_axis y;           ///< A range left out holds zero and all the values. Its `length` is not used.
    const char *y_title;
    tl_stroke stroke; ///< This and the rest are as for `tl_axes`.
    tl_color grid;
    const tl_notation *notation;
    float label_size;
} tl_bar_chart;
TL_API TL_DECLARE_DRAWABLE(tl_bar_chart);

/// What a legend shows a colour as.
typedef enum { TL_SWATCH_LINE, TL_SWATCH_DOT, TL_SWATCH_BOX } tl_swatch;

/// One row of a legend.
typedef struct {
    const char *label;
    tl_color color;
    tl_swatch swatch;
} tl_legend_entry;

/// A legend. Each entry is a row for `tl_part_at`.
typedef struct {
    tl_slice entries; ///< Of `tl_legend_entry`.
    tl_color color;   ///< Of the labels.
    tl_color background;
    tl_stroke stroke; ///< A border. Left out, there is none.
    const tl_notation *notation;
    float label_size; ///< Zero is 0.3.
} tl_legend;
TL_API TL_DECLARE_DRAWABLE(tl_legend);

/// Arrows on a grid, scaled so that the longest nearly fills its cell. None stands where the function is zero
/// or not finite.
typedef struct {
    tl_vec2 (*function)(double x, double y, void *user);
    void *user;
    tl_drawable axes;
    tl_axis x, y;     ///< With no `axes`. Left out, they cover a wide frame.
    float spacing;    ///< In scene units, for at most 100,000 arrows. Zero is 0.5.
    bool same_length; ///< Only their colour shows how strong the field is.
    tl_stroke stroke; ///< A zero width suits the spacing.
    tl_color strong;  ///< If given, the colour runs from the stroke's at zero to this at the strongest.
} tl_vector_field;
TL_API TL_DECLARE_DRAWABLE(tl_vector_field);

/// A picture of a grid of numbers.
typedef struct {
    tl_slice values; ///< Numbers, row by row from the top, at most 1,048,576.
    size_t columns;
    float width, height; ///< Give only one, and the cells are square. With neither, it is 4 high.
    double from, to;    ///< The values that get `low` and `high`. With both zero, the least and the greatest.
    tl_color low, high; ///< Left out, they are black and white.
    bool smooth;        ///< Blend between the cells' centres.
} tl_heatmap;
TL_API TL_DECLARE_DRAWABLE(tl_heatmap);

TL_END_DECLS
