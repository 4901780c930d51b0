// Building paths.
#include "scene/path/path.h"

#include <math.h>

#include <talus/memory.h>

#include "base/array.h"
#include "base/map.h"

static tl_vec3 lift(tl_vec2 point) { return (tl_vec3){point.x, point.y, 0}; }

static tli_path_step straight(tli_path_verb verb, tl_vec3 to) { return (tli_path_step){verb, to, to, to}; }

static bool ends_with(const tl_path *path, tli_path_verb verb) {
    return path->count > 0 && path->steps[path->count - 1].verb == verb;
}

bool tli_path_reserve(tl_path *path, size_t total) {
    if (total > path->capacity && !tli_array_grow(&path->steps, &path->capacity, total, sizeof *path->steps))
        path->fault = TLI_PATH_NO_MEMORY;
    return total <= path->capacity;
}

static inline void push(tl_path *path, tli_path_step step) {
    if (path->count == path->capacity && !tli_path_reserve(path, path->count + 1)) return;
    path->steps[path->count++] = step;
    path->has_curves |= step.verb == TLI_PATH_CUBIC;
}

static void begin_contour(tl_path *path, tl_vec3 at) {
    if (ends_with(path, TLI_PATH_MOVE)) path->count--;
    path->contour_start = at;
    push(path, straight(TLI_PATH_MOVE, at));
}

static void extend_contour(tl_path *path, tli_path_step step) {
    bool empty = path->count == 0;
    if (empty) begin_contour(path, step.first);
    else if (ends_with(path, TLI_PATH_CLOSE)) begin_contour(path, path->contour_start);
    if (!path->fault && !(empty && step.verb == TLI_PATH_LINE)) push(path, step);
}

void tli_path_add(tl_path *path, tli_path_step step) {
    if (!path || path->fault) return;
    if (step.verb == TLI_PATH_CLOSE) step.to = path->contour_start;
    if (step.verb != TLI_PATH_CUBIC) step = straight(step.verb, step.to);
    if (!tli_is_finite(step.first) || !tli_is_finite(step.second) || !tli_is_finite(step.to))
        path->fault = TLI_PATH_NOT_FINITE;
    else if (step.verb == TLI_PATH_MOVE) begin_contour(path, step.to);
    else if (step.verb != TLI_PATH_CLOSE) extend_contour(path, step);
    else if (path->count > 0 && !ends_with(path, TLI_PATH_CLOSE)) push(path, step);
}

void tl_path_move_to_3d(tl_path *path, tl_vec3 to) { tli_path_add(path, straight(TLI_PATH_MOVE, to)); }
void tl_path_line_to_3d(tl_path *path, tl_vec3 to) { tli_path_add(path, straight(TLI_PATH_LINE, to)); }

void tl_path_cubic_to_3d(tl_path *path, tl_vec3 first, tl_vec3 second, tl_vec3 to) {
    tli_path_add(path, (tli_path_step){TLI_PATH_CUBIC, first, second, to});
}

bool tli_path_has_closed_contour(const tl_path *path) {
    for (size_t i = path->count; i-- > 0;)
        if (path->steps[i].verb == TLI_PATH_CLOSE) return true;
    return false;
}

static inline tl_vec3 point_of(tl_slice points, size_t i) {
    return points.stride == sizeof(tl_vec2) ? lift(((const tl_vec2 *)points.data)[i])
                                            : ((const tl_vec3 *)points.data)[i];
}

// After the first line, each only has to be stored.
void tli_path_add_points(tl_path *path, tl_slice points) {
    if (points.count) tl_path_line_to_3d(path, point_of(points, 0));
    if (!points.count || path->fault || !tli_path_reserve(path, path->count + points.count)) return;
    tli_path_step *next = path->steps + path->count;
    for (size_t i = 1; i < points.count; i++) {
        tl_vec3 point = point_of(points, i);
        if (!tli_is_finite(point)) {
            path->fault = TLI_PATH_NOT_FINITE;
            return;
        }
        *next++ = straight(TLI_PATH_LINE, point);
    }
    path->count += points.count - 1;
}

uint64_t tli_path_hash(const tl_path *path) {
    return path->hash ? path->hash : tli_hash_bytes(path->steps, path->count * sizeof *path->steps) | 1;
}

// center + u a + v b
static tl_vec2 on_axes(tl_vec2 center, tl_vec2 u, tl_vec2 v, double a, double b) {
    return (tl_vec2){(float)(center.x + u.x * a + v.x * b), (float)(center.y + u.y * a + v.y * b)};
}

// Eighths of a turn stray from the circle by 4 millionths of its radius, which no zoom shows.
void tli_path_sweep(tl_path *path, tl_vec2 center, tl_vec2 u, tl_vec2 v, double start, double sweep) {
    int pieces = (int)fmin(fmax(ceil(fabs(sweep) / (TLI_TURN / 8) - 1e-4), 1), 8);
    double step = sweep / pieces, handle = 4.0 / 3 * tan(step / 4);
    double c0 = cos(start), s0 = sin(start);
    for (int i = 1; i <= pieces; i++) {
        double c1 = cos(start + step * i), s1 = sin(start + step * i);
        tl_path_cubic_to(path, on_axes(center, u, v, c0 - handle * s0, s0 + handle * c0),
                         on_axes(center, u, v, c1 + handle * s1, s1 - handle * c1),
                         on_axes(center, u, v, c1, s1));
        c0 = c1;
        s0 = s1;
    }
}

