// Snap rounding. A cell is hot if an edge ends in it or two cross in it, and each edge is bent through the
// centre of every hot cell that it passes. That can make edges coincide, but never cross.
//
// Before that, what only rounding keeps apart is welded, or shapes laid side by side would keep a hairline
// between them, which a stroke would show.
#include <stdlib.h>

#include "scene/booleans/finder.h"

// A hot cell that an edge is bent through.
typedef struct {
    int64_t along;
    tli_cell cell;
} Stop;

typedef struct {
    tli_overlay *overlay;
    tli_cells hot;
    tli_finder finder;
    TLI_ARRAY(Stop) stops;
    tli_edges pieces;
} Snapper;

// ---- Equal edges ----

// Of equal edges the earliest source stays, so that all along a shared curve it is the same one.
static void merge_equal_edges(tli_edges *edges) {
    if (edges->count == 0) return;
    TLI_EACH(tli_edge, edge, edges)
        if (tli_cell_precedes(edge->to, edge->from)) *edge = tli_edge_reversed(*edge);
    qsort(edges->items, edges->count, sizeof *edges->items, tli_compare_edges);
    size_t kept = 0;
    for (size_t i = 0; i < edges->count;) {
        tli_edge sum = edges->items[i++];
        for (; i < edges->count && tli_cell_equal(edges->items[i].from, sum.from) &&
               tli_cell_equal(edges->items[i].to, sum.to);
             i++) {
            sum.turns[0] += edges->items[i].turns[0];
            sum.turns[1] += edges->items[i].turns[1];
        }
        if ((sum.turns[0] || sum.turns[1]) && !tli_cell_equal(sum.from, sum.to)) edges->items[kept++] = sum;
    }
    edges->count = kept;
}

// ---- Hot cells ----

static int compare_cells(const void *first, const void *second) {
    const tli_cell *a = first, *b = second;
    return tli_cell_precedes(*b, *a) - tli_cell_precedes(*a, *b);
}

// Adds the edges' ends to the hot cells, and leaves all of those sorted, distinct and in the finder.
static bool heat_ends(Snapper *snapper) {
    tli_cells *hot = &snapper->hot;
    const tli_edges *edges = &snapper->overlay->edges;
    if (!tli_array_reserve(hot, hot->count + 2 * edges->count + 1) || !hot->items) return false;
    TLI_EACH(const tli_edge, edge, edges) {
        hot->items[hot->count++] = edge->from;
        hot->items[hot->count++] = edge->to;
    }
    qsort(hot->items, hot->count, sizeof *hot->items, compare_cells);
    size_t kept = 0;
    TLI_EACH(const tli_cell, cell, hot)
        if (kept == 0 || !tli_cell_equal(*cell, hot->items[kept - 1])) hot->items[kept++] = *cell;
    hot->count = kept;
    return tli_finder_hold_cells(&snapper->finder, hot);
}

// length * part / whole, rounded half up. The product overflows, but what a good guess leaves of it does not.
static int32_t share_of(int32_t length, int64_t part, int64_t whole) {
    int64_t guess = (int64_t)floor(length * ((double)part / (double)whole) + 0.5);
    int64_t rest =
        (int64_t)(2 * ((uint64_t)length * (uint64_t)part - (uint64_t)guess * (uint64_t)whole)) + whole;
    return (int32_t)(rest < 0 ? guess - 1 : rest >= 2 * whole ? guess + 1 : guess);
}

