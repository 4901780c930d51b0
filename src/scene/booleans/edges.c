#include "scene/booleans/edges.h"

bool tli_overlay_check_count(size_t count) {
    return count <= TLI_MOST_EDGES ||
           tl_fail(TL_ERROR_LIMIT, "the paths make over %d edges or crossings; combine simpler ones",
                   TLI_MOST_EDGES);
}

bool tli_edges_add(tli_edges *edges, tli_edge edge) {
    return tli_cell_equal(edge.from, edge.to) ||
           (tli_overlay_check_count(edges->count + 1) && tli_array_push(edges, edge));
}

int tli_compare_edges(const void *first, const void *second) {
    const tli_edge *a = first, *b = second;
    if (!tli_cell_equal(a->from, b->from)) return tli_cell_precedes(a->from, b->from) ? -1 : 1;
    bool a_leads_right = tli_cell_precedes(a->from, a->to), b_leads_right = tli_cell_precedes(b->from, b->to);
    if (a_leads_right != b_leads_right) return a_leads_right ? -1 : 1;
    int64_t side = tli_edge_side(a, b->to);
    if (side != 0) return side > 0 ? -1 : 1;
    if (!tli_cell_equal(a->to, b->to)) return tli_cell_precedes(a->to, b->to) ? -1 : 1;
    if (a->source != b->source) return a->source < b->source ? -1 : 1;
    return (a->from_t > b->from_t) - (a->from_t < b->from_t);
}
