// The inspector, which fills the frame from x = 200 on.
#include "imgui/user.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TIME_Y = 35,
    FILE_Y = 58,
    TABS_Y = 81,
    VERBS_Y = 104,
    SEARCH_Y = 127,
    FIRST_ROW_Y = 155,
    ROW = 17,
    LINE = 23,
    DETAILS_Y = 281
};
enum { ENTITIES = 235, RESOURCES = 310, SYSTEMS = 380, MEMORY = 440, ASSETS = 492, SCENE = 542, BOX = 260 };

typedef enum { CALM, ANGRY } Mood;
TL_TYPE(Mood, TL_ENUM(Mood, CALM, ANGRY));

typedef struct {
    float speed;
    char *motto;
    tl_entity friend;
    char code[4];
} Pet;
static void drop_pet(void *pet) { free(((Pet *)pet)->motto); }
TL_TYPE(Pet, .drop = drop_pet, TL_FIELDS(Pet, speed, motto, friend, code));

static gpu_app inspect(bool in_window) {
    tl_app *app = user_app(in_window);
    tl_add_plugin(app, tl_scene_plugin, NULL);
    tl_add_plugin(app, tl_inspector_plugin, NULL);
    tl_add_state(app, Mood, CALM);
    gpu_app t = gpu_app_start(app);
    click(&t, 20, 20);
    stroke(&t, false, TL_KEY_F1, "F1");
    assert_true(tl_get_resource(app, tl_settings)->inspect);
    return t;
}

static void assert_error_shown(gpu_app *t, const char *words) {
    assert_contains(test_log(), words);
    if (tl_get_resource(t->app, tl_settings)->headless) assert_pixel(gpu_app_pixels(t), 204, 476, 0x600000FF);
}

static void check_entities(bool in_window) {
    gpu_app t = inspect(in_window);
    tl_entity owner = tl_spawn(t.app, TL_VALUE(tl_name, "owner")),
              cat = tl_spawn(t.app, TL_VALUE(Pet, .speed = 1));
    click(&t, 300, FIRST_ROW_Y + ROW);
    enter(&t, BOX, DETAILS_Y + LINE, "2.5");
    enter(&t, BOX, DETAILS_Y + 2 * LINE, "feed me");
    enter(&t, BOX, DETAILS_Y + 3 * LINE, "owner");
    const Pet *pet = tl_get(t.app, cat, Pet);
    assert_true(pet->speed == 2.5f && pet->friend.id == owner.id);
    assert_string_equal(pet->motto, "feed me");
    assert_string_equal(test_log(), "");

    enter(&t, BOX, DETAILS_Y + LINE, "1e99");
    assert_error_shown(&t, "speed must be a finite number");
    assert_true(pet->speed == 2.5f);
    enter(&t, BOX, DETAILS_Y + 3 * LINE, "#77");
    assert_error_shown(&t, "there is no entity \"#77\"");
    enter(&t, BOX, DETAILS_Y + 3 * LINE, "#abc");
    assert_error_shown(&t, "there is no entity \"#abc\"");
    enter(&t, BOX, DETAILS_Y + 4 * LINE, "toolong");
    assert_error_shown(&t, "code holds at most 3 bytes");
    click(&t, 330, VERBS_Y);
    assert_error_shown(&t, "copy");
    assert_true(pet->friend.id == owner.id && strlen(pet->code) <= 3);

    click(&t, 388, VERBS_Y);
    assert_false(tl_alive(t.app, cat));
    click(&t, 300, FIRST_ROW_Y);
    click(&t, 278, VERBS_Y);
    click(&t, 330, VERBS_Y);
    click(&t, 228, VERBS_Y);
    assert_int_equal(tl_world_count(tl_app_world(t.app)), 4);
    assert_true(tl_find_child(t.app, owner, "new").id);
    gpu_app_free(&t);
}

TEST(entities_are_edited_and_a_bad_edit_is_refused) { check_entities(false); }
TEST(so_they_are_by_real_clicks_and_keys) { check_entities(true); }

TEST(a_search_finds_one_in_a_million) {
    gpu_app t = inspect(false);
    tl_spawn_batch(t.app, NULL, 1000000, TL_COLUMN(Mood, NULL));
    tl_entity needle = tl_spawn(t.app, TL_VALUE(tl_name, "A Needle"));
    enter(&t, BOX, SEARCH_Y, "needle");
    tl_get_resource(t.app, tl_settings)->first_frame = tl_app_tick_count(t.app) + 200; // which are not drawn
    tick(&t, 200);
    click(&t, 300, FIRST_ROW_Y);
    click(&t, 388, VERBS_Y);
    assert_true(!tl_alive(t.app, needle) && tl_world_count(tl_app_world(t.app)) == 1000000);
    gpu_app_free(&t);
}

