// Two plots with their labels, on axes with chosen ticks.
#include <math.h>

#include <talus/talus.h>

static double sine(double x, void *user) {
    (void)user;
    return sin(x);
}

static double cosine(double x, void *user) {
    (void)user;
    return cos(x);
}

TL_SCENE_MAIN(scene) {
    const tl_axis_tick ticks[] = {
        {-2 * TL_PI, "-2\\pi"}, {-TL_PI, "-\\pi"}, {TL_PI, "\\pi"}, {2 * TL_PI, "2\\pi"}};
    tl_drawable axes = tl_scene_add(scene, tl_axes, .x = {-9, 9, .step = 1, .length = 11},
                                    .y = {-1.5, 1.5, .step = 1, .length = 6}, .x_ticks = TL_SLICE(ticks),
                                    .x_title = "x", .y_title = "y", .notation = TL_TEX, .label_size = 0.35f,
                                    .stroke.color = TL_GREEN, .no_tips = true);
    tl_drawable first = tl_scene_add(scene, tl_plot, .axes = axes, .function = sine, .stroke.color = TL_BLUE);
    tl_drawable second =
        tl_scene_add(scene, tl_plot, .axes = axes, .function = cosine, .stroke.color = TL_RED);
    tl_scene_add(scene, tl_marker, .plot = first, .x = -1.5 * TL_PI, .no_dot = true, .color = TL_BLUE,
                 .label = "\\sin x", .notation = TL_TEX, .side = TL_SIDE_ABOVE);
    tl_scene_add(scene, tl_marker, .plot = second, .x = TL_PI, .no_dot = true, .color = TL_RED,
                 .label = "\\cos x", .notation = TL_TEX, .side = TL_SIDE_BELOW);
    tl_scene_add(scene, tl_marker, .plot = second, .x = 2 * TL_PI, .to_x.color = TL_YELLOW,
                 .label = "x = 2\\pi", .notation = TL_TEX, .side = TL_SIDE_ABOVE);
}
