#include "scene/geometry/fill.h"

#include <string.h>

#include "scene/math/vec.h"

enum {
    MAX_SIDE = 256,
    // Long edges cross many cells. The grid is made coarser until the copies fit this allowance.
    COPIES_PER_CURVE = 8,
    SPARE_COPIES = 1 << 18,
};

static const float TOLERANCE = 5e-5f; // of a quadratic from its cubic, as a share of the path's size
static const float SLACK = 1e-5f;     // a curve this near to a cell is listed in it

// The plane.

static bool is_level(const tl_path *path) {
    float z = path->steps[0].to.z;
    for (const tli_path_step *step = path->steps; step < path->steps + path->count; step++)
        if (step->first.z != z || step->second.z != z || step->to.z != z) return false;
    return true;
}

// The direction to the path's farthest point from its start, at right angles to `ignored`.
static tl_vec3 farthest_direction(const tl_path *path, tl_vec3 ignored) {
    tl_vec3 farthest = {0, 0, 0};
    for (const tli_path_step *step = path->steps; step < path->steps + path->count; step++) {
        const tl_vec3 points[] = {step->first, step->second, step->to};
        for (size_t i = 0; i < TLI_COUNT(points); i++) {
            tl_vec3 away = tli_sub(points[i], path->steps[0].to);
            away = tli_sub(away, tli_times(ignored, tli_dot(away, ignored)));
            if (tli_length(away) > tli_length(farthest)) farthest = away;
        }
    }
    return tli_unit(farthest);
}

static tl_vec3 on_plane(const tli_affine *plane, tl_vec3 point) {
    tl_vec3 away = tli_sub(point, plane->origin);
    return (tl_vec3){tli_dot(away, plane->x), tli_dot(away, plane->y), 0};
}

// Returns the path in its plane's coordinates.
static const tl_path *lay_flat(tli_tessellator *work, const tl_path *path, tli_affine *plane) {
    *plane = TLI_IDENTITY;
    if (is_level(path)) return path;
    plane->origin = path->steps[0].to;
    plane->x = farthest_direction(path, (tl_vec3){0, 0, 0});
    plane->y = farthest_direction(path, plane->x);
    tl_path_clear(&work->flat);
    for (const tli_path_step *step = path->steps; step < path->steps + path->count; step++)
        tli_path_add(&work->flat, (tli_path_step){step->verb, on_plane(plane, step->first),
                                                  on_plane(plane, step->second), on_plane(plane, step->to)});
    return &work->flat;
}

// Curves.

typedef struct {
    tli_tessellator *work;
    tl_vec3 min, size;
    tl_vec2 pen;
    bool failed;
} Tracer;

