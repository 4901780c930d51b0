// The everyday animations, updaters with a range, and traced paths.
#include "scene/scene.h"
#include "timeline/tiles.h"

#include <math.h>

#define WHITE_STROKE(w) ((tl_stroke){TL_WHITE, .width = (w)})

TEST(a_duration_can_mean_at_once) {
    stage s = stage_new();
    tl_drawable box = stage_square(&s, 1, 0xFFFFFF);
    assert_true(tl_wait(s.scene, TL_AT(0, .duration = TL_INSTANT)) == 0);
    assert_true(tl_move_to(s.scene, box, TL_XY(2, 0), tl_between(1, 1)) == 1);
    assert_near(tl_draw_off(s.scene, box, tl_between(2, 2)), 2, 0);
    tl_show(s.scene, box, TL_AT(3));
    assert_center_at(&s, 0.999, box, 0, 0);
    assert_center_at(&s, 1, box, 2, 0);
    assert_near(stage_area(&s, 2), 0, 0);
    assert_near(stage_area(&s, 3), 1, 0.01);
    assert_near(tl_wait(s.scene, tl_between(2, 1)), 0, 0);
    assert_error(TL_ERROR_ARGUMENT, "last -1 s");
    stage_free(&s);
}

TEST(growing_and_shrinking_keep_the_centre_still_and_leave_the_props_alone) {
    stage s = stage_new();
    tl_drawable box =
        tl_scene_add(s.scene, tl_polygon, .points = TL_SLICE((tl_vec2[]){{1, 1}, {3, 1}, {3, 3}, {1, 3}}));
    tl_grow(s.scene, box, LINEAR(1, 1));
    tl_shrink(s.scene, box, LINEAR(3, 1));
    tl_grow_from(s.scene, box, TL_XY(-2, -2), LINEAR(5, 1));
    const double AREAS[][2] = {{0.5, 0}, {1.5, 1}, {2.5, 4}, {3.75, 0.25}, {4.5, 0}, {5.5, 1}, {6, 4}};
    for (size_t i = 0; i < sizeof AREAS / sizeof *AREAS; i++)
        assert_near(stage_area(&s, AREAS[i][0]), AREAS[i][1], 0.03);
    assert_center_at(&s, 1.5, box, 2, 2);
    assert_center_at(&s, 3.75, box, 2, 2);
    assert_center_at(&s, 5.5, box, 0, 0);
    stage_free(&s);
}

TEST(indicating_and_sliding_lie_over_other_animations) {
    stage s = stage_new();
    tl_drawable box = stage_square(&s, 2, 0x0000FF);
    tl_move_by(s.scene, box, TL_XY(2, 0), LINEAR(0, 2));
    tl_scale_by(s.scene, box, 2, LINEAR(0, 2));
    tl_indicate(s.scene, box, TL_AT(0.5));
    tl_slide_out(s.scene, box, TL_XY(0, 2), LINEAR(1.5, 1));
    assert_color(stage_color(&s, 1, 1, 0), 0xFAD94B);
    assert_near(tl_get_scale(s.scene, box).x, 1.5 * 1.2, 1e-5);
    assert_color(stage_color(&s, 1.5, 1, 0), 0x0000FF);
    assert_center_at(&s, 2, box, 2, 1);
    assert_center_at(&s, 2.5, box, 2, 0);
    assert_false(tl_get_visible(s.scene, box));
    stage_free(&s);
}

TEST(a_ring_comes_and_goes) {
    stage s = stage_new();
    tl_drawable box = stage_square(&s, 1, 0x0000FF);
    tl_encircle(s.scene, box, LINEAR(1, 1));
    assert_near(stage_area(&s, 1), 0, 0);
    double whole = stage_area(&s, 1.5);
    assert_near(whole, (2 * TL_PI * 0.75 + 0.6) * 0.04, 0.04);
    assert_near(stage_area(&s, 1.25), whole / 2, 0.02);
    assert_near(stage_area(&s, 2), 0, 0);
    tl_scene_remove(s.scene, box);
    stage_at(&s, 1.5);
    assert_int_equal(tl_scene_count(s.scene, TL_SCENE_DRAWABLES), 0);
    stage_free(&s);
}

