// Completing the square, step by step: formulas that are written, coloured in part, and morphed.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_drawable title = tl_scene_add(scene, tl_text, .text = "Completing the square", .size = 0.6f);
    tl_set_position(scene, title, TL_XY(0, 3));

    tl_drawable start = tl_scene_add(scene, tl_math, .tex = "x^2 - 2x = 3", .size = 0.9f);
    tl_drawable added = tl_scene_add(scene, tl_math, .tex = "x^2 - 2x + 1 = 3 + 1", .size = 0.9f);
    tl_drawable square = tl_scene_add(scene, tl_math, .tex = "(x - 1)^2 = 4", .size = 0.9f);
    tl_drawable roots = tl_scene_add(scene, tl_math, .tex = "x = 1 \\pm \\sqrt{4}", .size = 0.9f);
    double t = tl_draw_on(scene, start, TL_AT(0));
    t = tl_morph_matching(scene, start, added, TL_AT(t));
    t = tl_color_to(scene, tl_part(scene, added, "+ 1"), TL_YELLOW, TL_AT(t));

    const tl_morph_pair sum[] = {{tl_part(scene, added, "3 + 1"), tl_part(scene, square, "4")}};
    t = tl_morph_pairing(scene, added, square, TL_SLICE(sum), TL_AT(t));
    t = tl_morph_matching(scene, square, roots, TL_AT(t + 0.5));

    tl_drawable note =
        tl_scene_add(scene, tl_rich_text, .width = 7,
                     .text = "<b>Two</b> numbers have $4$ as their square, so $x$ is $3$ or $-1$.");
    tl_place_next_to(scene, note, roots, TL_SIDE_BELOW, 0.8f);
    t = tl_stagger(scene, note, tl_fade_in, 0.03, TL_AT(t, .duration = 0.3));
    tl_wait(scene, TL_AT(t));
}
