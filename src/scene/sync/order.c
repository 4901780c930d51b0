// Keeps the spans in order.
#include "scene/sync/order.h"

#include "base/invariant.h"

#include <stdlib.h>

enum {
    // Beyond these many changes, and one for each of these many spans, a new layout is quicker than pushes.
    FEW_CHANGES = 32,
    TOLERATED_WASTE = 4096,
};

bool tli_order_reserve(tli_order *order, size_t drawables) {
    return tli_array_reserve(&order->entering, drawables) && tli_array_reserve(&order->resized, drawables) &&
           tli_array_extend(&order->listings, drawables);
}

void tli_order_release(tli_order *order, tl_gpu *gpu) {
    tli_mirror_release(&order->mirror, gpu);
    tli_array_free(&order->items);
    tli_array_free(&order->spans);
    tli_array_free(&order->listings);
    tli_array_free(&order->entering);
    tli_array_free(&order->resized);
    tli_array_free(&order->sorting[0]);
    tli_array_free(&order->sorting[1]);
}

// ---- Noting changes ----

static void count_change(tli_order *order) {
    if (++order->changes > FEW_CHANGES + order->spans.count / FEW_CHANGES) order->needs_layout = true;
}

// Vacant spans may have the same key, but a new one goes before them.
static size_t find_span(const tli_order *order, uint32_t index) {
    tli_order_key key = order->listings.items[index].key;
    size_t low = 0, high = order->spans.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tli_key_precedes(order->spans.items[middle].key, key)) low = middle + 1;
        else high = middle;
    }
    TLI_ASSERT(low < order->spans.count && order->spans.items[low].owner == index + 1);
    return low;
}

// Ahead of a layout, the span is left to be swept away.
static void vacate(tli_order *order, const tli_figures *figures, uint32_t index) {
    tli_listing *listing = &order->listings.items[index];
    if (!listing->is_listed) return;
    listing->is_listed = false;
    count_change(order);
    if (order->needs_layout) return;
    tli_span *span = &order->spans.items[find_span(order, index)];
    tli_list_clear(order, span->first, (size_t)span->first + span->count);
    span->owner = span->count = 0;
    order->vacant_spans++;
    order->breaks_version += figures->all.items[index].breaks != 0;
}

bool tli_order_put(tli_order *order, const tli_figures *figures, uint32_t index, tli_order_key key) {
    tli_listing *listing = &order->listings.items[index];
    bool has_place = listing->is_listed || listing->is_entering;
    if (has_place && listing->key.layer == key.layer && listing->key.rank == key.rank) return false;
    vacate(order, figures, index);
    count_change(order);
    if (!listing->is_queued) order->entering.items[order->entering.count++] = index;
    listing->is_queued = listing->is_entering = true;
    listing->key = key;
    return true;
}

void tli_order_remove(tli_order *order, const tli_figures *figures, uint32_t index) {
    vacate(order, figures, index);
    order->listings.items[index].is_entering = false;
}

void tli_order_resize(tli_order *order, uint32_t index) {
    tli_listing *listing = &order->listings.items[index];
    if (order->needs_layout || listing->is_resized || !listing->is_listed) return;
    count_change(order);
    listing->is_resized = true;
    order->resized.items[order->resized.count++] = index;
}

void tli_order_refresh(tli_order *order, const tli_figures *figures, uint32_t index) {
    const tli_listing *listing = &order->listings.items[index];
    size_t count = figures->all.items[index].items;
    if (order->needs_layout || !listing->is_listed || listing->is_resized || !count) return;
    if (tli_figures_pack(figures, index, order->items.items + listing->first))
        tli_mirror_touch(&order->mirror, listing->first * sizeof(tli_item), count * sizeof(tli_item));
}

// ---- Settling ----

// A span is still its owner's if that has stayed listed.
static void sweep_spans(tli_order *order) {
    size_t kept = 0;
    TLI_EACH(const tli_span, span, &order->spans)
        if (span->owner && order->listings.items[span->owner - 1].is_listed)
            order->spans.items[kept++] = *span;
    order->spans.count = kept;
    order->vacant_spans = 0;
}

