// The kind for points of data.
#include <talus/charts.h>
#include <talus/shapes.h>

#include "scene/charts/mapping.h"

enum { MOST_POINTS = 1000000, LINE_PROBES = 64, HALVINGS = 24 };

static const float DEFAULT_RADIUS = 0.06f;

static tl_vec3 point_at(tl_slice points, size_t i) {
    if (points.stride == sizeof(tl_vec3)) return ((const tl_vec3 *)points.data)[i];
    return TL_XY(((const tl_vec2 *)points.data)[i].x, ((const tl_vec2 *)points.data)[i].y);
}

// A share of the way from one point to another.
static tli_mapped map_between(const tli_mapping *mapping, tl_vec3 from, tl_vec3 to, double share) {
    const double a[] = {from.x, from.y, from.z}, b[] = {to.x, to.y, to.z};
    double data[3];
    for (int i = 0; i < 3; i++)
        data[i] = share == 0   ? a[i]
                  : share == 1 ? b[i]
                               : tli_axis_between(&mapping->axes[i], a[i], b[i], share);
    return tli_map_point(mapping, data);
}

// Where the line leaves the ranges, going from a share that is inside towards one that may not be.
static tl_vec3 last_inside(const tli_mapping *mapping, tl_vec3 from, tl_vec3 to, double inside,
                           double outside) {
    if (!map_between(mapping, from, to, outside).beyond) inside = outside;
    for (int i = 0; i < HALVINGS && inside != outside; i++) {
        double middle = (inside + outside) / 2;
        *(map_between(mapping, from, to, middle).beyond ? &outside : &inside) = middle;
    }
    return tli_vec3_of(map_between(mapping, from, to, inside).at);
}

static void add_line(tl_path *path, const tli_mapping *mapping, tl_vec3 from, tl_vec3 to) {
    unsigned first = map_between(mapping, from, to, 0).beyond,
             last = map_between(mapping, from, to, 1).beyond;
    if (first & last) return;
    for (int probe = first && !last ? LINE_PROBES : 0; probe <= LINE_PROBES; probe++) {
        double inside = (double)probe / (double)LINE_PROBES;
        if (map_between(mapping, from, to, inside).beyond) continue;
        if (first || !path->count) tl_path_move_to_3d(path, last_inside(mapping, from, to, inside, 0));
        tl_path_line_to_3d(path, last_inside(mapping, from, to, inside, 1));
        return;
    }
}

static bool check_points(tl_emitter *out, const tl_scatter *scatter) {
    if (!tli_check_points(out, scatter->points) ||
        !tli_check_items(out, "points", scatter->points, "points", scatter->points.stride, MOST_POINTS))
        return false;
    for (size_t i = 0; i < scatter->points.count && !tli_emitter_failed(out); i++)
        if (!tli_is_finite(point_at(scatter->points, i)))
            tl_emit_fail(out, TL_ERROR_ARGUMENT, "points[%zu] is NaN or infinite; give finite numbers", i);
    return !tli_emitter_failed(out);
}

static void keep_scatter(tl_keeper *keeper, void *state) {
    tl_scatter *scatter = state;
    scatter->points = tl_keep_slice(keeper, scatter->points);
}

TLI_ATTACH_TO_AXES(tl_scatter)
TL_DRAWABLE_WITH(tl_scatter, scatter, out, .keep = keep_scatter, .attach = attach_tl_scatter,
                 TL_FIELDS(tl_scatter, opaque(axes), opaque(points), zero_is(radius, DEFAULT_RADIUS),
                           zero_is(fill, 1, 1, 1, 1), typed(tl_stroke, stroke))) {
    tli_mapping mapping = {0};
    if (!check_points(out, scatter) || !tli_read_mapping(out, scatter->axes, &mapping)) return;
    tl_slice points = scatter->points;
    if (tli_stroke_is_given(&scatter->stroke)) {
        tl_path line = {0};
        for (size_t i = 1; i < points.count; i++)
            add_line(&line, &mapping, point_at(points, i - 1), point_at(points, i));
        tl_emit_begin_part(out, "line");
        tli_emit_stroked(out, &line, scatter->stroke);
        tl_emit_end_part(out);
    }
    for (size_t i = 0; i < points.count; i++) {
        tli_mapped point = map_between(&mapping, point_at(points, i), point_at(points, i), 0);
        tl_emit_begin_unit(out, TL_UNIT_CELL);
        if (!point.beyond)
            tl_emit(out, tli_vec3_of(point.at), tl_circle, .radius = tli_or(scatter->radius, DEFAULT_RADIUS),
                    .fill = scatter->fill);
    }
}
