// Two updaters, each for its own stretch of time, turn a hand out and back.
#include <talus/talus.h>

static void turn_out(tl_scene *scene, double time, void *hand) {
    tl_set_angle(scene, *(tl_drawable *)hand, (float)time);
}

static void turn_back(tl_scene *scene, double time, void *hand) {
    tl_set_angle(scene, *(tl_drawable *)hand, 2 - (float)time);
}

TL_SCENE_MAIN(scene) {
    tl_scene_add(scene, tl_line, .to = {-3, 0, 0});
    static tl_drawable hand;
    hand = tl_scene_add(scene, tl_line, .to = {-3, 0, 0}, .stroke.color = TL_YELLOW);
    double t = tl_update_during(scene, turn_out, &hand, TL_AT(0, .duration = 2));
    tl_update_during(scene, turn_back, &hand, TL_AT(t + 0.5, .duration = 2));
}
