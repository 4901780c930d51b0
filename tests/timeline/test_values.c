// The values that animations give their properties.
#include "timeline/stage.h"

#include <math.h>

static const float PI = 3.14159265f;

static tl_vec3 position_at(stage *s, tl_drawable drawable, double time) {
    assert_true(tl_timeline_seek(s->scene, time));
    return tl_get_position(s->scene, drawable);
}

TEST(easings_run_from_0_to_1_without_a_jump) {
#define THREE(name) tl_ease_in_##name, tl_ease_out_##name, tl_ease_in_out_##name
    const tl_ease ALL[] = {tl_ease_linear, tl_ease_smooth, THREE(sine),    THREE(quad),  THREE(cubic),
                           THREE(expo),    THREE(back),    THREE(elastic), THREE(bounce)};
    for (size_t i = 0; i < sizeof ALL / sizeof *ALL; i++) {
        assert_near(ALL[i](0), 0, 1e-6);
        assert_near(ALL[i](1), 1, 1e-6);
        for (int step = 0; step < 1000; step++)
            assert_near(ALL[i]((float)step / 1000), ALL[i]((float)(step + 1) / 1000), 0.02);
    }
    assert_near(tl_ease_in_cubic(0.5f), 0.125, 1e-6);
    assert_near(tl_ease_out_sine(1 / 3.0f), 0.5, 1e-6);
    assert_near(tl_ease_there_and_back(0.5f) - tl_ease_there_and_back(1), 1, 1e-6);
}

TEST(a_second_animation_starts_where_the_first_ended) {
    stage s = stage_new();
    tl_drawable dot = stage_square(&s, 1, 0xFFFFFF);
    assert_true(tl_move_by(s.scene, dot, (tl_vec3){0, 2, 0}, LINEAR(2, 2)) == 4); // added out of order
    assert_true(tl_move_to(s.scene, dot, (tl_vec3){3, 0, 0}, (tl_when){.at = 1}) == 2);
    tl_set_position(s.scene, dot, (tl_vec3){1, 0, 0});
    assert_true(position_at(&s, dot, 9).y == 2 && position_at(&s, dot, 0.999).x == 1);
    assert_near(position_at(&s, dot, 1.25).x, 1 + 2 * tl_ease_smooth(0.25f), 1e-6);
    assert_true(position_at(&s, dot, 3).x == 3 && position_at(&s, dot, 3).y == 1);
    assert_true(tl_timeline_end(s.scene) == 4);
    stage_free(&s);
}

TEST(of_two_that_overlap_the_later_start_wins) {
    stage s = stage_new();
    tl_drawable dot = stage_square(&s, 1, 0xFFFFFF);
    tl_move_to(s.scene, dot, (tl_vec3){10, 0, 0}, LINEAR(0, 10));
    assert_near(position_at(&s, dot, 8).x, 8, 1e-6);
    tl_move_to(s.scene, dot, (tl_vec3){0, 0, 0}, LINEAR(2, 1)); // after the timeline has run
    assert_near(position_at(&s, dot, 8).x, 0, 0);
    assert_near(position_at(&s, dot, 2.5).x, 1, 1e-6);
    stage_free(&s);
}

TEST(a_turn_of_180_or_720_degrees_rotates_and_does_not_squash) {
    for (int halves = 1; halves <= 4; halves += 3) {
        stage s = stage_new();
        tl_drawable bar = tl_scene_add(s.scene, tl_rect, .width = 6, .height = 1);
        tl_rotate_by(s.scene, bar, PI * (float)halves, LINEAR(0, 1));
        for (int step = 0; step <= 10; step++) {
            float angle = PI * (float)(halves * step) / 10;
            assert_near(stage_area(&s, step / 10.0), 6, 0.1);
            assert_near(tl_get_transform(s.scene, bar).m[0][0], cosf(angle), 1e-5);
            assert_near(tl_get_transform(s.scene, bar).m[0][1], sinf(angle), 1e-5);
        }
        stage_free(&s);
    }
}

TEST(turns_in_space_follow_one_another) {
    stage s = stage_new();
    tl_drawable box = stage_square(&s, 1, 0xFFFFFF);
    tl_rotate_by(s.scene, box, PI / 2, LINEAR(0, 1));
    tl_rotate_about(s.scene, box, (tl_vec3){5, 0, 0}, PI / 2, LINEAR(1, 1));
    tl_rotate_to(s.scene, box, (tl_quat){0, 0, 0, -2}, LINEAR(2, 1));
    tl_timeline_seek(s.scene, 2);
    assert_near(tl_get_transform(s.scene, box).m[0][2], 1, 1e-6); // x went to y, and y to z
    tl_timeline_seek(s.scene, 2.25); // a quarter of the way back from 120 degrees
    assert_near(fabsf(tl_get_rotation(s.scene, box).w), cosf(PI / 4), 1e-6);
    stage_free(&s);
}

