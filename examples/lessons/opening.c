// A title and a formula, a morph, and a grid that is bent by a function.
#include <math.h>

#include <talus/talus.h>

static tl_vec3 ripple(tl_vec3 point, void *user) {
    (void)user;
    return TL_XY(point.x + 0.8f * sinf(point.y), point.y + 0.8f * sinf(point.x));
}

TL_SCENE_MAIN(scene) {
    tl_drawable grid = tl_scene_add(scene, tl_axes, .x = {-9, 9, .step = 1}, .y = {-5, 5, .step = 1},
                                    .grid = TL_BLUE, .no_numbers = true, .no_tips = true);
    tl_drawable title = tl_scene_add(scene, tl_text, .text = "A formula of Gauss", .size = 0.6f);
    tl_drawable formula = tl_scene_add(
        scene, tl_math, .tex = "\\int_{-\\infty}^\\infty e^{-x^2} dx = \\sqrt\\pi", .size = 0.8f);
    tl_arrange(scene, tl_group(scene, title, formula), .columns = 1);
    const char *words[] = {"That was a morph", "Here is a grid", "and here is what\na function makes of it"};
    tl_drawable notes[3];
    for (int i = 0; i < 3; i++) {
        notes[i] = tl_scene_add(scene, tl_text, .text = words[i], .size = 0.6f, .align = TL_ALIGN_LEFT);
        tl_place(scene, notes[i], .side = TL_SIDE_ABOVE_LEFT, .gap = 0.5f);
    }

    tl_draw_on(scene, title, TL_AT(0));
    double t = tl_slide_in(scene, formula, TL_XY(0, -1), TL_AT(0));
    tl_morph(scene, title, notes[0], TL_AT(t + 1));
    t = tl_stagger(scene, formula, tl_shrink, 0.05, TL_AT(t + 1));
    tl_fade_out(scene, notes[0], TL_AT(t));
    tl_slide_in(scene, notes[1], TL_XY(0, 1), TL_AT(t));
    t = tl_draw_on(scene, grid, TL_AT(t, .duration = 2));
    t = tl_warp(scene, grid, ripple, NULL, TL_AT(t, .duration = 3));
    tl_morph(scene, notes[1], notes[2], TL_AT(t));
}
