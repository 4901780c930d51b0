// A system that asks for a place is the one that moves: `.before` brings it forward to its target, and
// `.after` holds it back. The rest stay as they were added.
#include "app/order.h"

#include "app/app.h"
#include "base/text.h"

#define NONE SIZE_MAX

typedef enum relation { AFTER, BEFORE, RELATION_COUNT } relation;
static const char *const relation_names[] = {[AFTER] = "after", [BEFORE] = "before"};

// A name that some `.after` or `.before` gives. Its systems lie between two nodes that stand for no system,
// so that m systems after a label of n take m + n edges and not m times n.
typedef struct target {
    size_t start, end;
    size_t named, labelled;          // how many systems it means, in each way
    size_t insiders[RELATION_COUNT]; // a system of the label that asks to be after, or before, the rest
} target;

typedef struct edge {
    size_t earlier, later;
    size_t next; // from the same node
    bool pulls;  // `earlier` comes forward to where `later` would be
} edge;

typedef struct node {
    size_t rank;
    size_t first_edge;
    size_t waits_for;
    size_t earliest;
    size_t blocker; // in a cycle: a node that it still waits for
} node;

// The first `count` nodes are the systems, and the targets' follow.
typedef struct graph {
    const tl_app *app;
    tl_stage stage;
    tli_system *const *systems;
    size_t count;
    TLI_ARRAY(node) nodes;
    TLI_ARRAY(edge) edges;
    TLI_ARRAY(target) targets;
    tli_map targets_by_name;
    TLI_ARRAY(size_t) ready, sorted; // of nodes; `ready` is a binary heap
} graph;

// ---- Edges ----

static bool has_label(const tli_system *system, const char *name) {
    return system->desc.label && strcmp(system->desc.label, name) == 0;
}

static bool add_node(graph *graph, size_t rank) {
    return tli_array_push(&graph->nodes, (node){.rank = rank, .first_edge = NONE, .blocker = NONE});
}

static bool add_edge(graph *graph, size_t earlier, size_t later, bool pulls) {
    node *from = &graph->nodes.items[earlier];
    if (!tli_array_push(&graph->edges, (edge){earlier, later, from->first_edge, pulls})) return false;
    from->first_edge = graph->edges.count - 1;
    return true;
}

static target *find_target(const graph *graph, const char *name) {
    const uint64_t *index = name ? tli_map_find_name(&graph->targets_by_name, name) : NULL;
    return index ? &graph->targets.items[*index] : NULL;
}

static bool add_target(graph *graph, const char *name) {
    if (!name || find_target(graph, name)) return true;
    target added = {.start = graph->nodes.count, .end = graph->nodes.count + 1, .insiders = {NONE, NONE}};
    for (int ends = 0; ends < 2; ends++)
        if (!add_node(graph, NONE)) return false;
    return tli_map_put_name(&graph->targets_by_name, name, graph->targets.count) &&
           tli_array_push(&graph->targets, added);
}

static bool join_target(graph *graph, size_t system, target *target) {
    return add_edge(graph, target->start, system, true) && add_edge(graph, system, target->end, false);
}

static bool join_targets(graph *graph, size_t system) {
    target *label = find_target(graph, graph->systems[system]->desc.label);
    target *name = find_target(graph, graph->systems[system]->name);
    if (name == label) name = NULL;
    if (label) label->labelled++;
    if (name) name->named++;
    return (!label || join_target(graph, system, label)) && (!name || join_target(graph, system, name));
}

static bool fail_unknown(const graph *graph, size_t asker, const char *name, relation relation) {
    tli_text hint = {0};
    for (tl_stage stage = TL_STARTUP; stage <= TL_SHUTDOWN && !hint.length; stage++)
        TLI_EACH(tli_system *const, system, &graph->app->stages[stage].added)
            if (!hint.length && (has_label(*system, name) || strcmp((*system)->name, name) == 0))
                tli_text_add(&hint, "; it is in %s, and an order holds within one stage",
                             tl_stage_name(stage));
    bool is_elsewhere = hint.length > 0;
    for (size_t i = 0; !is_elsewhere && i < graph->count; i++)
        tli_text_add(&hint, "%s%s", i ? ", " : "; it has ", graph->systems[i]->name);
    return tl_fail(
        TL_ERROR_NOT_FOUND, "system \"%s\" is to run %s \"%s\", but %s has no system or label of that name%s",
        graph->systems[asker]->name, relation_names[relation], name, tl_stage_name(graph->stage), hint.chars);
}

