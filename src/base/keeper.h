// The owner's side of talus/keep.h. Zero is an empty keeper.
#pragma once

#include <talus/keep.h>

typedef struct tli_kept_block {
    struct tli_kept_block *next;
    size_t size;
    max_align_t bytes[];
} tli_kept_block;

struct tl_keeper {
    tli_kept_block *blocks;
    bool has_data;      // it holds more than text
    bool out_of_memory; // a copy failed, with the error set
};

// A copy of `data`, or zeros if that is NULL.
void *tli_keeper_add(tl_keeper *keeper, const void *data, size_t size);
// Frees every copy, and leaves the keeper empty.
void tli_keeper_free(tl_keeper *keeper);
