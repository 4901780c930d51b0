// Where a headless screenshot's run ends, and which frames it draws.
#include "timeline/stage.h"

#include <string.h>

enum { SIDE = 32, RED = 0xFF0000 };

static uint64_t ticks, passes;
static tl_drawable dot;

TL_SYSTEM(take_counts, read(tl_app, app), read(tl_gpu, gpu)) {
    ticks = tl_app_tick_count(app);
    passes = tl_gpu_count(gpu, TL_GPU_PASSES);
}

static tl_app *new_app(tl_app_desc desc) {
    desc.width = desc.height = SIDE;
    desc.headless = true;
    desc.fps = 10;
    desc.screenshot = test_path("a.png");
    tl_app *app = tl_app_new(&desc);
    tl_add_system(app, TL_SHUTDOWN, take_counts);
    return app;
}

static tl_scene *scene_of(tl_app *app) { return tl_get_resource(app, tl_scene); }

static tl_app *dot_app(tl_app_desc desc) {
    tl_app *app = new_app(desc);
    tl_add_plugin(app, tl_scene_plugin, NULL);
    dot = tl_scene_add(scene_of(app), tl_circle, .radius = 1, .fill = tl_rgb(RED));
    return app;
}

// Runs the app, which must take so many ticks and end with red at this x of the scene.
static void assert_run(tl_app *app, uint64_t expected_ticks, int x) {
    assert_int_equal(tl_app_run(app), 0);
    assert_int_equal(ticks, expected_ticks);
    test_image image = test_image_load(test_path("a.png"));
    assert_pixel(image, (uint32_t)(SIDE / 2 + 4 * x), SIDE / 2, 0xFF0000FF);
    test_image_free(image);
}

TEST(a_still_scene_ends_at_its_first_frame) {
    assert_run(dot_app((tl_app_desc){0}), 1, 0);
    assert_run(dot_app((tl_app_desc){.from = 0.5}), 6, 0);
    assert_run(dot_app((tl_app_desc){.frames = 4}), 4, 0);
    assert_null(strstr(test_log(), "--frames"));
}

TEST(a_paused_timeline_is_still) {
    tl_app *app = dot_app((tl_app_desc){0});
    tl_move_to(scene_of(app), dot, (tl_vec3){6, 0, 0}, LINEAR(0, 2));
    tl_timeline_seek(scene_of(app), 1);
    tl_timeline_set_paused(scene_of(app), true);
    assert_run(app, 1, 3);
}

TL_SYSTEM(paint, write(tl_frame, frame)) {
    tl_pass_end(tl_pass_begin(frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(RED)}));
}

TEST(an_app_with_no_scene_ends_too) {
    tl_app *app = new_app((tl_app_desc){0});
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    tl_add_system(app, TL_READY, paint);
    assert_run(app, 1, 0);
}

TEST(a_still_scene_waits_for_its_files) {
    const char *path = test_path("red.png");
    test_image_save((test_image){1, 1, (const uint8_t[]){255, 0, 0, 255}}, path);
    tl_app *app = dot_app((tl_app_desc){0});
    tl_texture red = tl_texture_add(tl_get_resource(app, tl_assets), NULL, &(tl_texture_desc){.path = path});
    tl_drawable image = tl_scene_add(scene_of(app), tl_image, .texture = red, .width = 2);
    tl_set_position(scene_of(app), image, (tl_vec3){3, 0, 0});
    assert_run(app, 1, 3);
}

TL_SYSTEM(hold_until_told, write(tl_app, app)) {
    if (strstr(test_log(), "holds TL_ASSET_SYNC")) tl_exit(app, 0);
    else tl_app_hold(app);
}

TEST(a_long_hold_is_told_of) {
    tl_app *app = dot_app((tl_app_desc){0});
    tl_add_system(app, TL_ASSET_SYNC, hold_until_told);
    assert_run(app, 1, 0);
}

TL_SYSTEM(move_and_exit, write(tl_scene, scene), read(tl_time, time), commands(cmd)) {
    if (time->tick == 1) assert_contains(test_log(), "system \"move_and_exit\" may change the picture");
    if (time->tick == 3) tl_set_position(scene, dot, (tl_vec3){3, 0, 0});
    if (time->tick == 5) tl_exit(cmd, 0);
}

