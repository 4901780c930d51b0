// The score, the lives and the wave, pinned to the frame.
#include "view.h"

typedef struct {
    tl_drawable score, wave, lives[LIVES];
} Hud;
TL_PRIVATE_TYPE(Hud);

static tl_drawable pin(tl_scene *scene, tl_drawable drawable, tl_vec2 anchor, tl_vec3 offset) {
    tl_pin_to_frame(scene, drawable, (tl_pin){.anchor = anchor});
    tl_set_position(scene, drawable, offset);
    tl_set_layer(scene, drawable, HUD_LAYER);
    return drawable;
}

TL_DEFINE_SYSTEM(make_hud, write(tl_scene, scene), read(tl_assets, assets), commands(cmd)) {
    Hud hud = {
        .score = pin(scene, tl_scene_add(scene, tl_number, .size = 0.5f, .anchor = {-1, 1}), (tl_vec2){-1, 1},
                     TL_XY(0.3f, -0.2f)),
        .wave = pin(scene, tl_scene_add(scene, tl_number, .prefix = "WAVE ", .size = 1, .color = TL_YELLOW),
                    (tl_vec2){0, 0}, TL_XY(0, 0)),
    };
    tl_image icon = sprite_of(assets, SHIP, 0);
    icon.height = 0.5f;
    for (int i = 0; i < LIVES; i++)
        hud.lives[i] = pin(scene, tl_scene_add_of(scene, tl_image, &icon), (tl_vec2){1, 1},
                           TL_XY(-0.5f - 0.55f * (float)i, -0.5f));
    tl_insert_resource_of(cmd, Hud, &hud);
}

// An edit that changes nothing costs nothing, so all is simply set on every tick.
TL_DEFINE_SYSTEM(update_hud, write(tl_scene, scene), read(Game, game), read(Phase, phase), read(Hud, hud)) {
    tl_scene_edit(scene, hud->score, tl_number, value, game->score);
    tl_set_visible(scene, hud->score, *phase != TITLE);
    tl_scene_edit(scene, hud->wave, tl_number, value, game->wave);
    tl_set_opacity(scene, hud->wave, *phase == PLAYING && game->wave ? 2 - game->wave_age : 0);
    for (int i = 0; i < LIVES; i++)
        tl_set_opacity(scene, hud->lives[i], *phase == TITLE ? 0 : i < game->lives ? 1 : 0.2f);
}
