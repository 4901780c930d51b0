// A bar chart, and logarithmic and polar axes, arranged in a row and fitted to the frame.
#include <math.h>

#include <talus/talus.h>

static double doubling(double x, void *user) {
    (void)user;
    return pow(2, x);
}

static double rose(double x, void *user) {
    (void)user;
    return cos(2 * x);
}

TL_SCENE_MAIN(scene) {
    const double sales[] = {4, 7, -2, 9};
    const char *seasons[] = {"spring", "summer", "autumn", "winter"};
    const tl_color colors[] = {TL_GREEN, TL_YELLOW, TL_ORANGE, TL_BLUE};
    tl_drawable bars = tl_scene_add(scene, tl_bar_chart, .values = TL_SLICE(sales),
                                    .names = TL_SLICE(seasons), .colors = TL_SLICE(colors), .width = 5);

    tl_drawable growth = tl_scene_add(scene, tl_axes, .x = {0, 20, .length = 4},
                                      .y = {1, 1e6, .length = 5, .logarithmic = true});
    tl_scene_add(scene, tl_plot, .axes = growth, .function = doubling, .stroke.color = TL_RED);
    const tl_legend_entry entries[] = {{"2^x", TL_RED, TL_SWATCH_LINE}};
    tl_drawable legend = tl_scene_add(scene, tl_legend, .entries = TL_SLICE(entries), .notation = TL_TEX,
                                      .stroke.width = 0.01f);
    tl_set_parent(scene, legend, growth);
    tl_place(scene, legend, .beside = growth, .side = TL_SIDE_RIGHT, .inside = true);

    tl_drawable compass = tl_scene_add(scene, tl_axes, .polar = true, .y = {0, 1, .step = 0.5, .length = 4});
    tl_scene_add(scene, tl_plot, .axes = compass, .function = rose, .stroke.color = TL_PINK);

    tl_drawable all = tl_group(scene, bars, growth, compass);
    tl_arrange(scene, all, .gap = 0.6f);
    tl_fit(scene, all, 13.5f, 7.5f);
}
