// From the result's edges to a path. Edges that came in a row from one step become a piece of that step
// again.
#include <stdlib.h>

#include "scene/booleans/edges.h"

// The sharpest turn to the left, so that regions which touch at a corner get a contour each.
static size_t edge_after(const tli_edges *edges, const tli_edge *edge) {
    const tli_edge back = tli_edge_reversed(*edge), *items = edges->items;
    size_t low = 0, high = edges->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tli_compare_edges(&items[middle], &back) < 0) low = middle + 1;
        else high = middle;
    }
    if (low > 0 && tli_cell_equal(items[low - 1].from, edge->to)) return low - 1;
    while (low + 1 < edges->count && tli_cell_equal(items[low + 1].from, edge->to)) low++;
    return low;
}

// Whether one step can stand for both.
static bool continues(const tli_overlay *overlay, const tli_edge *before, const tli_edge *edge) {
    if (before->source == edge->source && before->to_t == edge->from_t)
        return (before->from_t < before->to_t) == (edge->from_t < edge->to_t);
    return !tli_edge_is_curved(overlay, before) && !tli_edge_is_curved(overlay, edge) &&
           tli_edge_side(before, edge->to) == 0;
}

// Rounding leaves these where edges cross at a fine angle.
static bool is_sliver(const tli_edges *contour) {
    double twice_area = 0, length = 0;
    TLI_EACH(const tli_edge, edge, contour) {
        twice_area += (double)tli_edge_side(edge, contour->items[0].from);
        length += tli_edge_length(edge);
    }
    return fabs(twice_area) < length * (double)TLI_WELD_CELLS;
}

static tl_vec3 point_at(const tli_overlay *overlay, tli_cell cell) {
    return (tl_vec3){(float)(cell.x / overlay->scale), (float)(cell.y / overlay->scale), 0};
}

// A control point goes along with its end, which keeps the tangent.
static tl_vec3 carried(tl_vec3 control, tl_vec3 old_end, tl_vec3 new_end) {
    return (tl_vec3){control.x + (new_end.x - old_end.x), control.y + (new_end.y - old_end.y), 0};
}

static void add_curve(const tli_overlay *overlay, const tli_edge *first, const tli_edge *last,
                      tl_path *result) {
    const tli_path_step *whole = tli_edge_source(overlay, first);
    tl_vec3 start = tli_step_point(whole[-1].to, whole, first->from_t), to = point_at(overlay, last->to);
    tli_path_step part = tli_step_part(whole[-1].to, whole, first->from_t, last->to_t);
    tl_path_cubic_to_3d(result, carried(part.first, start, point_at(overlay, first->from)),
                        carried(part.second, part.to, to), to);
}

static void add_contour(const tli_overlay *overlay, const tli_edges *contour, tl_path *result) {
    const tli_edge *edges = contour->items;
    size_t count = contour->count, start = 0;
    while (start + 1 < count && continues(overlay, &edges[(start + count - 1) % count], &edges[start]))
        start++;
    const tli_edge *first = &edges[start];
    tl_path_move_to_3d(result, point_at(overlay, first->from));
    for (size_t i = 1; i <= count; i++) {
        const tli_edge *last = &edges[(start + i - 1) % count], *next = &edges[(start + i) % count];
        if (i < count && continues(overlay, last, next)) continue;
        if (tli_edge_is_curved(overlay, first)) add_curve(overlay, first, last, result);
        else if (i < count) tl_path_line_to_3d(result, point_at(overlay, last->to));
        first = next;
    }
    tl_path_close(result);
}

bool tli_overlay_trace(tli_overlay *overlay, tl_path *result) {
    tli_edges *edges = &overlay->edges, contour = {0};
    if (edges->count == 0) return true;
    qsort(edges->items, edges->count, sizeof *edges->items, tli_compare_edges);
    bool *is_traced = tl_alloc_zeroed(edges->count, sizeof *is_traced);
    bool has_memory = is_traced && tli_array_reserve(&contour, edges->count);
    for (size_t start = 0; has_memory && start < edges->count; start++) {
        contour.count = 0;
        for (size_t i = start; !is_traced[i]; i = edge_after(edges, &edges->items[i])) {
            is_traced[i] = true;
            contour.items[contour.count++] = edges->items[i];
        }
        if (contour.count && !is_sliver(&contour)) add_contour(overlay, &contour, result);
    }
    tli_array_free(&contour);
    tl_free(is_traced);
    return has_memory;
}
