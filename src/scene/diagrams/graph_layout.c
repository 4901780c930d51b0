#include "scene/diagrams/graph_layout.h"

#include "base/array.h"
#include "base/map.h"
#include "scene/path/path.h"

enum { MOST_PIVOTS = 48, ROUNDS = 60 };

#define UNREACHED UINT32_MAX

// The neighbours of node i are those from starts[i] up to starts[i + 1].
typedef struct {
    uint32_t count;
    uint32_t *starts, *neighbours;
    uint32_t *queue; // room for a search
} Network;

static bool list_neighbours(Network *network, const tl_graph *graph) {
    const tl_graph_edge *edges = graph->edges.data;
    network->starts = tl_alloc_zeroed(network->count + 2, sizeof(uint32_t));
    network->neighbours = tl_alloc_zeroed(2 * graph->edges.count + 1, sizeof(uint32_t));
    network->queue = tl_alloc_zeroed(network->count, sizeof(uint32_t));
    if (!network->starts || !network->neighbours || !network->queue) return false;
    uint32_t *next = network->starts + 1;
    for (size_t i = 0; i < graph->edges.count; i++) next[edges[i].from + 1]++, next[edges[i].to + 1]++;
    for (uint32_t i = 0; i < network->count; i++) next[i + 1] += next[i];
    for (size_t i = 0; i < graph->edges.count; i++) {
        network->neighbours[next[edges[i].from]++] = edges[i].to;
        network->neighbours[next[edges[i].to]++] = edges[i].from;
    }
    return true;
}

// Gives the nodes that are still unreached their distances from `root`, and queues them in that order from
// `end` on. Returns the queue's new end. `parents` may be NULL.
static uint32_t search(const Network *network, uint32_t root, uint32_t *distances, uint32_t *parents,
                       uint32_t end) {
    distances[root] = 0;
    network->queue[end] = root;
    for (uint32_t at = end++; at < end; at++) {
        uint32_t node = network->queue[at];
        for (uint32_t i = network->starts[node]; i < network->starts[node + 1]; i++) {
            uint32_t other = network->neighbours[i];
            if (distances[other] != UNREACHED) continue;
            distances[other] = distances[node] + 1;
            if (parents) parents[other] = node;
            network->queue[end++] = other;
        }
    }
    return end;
}

// ---- Trees: each node stands over the middle of its leaves ----

static bool lay_out_tree(const Network *network, tl_vec2 *places) {
    size_t count = network->count;
    uint32_t *depths = tl_alloc_zeroed(4 * count, sizeof(uint32_t));
    if (!depths) return false;
    uint32_t *parents = depths + count, *leaves = parents + count, *free_from = leaves + count, end = 0,
             next_tree = 0;
    memset(depths, 0xFF, count * sizeof *depths);
    for (uint32_t root = 0; root < count; root++)
        if (depths[root] == UNREACHED) end = search(network, root, depths, parents, end);
    for (size_t i = count; i-- > 0;) {
        uint32_t node = network->queue[i];
        if (!leaves[node]) leaves[node] = 1;
        if (depths[node]) leaves[parents[node]] += leaves[node];
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t node = network->queue[i], *left = depths[node] ? &free_from[parents[node]] : &next_tree;
        free_from[node] = *left;
        places[node] = (tl_vec2){(float)*left + (float)leaves[node] / 2, -(float)depths[node]};
        *left += leaves[node];
    }
    tl_free(depths);
    return true;
}

// ---- Springs ----
// Pairs of nodes are moved, one pair at a time and ever more gently, to be as far apart as the way between
// them is long. In a large graph the pairs are the edges, and each node with a few pivots that are spread far
// apart.

static uint32_t draw_below(uint64_t *draws, uint32_t limit) {
    return (uint32_t)(tli_hash_mix(++*draws) % limit);
}

// What lies apart from a pivot counts as a step further than its furthest.
static void choose_pivots(const Network *network, uint32_t pivot_count, uint32_t *pivots,
                          uint32_t *distances) {
    uint32_t count = network->count, *nearest = distances + (size_t)pivot_count * count, next = 0;
    memset(distances, 0xFF, (size_t)(pivot_count + 1) * count * sizeof *distances);
    for (uint32_t p = 0; p < pivot_count; p++, distances += count) {
        pivots[p] = next;
        uint32_t reached = search(network, next, distances, NULL, 0),
                 beyond = distances[network->queue[reached - 1]] + 1;
        for (uint32_t i = 0; i < count; i++)
            if (distances[i] < nearest[i]) nearest[i] = distances[i];
        for (uint32_t i = 0; i < count; i++) {
            if (nearest[i] > nearest[next]) next = i;
            if (distances[i] == UNREACHED) distances[i] = beyond;
        }
    }
}

