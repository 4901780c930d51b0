// Adding, finding, editing and removing assets.
#include "assets/store.h"

#include "base/text.h"

#include <string.h>

tli_entry *tli_entry_find(const tl_assets *assets, const char *type, tl_asset asset) {
    tli_entry **slot = assets ? tli_slots_get(&assets->entries, asset.id) : NULL;
    if (!slot) return NULL;
    const char *own_type = (*slot)->kind->type.name;
    return !type || type == own_type || strcmp(type, own_type) == 0 ? *slot : NULL;
}

tli_subject tli_subject_of(const char *type, const char *name) {
    return (tli_subject){strncmp(type, "tl_", 3) == 0 ? type + 3 : type, name};
}

tli_subject tli_entry_subject(const tli_entry *entry) {
    return tli_subject_of(entry->kind->type.name, entry->name ? entry->name->text : NULL);
}

void tli_entry_set_state(tl_assets *assets, tli_entry *entry, tl_asset_state state, const char *reason) {
    if (entry->state) assets->counts[entry->state]--;
    if (state) assets->counts[state]++;
    entry->state = state;
    entry->cause = 0;
    if (reason && entry->reason && strcmp(reason, entry->reason) == 0) return;
    char *copy = reason ? tli_text_copy(reason) : NULL;
    tl_free(entry->reason);
    entry->reason = copy;
}

void tli_entry_wake(tl_assets *assets, tli_entry *entry) {
    if (entry->queued || !entry->kept.source) return;
    entry->queued = true;
    tli_link_join(&entry->turn, &assets->queue);
    tli_version_release(assets, &entry->draft);
    tli_entry_set_state(assets, entry, TL_ASSET_PENDING, NULL);
}

// The entry that `call` may change, or NULL with an error.
static tli_entry *entry_to_change(const tl_assets *assets, const char *type, tl_asset asset,
                                  const char *call) {
    tli_entry *entry = tli_entry_find(assets, type, asset);
    if (!entry) tl_fail(TL_ERROR_STALE, "%s: the handle is zero, or its asset was removed", call);
    else if (entry == assets->uploading)
        tl_fail(TL_ERROR_STATE, "%s: an upload cannot change its own asset", call);
    else return entry;
    return NULL;
}

static tli_kind *register_type(tl_assets *assets, const tl_asset_type *type) {
    if (!assets || !type || !type->name || !type->upload) {
        tl_fail(TL_ERROR_ARGUMENT, "adding an asset needs the store, and a type with a name and an upload");
        return NULL;
    }
    tli_kind *kind = tli_kind_get(assets, type->name);
    if (!kind) return NULL;
    if (!kind->type.upload) kind->type = *type;
    if (kind->type.source_size == type->source_size && kind->type.value_size == type->value_size) return kind;
    tl_fail(TL_ERROR_CONFLICT, "two different asset types are named %s; rename one", type->name);
    return NULL;
}

static bool claim_name(tli_entry *entry, const char *text) {
    if (!text || !*text) return true;
    tli_name *name = tli_name_get(entry->kind, text);
    if (!name) return false;
    if (name->entry)
        return tl_fail(TL_ERROR_CONFLICT, "there is already a %s named \"%s\"; edit it, or pick another name",
                       tli_entry_subject(entry).kind, text);
    name->entry = entry;
    entry->name = name;
    return true;
}

static void free_entry(tli_entry *entry) {
    tli_needs_free(entry->needs);
    if (entry->name) {
        entry->name->entry = NULL;
        tli_name_free_if_unused(entry->name);
    }
    tli_source_free(&entry->kept);
    tl_free(entry);
}

tl_asset tl_asset_add_raw(tl_assets *assets, const tl_asset_type *type, const char *name,
                          const void *source) {
    tli_kind *kind = register_type(assets, type);
    tli_entry *entry = kind ? tl_alloc_zeroed(1, sizeof *entry) : NULL;
    if (!entry) return (tl_asset){0};
    entry->kind = kind;
    tli_link_init(&entry->turn);
    tli_link_init(&entry->needs_it);

    tli_entry **slot = NULL;
    if (claim_name(entry, name) && tli_source_keep(assets, &entry->kept, &kind->type, name, source))
        slot = tli_slots_add(&assets->entries, &entry->asset.id);
    if (!slot) {
        free_entry(entry);
        return (tl_asset){0};
    }
    *slot = entry;
    tli_entry_wake(assets, entry);
    if (entry->name) tli_signal_wake(assets, &entry->name->needs);
    return entry->asset;
}

bool tl_asset_edit_raw(tl_assets *assets, const char *type, tl_asset asset, const void *source) {
    tli_entry *entry = entry_to_change(assets, type, asset, "tl_asset_edit");
    tli_kept kept;
    if (!entry || !tli_source_keep(assets, &kept, &entry->kind->type, tli_entry_subject(entry).name, source))
        return false;
    tli_source_free(&entry->kept);
    entry->kept = kept;
    entry->release = false;
    tli_entry_wake(assets, entry);
    return true;
}

