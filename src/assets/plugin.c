// The store as a resource, and the system that runs its uploads.
#undef TL__UNLISTED
#include "assets/store.h"

#include <talus/plugins.h>

static tl_assets *new_store(tl_app *app, bool hot_reload) {
    tl_assets *assets = tl_alloc(sizeof *assets);
    if (!assets) return NULL;
    *assets = (tl_assets){
        .app = app,
        .world = tl_app_world(app),
        .entries.item_size = sizeof(tli_entry *),
        .hot_reload = hot_reload,
    };
    tli_link_init(&assets->queue);
    tli_link_init(&assets->unfinished);
    tli_link_init(&assets->loading);
    tli_link_init(&assets->watched);
    return assets;
}

static void drop_store(void *resource) {
    tl_assets *assets = resource;
    assets->busy = true;
    while (assets->entries.live)
        for (uint32_t i = assets->entries.count; i-- > 0;)
            tl_asset_remove(assets, (tl_asset){tli_slots_id_at(&assets->entries, i)});
    TLI_EACH(tli_kind *, kind, &assets->kinds) {
        tli_map_free(&(*kind)->names);
        tl_free(*kind);
    }
    TLI_EACH(tli_resource_signal *, signal, &assets->resources) tl_free(*signal);
    TLI_EACH(char *, path, &assets->program_files) tl_free(*path);
    tli_array_free(&assets->program_files);
    tli_map_free(&assets->program_file_indices);
    tli_array_free(&assets->kinds);
    tli_array_free(&assets->resources);
    tli_slots_free(&assets->entries);
    tl_free(assets);
}

static bool has_work_under_way(const tl_assets *assets) {
    return !tli_link_alone(&assets->loading) || !tli_link_alone(&assets->unfinished);
}

TL_SYSTEM(tl_assets_sync, write(tl_app, app), read(tl_settings, settings), write(tl_assets, assets)) {
    if (!settings->headless) tli_files_watch(assets);
    tl_assets_upload(assets);
    if (settings->headless && has_work_under_way(assets)) tl_app_hold(app);
}

void tl_assets_plugin(tl_app *app, const tl_assets_desc *desc) {
    tl_assets *assets = new_store(app, !desc || !desc->no_hot_reload);
    if (assets && tl_adopt_resource(app, tl_assets, assets, .drop = drop_store))
        tl_add_system(app, TL_ASSET_SYNC, tl_assets_sync);
    else tl_app_fail(app);
}
TL_PLUGIN(tl_assets_plugin);
