// A row of dots moves so that its red one lands on a target.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_drawable target = tl_scene_add(scene, tl_circle, .radius = 0.3f, .stroke.color = TL_YELLOW);
    tl_set_position(scene, target, TL_XY(4, 2.5));
    tl_drawable dots[4];
    for (int i = 0; i < 4; i++)
        dots[i] = tl_scene_add(scene, tl_circle, .radius = 0.15f, .fill = i == 2 ? TL_RED : TL_WHITE);
    tl_drawable row = tl_group_of(scene, TL_SLICE(dots));
    tl_arrange(scene, row, .gap = 1);

    tl_move_beside(scene, row, &(tl_place_desc){.beside = target, .side = TL_SIDE_CENTER, .by = dots[2]},
                   TL_AT(0));
}
