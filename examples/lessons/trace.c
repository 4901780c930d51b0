// A dot leaves a trace of where it has been.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_drawable dot = tl_scene_add(scene, tl_circle, .radius = 0.12f);
    tl_scene_add(scene, tl_trace, .of = dot, .stroke.color = TL_YELLOW);

    double t = tl_orbit(scene, dot, TL_XY(1.5, 0), TL_PI, TL_AT(0, .duration = 2));
    t = tl_move_by(scene, dot, TL_XY(0, 2), TL_AT(t));
    tl_move_by(scene, dot, TL_XY(-2, 0), TL_AT(t));
}
