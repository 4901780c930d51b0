// The kind for graphs of nodes and edges.
#include <stdio.h>

#include "base/map.h"
#include "scene/diagrams/graph_layout.h"
#include "scene/labels/label.h"
#include "scene/scene.h"

enum { MOST_NODES = 100000, MOST_EDGES = 1000000, MOST_REMEMBERED = 4 * MOST_NODES };

static const float DEFAULT_SIZE = 6, LARGEST_RADIUS = 0.32f;

typedef struct {
    const tl_graph *state;
    uint32_t count;
    float radius;
    TLI_ARRAY(tl_vec3) homes, places; // where its nodes are emitted, and where their parts have taken them
    tli_map joined;                   // the pairs of nodes that have an edge, and how many have been drawn
} Graph;

// ---- Layouts are remembered, since a graph is projected again whenever one of its parts changes ----

typedef struct {
    TLI_ARRAY(tl_vec2) places;
    tli_map starts; // by a hash of all that a layout depends on
} Layouts;

static void drop_layouts(void *state) {
    Layouts *layouts = state;
    tli_array_free(&layouts->places);
    tli_map_free(&layouts->starts);
}

static uint64_t pair_of(uint32_t from, uint32_t to) { return (uint64_t)from << 32 | to; }

// NULL without memory.
static const tl_vec2 *find_layout(tl_emitter *out, const tl_graph *graph, uint32_t count) {
    static const tli_extension LAYOUTS = {sizeof(Layouts), .drop = drop_layouts};
    const tl_graph_edge *edges = graph->edges.data;
    uint64_t key = pair_of(graph->layout, count);
    for (size_t i = 0; i < graph->edges.count; i++)
        key = tli_hash_mix(key) + pair_of(edges[i].from, edges[i].to);
    Layouts *layouts = tli_emitter_scratch(out, &LAYOUTS);
    if (!layouts) return NULL;
    const uint64_t *known = tli_map_find(&layouts->starts, key);
    if (known) return layouts->places.items + *known;
    if (layouts->places.count > MOST_REMEMBERED) drop_layouts(layouts);
    size_t start = layouts->places.count;
    if (!tli_array_reserve(&layouts->places, start + count) ||
        !tli_lay_out_graph(graph, count, layouts->places.items + start) ||
        !tli_map_put(&layouts->starts, key, start))
        return NULL;
    layouts->places.count += count;
    return layouts->places.items + start;
}

// A tree is stretched each way by itself, and the others evenly.
static void fit(Graph *graph, const tl_vec2 *layout) {
    tl_bounds bounds = TLI_NO_BOUNDS;
    for (uint32_t i = 0; i < graph->count; i++) tli_bounds_add(&bounds, TL_XY(layout[i].x, layout[i].y));
    tl_vec3 center = tli_bounds_center(&bounds), half = tli_half_size(&bounds);
    float x = tli_or(graph->state->width, DEFAULT_SIZE) / 2 / tli_max(half.x, 1e-3f);
    float y = tli_or(graph->state->height, DEFAULT_SIZE) / 2 / tli_max(half.y, 1e-3f);
    if (graph->state->layout != TL_GRAPH_TREE) x = y = tli_min(x, y);
    for (uint32_t i = 0; i < graph->count; i++)
        graph->homes.items[i] = TL_XY((layout[i].x - center.x) * x, (layout[i].y - center.y) * y);
}

// ---- Nodes ----

static tl_graph_node node_at(const Graph *graph, uint32_t i) {
    return graph->state->nodes.count ? ((const tl_graph_node *)graph->state->nodes.data)[i]
                                     : (tl_graph_node){0};
}

static const char *name_of(const Graph *graph, uint32_t i, tli_numeral *room) {
    const char *label = node_at(graph, i).label;
    if (label && *label) return label;
    snprintf(room->text, sizeof room->text, "%u", (unsigned)i);
    return room->text;
}

static bool place_nodes(tl_emitter *out, Graph *graph) {
    bool is_given = graph->state->layout == TL_GRAPH_AS_GIVEN;
    const tl_vec2 *layout = is_given ? NULL : find_layout(out, graph->state, graph->count);
    bool has_memory = (is_given || layout) && tli_array_extend(&graph->homes, graph->count) &&
                      tli_array_extend(&graph->places, graph->count);
    if (!tli_require_memory(out, has_memory)) return false;
    if (layout) fit(graph, layout);
    for (uint32_t i = 0; i < graph->count; i++) {
        if (is_given) graph->homes.items[i] = TL_XY(node_at(graph, i).at.x, node_at(graph, i).at.y);
        graph->places.items[i] =
            tli_add(graph->homes.items[i], tl_emitter_part_shift(out, name_of(graph, i, &(tli_numeral){0})));
    }
    return true;
}

