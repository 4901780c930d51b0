// Steer with the arrow keys, and collect the coins.
// Play it with `talus preview main.c`, make a page with `talus web main.c`, or build it with CMake.
#include <math.h>

#include <talus/talus.h>

typedef struct {
    tl_drawable player, score;
    tl_sound chime;
} Game;
TL_TYPE(Game);

// What has TL_FIELDS can be saved, and edited in the inspector.
typedef struct {
    int coins;
} Purse;
TL_TYPE(Purse, TL_FIELDS(Purse, coins));

typedef struct {
    int worth;
} Coin;
TL_TYPE(Coin, TL_FIELDS(Coin, worth));
TL_QUERY(Coins, entity(entity), read(Coin, coin), read(tl_transform, place));

// A file would do too: tl_sound_add(assets, "chime", &(tl_sound_desc){.path = "assets/chime.wav"})
static tl_sound make_chime(tl_assets *assets) {
    enum { LENGTH = TL_SAMPLE_RATE / 5 };
    static float samples[LENGTH];
    for (int i = 0; i < LENGTH; i++)
        samples[i] = 0.3f * sinf(0.12f * (float)i) * (1 - (float)i / (float)LENGTH);
    return tl_sound_add(assets, "chime", &(tl_sound_desc){.samples = TL_SLICE(samples)});
}

TL_SYSTEM(set_up, write(tl_scene, scene), write(tl_assets, assets), commands(cmd)) {
    for (int i = 0; i < 8; i++) {
        tl_vec3 at = TL_XY(3 * cosf((float)i * TL_PI / 4), 3 * sinf((float)i * TL_PI / 4));
        tl_spawn(cmd, TL_VALUE(Coin, .worth = 1), TL_VALUE(tl_transform, .position = at));
    }
    tl_drawable score = tl_scene_add(scene, tl_number, .prefix = "Coins: ", .anchor = {-1, 1});
    tl_pin_to_frame(scene, score, (tl_pin){.anchor = {-0.95f, 0.95f}});
    tl_insert_resource(cmd, Game, .player = tl_scene_add(scene, tl_circle, .radius = 0.4f, .fill = TL_BLUE),
                       .score = score, .chime = make_chime(assets));
}

// This also draws a coin that is loaded or cloned.
TL_SYSTEM(show_coin, on_add(Coin, coin), entity(entity), write(tl_scene, scene), commands(cmd)) {
    tl_insert(cmd, entity, TL_TIE(scene, tl_scene_add(scene, tl_circle, .radius = 0.2f, .fill = TL_YELLOW)));
}

TL_SYSTEM(show_score, read(Game, game), read(Purse, purse), write(tl_scene, scene)) {
    tl_scene_edit(scene, game->score, tl_number, value, purse->coins);
}

TL_SYSTEM(steer, read(tl_input, input), read(tl_time, time), read(Game, game), write(tl_scene, scene)) {
    tl_vec3 at = tl_get_position(scene, game->player);
    at.x += 5 * time->delta * (float)(tl_input_held(input, TL_KEY_RIGHT) - tl_input_held(input, TL_KEY_LEFT));
    at.y += 5 * time->delta * (float)(tl_input_held(input, TL_KEY_UP) - tl_input_held(input, TL_KEY_DOWN));
    tl_set_position(scene, game->player, at);
}

TL_SYSTEM(collect, read(Game, game), write(Purse, purse), write(tl_scene, scene), write(tl_audio, audio),
          commands(cmd), each(Coins, it)) {
    tl_vec3 player = tl_get_position(scene, game->player), coin = it.place->position;
    if (hypotf(coin.x - player.x, coin.y - player.y) > 0.6f) return;
    purse->coins += it.coin->worth;
    tl_sound_play(audio, game->chime, &(tl_voice_desc){.pan = coin.x / 4});
    tl_despawn(cmd, it.entity);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_scene_plugin, &(tl_scene_desc){.fixed_camera = true});
    tl_add_plugin(app, tl_tie_plugin, NULL);
    tl_add_plugin(app, tl_sound_plugin, NULL);
#ifdef TALUS_HAS_INSPECTOR
    tl_add_plugin(app, tl_inspector_plugin, NULL); // press F1
#endif
    tl_insert_resource(app, Purse, .coins = 0);
    tl_add_observer(app, show_coin);
    tl_add_system(app, TL_STARTUP, set_up);
    tl_add_system(app, TL_UPDATE, steer);
    tl_add_system(app, TL_UPDATE, collect);
    tl_add_system(app, TL_UPDATE, show_score);
    return tl_app_run(app);
}