TEST(moving_along_keeps_pace_on_the_path_as_it_lies_at_the_start) {
    stage s = stage_new();
    tl_drawable ring = tl_scene_add(s.scene, tl_circle, .radius = 1), group = tl_scene_add_group(s.scene);
    tl_drawable dot = stage_square(&s, 1, 0xFFFFFF);
    tl_set_parent(s.scene, dot, group);
    tl_set_scale(s.scene, group, (tl_vec3){2, 2, 0});
    tl_move_along(s.scene, dot, ring, LINEAR(1, 8));
    tl_move_by(s.scene, dot, (tl_vec3){1, 0, 0}, LINEAR(9, 1));
    tl_tween(s.scene, ring, tl_circle, radius, 2, LINEAR(0, 1));
    tl_move_to(s.scene, ring, (tl_vec3){0, 8, 0}, LINEAR(0, 2));
    for (int i = 8; i >= 0; i--) {
        assert_near(position_at(&s, dot, 1 + i).x, cosf((float)i * PI / 4), 2e-3);
        assert_near(position_at(&s, dot, 1 + i).y, 2 + sinf((float)i * PI / 4), 2e-3);
    }
    assert_near(position_at(&s, dot, 10).x, 2, 1e-4);
    assert_near(position_at(&s, ring, 0).y, 0, 0);
    stage_free(&s);
}

TEST(a_path_that_faces_the_camera_lies_as_the_camera_stood_at_the_start) {
    tl_vec3 places[2];
    for (int i = 0; i < 2; i++) {
        stage s = stage_new();
        tl_drawable word = tl_scene_add(s.scene, tl_text, .text = "O", .size = 4, .face_camera = true);
        tl_drawable dot = stage_square(&s, 1, 0xFFFFFF);
        tl_camera_to(s.scene, &(tl_camera){.turn = 1, .tilt = 1}, LINEAR(0, 4));
        if (i) tl_timeline_seek(s.scene, 4);
        tl_move_along(s.scene, dot, word, LINEAR(2, 1));
        places[i] = position_at(&s, dot, 2.3);
        stage_free(&s);
    }
    assert_true(places[0].z != 0 && places[0].z == places[1].z && places[0].x == places[1].x);
}

typedef struct {
    double mass;
    tl_vec2 at;
    tl_vec3 spin;
    tl_vec4 weights;
} Body;
TL_DRAWABLE(Body, body, out) { tl_emit_circle(out, body->at, (float)body->mass, NULL); }

TEST(any_float_or_vector_field_of_any_kind_is_tweened) {
    stage s = stage_new();
    tl_drawable body = tl_scene_add(s.scene, Body, .mass = 1);
    tl_tween(s.scene, body, Body, mass, 1 + 2e-12, LINEAR(0, 2));
    tl_tween(s.scene, body, Body, at, (tl_vec2){4, 4}, LINEAR(0, 2));
    tl_tween(s.scene, body, Body, at.y, -1, LINEAR(0.5, 0.5));
    tl_tween(s.scene, body, Body, spin, (tl_vec3){0, 0, 6}, LINEAR(0, 2));
    tl_tween(s.scene, body, Body, weights, (tl_vec4){0, 0, 0, 8}, LINEAR(0, 2));
    tl_timeline_seek(s.scene, 1);
    const Body *now = tl_scene_get(s.scene, body, Body);
    assert_true(fabs(now->mass - 1 - 1e-12) < 1e-15);
    assert_true(now->at.x == 2 && now->at.y == -1 && now->spin.z == 3 && now->weights.w == 4);
    stage_free(&s);
}

static float in_thirds(float t) { return floorf(t * 3) / 3; }

TEST(scale_opacity_and_the_camera_with_an_easing_of_ones_own) {
    stage s = stage_new();
    tl_drawable box = stage_square(&s, 1, 0xFFFFFF);
    const tl_when when = {.ease = in_thirds};
    tl_scale_to(s.scene, box, (tl_vec3){4, 1, 1}, when);
    tl_fade_to(s.scene, box, 0.25f, when);
    tl_camera_to(s.scene, &(tl_camera){.target.x = 3, .height = 2}, when);
    tl_camera_to(s.scene, NULL, (tl_when){.at = 1, .ease = tl_ease_in_back});
    assert_near(stage_area(&s, 0.5), 2 * 0.75 * (8.0 / 6) * (8.0 / 6), 0.05);
    assert_near(tl_get_camera(s.scene).target.x, 1, 1e-6);
    assert_near(stage_area(&s, 2), 4 * 0.25, 0.02);
    stage_free(&s);
}

