// What the files that draw share.
#pragma once

#include "game.h"

enum { GROUND_LAYER = -1, SPRITE_LAYER, SPARK_LAYER, HUD_LAYER, MENU_LAYER };

// One of the two frames of a species' sprite.
tl_image sprite_of(const tl_assets *assets, Species species, uint32_t frame);

// controls.c
TL_DECLARE_SYSTEM(read_controls);
// ground.c
TL_DECLARE_SYSTEM(make_ground);
TL_DECLARE_SYSTEM(scroll_ground);
// hud.c
TL_DECLARE_SYSTEM(make_hud);
TL_DECLARE_SYSTEM(update_hud);
// bursts.c
TL_DECLARE_SYSTEM(load_sounds);
TL_DECLARE_SYSTEM(play_sounds);
TL_DECLARE_SYSTEM(add_sparks);
TL_DECLARE_SYSTEM(show_spark);
TL_DECLARE_SYSTEM(fade_sparks);
