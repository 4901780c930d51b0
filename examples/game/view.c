// The view plugin, and a sprite for each thing that has a species.
#include "view.h"

#include <math.h>

enum { CELL = 18 }; // texels along a sprite's square in the sheet

TL_QUERY(Sprites, read(Species, species), read(tl_tie, tie), maybe_read(Body, body));

tl_image sprite_of(const tl_assets *assets, Species species, uint32_t frame) {
    return (tl_image){tl_asset_find(assets, tl_texture, "sprites"), .height = 0.9f, .pixelated = true,
                      .crop = {species * CELL, frame * CELL, CELL, CELL}};
}

TL_SYSTEM(load_sprites, write(tl_assets, assets)) {
    tl_texture_add(assets, "sprites", &(tl_texture_desc){.path = tl_program_file(assets, "sprites.png")});
}

// A narrow window shows more than the field's height, so that its whole width fits.
TL_SYSTEM(fit_camera, read(tl_frame, frame), write(tl_scene, scene)) {
    float aspect = (float)tl_frame_width(frame) / (float)tl_frame_height(frame);
    tl_set_camera(scene, &(tl_camera){.height = 2 * fmaxf(FIELD_Y, FIELD_X / aspect)});
}

// As an observer, it also dresses what a save or the inspector brings.
TL_SYSTEM(show_sprite, on_add(Species, species), entity(id), read(tl_assets, assets), write(tl_scene, scene),
          commands(cmd)) {
    tl_image sprite = sprite_of(assets, *species, 0);
    tl_insert(cmd, id, TL_TIE(scene, tl_scene_add_of(scene, tl_image, &sprite)));
}

TL_SYSTEM(animate_sprites, read(Game, game), read(tl_assets, assets), write(tl_scene, scene),
          each(Sprites, s)) {
    tl_image sprite =
        sprite_of(assets, *s.species, fmodf(game->wave_age * (is_alien(*s.species) ? 3.0f : 12.0f), 2) >= 1);
    tl_scene_edit_of(scene, s.tie->drawable, tl_image, &sprite);
    if (s.body) tl_set_opacity(scene, s.tie->drawable, 0.6f + 0.4f * cosf(s.body->shield * 18));
}

void view_plugin(tl_app *app, const void *options) {
    (void)options;
    tl_add_plugin(app, rules_plugin, NULL);
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = "Starfall"});
    tl_add_plugin(app, tl_scene_plugin, &(tl_scene_desc){.fixed_camera = true});
    tl_add_plugin(app, tl_tie_plugin, NULL);
    tl_add_plugin(app, tl_sound_plugin, NULL);
    tl_add_observer(app, show_sprite);
    tl_add_observer(app, show_spark);
    tl_add_system(app, TL_STARTUP, load_sprites);
    tl_add_system(app, TL_STARTUP, load_sounds);
    tl_add_system(app, TL_STARTUP, make_ground);
    tl_add_system(app, TL_STARTUP, make_hud);
    tl_add_system(app, TL_PRE_UPDATE, fit_camera);
    tl_add_system(app, TL_FIXED_PRE_UPDATE, read_controls);
    tl_add_system(app, TL_UPDATE, scroll_ground);
    tl_add_system(app, TL_UPDATE, animate_sprites);
    tl_add_system(app, TL_UPDATE, add_sparks);
    tl_add_system(app, TL_UPDATE, fade_sparks);
    tl_add_system(app, TL_UPDATE, play_sounds);
    tl_add_system(app, TL_UPDATE, update_hud);
}
