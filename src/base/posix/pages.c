#include "base/pages.h"

#if defined(__linux__)
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

// The advice covers whole pages: on part of a mapping it would keep realloc from remapping it.
void tli_prefer_huge_pages(void *block, size_t size) {
    if (size < (size_t)2 << 20) return;
    size_t before = (uintptr_t)block % (size_t)getpagesize();
    madvise((char *)block - before, before + size, MADV_HUGEPAGE);
}
#endif
