// Points, boxes and affine matrices in an SVG's own spaces, where y points down.
#pragma once

#include "scene/path/path.h"

typedef struct {
    double x, y;
} tli_svg_point;

typedef struct {
    double x, y, width, height;
} tli_svg_box;

// As SVG writes one: the x axis, the y axis, the origin.
typedef struct {
    double a, b, c, d, e, f;
} tli_svg_matrix;

#define TLI_SVG_IDENTITY ((tli_svg_matrix){1, 0, 0, 1, 0, 0})

static inline tli_svg_matrix tli_svg_within(tli_svg_matrix outer, tli_svg_matrix inner) {
    return (tli_svg_matrix){
        outer.a * inner.a + outer.c * inner.b,           outer.b * inner.a + outer.d * inner.b,
        outer.a * inner.c + outer.c * inner.d,           outer.b * inner.c + outer.d * inner.d,
        outer.a * inner.e + outer.c * inner.f + outer.e, outer.b * inner.e + outer.d * inner.f + outer.f};
}

static inline tli_svg_matrix tli_svg_moved(tli_svg_matrix matrix, double x, double y) {
    return tli_svg_within(matrix, (tli_svg_matrix){1, 0, 0, 1, x, y});
}

static inline tli_svg_matrix tli_svg_scaled(tli_svg_matrix matrix, double x, double y) {
    return tli_svg_within(matrix, (tli_svg_matrix){x, 0, 0, y, 0, 0});
}

static inline tli_svg_matrix tli_svg_turned(tli_svg_matrix matrix, double angle) {
    return tli_svg_within(matrix, (tli_svg_matrix){cos(angle), sin(angle), -sin(angle), cos(angle), 0, 0});
}

// The space in which a box is the unit square.
static inline tli_svg_matrix tli_svg_boxed(tli_svg_matrix matrix, tli_svg_box box) {
    return tli_svg_within(matrix, (tli_svg_matrix){box.width, 0, 0, box.height, box.x, box.y});
}

static inline tli_svg_point tli_svg_apply(tli_svg_matrix m, tli_svg_point point) {
    return (tli_svg_point){m.a * point.x + m.c * point.y + m.e, m.b * point.x + m.d * point.y + m.f};
}

static inline double tli_svg_determinant(tli_svg_matrix m) { return m.a * m.d - m.b * m.c; }

// Whether a number is small enough that a float can hold its square.
static inline bool tli_svg_is_modest(double number) { return fabs(number) < 1e15; }

// False for one that squashes the plane flat, or throws it out of reach.
static inline bool tli_svg_is_usable(tli_svg_matrix m) {
    return fabs(tli_svg_determinant(m)) > 1e-24 &&
           tli_svg_is_modest(fabs(m.a) + fabs(m.b) + fabs(m.c) + fabs(m.d) + fabs(m.e) + fabs(m.f));
}

// Of a usable matrix.
static inline tli_svg_matrix tli_svg_inverse(tli_svg_matrix m) {
    double share = 1 / tli_svg_determinant(m);
    return tli_svg_moved((tli_svg_matrix){m.d * share, -m.b * share, -m.c * share, m.a * share, 0, 0}, -m.e,
                         -m.f);
}

// The most that it lengthens any line.
static inline double tli_svg_stretch(tli_svg_matrix m) {
    return (hypot(m.a + m.d, m.b - m.c) + hypot(m.a - m.d, m.b + m.c)) / 2;
}

static inline tl_vec2 tli_svg_vec2(double x, double y) { return (tl_vec2){(float)x, (float)y}; }
