// The camera sways in a small loop, which brings out the depth.
#include <math.h>

#include <talus/talus.h>

static void sway(tl_scene *scene, double time, void *user) {
    (void)user;
    float phase = 2 * (float)time;
    tl_set_camera(scene, &(tl_camera){.turn = 2.1f + 0.2f * sinf(phase),
                                      .tilt = 1.1f + 0.1f * cosf(phase),
                                      .field_of_view = 0.4f});
}

TL_SCENE_MAIN(scene) {
    tl_scene_add(scene, tl_axes, .x = {.from = -5, .to = 5}, .y = {.from = -5, .to = 5},
                 .z = {.from = -3, .to = 3}, .no_numbers = true);
    tl_scene_add(scene, tl_circle, .radius = 2, .stroke.color = TL_RED);
    tl_update_during(scene, sway, NULL, TL_AT(0, .duration = TL_PI));
}