static tl_vec2 mix(tl_vec2 a, tl_vec2 b, float t) {
    return (tl_vec2){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static float between(float value, float a, float b) { return tli_clamp(value, tli_min(a, b), tli_max(a, b)); }

static tl_vec2 in_square(const Tracer *tracer, tl_vec3 point) {
    return (tl_vec2){(point.x - tracer->min.x) / tracer->size.x, (point.y - tracer->min.y) / tracer->size.y};
}

// The clamps undo rounding, so that the curve is truly monotonic and within the square.
static void add_monotonic(Tracer *tracer, tl_vec2 control, tl_vec2 end) {
    tl_vec2 start = {tli_clamp(tracer->pen.x, 0, 1), tli_clamp(tracer->pen.y, 0, 1)};
    tracer->pen = end;
    end = (tl_vec2){tli_clamp(end.x, 0, 1), tli_clamp(end.y, 0, 1)};
    if (tracer->failed || (start.x == end.x && start.y == end.y)) return;
    control = (tl_vec2){between(control.x, start.x, end.x), between(control.y, start.y, end.y)};
    tracer->failed = !tli_array_push(&tracer->work->curves, (tli_quadratic){start, control, end});
}

static void add_line(Tracer *tracer, tl_vec2 end) { add_monotonic(tracer, mix(tracer->pen, end, 0.5f), end); }

// Where one coordinate turns back, or 1 if it does not.
static float turning_point(float start, float control, float end) {
    float t = (start - control) / (start - 2 * control + end);
    return t > 1e-3f && t < 1 - 1e-3f ? t : 1;
}

static void add_quadratic(Tracer *tracer, tl_vec2 control, tl_vec2 end) {
    for (int axes = 0; axes < 2; axes++) {
        tl_vec2 start = tracer->pen;
        float t = tli_min(turning_point(start.x, control.x, end.x), turning_point(start.y, control.y, end.y));
        if (t == 1) break;
        tl_vec2 before = mix(start, control, t);
        control = mix(control, end, t);
        add_monotonic(tracer, before, mix(before, control, t));
    }
    add_monotonic(tracer, control, end);
}

// A quadratic strays from a cubic by sqrt(3)/36 of its third difference, which shrinks as the cube.
static void add_cubic(Tracer *tracer, tl_vec3 from, const tli_path_step *step) {
    tl_vec3 third = tli_add(tli_sub(step->to, from), tli_times(tli_sub(step->first, step->second), 3));
    float error = 0.0481f * tli_length(third) / tli_max(tracer->size.x, tracer->size.y);
    float pieces = tli_clamp(ceilf(cbrtf(error / TOLERANCE)), 1, 64);
    for (int i = 0; i < (int)pieces; i++) {
        tli_path_step part = tli_step_part(from, step, (float)i / pieces, (float)(i + 1) / pieces);
        tl_vec2 end = in_square(tracer, part.to);
        tl_vec2 handles = mix(in_square(tracer, part.first), in_square(tracer, part.second), 0.5f);
        add_quadratic(tracer, mix(mix(tracer->pen, end, 0.5f), handles, 1.5f), end);
    }
}

static bool trace(Tracer *tracer, const tl_path *path) {
    tl_vec2 start = tracer->pen = in_square(tracer, path->steps[0].to);
    for (const tli_path_step *step = path->steps + 1; step < path->steps + path->count; step++) {
        if (step->verb == TLI_PATH_CUBIC) {
            add_cubic(tracer, step[-1].to, step);
        } else if (step->verb != TLI_PATH_MOVE) {
            add_line(tracer, in_square(tracer, step->to));
        } else {
            add_line(tracer, start);
            start = tracer->pen = in_square(tracer, step->to);
        }
    }
    add_line(tracer, start);
    return !tracer->failed;
}

// The grid.

static uint32_t cell_at(float place, uint32_t side) {
    return (uint32_t)tli_clamp(place * (float)side, 0, (float)side - 1);
}

static size_t count_copies(const tli_tessellator *work, uint32_t side) {
    double copies = 0;
    TLI_EACH(const tli_quadratic, curve, &work->curves)
        copies +=
            1 + (fabsf(curve->end.x - curve->start.x) + fabsf(curve->end.y - curve->start.y)) * (float)side;
    return (size_t)copies;
}

static uint32_t choose_side(const tli_tessellator *work) {
    uint32_t side = (uint32_t)tli_min(ceilf(1.25f * sqrtf((float)work->curves.count)), MAX_SIDE);
    while (side > 1 && count_copies(work, side) > COPIES_PER_CURVE * work->curves.count + SPARE_COPIES)
        side /= 2;
    return side;
}

// The height of a curve that runs rightwards, where it passes `x`, or at the nearer end.
static float height_at(const tli_quadratic *curve, float x) {
    if (x <= curve->start.x) return curve->start.y;
    if (x >= curve->end.x) return curve->end.y;
    double a = (double)curve->start.x - 2.0 * curve->control.x + curve->end.x;
    double b = (double)curve->control.x - curve->start.x, d = (double)x - curve->start.x;
    float t = (float)(d / (b + sqrt(fmax(b * b + a * d, 0))));
    return mix(mix(curve->start, curve->control, t), mix(curve->control, curve->end, t), t).y;
}

// Counts the curve in each cell that it touches and, if `writing`, copies it there. Where it crosses a
// column's right edge, it winds around all the cells below: that is noted in the topmost of them.
static void file_curve(const tli_quadratic *curve, tli_texel *texels, uint32_t side, bool writing) {
    bool leftwards = curve->end.x < curve->start.x;
    tli_quadratic way = leftwards ? (tli_quadratic){curve->end, curve->control, curve->start} : *curve;
    uint32_t last_column = cell_at(way.end.x + SLACK, side);
    for (uint32_t column = cell_at(way.start.x - SLACK, side); column <= last_column; column++) {
        float left = (float)column / (float)side, right = (float)(column + 1) / (float)side;
        float enters = height_at(&way, left - 2 * SLACK), leaves = height_at(&way, right + 2 * SLACK);
        float start_beyond = (float)(curve->start.x > right), end_beyond = (float)(curve->end.x > right);
        uint32_t row = cell_at(tli_min(enters, leaves) - SLACK, side);
        if (writing && row > 0) texels[(row - 1) * side + column].f[2] += start_beyond - end_beyond;
        for (uint32_t last = cell_at(tli_max(enters, leaves) + SLACK, side); row <= last; row++) {
            tli_texel *cell = &texels[row * side + column];
            uint32_t at = cell->u[0] + 2 * cell->u[1]++;
            if (!writing) continue;
            texels[at] = (tli_texel){{curve->start.x, curve->start.y, curve->control.x, curve->control.y}};
            texels[at + 1] = (tli_texel){{curve->end.x, curve->end.y, start_beyond, end_beyond}};
        }
    }
}

static bool build_grid(const tli_tessellator *work, uint32_t side, tli_texels *texels) {
    size_t cells = (size_t)side * side, total = cells, first = texels->count;
    if (!tli_array_reserve(texels, first + cells)) return false;
    tli_texel *grid = memset(texels->items + first, 0, cells * sizeof(tli_texel));
    TLI_EACH(const tli_quadratic, curve, &work->curves) file_curve(curve, grid, side, false);
    for (tli_texel *cell = grid; cell < grid + cells; cell++) {
        size_t curves = cell->u[1];
        *cell = (tli_texel){.u = {(uint32_t)total}};
        total += 2 * curves;
    }
    if (!tli_array_reserve(texels, first + total)) return false;
    texels->count += total;
    grid = texels->items + first;
    TLI_EACH(const tli_quadratic, curve, &work->curves) file_curve(curve, grid, side, true);
    for (size_t cell = cells - side; cell-- > 0;) grid[cell].f[2] += grid[cell + side].f[2];
    return true;
}

bool tli_tessellate(tli_tessellator *work, const tl_path *path, tli_fill *fill, tli_texels *texels) {
    *fill = (tli_fill){0};
    work->curves.count = 0;
    if (path->count == 0) return true;
    tli_affine plane;
    path = lay_flat(work, path, &plane);
    tl_vec3 min, max;
    if (!tli_path_bounds(path, &min, &max)) return path->fault != TLI_PATH_NO_MEMORY;
    Tracer tracer = {.work = work, .min = min, .size = tli_sub(max, min)};
    if (!isnormal(tracer.size.x) || !isnormal(tracer.size.y)) return true;
    if (!trace(&tracer, path)) return false;
    if (work->curves.count == 0) return true;
    *fill = (tli_fill){tli_affine_point(&plane, min), tli_times(plane.x, tracer.size.x),
                       tli_times(plane.y, tracer.size.y), choose_side(work), 0};
    return build_grid(work, fill->side, texels);
}

void tli_tessellator_release(tli_tessellator *work) {
    tli_array_free(&work->curves);
    tli_path_release(&work->flat);
}
