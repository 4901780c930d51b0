// A point goes round the unit circle, and its height draws the sine.
#include <math.h>

#include <talus/talus.h>

static double sine(double x, void *user) {
    (void)user;
    return sin(x);
}

TL_SCENE_MAIN(scene) {
    const tl_axis_tick ticks[] = {
        {TL_PI, "\\pi"}, {2 * TL_PI, "2\\pi"}, {3 * TL_PI, "3\\pi"}, {4 * TL_PI, "4\\pi"}};
    tl_drawable axes =
        tl_scene_add(scene, tl_axes, .x = {0, 4 * TL_PI, .length = 9}, .y = {.from = -2, .to = 2},
                     .x_ticks = TL_SLICE(ticks), .notation = TL_TEX, .label_size = 0.35f);
    tl_set_position(scene, axes, TL_XY(1.5, 0));
    tl_drawable plot =
        tl_scene_add(scene, tl_plot, .axes = axes, .function = sine, .stroke.color = TL_YELLOW);
    tl_drawable pen = tl_scene_add(scene, tl_marker, .plot = plot, .radius = 0.04f);

    tl_drawable circle = tl_scene_add(scene, tl_circle, .radius = 1, .stroke.color = TL_RED);
    tl_drawable spoke = tl_scene_add(scene, tl_line, .to = {1, 0, 0}, .stroke.color = TL_BLUE);
    tl_drawable dot = tl_scene_add(scene, tl_circle, .radius = 0.08f, .fill = TL_YELLOW);
    tl_set_position(scene, dot, TL_XY(1, 0));
    tl_drawable wheel = tl_group(scene, circle, spoke, dot);
    tl_set_position(scene, wheel, TL_XY(-5.2, 0));
    tl_scene_add(scene, tl_connector, .from = dot, .to = pen, .stroke.width = 0.015f);

    const tl_when steadily = {0, 8, tl_ease_linear};
    tl_rotate_by(scene, wheel, 4 * TL_PI, steadily);
    tl_tween(scene, plot, tl_plot, to, 4 * TL_PI, steadily);
    tl_tween(scene, pen, tl_marker, x, 4 * TL_PI, steadily);
}