TEST(a_system_in_any_stage_keeps_the_run_going_until_it_exits) {
    const tl_stage STAGES[] = {TL_ASSET_SYNC,  TL_PRE_UPDATE, TL_FIXED_UPDATE, TL_UPDATE,
                               TL_POST_UPDATE, TL_PRE_RENDER, TL_RENDER,       TL_POST_RENDER};
    for (size_t i = 0; i < sizeof STAGES / sizeof *STAGES; i++) {
        tl_app *app = dot_app((tl_app_desc){0});
        tl_add_system(app, STAGES[i], move_and_exit);
        assert_run(app, 6, 3);
    }
}

static void slide_and_exit(tl_scene *scene, double time, void *app) {
    tl_set_position(scene, dot, (tl_vec3){(float)time, 0, 0});
    if (time >= 3) tl_exit((tl_app *)app, 0);
}

TEST(an_updater_keeps_the_run_going_and_may_end_it_early) {
    for (int has_end = 1; has_end >= 0; has_end--) {
        tl_app *app = dot_app((tl_app_desc){0});
        tl_add_updater(scene_of(app), slide_and_exit, app);
        if (has_end) tl_wait(scene_of(app), (tl_when){.duration = 9});
        assert_run(app, 31, 3);
        assert_int_equal(strstr(test_log(), "an updater may change the picture") == NULL, has_end);
    }
}

static void tick_thrice(tl_app *app, void *user) {
    (void)user;
    while (tl_app_tick_count(app) < 3) {
        tl_set_position(scene_of(app), dot, (tl_vec3){(float)tl_app_tick_count(app), 0, 0});
        assert_true(tl_app_tick(app));
    }
}

TEST(a_programs_own_loop_decides_the_end) {
    tl_app *app = dot_app((tl_app_desc){0});
    tl_app_set_runner(app, tick_thrice, NULL);
    assert_run(app, 3, 2);
    assert_contains(test_log(), "the program's own loop");
}

TL_SYSTEM(rewind_once, write(tl_scene, scene), read(tl_time, time)) {
    if (time->tick == 5) tl_timeline_seek(scene, 0);
}

TEST(an_end_that_moves_off_is_told_of) {
    tl_app *app = dot_app((tl_app_desc){0});
    tl_move_to(scene_of(app), dot, (tl_vec3){3, 0, 0}, LINEAR(0, 1));
    tl_add_system(app, TL_UPDATE, rewind_once);
    assert_run(app, 16, 3);
    assert_contains(test_log(), "a.png' is saved at the timeline's end, which has moved further off");

    app = tl_app_new(&(tl_app_desc){.record = test_path("%d.png"), .width = SIDE, .height = SIDE, .fps = 10});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    tl_wait(scene_of(app), LINEAR(0, 1));
    tl_add_system(app, TL_UPDATE, rewind_once);
    assert_int_equal(tl_app_run(app), 0);
    assert_contains(test_log(), "%d.png' is saved at the timeline's end");
}

TL_SYSTEM(watch, read(tl_frame, frame), read(tl_time, time)) {
    assert_true(tl_frame_version(frame) > time->tick);
}

TEST(frames_that_nobody_sees_are_skipped_and_the_picture_is_the_same) {
    test_image images[2];
    for (int watched = 0; watched < 2; watched++) {
        tl_app *app = dot_app((tl_app_desc){0});
        tl_drawable square = tl_scene_add(scene_of(app), tl_rect, 3, 3, .stroke.width = 0.3f);
        tl_rotate_by(scene_of(app), square, 1, LINEAR(0, 2));
        tl_move_to(scene_of(app), dot, (tl_vec3){3, 0, 0}, LINEAR(0, 2));
        if (watched) tl_add_system(app, TL_UPDATE, watch);
        assert_run(app, 21, 3);
        assert_int_equal(passes, watched ? 21 : 1);
        images[watched] = test_image_load(test_path("a.png"));
    }
    assert_memory_equal(images[0].pixels, images[1].pixels, (size_t)SIDE * SIDE * 4);
    test_image_free(images[0]);
    test_image_free(images[1]);
}

TEST_MAIN(CASE(a_still_scene_ends_at_its_first_frame), CASE(a_paused_timeline_is_still),
          CASE(an_app_with_no_scene_ends_too), CASE(a_still_scene_waits_for_its_files),
          CASE(a_long_hold_is_told_of), CASE(a_system_in_any_stage_keeps_the_run_going_until_it_exits),
          CASE(an_updater_keeps_the_run_going_and_may_end_it_early),
          CASE(a_programs_own_loop_decides_the_end), CASE(an_end_that_moves_off_is_told_of),
          CASE(frames_that_nobody_sees_are_skipped_and_the_picture_is_the_same))
