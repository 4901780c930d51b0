// The values that an element's properties come to.
#pragma once

#include "scene/svg/values.h"

typedef enum {
    TLI_SVG_NO_PAINT,
    TLI_SVG_COLOR,
    TLI_SVG_CURRENT_COLOR,
    TLI_SVG_CONTEXT_FILL,
    TLI_SVG_CONTEXT_STROKE,
} tli_svg_paint_type;

typedef struct {
    tli_svg_element *server; // such as a gradient. If it is NULL or cannot serve, the rest counts
    tli_svg_paint_type type;
    tl_color color;
} tli_svg_paint;

typedef enum { TLI_SVG_FILL, TLI_SVG_STROKE, TLI_SVG_MARKERS, TLI_SVG_LAYERS } tli_svg_layer;
enum { TLI_SVG_MARKER_START, TLI_SVG_MARKER_MID, TLI_SVG_MARKER_END, TLI_SVG_MARKER_PLACES };

// A property with keywords is a float: the number that style.c gives each.
typedef struct {
    tli_svg_paint fill, stroke;
    tl_color color;
    float fill_opacity, stroke_opacity;
    float fill_rule, clip_rule, cap, join;
    float is_visible;
    tli_svg_length stroke_width, dash_offset;
    float miter_limit;
    const char *dashes; // or NULL
    tli_svg_layer order[TLI_SVG_LAYERS];
    tli_svg_element *markers[TLI_SVG_MARKER_PLACES];

    double font_size;
    float anchor;        // the share of a text that lies left of its position
    float baseline_drop; // in ems
    float keeps_spaces;
    const char *text_lack; // the name of a property that a text would need, and that is not supported

    // These are not inherited.
    struct {
        float opacity, is_displayed, clips_overflow, has_fixed_stroke;
        tli_svg_element *clip;
        tli_svg_matrix transform;
        tli_svg_length origin[2];
        tli_svg_paint stop_color;
        float stop_opacity;
    } own;
} tli_svg_style;

extern const tli_svg_style TLI_SVG_INITIAL_STYLE;

typedef struct tli_svg_property tli_svg_property;

// NULL for one that has no effect here. Some can be set only in CSS, and only CSS ignores case.
const tli_svg_property *tli_svg_find_property(const char *name, bool in_css);

// Works out an element's style from its parent's. The em of `units` is not used.
void tli_svg_compute_style(const tli_svg_element *element, const tli_svg_style *parent, tli_svg_units units,
                           tli_svg_style *style);