// `other` may be NULL, to stay where it is.
static void relax(tl_vec2 *node, tl_vec2 towards, tl_vec2 *other, float wanted, float eagerness) {
    tl_vec2 apart = {node->x - towards.x, node->y - towards.y};
    float length = tli_max(sqrtf(apart.x * apart.x + apart.y * apart.y), 1e-6f);
    float share = tli_min(eagerness / (wanted * wanted), 1) * (length - wanted) / length / 2;
    *node = (tl_vec2){node->x - share * apart.x, node->y - share * apart.y};
    if (other) *other = (tl_vec2){other->x + share * apart.x, other->y + share * apart.y};
}

// Neighbours of one node would otherwise come to lie on each other, since they are equally far from all
// pivots.
static void relax_edges(const Network *network, uint32_t node, tl_vec2 *places, float eagerness,
                        uint64_t *draws) {
    uint32_t first = network->starts[node], degree = network->starts[node + 1] - first;
    for (uint32_t i = 0; i < degree; i++) {
        tl_vec2 *one = &places[network->neighbours[first + i]],
                *sibling = &places[network->neighbours[first + draw_below(draws, degree)]];
        if (one != &places[node]) relax(one, places[node], &places[node], 1, eagerness);
        if (one != sibling && hypotf(one->x - sibling->x, one->y - sibling->y) < 1)
            relax(one, *sibling, sibling, 1, eagerness);
    }
}

// Turns it to be widest along x.
static void level(tl_vec2 *places, uint32_t count) {
    double x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (uint32_t i = 0; i < count; i++) {
        double a = places[i].x, b = places[i].y;
        x += a, y += b, xx += a * a, xy += a * b, yy += b * b;
    }
    float angle = (float)atan2(2 * (xy - x * y / count), xx - yy - (x * x - y * y) / count) / 2;
    for (uint32_t i = 0; i < count; i++) {
        tl_vec3 turned = tli_turned(TL_XY(places[i].x, places[i].y), -angle);
        places[i] = (tl_vec2){turned.x, turned.y};
    }
}

static bool lay_out_springs(const Network *network, tl_vec2 *places) {
    uint32_t count = network->count, pivot_count = count < MOST_PIVOTS ? count : MOST_PIVOTS,
             pivots[MOST_PIVOTS], furthest = 1;
    uint32_t *distances = tl_alloc_zeroed((size_t)(pivot_count + 1) * count, sizeof *distances);
    if (!distances) return false;
    choose_pivots(network, pivot_count, pivots, distances);
    uint64_t draws = 0;
    for (uint32_t i = 0; i < count; i++) {
        places[i] = (tl_vec2){(float)draw_below(&draws, 1 << 16) / (1 << 16),
                              (float)draw_below(&draws, 1 << 16) / (1 << 16)};
        if (distances[i] > furthest) furthest = distances[i];
    }
    float first = 4 * (float)furthest * (float)furthest, last = 0.02f;
    for (int round = 0; round < ROUNDS; round++) {
        float eagerness = first * powf(last / first, (float)round / (float)(ROUNDS - 1));
        for (uint32_t i = 0, start = draw_below(&draws, count); i < count; i++) {
            uint32_t node = (start + i) % count;
            for (uint32_t k = 0, offset = draw_below(&draws, pivot_count); k < pivot_count; k++) {
                uint32_t p = (k + offset) % pivot_count, pivot = pivots[p];
                if (pivot != node)
                    relax(&places[node], places[pivot], count == pivot_count ? &places[pivot] : NULL,
                          (float)distances[(size_t)p * count + node], eagerness);
            }
            if (count > pivot_count) relax_edges(network, node, places, eagerness, &draws);
        }
    }
    level(places, count);
    tl_free(distances);
    return true;
}

bool tli_lay_out_graph(const tl_graph *graph, uint32_t count, tl_vec2 *places) {
    for (uint32_t i = 0; graph->layout == TL_GRAPH_CIRCLE && i < count; i++)
        places[i] = (tl_vec2){(float)sin(TLI_TURN * i / count), (float)cos(TLI_TURN * i / count)};
    if (graph->layout == TL_GRAPH_CIRCLE) return true;
    Network network = {.count = count};
    bool is_laid_out = list_neighbours(&network, graph) &&
                       (graph->layout == TL_GRAPH_TREE ? lay_out_tree : lay_out_springs)(&network, places);
    tl_free(network.starts);
    tl_free(network.neighbours);
    tl_free(network.queue);
    return is_laid_out;
}
