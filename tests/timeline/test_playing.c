// The timeline's clock, its keys, and how it ends a recording.
#include "timeline/stage.h"

#include <stdio.h>
#include <unistd.h>

static double after_key(stage *s, tl_key key) {
    tl_input *input = tl_get_resource(s->t.app, tl_input);
    tl_input_inject(input, &(tl_input_event){TL_INPUT_PRESS, .key = key});
    tl_input_inject(input, &(tl_input_event){TL_INPUT_RELEASE, .key = key});
    gpu_app_tick(&s->t);
    return tl_timeline_time(s->scene);
}

TEST(keys_pause_step_scrub_and_restart) {
    stage s = stage_new();
    tl_wait(s.scene, (tl_when){.duration = 2});
    const struct {
        tl_key key;
        double time;
    } STEPS[] = {
        {TL_KEY_SPACE, 0.1},  {TL_KEY_A, 0.2},     {TL_KEY_SPACE, 0.2}, {TL_KEY_A, 0.2},
        {TL_KEY_PERIOD, 0.3}, {TL_KEY_RIGHT, 0.6}, {TL_KEY_COMMA, 0.5}, {TL_KEY_LEFT, 0.2},
        {TL_KEY_LEFT, 0},     {TL_KEY_END, 2},     {TL_KEY_PERIOD, 2},  {TL_KEY_R, 0},
        {TL_KEY_A, 0.1},      {TL_KEY_COMMA, 0},   {TL_KEY_A, 0},       {TL_KEY_HOME, 0},
        {TL_KEY_A, 0.1},
    };
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++)
        assert_near(after_key(&s, STEPS[i].key), STEPS[i].time, 1e-6);
    tl_timeline_set_keys(s.scene, false);
    assert_near(after_key(&s, TL_KEY_SPACE), 0.2, 1e-6);
    stage_free(&s);
}

static tl_app *scene_app(tl_app_desc desc, bool transparent) {
    desc.width = desc.height = 16;
    desc.headless = true;
    tl_app *app = tl_app_new(&desc);
    tl_add_plugin(app, tl_scene_plugin, &(tl_scene_desc){.transparent = transparent});
    return app;
}

// Three clips of a tenth of a second, whose ends are inexact, take the frame from black to white.
static int record_ramp(tl_app_desc desc) {
    tl_app *app = scene_app(desc, false);
    tl_scene *scene = tl_get_resource(app, tl_scene);
    tl_drawable wall = tl_scene_add(scene, tl_rect, .width = 9, .height = 9);
    tl_set_opacity(scene, wall, 0);
    double t = 0;
    for (int i = 1; i <= 3; i++) t = tl_fade_to(scene, wall, (float)i / 3, LINEAR(t, 0.1));
    return tl_app_run(app);
}

// The red of a recorded frame, or -1 if there is none.
static int shade_of(const char *series, int frame) {
    char name[32];
    (void)snprintf(name, sizeof name, "%s%d.png", series, frame);
    if (access(test_path(name), F_OK) != 0) return -1;
    test_image image = test_image_load(test_path(name));
    int shade = image.pixels[0];
    test_image_free(image);
    return shade;
}

TEST(no_frame_is_doubled_between_clips_and_the_final_pose_is_recorded) {
    assert_int_equal(record_ramp((tl_app_desc){.record = test_path("a%d.png"), .fps = 50}), 0);
    for (int i = 0; i <= 15; i++) assert_int_equal(shade_of("a", i), 17 * i);
    assert_int_equal(shade_of("a", 16), -1);
    assert_int_equal(record_ramp((tl_app_desc){.record = test_path("b%d.png"), .fps = 8}),
                     0); // ends between frames
    assert_true(shade_of("b", 2) < 255 && shade_of("b", 3) == 255 && shade_of("b", 4) == -1);
    assert_int_equal(record_ramp((tl_app_desc){.screenshot = test_path("c0.png")}), 0);
    assert_int_equal(shade_of("c", 0), 255);
}

TEST(parts_join_exactly_and_the_last_stops_at_the_end) {
    assert_int_equal(record_ramp((tl_app_desc){.record = test_path("a%d.png"), .fps = 50, .to = 0.14}), 0);
    assert_int_equal(
        record_ramp((tl_app_desc){.record = test_path("b%d.png"), .fps = 50, .from = 0.14, .to = 9}), 0);
    for (int i = 0; i <= 16; i++) {
        assert_int_equal(shade_of("a", i), i < 7 ? 17 * i : -1);
        assert_int_equal(shade_of("b", i), i >= 7 && i < 16 ? 17 * i : -1);
    }
    assert_int_equal(record_ramp((tl_app_desc){.record = test_path("c%d.png"), .from = 1}), 2);
    assert_contains(test_log(), "ended before its first frame");
}

TEST(a_bad_time_ends_a_recording_before_any_frame) {
    tl_app *app = scene_app((tl_app_desc){.record = test_path("a%d.png"), .frames = 5}, false);
    tl_wait(tl_get_resource(app, tl_scene), (tl_when){.at = -1});
    assert_int_equal(tl_app_run(app), 1);
    assert_int_equal(shade_of("a", 0), -1);
    assert_int_equal(test_log_problems(), 1);
}

