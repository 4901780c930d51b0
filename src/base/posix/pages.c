#include "base/pages.h"

#if defined(__linux__)
#include <linux/mman.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20, LARGE_BLOCK = HUGE_PAGE / 2, MALLOC_OVERHEAD = 64 };

// Linux starts a mapping on a huge page if its length is a multiple of one, and keeps it so when it moves.
size_t tli_size_for_huge_pages(size_t size) {
    if (size < LARGE_BLOCK || size > SIZE_MAX / 2) return size;
    return (size + MALLOC_OVERHEAD + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE - MALLOC_OVERHEAD;
}

// The advice covers whole pages: on part of a mapping it would keep realloc from remapping it.
void tli_prefer_huge_pages(void *block, size_t size) {
    if (size < LARGE_BLOCK) return;
    size_t before = (uintptr_t)block % (size_t)getpagesize();
    madvise((char *)block - before, before + size, MADV_HUGEPAGE);
#if defined(MADV_COLLAPSE)
    // malloc has already written its header, which would leave the first 2 MiB in 512 small pages.
    madvise((char *)block - before, HUGE_PAGE, MADV_COLLAPSE);
#endif
}
#endif
