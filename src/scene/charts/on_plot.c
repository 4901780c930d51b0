// Kinds that mark out a plot: the area under it, Riemann bars, and a point on it.
#include <talus/charts.h>
#include <talus/shapes.h>

#include "base/text.h"
#include "scene/charts/mapping.h"
#include "scene/labels/label.h"
#include "scene/project/bounds.h"

enum { AREA_SAMPLES = 400, DEFAULT_BARS = 10, MOST_BARS = 100000 };

static const float DOT_RADIUS = 0.08f;

typedef struct {
    const tl_plot *plot;
    tli_mapping mapping;
    double from, to;
} Graph;

static double height_at(const tl_plot *plot, double x) { return plot->function(x, plot->user); }

static double floor_of(const Graph *graph) { return tli_axis_crossing(&graph->mapping.axes[1]); }

// NULL if there is nothing to draw. One with no function is left to say so itself.
static const tl_plot *read_plot(tl_emitter *out, const char *field, tl_drawable drawable) {
    if (!tli_check_named(out, field, drawable)) return NULL;
    const tl_plot *plot = tl_emitter_read(out, drawable, tl_plot);
    const tl_kind *kind = tli_scene_kind(tli_emitter_scene(out), drawable);
    if (!plot && kind)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "its `%s` is a %s; give a tl_plot", field, kind->name);
    return plot && plot->function ? plot : NULL;
}

// The range is cut to that of the x axis.
static bool read_graph(tl_emitter *out, tl_drawable drawable, double from, double to, Graph *graph) {
    const tl_plot *plot = read_plot(out, "plot", drawable);
    if (!plot) return false;
    *graph = (Graph){plot, .mapping.axes = {plot->x, plot->y}};
    tl_mat4 matrix;
    if (!tli_read_mapping(out, plot->axes, &graph->mapping) ||
        (!plot->axes.id && !tl_emitter_read_space(out, drawable, &matrix)))
        return false;
    if (!plot->axes.id) graph->mapping.space = tli_affine_from(matrix);
    const tl_axis *x = &graph->mapping.axes[0];
    if (from == 0 && to == 0) from = plot->from, to = plot->to;
    if (from == 0 && to == 0) from = x->from, to = x->to;
    bool is_cut = tli_axis_has_range(x) && !graph->mapping.is_polar;
    graph->from = is_cut ? fmax(fmin(from, to), x->from) : fmin(from, to);
    graph->to = is_cut ? fmin(fmax(from, to), x->to) : fmax(from, to);
    return tli_check_range(out, "it", from, to);
}

// Each of these states starts with its plot.
static void attach_to_plot(tl_scene *scene, tl_drawable drawable, const void *state) {
    tl_drawable plot = *(const tl_drawable *)state;
    const tl_plot *known = tl_scene_get(scene, plot, tl_plot);
    if (known) tli_attach_to_axes(scene, drawable, known->axes.id ? known->axes : plot);
}

static tl_style shaded(tl_color fill, tl_stroke stroke) {
    if (!tli_stroke_is_given(&stroke))
        fill = tli_color_or(fill, tli_color_tinted(TL_BLUE, (tl_vec4){0}, 0.5f));
    else stroke.color = tli_color_or_white(stroke.color);
    return (tl_style){fill, .stroke = stroke};
}

#define FILL_SHADED(T)                                                     \
    static void fill_##T(void *state) {                                    \
        tl_style style = shaded(((T *)state)->fill, ((T *)state)->stroke); \
        ((T *)state)->fill = style.fill;                                   \
        ((T *)state)->stroke = style.stroke;                               \
    }

static void add_corner(tl_path *path, tl_vec3 corner) {
    if (!path->count || !tli_equal(corner, path->steps[path->count - 1].to)) tl_path_line_to_3d(path, corner);
}

// ---- Areas ----