// A label is dark on a light disc, and shrinks to fit it.
static void emit_node(tl_emitter *out, const Graph *graph, uint32_t i) {
    tl_graph_node node = node_at(graph, i);
    tl_color fill = tli_color_or(node.fill, tli_color_or(graph->state->fill, TL_BLUE));
    bool is_light = (0.3f * fill.r + 0.6f * fill.g + 0.1f * fill.b) * fill.a > 0.5f;
    tli_lettering lettering = {graph->state->notation, tli_or(graph->state->label_size, 1.1f * graph->radius),
                               .color = is_light ? TL_BLACK : TL_WHITE};
    tl_bounds ink = tli_measure_label(out, &lettering, node.label).ink;
    float shrinking = graph->state->label_size > 0
                          ? 1
                          : tli_min(0.85f * graph->radius / tli_length(tli_half_size(&ink)), 1);
    lettering.size *= shrinking;
    tl_emit_begin_part(out, name_of(graph, i, &(tli_numeral){0}));
    tl_emit_circle(out, tli_xy(graph->homes.items[i]), graph->radius, &(tl_style){.fill = fill});
    tl_emit_push_backdrop(out); // so that it can still be read once the node is recoloured
    tli_emit_label(out, &lettering, node.label,
                   tli_sub(graph->homes.items[i], tli_times(tli_bounds_center(&ink), shrinking)),
                   (tl_vec2){0, 0});
    tl_emit_pop(out);
    tl_emit_end_part(out);
}

// ---- Edges ----

// Edges between the same two nodes are bent apart.
static float bend_of(Graph *graph, tl_graph_edge edge) {
    uint64_t *drawn = tli_map_find(&graph->joined, pair_of(edge.from, edge.to));
    bool has_opposite = edge.from != edge.to && tli_map_find(&graph->joined, pair_of(edge.to, edge.from));
    return tli_min(0.6f * (float)((*drawn)++ + has_opposite), 4);
}

// A loop stands out from the graph's centre.
static void add_edge(tl_emitter *out, Graph *graph, tl_graph_edge edge, tl_path *path) {
    tl_vec3 from = graph->places.items[edge.from], to = graph->places.items[edge.to];
    float radius = graph->radius, bend = bend_of(graph, edge);
    if (edge.from == edge.to) {
        tl_vec3 away = tli_times(tli_length(from) > 0 ? tli_unit(from) : TL_XY(0, 1), radius);
        tli_add_bent_line(out, path, tli_add(from, tli_turned(away, -0.6f)),
                          tli_add(from, tli_turned(away, 0.6f)), 4.8f + bend / 4);
        return;
    }
    tl_path whole = {0};
    tli_add_bent_line(out, &whole, from, to, bend);
    float length = tli_path_length(&whole);
    if (tli_require_memory(out, whole.fault != TLI_PATH_NO_MEMORY) && length > 2 * radius)
        tli_path_trim(path, &whole, radius, length - radius);
    tli_path_release(&whole);
}

static void emit_edge_label(tl_emitter *out, const Graph *graph, const tl_path *path, const char *label) {
    const tli_lettering lettering = {graph->state->notation,
                                     .size = tli_or(graph->state->label_size, 0.9f * graph->radius)};
    tl_path half = {0};
    tli_path_trim(&half, path, 0, tli_path_length(path) / 2);
    tl_vec3 way = tli_unit(tli_sub(path->steps[path->count - 1].to, path->steps[0].to)),
            right = TL_XY(way.y, -way.x);
    if (tli_require_memory(out, !half.fault) && half.count)
        tli_emit_label_beyond(out, &lettering, label,
                              tli_add(half.steps[half.count - 1].to, tli_times(right, lettering.size / 3)),
                              tli_xy(right));
    tli_path_release(&half);
}

static void begin_edge(tl_emitter *out, const Graph *graph, uint32_t from, uint32_t to) {
    char name[256] = "-";
    if (tl_emitter_wants_parts(out))
        snprintf(name, sizeof name, "%.120s-%.120s", name_of(graph, from, &(tli_numeral){0}),
                 name_of(graph, to, &(tli_numeral){0}));
    tl_emit_begin_part(out, name);
}

