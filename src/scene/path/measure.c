// Measuring paths: points, bounds, arc length, trimming and flattening. Sums are taken in double,
// so that no finite path overflows.
#include <float.h>
#include <math.h>

#include <talus/memory.h>

#include "base/array.h"
#include "scene/path/path.h"

// The chords that measure one curve. A quarter of a circle comes out 0.003% short.
enum { CHORDS = 64 };

static float mix(float a, float b, float t) { return t == 1 ? b : (float)(a + ((double)b - a) * t); }

static tl_vec3 between(tl_vec3 a, tl_vec3 b, float t) {
    return (tl_vec3){mix(a.x, b.x, t), mix(a.y, b.y, t), mix(a.z, b.z, t)};
}

static double norm(double x, double y, double z) { return sqrt(x * x + y * y + z * z); }

static double distance_between(tl_vec3 a, tl_vec3 b) {
    return norm((double)a.x - b.x, (double)a.y - b.y, (double)a.z - b.z);
}

// De Casteljau's construction with a parameter of its own at each level. Equal parameters give a
// point of the curve, and mixed ones the control points of a part of it.
static tl_vec3 blossom(tl_vec3 from, const tli_path_step *step, float t0, float t1, float t2) {
    tl_vec3 a = between(from, step->first, t0), b = between(step->first, step->second, t0);
    tl_vec3 c = between(step->second, step->to, t0);
    return between(between(a, b, t1), between(b, c, t1), t2);
}

tl_vec3 tli_step_point(tl_vec3 from, const tli_path_step *step, float t) {
    return step->verb == TLI_PATH_CUBIC ? blossom(from, step, t, t, t) : between(from, step->to, t);
}

tli_path_step tli_step_part(tl_vec3 from, const tli_path_step *step, float t0, float t1) {
    tl_vec3 to = tli_step_point(from, step, t1);
    if (step->verb != TLI_PATH_CUBIC) return (tli_path_step){TLI_PATH_LINE, to, to, to};
    return (tli_path_step){TLI_PATH_CUBIC, blossom(from, step, t0, t0, t1), blossom(from, step, t0, t1, t1),
                           to};
}

tli_cubic tli_cubic_of(tl_vec3 from, const tli_path_step *curve) {
    const tl_vec3 *b = &curve->first, *c = &curve->second, *d = &curve->to;
    const double points[3][4] = {
        {from.x, b->x, c->x, d->x}, {from.y, b->y, c->y, d->y}, {from.z, b->z, c->z, d->z}};
    tli_cubic cubic;
    for (int axis = 0; axis < 3; axis++) {
        const double *p = points[axis];
        cubic.terms[0][axis] = p[3] - p[0] + 3 * (p[1] - p[2]);
        cubic.terms[1][axis] = 3 * (p[0] - 2 * p[1] + p[2]);
        cubic.terms[2][axis] = 3 * (p[1] - p[0]);
        cubic.terms[3][axis] = p[0];
    }
    return cubic;
}

// Bounds.

static void include(tl_vec3 point, tl_vec3 *min, tl_vec3 *max) {
    *min = (tl_vec3){tli_min(min->x, point.x), tli_min(min->y, point.y), tli_min(min->z, point.z)};
    *max = (tl_vec3){tli_max(max->x, point.x), tli_max(max->y, point.y), tli_max(max->z, point.z)};
}

// Where one coordinate of a cubic turns back. A root that does not exist comes out NaN or infinite.
static void find_turns(double p0, double p1, double p2, double p3, double roots[2]) {
    double a = p3 - p0 + 3 * (p1 - p2), b = p0 - 2 * p1 + p2, c = p1 - p0;
    double q = -(b + copysign(sqrt(b * b - a * c), b));
    roots[0] = q / a;
    roots[1] = c / q;
}

static void include_turns(tl_vec3 from, const tli_path_step *step, tl_vec3 *min, tl_vec3 *max) {
    double roots[6];
    find_turns(from.x, step->first.x, step->second.x, step->to.x, roots);
    find_turns(from.y, step->first.y, step->second.y, step->to.y, roots + 2);
    find_turns(from.z, step->first.z, step->second.z, step->to.z, roots + 4);
    for (int i = 0; i < 6; i++)
        if (roots[i] > 0 && roots[i] < 1) include(tli_step_point(from, step, (float)roots[i]), min, max);
}

bool tli_path_bounds(const tl_path *path, tl_vec3 *min, tl_vec3 *max) {
    if (path->fault || path->count < 2) return false;
    *min = *max = path->steps[0].to;
    for (size_t i = 1; i < path->count; i++) {
        const tli_path_step *step = &path->steps[i];
        if (step->verb == TLI_PATH_MOVE) continue;
        include(step[-1].to, min, max);
        include(step->to, min, max);
        if (step->verb == TLI_PATH_CUBIC) include_turns(step[-1].to, step, min, max);
    }
    return true;
}

// Arc length.

// Walks a step until `limit` of its length is behind, or to its end. Returns the length walked.
static double walk(tl_vec3 from, const tli_path_step *step, double limit, float *t) {
    int chords = step->verb == TLI_PATH_CUBIC ? CHORDS : step->verb != TLI_PATH_MOVE;
    double walked = 0;
    tl_vec3 at = from;
    for (int i = 0; i < chords; i++) {
        tl_vec3 next = tli_step_point(from, step, (float)(i + 1) / (float)chords);
        double chord = distance_between(at, next);
        if (walked + chord > limit) {
            *t = (float)((i + (limit - walked) / chord) / chords);
            return limit;
        }
        walked += chord;
        at = next;
    }
    *t = 1;
    return walked;
}

static double step_length(tl_vec3 from, const tli_path_step *step) {
    return walk(from, step, INFINITY, &(float){0});
}

