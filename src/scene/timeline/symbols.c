// Long runs of equal symbols are paired first, then ever shorter ones, each in reading order.
#include "scene/timeline/symbols.h"

#include "base/map.h"

enum { LONGEST_RUN = 16 };

typedef struct {
    tli_symbols *from, *to;
    bool by_spelling, by_shape;
    size_t length;   // of the runs in hand
    tli_map first;   // from a run's key to the first place in `to` that has it, from 1
    uint32_t *later; // for each place, the next with the same key, from 1
} Pairing;

// False if the run leaves the list, or one of its symbols is paired already.
static bool find_key(const Pairing *pairing, const tli_symbols *symbols, size_t start, uint64_t *key) {
    if (start + pairing->length > symbols->count) return false;
    *key = 0;
    for (const tli_symbol *at = symbols->items + start; at < symbols->items + start + pairing->length; at++) {
        if (at->partner) return false;
        *key = tli_hash_mix(*key + (pairing->by_shape ? at->shape : 0) + 1);
        *key = tli_hash_mix(*key + (pairing->by_spelling ? at->spelling : 0));
    }
    return true;
}

static bool index_runs(Pairing *pairing) {
    tli_map_clear(&pairing->first);
    for (size_t i = pairing->to->count; i-- > 0;) {
        uint64_t key;
        if (!find_key(pairing, pairing->to, i, &key)) continue;
        const uint64_t *next = tli_map_find(&pairing->first, key);
        pairing->later[i] = next ? (uint32_t)*next : 0;
        if (!tli_map_put(&pairing->first, key, i + 1)) return false;
    }
    return true;
}

// The first run of `to` with this key that is still free, from 1; or zero.
static size_t take_run(Pairing *pairing, uint64_t key) {
    uint64_t *place = tli_map_find(&pairing->first, key);
    while (place && *place && !find_key(pairing, pairing->to, (size_t)*place - 1, &key))
        *place = pairing->later[*place - 1];
    return place ? (size_t)*place : 0;
}

static void pair_runs(Pairing *pairing) {
    for (size_t i = 0; i < pairing->from->count; i++) {
        uint64_t key;
        size_t place = find_key(pairing, pairing->from, i, &key) ? take_run(pairing, key) : 0;
        for (size_t j = 0; place && j < pairing->length; j++) {
            pairing->from->items[i + j].partner = (uint32_t)(place + j);
            pairing->to->items[place - 1 + j].partner = (uint32_t)(i + j + 1);
        }
    }
}

static bool pair_all_lengths(Pairing *pairing, bool by_spelling, bool by_shape) {
    pairing->by_spelling = by_spelling;
    pairing->by_shape = by_shape;
    for (size_t length = LONGEST_RUN; length > 0; length = length > 4 ? length / 2 : length - 1) {
        pairing->length = length;
        if (!index_runs(pairing)) return false;
        pair_runs(pairing);
    }
    return true;
}

bool tli_pair_symbols(tli_symbols *from, tli_symbols *to) {
    if (!from->count || !to->count) return true;
    Pairing pairing = {from, to, .later = tl_alloc_zeroed(to->count, sizeof(uint32_t))};
    bool has_memory = pairing.later && pair_all_lengths(&pairing, true, true) &&
                      pair_all_lengths(&pairing, true, false) && pair_all_lengths(&pairing, false, true);
    tli_map_free(&pairing.first);
    tl_free(pairing.later);
    return has_memory;
}
