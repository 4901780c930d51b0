// A second view magnifies whatever a frame is moved over.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    const float shades[] = {1, 4, 2, 6, 8, 0, 3, 1};
    tl_scene_add(scene, tl_heatmap, .values = TL_SLICE(shades), .columns = 4, .height = 7,
                 .high = tl_rgb(0x2E5C7A), .smooth = true);
    tl_drawable dot = tl_scene_add(scene, tl_circle, .radius = 0.08f);
    tl_set_position(scene, dot, TL_XY(-3, 2));
    tl_drawable frame =
        tl_scene_add(scene, tl_rect, .width = 1.5f, .height = 0.5f, .stroke = {TL_PURPLE, .width = 0.03f});
    tl_place(scene, frame, .beside = dot, .side = TL_SIDE_CENTER);
    tl_drawable lens =
        tl_scene_add(scene, tl_view, .of = frame, .width = 4.5f, .height = 1.5f, .stroke.color = TL_RED);
    tl_set_position(scene, lens, TL_XY(3.5, 1.5));
    tl_drawable here = tl_scene_add(scene, tl_text, .text = "This frame", .color = TL_PURPLE, .size = 0.6f);
    tl_drawable there = tl_scene_add(scene, tl_text, .text = "is seen here", .color = TL_RED, .size = 0.6f);
    tl_place(scene, here, .beside = frame, .side = TL_SIDE_BELOW);
    tl_place(scene, there, .beside = lens, .side = TL_SIDE_BELOW);

    tl_slide_in(scene, here, TL_XY(0, 1), TL_AT(0));
    double t = tl_draw_on(scene, frame, TL_AT(0));
    t = tl_grow_from(scene, lens, TL_XY(-3, 2), TL_AT(t));
    t = tl_slide_in(scene, there, TL_XY(0, 1), TL_AT(t));
    tl_fade_out(scene, tl_group(scene, here, there), TL_AT(t));
    tl_tween(scene, frame, tl_rect, height, 1, TL_AT(t));
    t = tl_tween(scene, lens, tl_view, height, 3, TL_AT(t));
    t = tl_scale_by(scene, lens, 1.3f, TL_AT(t));
    t = tl_move_by(scene, frame, TL_XY(0, -3), TL_AT(t));
    t = tl_shrink(scene, lens, TL_AT(t + 0.5));
    tl_draw_off(scene, frame, TL_AT(t));
}