static float parameter_at(tl_vec3 from, const tli_path_step *step, double length) {
    float t = 0;
    if (length > 0) walk(from, step, length, &t);
    return t;
}

static float narrowed(double length) { return length < FLT_MAX ? (float)length : FLT_MAX; }

float tli_path_length(const tl_path *path) {
    double length = 0;
    for (size_t i = 1; i < path->count; i++) length += step_length(path->steps[i - 1].to, &path->steps[i]);
    return narrowed(length);
}

void tli_path_trim(tl_path *out, const tl_path *path, float from, float to) {
    if (!out->fault) out->fault = path->fault;
    if (!(from < to)) return;
    double end = 0;
    bool drawing = false, from_start = from <= 0; // of the contour being walked
    for (size_t i = 1; i < path->count && narrowed(end) <= to; i++) {
        const tli_path_step *step = &path->steps[i];
        tl_vec3 pen = step[-1].to;
        double start = end;
        end += step_length(pen, step);
        if (step->verb == TLI_PATH_MOVE) {
            drawing = false;
            from_start = from <= narrowed(start);
            continue;
        }
        bool to_end = narrowed(end) <= to;
        if ((!from_start && narrowed(end) <= from) || (!to_end && narrowed(start) >= to)) continue;
        float t0 = from_start ? 0 : parameter_at(pen, step, from - start);
        float t1 = to_end ? 1 : parameter_at(pen, step, to - start);
        if (!drawing) tl_path_move_to_3d(out, tli_step_point(pen, step, t0));
        drawing = true;
        tli_path_add(out, from_start && to_end ? *step : tli_step_part(pen, step, t0, t1));
    }
}

// Flattening.

static double bend(tl_vec3 a, tl_vec3 b, tl_vec3 c) {
    return norm(a.x - 2.0 * b.x + c.x, a.y - 2.0 * b.y + c.y, a.z - 2.0 * b.z + c.z);
}

// By Wang's bound.
int tli_step_lines(tl_vec3 from, const tli_path_step *step, float tolerance) {
    if (step->verb != TLI_PATH_CUBIC) return 1;
    double most = fmax(bend(from, step->first, step->second), bend(step->first, step->second, step->to));
    return (int)fmin(fmax(ceil(sqrt(0.75 * most / tolerance)), 1), TLI_MAX_CURVE_LINES);
}

static bool reserve_points(tli_flat_path *flat, size_t more) {
    size_t total = flat->point_count + more;
    return total <= flat->point_capacity ||
           tli_array_grow(&flat->points, &flat->point_capacity, total, sizeof *flat->points);
}

static bool reserve_contour(tli_flat_path *flat) {
    size_t total = flat->contour_count + 1;
    return total <= flat->contour_capacity ||
           tli_array_grow(&flat->contours, &flat->contour_capacity, total, sizeof *flat->contours);
}

static bool begin_flat_contour(tli_flat_path *flat, tl_vec3 at, double length) {
    if (!reserve_contour(flat) || !reserve_points(flat, 1)) return false;
    flat->contours[flat->contour_count++] = (tli_flat_contour){.first = flat->point_count, .count = 1};
    flat->points[flat->point_count++] = (tli_flat_point){at, narrowed(length)};
    return true;
}

static bool flatten_step(tli_flat_path *flat, const tli_path_step *step, float tolerance, double *length) {
    tl_vec3 from = step[-1].to;
    int lines = tli_step_lines(from, step, tolerance);
    if (!reserve_points(flat, (size_t)lines)) return false;
    tli_cubic cubic = lines > 1 ? tli_cubic_of(from, step) : (tli_cubic){0};
    for (int i = 1; i <= lines; i++) {
        tl_vec3 point = i == lines ? step->to : tli_cubic_point(&cubic, (double)i / lines);
        double chord = distance_between(flat->points[flat->point_count - 1].position, point);
        *length += chord;
        if (chord > 0) flat->points[flat->point_count++] = (tli_flat_point){point, narrowed(*length)};
    }
    tli_flat_contour *contour = &flat->contours[flat->contour_count - 1];
    contour->count = flat->point_count - contour->first;
    contour->closed = step->verb == TLI_PATH_CLOSE;
    return true;
}

bool tli_path_flatten(const tl_path *path, float tolerance, tli_flat_path *flat) {
    flat->point_count = flat->contour_count = 0;
    double length = 0;
    for (size_t i = 1; i < path->count; i++) {
        const tli_path_step *step = &path->steps[i];
        if (step->verb == TLI_PATH_MOVE) continue;
        if (step[-1].verb == TLI_PATH_MOVE && !begin_flat_contour(flat, step[-1].to, length)) return false;
        if (!flatten_step(flat, step, tolerance, &length)) return false;
    }
    return true;
}

void tli_flat_release(tli_flat_path *flat) {
    tl_free(flat->points);
    tl_free(flat->contours);
    *flat = (tli_flat_path){0};
}

float tli_flat_length(const tli_flat_path *flat) {
    return flat->point_count > 0 ? flat->points[flat->point_count - 1].distance : 0;
}

tl_vec3 tli_flat_point_at(const tli_flat_path *flat, float distance) {
    if (flat->point_count == 0) return (tl_vec3){0, 0, 0};
    size_t low = 0, high = flat->point_count - 1;
    if (!(distance > 0)) return flat->points[low].position;
    if (distance >= tli_flat_length(flat)) return flat->points[high].position;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (flat->points[middle].distance <= distance) low = middle;
        else high = middle;
    }
    const tli_flat_point *a = &flat->points[low], *b = &flat->points[high];
    return between(a->position, b->position, (distance - a->distance) / (b->distance - a->distance));
}
