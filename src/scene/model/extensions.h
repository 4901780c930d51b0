// State that optional parts keep, each found by its descriptor. All zero is empty.
#pragma once

#include "base/array.h"
#include "scene/scene.h"

typedef struct {
    const tli_extension *type;
    void *state;
} tli_extension_slot;

typedef TLI_ARRAY(tli_extension_slot) tli_extensions;

// NULL before the first use.
void *tli_extensions_find(const tli_extensions *extensions, const tli_extension *type);
// Zeroed on first use. NULL if memory runs out.
void *tli_extensions_get(tli_extensions *extensions, const tli_extension *type);
void tli_extensions_release(tli_extensions *extensions);
