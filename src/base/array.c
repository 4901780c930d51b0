#include "base/array.h"

#include <string.h>

enum { SMALLEST_CAPACITY = 8 };

bool tli_array_grow(void *items, size_t *capacity, size_t total, size_t item_size) {
    size_t grown = *capacity ? *capacity * 2 : SMALLEST_CAPACITY;
    if (grown < total) grown = total;

    void *block;
    memcpy(&block, items, sizeof block);
    block = tl_realloc(block, item_size && grown > SIZE_MAX / item_size ? SIZE_MAX : grown * item_size);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}

void tli_array_shrink(void *items, size_t *capacity, size_t total, size_t item_size) {
    void *block;
    memcpy(&block, items, sizeof block);
    block = total < *capacity ? tl_realloc(block, total * item_size) : NULL;
    if (!block) return;
    memcpy(items, &block, sizeof block);
    *capacity = total;
}

void *tli_copy(const void *data, size_t size) {
    void *copy = tl_alloc(size);
    if (copy && size) memcpy(copy, data, size);
    return copy;
}
