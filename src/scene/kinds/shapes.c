// Circles, ellipses, arcs, rectangles, polygons, paths and polylines.
#include <talus/shapes.h>

#include <math.h>

#include "scene/kinds/kinds.h"

#define STYLE_OF(shape, ...) (&(tl_style){(shape)->fill, (shape)->stroke, __VA_ARGS__})

static const tl_vec2 ORIGIN = {0, 0};

static void emit_and_release(tl_emitter *out, tl_path *path, const tl_style *style) {
    tl_emit_path(out, path, style);
    tli_path_release(path);
}

TL_DRAWABLE(tl_circle, circle, out) {
    tl_emit_circle(out, ORIGIN, circle->radius, STYLE_OF(circle, TL_FILL_NONZERO));
}

TL_DRAWABLE(tl_rect, rect, out) {
    tl_vec2 size = {rect->width, rect->height};
    tl_emit_rect(out, ORIGIN, size, rect->radius, STYLE_OF(rect, TL_FILL_NONZERO));
}

TL_DRAWABLE(tl_ellipse, ellipse, out) {
    tl_path path = {0};
    tli_path_ellipse(&path, ORIGIN, (tl_vec2){ellipse->width / 2, ellipse->height / 2});
    emit_and_release(out, &path, STYLE_OF(ellipse, TL_FILL_NONZERO));
}

TL_DRAWABLE(tl_arc, arc, out) {
    bool whole = fabsf(arc->sweep) >= (float)TLI_TURN;
    tl_path path = {0};
    if (arc->sector && !whole) tl_path_move_to(&path, ORIGIN);
    tl_path_arc(&path, ORIGIN, arc->radius, arc->start, arc->sweep);
    tl_style *style = STYLE_OF(arc, TL_FILL_NONZERO);
    // Closing a whole turn must not make a disc of an unstyled ring.
    if (!arc->sector && !tli_color_is_given(arc->fill))
        style->stroke.color = tli_color_or_white(arc->stroke.color);
    if (arc->sector || whole) tl_path_close(&path);
    emit_and_release(out, &path, style);
}

static bool add_points(tl_emitter *out, tl_path *path, tl_slice points) {
    bool flat = points.stride == sizeof(tl_vec2);
    if (points.count > 0 && (!points.data || (!flat && points.stride != sizeof(tl_vec3)))) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT,
                     "points must be a slice of tl_vec2 or tl_vec3; make it with TL_SLICE");
        return false;
    }
    for (size_t i = 0; i < points.count; i++) {
        if (flat) tl_path_line_to(path, ((const tl_vec2 *)points.data)[i]);
        else tli_path_line(path, ((const tl_vec3 *)points.data)[i]);
    }
    return true;
}

static void keep_polygon(tl_keeper *keeper, tl_polygon *polygon) {
    polygon->points = tl_keep_slice(keeper, polygon->points);
}

TL_DRAWABLE_KEEPING(tl_polygon, polygon, out, keep_polygon) {
    tl_path path = {0};
    if (!add_points(out, &path, polygon->points)) return;
    tl_path_close(&path);
    emit_and_release(out, &path, STYLE_OF(polygon, polygon->rule));
}

static void keep_polyline(tl_keeper *keeper, tl_polyline *polyline) {
    polyline->points = tl_keep_slice(keeper, polyline->points);
}

TL_DRAWABLE_KEEPING(tl_polyline, polyline, out, keep_polyline) {
    tl_path path = {0};
    if (add_points(out, &path, polyline->points)) tli_emit_stroked(out, &path, polyline->stroke);
}

TL_DRAWABLE(tl_line, line, out) { tl_emit_line(out, line->from, line->to, &line->stroke); }

static void keep_shape(tl_keeper *keeper, tl_shape *shape) {
    shape->path = tl_keep_path(keeper, shape->path);
    shape->svg = tl_keep_text(keeper, shape->svg);
}

static void fit(tl_path *path, float size) {
    tl_vec3 min, max;
    if (!tli_path_bounds(path, &min, &max)) return;
    float longer = fmaxf(max.x - min.x, max.y - min.y), scale = longer > 0 ? size / longer : 1;
    tl_vec3 offset = {-scale * (min.x + max.x) / 2, -scale * (min.y + max.y) / 2, 0};
    tl_path fitted = {0};
    tli_path_append(&fitted, path, scale, offset);
    tli_path_release(path);
    *path = fitted;
}

TL_DRAWABLE_KEEPING(tl_shape, shape, out, keep_shape) {
    if (!tli_check_length(out, "size", shape->size)) return;
    tl_path path = {0};
    if (shape->path) tli_path_append(&path, shape->path, 1, (tl_vec3){0, 0, 0});
    tli_svg_error error;
    if (shape->svg && !tli_path_add_svg(&path, shape->svg, &error))
        tl_emit_fail(out, TL_ERROR_FORMAT, TLI_SVG_ERROR_FORMAT, error.offset, error.cause);
    if (shape->size > 0) fit(&path, shape->size);
    emit_and_release(out, &path, STYLE_OF(shape, shape->rule));
}
