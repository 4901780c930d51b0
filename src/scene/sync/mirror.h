// A storage buffer that follows an array in memory. Whoever writes to the array says where, and a flush sends
// the pages that they touched.
#pragma once

#include <talus/buffer.h>

#include "base/array.h"

#include <stdatomic.h>

// Give `name` and `limit`; the rest starts as zero.
typedef struct {
    const char *name; // what it holds, for messages
    size_t limit;     // the most bytes that the device can bind
    TLI_ARRAY(atomic_bool) is_page_dirty;
    atomic_bool is_dirty;
    tl_buffer buffer;
} tli_mirror;

enum { TLI_MIRROR_PAGE = 256 };

// Lets the array grow to this many bytes, which are within the limit. Those that it gains must be zeros.
bool tli_mirror_cover(tli_mirror *mirror, size_t size);

static inline void tli_raise_flag(atomic_bool *flag) {
    if (!atomic_load_explicit(flag, memory_order_relaxed))
        atomic_store_explicit(flag, true, memory_order_relaxed);
}

// Says that a range, which is not empty, has changed. Any thread may.
static inline void tli_mirror_touch(tli_mirror *mirror, size_t offset, size_t size) {
    for (size_t page = offset / TLI_MIRROR_PAGE; page * TLI_MIRROR_PAGE < offset + size; page++)
        tli_raise_flag(&mirror->is_page_dirty.items[page]);
    tli_raise_flag(&mirror->is_dirty);
}

// Brings the buffer up to date, and adds the bytes sent to `*sent`. It may become another, larger one.
bool tli_mirror_flush(tli_mirror *mirror, tl_gpu *gpu, tl_bytes array, uint64_t *sent);

// With a NULL `gpu`, it leaves the buffer to the device.
void tli_mirror_release(tli_mirror *mirror, tl_gpu *gpu);