TEST(a_stagger_starts_each_child_later) {
    stage s = stage_new();
    tl_drawable group = tl_scene_add_group(s.scene), children[3];
    for (int i = 0; i < 3; i++) tl_set_parent(s.scene, children[i] = stage_square(&s, 1, 0xFFFFFF), group);
    assert_true(tl_stagger(s.scene, group, tl_fade_in, 0.5, (tl_when){.at = 1}) == 3);
    tl_timeline_seek(s.scene, 1.75);
    assert_true(tl_get_visible(s.scene, children[1]) && !tl_get_visible(s.scene, children[2]));
    stage_free(&s);
}

static void follow(tl_scene *scene, double time, void *user) {
    const tl_drawable *pair = user;
    tl_set_position(scene, pair[1], (tl_vec3){tl_get_position(scene, pair[0]).x, (float)time, 0});
}

TEST(updaters_see_the_time_and_what_animations_set) {
    stage s = stage_new();
    tl_drawable pair[] = {stage_square(&s, 1, 0xFFFFFF), stage_square(&s, 1, 0xFFFFFF)};
    assert_true(tl_add_updater(s.scene, follow, pair));
    tl_move_to(s.scene, pair[0], (tl_vec3){4, 0, 0}, LINEAR(0, 1));
    assert_true(position_at(&s, pair[1], 7).y == 7 && position_at(&s, pair[1], 0.5).x == 2);
    stage_free(&s);
}

TEST(bad_animations_are_refused_whole) {
    stage s = stage_new();
    tl_drawable box = stage_square(&s, 1, 0xFFFFFF), gone = stage_square(&s, 1, 0);
    tl_move_by(s.scene, gone, (tl_vec3){1, 0, 0}, LINEAR(0, 1));
    tl_morph(s.scene, gone, stage_square(&s, 1, 0), LINEAR(0, 1));
    tl_scene_remove(s.scene, gone);
    const tl_when BAD[] = {{.at = -1},        {.at = NAN},      {.duration = -1},
                           {.duration = NAN}, {.at = INFINITY}, {.duration = 1e300}};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        assert_true(tl_fade_out(s.scene, box, BAD[i]) == 0);
        assert_error(TL_ERROR_ARGUMENT, "tl_fade_out: cannot start at");
    }
    const tl_when later = {.at = 5};
    tl_tween(s.scene, box, tl_rect, fill, (tl_color){0, 0, NAN, 1}, later);
    assert_error(TL_ERROR_ARGUMENT, "not finite");
    tl_tween(s.scene, box, tl_circle, radius, 1, later);
    assert_error(TL_ERROR_ARGUMENT, "is a tl_rect, not a tl_circle");
    tl_morph(s.scene, box, gone, later);
    assert_error(TL_ERROR_STALE, "was removed");
    tl_morph(s.scene, box, box, later);
    assert_error(TL_ERROR_ARGUMENT, "one drawable");
    tl_rotate_about(s.scene, box, (tl_vec3){0}, 1, later);
    assert_error(TL_ERROR_ARGUMENT, "no length");
    tl_draw_on(NULL, box, later);
    assert_error(TL_ERROR_ARGUMENT, "NULL");
    assert_false(tl_timeline_seek(s.scene, NAN));
    assert_true(tl_timeline_end(s.scene) == 1);
    assert_color(stage_color(&s, 0.5, 0, 0), 0x808080);
    tl_set_layer(s.scene, box, 1);
    assert_int_equal(stage_color(&s, 9, 0, 0), 0xFFFFFF);
    stage_free(&s);
}

TEST_MAIN(CASE(a_path_that_faces_the_camera_lies_as_the_camera_stood_at_the_start),
          CASE(easings_run_from_0_to_1_without_a_jump), CASE(a_second_animation_starts_where_the_first_ended),
          CASE(of_two_that_overlap_the_later_start_wins),
          CASE(a_turn_of_180_or_720_degrees_rotates_and_does_not_squash),
          CASE(turns_in_space_follow_one_another),
          CASE(moving_along_keeps_pace_on_the_path_as_it_lies_at_the_start),
          CASE(any_float_or_vector_field_of_any_kind_is_tweened),
          CASE(scale_opacity_and_the_camera_with_an_easing_of_ones_own),
          CASE(a_stagger_starts_each_child_later), CASE(updaters_see_the_time_and_what_animations_set),
          CASE(bad_animations_are_refused_whole))