TEST(typing_brings_whole_letters_one_text_after_another) {
    stage s = stage_new();
    tl_drawable first = tl_scene_add(s.scene, Tiles, .text = "ab c"),
                second = tl_scene_add(s.scene, Tiles, .text = "d");
    tl_set_position(s.scene, second, TL_XY(5, 0));
    tl_type_on(s.scene, tl_group(s.scene, first, second), TL_AT(1, .duration = 4));
    assert_string_equal(tiles_row(&s, 0.5, 0), ".......");
    assert_string_equal(tiles_row(&s, 1.1, 0), "#......");
    assert_string_equal(tiles_row(&s, 3.9, 0), "##.#...");
    assert_string_equal(tiles_row(&s, 5, 0), "##.#.#.");
    assert_near(tl_type_on(s.scene, stage_square(&s, 1, 0), TL_AT(0)), 0, 0);
    assert_error(TL_ERROR_ARGUMENT, "no letters");
    stage_free(&s);
}

TEST(turning_around_a_point_carries_it_on_a_circle) {
    stage s = stage_new();
    tl_drawable bar = tl_scene_add(s.scene, tl_rect, .width = 2, .height = 0.5f);
    tl_orbit(s.scene, bar, TL_XY(2, 0), 2 * TL_PI, LINEAR(0, 4));
    assert_center_at(&s, 1, bar, 2, -2);
    assert_near(tl_get_bounds(s.scene, bar).min.y, -3, 1e-4);
    assert_center_at(&s, 2, bar, 4, 0);
    stage_free(&s);
}

// ---- Arrows, holes and pens ----

TEST(an_arrow_grows_behind_its_head_and_is_followed_from_tail_to_tip) {
    stage s = stage_new();
    tl_drawable arrow =
        tl_scene_add(s.scene, tl_arrow, .from = {-4, 0, 0}, .to = {4, 0, 0}, .stroke.width = 0.25f);
    tl_drawable dot = stage_square(&s, 0.01f, 0);
    tl_draw_on(s.scene, arrow, LINEAR(0, 1));
    tl_move_along(s.scene, dot, arrow, LINEAR(0, 1));
    assert_color(stage_color(&s, 0.5, -1.3f, 0.3f), 0xFFFFFF);
    assert_color(stage_color(&s, 0.5, 0.2f, 0), 0);
    assert_color(stage_color(&s, 0.5, 2.7f, 0.3f), 0);
    assert_center_at(&s, 0.75, dot, 2, 0);
    assert_center_at(&s, 1, dot, 4, 0);
    stage_free(&s);
}

TEST(an_arrow_morphs_as_an_arrow) {
    stage s = stage_new();
    tl_drawable from = tl_scene_add(s.scene, tl_arrow, .to = {3, -3, 0}, .stroke.width = 0.2f);
    tl_morph(s.scene, from, tl_scene_add(s.scene, tl_arrow, .to = {3, 3, 0}, .stroke.width = 0.2f),
             LINEAR(0, 1));
    double area = stage_area(&s, 0.5);
    assert_color(stage_color(&s, 0.5, 2.3f, 0.15f), 0xFFFFFF);
    assert_color(stage_color(&s, 0.5, 2, 0.3f), 0);
    tl_scene_add(s.scene, tl_arrow, .from = {0, -3, 0}, .to = {3, -3, 0}, .stroke.width = 0.2f,
                 .head = 1.2f / sqrtf(2));
    assert_near(stage_area(&s, 0.5), 2 * area, 0.05);
    stage_free(&s);
}

TEST(holes_stay_holes_under_either_rule) {
    const char *const RINGS[] = {"M-3-3H3V3H-3Z M-1-1V1H1V-1Z", "M-3-3H3V3H-3Z M-1-1H1V1H-1Z"};
    for (int i = 0; i < 4; i++) {
        stage s = stage_new();
        tl_drawable from =
            tl_scene_add(s.scene, tl_shape, .svg = RINGS[i / 2], .rule = (tl_fill_rule)(i / 2));
        tl_drawable to =
            tl_scene_add(s.scene, tl_shape, .svg = RINGS[i % 2], .size = 3, .rule = (tl_fill_rule)(i % 2));
        tl_morph(s.scene, from, to, LINEAR(0, 1));
        assert_near(stage_area(&s, 0.5), 4.5 * 4.5 - 1.5 * 1.5, 0.1);
        stage_free(&s);
    }
}

