// The inside of a path, and what filling, stroking and animating need from one: walking,
// flattening, bounds and arc length. Points have a z so that a polyline in space fits too.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <talus/path.h>

#include "base/array.h"
#include "scene/math/vec.h"

#define TLI_TURN 6.28318530717958647692

typedef enum { TLI_PATH_MOVE, TLI_PATH_LINE, TLI_PATH_CUBIC, TLI_PATH_CLOSE } tli_path_verb;

// A step runs from the `to` of the step before it. Quadratics and arcs are stored as cubics.
typedef struct {
    tli_path_verb verb;
    tl_vec3 first, second; // a cubic's control points; other verbs repeat `to` here
    tl_vec3 to;            // for a close, the start of its contour
} tli_path_step;

typedef enum { TLI_PATH_SOUND, TLI_PATH_NOT_FINITE, TLI_PATH_NO_MEMORY } tli_path_fault;

// All zero is an empty path, so one can live on the stack or in a struct: end it with
// tli_path_release. Every contour begins with a move, no two moves are adjacent, and every stored
// coordinate is finite. A path with a fault ignores further steps and must not be drawn.
struct tl_path {
    tli_path_step *steps;
    size_t count, capacity;
    tl_vec3 contour_start;
    tli_path_fault fault;
    bool has_curves;
    uint64_t hash; // of a path that will not change again, or zero
};

void tli_path_release(tl_path *path);

// Makes room for this many steps in all. If it cannot, that is the path's fault.
bool tli_path_reserve(tl_path *path, size_t total);

// A number that differs, but for chance, between paths with other steps.
uint64_t tli_path_hash(const tl_path *path);

bool tli_path_has_closed_contour(const tl_path *path);

// For after a transform, which may overflow.
bool tli_path_is_finite(const tl_path *path);

// Adds lines through a slice of tl_vec2 or tl_vec3.
void tli_path_add_points(tl_path *path, tl_slice points);

// Adds one step; the `to` of a close is ignored.
void tli_path_add(tl_path *path, tli_path_step step);

// Adds center + u cos(angle) + v sin(angle) as cubics. The path must already be at the arc's start.
void tli_path_sweep(tl_path *path, tl_vec2 center, tl_vec2 u, tl_vec2 v, double start, double sweep);

// Makes the last curve end exactly at a point, so that rounding leaves no gap after an arc.
void tli_path_land(tl_path *path, tl_vec2 at);

// Adds a closed contour that runs counter-clockwise from the rightmost point.
void tli_path_ellipse(tl_path *path, tl_vec2 center, tl_vec2 radii);

// Adds another path's contours, each point scaled and then moved. A fault carries over.
void tli_path_append(tl_path *path, const tl_path *other, float scale, tl_vec3 offset);

// The same with each contour run backwards, and closed.
void tli_path_append_reversed(tl_path *path, const tl_path *other);

// Whether it is one rectangle along the x and y axes.
bool tli_path_is_upright_rectangle(const tl_path *path);

// Carries a finished path from a space to the one around it.
void tli_path_transform(tl_path *path, const tli_affine *space);

// Where and why SVG path data is malformed.
typedef struct {
    size_t offset;
    const char *cause;
} tli_svg_error;

#define TLI_SVG_ERROR_FORMAT "the SVG path data is malformed at offset %zu: %s"

// tl_path_add_svg without the report. On malformed data the path is as it was.
bool tli_path_add_svg(tl_path *path, const char *data, tli_svg_error *error);

// The steps at which the data's commands end, since one arc is several steps.
typedef TLI_ARRAY(size_t) tli_svg_vertices;

// The same into an empty path, which keeps what came before any error. `vertices` may be NULL.
bool tli_path_read_svg(tl_path *path, const char *data, tli_svg_vertices *vertices, tli_svg_error *error);

// Reads a number as SVG writes it, of at most 1e30, and moves `at` past it.
bool tli_svg_read_number(const char **at, double *number);

// Steps. `from` is the `to` of the step before, and t runs from 0 to 1.

tl_vec3 tli_step_point(tl_vec3 from, const tli_path_step *step, float t);

// The part of a step between two parameters, which starts at tli_step_point(from, step, t0).
tli_path_step tli_step_part(tl_vec3 from, const tli_path_step *step, float t0, float t1);

// A curve as a polynomial, for working out many points. It is in double, so that no finite path overflows.
typedef struct {
    double terms[4][3]; // for each power of t, from the highest
} tli_cubic;

tli_cubic tli_cubic_of(tl_vec3 from, const tli_path_step *curve);

static inline tl_vec3 tli_cubic_point(const tli_cubic *cubic, double t) {
    const double(*c)[3] = cubic->terms;
    return (tl_vec3){(float)(((c[0][0] * t + c[1][0]) * t + c[2][0]) * t + c[3][0]),
                     (float)(((c[0][1] * t + c[1][1]) * t + c[2][1]) * t + c[3][1]),
                     (float)(((c[0][2] * t + c[1][2]) * t + c[2][2]) * t + c[3][2])};
}

// How many equal steps of t keep lines within a tolerance of it, up to TLI_MAX_CURVE_LINES.
int tli_step_lines(tl_vec3 from, const tli_path_step *step, float tolerance);

// Measures.

// The tight box around the curves, not their control points. False for a path that draws nothing.
bool tli_path_bounds(const tl_path *path, tl_vec3 *min, tl_vec3 *max);

// The arc length of all contours, with their closing lines and without the jumps between them.
float tli_path_length(const tl_path *path);

// Adds to `out` the part of `path` between two arc lengths, its curves still curves. A closed
// contour stays closed only if all of it is inside.
void tli_path_trim(tl_path *out, const tl_path *path, float from, float to);

// Flattening.

typedef struct {
    tl_vec3 position;
    float distance; // arc length from the start of the path
} tli_flat_point;

// A closed contour repeats its first point at the end. No two neighbours are equal, so a contour
// of no length has one point; a move with nothing after it gives no contour.
typedef struct {
    size_t first, count;
    bool closed;
} tli_flat_contour;

// All zero is empty. Flattening into one again reuses its memory.
typedef struct {
    tli_flat_point *points;
    size_t point_count, point_capacity;
    tli_flat_contour *contours;
    size_t contour_count, contour_capacity;
} tli_flat_path;

// The most lines that one curve becomes, however fine the tolerance.
enum { TLI_MAX_CURVE_LINES = 1024 };

// Replaces `flat` with lines within `tolerance` of the path. False if memory runs out.
bool tli_path_flatten(const tl_path *path, float tolerance, tli_flat_path *flat);
void tli_flat_release(tli_flat_path *flat);

float tli_flat_length(const tli_flat_path *flat);

// The point at an arc length, which is clamped to the path; the origin if the path is empty.
tl_vec3 tli_flat_point_at(const tli_flat_path *flat, float distance);