TEST(hidden_it_leaves_the_picture_and_the_input_alone) {
    gpu_app t = inspect(false);
    click(&t, BOX, SEARCH_Y);
    stroke(&t, false, TL_KEY_F1, "F1");
    assert_pixel(gpu_app_pixels(&t), 230, TIME_Y, 0x000000FF);
    click(&t, 228, VERBS_Y);
    assert_int_equal(tl_world_count(tl_app_world(t.app)), 0);
    stroke(&t, false, TL_KEY_F1, "F1");
    stroke(&t, false, TL_MOUSE_LEFT, NULL); // where the pointer went meanwhile
    assert_int_equal(tl_world_count(tl_app_world(t.app)), 1);
    gpu_app_free(&t);
}

TEST(time_pauses_steps_and_slows) {
    gpu_app t = inspect(false);
    const tl_time *time = tl_get_resource(t.app, tl_time);
    click(&t, 230, TIME_Y);
    double paused_at = time->elapsed;
    click(&t, 290, TIME_Y);
    assert_true(time->paused);
    assert_true(fabs(time->elapsed - paused_at - 0.05) < 1e-6);
    enter(&t, 380, TIME_Y, "0.25");
    click(&t, 230, TIME_Y);
    assert_true(time->delta == 0.0125f);
    gpu_app_free(&t);
}

TEST(a_state_is_set_and_a_load_brings_it_and_the_entities_back) {
    gpu_app t = inspect(false);
    tl_spawn(t.app, TL_VALUE(tl_name, "kept"));
    enter(&t, 400, FILE_Y, test_path("world.json"));
    click(&t, 230, FILE_Y);
    click(&t, RESOURCES, TABS_Y);
    click(&t, BOX, VERBS_Y + LINE);
    click(&t, BOX, VERBS_Y + LINE + 41);
    assert_int_equal(*tl_get_resource(t.app, Mood), ANGRY);
    tl_spawn(t.app, TL_VALUE(tl_name, "later"));
    click(&t, 290, FILE_Y);
    assert_true(*tl_get_resource(t.app, Mood) == CALM && tl_find(t.app, "kept").id &&
                tl_world_count(tl_app_world(t.app)) == 1);
    enter(&t, 400, FILE_Y, test_path("none.json"));
    click(&t, 290, FILE_Y);
    assert_error_shown(&t, "none.json");
    assert_true(tl_find(t.app, "kept").id);
    gpu_app_free(&t);
}

TEST(a_click_in_the_picture_selects_a_drawable_to_edit) {
    gpu_app t = inspect(false);
    tl_scene *scene = tl_get_resource(t.app, tl_scene);
    tl_drawable disc = tl_scene_add(scene, tl_circle, .radius = 0.5f, .fill = TL_RED);
    tl_set_position(scene, disc, TL_XY(-4, 0));
    click(&t, SCENE, TABS_Y);
    click(&t, 80, 240);
    enum { RADIUS_Y = 436 };
    enter(&t, BOX, RADIUS_Y, "1");
    assert_true(tl_scene_get(scene, disc, tl_circle)->radius == 1);
    enter(&t, BOX, RADIUS_Y, "-1");
    assert_error_shown(&t, "radius");
    assert_true(tl_scene_get(scene, disc, tl_circle)->radius == 1);
    tl_scene_remove(scene, disc);
    tick(&t, 2);
    gpu_app_free(&t);
}

TEST(assets_systems_and_tables_are_shown) {
    gpu_app t = inspect(false);
    const uint8_t GREEN[] = {0, 200, 0, 255};
    tl_texture_add(t.assets, "lawn", &(tl_texture_desc){.data = TL_BYTES(GREEN), .width = 1, .height = 1});
    click(&t, ASSETS, TABS_Y);
    enter(&t, BOX, SEARCH_Y - 6, "lawn");
    click(&t, 300, FIRST_ROW_Y - 6);
    assert_pixel_near(gpu_app_pixels(&t), 260, 400, 0x00C800FF, 1);

    click(&t, SYSTEMS, TABS_Y);
    tl_system_info systems[64];
    size_t count = tl_app_list_systems(t.app, systems, 64), timed = 0;
    for (size_t i = 0; i < count; i++) timed += systems[i].seconds > 0;
    assert_true(timed > 10);

    tl_spawn_batch(t.app, NULL, 100, TL_COLUMN(Pet, NULL));
    click(&t, MEMORY, TABS_Y);
    tl_archetype_info table;
    assert_int_equal(tl_world_list_archetypes(tl_app_world(t.app), &table, 1), 1);
    assert_true(table.count == 100 && table.type_count == 1 && table.bytes >= 100 * sizeof(Pet));
    assert_string_equal(test_log(), "");
    gpu_app_free(&t);
}

TEST_MAIN(CASE(entities_are_edited_and_a_bad_edit_is_refused), CASE(so_they_are_by_real_clicks_and_keys),
          CASE(a_search_finds_one_in_a_million), CASE(hidden_it_leaves_the_picture_and_the_input_alone),
          CASE(time_pauses_steps_and_slows), CASE(a_state_is_set_and_a_load_brings_it_and_the_entities_back),
          CASE(a_click_in_the_picture_selects_a_drawable_to_edit), CASE(assets_systems_and_tables_are_shown))
