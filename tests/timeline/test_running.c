// The timeline beside a program that runs: its updaters, its keys, its removals and its crowds.
#include "timeline/stage.h"

#include <math.h>

static void bob(tl_scene *scene, double time, void *ball) {
    tl_vec3 at = tl_get_position(scene, *(tl_drawable *)ball);
    tl_set_position(scene, *(tl_drawable *)ball, (tl_vec3){at.x, at.y + 0.1f, 0});
    if (time < 2 || time >= 3) return;
    tl_scene_edit(scene, *(tl_drawable *)ball, tl_circle, radius, 9);
    tl_set_camera(scene, &(tl_camera){.height = 3});
}

TEST(what_an_updater_writes_of_an_animated_property_lasts_one_pose) {
    stage s = stage_new();
    tl_drawable ball = tl_scene_add(s.scene, tl_circle, .radius = 1);
    tl_move_to(s.scene, ball, (tl_vec3){2, 0, 0}, LINEAR(0, 1));
    tl_tween(s.scene, ball, tl_circle, radius, 2, LINEAR(0, 1));
    tl_camera_to(s.scene, &(tl_camera){.height = 10}, LINEAR(0, 1));
    tl_fade_in(s.scene, ball, LINEAR(0, 1));
    tl_add_updater(s.scene, bob, &ball);
    tl_timeline_set_paused(s.scene, false);
    while (tl_timeline_time(s.scene) < 4) gpu_app_tick(&s.t);
    assert_near(tl_get_position(s.scene, ball).y, 0.1, 1e-6);
    assert_near(tl_scene_get(s.scene, ball, tl_circle)->radius, 2, 0);
    assert_near(tl_get_camera(s.scene).height, 10, 0);

    // The updater has not written this one, so it is left to the program.
    tl_set_visible(s.scene, ball, false);
    for (int i = 0; i < 2; i++) gpu_app_tick(&s.t);
    assert_false(tl_get_visible(s.scene, ball));
    stage_free(&s);
}

TL_SYSTEM(animate, write(tl_scene, scene)) { tl_fade_in(scene, tl_scene_add_group(scene), (tl_when){0}); }

static bool space_pauses(tl_stage animated_in, bool asks_for_keys) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = 8, .height = 8});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    tl_add_system(app, animated_in, animate);
    tl_scene *scene = tl_get_resource(app, tl_scene);
    gpu_app t = gpu_app_start(app);
    if (asks_for_keys) tl_timeline_set_keys(scene, true);
    gpu_app_tick(&t);
    tl_input_inject(tl_get_resource(app, tl_input), &(tl_input_event){TL_INPUT_PRESS, .key = TL_KEY_SPACE});
    gpu_app_tick(&t);
    bool paused = tl_timeline_paused(scene);
    gpu_app_free(&t);
    return paused;
}

TEST(only_what_is_animated_from_the_start_gets_the_keys) {
    assert_true(space_pauses(TL_STARTUP, false));
    assert_true(space_pauses(TL_READY, false));
    assert_false(space_pauses(TL_UPDATE, false));
    assert_true(space_pauses(TL_UPDATE, true));
}

static ptrdiff_t heap_after_pop_ups(stage *s, int rounds) {
    for (int round = 0; round < rounds; round++) {
        tl_drawable group = tl_scene_add_group(s->scene);
        tl_when now = LINEAR(tl_timeline_time(s->scene), 1);
        for (int i = 0; i < 20; i++) {
            tl_drawable from = stage_square(s, 1, 0xFFFFFF), to = stage_square(s, 2, 0xFFFFFF);
            tl_set_parent(s->scene, from, group);
            tl_set_parent(s->scene, to, group);
            tl_move_along(s->scene, from, to, now);
            tl_morph(s->scene, from, to, now);
        }
        gpu_app_tick(&s->t);
        tl_scene_remove(s->scene, group);
        gpu_app_tick(&s->t);
        assert_int_equal(tl_scene_count(s->scene, TL_SCENE_DRAWABLES), 0);
    }
    return test_heap_now().bytes;
}

TEST(removed_drawables_leave_nothing_on_the_heap) {
    stage s = stage_new();
    for (int paused = 0; paused < 2; paused++) {
        tl_timeline_set_paused(s.scene, paused);
        ptrdiff_t warm = heap_after_pop_ups(&s, 20);
        assert_true(heap_after_pop_ups(&s, 60) <=
                    warm + 65536); // a buffer may yet grow; their tracks would take over 1 MiB
    }
    stage_free(&s);
}

