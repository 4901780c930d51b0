// Apart, so that a lesson which names no picture does not link the decoders.
#include "scene/lesson/lesson.h"

tl_texture tl_scene_texture(tl_scene *scene, const char *path) {
    tl_assets *assets = tli_assets_for_file(scene, path, __func__);
    if (!assets) return (tl_texture){0};
    tl_texture texture = tl_asset_find(assets, tl_texture, path);
    if (!texture.asset.id)
        texture = tl_texture_add(assets, path, &(tl_texture_desc){.path = path, .mips = TL_ALL_MIPS});
    tli_lesson_use_file(scene, texture.asset);
    return texture;
}
