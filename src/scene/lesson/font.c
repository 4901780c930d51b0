// Apart, so that a lesson which names no font does not link HarfBuzz for it.
#include "scene/lesson/lesson.h"

tl_font tl_scene_font(tl_scene *scene, const char *path) {
    tl_assets *assets = tli_assets_for_file(scene, path, __func__);
    if (!assets) return (tl_font){0};
    tl_font font = tl_asset_find(assets, tl_font, path);
    if (!font.asset.id) font = tl_font_add(assets, path, &(tl_font_desc){.path = path});
    tli_lesson_use_file(scene, font.asset);
    return font;
}
