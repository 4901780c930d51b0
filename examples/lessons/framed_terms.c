// A frame goes from one term of a formula to the next.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_drawable rule = tl_scene_add(scene, tl_math, .tex = "\\int u\\,dv = uv - \\int v\\,du", .size = 1);
    tl_drawable first = tl_scene_add(scene, tl_surround, .around = tl_part(scene, rule, "uv"));
    tl_drawable second = tl_scene_add(scene, tl_surround, .around = tl_part(scene, rule, "\\int v\\,du"));

    double t = tl_draw_on(scene, rule, TL_AT(0));
    t = tl_draw_on(scene, first, TL_AT(t));
    tl_morph(scene, first, second, TL_AT(t + 0.5));
}
