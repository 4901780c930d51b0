// Which edges border the result. A line sweeps from left to right, and each edge that it reaches learns the
// winding numbers from the edge below. No edges cross, so their order along the line never changes.
#include <stdlib.h>

#include "base/map.h"
#include "scene/booleans/edges.h"

// An edge in a treap, which is ordered from the bottom up.
typedef struct Node {
    const tli_edge *edge;
    struct Node *lower, *higher;
    uint32_t priority;
    int32_t above[2]; // the winding numbers there
} Node;

// For two edges that the line crosses. The one that starts later is tested against the other.
static bool is_below(const tli_edge *a, const tli_edge *b) {
    if (tli_cell_equal(a->from, b->from)) return tli_edge_side(a, b->to) > 0;
    return tli_cell_precedes(a->from, b->from) ? tli_edge_side(a, b->from) > 0
                                               : tli_edge_side(b, a->from) < 0;
}

static const Node *find_below(const Node *tree, const tli_edge *edge) {
    const Node *below = NULL;
    while (tree) {
        bool goes_up = is_below(tree->edge, edge);
        if (goes_up) below = tree;
        tree = goes_up ? tree->higher : tree->lower;
    }
    return below;
}

static Node **link_towards(Node *tree, const Node *node) {
    return is_below(tree->edge, node->edge) ? &tree->higher : &tree->lower;
}

// The node takes its place by priority, and what was there is split between its two sides.
static void insert(Node **link, Node *node) {
    while (*link && (*link)->priority > node->priority) link = link_towards(*link, node);
    Node *rest = *link, **lower = &node->lower, **higher = &node->higher;
    *link = node;
    while (rest) {
        Node **onward = link_towards(rest, node), ***side = onward == &rest->higher ? &lower : &higher;
        **side = rest;
        *side = onward;
        rest = *onward;
    }
    *lower = *higher = NULL;
}

static void take_out(Node **link, const Node *node) {
    while (*link && *link != node) link = link_towards(*link, node);
    Node *lower = node->lower, *higher = node->higher;
    while (lower && higher) {
        if (lower->priority > higher->priority) {
            *link = lower;
            link = &lower->higher;
            lower = *link;
        } else {
            *link = higher;
            link = &higher->lower;
            higher = *link;
        }
    }
    *link = lower ? lower : higher;
}

static int compare_ends(const void *first, const void *second) {
    tli_cell a = (*(const Node *const *)first)->edge->to, b = (*(const Node *const *)second)->edge->to;
    return tli_cell_precedes(b, a) - tli_cell_precedes(a, b);
}

static void sweep(const tli_edges *edges, Node *nodes, const Node **by_end) {
    for (size_t i = 0; i < edges->count; i++) {
        nodes[i] = (Node){.edge = &edges->items[i], .priority = (uint32_t)tli_hash_mix(i + 1)};
        by_end[i] = &nodes[i];
    }
    qsort(by_end, edges->count, sizeof *by_end, compare_ends);
    Node *tree = NULL;
    for (Node *node = nodes; node < nodes + edges->count; node++) {
        while (!tli_cell_precedes(node->edge->from, (*by_end)->edge->to)) take_out(&tree, *by_end++);
        const Node *below = find_below(tree, node->edge);
        for (int i = 0; i < 2; i++) node->above[i] = (below ? below->above[i] : 0) + node->edge->turns[i];
        insert(&tree, node);
    }
}

static bool is_in_result(const tli_overlay *overlay, int32_t first_winding, int32_t second_winding) {
    bool in_first = overlay->rules[0] == TL_FILL_EVEN_ODD ? first_winding % 2 != 0 : first_winding != 0;
    bool in_second = overlay->rules[1] == TL_FILL_EVEN_ODD ? second_winding % 2 != 0 : second_winding != 0;
    switch (overlay->operation) {
    case TL_COMBINE_UNION: return in_first || in_second;
    case TL_COMBINE_INTERSECTION: return in_first && in_second;
    case TL_COMBINE_DIFFERENCE: return in_first && !in_second;
    default: return in_first != in_second;
    }
}

static void drop_others(tli_overlay *overlay, const Node *nodes) {
    tli_edges *edges = &overlay->edges;
    size_t kept = 0;
    for (size_t i = 0; i < edges->count; i++) {
        tli_edge edge = edges->items[i];
        const int32_t *above = nodes[i].above;
        bool has_left = is_in_result(overlay, above[0], above[1]);
        bool has_right = is_in_result(overlay, above[0] - edge.turns[0], above[1] - edge.turns[1]);
        if (has_left != has_right) edges->items[kept++] = has_left ? edge : tli_edge_reversed(edge);
    }
    edges->count = kept;
}

bool tli_overlay_keep_border(tli_overlay *overlay) {
    size_t count = overlay->edges.count;
    if (count == 0) return true;
    Node *nodes = tl_alloc_zeroed(count, sizeof *nodes);
    const Node **by_end = nodes ? tl_alloc_zeroed(count, sizeof *by_end) : NULL;
    bool has_memory = by_end != NULL;
    if (has_memory) {
        sweep(&overlay->edges, nodes, by_end);
        drop_others(overlay, nodes);
    }
    tl_free(by_end);
    tl_free(nodes);
    return has_memory;
}
