// A picture made from an array of numbers, in a frame.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    enum { SIDE = 128 };
    float shades[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) shades[i] = (float)(i % SIDE);
    tl_drawable image = tl_scene_add(scene, tl_heatmap, .values = TL_SLICE(shades), .columns = SIDE);
    tl_scene_add(scene, tl_surround, .around = image, .stroke.color = TL_GREEN);
}
