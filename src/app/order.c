// Puts a stage's systems in order. A system that asks for a place is the one that moves: `.before` brings it
// forward to its target, and `.after` holds it back. The rest stay as they were added.
#include "app/app.h"

#include "base/text.h"

typedef struct edge {
    size_t earlier, later;
    bool pulls; // `earlier` asked for it
} edge;

typedef struct node {
    size_t rank;
    size_t waits_for;
    bool placed;
} node;

typedef struct graph {
    const tl_app *app;
    tl_stage stage;
    tli_system *const *systems;
    node *nodes;
    size_t count;
    TLI_ARRAY(edge) edges;
} graph;

static bool has_label(const tli_system *system, const char *name) {
    return system->desc.label && strcmp(system->desc.label, name) == 0;
}

static bool fail_unknown(const graph *graph, size_t asker, const char *name, const char *relation) {
    tli_text hint = {0};
    for (tl_stage stage = TL_STARTUP; stage <= TL_SHUTDOWN && !hint.length; stage++)
        TLI_EACH(tli_system *const, system, &graph->app->stages[stage].added)
            if (!hint.length && (has_label(*system, name) || strcmp((*system)->name, name) == 0))
                tli_text_add(&hint, "; it is in %s, and an order holds within one stage",
                             tli_stage_name(stage));
    bool is_elsewhere = hint.length > 0;
    for (size_t i = 0; !is_elsewhere && i < graph->count; i++)
        tli_text_add(&hint, "%s%s", i ? ", " : "; it has ", graph->systems[i]->name);
    return tl_fail(TL_ERROR_NOT_FOUND,
                   "system \"%s\" is to run %s \"%s\", but %s has no system or label of that name%s",
                   graph->systems[asker]->name, relation, name, tli_stage_name(graph->stage), hint.chars);
}

static bool add_edges(graph *graph, size_t asker, const char *name, bool is_before) {
    size_t named = 0, labelled = 0;
    for (size_t other = 0; other < graph->count; other++) {
        bool in_group = has_label(graph->systems[other], name);
        if (!in_group && strcmp(graph->systems[other]->name, name) != 0) continue;
        labelled += in_group;
        named += !in_group;
        if (other == asker && in_group) continue;
        edge added = is_before ? (edge){asker, other, true} : (edge){other, asker, false};
        if (!tli_array_push(&graph->edges, added)) return false;
        graph->nodes[added.later].waits_for++;
    }
    size_t meanings = named + (labelled > 0);
    if (meanings == 1) return true;
    const char *relation = is_before ? "before" : "after";
    if (!meanings) return fail_unknown(graph, asker, name, relation);
    return tl_fail(
        TL_ERROR_CONFLICT,
        "system \"%s\" is to run %s \"%s\", but %s has several of that name; give the one you mean a .label",
        graph->systems[asker]->name, relation, name, tli_stage_name(graph->stage));
}

static bool link(graph *graph) {
    static const size_t tiers[] = {[TL_ORDER_FIRST] = 0, [TL_ORDER_ADDED] = 1, [TL_ORDER_LAST] = 2};
    for (size_t index = 0; index < graph->count; index++) {
        const tl_system_desc *desc = &graph->systems[index]->desc;
        graph->nodes[index].rank = tiers[desc->order] * graph->count + index;
        for (size_t i = 0; i < TL_MAX_ORDERINGS; i++) {
            if (desc->after[i] && !add_edges(graph, index, desc->after[i], false)) return false;
            if (desc->before[i] && !add_edges(graph, index, desc->before[i], true)) return false;
        }
    }
    return true;
}

static void pull_forward(graph *graph) {
    for (bool moved = true; moved;) {
        moved = false;
        TLI_EACH(edge, edge, &graph->edges) {
            node *earlier = &graph->nodes[edge->earlier], *later = &graph->nodes[edge->later];
            if (!edge->pulls || earlier->rank <= later->rank) continue;
            earlier->rank = later->rank;
            moved = true;
        }
    }
}

