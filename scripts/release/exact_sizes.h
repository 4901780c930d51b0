// For 0.1's tests of memory, which count the sizes that malloc gives. Those vary by a few bytes from run to
// run, so here a block's last byte says how many were not asked for.
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>

static size_t size_asked_for(void *block) {
    size_t size = malloc_usable_size(block);
    return size - ((unsigned char *)block)[size - 1];
}

static void *resize_exactly(void *block, size_t size) {
    unsigned char *resized = realloc(block, size < SIZE_MAX ? size + 1 : size);
    if (!resized) return NULL;
    size_t spare = malloc_usable_size(resized) - size;
    resized[size + spare - 1] = spare < UINT8_MAX ? (unsigned char)spare : UINT8_MAX;
    return resized;
}
