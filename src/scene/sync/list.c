// Gives the spans their places in the draw list, and packs their items.
#include "scene/sync/order.h"

enum {
    GAP = 4,             // items left free
    SPANS_PER_GAP = 64,  // after each run of this many,
    LONGEST_PUSH = 1024, // once this many have been laid side by side
    SPANS_PER_TASK = 4096,
    SPANS_AHEAD = 8,
};

static void touch(tli_order *order, size_t from, size_t to) {
    if (from < to) tli_mirror_touch(&order->mirror, from * sizeof(tli_item), (to - from) * sizeof(tli_item));
}

void tli_list_clear(tli_order *order, size_t from, size_t to) {
    for (; from < to; from++) {
        if (!order->items.items[from].entity) continue;
        order->items.items[from] = (tli_item){0};
        touch(order, from, from + 1);
    }
}

static bool grow(tli_order *order, size_t length) {
    return length <= tli_order_limit(order) && tli_mirror_cover(&order->mirror, length * sizeof(tli_item)) &&
           tli_array_extend(&order->items, length);
}

static void pack_span(tli_order *order, const tli_figures *figures, const tli_span *span) {
    tli_listing *listing = &order->listings.items[span->owner - 1];
    listing->first = span->first;
    listing->is_resized = false;
    if (span->count && tli_figures_pack(figures, span->owner - 1, order->items.items + span->first))
        touch(order, span->first, (size_t)span->first + span->count);
}

static size_t gap_after(size_t place, size_t laid) {
    return laid >= LONGEST_PUSH && place % SPANS_PER_GAP == 0 ? GAP : 0;
}

bool tli_list_push(tli_order *order, const tli_figures *figures, size_t place) {
    tli_span *spans = order->spans.items;
    size_t next = spans[place].first, old_end = next;
    for (size_t i = place; i < order->spans.count && (i == place || spans[i].first < next); i++) {
        tli_span *span = &spans[i];
        const tli_figure *figure = span->owner ? &figures->all.items[span->owner - 1] : NULL;
        size_t count = figure ? figure->items : 0, end = next + count, gap = gap_after(i, i - place);
        // One that has outgrown its room is likely to go on growing, as a stroke being drawn does.
        if (i == place && span->count && i + 1 < order->spans.count && span[1].first < end) gap = count / 2;
        if (!grow(order, end + gap)) return false;

        old_end = (size_t)span->first + span->count;
        span->first = (uint32_t)next;
        span->count = (uint32_t)count;
        if (figure) pack_span(order, figures, span);
        order->breaks_version += figure && figure->breaks;
        // The gap ends where the next span starts, if that is staying.
        next = end + gap;
        bool is_last = i + 1 == order->spans.count || span[1].first >= end;
        if (is_last) next = end;
        tli_list_clear(order, end, next);
    }
    tli_list_clear(order, next, old_end);
    return true;
}

typedef struct {
    tli_order *order;
    const tli_figures *figures;
} Layout;

// After a sort, neighbouring spans have figures that lie anywhere. A figure is loaded first, then its
// entities. gcc drops the call of a function that only prefetches, unless it is inlined first.
static TL__INLINE void prefetch_after(const Layout *layout, size_t place) {
    const tli_order *order = layout->order;
    size_t soon = place + SPANS_AHEAD, later = soon + SPANS_AHEAD;
    if (later >= order->spans.count) return;
    __builtin_prefetch(&layout->figures->all.items[order->spans.items[later].owner - 1]);
    __builtin_prefetch(&order->listings.items[order->spans.items[later].owner - 1], 1);
    tli_figures_prefetch(layout->figures, order->spans.items[soon].owner - 1);
}

static bool pack_some(size_t task, uint32_t worker, void *user) {
    (void)worker;
    const Layout *layout = user;
    tli_order *order = layout->order;
    for (size_t i = task * SPANS_PER_TASK; i < (task + 1) * SPANS_PER_TASK && i < order->spans.count; i++) {
        const tli_span *span = &order->spans.items[i];
        prefetch_after(layout, i);
        pack_span(order, layout->figures, span);
        if (i + 1 < order->spans.count)
            tli_list_clear(order, (size_t)span->first + span->count, span[1].first);
    }
    return true;
}

bool tli_list_lay_out(tli_order *order, const tli_figures *figures, const tli_crew *crew) {
    size_t next = 0, spare = tli_order_limit(order) - figures->items;
    for (size_t i = 0; i < order->spans.count; i++) {
        tli_span *span = &order->spans.items[i];
        size_t gap = spare >= GAP ? gap_after(i, i) : 0;
        spare -= gap;
        span->first = (uint32_t)(next + gap);
        span->count = figures->all.items[span->owner - 1].items;
        next += gap + span->count;
    }
    if (!grow(order, next)) return false;
    tli_crew_run(crew, (order->spans.count + SPANS_PER_TASK - 1) / SPANS_PER_TASK, pack_some,
                 &(Layout){order, figures});
    order->breaks_version++;
    return true;
}
