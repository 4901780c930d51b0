// The score, the lives and the banner.
#include "view.h"

#include <math.h>
#include <stdio.h>

typedef struct {
    tl_drawable score, best, banner, hint, lives[LIVES];
} Hud;
TL_PRIVATE_TYPE(Hud);

TL_DEFINE_SYSTEM(make_hud, write(tl_scene, scene), read(Sheet, sheet), commands(cmd)) {
    const tl_color gold = tl_rgb(0xFFE97A), pale = tl_rgb(0xB8C4E8);
    const float edge = FIELD_X - 0.2f, top = FIELD_Y - 0.45f;
    Hud hud = {
        .score =
            place(scene, tl_scene_add(scene, tl_text, "", 0.5f, .anchor = {-1, 0}), -edge, top, HUD_LAYER),
        .best = place(scene, tl_scene_add(scene, tl_text, "", 0.22f, .color = pale, .anchor = {-1, 0}), -edge,
                      top - 0.45f, HUD_LAYER),
        .banner = place(scene, tl_scene_add(scene, tl_text, "", 1, .color = gold), 0, -0.4f, HUD_LAYER),
        .hint = place(scene, tl_scene_add(scene, tl_text, "", 0.26f, .color = pale), 0, -1.3f, HUD_LAYER),
    };
    tl_image icon = sprite_of(sheet, SHIP, 0);
    icon.height = 0.5f;
    for (int i = 0; i < LIVES; i++)
        hud.lives[i] = place(scene, tl_scene_add_of(scene, tl_image, &icon), edge - 0.25f - 0.55f * (float)i,
                             top, HUD_LAYER);
    tl_insert_resource_of(cmd, Hud, &hud);
}

static void set_number(tl_scene *scene, tl_drawable label, const char *before, int digits, int number) {
    char text[32];
    snprintf(text, sizeof text, "%s%0*d", before, digits, number);
    tl_scene_edit(scene, label, tl_text, text, text);
}

// An edit that changes nothing costs nothing, so all is simply set on every tick.
TL_DEFINE_SYSTEM(update_hud, write(tl_scene, scene), read(Game, game), read(Hud, hud)) {
    set_number(scene, hud->score, "", 6, game->score);
    set_number(scene, hud->best, "BEST ", 6, game->best);
    for (int i = 0; i < LIVES; i++) tl_set_opacity(scene, hud->lives[i], i < game->lives ? 1 : 0.2f);

    bool playing = game->phase == PLAYING, title = game->phase == TITLE;
    if (playing) set_number(scene, hud->banner, "WAVE ", 1, game->wave);
    else tl_scene_edit(scene, hud->banner, tl_text, text, title ? "S T A R F A L L" : "GAME OVER");
    tl_set_opacity(scene, hud->banner, playing ? 2 - game->wave_age : 1);
    tl_scene_edit(scene, hud->hint, tl_text, text,
                  title ? "Arrows or drag to fly  ·  Space to fire and to start" : "Space to try again");
    tl_set_opacity(scene, hud->hint, playing ? 0 : 0.75f + 0.25f * cosf(4 * game->phase_age));
}
