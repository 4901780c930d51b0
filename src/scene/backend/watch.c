// Marks the drawables that read an asset when it changes. Each asset is polled once, however many do.
#include "scene/backend/backend.h"

static tli_watch look_at(const tl_assets *assets, tl_asset asset) {
    return (tli_watch){asset, tl_asset_version(assets, asset), tl_asset_state_of(assets, asset)};
}

bool tli_watches_add(tli_backend *backend, const tl_assets *assets, const tli_asset_list *list) {
    TLI_EACH(const tl_asset, asset, list) {
        if (tli_map_find(&backend->watched, asset->id)) continue;
        if (!tli_array_reserve(&backend->watches, backend->watches.count + 1) ||
            !tli_map_put(&backend->watched, asset->id, 0))
            return false;
        backend->watches.items[backend->watches.count++] = look_at(assets, *asset);
    }
    return true;
}

// A watch that has fired is dropped; projecting the drawable adds it again.
static bool drop_fired(tli_backend *backend, const tl_assets *assets) {
    size_t before = backend->watches.count;
    for (size_t i = before; i-- > 0;) {
        tli_watch then = backend->watches.items[i], now = look_at(assets, then.asset);
        if (now.version == then.version && now.state == then.state) continue;
        tli_map_remove(&backend->watched, then.asset.id);
        tli_array_swap_remove(&backend->watches, i);
    }
    return backend->watches.count < before;
}

void tli_watches_poll(tl_scene *scene, const tl_assets *assets) {
    tli_backend *backend = scene->backend;
    if (!drop_fired(backend, assets)) return;
    for (uint32_t i = 0; i < scene->nodes.count; i++)
        TLI_EACH(const tl_asset, asset, &backend->caches.items[i].watched)
            if (!tli_map_find(&backend->watched, asset->id)) tli_touch(scene, i, TLI_MARKED);
}
