// The four ways to combine two shapes.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    const tl_stroke rim = {.width = 0.06f};
    tl_drawable left = tl_scene_add(scene, tl_ellipse, .width = 3.6f, .height = 4.6f,
                                    .fill = tl_rgba(0x55B5EB, 0.5f), .stroke = rim);
    tl_drawable right = tl_scene_copy(scene, left);
    tl_scene_edit(scene, right, tl_ellipse, fill, tl_rgba(0xF2615C, 0.5f));
    tl_set_position(scene, left, TL_XY(-4, 0));
    tl_set_position(scene, right, TL_XY(-2, 0));
    tl_drawable pair = tl_group(scene, left, right);
    tl_drawable title = tl_scene_add(scene, tl_rich_text, .text = "<u>Two sets</u>", .size = 0.6f);
    tl_place(scene, title, .beside = pair, .side = TL_SIDE_ABOVE);
    double t = tl_fade_in(scene, tl_group(scene, pair, title), TL_AT(0));

    const char *names[] = {"union", "intersection", "difference", "exclusive or"};
    const tl_color colors[] = {TL_ORANGE, TL_GREEN, TL_PINK, TL_YELLOW};
    for (int i = 0; i < 4; i++) {
        tl_drawable result =
            tl_scene_add_combined(scene, left, (tl_combine_op)i, right, &(tl_style){.fill = colors[i]});
        tl_show(scene, result, TL_AT(t));
        tl_scale_by(scene, result, 0.35f, TL_AT(t));
        t = tl_move_to(scene, result, TL_XY(i % 2 ? 6 : 3.5, i < 2 ? 1.5 : -2), TL_AT(t));
        tl_drawable name = tl_scene_add(scene, tl_text, .text = names[i], .size = 0.35f);
        tl_place(scene, name, .beside = result, .side = TL_SIDE_ABOVE, .at = t);
        t = tl_fade_in(scene, name, TL_AT(t, .duration = 0.5));
    }
}
