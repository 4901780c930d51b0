// Painter's order, and the draw list: every figure's items in that order, so that one call draws them all.
//
// The list is packed from the figures, and holds nothing of its own. It has gaps, so that a figure which
// grows or enters pushes only its nearest neighbours along. Once many have, it is laid out anew instead.
#pragma once

#include "scene/sync/crew.h"
#include "scene/sync/figures.h"

typedef struct {
    int64_t layer;
    uint64_t rank; // within the layer; no two drawables have the same
} tli_order_key;

// A stretch of the draw list.
typedef struct {
    tli_order_key key;
    uint32_t owner; // a drawable's index plus one, or zero once that has left
    uint32_t first, count;
} tli_span;

// What the order knows of a drawable.
typedef struct {
    tli_order_key key;
    uint32_t first;   // as in its span
    bool is_listed;   // it has a span under this key
    bool is_entering; // it is to get a span
    bool is_queued;   // it is on `entering`
    bool is_resized;  // it is on `resized`
} tli_listing;

typedef TLI_ARRAY(tli_span) tli_spans;

// Give the mirror; the rest starts as zero.
typedef struct {
    tli_mirror mirror;
    TLI_ARRAY(tli_item) items;
    tli_spans spans; // by key
    size_t vacant_spans;
    TLI_ARRAY(tli_listing) listings; // for each of the model's nodes

    // Since it last settled.
    tli_indices entering, resized;
    size_t changes;
    bool needs_layout;
    // Counts the times that a figure which breaks draw calls has changed or moved.
    uint64_t breaks_version;
    tli_spans sorting[2]; // memory for the work
} tli_order;

// The most items that the figures may have together.
static inline size_t tli_order_limit(const tli_order *order) {
    return order->mirror.limit / sizeof(tli_item);
}

// How many items are to be drawn, gaps included.
static inline uint32_t tli_order_length(const tli_order *order) {
    const tli_span *last = order->spans.count ? &order->spans.items[order->spans.count - 1] : NULL;
    return last ? last->first + last->count : 0;
}

bool tli_order_reserve(tli_order *order, size_t drawables);
void tli_order_release(tli_order *order, tl_gpu *gpu);

// Gives a drawable its place. Returns whether that differs from the one it had.
bool tli_order_put(tli_order *order, const tli_figures *figures, uint32_t index, tli_order_key key);
// Call it while the drawable still has its figure.
void tli_order_remove(tli_order *order, const tli_figures *figures, uint32_t index);
// Says that a figure's count of items has changed.
void tli_order_resize(tli_order *order, uint32_t index);
// Says that a figure's entities have been written. Any thread may.
void tli_order_refresh(tli_order *order, const tli_figures *figures, uint32_t index);

// Carries out the changes. False if memory runs out, and then there is nothing fit to draw until it succeeds.
bool tli_order_settle(tli_order *order, const tli_figures *figures, const tli_crew *crew);

// ---- Shared by order.c, sort.c and list.c ----

static inline bool tli_key_precedes(tli_order_key a, tli_order_key b) {
    return a.layer != b.layer ? a.layer < b.layer : a.rank < b.rank;
}

// Sorts `spans`. `spare` has room for as many, and may change places with it.
void tli_spans_sort(tli_spans *spans, tli_spans *spare);

void tli_list_clear(tli_order *order, size_t from, size_t to);
// Gives a span the size of its figure, and pushes the next ones along. False if there is no room.
bool tli_list_push(tli_order *order, const tli_figures *figures, size_t place);
bool tli_list_lay_out(tli_order *order, const tli_figures *figures, const tli_crew *crew);