static bool fail_ambiguous(const graph *graph, size_t asker, const char *name, relation relation) {
    return tl_fail(
        TL_ERROR_CONFLICT,
        "system \"%s\" is to run %s \"%s\", but %s has several of that name; give the one you mean a .label",
        graph->systems[asker]->name, relation_names[relation], name, tl_stage_name(graph->stage));
}

static bool relate(graph *graph, size_t asker, relation relation, size_t other) {
    return relation == BEFORE ? add_edge(graph, asker, other, true) : add_edge(graph, other, asker, false);
}

// By way of the target's nodes it would wait for itself, so it gets an edge for each of the others. A second
// such system makes a cycle with the first, which one edge is enough to show.
static bool relate_to_own_label(graph *graph, size_t asker, relation relation, target *label) {
    size_t first = label->insiders[relation];
    if (first != NONE) return first == asker || relate(graph, asker, relation, first);
    label->insiders[relation] = asker;
    for (size_t at = graph->nodes.items[label->start].first_edge; at != NONE;
         at = graph->edges.items[at].next) {
        size_t other = graph->edges.items[at].later;
        if (other != asker && !relate(graph, asker, relation, other)) return false;
    }
    return true;
}

static bool relate_to_name(graph *graph, size_t asker, relation relation, const char *name) {
    target *target = find_target(graph, name);
    if (!target) return true;
    size_t meanings = target->named + (target->labelled > 0);
    if (meanings == 0) return fail_unknown(graph, asker, name, relation);
    if (meanings > 1) return fail_ambiguous(graph, asker, name, relation);
    if (has_label(graph->systems[asker], name)) return relate_to_own_label(graph, asker, relation, target);
    return relate(graph, asker, relation, relation == BEFORE ? target->start : target->end);
}

static bool add_nodes(graph *graph) {
    static const size_t tiers[] = {[TL_ORDER_FIRST] = 0, [TL_ORDER_ADDED] = 1, [TL_ORDER_LAST] = 2};
    for (size_t system = 0; system < graph->count; system++)
        if (!add_node(graph, tiers[graph->systems[system]->desc.order] * graph->count + system)) return false;
    for (size_t system = 0; system < graph->count; system++) {
        const tl_system_desc *desc = &graph->systems[system]->desc;
        for (size_t i = 0; i < TL_MAX_ORDERINGS; i++)
            if (!add_target(graph, desc->after[i]) || !add_target(graph, desc->before[i])) return false;
    }
    return tli_array_reserve(&graph->ready, graph->nodes.count) &&
           tli_array_reserve(&graph->sorted, graph->nodes.count);
}

static bool add_edges(graph *graph) {
    if (!graph->targets.count) return true;
    for (size_t system = 0; system < graph->count; system++)
        if (!join_targets(graph, system)) return false;
    for (size_t system = 0; system < graph->count; system++) {
        const tl_system_desc *desc = &graph->systems[system]->desc;
        for (size_t i = 0; i < TL_MAX_ORDERINGS; i++)
            if (!relate_to_name(graph, system, AFTER, desc->after[i]) ||
                !relate_to_name(graph, system, BEFORE, desc->before[i]))
                return false;
    }
    return true;
}

// ---- Sorting ----

static bool is_system(const graph *graph, size_t node) { return node < graph->count; }

// A target's node goes as soon as it can, so that it delays no system.
static bool goes_first(const graph *graph, size_t a, size_t b) {
    if (is_system(graph, a) != is_system(graph, b)) return is_system(graph, b);
    size_t rank_a = graph->nodes.items[a].rank, rank_b = graph->nodes.items[b].rank;
    return rank_a != rank_b ? rank_a < rank_b : a < b;
}

