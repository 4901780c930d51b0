// A narrated lesson of a minute: Heron's way to a square root. The build makes its voice with espeak-ng, and
// puts that beside the program with logo.svg, so run it from there.
#include <math.h>

#include <talus/talus.h>

// Speaks a line with its caption, and returns when the next may start.
static double say(tl_scene *scene, double t, const char *file, const char *line) {
    double end = tl_play_sound(scene, file, TL_AT(t));
    tl_caption(scene, line, tl_between(t, fmax(t, end)));
    return fmax(t, end) + 0.7;
}

static double parabola(double x, void *square) { return x * x - *(const double *)square; }

static double ask(tl_scene *scene) {
    tl_drawable logo = tl_scene_add(scene, tl_svg, .path = "logo.svg", .height = 2.2f);
    tl_drawable title = tl_scene_add(scene, tl_text, .text = "How to find a square root", .size = 0.7f);
    tl_drawable card = tl_group(scene, logo, title);
    tl_arrange(scene, card, .columns = 1, .gap = 0.5f);

    tl_section(scene, "question", 0);
    tl_grow(scene, logo, TL_AT(0, .ease = tl_ease_out_back));
    tl_rotate_by(scene, tl_part(scene, logo, "wheel"), -4 * TL_PI, TL_AT(0, .duration = 5));
    tl_draw_on(scene, title, TL_AT(0.5, .duration = 1.5));
    double t = say(scene, 0.5, "question.wav",
                   "How does a computer find a square root? It guesses, and then it guesses better.");
    return tl_slide_out(scene, card, TL_XY(0, 1), TL_AT(t, .duration = 0.6));
}

static double derive(tl_scene *scene, double t) {
    static double square = 2;
    tl_drawable axes =
        tl_scene_add(scene, tl_axes, .x = {0, 3.2, 1, .length = 5}, .y = {-3, 8, 2, .length = 5.2f});
    tl_set_position(scene, axes, TL_XY(-3.6, 0.7));
    tl_drawable curve = tl_scene_add(scene, tl_plot, .axes = axes, .function = parabola, .user = &square,
                                     .stroke.color = TL_BLUE);
    tl_drawable guess = tl_scene_add(scene, tl_marker, .plot = curve, .x = 3, .color = TL_YELLOW,
                                     .to_x = {TL_GRAY, .dash = 0.1f});
    tl_drawable tangent = tl_scene_add(scene, tl_line, tl_axes_point(scene, axes, 3, 7, 0),
                                       tl_axes_point(scene, axes, 11.0 / 6, 0, 0), .stroke.color = TL_YELLOW);
    const char *steps[] = {"x^2 - a = 0", "x_{n+1} = x_n - \\frac{x_n^2 - a}{2 x_n}",
                           "x_{n+1} = \\frac{x_n^2 + a}{2 x_n}",
                           "x_{n+1} = \\frac{1}{2} \\left( x_n + \\frac{a}{x_n} \\right)"};
    tl_drawable formulas[4];
    for (int i = 0; i < 4; i++) {
        formulas[i] = tl_scene_add(scene, tl_math, .tex = steps[i], .size = 0.56f);
        tl_set_position(scene, formulas[i], TL_XY(3.1, 0.8));
    }

    tl_section(scene, "formula", t);
    tl_draw_on(scene, formulas[0], TL_AT(t));
    tl_draw_on(scene, curve, TL_AT(tl_draw_on(scene, axes, TL_AT(t))));
    tl_fade_in(scene, guess, TL_AT(t + 4));
    t = say(scene, t, "curve.wav", "The root is where this curve crosses zero. Start with any guess.");
    tl_tween(scene, guess, tl_marker, x, 11.0 / 6,
             TL_AT(tl_draw_on(scene, tangent, TL_AT(t, .duration = 2))));
    t = say(scene, t, "tangent.wav", "Slide down the tangent, and you land on a better one.");
    tl_morph_matching(scene, formulas[0], formulas[1], TL_AT(t, .duration = 1.5));
    t = say(
        scene, t, "newton.wav",
        "That is Newton's method. From the guess, take away the height of the curve, divided by its slope.");
    tl_morph_matching(scene, formulas[1], formulas[2], TL_AT(t + 0.5, .duration = 1.5));
    t = say(scene, t, "fraction.wav", "Put both terms over one denominator.");
    double split = tl_morph_matching(scene, formulas[2], formulas[3], TL_AT(t, .duration = 1.5));
    tl_encircle(scene, formulas[3], TL_AT(split + 1, .duration = 2.5));
    t = say(scene, t, "average.wav",
            "Split it again, and it is just an average: of the guess, and the number divided by the guess.");
    t = say(scene, t, "heron.wav", "Heron of Alexandria knew that, two thousand years ago.");
    return tl_fade_out(scene, tl_group(scene, axes, tangent, formulas[3]), TL_AT(t, .duration = 0.5));
}