static bool are_opposite(int64_t a, int64_t b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

static bool heat_crossing(Snapper *snapper, const tli_edge *a, const tli_edge *b) {
    int64_t from_side = tli_edge_side(b, a->from), to_side = tli_edge_side(b, a->to);
    if (!are_opposite(from_side, to_side) ||
        !are_opposite(tli_edge_side(a, b->from), tli_edge_side(a, b->to)))
        return true;
    int64_t part = llabs(from_side), whole = part + llabs(to_side);
    tli_cell span = tli_edge_span(a);
    tli_cell crossing = {a->from.x + share_of(span.x, part, whole),
                         a->from.y + share_of(span.y, part, whole)};
    return tli_overlay_check_count(snapper->hot.count + 1) && tli_array_push(&snapper->hot, crossing);
}

static bool heat_crossings(Snapper *snapper) {
    const tli_edges *edges = &snapper->overlay->edges;
    if (!tli_finder_hold_edges(&snapper->finder, edges)) return false;
    for (uint32_t i = 0; i < edges->count; i++) {
        const tli_edge *edge = &edges->items[i];
        tli_finder_search(&snapper->finder, edge->from, edge->to, 0);
        TLI_EACH(const uint32_t, other, &snapper->finder.found)
            if (*other > i && !heat_crossing(snapper, edge, &edges->items[*other])) return false;
    }
    return true;
}

// ---- Bending ----

// A cell holds its left and lower sides, as rounding half up has it.
static bool passes_through(const tli_edge *edge, tli_cell cell) {
    tli_cell span = tli_edge_span(edge);
    int64_t aside = 2 * tli_edge_side(edge, cell);
    bool is_in_box = (int64_t)(cell.x - edge->from.x) * (cell.x - edge->to.x) <= 0 &&
                     (int64_t)(cell.y - edge->from.y) * (cell.y - edge->to.y) <= 0;
    return is_in_box && (llabs(aside) < llabs(span.x) + llabs(span.y) || aside == span.x - span.y);
}

// Two cuts of one curve into edges differ by the tolerance. A short edge must not zigzag through a crowd.
static int32_t welding_reach(const tli_overlay *overlay, const tli_edge *edge) {
    if (!tli_edge_is_curved(overlay, edge)) return TLI_WELD_CELLS;
    return TLI_WELD_CELLS + (int32_t)fmin(2.5 * overlay->tolerance, tli_edge_length(edge) / 16);
}

static int compare_stops(const void *first, const void *second) {
    const Stop *a = first, *b = second;
    return a->along != b->along ? (a->along < b->along ? -1 : 1) : compare_cells(&a->cell, &b->cell);
}

static bool find_stops(Snapper *snapper, const tli_edge *edge, bool is_welding) {
    tli_cell span = tli_edge_span(edge);
    tli_finder_search(&snapper->finder, edge->from, edge->to,
                      is_welding ? welding_reach(snapper->overlay, edge) : 1);
    snapper->stops.count = 0;
    TLI_EACH(const uint32_t, number, &snapper->finder.found) {
        tli_cell cell = snapper->hot.items[*number];
        int64_t along = tli_cell_dot(span, tli_cell_sub(cell, edge->from));
        if (along <= 0 || along >= tli_cell_dot(span, span) || !(is_welding || passes_through(edge, cell)))
            continue;
        if (!tli_array_push(&snapper->stops, (Stop){along, cell})) return false;
    }
    if (snapper->stops.count > 1)
        qsort(snapper->stops.items, snapper->stops.count, sizeof(Stop), compare_stops);
    return true;
}

static bool split_at_stops(Snapper *snapper, const tli_edge *edge) {
    double whole = (double)tli_cell_dot(tli_edge_span(edge), tli_edge_span(edge));
    tli_edge rest = *edge;
    TLI_EACH(const Stop, stop, &snapper->stops) {
        tli_edge piece = rest;
        piece.to = rest.from = stop->cell;
        piece.to_t = rest.from_t =
            edge->from_t + (edge->to_t - edge->from_t) * (float)((double)stop->along / whole);
        if (!tli_edges_add(&snapper->pieces, piece)) return false;
    }
    return tli_edges_add(&snapper->pieces, rest);
}

// The hot cells are used up.
static bool bend_edges(Snapper *snapper, bool is_welding) {
    tli_edges whole = snapper->overlay->edges;
    if (!heat_ends(snapper)) return false;
    snapper->pieces.count = 0;
    TLI_EACH(const tli_edge, edge, &whole)
        if (!find_stops(snapper, edge, is_welding) || !split_at_stops(snapper, edge)) return false;
    snapper->overlay->edges = snapper->pieces;
    snapper->pieces = whole;
    snapper->hot.count = 0;
    merge_equal_edges(&snapper->overlay->edges);
    return true;
}

// ---- Welding ends ----

static tli_cell leader_of(const tli_cells *hot, const tli_cell **leaders, tli_cell cell) {
    const tli_cell *found = bsearch(&cell, hot->items, hot->count, sizeof cell, compare_cells);
    return *leaders[found - hot->items];
}

// A cell that is still free takes in the free ones around it, so none moves far.
static bool weld_ends(Snapper *snapper) {
    tli_cells *hot = &snapper->hot;
    const tli_cell **leaders = heat_ends(snapper) ? tl_alloc_zeroed(hot->count, sizeof *leaders) : NULL;
    if (!leaders) return false;
    for (size_t i = 0; i < hot->count; i++) {
        if (leaders[i]) continue;
        tli_finder_search(&snapper->finder, hot->items[i], hot->items[i], TLI_WELD_CELLS);
        TLI_EACH(const uint32_t, near, &snapper->finder.found)
            if (!leaders[*near]) leaders[*near] = &hot->items[i];
    }
    TLI_EACH(tli_edge, edge, &snapper->overlay->edges) {
        edge->from = leader_of(hot, leaders, edge->from);
        edge->to = leader_of(hot, leaders, edge->to);
    }
    tl_free(leaders);
    hot->count = 0;
    merge_equal_edges(&snapper->overlay->edges);
    return true;
}

bool tli_overlay_snap(tli_overlay *overlay) {
    if (overlay->edges.count == 0) return true;
    Snapper snapper = {.overlay = overlay};
    bool is_snapped = weld_ends(&snapper) && bend_edges(&snapper, true) && heat_crossings(&snapper) &&
                      bend_edges(&snapper, false);
    tli_array_free(&snapper.hot);
    tli_array_free(&snapper.stops);
    tli_array_free(&snapper.pieces);
    tli_finder_release(&snapper.finder);
    return is_snapped;
}
