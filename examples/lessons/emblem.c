// An emblem of three shapes and a letter, centred as one group.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_scene_set_background(scene, tl_rgb(0xF3EDE2));
    const tl_vec2 corners[] = {{0, -1.2f}, {3, -1.2f}, {1.5f, 1.4f}};
    tl_drawable peak = tl_scene_add(scene, tl_polygon, .points = TL_SLICE(corners), .fill = tl_rgb(0xC8553D));
    tl_drawable block = tl_scene_add(scene, tl_rect, .width = 2, .height = 2, .fill = tl_rgb(0x33658A));
    tl_drawable sun = tl_scene_add(scene, tl_circle, .radius = 0.9f, .fill = tl_rgb(0xF6AE2D));
    tl_drawable letter =
        tl_scene_add(scene, tl_math, .tex = "\\mathbb{T}", .size = 4, .color = tl_rgb(0x2B2D42));
    tl_set_position(scene, sun, TL_XY(-0.9, 1));
    tl_place(scene, letter, .beside = sun, .side = TL_SIDE_LEFT, .align = TL_LINE_UP_TOPS);
    tl_place(scene, tl_group(scene, peak, block, sun, letter), .side = TL_SIDE_CENTER);
}
