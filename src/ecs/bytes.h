// Memory for values whose size and alignment are known only at run time.
#pragma once

#include "base/pages.h"

#include <talus/base.h>
#include <talus/macros.h>

#include <string.h>

// tl_realloc for an array that may grow to millions of items.
void *tli_resize_large(void *block, size_t size);

// A heap block that starts at any power-of-two alignment. Zero is empty.
typedef struct tli_aligned {
    char *data;
    void *block;
} tli_aligned;

// Makes room for `count` values and keeps the first `kept` of them. A failure changes nothing.
bool tli_aligned_resize(tli_aligned *memory, size_t kept, size_t count, size_t size, size_t align);
void tli_aligned_free(tli_aligned *memory);

// The first offset from `start` on at which two arrays of `size` bytes differ, or `size`.
size_t tli_first_difference(const char *a, const char *b, size_t start, size_t size);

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

// The same for a tl_value's data, where NULL stands for zeros. A small one has often just been written, a
// field at a time, and a load that spans two of those stores would stall. So it goes a word at a time.
static TL__INLINE void tli_store_value(void *to, const void *from, size_t size) {
    if (__builtin_expect(!from, 0)) {
        if (size) memset(to, 0, size);
    } else if (__builtin_expect(size >= 4 && size <= 16, 1)) {
        tli_copy_ends(to, from, size, 4);
        if (size <= 8) return;
        memcpy((char *)to + 4, (const char *)from + 4, 4);
        memcpy((char *)to + size - 8, (const char *)from + size - 8, 4);
    } else tli_copy_value(to, from, size);
}

// Keeps a rare path out of line, and so out of the way of the usual one.
#define TLI_COLD __attribute__((noinline, cold))
