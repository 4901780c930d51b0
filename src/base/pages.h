#pragma once

#include <stddef.h>

// A hint for a large block, which only Linux takes. Page faults are most of what a spawn costs, and TLB
// misses much of a get.
#if defined(__linux__)
void tli_prefer_huge_pages(void *block, size_t size);
#else
static inline void tli_prefer_huge_pages(void *block, size_t size) { (void)block, (void)size; }
#endif
