#include "support/gpu_app.h"

#include "game/game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Each tick is twelve fixed steps, which keeps the frames few.
static tl_app *game_app(tl_app_desc desc) {
    desc.headless = true, desc.width = 160, desc.height = 90, desc.fps = 10, desc.threads = 1;
    tl_app *app = tl_app_new(&desc);
    tl_add_plugin(app, menu_plugin, &(MenuDesc){test_path("save.json")});
    return app;
}

static void inject(gpu_app *t, tl_input_event event) {
    assert_true(tl_input_inject(tl_get_resource(t->app, tl_input), &event));
}

static void set_key(gpu_app *t, tl_key key, bool down) {
    inject(t, (tl_input_event){down ? TL_INPUT_PRESS : TL_INPUT_RELEASE, .key = key});
}

static void run_for(gpu_app *t, int ticks) {
    while (ticks-- > 0) gpu_app_tick(t);
}

static void tap(gpu_app *t, tl_key key) {
    set_key(t, key, true);
    set_key(t, key, false);
    run_for(t, 2);
}

static Phase phase_of(gpu_app *t) { return *tl_get_resource(t->app, Phase); }

static gpu_app start_playing(void) {
    gpu_app t = gpu_app_start(game_app((tl_app_desc){0}));
    tap(&t, TL_KEY_ENTER);
    assert_int_equal(phase_of(&t), PLAYING);
    return t;
}

static Ships ship_of(gpu_app *t) {
    Ships ship = {0};
    assert_true(tl_query_single(tl_get_query(t->app, Ships), Ships, &ship));
    return ship;
}

static void drop_on_ship(gpu_app *t, Species species, float height) {
    tl_vec3 at = ship_of(t).place->position;
    tl_spawn(t->app, TL_VALUE(Species, species),
             TL_VALUE(tl_transform, .position = TL_XY(at.x, at.y + height)),
             TL_VALUE(Body, .radius = 0.3f, .health = 1));
}

static char *save_of(tl_app *app) {
    return tl_world_save_text(tl_app_world(app), NULL,
                              &(tl_save_desc){.resources = {TL_TYPE_OF(Game), TL_TYPE_OF(Phase)}});
}

TEST(the_title_shows_from_any_directory) {
    test_image shot = TEST_SCREENSHOT("game", "--size", "320x180", "--frames", "2");
    int yellow = 0;
    for (uint32_t i = 0; i < 320 * 180; i++)
        yellow += test_pixel_distance(test_pixel(shot, i % 320, i / 320), 0xFAD94BFF) < 24;
    assert_true(yellow > 100);
    test_image_free(shot);
}

TEST(keys_dragging_and_a_gamepad_fly_the_ship_and_its_sprite) {
    gpu_app t = start_playing();
    set_key(&t, TL_KEY_D, true);
    run_for(&t, 12);
    assert_true(fabsf(ship_of(&t).place->position.x - (FIELD_X - 0.4f)) < 0.1f);
    set_key(&t, TL_KEY_D, false);

    inject(&t, (tl_input_event){TL_INPUT_GAMEPAD_CONNECT, .gamepad = 0});
    inject(&t, (tl_input_event){TL_INPUT_GAMEPAD_AXIS, .x = -1, .control = TL_GAMEPAD_LEFT_X});
    run_for(&t, 10);
    assert_true(ship_of(&t).place->position.x < 0);
    inject(&t, (tl_input_event){TL_INPUT_GAMEPAD_DISCONNECT, .gamepad = 0});

    uint32_t ground = test_pixel(gpu_app_pixels(&t), 40, 71);
    inject(&t, (tl_input_event){TL_INPUT_CURSOR, .x = 40, .y = 70});
    set_key(&t, TL_MOUSE_LEFT, true);
    run_for(&t, 12);
    assert_true(fabsf(ship_of(&t).place->position.x - (40 - 80) * 8.0f / 90) < 0.05f);
    assert_true(test_pixel_distance(test_pixel(gpu_app_pixels(&t), 40, 71), ground) > 60);
    gpu_app_free(&t);
}

TEST(hits_score_gems_buy_a_turret_and_the_third_wound_ends_the_game) {
    gpu_app t = start_playing();
    const Game *game = tl_get_resource(t.app, Game);
    drop_on_ship(&t, JELLY, 1.2f);
    tap(&t, TL_KEY_SPACE);
    assert_int_equal(game->score, 20);
    for (int i = 0; i < 3; i++) drop_on_ship(&t, GEM, 0);
    run_for(&t, 1);
    tl_entity turret = tl_find_child(t.app, ship_of(&t).id, "turret");
    assert_true(tl_has(t.app, turret, tl_tie));
    for (int lives = LIVES - 1; lives >= 0; lives--) {
        ship_of(&t).body->shield = 0;
        drop_on_ship(&t, ORB, 0);
        run_for(&t, 2);
        assert_int_equal(game->lives, lives);
    }
    assert_true(phase_of(&t) == LOST && !tl_alive(t.app, turret));
    tap(&t, TL_KEY_ENTER);
    assert_true(phase_of(&t) == PLAYING && game->lives == LIVES && game->score == 0);
    gpu_app_free(&t);
}

