// A line stays between two dots as they move.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_drawable blue = tl_scene_add(scene, tl_circle, .radius = 0.15f, .fill = TL_BLUE);
    tl_drawable green = tl_scene_add(scene, tl_circle, .radius = 0.15f, .fill = TL_GREEN);
    tl_arrange(scene, tl_group(scene, blue, green), .gap = 1.5f);
    tl_scene_add(scene, tl_connector, .from = blue, .to = green, .stroke.color = TL_RED);

    double t = tl_move_by(scene, blue, TL_XY(6, 0), TL_AT(0));
    tl_move_by(scene, green, TL_XY(0, 3), TL_AT(t));
}
