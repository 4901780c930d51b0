// A rectangle keeps its area as its corner runs along a hyperbola.
#include <talus/talus.h>

static double hyperbola(double x, void *user) {
    (void)user;
    return 20 / x;
}

TL_SCENE_MAIN(scene) {
    const tl_axis range = {0, 10, .length = 6};
    tl_drawable axes = tl_scene_add(scene, tl_axes, .x = range, .y = range, .no_tips = true);
    tl_drawable plot =
        tl_scene_add(scene, tl_plot, .axes = axes, .function = hyperbola, .stroke.color = TL_YELLOW);
    const tl_stroke edge = {TL_YELLOW, .width = 0.02f};
    tl_drawable corner = tl_scene_add(scene, tl_marker, .plot = plot, .x = 4, .box = tl_rgba(0x55B5EB, 0.5f),
                                      .to_x = edge, .to_y = edge);

    double t = tl_draw_on(scene, corner, TL_AT(0));
    t = tl_tween(scene, corner, tl_marker, x, 10, TL_AT(t));
    t = tl_tween(scene, corner, tl_marker, x, 2, TL_AT(t));
    tl_tween(scene, corner, tl_marker, x, 4, TL_AT(t));
}
