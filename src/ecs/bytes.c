#include "ecs/bytes.h"

#include <talus/memory.h>

void *tli_resize_large(void *block, size_t size) {
    size = tli_size_for_huge_pages(size);
    block = tl_realloc(block, size);
    if (block) tli_prefer_huge_pages(block, size);
    return block;
}

bool tli_aligned_resize(tli_aligned *memory, size_t kept, size_t count, size_t size, size_t align) {
    size_t old_offset = memory->block ? (size_t)(memory->data - (char *)memory->block) : 0;
    size_t total = size && count > (SIZE_MAX - align) / size ? SIZE_MAX : count * size + align - 1;
    char *block = tli_resize_large(memory->block, total);
    if (!block) return false;

    char *data = tli_align_up(block, align);
    if (data != block + old_offset) memmove(data, block + old_offset, kept * size);
    *memory = (tli_aligned){data, block};
    return true;
}

void tli_aligned_free(tli_aligned *memory) {
    tl_free(memory->block);
    *memory = (tli_aligned){0};
}

typedef uint64_t word_pair __attribute__((vector_size(16)));

static inline word_pair difference_at(const char *a, const char *b, size_t at) {
    word_pair first, second;
    memcpy(&first, a + at, sizeof first);
    memcpy(&second, b + at, sizeof second);
    return first ^ second;
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's lowest bits must be its first byte");

// It reads well ahead, so that memory keeps coming while the processor recovers from each find.
size_t tli_first_difference(const char *a, const char *b, size_t start, size_t size) {
    enum { STEP = 4 * sizeof(word_pair), AHEAD = 1024 };
    size_t at = start;
    for (; at + AHEAD < size; at += STEP) {
        __builtin_prefetch(a + at + AHEAD);
        __builtin_prefetch(b + at + AHEAD);
        word_pair any = difference_at(a, b, at) | difference_at(a, b, at + 16) |
                        difference_at(a, b, at + 32) | difference_at(a, b, at + 48);
        if (any[0] | any[1]) break;
    }
    for (; at + sizeof(word_pair) <= size; at += sizeof(word_pair)) {
        word_pair pair = difference_at(a, b, at);
        if (!(pair[0] | pair[1])) continue;
        return at + (pair[0] ? 0 : sizeof pair[0]) + (size_t)__builtin_ctzll(pair[0] ? pair[0] : pair[1]) / 8;
    }
    while (at < size && a[at] == b[at]) at++;
    return at;
}
