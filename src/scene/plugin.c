// The scene as a resource, its systems and its counters.
#undef TL__UNLISTED
#include <talus/graphics.h>

#include "scene/backend/backend.h"
#include "scene/color.h"

static void free_scene(void *resource) {
    tl_scene *scene = resource;
    tli_model_release(scene);
    tli_backend_free(scene->backend);
    tl_free(scene);
}

TL_SYSTEM(tl_scene_prepare, write(tl_scene, scene), read(tl_gpu, gpu), write(tl_assets, assets)) {
    if (!scene->backend) scene->backend = tli_backend_new(gpu);
    if (scene->backend) tli_programs_prepare(&scene->backend->programs, assets);
}

TL_SYSTEM(tl_scene_controls, write(tl_scene, scene), read(tl_input, input)) {
    tli_camera_follow_mouse(scene, input);
}

TL_SYSTEM(tl_scene_update, world(world)) {
    tl_scene *scene = tl_get_resource(world, tl_scene);
    for (size_t i = 0; scene && i < scene->extensions.count; i++) {
        tli_extension_slot slot = scene->extensions.items[i];
        if (slot.type->update) slot.type->update(slot.state, scene, world);
    }
}

// No call returns these failures, so a run that nobody watches must not pass over them.
TL_SYSTEM(tl_scene_sync, write(tl_scene, scene), write(tl_gpu, gpu), write(tl_assets, assets),
          read(tl_settings, settings), write(tl_app, app)) {
    if (!tli_backend_sync(scene, gpu, assets) && settings->headless && !settings->handle_errors)
        tl_app_fail(app);
}

TL_SYSTEM(tl_scene_draw, write(tl_scene, scene), write(tl_frame, frame), write(tl_assets, assets),
          read(tl_app, app)) {
    if (tl_app_needs_picture(app)) tli_backend_draw(scene, frame, assets);
}

void tl_scene_plugin(tl_app *app, const tl_scene_desc *desc) {
    const tl_scene_desc options = desc ? *desc : (tl_scene_desc){0};
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    tl_scene *scene = tl_alloc_zeroed(1, sizeof *scene);
    if (!scene) return;
    scene->world = tl_app_world(app);
    scene->nodes.item_size = sizeof(tli_node);
    tl_set_camera(scene, NULL);
    if (!options.transparent)
        tl_scene_set_background(scene,
                                tli_color_is_given(options.background) ? options.background : tl_rgb(0));
    if (!tl_adopt_resource(app, tl_scene, scene, .drop = free_scene)) return;

    tl_add_system(app, TL_ASSET_SYNC, tl_scene_prepare, .before = {"tl_assets_sync"});
    if (!options.fixed_camera) tl_add_system(app, TL_PRE_UPDATE, tl_scene_controls);
    tl_add_system(app, TL_POST_UPDATE, tl_scene_update);
    tl_add_system(app, TL_PRE_RENDER, tl_scene_sync);
    tl_add_system(app, TL_RENDER, tl_scene_draw);
}

bool tl_scene_set_background(tl_scene *scene, tl_color color) {
    if (!scene || !tli_color_is_finite(color))
        return tl_fail(TL_ERROR_ARGUMENT,
                       "tl_scene_set_background: the scene is NULL or the colour not finite");
    scene->background = color;
    return true;
}

uint64_t tl_scene_count(const tl_scene *scene, tl_scene_counter counter) {
    if (!scene) return 0;
    const tli_backend *backend = scene->backend;
    switch (counter) {
    case TL_SCENE_DRAWABLES: return scene->nodes.live;
    case TL_SCENE_PROJECTIONS: return scene->projections;
    case TL_SCENE_ENTITIES: return backend ? tl_world_count(backend->world) : 0;
    case TL_SCENE_MESHES: return backend ? backend->store.by_key.count : 0;
    case TL_SCENE_DRAW_CALLS: return backend ? backend->draw_calls : 0;
    case TL_SCENE_UPLOADED_BYTES: return backend ? backend->geometry_bytes + backend->other_bytes : 0;
    case TL_SCENE_GEOMETRY_BYTES: return backend ? backend->geometry_bytes : 0;
    case TL_SCENE_DRAWN_PIXELS: return backend ? backend->drawn_pixels : 0;
    default: return 0;
    }
}
