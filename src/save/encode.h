// From a value to JSON, by its fields.
#pragma once

#include "base/map.h"
#include "save/format.h"
#include "save/output.h"

typedef struct tli_encoder {
    tli_output output;
    tli_map saved_ids; // by entity id
    const tl_assets *assets;
} tli_encoder;

// Writes an object. The type has no undescribed part.
void tli_encode(tli_encoder *encoder, const tl_type *type, const void *value);