// Makes an empty span for each that is entering, in `sorting[0]`.
static void sort_entering(tli_order *order) {
    tli_spans *fresh = &order->sorting[0];
    fresh->count = 0;
    TLI_EACH(const uint32_t, index, &order->entering) {
        tli_listing *listing = &order->listings.items[*index];
        if (listing->is_entering)
            fresh->items[fresh->count++] = (tli_span){.key = listing->key, .owner = *index + 1};
        listing->is_listed = listing->is_entering;
        listing->is_queued = listing->is_entering = false;
    }
    order->entering.count = 0;
    tli_spans_sort(fresh, &order->sorting[1]);
}

// From the back, so that adding on top touches nothing else.
static void merge_entering(tli_order *order) {
    const tli_spans *fresh = &order->sorting[0];
    tli_span *spans = order->spans.items;
    size_t old = order->spans.count;
    order->spans.count += fresh->count;
    for (size_t left = fresh->count; left > 0; left--) {
        tli_span span = fresh->items[left - 1];
        for (; old > 0 && !tli_key_precedes(spans[old - 1].key, span.key); old--)
            spans[old + left - 1] = spans[old - 1];
        span.first = old > 0 ? spans[old - 1].first + spans[old - 1].count : 0;
        spans[old + left - 1] = span;
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

// In the order of the spans, so that none is pushed twice.
static bool push_changes(tli_order *order, const tli_figures *figures) {
    TLI_EACH(const tli_span, span, &order->sorting[0]) {
        tli_listing *listing = &order->listings.items[span->owner - 1];
        if (!listing->is_resized) order->resized.items[order->resized.count++] = span->owner - 1;
        listing->is_resized = true;
    }
    // The list of those entering is free now, and has as much room.
    uint32_t *places = order->entering.items;
    size_t count = 0;
    TLI_EACH(const uint32_t, index, &order->resized)
        if (order->listings.items[*index].is_listed) places[count++] = (uint32_t)find_span(order, *index);
    if (count > 1) qsort(places, count, sizeof *places, ascending);
    for (size_t i = 0; i < count; i++) {
        bool is_done = !order->listings.items[order->spans.items[places[i]].owner - 1].is_resized;
        if (!is_done && !tli_list_push(order, figures, places[i])) return false;
    }
    return true;
}

static bool is_wasteful(const tli_order *order, const tli_figures *figures) {
    return order->vacant_spans > order->spans.count / 2 + TOLERATED_WASTE ||
           tli_order_length(order) > 2 * figures->items + TOLERATED_WASTE;
}

// Spans lie in painter's order without overlapping, and hold their figures' items with zeros between.
static void validate(const tli_order *order, const tli_figures *figures) {
    size_t items = 0, vacant = 0, end = 0;
    TLI_EACH(const tli_span, span, &order->spans) {
        TLI_ASSERT(span == order->spans.items || !tli_key_precedes(span->key, span[-1].key));
        TLI_ASSERT(end <= span->first && (size_t)span->first + span->count <= order->items.count);
        for (; end < span->first; end++) TLI_ASSERT(!order->items.items[end].entity);
        for (; end < (size_t)span->first + span->count; end++)
            TLI_ASSERT(order->items.items[end].drawable == span->owner - 1);
        items += span->count;
        vacant += !span->owner;
        if (!span->owner) continue;
        const tli_listing *listing = &order->listings.items[span->owner - 1];
        TLI_ASSERT(listing->is_listed && listing->first == span->first && !listing->is_resized);
        TLI_ASSERT(span->count == figures->all.items[span->owner - 1].items);
    }
    TLI_ASSERT(items == figures->items && vacant == order->vacant_spans);
}

bool tli_order_settle(tli_order *order, const tli_figures *figures, const tli_crew *crew) {
    if (!order->changes) return true;
    size_t fresh = order->entering.count;
    if (!tli_array_reserve(&order->spans, order->spans.count + fresh) ||
        !tli_array_reserve(&order->sorting[0], fresh) || !tli_array_reserve(&order->sorting[1], fresh)) {
        order->needs_layout = true;
        return false;
    }
    order->needs_layout |= is_wasteful(order, figures);
    if (order->needs_layout) sweep_spans(order);
    sort_entering(order);
    merge_entering(order);
    if (!order->needs_layout && !push_changes(order, figures)) {
        order->needs_layout = true;
        sweep_spans(order);
    }
    TLI_EACH(const uint32_t, index, &order->resized) order->listings.items[*index].is_resized = false;
    order->resized.count = 0;
    if (order->needs_layout && !tli_list_lay_out(order, figures, crew)) return false;

    order->needs_layout = false;
    order->changes = 0;
    if (TLI_VALIDATING) validate(order, figures);
    return true;
}