TEST(drawing_on_looks_the_same_at_any_scale) {
    const float SCALES[] = {1, 0.02f, 50};
    double areas[3];
    for (int i = 0; i < 3; i++) {
        stage s = stage_new();
        tl_drawable square = stage_square(&s, 6 / SCALES[i], 0xFFFFFF);
        tl_set_scale(s.scene, square, (tl_vec3){SCALES[i], SCALES[i], 1});
        tl_draw_on(s.scene, square, LINEAR(0, 1));
        areas[i] = stage_area(&s, 0.4);
        assert_true(areas[i] > 0.1);
        assert_near(areas[i], areas[0], 0.01);
        stage_free(&s);
    }
}

// ---- Warps ----

static tl_vec3 arch(tl_vec3 point, void *height) {
    return TL_XY(point.x, point.y + *(float *)height * cosf(point.x));
}

TEST(a_warp_bends_lines_keeps_their_width_and_moves_with_them) {
    stage s = stage_new();
    static float height = 2;
    tl_drawable line =
        tl_scene_add(s.scene, tl_line, .from = {-4, 0, 0}, .to = {2, 0, 0}, .stroke = WHITE_STROKE(0.4f));
    tl_set_position(s.scene, line, TL_XY(1, 0));
    tl_warp(s.scene, tl_group(s.scene, line), arch, &height, LINEAR(0, 2));
    tl_move_by(s.scene, line, TL_XY(1, 0), LINEAR(2, 1));
    assert_near(tl_get_bounds_at(s.scene, line, 1).max.y, 1.2, 0.003);
    assert_color(stage_color(&s, 2, 0, 2), 0xFFFFFF);
    assert_color(stage_color(&s, 3, 1, 2), 0xFFFFFF);
    assert_near(stage_area(&s, 0), 6 * 0.4, 0.05);
    stage_free(&s);
}

TEST(matrices_apply_in_the_order_of_time_and_arrows_keep_their_heads) {
    stage s = stage_new();
    tl_drawable arrow = tl_scene_add(s.scene, tl_arrow, .to = {1.5f, 0, 0}, .stroke.width = 0.1f);
    tl_warp_by_matrix(s.scene, arrow, TL_MAT2(0, -1, 1, 0), TL_AT(1));
    tl_warp_by_matrix(s.scene, arrow, TL_MAT2(2, 0, 0, 5), TL_AT(0));
    tl_bounds bounds = tl_get_bounds_at(s.scene, arrow, 2);
    assert_near(bounds.max.y, 3, 1e-4);
    assert_near(bounds.max.x, 0.6 * 0.42, 1e-4);
    stage_free(&s);
}

// ---- The camera ----

TEST(the_camera_follows_and_eases_back) {
    stage s = stage_new();
    tl_drawable dot = stage_square(&s, 1, 0xFFFFFF);
    tl_camera_to(s.scene, NULL, LINEAR(3, 1));
    tl_camera_follow(s.scene, dot, &(tl_camera){.height = 4}, LINEAR(0, 1));
    tl_move_by(s.scene, dot, TL_XY(8, 0), LINEAR(0, 4));
    const float SEEN[][3] = {{3.5f, 3, 6}, {0.5f, 0.5f, 6}, {2, 4, 4}, {4, 0, 8}};
    for (size_t i = 0; i < sizeof SEEN / sizeof *SEEN; i++) {
        tl_timeline_seek(s.scene, SEEN[i][0]);
        assert_near(tl_get_camera(s.scene).target.x, SEEN[i][1], 1e-4);
        assert_near(tl_get_camera(s.scene).height, SEEN[i][2], 1e-4);
    }
    stage_free(&s);
}

static void steer_for_a_second(tl_scene *scene, double time, void *user) {
    (void)user;
    if (time <= 1) tl_set_camera(scene, &(tl_camera){.target = TL_XY(5 * time, 0), .height = 4});
}

