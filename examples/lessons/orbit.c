// The camera circles the scene, and returns.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_scene_add(scene, tl_axes, .x = {.from = -5, .to = 5}, .y = {.from = -5, .to = 5},
                 .z = {.from = -3, .to = 3}, .no_numbers = true);
    tl_scene_add(scene, tl_circle, .radius = 2, .stroke.color = TL_RED);
    tl_camera start = {.turn = 2.1f, .tilt = 1.2f, .field_of_view = 0.4f}, turned = start;
    turned.turn += 0.8f;
    tl_set_camera(scene, &start);

    double t = tl_camera_to(scene, &turned, TL_AT(0, .duration = 2, .ease = tl_ease_linear));
    tl_camera_to(scene, &start, TL_AT(t));
}
