// Plots and parametric curves. Each stretch of the parameter is probed at seven even points. Where the
// cubic through four of them also meets the other three, it is drawn; otherwise the stretch is halved. No
// cubic fits across a pole, a jump or the edge of a domain, so halving closes in on those and leaves a gap.
#include <math.h>

#include "scene/charts/mapping.h"

enum {
    PROBES = 7,
    DEFAULT_SAMPLES = 400,
    MAX_SAMPLES = 100000,
    MAX_DEPTH = 48,
    // Noise fits nowhere, so halvings are rationed: for each first stretch, and for the whole curve.
    STRETCH_HALVINGS = 1000,
    CURVE_HALVINGS = 50000,
};

static const double TOLERANCE = 1e-4; // in scene units: a pixel of 1080p at 70 times zoom

typedef struct {
    const tl_plot *plot; // or else `curve`
    const tl_curve *curve;
    tli_mapping mapping;
    tl_path path;
    double pen[3];
    bool broken; // something was left out since the pen last moved
    int halvings;
} Tracer;

// A plot on a logarithmic x axis is probed by the logarithm, so that its samples are spread as they are seen.
static bool is_by_logarithm(const Tracer *tracer) {
    return tracer->plot && tracer->mapping.axes[0].logarithmic;
}

static tli_mapped probe(const Tracer *tracer, double t) {
    if (is_by_logarithm(tracer)) t = pow(10, t);
    double level = tli_axis_crossing(&tracer->mapping.axes[2]);
    if (tracer->plot)
        return tli_map_point(&tracer->mapping,
                             (double[]){t, tracer->plot->function(t, tracer->plot->user), level});
    tl_vec3 point = tracer->curve->function(t, tracer->curve->user);
    return tli_map_point(&tracer->mapping, (double[]){point.x, point.y, point.z});
}

static double apart(const double a[3], const double b[3]) {
    return fmax(fmax(fabs(a[0] - b[0]), fabs(a[1] - b[1])), fabs(a[2] - b[2]));
}

// A weighted sum of the four even probes, which the cubic passes through.
static void blend(const tli_mapped probes[PROBES], const double weights[4], double divisor, double sum[3]) {
    for (int i = 0; i < 3; i++)
        sum[i] = (weights[0] * probes[0].at[i] + weights[1] * probes[2].at[i] + weights[2] * probes[4].at[i] +
                  weights[3] * probes[6].at[i]) /
                 divisor;
}

static bool cubic_fits(const tli_mapped probes[PROBES]) {
    static const double AT_ODD_PROBES[3][4] = {{5, 15, -5, 1}, {-1, 9, 9, -1}, {1, -5, 15, 5}};
    for (int i = 0; i < 3; i++) {
        const double *wanted = probes[2 * i + 1].at;
        double point[3];
        blend(probes, AT_ODD_PROBES[i], 16, point);
        double rounding = 4e-7 * apart(wanted, (double[]){0, 0, 0}); // of a function that returns floats
        if (apart(point, wanted) > TOLERANCE + rounding) return false;
    }
    return true;
}

static void move_pen(Tracer *tracer, const double to[3]) {
    for (int i = 0; i < 3; i++) tracer->pen[i] = to[i];
}

// Takes the pen over a piece. False if that is too short to have a direction that a join could use.
static bool begin_piece(Tracer *tracer, const double from[3], const double middle[3], const double to[3]) {
    if (tracer->path.count == 0 || (tracer->broken && apart(tracer->pen, from) > 20 * TOLERANCE)) {
        tl_path_move_to_3d(&tracer->path, tli_vec3_of(from));
        move_pen(tracer, from);
    }
    tracer->broken = false;
    if (fmax(apart(tracer->pen, middle), apart(tracer->pen, to)) < 2 * TOLERANCE) return false;
    move_pen(tracer, to);
    return true;
}

static void draw_cubic(Tracer *tracer, const tli_mapped probes[PROBES]) {
    if (!begin_piece(tracer, probes[0].at, probes[2].at, probes[6].at)) return;
    double first[3], second[3];
    blend(probes, (double[]){-5, 18, -9, 2}, 6, first);
    blend(probes, (double[]){2, -9, 18, -5}, 6, second);
    tl_path_cubic_to_3d(&tracer->path, tli_vec3_of(first), tli_vec3_of(second), tli_vec3_of(probes[6].at));
}

static void draw_lines(Tracer *tracer, const tli_mapped probes[PROBES]) {
    for (int i = 1; i < PROBES; i++) {
        if (probes[i - 1].beyond || probes[i].beyond) tracer->broken = true;
        else if (begin_piece(tracer, probes[i - 1].at, probes[i].at, probes[i].at))
            tl_path_line_to_3d(&tracer->path, tli_vec3_of(probes[i].at));
    }
}

