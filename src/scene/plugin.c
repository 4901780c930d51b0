// The scene as a resource, its systems and its counters.
#undef TL__UNLISTED
#include <talus/graphics.h>
#include <talus/plugins.h>

#include "scene/math/color.h"
#include "scene/render/render.h"
#include "scene/sync/sync.h"

typedef struct tli_scene_backend {
    size_t buffer_limit; // the most bytes that the device can bind
    tli_sync sync;
    tli_renderer renderer;
    uint64_t earlier_projections; // by the workers of earlier syncs
} tli_scene_backend;

void (*tli_add_sound_plugin)(tl_app *app);

static void free_backend(tli_scene_backend *backend) {
    if (!backend) return;
    tli_sync_release(&backend->sync, NULL, NULL);
    tli_renderer_release(&backend->renderer);
    tl_free(backend);
}

static tli_scene_backend *new_backend(const tl_gpu *gpu) {
    uint64_t storage = tl_gpu_limit(gpu, TL_LIMIT_STORAGE_SIZE),
             buffer = tl_gpu_limit(gpu, TL_LIMIT_BUFFER_SIZE);
    uint64_t most = storage < buffer ? storage : buffer;
    tli_scene_backend *backend = tl_alloc_zeroed(1, sizeof *backend);
    if (!backend) return NULL;
    backend->buffer_limit = (size_t)(most < INT32_MAX ? most : INT32_MAX) / TLI_MIRROR_PAGE * TLI_MIRROR_PAGE;
    if (tli_sync_init(&backend->sync, backend->buffer_limit)) return backend;
    free_backend(backend);
    return NULL;
}

tli_sync *tli_sync_of(const tl_scene *scene) { return scene->backend ? &scene->backend->sync : NULL; }

static void free_scene(void *resource) {
    tl_scene *scene = resource;
    free_backend(scene->backend);
    tli_model_release(scene);
    tl_free(scene);
}

// The first of the scene's systems to run after TL_READY.
TL_SYSTEM(tl_scene_prepare, write(tl_scene, scene), read(tl_gpu, gpu), write(tl_assets, assets)) {
    scene->is_set_up = true;
    if (!scene->backend) scene->backend = new_backend(gpu);
    if (scene->backend) tli_programs_prune(&scene->backend->renderer.programs, assets);
}

TL_SYSTEM(tl_scene_controls, write(tl_scene, scene), read(tl_input, input)) {
    bool is_taken = false;
    for (size_t i = scene->extensions.count; !is_taken && i-- > 0;) {
        tli_extension_slot slot = scene->extensions.items[i];
        is_taken = slot.type->take_input && slot.type->take_input(slot.state, scene, input);
    }
    if (!is_taken && !scene->has_fixed_camera) tli_camera_follow_mouse(scene, input);
}

TL_SYSTEM(tl_scene_update, world(world)) {
    tl_scene *scene = tl_get_resource(world, tl_scene);
    if (scene && tl_get_resource(world, tl_settings)->transparent) scene->background = (tl_color){0};
    for (size_t i = 0; scene && i < scene->extensions.count; i++) {
        tli_extension_slot slot = scene->extensions.items[i];
        if (slot.type->update) slot.type->update(slot.state, scene, world);
    }
}

static bool start_afresh(tl_scene *scene, tl_gpu *gpu, tl_assets *assets) {
    tli_scene_backend *backend = scene->backend;
    backend->earlier_projections += backend->sync.rebuilder.projections;
    tli_renderer_forget_picture(&backend->renderer, assets);
    tli_sync_release(&backend->sync, gpu, assets);
    tli_model_start_afresh(scene);
    return tli_sync_init(&backend->sync, backend->buffer_limit);
}

// False if a drawable was left out.
static bool sync_scene(tl_scene *scene, tl_gpu *gpu, tl_assets *assets, const tl_frame *frame) {
    tli_scene_backend *backend = scene->backend;
    if (!backend) return false;
    const tli_crew crew = {scene->app, tl_app_worker_count(scene->app)};
    tli_sync_result result = tli_sync_run(&backend->sync, scene, assets, &crew);
    if (result == TLI_NEEDS_FRESH_START && start_afresh(scene, gpu, assets))
        result = tli_sync_run(&backend->sync, scene, assets, &crew);
    tli_model_forget_changes(scene);
    if (tl_frame_active(frame)) tli_renderer_upload(&backend->renderer, &backend->sync.picture, gpu, assets);
    return result == TLI_SYNCED;
}

