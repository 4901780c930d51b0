// What the files of the view plugin share.
#pragma once

#include "game.h"

enum { SKY_LAYER = -1, SPRITE_LAYER, SPARK_LAYER, BORDER_LAYER, HUD_LAYER };

// A component that shows its entity, and leaves the scene with it.
typedef struct {
    tl_scene *scene;
    tl_drawable drawable;
} Shown;

void drop_shown(void *value);
TL_TYPE(Shown, .drop = drop_shown);

typedef struct {
    tl_texture texture;
} Sheet;
TL_TYPE(Sheet);

// One of the two frames of a species' sprite.
tl_image sprite_of(const Sheet *sheet, Species species, uint32_t frame);

tl_drawable place(tl_scene *scene, tl_drawable drawable, float x, float y, int32_t layer);

// controls.c
TL_DECLARE_SYSTEM(read_controls);
// hud.c
TL_DECLARE_SYSTEM(make_hud);
TL_DECLARE_SYSTEM(update_hud);
// sky.c
TL_DECLARE_SYSTEM(make_sky);
TL_DECLARE_SYSTEM(scroll_stars);