TEST(a_plain_updater_hands_the_camera_over_whether_played_or_sought) {
    for (int is_played = 0; is_played < 2; is_played++) {
        stage s = stage_new();
        tl_add_updater(s.scene, steer_for_a_second, NULL);
        tl_camera_to(s.scene, NULL, LINEAR(1, 1));
        tl_timeline_set_paused(s.scene, !is_played);
        while (is_played && tl_timeline_time(s.scene) < 1.49) gpu_app_tick(&s.t);
        if (!is_played) tl_timeline_seek(s.scene, 1.5);
        assert_near(tl_get_camera(s.scene).target.x, 2.5, 1e-3);
        assert_near(tl_get_camera(s.scene).height, 6, 1e-3);
        stage_free(&s);
    }
}

// ---- Updaters ----

static void lift(tl_scene *scene, double time, void *user) {
    tl_drawable drawable = *(tl_drawable *)user;
    tl_vec3 at = tl_get_position(scene, drawable);
    tl_set_position(scene, drawable, TL_XY(at.x, at.y + time));
}

TEST(an_updater_with_a_range_starts_afresh_each_time_and_leaves_its_end) {
    stage s = stage_new();
    tl_drawable box = stage_square(&s, 1, 0xFFFFFF);
    assert_near(tl_update_during(s.scene, lift, &box, TL_AT(1, .duration = 2)), 3, 0);
    tl_update_during(s.scene, lift, &box, TL_AT(3, .duration = 0.5));
    tl_move_by(s.scene, box, TL_XY(-1, 0), LINEAR(4, 1));
    assert_near(tl_get_bounds_at(s.scene, box, 5).max.y, 3, 1e-4);
    tl_move_by(s.scene, box, TL_XY(2, 0), LINEAR(0, 2));
    const float SEEN[][3] = {{5, 1, 2.5f},    {2, 2, 1},         {2, 2, 1},
                             {0.5f, 0.5f, 0}, {3.25f, 2, 2.25f}, {3, 2, 2}};
    for (size_t i = 0; i < sizeof SEEN / sizeof *SEEN; i++)
        assert_center_at(&s, SEEN[i][0], box, SEEN[i][1], SEEN[i][2]);
    tl_timeline_seek(s.scene, 2);
    assert_near(tl_get_bounds_at(s.scene, box, 2.5).max.y, 2, 1e-4);
    assert_center(s.scene, box, 2, 1);

    assert_true(tl_remove_updater(s.scene, lift, &box));
    assert_center_at(&s, 5, box, 1, 0);
    assert_false(tl_remove_updater(s.scene, lift, &box));
    assert_error(TL_ERROR_ARGUMENT, "no updater");
    stage_free(&s);
}

static void count_up(tl_scene *scene, double time, void *user) {
    tl_text text = *tl_scene_get(scene, *(tl_drawable *)user, tl_text);
    text.text = (char[]){(char)('0' + (int)time), 0};
    text.size = 1 + (float)time;
    tl_scene_edit_of(scene, *(tl_drawable *)user, tl_text, &text);
}

TEST(what_a_range_leaves_of_a_state_stays_and_can_be_tweened_on) {
    stage s = stage_new();
    tl_drawable label = tl_scene_add(s.scene, tl_text, .text = "none", .size = 0.5f);
    tl_update_during(s.scene, count_up, &label, TL_AT(1, .duration = 3));
    tl_tween(s.scene, label, tl_text, size, 2, LINEAR(5, 1));
    const struct {
        double time;
        const char *text;
        float size;
    } SEEN[] = {{5.5, "3", 3}, {0, "none", 0.5f}, {2.5, "1", 2.5f}, {4.5, "3", 4}, {0.5, "none", 0.5f}};
    for (size_t i = 0; i < sizeof SEEN / sizeof *SEEN; i++) {
        stage_at(&s, SEEN[i].time);
        assert_string_equal(tl_scene_get(s.scene, label, tl_text)->text, SEEN[i].text);
        assert_near(tl_scene_get(s.scene, label, tl_text)->size, SEEN[i].size, 1e-5);
    }
    stage_free(&s);
}

