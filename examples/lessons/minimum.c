// A point slides down a plot to its lowest value.
#include <talus/talus.h>

static double bowl(double x, void *user) {
    (void)user;
    return 1.4 * (x - 6) * (x - 6) + 5;
}

TL_SCENE_MAIN(scene) {
    tl_drawable axes = tl_scene_add(scene, tl_axes, .x = {0, 10, .length = 11}, .y = {0, 60, .length = 6},
                                    .x_title = "x", .y_title = "f(x)", .notation = TL_TEX, .no_tips = true);
    tl_drawable plot = tl_scene_add(scene, tl_plot, .axes = axes, .function = bowl, .stroke.color = TL_PINK);
    tl_drawable point = tl_scene_add(scene, tl_marker, .plot = plot, .x = 0, .radius = 0.12f);
    tl_tween(scene, point, tl_marker, x, 6, TL_AT(0, .duration = 2));
}
