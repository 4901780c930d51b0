// From JSON to a value, by its fields.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "save/format.h"
#include "save/input.h"

// An entity field that waits for the id that its entity will get.
typedef struct tli_reference {
    char *field;
    uint64_t saved_id;
    const char *place; // in the input
} tli_reference;

typedef struct tli_decoder {
    tl_world *world;
    const tl_assets *assets;
    tli_input input;
    TLI_ARRAY(tli_reference) references;
    tli_map dropped_fields; // the hashes of those that have had their warning
} tli_decoder;

// Reads the next value of the input into a zeroed one, which can be dropped whether this fails or not.
// The type has no undescribed part.
bool tli_decode(tli_decoder *decoder, const tl_type *type, void *value);
