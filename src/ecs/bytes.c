#include "ecs/bytes.h"

#include <talus/memory.h>

bool tli_aligned_resize(tli_aligned *memory, size_t kept, size_t count, size_t size, size_t align) {
    size_t old_offset = memory->block ? (size_t)(memory->data - (char *)memory->block) : 0;
    size_t total = size && count > (SIZE_MAX - align) / size ? SIZE_MAX : count * size + align - 1;
    char *block = tl_realloc(memory->block, total);
    if (!block) return false;
    tli_prefer_huge_pages(block, total);

    char *data = tli_align_up(block, align);
    if (data != block + old_offset) memmove(data, block + old_offset, kept * size);
    *memory = (tli_aligned){data, block};
    return true;
}

void tli_aligned_free(tli_aligned *memory) {
    tl_free(memory->block);
    *memory = (tli_aligned){0};
}
