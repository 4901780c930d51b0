#include "scenes.h"

#include <math.h>
#include <stdlib.h>

static double wave(double x, void *user) {
    (void)user;
    return sin(x);
}

void compose_explainer(tl_scene *scene) {
    const tl_color red = tl_rgb(0xFC6255);
    tl_drawable title = tl_scene_add(scene, tl_text, .text = "A sine wave", .size = 0.67f);
    tl_drawable axes =
        tl_scene_add(scene, tl_axes, .x = {-6, 6, .step = 1}, .y = {-2, 2, .step = 1}, .no_numbers = true);
    tl_drawable curve =
        tl_scene_add(scene, tl_plot, wave, .from = -6, .to = 6, .stroke.color = tl_rgb(0x58C4DD));
    tl_drawable dot = tl_scene_add(scene, tl_circle, .radius = 0.08f, .fill = tl_rgb(0xFFFF00));
    tl_drawable square =
        tl_scene_add(scene, tl_rect, 1, 1, .fill = tl_rgba(0xFFFFFF, 0.5f), .stroke.width = 0.04f);
    tl_drawable circle = tl_scene_add(scene, tl_circle, 0.5f, tl_rgba(0xFC6255, 0.5f), .stroke.color = red);
    tl_set_position(scene, title, (tl_vec3){0, 3, 0});
    tl_set_position(scene, square, (tl_vec3){0, -2.5f, 0});
    tl_set_position(scene, circle, (tl_vec3){0, -2.5f, 0});

    tl_fade_in(scene, title, (tl_when){.at = 0});
    tl_draw_on(scene, axes, (tl_when){.at = 0});
    tl_draw_on(scene, curve, (tl_when){.at = 1});
    tl_show(scene, dot, (tl_when){.at = 2});
    tl_move_along(scene, dot, curve, (tl_when){.at = 2, .duration = 2});
    tl_show(scene, square, (tl_when){.at = 4});
    tl_morph(scene, square, circle, (tl_when){.at = 4});
}

static tl_vec3 anywhere(unsigned short seed[3]) {
    float x = (float)(14 * erand48(seed) - 7);
    return (tl_vec3){x, (float)(8 * erand48(seed) - 4), 0};
}

void compose_swarm(tl_scene *scene) {
    unsigned short seed[3] = {1};
    for (int i = 0; i < 2000; i++) {
        tl_drawable circle =
            tl_scene_add(scene, tl_circle, 0.05f, tl_rgba(0x58C4DD, 0.5f), .stroke.width = 0.01f);
        tl_set_position(scene, circle, anywhere(seed));
        tl_move_to(scene, circle, anywhere(seed), (tl_when){.duration = 2});
    }
}

void compose_lesson(tl_scene *scene) {
    static const char *const STEPS[] = {
        "a x^2 + b x + c = 0",
        "x^2 + \\frac{b}{a} x = - \\frac{c}{a}",
        "\\left(x + \\frac{b}{2a}\\right)^2 = \\frac{b^2 - 4ac}{4a^2}",
        "x + \\frac{b}{2a} = \\pm \\frac{\\sqrt{b^2 - 4ac}}{2a}",
        "x = \\frac{-b \\pm \\sqrt{b^2 - 4ac}}{2a}",
    };
    static const char *const NOTES[] = {"Start from any quadratic", "Divide by a, and move c",
                                        "Complete the square", "Take the square root", "Move the last term"};
    tl_drawable title = tl_scene_add(scene, tl_text, .text = "The quadratic formula", .size = 0.67f);
    tl_set_position(scene, title, TL_XY(0, 3));
    double t = tl_draw_on(scene, title, TL_AT(0));

    tl_drawable formula = {0}, note = {0};
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
        tl_drawable next_formula = tl_scene_add(scene, tl_math, .tex = STEPS[i], .size = 0.5f);
        tl_drawable next_note = tl_scene_add(scene, tl_text, .text = NOTES[i], .size = 0.67f);
        tl_set_position(scene, next_note, TL_XY(0, -2));
        if (i == 0) {
            tl_draw_on(scene, next_formula, TL_AT(t));
            t = tl_draw_on(scene, next_note, TL_AT(t));
        } else {
            tl_morph_matching(scene, formula, next_formula, TL_AT(t));
            t = tl_morph_matching(scene, note, next_note, TL_AT(t));
        }
        formula = next_formula;
        note = next_note;
    }
}
