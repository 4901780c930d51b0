/// Vectors and matrices as plain floats, in cglm's order. Talus has no maths library of its own.
///
/// cglm needs `CGLM_ALL_UNALIGNED` to work on them; the CMake targets and pkg-config files define it.
#pragma once

#include <talus/language_macros.h>

typedef struct tl_vec2 {
    float x, y;
} tl_vec2;

typedef struct tl_vec3 {
    float x, y, z;
} tl_vec3;

typedef struct tl_vec4 {
    float x, y, z, w;
} tl_vec4;

/// A rotation. The identity is `{0, 0, 0, 1}`.
typedef struct tl_quat {
    float x, y, z, w;
} tl_quat;

/// Column-major, as in WGSL: `m[column][row]`.
typedef struct tl_mat4 {
    float m[4][4];
} tl_mat4;

/// The point (x, y, 0).
#define TL_XY(x, y) (TL__MAKE(tl_vec3){(float)(x), (float)(y), 0})

/// Half a turn, in radians, as a float.
#define TL_PI 3.14159265358979323846f