TEST(the_last_wave_wins_the_game) {
    gpu_app t = start_playing();
    for (int wave = 1; wave <= LAST_WAVE; wave++) {
        assert_int_equal(tl_get_resource(t.app, Game)->wave, wave);
        assert_int_equal(tl_find(t.app, "carrier").id != 0, wave % 3 == 0);
        TL_FOR(Bodies, b, tl_get_query(t.app, Bodies)) b.body->health *= !is_alien(*b.species);
        run_for(&t, 2);
    }
    assert_int_equal(phase_of(&t), WON);
    gpu_app_free(&t);
}

TEST(a_pause_holds_all_still_and_its_save_loads_in_another_run) {
    gpu_app t = start_playing();
    set_key(&t, TL_KEY_SPACE, true);
    run_for(&t, 25);
    tap(&t, TL_KEY_ESCAPE);
    char *before = save_of(t.app);
    run_for(&t, 5);
    char *after = save_of(t.app);
    assert_string_equal(before, after);
    int score = tl_get_resource(t.app, Game)->score;
    tap(&t, TL_KEY_DOWN);
    tap(&t, TL_KEY_ENTER);
    assert_true(score > 0 && phase_of(&t) == PLAYING);
    gpu_app_free(&t);

    t = gpu_app_start(game_app((tl_app_desc){0}));
    inject(&t, (tl_input_event){TL_INPUT_CURSOR, .x = 80, .y = 49}); // on Load
    tap(&t, TL_MOUSE_LEFT);
    assert_true(phase_of(&t) == PLAYING && tl_get_resource(t.app, Game)->score >= score &&
                tl_has(t.app, ship_of(&t).id, tl_tie));
    assert_string_equal(test_log(), "");
    gpu_app_free(&t);
    tl_free(before);
    tl_free(after);
}

TEST(a_minute_of_random_play_piles_nothing_up_and_replays_to_the_same_save) {
    static const tl_key keys[] = {TL_KEY_LEFT, TL_KEY_RIGHT, TL_KEY_UP, TL_KEY_DOWN, TL_KEY_SPACE};
    gpu_app t = gpu_app_start(game_app((tl_app_desc){.record_input = test_path("play.txt"), .from = 55}));
    inject(&t, (tl_input_event){TL_INPUT_CURSOR, .x = 80, .y = 40}); // on New game
    uint64_t seed = 3;
    for (int tick = 0; tick < 600; tick++) {
        if (phase_of(&t) != PLAYING) tap(&t, TL_MOUSE_LEFT);
        else set_key(&t, keys[test_random(&seed) % 5], test_random(&seed) % 2);
        tl_app_set_delta(t.app, test_random_float(&seed, 0.05f, 0.15f));
        gpu_app_tick(&t);
        size_t entities = tl_world_count(tl_app_world(t.app));
        assert_in_range(entities, 1, 800);
        assert_in_range(tl_scene_count(tl_get_resource(t.app, tl_scene), TL_SCENE_DRAWABLES), 1,
                        entities + 30);
    }
    char *played = save_of(t.app);
    gpu_app_free(&t);

    const char *video = test_path("play.mp4");
    tl_app *app = game_app((tl_app_desc){.replay = test_path("play.txt"), .record = video, .from = 55});
    while (tl_app_tick(app)) continue;
    char *replayed = save_of(app);
    assert_int_equal(tl_app_free(app), 0);
    assert_string_equal(played, replayed);
    assert_int_equal(test_log_problems(), 0);
    const char *loudness = TEST_RUN("ffmpeg", "-i", video, "-af", "volumedetect", "-f", "null", "-").output;
    assert_contains(loudness, "max_volume");
    assert_true(strtod(strstr(loudness, "max_volume") + 11, NULL) > -30);
    tl_free(played);
    tl_free(replayed);
}

TEST_MAIN(CASE(the_title_shows_from_any_directory),
          CASE(keys_dragging_and_a_gamepad_fly_the_ship_and_its_sprite),
          CASE(hits_score_gems_buy_a_turret_and_the_third_wound_ends_the_game),
          CASE(the_last_wave_wins_the_game), CASE(a_pause_holds_all_still_and_its_save_loads_in_another_run),
          CASE(a_minute_of_random_play_piles_nothing_up_and_replays_to_the_same_save))
