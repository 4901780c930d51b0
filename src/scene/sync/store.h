// The geometry that entities share: blocks of texels in one buffer, found by a hash of what they were made
// from and counted by reference. So each glyph, and each shape that repeats, is tessellated and sent once.
#pragma once

#include "base/map.h"
#include "scene/geometry/fill.h"
#include "scene/geometry/triangles.h"
#include "scene/sync/mirror.h"

// What a mesh needs to know of a block's contents.
typedef union {
    tli_fill fill;
    tli_packed_triangles triangles;
} tli_block_facts;

typedef struct {
    uint64_t key;
    uint32_t references;
    uint32_t address; // in texels; never zero
    uint32_t next;    // in the list of unused blocks, or of free ones
    uint8_t size_class;
    bool is_listed; // as unused
    tli_block_facts facts;
} tli_block;

enum { TLI_SIZE_CLASSES = 128 };

// Give the mirror; the rest starts as zero. A block is known by its index plus one.
typedef struct {
    tli_mirror mirror;
    tli_texels texels;
    size_t used; // the texels of all blocks; the rest are free, but only for a block of their own size
    TLI_ARRAY(tli_block) blocks;
    tli_map by_key;
    uint32_t first_unused; // of the blocks that lost their last reference since the last sweep
    uint32_t first_free;
    uint32_t free_addresses[TLI_SIZE_CLASSES]; // each is zero, or has a texel that holds the next
} tli_store;

static inline tli_block *tli_store_block(const tli_store *store, uint32_t block) {
    return &store->blocks.items[block - 1];
}

// The most texels that its blocks can have together.
static inline size_t tli_store_limit(const tli_store *store) {
    return store->mirror.limit / sizeof(tli_texel) - 1;
}

// How many texels a block takes up to hold this many.
size_t tli_store_rounded(size_t texels);

// Zero if there is none with this key.
uint32_t tli_store_find(const tli_store *store, uint64_t key);

bool tli_store_has_room(const tli_store *store, size_t texels);

// Adds a block that there is room for, with no references. A zero key is never found. Zero if memory runs
// out.
uint32_t tli_store_add(tli_store *store, uint64_t key, size_t texels, const tli_block_facts *facts);

// Gives a new block its contents. Any thread may.
void tli_store_fill(tli_store *store, uint32_t block, const tli_texel *texels, size_t count);

// Both take zero too.
void tli_store_hold(tli_store *store, uint32_t block);
void tli_store_let_go(tli_store *store, uint32_t number);

// Frees the blocks without references. Until then an edited drawable can take its own back.
void tli_store_sweep(tli_store *store);

void tli_store_release(tli_store *store, tl_gpu *gpu);