void tli_path_ellipse(tl_path *path, tl_vec2 center, tl_vec2 radii) {
    tl_vec2 start = {center.x + radii.x, center.y};
    tl_path_move_to(path, start);
    tli_path_sweep(path, center, (tl_vec2){radii.x, 0}, (tl_vec2){0, radii.y}, 0, TLI_TURN);
    tli_path_land(path, start);
    tl_path_close(path);
}

void tli_path_land(tl_path *path, tl_vec2 at) {
    if (!path->fault) path->steps[path->count - 1].to = lift(at);
}

static tl_vec3 placed(tl_vec3 point, float scale, tl_vec3 offset) {
    return tli_add(tli_times(point, scale), offset);
}

void tli_path_append(tl_path *path, const tl_path *other, float scale, tl_vec3 offset) {
    if (!path->fault) path->fault = other->fault;
    for (size_t i = 0; i < other->count; i++) {
        tli_path_step step = other->steps[i];
        tli_path_add(path,
                     (tli_path_step){step.verb, placed(step.first, scale, offset),
                                     placed(step.second, scale, offset), placed(step.to, scale, offset)});
    }
}

void tli_path_append_reversed(tl_path *path, const tl_path *other) {
    bool starts = true;
    for (size_t i = other->count; i-- > 0;) {
        const tli_path_step *step = &other->steps[i];
        if (starts) tl_path_move_to_3d(path, step->to);
        starts = step->verb == TLI_PATH_MOVE;
        if (starts) tl_path_close(path);
        else if (step->verb == TLI_PATH_CUBIC)
            tl_path_cubic_to_3d(path, step->second, step->first, step[-1].to);
        else tl_path_line_to_3d(path, step[-1].to);
    }
}

bool tli_path_is_upright_rectangle(const tl_path *path) {
    if (path->has_curves || path->count < 4 || path->count > 6) return false;
    const tli_path_step *steps = path->steps;
    bool starts_level = steps[0].to.y == steps[1].to.y;
    for (size_t i = 1; i < path->count; i++)
        if (steps[i].verb == TLI_PATH_MOVE || steps[i].to.z != steps[0].to.z ||
            (i > 3 && !tli_equal(steps[i].to, steps[0].to)))
            return false;
    for (size_t i = 0; i < 4; i++) {
        tl_vec3 from = steps[i].to, to = steps[(i + 1) % 4].to;
        if ((i % 2 == 0) == starts_level ? from.y != to.y : from.x != to.x) return false;
    }
    return true;
}

void tli_path_transform(tl_path *path, const tli_affine *space) {
    for (tli_path_step *step = path->steps; step && step < path->steps + path->count; step++)
        *step = (tli_path_step){step->verb, tli_affine_point(space, step->first),
                                tli_affine_point(space, step->second), tli_affine_point(space, step->to)};
}

void tli_path_release(tl_path *path) {
    tl_free(path->steps);
    *path = (tl_path){0};
}

tl_path *tl_path_new(void) {
    tl_path *path = tl_alloc(sizeof *path);
    if (path) *path = (tl_path){0};
    return path;
}

void tl_path_free(tl_path *path) {
    if (path) tli_path_release(path);
    tl_free(path);
}

void tl_path_clear(tl_path *path) {
    if (path) *path = (tl_path){.steps = path->steps, .capacity = path->capacity};
}

void tl_path_move_to(tl_path *path, tl_vec2 to) { tl_path_move_to_3d(path, lift(to)); }
void tl_path_line_to(tl_path *path, tl_vec2 to) { tl_path_line_to_3d(path, lift(to)); }
void tl_path_close(tl_path *path) { tli_path_add(path, (tli_path_step){.verb = TLI_PATH_CLOSE}); }

void tl_path_cubic_to(tl_path *path, tl_vec2 first, tl_vec2 second, tl_vec2 to) {
    tli_path_add(path, (tli_path_step){TLI_PATH_CUBIC, lift(first), lift(second), lift(to)});
}

static tl_vec2 two_thirds(tl_vec2 from, tl_vec2 to) {
    return (tl_vec2){(float)((from.x + 2.0 * to.x) / 3), (float)((from.y + 2.0 * to.y) / 3)};
}

void tl_path_quad_to(tl_path *path, tl_vec2 control, tl_vec2 to) {
    if (!path) return;
    tl_vec3 pen = path->count > 0 ? path->steps[path->count - 1].to : lift(control);
    tl_path_cubic_to(path, two_thirds((tl_vec2){pen.x, pen.y}, control), two_thirds(to, control), to);
}

void tl_path_arc(tl_path *path, tl_vec2 center, float radius, float start, float sweep) {
    if (!path) return;
    tl_vec2 u = {radius, 0}, v = {0, radius},
            first = on_axes(center, u, v, cos((double)start), sin((double)start));
    if (ends_with(path, TLI_PATH_CLOSE)) tl_path_move_to(path, first);
    else tl_path_line_to(path, first);
    bool whole = isfinite(sweep) && fabsf(sweep) >= (float)TLI_TURN;
    tli_path_sweep(path, center, u, v, start, whole ? copysign(TLI_TURN, sweep) : sweep);
    if (whole) tli_path_land(path, first);
}

bool tli_path_is_finite(const tl_path *path) {
    for (size_t i = 0; i < path->count; i++)
        if (!tli_is_finite(path->steps[i].first) || !tli_is_finite(path->steps[i].second) ||
            !tli_is_finite(path->steps[i].to))
            return false;
    return path->fault != TLI_PATH_NOT_FINITE;
}
