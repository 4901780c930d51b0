// A save that has been read and checked, and is not yet in a world. Whatever can be wrong with a save is
// found while making this.
#pragma once

#include "save/decode.h"

typedef struct tli_draft_entity {
    const char *place;               // in the input
    size_t first_value, value_count; // among the components
    size_t parent;                   // an index + 1, or zero
} tli_draft_entity;

typedef struct tli_draft_values {
    TLI_ARRAY(tl_value) list;
    size_t given; // so many have been handed to the world; the draft owns the rest
} tli_draft_values;

typedef struct tli_draft {
    tli_decoder decoder;
    bool skips_unknown;
    TLI_ARRAY(tli_draft_entity) entities;
    tli_draft_values components, resources;
    tli_map indices; // by saved id
    // What each name in the save means: an index + 1 in `types`, or zero for one that is skipped.
    tli_map type_indices;
    TLI_ARRAY(tl_type *) types;
    // The values and those names lie in these, which never move.
    TLI_ARRAY(char *) blocks;
    char *room, *room_end;
} tli_draft;

// Reads the decoder's input.
bool tli_draft_read(tli_draft *draft);
void tli_draft_free(tli_draft *draft);