bool tl_asset_reload(tl_assets *assets, tl_asset asset) {
    tli_entry *entry = entry_to_change(assets, NULL, asset, "tl_asset_reload");
    if (!entry) return false;
    if (!entry->kept.source)
        return tl_fail(TL_ERROR_STATE,
                       "tl_asset_reload: the source of \"%s\" was released; use tl_asset_edit",
                       tl_asset_name(assets, asset));
    tli_files_close(assets, entry);
    tli_entry_wake(assets, entry);
    return true;
}

bool tl_asset_fail(tl_assets *assets, tl_asset asset, const char *reason) {
    tli_entry *entry = entry_to_change(assets, NULL, asset, "tl_asset_fail");
    if (!entry) return false;
    tli_subject outer = tl__set_subject(tli_entry_subject(entry));
    tl_fail(TL_ERROR_STATE, "%s", reason ? reason : "it cannot be used");
    tl__set_subject(outer);

    // An upload that is already on its way may yet succeed.
    if (entry->state != TL_ASSET_PENDING) tli_entry_fail(assets, entry);
    tli_version_release(assets, &entry->version);
    tli_signal_wake(assets, &entry->needs_it);
    tli_versions_drop_dead(assets);
    return true;
}

bool tl_asset_release_cpu_data(tl_assets *assets, tl_asset asset) {
    tli_entry *entry = entry_to_change(assets, NULL, asset, "tl_asset_release_cpu_data");
    if (!entry) return false;
    entry->release = true;
    tli_source_release(entry);
    return true;
}

bool tl_asset_set_expendable(tl_assets *assets, tl_asset asset) {
    tli_entry *entry = entry_to_change(assets, NULL, asset, "tl_asset_set_expendable");
    if (entry) entry->expendable = true;
    return entry != NULL;
}

bool tl_asset_remove(tl_assets *assets, tl_asset asset) {
    if (!tli_entry_find(assets, NULL, asset)) return false;
    tli_entry *entry = entry_to_change(assets, NULL, asset, "tl_asset_remove");
    if (!entry) return false;
    tli_slots_remove(&assets->entries, asset.id);
    tli_signal_wake(assets, &entry->needs_it);
    while (!tli_link_alone(&entry->needs_it)) tli_link_leave(entry->needs_it.next);
    if (entry->name) tli_signal_wake(assets, &entry->name->needs);
    tli_link_leave(&entry->turn);
    tli_entry_set_state(assets, entry, TL_ASSET_NONE, NULL);
    tli_version_release(assets, &entry->draft);
    tli_version_release(assets, &entry->version);
    free_entry(entry);
    tli_versions_drop_dead(assets);
    return true;
}

size_t tl_assets_count(const tl_assets *assets, tl_asset_state state) {
    return assets && (unsigned)state <= TL_ASSET_FAILED ? assets->counts[state] : 0;
}

tl_asset_state tl_asset_state_of(const tl_assets *assets, tl_asset asset) {
    const tli_entry *entry = tli_entry_find(assets, NULL, asset);
    return entry ? entry->state : TL_ASSET_NONE;
}

const char *tl_asset_reason(const tl_assets *assets, tl_asset asset) {
    const tli_entry *entry = tli_entry_find(assets, NULL, asset);
    if (!entry || entry->state == TL_ASSET_READY) return NULL;
    if (entry->reason) return entry->reason;
    return entry->state == TL_ASSET_PENDING ? "waiting for the next upload" : "out of memory";
}

const char *tl_asset_type_name(const tl_assets *assets, tl_asset asset) {
    const tli_entry *entry = tli_entry_find(assets, NULL, asset);
    return entry ? entry->kind->type.name : NULL;
}

const char *tl_asset_name(const tl_assets *assets, tl_asset asset) {
    const tli_entry *entry = tli_entry_find(assets, NULL, asset);
    if (!entry) return NULL;
    return entry->name ? entry->name->text : "";
}

uint64_t tl_asset_version(const tl_assets *assets, tl_asset asset) {
    const tli_entry *entry = tli_entry_find(assets, NULL, asset);
    return entry && entry->version ? entry->version->number : 0;
}

tl_asset tl_asset_find_raw(const tl_assets *assets, const char *type, const char *name) {
    const tli_kind *kind = assets && type && name ? tli_kind_find(assets, type) : NULL;
    const tli_name *found = kind ? tli_name_find(kind, name) : NULL;
    return found && found->entry ? found->entry->asset : (tl_asset){0};
}

const void *tl_asset_source_raw(const tl_assets *assets, const char *type, tl_asset asset) {
    const tli_entry *entry = tli_entry_find(assets, type, asset);
    return entry ? entry->kept.source : NULL;
}

const void *tl_asset_value_raw(const tl_assets *assets, const char *type, tl_asset asset) {
    const tli_entry *entry = tli_entry_find(assets, type, asset);
    return entry && entry->version ? entry->version->value : NULL;
}

tl_asset tl_asset_next(const tl_assets *assets, const char *type, tl_asset asset) {
    uint64_t index = asset.id ? (uint64_t)tli_slots_index(asset.id) + 1 : 0;
    for (; assets && index < assets->entries.count; index++) {
        tl_asset next = {tli_slots_id_at(&assets->entries, (uint32_t)index)};
        if (tli_entry_find(assets, type, next)) return next;
    }
    return (tl_asset){0};
}
