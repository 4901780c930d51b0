// A lesson's function, and the files that it names.
#include "timeline/stage.h"

#include <stdlib.h>

typedef struct {
    const char *path;
    int runs;
    tl_drawable image;
    float width; // of the image, as the function saw it
} Notes;

static void count_poses(tl_scene *scene, double time, void *poses) {
    (void)scene, (void)time;
    ++*(int *)poses;
}

static int poses;

static void build(tl_scene *scene, void *user) {
    Notes *notes = user;
    notes->runs++;
    assert_int_equal(tl_scene_count(scene, TL_SCENE_DRAWABLES), 0);
    assert_near(tl_get_camera(scene).height, 8, 0);
    notes->image = tl_scene_add(scene, tl_image, .texture = tl_scene_texture(scene, notes->path));
    notes->width = 2 * tl_get_bounds(scene, notes->image).max.x;
    tl_move_to(scene, notes->image, TL_XY(notes->width, 0),
               TL_AT(0, .duration = notes->width, .ease = tl_ease_linear));
    tl_set_camera(scene, &(tl_camera){.height = 10});
    tl_add_updater(scene, count_poses, &poses);
}

static const char *save_picture(uint32_t width) {
    static const uint32_t PIXELS[8] = {0};
    const char *path = test_path("picture.png");
    test_image_save((test_image){width, 1, (const uint8_t *)PIXELS}, path);
    return path;
}

static tl_app *lesson_app(Notes *notes) {
    tl_app *app =
        tl_app_new(&(tl_app_desc){.headless = true, .width = 8, .height = 8, .handle_errors = true});
    tl_add_plugin(app, tl_lesson_plugin, &(tl_lesson_desc){build, notes});
    return app;
}

TEST(it_sees_its_files_as_loaded_and_is_run_again_at_the_same_time_when_one_changes) {
    Notes notes = {.path = save_picture(4)};
    gpu_app t = gpu_app_start(lesson_app(&notes));
    tl_scene *scene = tl_get_resource(t.app, tl_scene);
    tl_timeline_set_paused(scene, true);
    tl_timeline_seek(scene, 1);
    gpu_app_tick(&t);
    assert_int_equal(notes.runs, 1);
    assert_near(notes.width, 4, 0);

    tl_asset_reload(t.assets, tl_asset_find(t.assets, tl_texture, save_picture(2)).asset);
    poses = 0;
    gpu_app_tick(&t);
    assert_int_equal(notes.runs, 2);
    assert_int_equal(poses, 1);
    assert_near(notes.width, 2, 0);
    assert_near(tl_timeline_end(scene), 2, 0);
    assert_near(tl_get_position(scene, notes.image).x, 1, 1e-6);
    assert_true(tl_timeline_paused(scene));
    assert_int_equal(test_log_problems(), 0);
    gpu_app_free(&t);
}

TEST(a_missing_file_is_named_and_does_not_hold_the_app) {
    Notes notes = {.path = test_path("missing.png")};
    gpu_app t = gpu_app_start(lesson_app(&notes));
    gpu_app_tick(&t);
    assert_contains(test_log(), "missing.png");
    assert_int_equal(notes.runs, 1);
    gpu_app_free(&t);
}

TEST(elsewhere_asking_about_a_pending_file_is_an_error) {
    stage s = stage_new();
    tl_font font = tl_font_add(s.t.assets, NULL, &(tl_font_desc){.path = "later.ttf"});
    tl_drawable text = tl_scene_add(s.scene, tl_text, .text = "a", .fonts = {font});
    tl_get_bounds(s.scene, text);
    assert_error(TL_ERROR_STATE, "tl_get_bounds: the picture needs an asset that is not ready");
    assert_false(tl_place_next_to(s.scene, stage_square(&s, 1, 0xFFFFFF), text, TL_SIDE_LEFT, 0));
    assert_error(TL_ERROR_STATE, "not ready");
    assert_int_equal(tl_part(s.scene, text, "a").id, 0);
    assert_error(TL_ERROR_STATE, "not ready");
    tl_measure(s.scene, tl_text, .text = "a", .fonts = {font});
    assert_error(TL_ERROR_STATE, "not ready");
    stage_free(&s);
}

TEST(a_picture_that_is_shown_can_be_removed_ahead_of_an_upload) {
    stage s = stage_new();
    tl_texture texture = tl_scene_texture(s.scene, save_picture(1));
    tl_drawable image = tl_scene_add(s.scene, tl_image, .texture = texture);
    stage_at(&s, 0);
    tl_scene_remove(s.scene, image);
    tl_asset_remove(s.t.assets, texture.asset);
    tl_assets_upload(s.t.assets);
    stage_at(&s, 0);
    assert_int_equal(test_log_problems(), 0);
    assert_int_equal(tl_assets_count(s.t.assets, TL_ASSET_FAILED), 0);
    stage_free(&s);
}

TEST_MAIN(CASE(it_sees_its_files_as_loaded_and_is_run_again_at_the_same_time_when_one_changes),
          CASE(a_missing_file_is_named_and_does_not_hold_the_app),
          CASE(elsewhere_asking_about_a_pending_file_is_an_error),
          CASE(a_picture_that_is_shown_can_be_removed_ahead_of_an_upload))
