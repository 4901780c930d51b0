// An asset's own copy of its descriptor, and of all that the descriptor points to.
#include "assets/store.h"

#include <string.h>

struct tli_block {
    tli_block *next;
    max_align_t bytes[];
};

static void *keep(tl_keeper *keeper, const void *data, size_t size) {
    tli_block *block = tl_alloc(size <= SIZE_MAX - sizeof *block ? sizeof *block + size : SIZE_MAX);
    if (!block) {
        keeper->out_of_memory = true;
        return NULL;
    }
    block->next = keeper->blocks;
    keeper->blocks = block;
    return data ? memcpy(block->bytes, data, size) : memset(block->bytes, 0, size);
}

char *tl_keep_text(tl_keeper *keeper, const char *text) {
    return keeper && text ? keep(keeper, text, strlen(text) + 1) : NULL;
}

void *tl_keep_data(tl_keeper *keeper, const void *data, size_t size) {
    if (!keeper || !data) return NULL;
    keeper->has_data = true;
    return keep(keeper, data, size);
}

bool tli_source_keep(tl_keeper *kept, const tl_asset_type *type, const char *name, const void *source) {
    tli_subject outer = tl__set_subject(tli_subject_of(type->name, name));
    *kept = (tl_keeper){0};
    kept->source = keep(kept, source, type->source_size);
    bool accepted = kept->source && (!type->keep || type->keep(kept, kept->source)) && !kept->out_of_memory;
    if (!accepted) tli_source_free(kept);
    tl__set_subject(outer);
    return accepted;
}

void tli_source_free(tl_keeper *kept) {
    while (kept->blocks) {
        tli_block *block = kept->blocks;
        kept->blocks = block->next;
        tl_free(block);
    }
    kept->source = NULL;
}

void tli_source_release(tli_entry *entry) {
    if (!entry->release || !entry->kept.has_data || entry->state != TL_ASSET_READY) return;
    for (const tli_need *need = entry->needs; need; need = need->next)
        if (!need->resource) return;
    tli_source_free(&entry->kept);
}
