// A vector on a plane, with both ends labelled.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_scene_add(scene, tl_axes, .x = {-8, 8, .step = 1}, .y = {-4, 4, .step = 1}, .grid = TL_TEAL,
                 .no_numbers = true, .no_tips = true);
    tl_drawable dot = tl_scene_add(scene, tl_circle, .radius = 0.1f);
    tl_drawable arrow = tl_scene_add(scene, tl_arrow, .to = {3, 2, 0}, .stroke.width = 0.07f);
    tl_drawable tail = tl_scene_add(scene, tl_text, .text = "(0, 0)", .size = 0.5f);
    tl_drawable tip = tl_scene_add(scene, tl_text, .text = "(3, 2)", .size = 0.5f);
    tl_place(scene, tail, .beside = dot, .side = TL_SIDE_BELOW_LEFT, .gap = 0.05f);
    tl_place(scene, tip, .beside = arrow, .side = TL_SIDE_ABOVE_RIGHT, .gap = 0.1f);
}
