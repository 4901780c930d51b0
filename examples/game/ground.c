// The islands below, as a tile map that repeats as it scrolls.
#include "view.h"

#include <math.h>

enum { PERIOD = 48, COLUMNS = 64, ROWS = 3 * PERIOD, TILE_COUNT = 5 };

static const float CELL = 0.5f, SPEED = 0.6f;

typedef struct {
    tl_drawable map;
} Ground;
TL_PRIVATE_TYPE(Ground);

// tiles.png runs from deep water to forest.
static uint16_t tile_at(int column, int row) {
    float x = 0.3f * (float)column, y = 2 * TL_PI * (float)row / (float)PERIOD;
    float height = sinf(x + 2 * sinf(y)) * cosf(2 * y + 0.4f * x) + 0.45f * sinf(1.7f * x - 5 * y);
    return (uint16_t)fminf(fmaxf(1.6f + 3.2f * height, 1), TILE_COUNT);
}

TL_DEFINE_SYSTEM(make_ground, write(tl_scene, scene), write(tl_assets, assets), commands(cmd)) {
    uint16_t tiles[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) tiles[i] = tile_at(i % COLUMNS, i / COLUMNS % PERIOD);
    tl_texture atlas =
        tl_texture_add(assets, "tiles", &(tl_texture_desc){.path = tl_program_file(assets, "tiles.png")});
    tl_drawable map =
        tl_scene_add(scene, tl_tilemap, .atlas = atlas, .tile_width = 10, .tiles = TL_SLICE(tiles),
                     .columns = COLUMNS, .cell_size = CELL, .pixelated = true);
    tl_set_layer(scene, map, GROUND_LAYER);
    tl_insert_resource(cmd, Ground, map);
}

TL_DEFINE_SYSTEM(scroll_ground, read(tl_time, time), read(Phase, phase), read(Ground, ground),
                 write(tl_scene, scene)) {
    float y = tl_get_position(scene, ground->map).y - (*phase == PAUSED ? 0 : SPEED * time->delta);
    tl_set_position(scene, ground->map, TL_XY(0, remainderf(y, CELL * (float)PERIOD)));
}
