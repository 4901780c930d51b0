// The geometry that entities share: blocks of texels in one buffer, found by a hash of what they were made
// from and counted by reference. So each glyph, and each shape that repeats, is tessellated and sent once.
#pragma once

#include "base/map.h"
#include "base/slots.h"
#include "scene/backend/mirror.h"
#include "scene/geometry/fill.h"
#include "scene/geometry/triangles.h"

typedef struct {
    uint64_t id, key;
    uint32_t references;
    uint32_t address; // in texels; never zero
    uint8_t size_class;
    bool listed; // as unused
    union {
        tli_fill fill;
        tli_packed_mesh mesh;
    };
} tli_block;

enum { TLI_SIZE_CLASSES = 128 };

typedef struct {
    tli_mirror texels;
    tli_slots blocks;
    tli_map by_key;
    TLI_ARRAY(uint64_t) unused;            // blocks that lost their last reference since the last sweep
    uint32_t first_free[TLI_SIZE_CLASSES]; // an address, whose texel holds the next one; or zero
} tli_store;

void tli_store_init(tli_store *store, size_t limit);
void tli_store_release(tli_store *store);

// A block lives until the next add or sweep. NULL if there is none with this key.
tli_block *tli_store_find(const tli_store *store, uint64_t key);

// Copies the texels into a block with no references. A zero key is never found. NULL on failure.
tli_block *tli_store_add(tli_store *store, uint64_t key, const tli_texels *texels);

// Both take a zero id too.
void tli_store_hold(tli_store *store, uint64_t id);
void tli_store_let_go(tli_store *store, uint64_t id);

// Frees the blocks without references. Until then an edited drawable can take its own back.
void tli_store_sweep(tli_store *store);
