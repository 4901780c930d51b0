// A lesson that measures a word in a font which has to be fetched, and puts a red disc after it.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    tl_font font = tl_scene_font(scene, "assets/mono.ttf");
    tl_drawable words = tl_scene_add(scene, tl_text, .text = "iiii iiii", .size = 1, .fonts = {font});
    tl_drawable disc = tl_scene_add(scene, tl_circle, .radius = 0.5f, .fill = tl_rgb(0xC03020));
    tl_place_next_to(scene, disc, tl_part_at(scene, words, TL_UNIT_WORD, 1), TL_SIDE_RIGHT, 1);
}
