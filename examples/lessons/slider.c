// A slider sets the friction of a pendulum, whose flow is a vector field. Drag it in a window.
#include <math.h>

#include <talus/talus.h>

static tl_vec2 flow(double angle, double speed, void *friction) {
    return (tl_vec2){(float)speed, (float)(-sin(angle) - *(double *)friction * speed)};
}

TL_SCENE_MAIN(scene) {
    static double friction;
    tl_drawable axes = tl_scene_add(scene, tl_axes, .x = {.from = -6, .to = 6},
                                    .y = {.from = -2.5, .to = 2.5}, .no_numbers = true);
    tl_scene_add(scene, tl_vector_field, .axes = axes, .function = flow, .user = &friction,
                 .same_length = true, .stroke.color = TL_BLUE, .strong = TL_RED);
    tl_drawable slider = tl_scene_add(scene, tl_slider, .to = 2, .variable = &friction, .label = "friction");
    tl_place(scene, slider, .side = TL_SIDE_BELOW);
    tl_tween(scene, slider, tl_slider, value, 1.5, TL_AT(0, .duration = 2));
}