TEST(a_transparent_scene_has_no_dark_fringe) {
    tl_app *app = scene_app((tl_app_desc){.record = test_path("a%d.png"), .fps = 2}, true);
    tl_scene *scene = tl_get_resource(app, tl_scene);
    tl_fade_in(scene, tl_scene_add(scene, tl_circle, 3, .fill = tl_rgb(0xFFFF00)), (tl_when){0});
    assert_int_equal(tl_app_run(app), 0);
    test_image image = test_image_load(test_path("a1.png"));
    int rim = 0;
    for (uint32_t i = 0; i < 16 * 16; i++) {
        uint32_t pixel = test_pixel(image, i % 16, i / 16);
        assert_int_equal(pixel >> 8, pixel & 0xFF ? 0xFFFF00 : 0);
        rim += (pixel & 0xFF) > 0 && (pixel & 0xFF) < 120;
    }
    assert_true(rim > 20);
    assert_pixel_near(image, 8, 8, 0xFFFF0080, 1);
    test_image_free(image);
}

static int easings;
static float counted(float t) { return easings++, t; }

TEST(the_work_of_a_frame_does_not_grow_along_10000_clips) {
    stage s = stage_new();
    tl_drawable dot = {0};
    for (int i = 0; i < 10000; i++) {
        if (i % 10 == 0) dot = stage_square(&s, 0.1f, 0xFFFFFF);
        tl_move_by(s.scene, dot, (tl_vec3){0.25f, 0, 0}, (tl_when){i * 0.1, 0.1, counted});
    }
    tl_timeline_seek(s.scene, 0);
    size_t allocations = test_heap_now().calls;
    for (int i = 0; i <= 20000; i++) {
        easings = 0;
        tl_timeline_seek(s.scene, i * 0.05);
        assert_in_range(easings, 1, 2);
    }
    assert_in_range(test_heap_now().calls, allocations, allocations + 16);
    assert_true(tl_get_position(s.scene, dot).x == 2.5f);
    stage_free(&s);
}

TEST(adding_a_clip_does_no_work_for_those_before_it) {
    stage s = stage_new();
    tl_drawable dot = stage_square(&s, 1, 0xFFFFFF);
    for (int i = 0; i < 10000; i++) {
        easings = 0;
        tl_timeline_seek(s.scene, tl_move_by(s.scene, dot, (tl_vec3){1, 0, 0}, (tl_when){i, 1, counted}));
        assert_in_range(easings, 1, 2);
    }
    assert_true(tl_get_position(s.scene, dot).x == 10000);
    stage_free(&s);
}

TEST(memory_does_not_grow_along_a_ten_minute_video) {
    const char *path = test_path("long.mp4");
    tl_app *app = scene_app((tl_app_desc){.record = path, .fps = 5}, false);
    tl_scene *scene = tl_get_resource(app, tl_scene);
    tl_drawable ring = tl_scene_add(scene, tl_ellipse, 4, 3, .stroke.width = 0.5f);
    for (int i = 0; i < 300; i++)
        tl_rotate_by(scene, ring, 1, (tl_when){.at = tl_draw_on(scene, ring, (tl_when){.at = 2 * i})});
    ptrdiff_t early = 0, late = 0;
    while (tl_app_tick(app)) {
        ptrdiff_t *peak = tl_timeline_time(scene) < 60 ? &early : &late, now = test_heap_now().bytes;
        if (*peak < now) *peak = now;
    }
    assert_int_equal(tl_app_free(app), 0);
    assert_true(late <= early);
    assert_contains(TEST_RUN("ffprobe", "-v", "error", "-show_streams", path).output, "nb_frames=3001\n");
    assert_in_range(test_log_problems(), 0, 0);
}

TEST(animating_and_removing_drawables_leaves_nothing_behind) {
    stage s = stage_new();
    tl_drawable shown = stage_square(&s, 1, 0xFFFFFF);
    ptrdiff_t settled = 0;
    for (int i = 0; i < 200; i++) {
        tl_drawable next = stage_square(&s, 1, 0xFFFFFF);
        stage_at(&s, tl_morph(s.scene, shown, next, (tl_when){.at = i}) - 0.5);
        tl_scene_remove(s.scene, shown);
        shown = next;
        if (i == 20) settled = test_heap_now().blocks;
    }
    assert_in_range(tl_scene_count(s.scene, TL_SCENE_DRAWABLES), 1, 8);
    assert_in_range(test_heap_now().blocks, 0, settled + 30);
    stage_free(&s);
}

TEST(running_out_of_memory_adds_a_whole_animation_or_none) {
    for (long successes = 0; successes < 16; successes++) {
        tl_app *app = scene_app((tl_app_desc){0}, false);
        tl_scene *scene = tl_get_resource(app, tl_scene);
        tl_drawable from = tl_scene_add(scene, tl_circle, .radius = 1),
                    to = tl_scene_add(scene, tl_circle, .radius = 2);
        test_fail_allocation(successes);
        bool added = tl_morph(scene, from, to, (tl_when){0}) > 0;
        test_fail_allocation(-1);
        tl_timeline_seek(scene, 0.5);
        assert_true(tl_get_visible(scene, from) == !added && tl_get_visible(scene, to) == !added);
        assert_int_equal(tl_scene_count(scene, TL_SCENE_DRAWABLES), 2 + added);
        tl_app_free(app);
    }
}

TEST_MAIN(CASE(keys_pause_step_scrub_and_restart),
          CASE(no_frame_is_doubled_between_clips_and_the_final_pose_is_recorded),
          CASE(parts_join_exactly_and_the_last_stops_at_the_end),
          CASE(a_bad_time_ends_a_recording_before_any_frame), CASE(a_transparent_scene_has_no_dark_fringe),
          CASE(the_work_of_a_frame_does_not_grow_along_10000_clips),
          CASE(adding_a_clip_does_no_work_for_those_before_it),
          CASE(memory_does_not_grow_along_a_ten_minute_video),
          CASE(animating_and_removing_drawables_leaves_nothing_behind),
          CASE(running_out_of_memory_adds_a_whole_animation_or_none))