static double measure(tl_scene *scene, double t) {
    tl_drawable code = tl_scene_add(scene, tl_code, .language = TL_LANGUAGE_C, .background = tl_rgb(0x161A22),
                                    .radius = 0.15f,
                                    .code = "double root(double a) {\n    double x = 3;\n    for (int i = 0; "
                                            "i < 6; i++)\n        x = (x + a / x) / 2;\n    return x;\n}");
    const char *rounds[] = {"1", "2", "3", "4", "5", "6"};
    double digits[6], x = 3;
    for (int i = 0; i < 6; i++) {
        x = (x + 2 / x) / 2;
        digits[i] = -log10(fmax(fabs(x - sqrt(2)), 1e-16));
    }
    tl_drawable chart =
        tl_scene_add(scene, tl_bar_chart, .values = TL_SLICE(digits), .names = TL_SLICE(rounds),
                     .width = 4.5f, .height = 4.2f, .y_title = "correct digits");
    tl_drawable both = tl_group(scene, code, chart);
    tl_arrange(scene, both, .gap = 0.6f);
    tl_set_position(scene, both, TL_XY(0, 0.6));

    tl_section(scene, "code", t);
    tl_type_on(scene, code, TL_AT(t, .duration = 2.5));
    tl_indicate(scene, tl_part_at(scene, code, TL_UNIT_LINE, 3), TL_AT(t + 3));
    t = say(scene, t, "code.wav", "In C, that is one line inside a loop. Six rounds are enough.");
    tl_section(scene, "speed", t);
    tl_stagger(scene, chart, tl_fade_in, 0.6, TL_AT(tl_fade_in(scene, chart, TL_AT(t))));
    t = say(scene, t, "digits.wav",
            "The number of correct digits doubles each time, until there is no room for more.");
    return tl_fade_out(scene, both, TL_AT(t, .duration = 0.5));
}

static void invite(tl_scene *scene, double t) {
    static double square;
    tl_drawable axes =
        tl_scene_add(scene, tl_axes, .x = {0, 3.2, 1, .length = 7}, .y = {-9, 9, 3, .length = 4.6f});
    tl_scene_add(scene, tl_plot, .axes = axes, .function = parabola, .user = &square,
                 .stroke.color = TL_BLUE);
    tl_drawable slider = tl_scene_add(scene, tl_slider, .from = 1, .to = 9, .value = 2, .variable = &square,
                                      .label = "a", .notation = TL_TEX);
    tl_drawable all = tl_group(scene, axes, slider);
    tl_arrange(scene, all, .columns = 1);
    tl_set_position(scene, all, TL_XY(0, 0.8));

    tl_section(scene, "try it", t);
    tl_tween(scene, slider, tl_slider, value, 9, TL_AT(tl_fade_in(scene, all, TL_AT(t)), .duration = 3));
    tl_wait(scene,
            TL_AT(say(scene, t, "slider.wav",
                      "It works for any number. On the page, drag the slider, and watch the root move.")));
}

TL_SCENE_MAIN(scene) { invite(scene, measure(scene, derive(scene, ask(scene)))); }