static void push_ready(graph *graph, size_t node) {
    size_t *heap = graph->ready.items, at = graph->ready.count++;
    for (; at > 0 && goes_first(graph, node, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = node;
}

static size_t pop_ready(graph *graph) {
    size_t *heap = graph->ready.items, count = --graph->ready.count;
    size_t first = heap[0], last = heap[count], at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && goes_first(graph, heap[child + 1], heap[child])) child++;
        if (!goes_first(graph, heap[child], last)) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return first;
}

static size_t blocking_system(const graph *graph, size_t node) {
    do node = graph->nodes.items[node].blocker;
    while (!is_system(graph, node));
    return node;
}

// Every system left waits for another, so walking back far enough ends on a cycle.
static bool fail_cycle(graph *graph) {
    node *nodes = graph->nodes.items;
    TLI_EACH(const edge, edge, &graph->edges) {
        if (nodes[edge->earlier].waits_for && nodes[edge->later].blocker == NONE)
            nodes[edge->later].blocker = edge->earlier;
    }
    size_t start = 0;
    while (!nodes[start].waits_for) start++;
    for (size_t i = 0; i < graph->count; i++) start = blocking_system(graph, start);

    tli_text cycle = {0};
    size_t at = start;
    do tli_text_add(&cycle, "\"%s\" after ", graph->systems[at]->name);
    while ((at = blocking_system(graph, at)) != start);
    return tl_fail(TL_ERROR_CONFLICT, "the order of %s has a cycle: %s\"%s\"; take out one .after or .before",
                   tl_stage_name(graph->stage), cycle.chars, graph->systems[start]->name);
}

// Of the nodes that wait for nothing, the one of the lowest rank goes next.
static bool sort(graph *graph) {
    node *nodes = graph->nodes.items;
    const edge *edges = graph->edges.items;
    for (size_t i = 0; i < graph->edges.count; i++) nodes[edges[i].later].waits_for++;
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (!nodes[i].waits_for) push_ready(graph, i);

    graph->sorted.count = 0;
    while (graph->ready.count) {
        size_t next = pop_ready(graph);
        graph->sorted.items[graph->sorted.count++] = next;
        for (size_t at = nodes[next].first_edge; at != NONE; at = edges[at].next)
            if (--nodes[edges[at].later].waits_for == 0) push_ready(graph, edges[at].later);
    }
    return graph->sorted.count == graph->nodes.count || fail_cycle(graph);
}

// Backwards through a sorted graph, so that a rank is final before it is passed on. True if any changed.
static bool pull_forward(graph *graph) {
    bool moved = false;
    for (size_t i = graph->sorted.count; i-- > 0;) {
        node *earlier = &graph->nodes.items[graph->sorted.items[i]];
        for (size_t at = earlier->first_edge; at != NONE; at = graph->edges.items[at].next) {
            const node *later = &graph->nodes.items[graph->edges.items[at].later];
            if (!graph->edges.items[at].pulls || earlier->rank <= later->rank) continue;
            earlier->rank = later->rank;
            moved |= is_system(graph, graph->sorted.items[i]);
        }
    }
    return moved;
}

static void write_places(graph *graph, tli_place *places) {
    size_t position = 0;
    TLI_EACH(const size_t, index, &graph->sorted) {
        const node *placed = &graph->nodes.items[*index];
        size_t behind = placed->earliest;
        if (is_system(graph, *index)) {
            places[position] = (tli_place){graph->systems[*index], placed->earliest};
            behind = ++position;
        }
        for (size_t at = placed->first_edge; at != NONE; at = graph->edges.items[at].next) {
            node *later = &graph->nodes.items[graph->edges.items[at].later];
            if (later->earliest < behind) later->earliest = behind;
        }
    }
}

bool tli_stage_order(const tl_app *app, tl_stage stage, tli_place *places) {
    graph graph = {.app = app,
                   .stage = stage,
                   .systems = app->stages[stage].added.items,
                   .count = app->stages[stage].added.count};
    bool sorted = add_nodes(&graph) && add_edges(&graph) && sort(&graph);
    if (sorted && pull_forward(&graph)) sorted = sort(&graph);
    if (sorted) write_places(&graph, places);
    tli_array_free(&graph.nodes);
    tli_array_free(&graph.edges);
    tli_array_free(&graph.targets);
    tli_map_free(&graph.targets_by_name);
    tli_array_free(&graph.ready);
    tli_array_free(&graph.sorted);
    return sorted;
}
