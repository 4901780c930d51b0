// Sorts spans by their keys, a digit at a time. Keys tend to differ in few bits, and often come in order of
// rank already, so one or two passes are usual.
#include "scene/sync/order.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, FEW_SPANS = 64 };

// Layers are counted from the lowest, so that a few on each side of zero still differ in few bits.
static inline uint64_t number_of(const tli_span *span, bool by_layer, int64_t lowest) {
    return by_layer ? (uint64_t)span->key.layer - (uint64_t)lowest : span->key.rank;
}

// Keeps the order of spans whose numbers are equal.
static inline void sort_by(tli_spans *spans, tli_spans *spare, bool by_layer, int64_t lowest) {
    uint64_t first = number_of(spans->items, by_layer, lowest), last = first, differing = 0;
    bool is_sorted = true;
    TLI_EACH(const tli_span, span, spans) {
        uint64_t number = number_of(span, by_layer, lowest);
        is_sorted &= last <= number;
        differing |= number ^ first;
        last = number;
    }
    while (!is_sorted && differing) {
        int shift = __builtin_ctzll(differing);
        differing &= ~((uint64_t)(DIGITS - 1) << shift);
        uint32_t places[DIGITS + 1] = {0};
        TLI_EACH(const tli_span, span, spans)
            places[(number_of(span, by_layer, lowest) >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++) places[digit] += places[digit - 1];
        TLI_EACH(const tli_span, span, spans)
            spare->items[places[(number_of(span, by_layer, lowest) >> shift) % DIGITS]++] = *span;
        tli_spans sorted = {spare->items, spans->count, spare->capacity};
        *spare = *spans;
        *spans = sorted;
    }
}

static void sort_few(tli_span *spans, size_t count) {
    for (size_t sorted = 1; sorted < count; sorted++) {
        tli_span next = spans[sorted];
        size_t at = sorted;
        for (; at && tli_key_precedes(next.key, spans[at - 1].key); at--) spans[at] = spans[at - 1];
        spans[at] = next;
    }
}

// Freed nodes are taken again last first, so drawables that replace others come in falling order of rank.
static void reverse_if_falling(tli_span *spans, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (spans[i - 1].key.rank < spans[i].key.rank) return;
    for (tli_span *low = spans, *high = spans + count - 1; low < high; low++, high--) {
        tli_span kept = *low;
        *low = *high;
        *high = kept;
    }
}

void tli_spans_sort(tli_spans *spans, tli_spans *spare) {
    if (spans->count <= FEW_SPANS) {
        sort_few(spans->items, spans->count);
        return;
    }
    int64_t lowest = INT64_MAX;
    TLI_EACH(const tli_span, span, spans)
        if (span->key.layer < lowest) lowest = span->key.layer;
    reverse_if_falling(spans->items, spans->count);
    sort_by(spans, spare, false, 0);
    sort_by(spans, spare, true, lowest);
}
