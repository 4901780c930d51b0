// Braces that measure a line: across, and along it.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    const tl_vec3 start = {-3, -1, 0}, end = {2, 1.5f, 0};
    tl_drawable line = tl_scene_add(scene, tl_line, .from = start, .to = end, .stroke.color = TL_ORANGE);
    tl_set_position(scene, tl_scene_add(scene, tl_circle, .radius = 0.08f), start);
    tl_set_position(scene, tl_scene_add(scene, tl_circle, .radius = 0.08f), end);
    tl_scene_add(scene, tl_brace, .of = line, .label = "The run");
    tl_scene_add(scene, tl_brace, .from = end, .to = start, .label = "\\sqrt{a^2 + b^2}", .notation = TL_TEX);
}