// Along a plot, or for NULL along the x axis.
static void add_edge(tl_path *path, const Graph *graph, const tl_plot *plot, double from, double to) {
    uint32_t samples =
        plot && plot->samples > AREA_SAMPLES && plot->samples <= MOST_BARS ? plot->samples : AREA_SAMPLES;
    if (!plot && !graph->mapping.is_polar) samples = 1;
    for (uint32_t i = 0; i <= samples; i++) {
        double x = tli_axis_between(&graph->mapping.axes[0], from, to, (double)i / samples);
        add_corner(path, tli_map_clamped(&graph->mapping, x, plot ? height_at(plot, x) : floor_of(graph)));
    }
}

FILL_SHADED(tl_area)
TL_DRAWABLE_WITH(tl_area, area, out, .resolve_colors = fill_tl_area, .attach = attach_to_plot,
                 TL_FIELDS(tl_area, opaque(plot), opaque(other), zero_is(from, TL_DEPENDS), zero_is(to, 0),
                           fill, typed(tl_stroke, stroke))) {
    Graph graph;
    const tl_plot *other = area->other.id ? read_plot(out, "other", area->other) : NULL;
    if (!read_graph(out, area->plot, area->from, area->to, &graph) || (area->other.id && !other) ||
        graph.from >= graph.to)
        return;
    tl_path path = {0};
    add_edge(&path, &graph, graph.plot, graph.from, graph.to);
    add_edge(&path, &graph, other, graph.to, graph.from);
    tl_path_close(&path);
    const tl_style style = shaded(area->fill, area->stroke);
    tl_emit_path(out, &path, &style);
    tli_path_release(&path);
}

// ---- Bars ----

// From the x axis up to a height.
static void emit_bar(tl_emitter *out, const Graph *graph, double from, double to, double height,
                     const tl_style *style) {
    const tli_mapping *mapping = &graph->mapping;
    const tl_vec3 corners[] = {tli_map_clamped(mapping, from, floor_of(graph)),
                               tli_map_clamped(mapping, to, floor_of(graph)),
                               tli_map_clamped(mapping, to, height), tli_map_clamped(mapping, from, height)};
    if (corners[0].y == corners[1].y && corners[1].x == corners[2].x && corners[0].z == 0 &&
        corners[2].z == 0) {
        tli_emit_bar(out, tli_xy(tli_mix_points(corners[0], corners[2], 0.5f)),
                     tli_xy(tli_sub(corners[2], corners[0])), style);
        return;
    }
    tl_path path = {0};
    for (size_t i = 0; i < TLI_COUNT(corners); i++) add_corner(&path, corners[i]);
    tl_path_close(&path);
    tl_emit_path(out, &path, style);
    tli_path_release(&path);
}

FILL_SHADED(tl_riemann)
TL_DRAWABLE_WITH(tl_riemann, sum, out, .resolve_colors = fill_tl_riemann, .attach = attach_to_plot,
                 TL_FIELDS(tl_riemann, opaque(plot), zero_is(from, TL_DEPENDS), zero_is(to, 0),
                           zero_is(step, TL_DEPENDS), sample, fill, typed(tl_stroke, stroke))) {
    Graph graph;
    if (!read_graph(out, sum->plot, sum->from, sum->to, &graph) || graph.from >= graph.to) return;
    double range = graph.to - graph.from, step = sum->step != 0 ? sum->step : range / (double)DEFAULT_BARS,
           count = ceil(range / step - 1e-6);
    if (!(step > 0 && sum->sample >= 0 && sum->sample <= 1))
        tl_emit_fail(out, TL_ERROR_ARGUMENT,
                     "it has step %g and sample %g; give a step above 0, and a sample from 0 to 1", step,
                     sum->sample);
    else if (count > (double)MOST_BARS)
        tl_emit_fail(out, TL_ERROR_LIMIT, "it would have %g bars, and the most is %d; give a larger step",
                     count, MOST_BARS);
    tl_style style = shaded(sum->fill, sum->stroke);
    if (!tli_stroke_is_given(&sum->stroke)) { // so that neighbours can be told apart
        float width = tli_length(tli_sub(tli_map_clamped(&graph.mapping, graph.from + step, floor_of(&graph)),
                                         tli_map_clamped(&graph.mapping, graph.from, floor_of(&graph))));
        style.stroke = (tl_stroke){style.fill, .width = tli_clamp(width / 8, 1e-6f, 0.02f)};
    }
    for (int i = 0; !tli_emitter_failed(out) && i < (int)count; i++) {
        double from = graph.from + i * step, to = fmin(from + step, graph.to);
        tl_emit_begin_unit(out, TL_UNIT_CELL);
        emit_bar(out, &graph, from, to, height_at(graph.plot, from + (to - from) * sum->sample), &style);
    }
}

