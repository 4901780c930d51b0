// An angle's mark and its label follow a line that turns.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_drawable ground = tl_scene_add(scene, tl_line, .to = {3, 0, 0});
    tl_drawable hand = tl_scene_copy(scene, ground);
    tl_set_angle(scene, hand, 2);
    tl_drawable angle = tl_scene_add(scene, tl_angle, .first = ground, .second = hand, .radius = 0.8f,
                                     .label = "\\theta", .notation = TL_TEX, .label_size = 0.6f);

    double t = tl_rotate_by(scene, hand, -1.3f, TL_AT(0.5));
    t = tl_rotate_by(scene, hand, 2.4f, TL_AT(t));
    t = tl_color_to(scene, tl_part(scene, angle, "label"), TL_RED, TL_AT(t, .duration = 0.5));
    tl_rotate_by(scene, hand, 2.9f, TL_AT(t));
}
