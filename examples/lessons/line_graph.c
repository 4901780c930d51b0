// Measurements joined by lines: water cools, freezes, and cools again.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_drawable axes = tl_scene_add(scene, tl_axes, .x = {0, 50, .step = 5, .length = 9},
                                    .y = {-15, 30, .step = 5, .length = 6}, .x_title = "$\\Delta Q$ in kJ",
                                    .y_title = "$T$ in °C", .notation = TL_MARKUP, .no_tips = true);
    const tl_vec2 readings[] = {{0, 25}, {10.5f, 0}, {43.9f, 0}, {46, -10}};
    tl_scene_add(scene, tl_scatter, .axes = axes, .points = TL_SLICE(readings), .radius = 0.08f,
                 .stroke.color = TL_YELLOW);
}