static void run_once(tl_scene *scene, double time, void *calls) {
    (void)time;
    ++*(int *)calls;
    tl_remove_updater(scene, run_once, calls);
}

TEST(an_updater_may_remove_itself) {
    stage s = stage_new();
    int calls[2] = {0};
    tl_add_updater(s.scene, run_once, &calls[0]);
    tl_add_updater(s.scene, run_once, &calls[1]);
    stage_at(&s, 1);
    assert_true(calls[0] == 1 && calls[1] == 1);
    stage_free(&s);
}

static void halve_opacity(tl_scene *scene, double time, void *user) {
    (void)time;
    tl_set_opacity(scene, *(tl_drawable *)user, tl_get_opacity(scene, *(tl_drawable *)user) / 2);
}

static void hop(tl_scene *scene, double time, void *user) { lift(scene, time * (1 - time), user); }

TEST(a_range_sees_all_props_at_its_end_and_lets_a_move_go_on_that_it_leaves_alone) {
    stage s = stage_new();
    tl_drawable box = stage_square(&s, 1, 0xFFFFFF);
    tl_fade_to(s.scene, box, 0.5f, TL_AT(0));
    tl_move_by(s.scene, box, TL_XY(4, 0), LINEAR(0, 4));
    tl_update_during(s.scene, halve_opacity, &box, TL_AT(1));
    tl_update_during(s.scene, hop, &box, TL_AT(1));
    assert_center_at(&s, 1.5, box, 1.5f, 0.25f);
    assert_center_at(&s, 4, box, 4, 0);
    assert_near(tl_get_opacity(s.scene, box), 0.25, 0);
    stage_free(&s);
}

static double level(double x, void *height) { return *(double *)height + 0 * x; }

TEST(other_times_see_a_sliders_variable) {
    stage s = stage_new();
    double height;
    tl_drawable slider = tl_scene_add(s.scene, tl_slider, .to = 3, .value = 1, .variable = &height);
    tl_drawable plot = tl_scene_add(s.scene, tl_plot, .function = level, .user = &height, .to = 1),
                dot = stage_square(&s, 1, 0);
    tl_tween(s.scene, slider, tl_slider, value, 3, TL_AT(0));
    tl_move_along(s.scene, dot, plot, TL_AT(1));
    assert_near(tl_get_bounds_at(s.scene, plot, 1).max.y, 3.02, 1e-5);
    assert_near(height, 1, 0);
    assert_center_at(&s, 2, dot, 1, 3);
    stage_free(&s);
}

TEST(an_entrance_during_an_exit_wins_and_the_centre_is_that_of_the_start) {
    stage s = stage_new();
    tl_drawable line = tl_scene_add(s.scene, tl_line, .from = {-1, 0, 0}, .to = {1, 0, 0}),
                still = stage_square(&s, 1, 0);
    tl_shrink(s.scene, line, LINEAR(1, 1));
    tl_tween(s.scene, line, tl_line, to.x, 3, TL_AT(0));
    tl_fade_in(s.scene, line, TL_AT(1.9));
    tl_indicate(s.scene, still, TL_AT(1));
    assert_center_at(&s, 1.5, line, 1, 0);
    tl_set_position(s.scene, still, TL_XY(2, 2));
    for (int time = 0; time < 4; time += 3) {
        assert_center_at(&s, time, still, 2, 2);
        assert_true(tl_get_visible(s.scene, line));
    }
    stage_free(&s);
}

TEST(a_chart_is_staggered_bar_by_bar) {
    stage s = stage_new();
    tl_drawable chart = tl_scene_add(s.scene, tl_bar_chart, .values = TL_SLICE((double[]){1, 2, 3}));
    assert_near(tl_stagger(s.scene, chart, tl_grow, 1, TL_AT(0)), 3, 0);
    stage_free(&s);
}

// ---- Traces ----

