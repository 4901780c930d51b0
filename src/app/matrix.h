// The arithmetic of transforms. It works on whole columns, which compilers turn into vector instructions.
#pragma once

#include <talus/transform.h>

#include <math.h>

// Where a transform takes the three axes.
typedef struct tli_axes {
    tl_vec3 x, y, z;
} tli_axes;

static inline tli_axes tli_axes_of_rotation(tl_quat q) {
    float squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    if (squared == 0) return (tli_axes){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float twice = 2 / squared, x = q.x * twice, y = q.y * twice, z = q.z * twice;
    float xx = q.x * x, yy = q.y * y, zz = q.z * z, xy = q.x * y, xz = q.x * z, yz = q.y * z;
    float wx = q.w * x, wy = q.w * y, wz = q.w * z;
    return (tli_axes){
        {1 - yy - zz, xy + wz, xz - wy}, {xy - wz, 1 - xx - zz, yz + wx}, {xz + wy, yz - wx, 1 - xx - yy}};
}

// `axes` after a first turn about z.
static inline tli_axes tli_axes_with_angle(tli_axes axes, float angle) {
    if (angle == 0) return axes;
    float c = cosf(angle), s = sinf(angle);
    tl_vec3 x = axes.x, y = axes.y;
    return (tli_axes){{c * x.x + s * y.x, c * x.y + s * y.y, c * x.z + s * y.z},
                      {c * y.x - s * x.x, c * y.y - s * x.y, c * y.z - s * x.z},
                      axes.z};
}

static inline void tli_store_axis(float *restrict column, const tl_mat4 *restrict base, tl_vec3 axis,
                                  float scale) {
    float length = scale == 0 ? 1 : scale;
    for (int i = 0; i < 4; i++)
        column[i] = (base->m[0][i] * axis.x + base->m[1][i] * axis.y + base->m[2][i] * axis.z) * length;
}

static inline void tli_store_point(float *restrict column, const tl_mat4 *restrict base, tl_vec3 point) {
    for (int i = 0; i < 4; i++)
        column[i] =
            base->m[0][i] * point.x + base->m[1][i] * point.y + base->m[2][i] * point.z + base->m[3][i];
}

// Sets `matrix` to `local` within `base`.
static inline void tli_compose(tl_mat4 *restrict matrix, const tl_mat4 *restrict base,
                               const tl_transform *restrict local) {
    tli_axes axes = tli_axes_with_angle(tli_axes_of_rotation(local->rotation), local->angle);
    tli_store_axis(matrix->m[0], base, axes.x, local->scale.x);
    tli_store_axis(matrix->m[1], base, axes.y, local->scale.y);
    tli_store_axis(matrix->m[2], base, axes.z, local->scale.z);
    tli_store_point(matrix->m[3], base, local->position);
}
