// Two paths are combined as straight edges on a grid of whole numbers, where every test is exact:
//
//   load.c      cuts the paths into edges, each of which remembers the step that it came from
//   snap.c      splits the edges until they meet only at their ends
//   winding.c   keeps those that have the result on one side alone
//   trace.c     joins them into contours, and puts the curves back
//
// What gives false has run out of memory or met a limit, and has set the error.
#pragma once

#include <talus/booleans.h>

#include "base/array.h"
#include "scene/path/path.h"

enum {
    TLI_GRID_BITS = 24, // as in a float, and few enough that products fit in 64
    TLI_WELD_CELLS = 4, // points this near differ by rounding alone
    TLI_MOST_EDGES = 1 << 24,
};

typedef struct {
    int32_t x, y;
} tli_cell;

typedef struct {
    tli_cell from, to;
    int32_t turns[2];   // how many more times each path winds around its left side than its right
    uint32_t source;    // a step, counted through both paths; a move stands for a closing line
    float from_t, to_t; // the parameters of its ends in that step
} tli_edge;

typedef TLI_ARRAY(tli_cell) tli_cells;
typedef TLI_ARRAY(tli_edge) tli_edges;

typedef struct {
    const tl_path *paths[2];
    tl_fill_rule rules[2];
    tl_combine_op operation;
    double scale;     // cells in a unit
    double tolerance; // how many cells an edge may stray from its curve
    tli_edges edges;
} tli_overlay;

bool tli_overlay_load(tli_overlay *overlay);
// Leaves the edges distinct and in the order of tli_compare_edges, each with `from` before `to`.
bool tli_overlay_snap(tli_overlay *overlay);
// Leaves the edges of the result, each with the inside on its left.
bool tli_overlay_keep_border(tli_overlay *overlay);
bool tli_overlay_trace(tli_overlay *overlay, tl_path *result);

// False, with the error set, if there would be too many of something.
bool tli_overlay_check_count(size_t count);
// Drops an edge of no length.
bool tli_edges_add(tli_edges *edges, tli_edge edge);
// By their starts, and then counter-clockwise from just past straight down.
int tli_compare_edges(const void *first, const void *second);

static inline const tli_path_step *tli_edge_source(const tli_overlay *overlay, const tli_edge *edge) {
    const tl_path *first = overlay->paths[0], *second = overlay->paths[1];
    return edge->source < first->count ? &first->steps[edge->source]
                                       : &second->steps[edge->source - first->count];
}

static inline bool tli_edge_is_curved(const tli_overlay *overlay, const tli_edge *edge) {
    return tli_edge_source(overlay, edge)->verb == TLI_PATH_CUBIC;
}

static inline bool tli_cell_equal(tli_cell a, tli_cell b) { return a.x == b.x && a.y == b.y; }
static inline bool tli_cell_precedes(tli_cell a, tli_cell b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
static inline tli_cell tli_cell_sub(tli_cell a, tli_cell b) { return (tli_cell){a.x - b.x, a.y - b.y}; }
static inline int64_t tli_cell_dot(tli_cell a, tli_cell b) { return (int64_t)a.x * b.x + (int64_t)a.y * b.y; }
static inline int64_t tli_cell_cross(tli_cell a, tli_cell b) {
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline tli_cell tli_edge_span(const tli_edge *edge) { return tli_cell_sub(edge->to, edge->from); }

static inline double tli_edge_length(const tli_edge *edge) {
    return sqrt((double)tli_cell_dot(tli_edge_span(edge), tli_edge_span(edge)));
}

// How far a cell lies to the left of the edge's line, times the edge's length.
static inline int64_t tli_edge_side(const tli_edge *edge, tli_cell cell) {
    return tli_cell_cross(tli_edge_span(edge), tli_cell_sub(cell, edge->from));
}

static inline tli_edge tli_edge_reversed(tli_edge edge) {
    return (tli_edge){edge.to,     edge.from, {-edge.turns[0], -edge.turns[1]},
                      edge.source, edge.to_t, edge.from_t};
}
