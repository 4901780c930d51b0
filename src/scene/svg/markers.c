// Markers, at the vertices of a shape.
#include "scene/svg/draw.h"

static bool is_zero(tl_vec3 v) { return v.x == 0 && v.y == 0; }

// The direction in which a step leaves its start, or reaches its end. Zero if it goes nowhere.
static tl_vec3 direction_of(const tli_path_step *step, bool at_end) {
    const tl_vec3 points[] = {step[-1].to, step->first, step->second, step->to};
    tl_vec3 way = {0, 0, 0};
    for (int i = 1; i < 4 && is_zero(way) && step->verb != TLI_PATH_MOVE; i++)
        way = at_end ? tli_sub(points[3], points[3 - i]) : tli_sub(points[i], points[0]);
    return way;
}

// The ends of a closed contour are a corner like any other.
static double angle_at(const tl_path *path, size_t at, size_t contour_start) {
    const tli_path_step *steps = path->steps;
    size_t last = at;
    while (steps[at].verb == TLI_PATH_MOVE && last + 1 < path->count && steps[last + 1].verb != TLI_PATH_MOVE)
        last++;
    size_t before = steps[last].verb == TLI_PATH_CLOSE ? last : at,
           after = steps[at].verb == TLI_PATH_CLOSE ? contour_start + 1 : at + 1;
    tl_vec3 in = before ? direction_of(&steps[before], true) : (tl_vec3){0, 0, 0};
    if (is_zero(in) && before > contour_start + 1) in = direction_of(&steps[before - 1], true);
    tl_vec3 out = after < path->count ? direction_of(&steps[after], false) : in;
    if (is_zero(in)) in = out;
    if (is_zero(out)) out = in;
    double from = atan2f(in.y, in.x);
    return from + remainder(atan2f(out.y, out.x) - from, TLI_TURN) / 2;
}

static double orientation_of(const tli_svg_element *marker, double angle, bool is_start) {
    const char *orient = tli_svg_get(marker, "orient");
    if (tli_svg_is(orient, "auto")) return angle;
    if (tli_svg_is(orient, "auto-start-reverse")) return is_start ? angle + TLI_TURN / 2 : angle;
    return orient && tli_svg_take_angle(&orient, &angle) ? angle : 0;
}

static void draw_marker(tli_svg_painter *painter, tli_svg_element *marker, const tli_svg_frame *shape,
                        tl_vec3 at, double angle) {
    tli_svg_frame frame = {tli_svg_style_in_place(painter, marker),
                           tli_svg_turned(tli_svg_moved(shape->space, at.x, at.y), angle), shape->viewport,
                           &shape->style, shape->depth + 1};
    tli_svg_point size = {tli_svg_get_length(painter, marker, &frame, "markerWidth", TLI_SVG_ACROSS, 3),
                          tli_svg_get_length(painter, marker, &frame, "markerHeight", TLI_SVG_DOWN, 3)};
    tli_svg_point reference = {tli_svg_get_length(painter, marker, &frame, "refX", TLI_SVG_ACROSS, 0),
                               tli_svg_get_length(painter, marker, &frame, "refY", TLI_SVG_DOWN, 0)};
    if (!(size.x > 0 && size.y > 0) || !tli_svg_spend(painter->document, TLI_SVG_ELEMENTS, 1)) return;
    double scale = tli_svg_is(tli_svg_get(marker, "markerUnits"), "userSpaceOnUse")
                       ? 1
                       : tli_svg_measure(shape, shape->style.stroke_width, TLI_SVG_DIAGONAL);
    tli_svg_box view_box;
    tli_svg_matrix fit =
        tli_svg_view_box(marker, &view_box) ? tli_svg_fit(marker, view_box, size) : TLI_SVG_IDENTITY;
    reference = tli_svg_apply(fit, reference);
    tli_svg_matrix port =
        tli_svg_moved(tli_svg_scaled(frame.space, scale, scale), -reference.x, -reference.y);
    frame.space = tli_svg_within(port, fit);

    // Markers are no part of their shape's box.
    tli_svg_extent *extents = painter->extents;
    tli_svg_open_clip clip = tli_svg_begin_clip(painter);
    painter->extents = NULL;
    marker->is_being_drawn = true;
    tli_svg_draw_children(painter, marker, &frame);
    marker->is_being_drawn = false;
    painter->extents = extents;
    if (frame.style.own.clips_overflow != 0)
        tli_svg_end_box_clip(painter, clip, (tli_svg_box){0, 0, size.x, size.y}, port);
    else tli_svg_end_clip(painter, clip, NULL, TL_FILL_NONZERO);
}

static void mark(tli_svg_painter *painter, const tli_svg_frame *frame, int place, const tl_path *path,
                 size_t at, size_t contour_start) {
    tli_svg_element *marker = frame->style.markers[place];
    if (marker && marker->tag == TLI_SVG_MARKER && !marker->is_being_drawn)
        draw_marker(painter, marker, frame, path->steps[at].to,
                    orientation_of(marker, angle_at(path, at, contour_start), place == TLI_SVG_MARKER_START));
}

void tli_svg_draw_markers(tli_svg_painter *painter, const tli_svg_shape *shape, const tli_svg_frame *frame) {
    const tl_path *path = &shape->path;
    const tli_svg_vertices *vertices = &shape->vertices;
    size_t contour_start = 0, vertex = 0;
    for (size_t at = 0; at < path->count && frame->style.is_visible != 0 && !painter->document->failed;
         at++) {
        if (path->steps[at].verb == TLI_PATH_MOVE) contour_start = at;
        while (vertex < vertices->count && vertices->items[vertex] < at) vertex++;
        bool is_vertex = vertex == vertices->count || vertices->items[vertex] == at,
             is_last = at + 1 == path->count;
        if (at == 0) mark(painter, frame, TLI_SVG_MARKER_START, path, at, contour_start);
        else if (is_vertex && !is_last) mark(painter, frame, TLI_SVG_MARKER_MID, path, at, contour_start);
        if (is_last) mark(painter, frame, TLI_SVG_MARKER_END, path, at, contour_start);
    }
}
