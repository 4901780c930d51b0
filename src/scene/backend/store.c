#include "scene/backend/store.h"

#include <string.h>

// Four sizes in each doubling: 4, 5, 6, 7, 8, 10 and so on.
static uint64_t class_size(unsigned size_class) { return (uint64_t)(4 + size_class % 4) << size_class / 4; }

static unsigned class_for(size_t texels) {
    unsigned size_class = 0;
    while (size_class < TLI_SIZE_CLASSES - 1 && class_size(size_class) < texels) size_class++;
    return size_class;
}

// The copy in memory is enough for the list of free places, since no shader reads them.
static uint32_t *link_at(const tli_store *store, uint32_t address) {
    return ((tli_texel *)(void *)store->texels.bytes)[address].u;
}

static void give_back(tli_store *store, unsigned size_class, uint32_t address) {
    *link_at(store, address) = store->first_free[size_class];
    store->first_free[size_class] = address;
}

// Zero on failure.
static uint32_t take(tli_store *store, unsigned size_class) {
    uint32_t address = store->first_free[size_class];
    if (address) {
        store->first_free[size_class] = *link_at(store, address);
        return address;
    }
    address = store->texels.size ? (uint32_t)(store->texels.size / sizeof(tli_texel)) : 1;
    uint64_t end = (address + class_size(size_class)) * sizeof(tli_texel);
    return tli_mirror_grow(&store->texels, end < SIZE_MAX ? (size_t)end : SIZE_MAX) ? address : 0;
}

void tli_store_init(tli_store *store, size_t limit) {
    *store =
        (tli_store){.texels = {.name = "geometry", .limit = limit}, .blocks.item_size = sizeof(tli_block)};
}

void tli_store_release(tli_store *store) {
    tli_mirror_release(&store->texels);
    tli_slots_free(&store->blocks);
    tli_map_free(&store->by_key);
    tli_array_free(&store->unused);
}

tli_block *tli_store_find(const tli_store *store, uint64_t key) {
    const uint64_t *id = tli_map_find(&store->by_key, key);
    return id ? tli_slots_get(&store->blocks, *id) : NULL;
}

tli_block *tli_store_add(tli_store *store, uint64_t key, const tli_texels *texels) {
    if (!tli_array_reserve(&store->unused, (size_t)store->blocks.live + 1)) return NULL;
    unsigned size_class = class_for(texels->count);
    uint32_t address = take(store, size_class);
    if (!address) return NULL;
    uint64_t id = 0;
    tli_block *block = tli_slots_add(&store->blocks, &id);
    if (!block || (key && !tli_map_put(&store->by_key, key, id))) {
        tli_slots_remove(&store->blocks, id);
        give_back(store, size_class, address);
        return NULL;
    }
    *block = (tli_block){
        .id = id, .key = key, .address = address, .size_class = (uint8_t)size_class, .listed = true};
    size_t size = texels->count * sizeof(tli_texel);
    if (size) memcpy(tli_mirror_edit(&store->texels, address * sizeof(tli_texel), size), texels->items, size);
    store->unused.items[store->unused.count++] = id;
    return block;
}

void tli_store_hold(tli_store *store, uint64_t id) {
    tli_block *block = tli_slots_get(&store->blocks, id);
    if (block) block->references++;
}

void tli_store_let_go(tli_store *store, uint64_t id) {
    tli_block *block = tli_slots_get(&store->blocks, id);
    if (!block || --block->references > 0 || block->listed) return;
    block->listed = true;
    store->unused.items[store->unused.count++] = id;
}

void tli_store_sweep(tli_store *store) {
    TLI_EACH(const uint64_t, id, &store->unused) {
        tli_block *block = tli_slots_get(&store->blocks, *id);
        block->listed = false;
        if (block->references > 0) continue;
        if (block->key) tli_map_remove(&store->by_key, block->key);
        give_back(store, block->size_class, block->address);
        tli_slots_remove(&store->blocks, *id);
    }
    store->unused.count = 0;
}
