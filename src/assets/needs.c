// What uploads wait for: names, other assets and resources.
#include "assets/store.h"

#include <string.h>

tli_kind *tli_kind_find(const tl_assets *assets, const char *type) {
    TLI_EACH(tli_kind *, kind, &assets->kinds)
        if (strcmp((*kind)->type.name, type) == 0) return *kind;
    return NULL;
}

tli_kind *tli_kind_get(tl_assets *assets, const char *type) {
    tli_kind *kind = tli_kind_find(assets, type);
    if (kind) return kind;
    size_t size = strlen(type) + 1;
    kind = tl_alloc_zeroed(1, sizeof *kind + size);
    if (!kind || !tli_array_push(&assets->kinds, kind)) {
        tl_free(kind);
        return NULL;
    }
    kind->type.name = memcpy(kind + 1, type, size);
    return kind;
}

tli_name *tli_name_find(const tli_kind *kind, const char *text) {
    const uint64_t *found = tli_map_find_name(&kind->names, text);
    return found ? (tli_name *)(uintptr_t)*found : NULL; // NOLINT(performance-no-int-to-ptr)
}

tli_name *tli_name_get(tli_kind *kind, const char *text) {
    tli_name *name = tli_name_find(kind, text);
    if (name) return name;
    size_t size = strlen(text) + 1;
    name = tl_alloc_zeroed(1, sizeof *name + size);
    if (!name) return NULL;
    tli_link_init(&name->needs);
    name->kind = kind;
    memcpy(name->text, text, size);
    if (tli_map_put_name(&kind->names, name->text, (uintptr_t)name)) return name;
    tl_free(name);
    return NULL;
}

void tli_name_free_if_unused(tli_name *name) {
    if (name->entry || !tli_link_alone(&name->needs)) return;
    tli_map_remove_name(&name->kind->names, name->text);
    tl_free(name);
}

tli_need *tli_need_add(tli_entry *entry, tli_link *signal, const char *path) {
    size_t size = strlen(path) + 1;
    tli_need *need = tl_alloc_zeroed(1, sizeof *need + size);
    if (!need) return NULL;
    tli_link_init(&need->link);
    tli_link_join(&need->link, signal);
    need->entry = entry;
    need->next = entry->needs;
    entry->needs = need;
    memcpy(need->path, path, size);
    return need;
}

void tli_needs_free(tli_need *needs) {
    while (needs) {
        tli_need *need = needs;
        needs = need->next;
        tli_link_leave(&need->link);
        if (need->name) tli_name_free_if_unused(need->name);
        tli_load_free(need->load);
        tl_free(need);
    }
}

void tli_signal_wake(tl_assets *assets, const tli_link *signal) {
    for (tli_link *link = signal->next; link != signal; link = link->next)
        tli_entry_wake(assets, ((tli_need *)link)->entry);
}

bool tli_entry_feeds(tl_assets *assets, tli_entry *entry, const tli_entry *other) {
    uint64_t visit = entry->visit = ++assets->visits;
    entry->next_to_visit = NULL;
    for (tli_entry *at = entry, *last = entry; at; at = at->next_to_visit) {
        if (at == other) return true;
        for (tli_link *link = at->needs_it.next; link != &at->needs_it; link = link->next) {
            tli_entry *user = ((tli_need *)link)->entry;
            if (user->visit == visit) continue;
            user->visit = visit;
            user->next_to_visit = NULL;
            last = last->next_to_visit = user;
        }
    }
    return false;
}

// Each file has its own descriptor of a type that is known by name.
static bool is_same_type(const tl_type *a, const tl_type *b) {
    return a == b || (a->file && b->file && strcmp(a->name, b->name) == 0);
}

static tli_resource_signal *find_resource_signal(const tl_assets *assets, tl_type *type) {
    TLI_EACH(tli_resource_signal *, signal, &assets->resources)
        if (is_same_type((*signal)->type, type)) return *signal;
    return NULL;
}

tli_resource_signal *tli_resource_signal_get(tl_assets *assets, tl_type *type) {
    tli_resource_signal *signal = find_resource_signal(assets, type);
    if (signal) return signal;
    signal = tl_alloc_zeroed(1, sizeof *signal);
    if (!signal || !tli_array_push(&assets->resources, signal)) {
        tl_free(signal);
        return NULL;
    }
    tli_link_init(&signal->needs);
    signal->type = type;
    return signal;
}

void tli_resources_poll(tl_assets *assets) {
    TLI_EACH(tli_resource_signal *, item, &assets->resources) {
        tli_resource_signal *signal = *item;
        if (!signal->missing || !tl_world_get_resource(assets->world, signal->type)) continue;
        signal->missing = false;
        tli_signal_wake(assets, &signal->needs);
    }
}

void tl_assets_refresh_raw(tl_assets *assets, tl_type *resource) {
    const tli_resource_signal *signal = assets && resource ? find_resource_signal(assets, resource) : NULL;
    if (signal) tli_signal_wake(assets, &signal->needs);
}
