#include "support/gpu_app.h"

#include "game/game.h"

#include <math.h>

// Each tick is six fixed steps, which keeps the frames few.
static gpu_app start_game(void) {
    tl_app *app =
        tl_app_new(&(tl_app_desc){.headless = true, .width = 160, .height = 90, .fps = 10, .threads = 1});
    tl_add_plugin(app, view_plugin, NULL);
    return gpu_app_start(app);
}

static void set_key(gpu_app *t, tl_key key, bool down) {
    const tl_input_event event = {down ? TL_INPUT_PRESS : TL_INPUT_RELEASE, .key = key};
    assert_true(tl_input_inject(tl_get_resource(t->app, tl_input), &event));
}

static void tap(gpu_app *t, tl_key key) {
    set_key(t, key, true);
    set_key(t, key, false);
    gpu_app_tick(t);
}

static void run_for(gpu_app *t, int ticks) {
    while (ticks-- > 0) gpu_app_tick(t);
}

static Body *ship_of(gpu_app *t) {
    Ships ship = {0};
    assert_true(tl_query_single(tl_get_query(t->app, Ships), Ships, &ship));
    return ship.body;
}

static void drop_on_ship(gpu_app *t, Species species, float height) {
    Body body =
        body_at(species, (tl_vec2){ship_of(t)->at.x, ship_of(t)->at.y + height}, (tl_vec2){0, 0}, 0.3f);
    tl_spawn(t->app, TL_VALUE_OF(Body, &body));
}

static int count_near(test_image image, uint32_t rgba) {
    int count = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++)
        count += test_pixel_distance(test_pixel(image, i % image.width, i / image.width), rgba) < 24;
    return count;
}

TEST(the_title_shows_text_and_sprites_from_any_directory) {
    test_image shot = TEST_SCREENSHOT("game", "--size", "320x180", "--fps", "4", "--frames", "14");
    assert_true(count_near(shot, 0xFFE97AFF) > 100); // the banner
    assert_true(count_near(shot, 0x9CF27AFF) > 20);  // green aliens
    assert_true(count_near(shot, 0xFFA3E0FF) > 20);  // pink ones
    test_image_free(shot);
}

TEST(keys_and_dragging_fly_the_ship_and_its_sprite) {
    gpu_app t = start_game();
    tap(&t, TL_KEY_SPACE);
    set_key(&t, TL_KEY_D, true);
    run_for(&t, 15);
    assert_true(ship_of(&t)->at.x > FIELD_X - 0.5f && ship_of(&t)->at.x < FIELD_X);
    set_key(&t, TL_KEY_D, false);

    uint32_t sky = test_pixel(gpu_app_pixels(&t), 40, 61);
    tl_input_inject(tl_get_resource(t.app, tl_input), &(tl_input_event){TL_INPUT_CURSOR, .x = 40, .y = 60});
    set_key(&t, TL_MOUSE_LEFT, true);
    run_for(&t, 20);
    assert_true(fabsf(ship_of(&t)->at.x - (40 - 80) * 8.0f / 90) < 0.05f);
    assert_true(test_pixel_distance(test_pixel(gpu_app_pixels(&t), 40, 61), sky) > 60);
    gpu_app_free(&t);
}

TEST(hits_score_and_the_third_wound_ends_the_game) {
    gpu_app t = start_game();
    const Game *game = tl_get_resource(t.app, Game);
    tap(&t, TL_KEY_SPACE);
    run_for(&t, 2);
    drop_on_ship(&t, JELLY, 1.2f);
    tap(&t, TL_KEY_SPACE);
    assert_int_equal(game->score, 20);
    for (int lives = LIVES - 1; lives >= 0; lives--) {
        ship_of(&t)->shield = 0;
        drop_on_ship(&t, ORB, 0);
        drop_on_ship(&t, ORB, 0);
        gpu_app_tick(&t);
        assert_int_equal(game->lives, lives);
    }
    tap(&t, TL_KEY_SPACE);
    assert_int_equal(game->phase, GAME_OVER);
    run_for(&t, 12);
    tap(&t, TL_KEY_SPACE);
    assert_true(game->phase == PLAYING && game->lives == LIVES && game->score == 0 && game->best >= 20);
    gpu_app_free(&t);
}

TEST(two_minutes_of_random_play_pile_nothing_up) {
    static const tl_key keys[] = {TL_KEY_LEFT, TL_KEY_RIGHT, TL_KEY_UP,
                                  TL_KEY_DOWN, TL_KEY_SPACE, TL_MOUSE_LEFT};
    gpu_app t = start_game();
    const Game *game = tl_get_resource(t.app, Game);
    uint64_t seed = 3;
    bool lost_once = false;
    for (int tick = 0; tick < 1200; tick++) {
        set_key(&t, keys[test_random(&seed) % 6], test_random(&seed) % 2);
        gpu_app_tick(&t);
        lost_once |= game->phase == GAME_OVER;
        size_t entities = tl_world_count(tl_app_world(t.app));
        assert_in_range(entities, 1, 800);
        assert_in_range(tl_scene_count(tl_get_resource(t.app, tl_scene), TL_SCENE_DRAWABLES), 1,
                        entities + 30);
    }
    assert_true(lost_once && game->best > 0);
    assert_string_equal(test_log(), "");
    gpu_app_free(&t);
}

TEST_MAIN(CASE(the_title_shows_text_and_sprites_from_any_directory),
          CASE(keys_and_dragging_fly_the_ship_and_its_sprite),
          CASE(hits_score_and_the_third_wound_ends_the_game),
          CASE(two_minutes_of_random_play_pile_nothing_up))
