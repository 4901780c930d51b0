// The sync boundary: the only place where entities are made and destroyed. Its work grows with what
// changed, not with the size of the scene.
#include <talus/frame.h>

#include "scene/backend/backend.h"

tli_backend *tli_backend_new(const tl_gpu *gpu) {
    uint64_t storage = tl_gpu_limit(gpu, TL_LIMIT_STORAGE_SIZE),
             buffer = tl_gpu_limit(gpu, TL_LIMIT_BUFFER_SIZE);
    uint64_t most = storage < buffer ? storage : buffer;
    size_t limit = (size_t)(most < INT32_MAX ? most : INT32_MAX) / TLI_MIRROR_PAGE * TLI_MIRROR_PAGE;
    tli_backend *backend = tl_alloc_zeroed(1, sizeof *backend);
    if (!backend) return NULL;
    backend->spots = (tli_mirror){.name = "positions", .limit = limit};
    backend->bases = (tli_mirror){.name = "transforms", .limit = limit};
    backend->stream.quads = (tli_mirror){.name = "quads", .limit = limit};
    tli_store_init(&backend->store, limit);
    backend->world = tl_world_new();
    if (backend->world) backend->parts = tl_get_query(backend->world, tli_part);
    if (backend->parts) return backend;
    tli_backend_free(backend);
    return NULL;
}

static void release_cache(tli_cache *cache) {
    tli_array_free(&cache->entities);
    tli_array_free(&cache->watched);
    *cache = (tli_cache){0};
}

void tli_backend_free(tli_backend *backend) {
    if (!backend) return;
    TLI_EACH(tli_cache, cache, &backend->caches) release_cache(cache);
    tli_array_free(&backend->caches);
    tl_world_free(backend->world);
    tli_mirror_release(&backend->spots);
    tli_mirror_release(&backend->bases);
    tli_mirror_release(&backend->stream.quads);
    tli_array_free(&backend->stream.spans);
    tli_array_free(&backend->stream.entering);
    tli_array_free(&backend->stream.stale);
    tli_array_free(&backend->stream.batches);
    tli_store_release(&backend->store);
    tli_array_free(&backend->watches);
    tli_map_free(&backend->watched);
    tli_programs_release(&backend->programs);
    tli_array_free(&backend->draws);
    tli_sketch_release(&backend->sketch);
    tli_path_release(&backend->outline);
    tli_array_free(&backend->texels);
    tli_tessellator_release(&backend->tessellator);
    tli_stroker_release(&backend->stroker);
    tl_free(backend);
}

static bool make_room(tli_backend *backend, size_t drawables) {
    if (!tli_array_reserve(&backend->caches, drawables)) return false;
    while (backend->caches.count < drawables) backend->caches.items[backend->caches.count++] = (tli_cache){0};
    return tli_mirror_grow(&backend->spots, drawables * sizeof(tli_spot)) &&
           tli_mirror_grow(&backend->bases, drawables * sizeof(tli_basis)) &&
           tli_stream_reserve(&backend->stream, drawables);
}

// Returns whether drawables may need another level of detail.
static bool update_view(tli_backend *backend, tli_view view) {
    const tli_view *old = &backend->view;
    bool same_detail =
        view.pixels == old->pixels && tli_equal(view.back, old->back) && tli_equal(view.right, old->right);
    backend->damage.all |= !same_detail || !tli_equal(view.target, old->target) ||
                           view.nearness != old->nearness || view.depth != old->depth ||
                           view.size.x != old->size.x || view.size.y != old->size.y;
    backend->view = view;
    return !same_detail;
}

static void forget_removed(tl_scene *scene) {
    tli_backend *backend = scene->backend;
    scene->followers_changed |= backend->has_followers && scene->removed.count > 0;
    TLI_EACH(const uint32_t, index, &scene->removed) {
        tli_damage_add(backend, *index);
        tli_despawn_cached(backend, *index);
        tli_stream_remove(backend, *index);
        release_cache(&backend->caches.items[*index]);
    }
}

static void rebuild(tl_scene *scene, const tl_assets *assets, const tli_node *node) {
    tli_backend *backend = scene->backend;
    uint32_t index = tli_node_index(scene, node);
    tli_asset_list *watched = &backend->caches.items[index].watched;
    tli_damage_add(backend, index);
    tli_despawn_cached(backend, index);
    watched->count = 0;
    scene->faced_camera = false;
    backend->left_out |= !tli_node_project(scene, node, true, &backend->sketch, watched);

    tli_node_name name = tli_name_node(scene, node);
    tli_subject outer = tl__set_subject((tli_subject){.kind = name.text});
    if (!tli_watches_add(backend, assets, watched) ||
        !tli_spawn_sketch(backend, assets, index, scene->faced_camera)) {
        tli_despawn_cached(backend, index);
        backend->left_out = true;
    }
    tl__set_subject(outer);
    tli_damage_add(backend, index);
    tli_stream_repack(backend, index);
}

static void rebuild_marked(tl_scene *scene, const tl_assets *assets) {
    TLI_EACH(const uint32_t, index, &scene->marked) {
        uint32_t *changes = &scene->motions.items[*index].changes;
        if (!(*changes & TLI_MARKED)) continue;
        rebuild(scene, assets, tli_node_at(scene, *index));
        *changes &= ~(uint32_t)TLI_MARKED;
    }
    scene->marked.count = 0;
}

bool tli_backend_sync(tl_scene *scene, tl_gpu *gpu, tl_assets *assets) {
    tli_backend *backend = scene->backend;
    if (!backend || !make_room(backend, scene->nodes.count)) return false;
    backend->left_out = false;

    bool rescaled = update_view(backend, tli_view_of(scene));
    forget_removed(scene);
    tli_watches_poll(scene, assets);
    tli_place_changed(scene);
    for (uint32_t i = 0; rescaled && backend->detailed > 0 && i < scene->nodes.count; i++)
        tli_detail_check(scene, i);
    rebuild_marked(scene, assets);
    scene->removed.count = 0;
    tli_store_sweep(&backend->store);
    tli_stream_settle(scene);
    if (tl_frame_active(tl_get_resource(scene->world, tl_frame))) tli_backend_upload(backend, gpu, assets);
    return !backend->left_out;
}
