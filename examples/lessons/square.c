// A square moves, changes colour, shrinks and turns.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_drawable square = tl_scene_add(scene, tl_rect, .width = 3, .height = 3, .fill = TL_BLUE);
    double t = tl_move_by(scene, square, TL_XY(-2, 0), TL_AT(0));
    t = tl_color_to(scene, square, TL_ORANGE, TL_AT(t));
    t = tl_scale_by(scene, square, 0.4f, TL_AT(t));
    tl_rotate_by(scene, square, 0.5f, TL_AT(t));
}
