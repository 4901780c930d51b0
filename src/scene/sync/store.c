#include "scene/sync/store.h"

// Four sizes in each doubling: 4, 5, 6, 7, 8, 10 and so on.
static uint64_t class_size(unsigned size_class) { return (uint64_t)(4 + size_class % 4) << size_class / 4; }

static unsigned class_for(size_t texels) {
    unsigned size_class = 0;
    while (size_class + 4 < TLI_SIZE_CLASSES && class_size(size_class + 4) < texels) size_class += 4;
    while (size_class + 1 < TLI_SIZE_CLASSES && class_size(size_class) < texels) size_class++;
    return size_class;
}

size_t tli_store_rounded(size_t texels) { return (size_t)class_size(class_for(texels)); }

// The first texel is left out, so that no address is zero.
static size_t end_of(const tli_store *store) { return store->texels.count ? store->texels.count : 1; }

bool tli_store_has_room(const tli_store *store, size_t texels) {
    unsigned size_class = class_for(texels);
    return store->free_addresses[size_class] ||
           end_of(store) - 1 + class_size(size_class) <= tli_store_limit(store);
}

// The copy in memory is enough for the list of free addresses, since no shader reads them.
static void give_back(tli_store *store, unsigned size_class, uint32_t address) {
    store->texels.items[address].u[0] = store->free_addresses[size_class];
    store->free_addresses[size_class] = address;
    store->used -= (size_t)class_size(size_class);
}

// Zero on failure.
static uint32_t take(tli_store *store, unsigned size_class) {
    uint32_t address = store->free_addresses[size_class];
    size_t size = (size_t)class_size(size_class), end = end_of(store) + size;
    if (address) store->free_addresses[size_class] = store->texels.items[address].u[0];
    else if (tli_mirror_cover(&store->mirror, end * sizeof(tli_texel)) &&
             tli_array_extend(&store->texels, end))
        address = (uint32_t)(end - size);
    if (address) store->used += size;
    return address;
}

uint32_t tli_store_find(const tli_store *store, uint64_t key) {
    const uint64_t *block = tli_map_find(&store->by_key, key);
    return block ? (uint32_t)*block : 0;
}

static void list_as_unused(tli_store *store, uint32_t number) {
    tli_block *block = tli_store_block(store, number);
    block->is_listed = true;
    block->next = store->first_unused;
    store->first_unused = number;
}

uint32_t tli_store_add(tli_store *store, uint64_t key, size_t texels, const tli_block_facts *facts) {
    if (!tli_array_reserve(&store->blocks, store->blocks.count + 1) ||
        !tli_map_reserve(&store->by_key, store->by_key.count + 1))
        return 0;
    unsigned size_class = class_for(texels);
    uint32_t address = take(store, size_class), number = store->first_free;
    if (!address) return 0;
    if (number) store->first_free = tli_store_block(store, number)->next;
    else number = (uint32_t)++store->blocks.count;

    *tli_store_block(store, number) =
        (tli_block){.key = key, .address = address, .size_class = (uint8_t)size_class, .facts = *facts};
    if (key) tli_map_put(&store->by_key, key, number);
    list_as_unused(store, number);
    return number;
}

void tli_store_fill(tli_store *store, uint32_t block, const tli_texel *texels, size_t count) {
    if (!count) return;
    uint32_t address = tli_store_block(store, block)->address;
    memcpy(store->texels.items + address, texels, count * sizeof *texels);
    tli_mirror_touch(&store->mirror, address * sizeof *texels, count * sizeof *texels);
}

void tli_store_hold(tli_store *store, uint32_t block) {
    if (block) tli_store_block(store, block)->references++;
}

void tli_store_let_go(tli_store *store, uint32_t number) {
    tli_block *block = number ? tli_store_block(store, number) : NULL;
    if (block && --block->references == 0 && !block->is_listed) list_as_unused(store, number);
}

void tli_store_sweep(tli_store *store) {
    while (store->first_unused) {
        uint32_t number = store->first_unused;
        tli_block *block = tli_store_block(store, number);
        store->first_unused = block->next;
        block->is_listed = false;
        if (block->references) continue;
        if (block->key) tli_map_remove(&store->by_key, block->key);
        give_back(store, block->size_class, block->address);
        block->next = store->first_free;
        store->first_free = number;
    }
}

void tli_store_release(tli_store *store, tl_gpu *gpu) {
    tli_mirror_release(&store->mirror, gpu);
    tli_array_free(&store->texels);
    tli_array_free(&store->blocks);
    tli_map_free(&store->by_key);
}