TEST(a_trace_is_the_same_however_the_time_was_reached) {
    stage s = stage_new();
    tl_drawable dot = stage_square(&s, 0.01f, 0);
    tl_set_position(s.scene, dot, TL_XY(-3, -2));
    tl_drawable trace = tl_scene_add(s.scene, tl_trace, .of = dot, .stroke = WHITE_STROKE(0.25f));
    tl_move_by(s.scene, dot, TL_XY(6, 0), LINEAR(0, 2));
    tl_update_during(s.scene, lift, &dot, TL_AT(2, .duration = 4));
    const double LENGTHS[][2] = {{6, 10}, {1, 3}, {0, 0}, {3.004, 7.004}, {9, 10}};
    for (size_t i = 0; i < sizeof LENGTHS / sizeof *LENGTHS; i++)
        assert_near(stage_area(&s, LENGTHS[i][0]), LENGTHS[i][1] / 4, 0.02);
    tl_move_by(s.scene, dot, TL_XY(-2, 0), LINEAR(7, 1));
    assert_near(stage_area(&s, 9), 3, 0.02);
    tl_scene_edit(s.scene, trace, tl_trace, lasts, 2);
    assert_near(stage_area(&s, 5), 0.5, 0.02);
    assert_near(stage_area(&s, 2.5), 1.25, 0.02);
    tl_scene_remove(s.scene, trace);
    assert_near(stage_area(&s, 3), 0, 0);
    stage_free(&s);
}

static void add_a_bit_of_everything(tl_scene *scene, tl_drawable *dot) {
    *dot = tl_scene_add(scene, tl_arrow, .to = {1, 1, 0});
    tl_drawable label = tl_scene_copy(scene, *dot);
    tl_scene_add(scene, tl_trace, .of = *dot, .lasts = 0.02);
    tl_update_during(scene, lift, dot, TL_AT(0));
    tl_grow(scene, *dot, TL_AT(0));
    tl_place(scene, label, .beside = *dot, .keep = true, .at = 0.5);
    tl_warp_by_matrix(scene, label, TL_MAT2(1, 1, 0, 1), TL_AT(1));
    tl_encircle(scene, label, TL_AT(1));
    tl_timeline_seek(scene, 1.5);
    tl_get_bounds(scene, label);
}

TEST(no_failed_allocation_does_harm) {
    stage s = stage_new();
    tl_drawable dot;
    for (long successes = 0;; successes++) {
        size_t before = test_heap_now().calls;
        test_fail_allocation(successes);
        add_a_bit_of_everything(s.scene, &dot);
        test_fail_allocation(-1);
        bool is_done = test_heap_now().calls - before <= (size_t)successes;
        tli_scene_clear(s.scene);
        tl_clear_error();
        assert_int_equal(tl_scene_count(s.scene, TL_SCENE_DRAWABLES), 0);
        if (is_done) break;
    }
    stage_free(&s);
}

TEST_MAIN(CASE(a_duration_can_mean_at_once),
          CASE(growing_and_shrinking_keep_the_centre_still_and_leave_the_props_alone),
          CASE(indicating_and_sliding_lie_over_other_animations), CASE(a_ring_comes_and_goes),
          CASE(typing_brings_whole_letters_one_text_after_another),
          CASE(turning_around_a_point_carries_it_on_a_circle),
          CASE(an_arrow_grows_behind_its_head_and_is_followed_from_tail_to_tip),
          CASE(an_arrow_morphs_as_an_arrow), CASE(holes_stay_holes_under_either_rule),
          CASE(drawing_on_looks_the_same_at_any_scale),
          CASE(a_warp_bends_lines_keeps_their_width_and_moves_with_them),
          CASE(matrices_apply_in_the_order_of_time_and_arrows_keep_their_heads),
          CASE(the_camera_follows_and_eases_back),
          CASE(a_plain_updater_hands_the_camera_over_whether_played_or_sought),
          CASE(an_updater_with_a_range_starts_afresh_each_time_and_leaves_its_end),
          CASE(what_a_range_leaves_of_a_state_stays_and_can_be_tweened_on),
          CASE(an_updater_may_remove_itself),
          CASE(a_range_sees_all_props_at_its_end_and_lets_a_move_go_on_that_it_leaves_alone),
          CASE(other_times_see_a_sliders_variable),
          CASE(an_entrance_during_an_exit_wins_and_the_centre_is_that_of_the_start),
          CASE(a_chart_is_staggered_bar_by_bar), CASE(a_trace_is_the_same_however_the_time_was_reached),
          CASE(no_failed_allocation_does_harm))
