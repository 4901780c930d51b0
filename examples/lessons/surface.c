// A translucent, checkered bell on axes in space.
#include <math.h>

#include <talus/talus.h>

static tl_vec3 bell(double u, double v, void *user) {
    (void)user;
    return (tl_vec3){(float)u, (float)v, (float)(2.5 * exp(-(u * u + v * v) / 1.5))};
}

TL_SCENE_MAIN(scene) {
    tl_drawable axes = tl_scene_add(scene, tl_axes, .x = {.from = -5, .to = 5}, .y = {.from = -5, .to = 5},
                                    .z = {.from = -3, .to = 3}, .no_numbers = true);
    tl_scene_add(scene, tl_surface, .axes = axes, .function = bell, .u = {-4, 4, 24}, .v = {-4, 4, 24},
                 .fill = tl_rgba(0xF7953D, 0.6f), .checker = tl_rgba(0x55B5EB, 0.6f),
                 .stroke = {TL_GREEN, .width = 0.01f});
    tl_set_camera(scene, &(tl_camera){.turn = 1, .tilt = 1.2f, .field_of_view = 0.4f});
}
