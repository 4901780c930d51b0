// Riemann bars under one plot, and the area between it and another.
#include <talus/talus.h>

static double hill(double x, void *user) {
    (void)user;
    return x * (4.5 - x);
}

static double valley(double x, void *user) {
    (void)user;
    return 1 + 0.6 * (x - 2.4) * (x - 2.4);
}

TL_SCENE_MAIN(scene) {
    const tl_axis_tick ends[] = {{.at = 2}, {.at = 3}};
    tl_drawable axes =
        tl_scene_add(scene, tl_axes, .x = {0, 5, .step = 1, .length = 11}, .y = {0, 6, .length = 6},
                     .x_ticks = TL_SLICE(ends), .x_title = "x", .y_title = "y", .no_tips = true);
    tl_drawable upper = tl_scene_add(scene, tl_plot, .axes = axes, .function = hill, .stroke.color = TL_BLUE);
    tl_drawable lower =
        tl_scene_add(scene, tl_plot, .axes = axes, .function = valley, .stroke.color = TL_GREEN);
    tl_scene_add(scene, tl_riemann, .plot = upper, .from = 0.2, .to = 1.2, .step = 0.1);
    tl_scene_add(scene, tl_area, .plot = upper, .other = lower, .from = 2, .to = 3,
                 .fill = tl_rgba(0xFFFFFF, 0.3f));
    for (int i = 0; i < 2; i++)
        tl_scene_add(scene, tl_marker, .plot = upper, .x = ends[i].at, .no_dot = true,
                     .to_x.color = TL_YELLOW);
}
