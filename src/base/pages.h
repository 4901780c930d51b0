#pragma once

#include <stddef.h>

// A hint for a large block, which only Linux takes. Page faults are most of what a spawn costs, and TLB
// misses much of a get.
#if defined(__linux__)
void tli_prefer_huge_pages(void *block, size_t size);
// The size to ask for in place of `size`, so that such a block is made of whole huge pages.
size_t tli_size_for_huge_pages(size_t size);
#else
static inline size_t tli_size_for_huge_pages(size_t size) { return size; }
static inline void tli_prefer_huge_pages(void *block, size_t size) { (void)block, (void)size; }
#endif