static size_t unplaced_before(const graph *graph, size_t index) {
    TLI_EACH(const edge, edge, &graph->edges) {
        if (edge->later == index && !graph->nodes[edge->earlier].placed) return edge->earlier;
    }
    return index;
}

// Every system left waits for another, so walking back far enough ends on a cycle.
static bool fail_cycle(const graph *graph) {
    size_t start = 0;
    while (graph->nodes[start].placed) start++;
    for (size_t i = 0; i < graph->count; i++) start = unplaced_before(graph, start);

    tli_text cycle = {0};
    size_t at = start;
    do tli_text_add(&cycle, "\"%s\" after ", graph->systems[at]->name);
    while ((at = unplaced_before(graph, at)) != start);
    return tl_fail(TL_ERROR_CONFLICT, "the order of %s has a cycle: %s\"%s\"; take out one .after or .before",
                   tli_stage_name(graph->stage), cycle.chars, graph->systems[start]->name);
}

static bool sort(graph *graph, size_t *order) {
    for (size_t position = 0; position < graph->count; position++) {
        node *next = NULL;
        for (node *node = graph->nodes; node < graph->nodes + graph->count; node++)
            if (!node->placed && !node->waits_for && (!next || node->rank < next->rank)) next = node;
        if (!next) return fail_cycle(graph);
        next->placed = true;
        order[position] = (size_t)(next - graph->nodes);
        TLI_EACH(edge, edge, &graph->edges)
            graph->nodes[edge->later].waits_for -= edge->earlier == order[position];
    }
    return true;
}

static bool may_overlap(const graph *graph, const size_t *group, size_t group_size, size_t later) {
    for (const size_t *earlier = group; earlier < group + group_size; earlier++) {
        if (tli_systems_conflict(graph->systems[*earlier], graph->systems[later])) return false;
        if (graph->systems[*earlier]->desc.order != graph->systems[later]->desc.order) return false;
        TLI_EACH(const edge, edge, &graph->edges) {
            if (edge->earlier == *earlier && edge->later == later) return false;
        }
    }
    return true;
}

static void write_steps(tli_stage *stage, const graph *graph, const size_t *order) {
    stage->steps.count = stage->recorders.count = 0;
    tli_step *group = NULL;
    for (size_t position = 0; position < graph->count; position++) {
        tli_system *system = graph->systems[order[position]];
        tli_step *step = &stage->steps.items[stage->steps.count++];
        bool is_plain =
            !system->each && !system->sends && !system->has_world && !system->is_parallel && !system->watches;
        *step = (tli_step){.system = system, .is_plain = is_plain};
        if (system->records) stage->recorders.items[stage->recorders.count++] = system;

        if (!system->is_parallel) group = NULL;
        else if (!group || !may_overlap(graph, order + position - group->group_size, group->group_size,
                                        order[position]))
            group = step;
        if (group) group->group_size++;
    }
}

bool tli_stage_arrange(tl_app *app, tl_stage which) {
    tli_stage *stage = &app->stages[which];
    size_t count = stage->added.count;
    if (stage->steps.count == count) return true;
    for (size_t i = 0; i < count; i++)
        if (!tli_system_connect(app, stage->added.items[i])) return false;
    if (!tli_array_reserve(&stage->steps, count) || !tli_array_reserve(&stage->recorders, count))
        return false;

    graph graph = {app, which, stage->added.items, tl_alloc_zeroed(count, sizeof(node)), count, {0}};
    size_t *order = graph.nodes ? tl_alloc_zeroed(count, sizeof *order) : NULL;
    bool arranged = order && link(&graph);
    if (arranged) pull_forward(&graph);
    arranged = arranged && sort(&graph, order);
    if (arranged) write_steps(stage, &graph, order);
    tli_array_free(&graph.edges);
    tl_free(graph.nodes);
    tl_free(order);
    return arranged;
}