// `even` holds the probes at 0, 1/3, 2/3 and 1 of the stretch.
static void trace(Tracer *tracer, double from, double to, const tli_mapped even[4], int depth) {
    tli_mapped probes[PROBES];
    unsigned any_beyond = 0, all_beyond = ~0u;
    for (int i = 0; i < PROBES; i++) {
        probes[i] = i % 2 ? probe(tracer, from + (to - from) * i / (PROBES - 1)) : even[i / 2];
        any_beyond |= probes[i].beyond;
        all_beyond &= probes[i].beyond;
    }
    if (!any_beyond && cubic_fits(probes)) {
        draw_cubic(tracer, probes);
    } else if (all_beyond || depth == MAX_DEPTH) {
        tracer->broken = true;
    } else if (tracer->halvings == 0) {
        draw_lines(tracer, probes);
    } else {
        tracer->halvings--;
        double middle = from + (to - from) / 2;
        trace(tracer, from, middle, probes, depth + 1);
        trace(tracer, middle, to, probes + 3, depth + 1);
    }
}

static void trace_all(Tracer *tracer, double from, double to, uint32_t samples) {
    uint32_t stretches = (samples + PROBES - 2) / (PROBES - 1);
    int spare = CURVE_HALVINGS;
    tli_mapped even[4] = {[3] = probe(tracer, from)};
    double end = from;
    for (uint32_t i = 1; i <= stretches; i++) {
        double start = end;
        end = i == stretches ? to : from + (to - from) * i / stretches;
        even[0] = even[3];
        for (int j = 1; j < 4; j++) even[j] = probe(tracer, j == 3 ? end : start + (end - start) * j / 3);
        tracer->halvings = spare < STRETCH_HALVINGS ? spare : STRETCH_HALVINGS;
        spare -= tracer->halvings;
        trace(tracer, start, end, even, 0);
        spare += tracer->halvings;
    }
}

// A curve that ends where it began gets a join there, and no caps.
static void close_loop(Tracer *tracer) {
    tl_path *path = &tracer->path;
    if (path->fault || path->count < 3) return;
    for (size_t i = 1; i < path->count; i++)
        if (path->steps[i].verb == TLI_PATH_MOVE) return;
    tl_vec3 start = path->contour_start;
    if (apart(tracer->pen, (double[]){start.x, start.y, start.z}) > 2 * TOLERANCE) return;
    path->steps[path->count - 1].to = start;
    tl_path_close(path);
}

static void emit_curve(tl_emitter *out, Tracer *tracer, double from, double to, uint32_t samples,
                       tl_stroke stroke) {
    if (!tli_check_range(out, "it", from, to)) return;
    if (is_by_logarithm(tracer)) {
        from = log10(fmax(from, tracer->mapping.axes[0].from));
        to = log10(fmax(to, tracer->mapping.axes[0].from));
    }
    if (samples > MAX_SAMPLES) {
        tl_emit_fail(out, TL_ERROR_LIMIT, "samples is %u; the most is %d", samples, MAX_SAMPLES);
        return;
    }
    trace_all(tracer, from, to, samples ? samples : DEFAULT_SAMPLES);
    close_loop(tracer);
    tli_emit_stroked(out, &tracer->path, stroke);
}

TLI_FILL_STROKED(tl_plot)
TLI_ATTACH_TO_AXES(tl_plot)
TL_DRAWABLE_WITH(tl_plot, plot, out, .resolve_colors = fill_tl_plot, .attach = attach_tl_plot,
                 TL_FIELDS(tl_plot, opaque(function), opaque(user), zero_is(from, TL_DEPENDS), zero_is(to, 0),
                           typed(tl_axis, x), typed(tl_axis, y), typed(tl_stroke, stroke),
                           zero_is(samples, DEFAULT_SAMPLES), opaque(axes))) {
    Tracer tracer = {.plot = plot, .mapping.axes = {plot->x, plot->y}};
    const tl_axis *x = &tracer.mapping.axes[0];
    bool own = plot->from != 0 || plot->to != 0;
    if (!plot->function) tl_emit_fail(out, TL_ERROR_ARGUMENT, "function is NULL");
    else if (tli_read_mapping(out, plot->axes, &tracer.mapping))
        emit_curve(out, &tracer, own ? plot->from : x->from, own ? plot->to : x->to, plot->samples,
                   plot->stroke);
}

TLI_FILL_STROKED(tl_curve)
TLI_ATTACH_TO_AXES(tl_curve)
TL_DRAWABLE_WITH(tl_curve, curve, out, .resolve_colors = fill_tl_curve, .attach = attach_tl_curve,
                 TL_FIELDS(tl_curve, opaque(function), opaque(user), from, to, typed(tl_axis, x),
                           typed(tl_axis, y), typed(tl_axis, z), typed(tl_stroke, stroke),
                           zero_is(samples, DEFAULT_SAMPLES), opaque(axes))) {
    Tracer tracer = {.curve = curve, .mapping.axes = {curve->x, curve->y, curve->z}};
    if (!curve->function) tl_emit_fail(out, TL_ERROR_ARGUMENT, "function is NULL");
    else if (tli_read_mapping(out, curve->axes, &tracer.mapping))
        emit_curve(out, &tracer, curve->from, curve->to, curve->samples, curve->stroke);
}
