// A dot runs round a circle, and then swings about a point.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_drawable circle = tl_scene_add(scene, tl_circle, .radius = 1.5f, .stroke.color = TL_BLUE);
    tl_drawable dot = tl_scene_add(scene, tl_circle, .radius = 0.12f);
    tl_scene_add(scene, tl_line, .from = {4, 0, 0}, .to = {6, 0, 0});

    double t = tl_grow(scene, circle, TL_AT(0));
    t = tl_move_to(scene, dot, TL_XY(1.5, 0), TL_AT(t));
    t = tl_move_along(scene, dot, circle, TL_AT(t, .duration = 2, .ease = tl_ease_linear));
    tl_orbit(scene, dot, TL_XY(2.75, 0), 2 * TL_PI, TL_AT(t, .duration = 2));
}
