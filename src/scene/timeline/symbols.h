// Pairs the equal symbols of two pictures, in about linear time.
#pragma once

#include "scene/project/marks.h"

// The primitives of one token, or one primitive that is in none.
typedef struct {
    tli_range range;
    uint64_t spelling, shape; // hashes
    uint32_t partner;         // in the other picture, from 1; or zero
} tli_symbol;

typedef TLI_ARRAY(tli_symbol) tli_symbols;

// Fills in `partner`, for symbols that are equal, then for those that are only spelled alike, and then for
// those that only look alike. Where a symbol occurs more than once, it stays with its neighbours. False
// without memory.
bool tli_pair_symbols(tli_symbols *from, tli_symbols *to);
