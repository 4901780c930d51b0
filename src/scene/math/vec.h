// The little vector arithmetic that the scene needs, on the public types and by value.
#pragma once

#include <math.h>

#include <talus/scene.h>

static inline float tli_min(float a, float b) { return a < b ? a : b; }
static inline float tli_max(float a, float b) { return a > b ? a : b; }

// NaN gives `low`.
static inline float tli_clamp(float value, float low, float high) {
    return tli_min(tli_max(value, low), high);
}

static inline tl_vec3 tli_add(tl_vec3 a, tl_vec3 b) { return (tl_vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline tl_vec3 tli_sub(tl_vec3 a, tl_vec3 b) { return (tl_vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline tl_vec3 tli_times(tl_vec3 a, float by) { return (tl_vec3){a.x * by, a.y * by, a.z * by}; }
static inline float tli_dot(tl_vec3 a, tl_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline bool tli_equal(tl_vec3 a, tl_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline bool tli_is_finite(tl_vec3 a) { return isfinite(a.x) && isfinite(a.y) && isfinite(a.z); }

static inline tl_vec3 tli_magnitudes(tl_vec3 a) { return (tl_vec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)}; }

static inline float tli_mix(float a, float b, float amount) { return a + (b - a) * amount; }
static inline tl_vec3 tli_mix_points(tl_vec3 a, tl_vec3 b, float amount) {
    return tli_add(a, tli_times(tli_sub(b, a), amount));
}

static inline tl_vec3 tli_cross(tl_vec3 a, tl_vec3 b) {
    return (tl_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float tli_length(tl_vec3 a) {
    return (float)sqrt((double)a.x * a.x + (double)a.y * a.y + (double)a.z * a.z);
}

// Zero stays zero.
static inline tl_vec3 tli_unit(tl_vec3 a) {
    float length = tli_length(a);
    return length > 0 ? (tl_vec3){a.x / length, a.y / length, a.z / length} : a;
}

// About the z axis.
static inline tl_vec3 tli_turned(tl_vec3 a, float angle) {
    float c = cosf(angle), s = sinf(angle);
    return (tl_vec3){c * a.x - s * a.y, s * a.x + c * a.y, a.z};
}

// Where a space's axes and origin lie in another.
typedef struct {
    tl_vec3 x, y, z, origin;
} tli_affine;

#define TLI_IDENTITY ((tli_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline tli_affine tli_affine_from(tl_mat4 matrix) {
    float(*m)[4] = matrix.m;
    return (tli_affine){{m[0][0], m[0][1], m[0][2]},
                        {m[1][0], m[1][1], m[1][2]},
                        {m[2][0], m[2][1], m[2][2]},
                        {m[3][0], m[3][1], m[3][2]}};
}

static inline tl_mat4 tli_affine_to_matrix(const tli_affine *a) {
    return (tl_mat4){{{a->x.x, a->x.y, a->x.z, 0},
                      {a->y.x, a->y.y, a->y.z, 0},
                      {a->z.x, a->z.y, a->z.z, 0},
                      {a->origin.x, a->origin.y, a->origin.z, 1}}};
}

static inline tl_vec3 tli_affine_vector(const tli_affine *affine, tl_vec3 v) {
    return tli_add(tli_add(tli_times(affine->x, v.x), tli_times(affine->y, v.y)), tli_times(affine->z, v.z));
}

static inline tl_vec3 tli_affine_point(const tli_affine *affine, tl_vec3 point) {
    return tli_add(tli_affine_vector(affine, point), affine->origin);
}

static inline tli_affine tli_affine_within(const tli_affine *outer, const tli_affine *inner) {
    return (tli_affine){tli_affine_vector(outer, inner->x), tli_affine_vector(outer, inner->y),
                        tli_affine_vector(outer, inner->z), tli_affine_point(outer, inner->origin)};
}

// False if the space is squashed onto a line. A z scale of zero is harmless in a flat picture, and is
// ignored.
static inline bool tli_affine_invert(tli_affine space, tli_affine *inverse) {
    if (tli_length(space.z) == 0) space.z = tli_cross(space.x, space.y);
    float share = 1 / tli_dot(space.x, tli_cross(space.y, space.z));
    tl_vec3 a = tli_times(tli_cross(space.y, space.z), share),
            b = tli_times(tli_cross(space.z, space.x), share),
            c = tli_times(tli_cross(space.x, space.y), share);
    *inverse = (tli_affine){{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {0, 0, 0}};
    inverse->origin = tli_times(tli_affine_vector(inverse, space.origin), -1);
    return tli_is_finite(a) && tli_is_finite(b) && tli_is_finite(c);
}

// What strokes widen by.
static inline float tli_affine_widening(const tli_affine *affine) {
    return (tli_length(affine->x) + tli_length(affine->y)) / 2;
}

#define TLI_NO_BOUNDS ((tl_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool tli_bounds_empty(const tl_bounds *bounds) { return !(bounds->min.x <= bounds->max.x); }

static inline void tli_bounds_add(tl_bounds *bounds, tl_vec3 point) {
    tl_vec3 min = bounds->min, max = bounds->max;
    bounds->min = (tl_vec3){tli_min(point.x, min.x), tli_min(point.y, min.y), tli_min(point.z, min.z)};
    bounds->max = (tl_vec3){tli_max(point.x, max.x), tli_max(point.y, max.y), tli_max(point.z, max.z)};
}

// Touching counts.
static inline bool tli_bounds_overlap(const tl_bounds *a, const tl_bounds *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y &&
           a->min.z <= b->max.z && b->min.z <= a->max.z;
}

static inline void tli_bounds_join(tl_bounds *bounds, const tl_bounds *more) {
    if (tli_bounds_empty(more)) return;
    tli_bounds_add(bounds, more->min);
    tli_bounds_add(bounds, more->max);
}

static inline tl_vec3 tli_bounds_center(const tl_bounds *bounds) {
    return tli_add(tli_times(bounds->min, 0.5f), tli_times(bounds->max, 0.5f));
}

static inline tl_vec3 tli_half_size(const tl_bounds *bounds) {
    return tli_sub(tli_times(bounds->max, 0.5f), tli_times(bounds->min, 0.5f));
}
