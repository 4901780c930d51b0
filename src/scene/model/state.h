// A drawable's own copy of its kind's struct, and of all that the struct points to.
#pragma once

#include <talus/kind.h>

#include "base/keeper.h"

typedef struct {
    void *value; // NULL for a kind of no size
    tl_keeper keeper;
} tli_state;

// A NULL value is all zeros.
bool tli_state_init(tli_state *state, const tl_kind *kind, const void *value);

// Overwrites a part. A pointer to other memory with the same contents is no change. On failure the state
// is as it was.
bool tli_state_edit(tli_state *state, const tl_kind *kind, size_t offset, tl_bytes part, bool *changed);

void tli_state_release(tli_state *state);
