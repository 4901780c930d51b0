#include "base/keeper.h"

#include <talus/memory.h>

#include <string.h>

void *tli_keeper_add(tl_keeper *keeper, const void *data, size_t size) {
    tli_kept_block *block = tl_alloc(size <= SIZE_MAX - sizeof *block ? sizeof *block + size : SIZE_MAX);
    if (!block) {
        keeper->out_of_memory = true;
        return NULL;
    }
    block->next = keeper->blocks;
    block->size = size;
    keeper->blocks = block;
    return data ? memcpy(block->bytes, data, size) : memset(block->bytes, 0, size);
}

void tli_keeper_free(tl_keeper *keeper) {
    while (keeper->blocks) {
        tli_kept_block *block = keeper->blocks;
        keeper->blocks = block->next;
        tl_free(block);
    }
    *keeper = (tl_keeper){0};
}
