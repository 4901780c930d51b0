// Memory for values whose size and alignment are known only at run time.
#pragma once

#include "base/pages.h"

#include <talus/base.h>
#include <talus/macros.h>

#include <string.h>

// A heap block that starts at any power-of-two alignment. Zero is empty.
typedef struct tli_aligned {
    char *data;
    void *block;
} tli_aligned;

// Makes room for `count` values and keeps the first `kept` of them. A failure changes nothing.
bool tli_aligned_resize(tli_aligned *memory, size_t kept, size_t count, size_t size, size_t align);
void tli_aligned_free(tli_aligned *memory);

static inline char *tli_align_up(char *at, size_t align) { return at + (-(uintptr_t)at & (align - 1)); }

// Copies the first and the last `part` bytes, which covers any size from `part` to twice that.
static TL__INLINE void tli_copy_ends(char *to, const char *from, size_t size, size_t part) {
    memcpy(to, from, part);
    memcpy(to + size - part, from + size - part, part);
}

// memcpy, without the call for the sizes that most components have.
static TL__INLINE void tli_copy_value(void *to, const void *from, size_t size) {
    if (size <= 16) {
        if (size >= 8) tli_copy_ends(to, from, size, 8);
        else if (size >= 4) tli_copy_ends(to, from, size, 4);
        else if (size) memcpy(to, from, size);
    } else if (size <= 32) tli_copy_ends(to, from, size, 16);
    else if (size <= 64) tli_copy_ends(to, from, size, 32);
    else memcpy(to, from, size);
}

// The same for a tl_value's data, where NULL stands for zeros.
static TL__INLINE void tli_store_value(void *to, const void *from, size_t size) {
    if (from) tli_copy_value(to, from, size);
    else if (size) memset(to, 0, size);
}

// Keeps a rare path out of line, and so out of the way of the usual one.
#define TLI_COLD __attribute__((noinline, cold))