TEST(a_paused_morph_follows_its_ends) {
    stage s = stage_new();
    tl_drawable from = stage_square(&s, 2, 0xFFFFFF), to = stage_square(&s, 4, 0xFFFFFF);
    tl_morph(s.scene, from, to, LINEAR(0, 1));
    assert_near(stage_area(&s, 0.5), 9, 0.1);
    tl_set_scale(s.scene, to, (tl_vec3){0.5f, 0.5f, 1});
    assert_near(stage_area(&s, 0.5), 4, 0.1);
    tl_scene_remove(s.scene, from);
    tl_scene_remove(s.scene, to);
    assert_near(stage_area(&s, 0.5), 0, 0);
    stage_free(&s);
}

TEST(a_morph_that_is_over_goes_with_either_end) {
    stage s = stage_new();
    tl_drawable coin = stage_square(&s, 1, 0xFFFFFF), purse = stage_square(&s, 2, 0xFFFFFF);
    tl_morph(s.scene, coin, purse, LINEAR(0, 1));
    tl_scene_remove(s.scene, coin);
    assert_near(stage_area(&s, 0.5), 2, 0.1);
    assert_near(stage_area(&s, 1), 4, 0.1);
    assert_int_equal(tl_scene_count(s.scene, TL_SCENE_DRAWABLES), 1);
    stage_free(&s);
}

TEST(a_paused_draw_on_is_not_projected_again) {
    stage s = stage_new();
    tl_draw_on(s.scene, stage_square(&s, 1, 0xFFFFFF), LINEAR(0, 1));
    stage_at(&s, 0.5);
    uint64_t projections = tl_scene_count(s.scene, TL_SCENE_PROJECTIONS);
    gpu_app_tick(&s.t);
    assert_int_equal(tl_scene_count(s.scene, TL_SCENE_PROJECTIONS), projections);
    stage_free(&s);
}

enum { CROWD = 2000 };

static tl_slice ring(void) {
    static tl_vec2 points[CROWD];
    for (int i = 0; i < CROWD; i++)
        points[i] = (tl_vec2){3 * cosf(6.2831853f * (float)i / (CROWD - 1)),
                              3 * sinf(6.2831853f * (float)i / (CROWD - 1))};
    return TL_SLICE(points);
}

TEST(movers_share_their_route) {
    stage s = stage_new();
    tl_drawable guide = tl_scene_add(s.scene, tl_polyline, .points = ring()), mover = {0};
    tl_rotate_by(s.scene, guide, 3.14159265f, LINEAR(0, CROWD - 1));
    tl_move_to(s.scene, guide, (tl_vec3){0, CROWD, 0}, LINEAR(0, CROWD));
    for (int i = 0; i < CROWD; i++)
        tl_move_along(s.scene, mover = tl_scene_add_group(s.scene), guide, LINEAR(i, 1));
    tl_timeline_seek(s.scene, CROWD - 0.5);
    assert_in_range(tl_scene_count(s.scene, TL_SCENE_PROJECTIONS), 1, 2);
    assert_near(tl_get_position(s.scene, mover).x, 3, 1e-2);
    assert_near(tl_get_position(s.scene, mover).y, CROWD - 1, 1e-2);
    stage_free(&s);
}

TEST(many_shapes_become_one_without_each_taking_all_its_points) {
    stage s = stage_new();
    tl_drawable dots = tl_scene_add_group(s.scene);
    for (int i = 0; i < CROWD / 4; i++)
        tl_set_parent(s.scene, tl_scene_add(s.scene, tl_circle, .radius = 1), dots);
    tl_morph(s.scene, dots, tl_scene_add(s.scene, tl_polygon, .points = ring()), LINEAR(0, 1));
    ptrdiff_t before = test_heap_now().bytes;
    assert_near(stage_area(&s, 0.5), 3.14159 * 4, 1);
    assert_true(test_heap_now().bytes - before < 16 << 20); // all its points would take over 100 MiB
    stage_free(&s);
}

TEST_MAIN(CASE(a_morph_that_is_over_goes_with_either_end), CASE(a_paused_draw_on_is_not_projected_again),
          CASE(what_an_updater_writes_of_an_animated_property_lasts_one_pose),
          CASE(only_what_is_animated_from_the_start_gets_the_keys),
          CASE(removed_drawables_leave_nothing_on_the_heap), CASE(a_paused_morph_follows_its_ends),
          CASE(movers_share_their_route), CASE(many_shapes_become_one_without_each_taking_all_its_points))
