// A storage buffer with a copy in memory. Writes go to the copy, and a flush sends the pages they touched.
#pragma once

#include <talus/buffer.h>

#include "base/array.h"

// Give `name` and `limit`; the rest starts as zero.
typedef struct {
    const char *name; // what it holds, for messages
    size_t limit;     // the most bytes that the device can bind
    unsigned char *bytes;
    size_t size;               // in use; bytes start out as zeros
    size_t capacity;           // of `bytes`, and after a flush of the buffer too
    TLI_ARRAY(uint64_t) dirty; // a bit for each page
    bool any_dirty;
    tl_buffer buffer;
} tli_mirror;

enum { TLI_MIRROR_PAGE = 256 };

// Makes `size` at least this much.
bool tli_mirror_grow(tli_mirror *mirror, size_t size);

// The bytes of a range within `size`, to be changed before the next flush. The range is not empty.
static inline void *tli_mirror_edit(tli_mirror *mirror, size_t offset, size_t size) {
    for (size_t page = offset / TLI_MIRROR_PAGE; page * TLI_MIRROR_PAGE < offset + size; page++)
        mirror->dirty.items[page / 64] |= (uint64_t)1 << page % 64;
    mirror->any_dirty = true;
    return mirror->bytes + offset;
}

// Brings the buffer up to date, and adds the bytes sent to `*sent`. It may become another, larger one.
bool tli_mirror_flush(tli_mirror *mirror, tl_gpu *gpu, uint64_t *sent);

// Leaves the buffer to the device.
void tli_mirror_release(tli_mirror *mirror);
