#include "scene/sync/watches.h"

uint64_t tli_watch_key(const tli_seen_asset *assets, size_t count) {
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++) key = tli_hash_mix(key + assets[i].asset.id) | 1;
    return key;
}

bool tli_watches_add(tli_watches *watches, const tli_seen_asset *assets, size_t count) {
    uint64_t key = tli_watch_key(assets, count);
    if (tli_watches_have(watches, key)) return true;
    if (!tli_array_reserve(&watches->assets, watches->assets.count + count) ||
        !tli_map_put(&watches->keys, key, 0))
        return false;
    for (size_t i = 0; i < count; i++)
        watches->assets.items[watches->assets.count++] = (tli_watched_asset){key, assets[i]};
    return true;
}

bool tli_watches_poll(tli_watches *watches, const tl_assets *store) {
    size_t before = watches->keys.count;
    TLI_EACH(const tli_watched_asset, then, &watches->assets)
        if (then->seen.version != tl_asset_version(store, then->seen.asset) ||
            then->seen.state != tl_asset_state_of(store, then->seen.asset))
            tli_map_remove(&watches->keys, then->key);
    if (watches->keys.count == before) return false;
    for (size_t i = watches->assets.count; i-- > 0;)
        if (!tli_watches_have(watches, watches->assets.items[i].key))
            tli_array_swap_remove(&watches->assets, i);
    return true;
}

void tli_watches_release(tli_watches *watches) {
    tli_array_free(&watches->assets);
    tli_map_free(&watches->keys);
}
