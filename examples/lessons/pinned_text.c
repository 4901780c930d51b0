// A title stays in the corner of the frame, over axes in space.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_scene_add(scene, tl_axes, .x = {.from = -5, .to = 5}, .y = {.from = -5, .to = 5},
                 .z = {.from = -3, .to = 3}, .no_numbers = true);
    tl_set_camera(scene, &(tl_camera){.turn = 0.8f, .tilt = 1.3f, .field_of_view = 0.4f});
    tl_drawable title = tl_scene_add(scene, tl_text, .text = "Fixed in the frame", .size = 0.6f);
    tl_set_pinned(scene, title, true);
    tl_place(scene, title, .side = TL_SIDE_ABOVE_LEFT, .gap = 0.5f);
}
