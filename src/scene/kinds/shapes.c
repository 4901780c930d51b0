// Circles, ellipses, arcs, rectangles, polygons, paths and polylines.
#include <talus/shapes.h>

#include <math.h>
#include <string.h>

#include "scene/kinds/kinds.h"

#define STYLE_OF(shape, ...) (&(tl_style){(shape)->fill, (shape)->stroke, __VA_ARGS__})

static const tl_vec2 ORIGIN = {0, 0};

static void emit_and_release(tl_emitter *out, tl_path *path, const tl_style *style) {
    tl_emit_path(out, path, style);
    tli_path_release(path);
}

// Defines fill_T, for a kind that always has a closed outline.
#define FILL_CLOSED(T)                                                           \
    static void fill_##T(void *state) {                                          \
        tli_fill_style_colors(&((T *)state)->fill, &((T *)state)->stroke, true); \
    }

FILL_CLOSED(tl_circle)
TL_DRAWABLE_WITH(tl_circle, circle, out, .parallel = true, .resolve_colors = fill_tl_circle,
                 TL_FIELDS(tl_circle, radius, fill, typed(tl_stroke, stroke))) {
    tl_emit_circle(out, ORIGIN, circle->radius, STYLE_OF(circle, TL_FILL_NONZERO));
}

FILL_CLOSED(tl_rect)
TL_DRAWABLE_WITH(tl_rect, rect, out, .parallel = true, .resolve_colors = fill_tl_rect,
                 TL_FIELDS(tl_rect, width, height, radius, fill, typed(tl_stroke, stroke))) {
    tl_vec2 size = {rect->width, rect->height};
    tl_emit_rect(out, ORIGIN, size, rect->radius, STYLE_OF(rect, TL_FILL_NONZERO));
}

FILL_CLOSED(tl_ellipse)
TL_DRAWABLE_WITH(tl_ellipse, ellipse, out, .parallel = true, .resolve_colors = fill_tl_ellipse,
                 TL_FIELDS(tl_ellipse, width, height, fill, typed(tl_stroke, stroke))) {
    tl_path path = {0};
    tli_path_ellipse(&path, ORIGIN, (tl_vec2){ellipse->width / 2, ellipse->height / 2});
    emit_and_release(out, &path, STYLE_OF(ellipse, TL_FILL_NONZERO));
}

// A whole turn is closed, which must not make a disc of an unstyled ring.
static void fill_arc(void *state) {
    tl_arc *arc = state;
    tli_fill_style_colors(&arc->fill, &arc->stroke, arc->sector);
}

TL_DRAWABLE_WITH(tl_arc, given, out, .parallel = true, .resolve_colors = fill_arc,
                 TL_FIELDS(tl_arc, radius, start, sweep, sector, fill, typed(tl_stroke, stroke))) {
    tl_arc arc = *given;
    fill_arc(&arc);
    bool whole = fabsf(arc.sweep) >= (float)TLI_TURN;
    tl_path path = {0};
    if (arc.sector && !whole) tl_path_move_to(&path, ORIGIN);
    tl_path_arc(&path, ORIGIN, arc.radius, arc.start, arc.sweep);
    if (arc.sector || whole) tl_path_close(&path);
    emit_and_release(out, &path, STYLE_OF(&arc, TL_FILL_NONZERO));
}

static void keep_polygon(tl_keeper *keeper, void *state) {
    tl_polygon *polygon = state;
    polygon->points = tl_keep_slice(keeper, polygon->points);
}

FILL_CLOSED(tl_polygon)
TL_DRAWABLE_WITH(tl_polygon, polygon, out, .keep = keep_polygon, .parallel = true,
                 .resolve_colors = fill_tl_polygon,
                 TL_FIELDS(tl_polygon, opaque(points), fill, typed(tl_stroke, stroke),
                           typed(tl_fill_rule, rule))) {
    if (!tli_check_points(out, polygon->points)) return;
    tl_path path = {0};
    tli_path_add_points(&path, polygon->points);
    tl_path_close(&path);
    emit_and_release(out, &path, STYLE_OF(polygon, polygon->rule));
}

static void keep_polyline(tl_keeper *keeper, void *state) {
    tl_polyline *polyline = state;
    polyline->points = tl_keep_slice(keeper, polyline->points);
}

TLI_FILL_STROKED(tl_polyline)
TL_DRAWABLE_WITH(tl_polyline, polyline, out, .keep = keep_polyline, .parallel = true,
                 .resolve_colors = fill_tl_polyline,
                 TL_FIELDS(tl_polyline, opaque(points), typed(tl_stroke, stroke))) {
    tl_emit_polyline(out, polyline->points, &polyline->stroke);
}

TLI_FILL_STROKED(tl_line)
TL_DRAWABLE_WITH(tl_line, line, out, .parallel = true, .resolve_colors = fill_tl_line,
                 TL_FIELDS(tl_line, from, to, typed(tl_stroke, stroke))) {
    tl_emit_line(out, line->from, line->to, &line->stroke);
}

static void keep_shape(tl_keeper *keeper, void *state) {
    tl_shape *shape = state;
    shape->path = tl_keep_path(keeper, shape->path);
    shape->svg = tl_keep_text(keeper, shape->svg);
}

static void fill_shape(void *state) {
    tl_shape *shape = state;
    bool closed = (shape->path && tli_path_has_closed_contour(shape->path)) ||
                  (shape->svg && strpbrk(shape->svg, "Zz"));
    tli_fill_style_colors(&shape->fill, &shape->stroke, closed);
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

TL_DRAWABLE_WITH(tl_shape, shape, out, .keep = keep_shape, .parallel = true, .resolve_colors = fill_shape,
                 TL_FIELDS(tl_shape, opaque(path), svg, zero_is(size, TL_DEPENDS), fill,
                           typed(tl_stroke, stroke), typed(tl_fill_rule, rule))) {
    if (!tli_check_length(out, "size", shape->size)) return;
    if (shape->path && !shape->svg && shape->size == 0) {
        tl_emit_path(out, shape->path, STYLE_OF(shape, shape->rule));
        return;
    }
    tl_path path = {0};
    if (shape->path) tli_path_append(&path, shape->path, 1, (tl_vec3){0, 0, 0});
    tli_svg_error error;
    if (shape->svg && !tli_path_add_svg(&path, shape->svg, &error))
        tl_emit_fail(out, TL_ERROR_FORMAT, TLI_SVG_ERROR_FORMAT, error.offset, error.cause);
    if (shape->size > 0) fit(&path, shape->size);
    emit_and_release(out, &path, STYLE_OF(shape, shape->rule));
}