// ---- Markers ----

static void keep_marker(tl_keeper *keeper, void *state) {
    tl_marker *marker = state;
    marker->label = tl_keep_text(keeper, marker->label);
}

static void emit_guides(tl_emitter *out, const tl_marker *marker, const Graph *graph, double y) {
    const tli_mapping *mapping = &graph->mapping;
    double wall = tli_axis_crossing(&mapping->axes[0]);
    tl_vec3 at = tli_map_clamped(mapping, marker->x, y);
    if (tli_color_is_given(marker->box))
        emit_bar(out, graph, wall, marker->x, y, &(tl_style){.fill = marker->box});
    if (tli_stroke_is_given(&marker->to_x))
        tl_emit_line(out, tli_map_clamped(mapping, marker->x, floor_of(graph)), at, &marker->to_x);
    if (tli_stroke_is_given(&marker->to_y))
        tl_emit_line(out, tli_map_clamped(mapping, wall, y), at, &marker->to_y);
}

static void emit_marker_label(tl_emitter *out, const tl_marker *marker, tl_vec3 at, double y) {
    const tli_lettering lettering = {marker->notation, tli_or(marker->label_size, TLI_DEFAULT_LABEL_SIZE),
                                     .color = marker->color};
    tl_vec2 side = tli_side_direction(marker->side);
    tl_vec3 way = tli_unit(TL_XY(side.x, side.y));
    at = tli_add(at, tli_times(way, tli_or(marker->radius, DOT_RADIUS) + lettering.size / 4));

    tli_numeral value = {""};
    if (marker->value_step > 0)
        value = tli_write_number(y - remainder(y, marker->value_step), marker->value_step);
    char *text = tli_text_format("%s%s", marker->label ? marker->label : "", value.text);
    if (tli_require_memory(out, text)) tli_emit_label_beyond(out, &lettering, text, at, tli_xy(way));
    tl_free(text);
}

TL_DRAWABLE_WITH(tl_marker, marker, out, .keep = keep_marker, .attach = attach_to_plot,
                 TL_FIELDS(tl_marker, opaque(plot), x, zero_is(radius, DOT_RADIUS), no_dot,
                           zero_is(color, 1, 1, 1, 1), typed(tl_stroke, to_x), typed(tl_stroke, to_y), box,
                           label, typed(tl_side, side), opaque(notation),
                           zero_is(label_size, TLI_DEFAULT_LABEL_SIZE), value_step)) {
    Graph graph;
    if (!isfinite(marker->x) || !tli_is_side(marker->side))
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "it needs a finite x, and a tl_side as .side");
    if (tli_emitter_failed(out) || !tli_check_length(out, "value_step", marker->value_step) ||
        !read_graph(out, marker->plot, 0, 0, &graph))
        return;
    double y = height_at(graph.plot, marker->x);
    tl_vec3 at = tli_map_clamped(&graph.mapping, marker->x, y);
    float radius = tli_or(marker->radius, DOT_RADIUS);
    tl_emitter_set_box(out,
                       (tl_bounds){tli_sub(at, TL_XY(radius, radius)), tli_add(at, TL_XY(radius, radius))},
                       at.y - radius);
    if (tli_map_point(&graph.mapping, (double[]){marker->x, y, tli_axis_crossing(&graph.mapping.axes[2])})
            .beyond)
        return;
    emit_guides(out, marker, &graph, y);
    if (!marker->no_dot) tl_emit(out, at, tl_circle, .radius = radius, .fill = marker->color);
    if (marker->label || marker->value_step > 0) emit_marker_label(out, marker, at, y);
}
