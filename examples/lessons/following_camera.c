// The camera closes in on a dot, follows it along a plot, and eases back.
#include <math.h>

#include <talus/talus.h>

static double wave(double x, void *user) {
    (void)user;
    return sin(x);
}

TL_SCENE_MAIN(scene) {
    tl_drawable axes = tl_scene_add(scene, tl_axes, .x = {-1, 10, .length = 12}, .y = {-2, 4, .length = 6});
    tl_drawable plot = tl_scene_add(scene, tl_plot, .axes = axes, .function = wave, .to = 3 * TL_PI,
                                    .stroke.color = TL_BLUE);
    tl_scene_add(scene, tl_marker, .plot = plot, .x = 0);
    tl_scene_add(scene, tl_marker, .plot = plot, .x = 3 * TL_PI);
    tl_drawable dot = tl_scene_add(scene, tl_circle, .radius = 0.1f, .fill = TL_ORANGE);
    tl_set_position(scene, dot, tl_axes_point(scene, axes, 0, 0, 0));

    double t = tl_camera_follow(scene, dot, &(tl_camera){.height = 4}, TL_AT(0));
    t = tl_move_along(scene, dot, plot, TL_AT(t, .duration = 2, .ease = tl_ease_linear));
    tl_camera_to(scene, NULL, TL_AT(t));
}