static void emit_edge(tl_emitter *out, Graph *graph, tl_graph_edge edge, tl_path *path) {
    tl_path_clear(path);
    add_edge(out, graph, edge, path);
    tl_stroke stroke = graph->state->stroke;
    stroke.color = tli_color_or(edge.color, tli_color_or_white(stroke.color));
    stroke.width = tli_or(stroke.width, tli_min(graph->radius / 4, TLI_DEFAULT_STROKE_WIDTH));
    bool has_two_names = !graph->state->directed && edge.from != edge.to;
    begin_edge(out, graph, edge.from, edge.to);
    if (has_two_names) begin_edge(out, graph, edge.to, edge.from);
    if (graph->state->directed && path->count)
        tl_emit_arrow(out, path, &(tl_arrow_desc){stroke, .head = 5 * stroke.width});
    else tl_emit_path(out, path, &(tl_style){.stroke = stroke});
    if (edge.label && path->count) emit_edge_label(out, graph, path, edge.label);
    if (has_two_names) tl_emit_end_part(out);
    tl_emit_end_part(out);
}

static void emit_edges(tl_emitter *out, Graph *graph) {
    const tl_graph_edge *edges = graph->state->edges.data;
    size_t count = graph->state->edges.count;
    if (!tli_require_memory(out, tli_map_reserve(&graph->joined, count))) return;
    for (size_t i = 0; i < count; i++)
        (void)tli_map_put(&graph->joined, pair_of(edges[i].from, edges[i].to), 0);
    tl_path path = {0};
    for (size_t i = 0; i < count && !tli_emitter_failed(out); i++) emit_edge(out, graph, edges[i], &path);
    tli_path_release(&path);
}

// ---- The kind ----

// Zero if it refuses the state, or has none.
static uint32_t count_nodes(tl_emitter *out, const tl_graph *graph) {
    if ((unsigned)graph->layout > TL_GRAPH_AS_GIVEN)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "%d is no tl_graph_layout", (int)graph->layout);
    if (!TLI_CHECK_ITEMS(out, graph, nodes, tl_graph_node, MOST_NODES) ||
        !TLI_CHECK_ITEMS(out, graph, edges, tl_graph_edge, MOST_EDGES) ||
        !tli_check_length(out, "width", graph->width) || !tli_check_length(out, "height", graph->height) ||
        !tli_check_length(out, "radius", graph->radius) ||
        !tli_check_length(out, "label_size", graph->label_size))
        return 0;
    const tl_graph_edge *edges = graph->edges.data;
    uint32_t count = (uint32_t)graph->nodes.count, limit = count ? count : MOST_NODES;
    for (size_t i = 0; i < graph->edges.count; i++) {
        uint32_t last = edges[i].from > edges[i].to ? edges[i].from : edges[i].to;
        if (last >= limit) {
            tl_emit_fail(out, TL_ERROR_ARGUMENT, "edges[%zu] names node %u, and its nodes run from 0 to %u",
                         i, (unsigned)last, (unsigned)limit - 1);
            return 0;
        }
        if (last >= count) count = last + 1;
    }
    return count;
}

static void keep_graph(tl_keeper *keeper, void *state) {
    tl_graph *graph = state;
    graph->nodes =
        tli_keep_labelled(keeper, graph->nodes, sizeof(tl_graph_node), offsetof(tl_graph_node, label));
    graph->edges =
        tli_keep_labelled(keeper, graph->edges, sizeof(tl_graph_edge), offsetof(tl_graph_edge, label));
}

static void fill_graph(void *state) {
    tl_graph *graph = state;
    graph->fill = tli_color_or(graph->fill, TL_BLUE);
    graph->stroke.color = tli_color_or_white(graph->stroke.color);
}

TL_DRAWABLE_WITH(tl_graph, state, out, .keep = keep_graph, .resolve_colors = fill_graph,
                 TL_FIELDS(tl_graph, opaque(nodes), opaque(edges), typed(tl_graph_layout, layout), directed,
                           zero_is(width, DEFAULT_SIZE), zero_is(height, DEFAULT_SIZE),
                           zero_is(radius, TL_DEPENDS), fill, typed(tl_stroke, stroke), opaque(notation),
                           zero_is(label_size, TL_DEPENDS))) {
    Graph graph = {state, .count = count_nodes(out, state)};
    float room =
        sqrtf(tli_or(state->width, DEFAULT_SIZE) * tli_or(state->height, DEFAULT_SIZE) / (float)graph.count);
    graph.radius = tli_or(state->radius, tli_min(room / 6, LARGEST_RADIUS));
    if (graph.count && place_nodes(out, &graph)) {
        emit_edges(out, &graph);
        for (uint32_t i = 0; i < graph.count; i++) emit_node(out, &graph, i);
    }
    tli_array_free(&graph.homes);
    tli_array_free(&graph.places);
    tli_map_free(&graph.joined);
}
