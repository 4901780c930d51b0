// A checkered sphere, lit from below.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_scene_add(scene, tl_axes, .x = {.from = -5, .to = 5}, .y = {.from = -5, .to = 5},
                 .z = {.from = -3, .to = 3}, .no_numbers = true);
    tl_scene_add(scene, tl_sphere, .radius = 2, .fill = TL_RED, .checker = tl_rgb(0xB8403C), .cells = 24);
    tl_set_light(scene, &(tl_light){.direction = {1, 0.5f, -1.5f}});
    tl_set_camera(scene, &(tl_camera){.turn = 2.1f, .tilt = 1.3f, .field_of_view = 0.4f});
}