// No call returns these failures, so a run that nobody watches must not pass over them.
TL_SYSTEM(tl_scene_sync, write(tl_scene, scene), write(tl_gpu, gpu), write(tl_assets, assets),
          read(tl_settings, settings), write(tl_app, app)) {
    if (!sync_scene(scene, gpu, assets, tl_get_resource(app, tl_frame)) && settings->headless &&
        !settings->handle_errors)
        tl_app_fail(app);
}

TL_SYSTEM(tl_scene_draw, write(tl_scene, scene), write(tl_frame, frame), write(tl_gpu, gpu),
          write(tl_assets, assets), read(tl_app, app)) {
    tli_scene_backend *backend = scene->backend;
    if (backend && tl_app_needs_picture(app) && tl_frame_active(frame))
        tli_renderer_draw(&backend->renderer, &backend->sync.picture, scene->background, frame, gpu, assets);
}

void tl_scene_plugin(tl_app *app, const tl_scene_desc *desc) {
    const tl_scene_desc options = desc ? *desc : (tl_scene_desc){0};
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    if (tli_add_sound_plugin) tli_add_sound_plugin(app);
    tl_scene *scene = tl_alloc_zeroed(1, sizeof *scene);
    if (!scene) return;
    scene->world = tl_app_world(app);
    scene->app = app;
    scene->has_fixed_camera = options.fixed_camera;
    scene->projector.scene = scene;
    scene->handles.item_size = sizeof(uint32_t);
    tl_set_camera(scene, NULL);
    if (!options.transparent)
        tl_scene_set_background(scene,
                                tli_color_is_given(options.background) ? options.background : tl_rgb(0));
    if (!tl_adopt_resource(app, tl_scene, scene, .drop = free_scene)) return;

    tl_add_system(app, TL_ASSET_SYNC, tl_scene_prepare, .before = {"tl_assets_sync"});
    tl_add_system(app, TL_PRE_UPDATE, tl_scene_controls);
    tl_add_system(app, TL_POST_UPDATE, tl_scene_update);
    tl_add_system(app, TL_PRE_RENDER, tl_scene_sync);
    tl_add_system(app, TL_RENDER, tl_scene_draw);
}
TL_PLUGIN(tl_scene_plugin);

bool tl_scene_set_background(tl_scene *scene, tl_color color) {
    if (!scene || !tli_color_is_finite(color))
        return tl_fail(TL_ERROR_ARGUMENT,
                       "tl_scene_set_background: the scene is NULL or the colour not finite");
    if (!tli_scene_may_change(scene, __func__)) return false;
    scene->background = color;
    return true;
}

uint64_t tl_scene_count(const tl_scene *scene, tl_scene_counter counter) {
    if (!scene) return 0;
    static const tli_scene_backend NONE_YET;
    const tli_scene_backend *backend = scene->backend ? scene->backend : &NONE_YET;
    const tli_figures *figures = &backend->sync.picture.figures;
    const tli_renderer *renderer = &backend->renderer;
    switch (counter) {
    case TL_SCENE_DRAWABLES: return scene->handles.live;
    case TL_SCENE_PROJECTIONS:
        return scene->projector.projections + backend->sync.rebuilder.projections +
               backend->earlier_projections;
    case TL_SCENE_ENTITIES: return tli_stock_used(&figures->meshes) + tli_stock_used(&figures->lines);
    case TL_SCENE_MESHES: return figures->store.by_key.count;
    case TL_SCENE_DRAW_CALLS: return renderer->draw_calls;
    case TL_SCENE_UPLOADED_BYTES: return renderer->geometry_bytes + renderer->other_bytes;
    case TL_SCENE_GEOMETRY_BYTES: return renderer->geometry_bytes;
    case TL_SCENE_DRAWN_PIXELS: return renderer->drawn_pixels;
    default: return 0;
    }
}
