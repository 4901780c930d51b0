// An asset's own copy of its descriptor, and of all that the descriptor points to.
#include "assets/store.h"

#include "base/hook.h"

#include <string.h>

const char *tl_keep_text(tl_keeper *keeper, const char *text) {
    return keeper && text ? tli_keeper_add(keeper, text, strlen(text) + 1) : NULL;
}

void *tl_keep_data(tl_keeper *keeper, const void *data, size_t size) {
    if (!keeper || !data) return NULL;
    keeper->has_data = true;
    return tli_keeper_add(keeper, data, size);
}

tl_slice tl_keep_slice(tl_keeper *keeper, tl_slice slice) {
    bool overflows = slice.stride && slice.count > SIZE_MAX / slice.stride;
    size_t size = overflows ? SIZE_MAX : slice.count * slice.stride;
    slice.data = slice.count ? tl_keep_data(keeper, slice.data, size) : NULL;
    return slice;
}

bool tli_source_keep(tl_assets *assets, tli_kept *kept, const tl_asset_type *type, const char *name,
                     const void *source) {
    tli_subject outer = tl__set_subject(tli_subject_of(type->name, name));
    *kept = (tli_kept){0};
    kept->source = tli_keeper_add(&kept->keeper, source, type->source_size);
    tl_app_begin_callback(assets->app);
    bool accepted = kept->source && (!type->keep || TLI_HOOK(type, keep)(&kept->keeper, kept->source)) &&
                    !kept->keeper.out_of_memory;
    tl_app_end_callback(assets->app);
    if (!accepted) tli_source_free(kept);
    tl__set_subject(outer);
    return accepted;
}

void tli_source_free(tli_kept *kept) {
    tli_keeper_free(&kept->keeper);
    kept->source = NULL;
}

void tli_source_release(tli_entry *entry) {
    if (!entry->release || !entry->kept.keeper.has_data || entry->state != TL_ASSET_READY) return;
    for (const tli_need *need = entry->needs; need; need = need->next)
        if (!need->resource) return;
    tli_source_free(&entry->kept);
}
