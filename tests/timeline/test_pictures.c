// What entrances, exits, colours and morphs look like.
#include "timeline/stage.h"

#include <stdlib.h>
#include <string.h>

static const double PI = 3.14159265;

TEST(nothing_shows_before_its_entrance) {
    stage s = stage_new();
    tl_animation_fn *const ENTRANCES[] = {tl_fade_in, tl_draw_on, tl_show};
    for (int i = 0; i < 3; i++) {
        tl_drawable box = stage_square(&s, 1, 0xFFFFFF);
        tl_set_position(s.scene, box, (tl_vec3){(float)(2 * i - 2), 2, 0});
        ENTRANCES[i](s.scene, box, (tl_when){.at = 1});
    }
    tl_drawable source = stage_square(&s, 1, 0x0000FF);
    tl_morph(s.scene, source, stage_square(&s, 2, 0xFF0000), (tl_when){.at = 1});
    assert_near(stage_area(&s, 0), 0, 0);
    assert_near(stage_area(&s, 0.999999), 0, 0);
    assert_near(stage_area(&s, 1), 1, 0.01);
    assert_near(stage_area(&s, 2), 3 + 4, 0.01);
    assert_false(tl_get_visible(s.scene, source));
    stage_free(&s);
}

TEST(exits_and_entrances_follow_one_another_and_keep_the_opacity) {
    stage s = stage_new();
    tl_drawable box = stage_square(&s, 2, 0xFFFFFF);
    tl_set_opacity(s.scene, box, 0.5f);
    tl_fade_out(s.scene, box, LINEAR(1, 1));
    tl_draw_on(s.scene, box, LINEAR(3, 1));
    tl_hide(s.scene, box, LINEAR(5, 1));
    tl_fade_in(s.scene, box, LINEAR(6, 2));
    tl_draw_on(s.scene, box, LINEAR(6, 1)); // leaves the fade alone
    const double TIMES[] = {0, 1.5, 2.5, 4, 5, 7, 8}, AREAS[] = {2, 1, 0, 2, 0, 1, 2};
    for (int i = 0; i < 7; i++) assert_near(stage_area(&s, TIMES[i]), AREAS[i], 0.02);
    stage_free(&s);
}

TEST(a_stroke_is_drawn_on_by_its_length) {
    stage s = stage_new();
    const tl_vec2 points[] = {{-3, 0}, {-2, 0}, {3, 0}, {3, 2}};
    tl_drawable group = tl_scene_add_group(s.scene);
    tl_set_parent(s.scene, tl_scene_add(s.scene, tl_polyline, TL_SLICE(points), .stroke.width = 0.5f), group);
    tl_draw_on(s.scene, group, LINEAR(0, 8));
    for (int i = 0; i <= 8; i += 2) assert_near(stage_area(&s, i), i * 0.5, 0.05);
    assert_int_equal(stage_color(&s, 3, -0.2f, 0), 0xFFFFFF);
    assert_int_equal(stage_color(&s, 3, 0.2f, 0), 0);
    stage_free(&s);
}

TEST(a_fill_is_outlined_and_then_filled) {
    stage s = stage_new();
    tl_draw_on(s.scene,
               tl_scene_add(s.scene, tl_circle, 2, tl_rgb(0xFF0000), {tl_rgb(0x00FF00), .width = 0.5f}),
               LINEAR(0, 4));
    assert_int_equal(stage_color(&s, 1, 0, 2), 0x00FF00);
    assert_int_equal(stage_color(&s, 1, 0, -2), 0);
    assert_int_equal(stage_color(&s, 2, 0, 0), 0);
    assert_color(stage_color(&s, 3, 0, 0), 0x800000);
    stage_free(&s);
}

TEST(text_is_written_from_its_start) {
    stage s = stage_new();
    tl_draw_on(s.scene, tl_scene_add(s.scene, tl_text, .text = "IIIIIIIIIII", .size = 2), LINEAR(0, 1));
    double whole = stage_area(&s, 1);
    assert_near(stage_area(&s, 0.5), whole * 0.45, whole * 0.12);
    assert_true(stage_color(&s, 0.5, -2.95f, 0) > 0x800000 && stage_color(&s, 0.5, 2.95f, 0) == 0);
    stage_free(&s);
}

TEST(colours_change_without_a_dark_start) {
    stage s = stage_new();
    tl_drawable white = tl_scene_add(s.scene, tl_rect, .width = 2, .height = 2);
    tl_drawable hollow = tl_scene_add(s.scene, tl_circle, .radius = 1, .stroke.width = 0.1f);
    tl_set_position(s.scene, hollow, (tl_vec3){3, 0, 0});
    tl_tween(s.scene, white, tl_rect, fill, tl_rgb(0xFF0000), LINEAR(0, 2));
    tl_tween(s.scene, hollow, tl_circle, fill, tl_rgb(0xFF0000), LINEAR(0, 2));
    tl_color_to(s.scene, white, tl_rgb(0x0000FF), LINEAR(2, 2));
    tl_color_to(s.scene, white, (tl_color){0}, LINEAR(4, 1));
    assert_color(stage_color(&s, 1, 0, 0), 0xFF8080);
    assert_color(stage_color(&s, 0, 3, 0), 0);
    assert_color(stage_color(&s, 1, 3, 0), 0x800000);
    assert_color(stage_color(&s, 3, 0, 0), 0x800080);
    assert_color(stage_color(&s, 5, 0, 0), 0xFF0000);
    stage_free(&s);
}

TEST(a_tween_to_zero_does_not_bring_a_default_back) {
    stage s = stage_new();
    tl_drawable disc = tl_scene_add(s.scene, tl_circle, .radius = 1);
    tl_tween(s.scene, disc, tl_circle, radius, 0, LINEAR(0, 1));
    tl_tween(s.scene, tl_scene_add(s.scene, tl_text, .text = "Wide", .size = 2), tl_text, size, 0,
             LINEAR(0, 1));
    tl_tween(s.scene, tl_scene_add(s.scene, tl_circle, 3, .stroke.width = 1), tl_circle, stroke.width, 0,
             LINEAR(0, 1));
    tl_tween(s.scene, stage_square(&s, 1, 0x000000), tl_rect, fill, (tl_color){0}, LINEAR(0, 1));
    assert_true(stage_area(&s, 0) > 20);
    assert_near(stage_area(&s, 1), 0, 0);
    assert_true(tl_scene_get(s.scene, disc, tl_circle)->radius == 0);
    stage_free(&s);
}

TEST(an_overshoot_does_not_make_a_length_negative) {
    stage s = stage_new();
    tl_drawable box = tl_scene_add(s.scene, tl_rect, 4, 4, .radius = 1);
    tl_tween(s.scene, box, tl_rect, radius, 0, (tl_when){.ease = tl_ease_out_back});
    tl_tween(s.scene, box, tl_rect, width, 2, (tl_when){.at = 1, .ease = tl_ease_out_back});
    assert_near(stage_area(&s, 0.6), 16, 0.01);
    assert_near(stage_area(&s, 1.6), 4 * (4 - 2 * tl_ease_out_back(0.6f)), 0.05);
    assert_int_equal(test_log_problems(), 0);
    stage_free(&s);
}

TEST(a_morph_blends_shape_place_and_colour_and_does_not_twist) {
    stage s = stage_new();
    const tl_vec2 clockwise[] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    tl_drawable square = tl_scene_add(s.scene, tl_polygon, TL_SLICE(clockwise), .fill = tl_rgb(0xFF0000));
    tl_drawable circle = tl_scene_add(s.scene, tl_circle, .radius = 0.5f);
    tl_set_position(s.scene, square, (tl_vec3){-2, 0, 0});
    tl_set_position(s.scene, circle, (tl_vec3){2, 0, 0});
    tl_set_scale(s.scene, circle, (tl_vec3){2, 2, 1});
    tl_morph(s.scene, circle, square, LINEAR(1, 1));
    tl_morph(s.scene, square, circle, LINEAR(0, 1));
    for (int i = 0; i <= 8; i++) assert_near(stage_area(&s, i / 4.0), PI + (4 - PI) * abs(i - 4) / 4, 0.06);
    assert_color(stage_color(&s, 0.5, 0, 0), 0xFF8080);
    assert_int_equal(stage_color(&s, 0.5, -2, 0), 0);
    stage_free(&s);
}

static int distance_between(stage *s, double one, double other) {
    static uint8_t first[64 * 64 * 4];
    memcpy(first, stage_at(s, one).pixels, sizeof first);
    const uint8_t *second = stage_at(s, other).pixels;
    int sum = 0;
    for (size_t i = 0; i < sizeof first; i++) sum += abs(first[i] - second[i]);
    return sum / 255;
}

TEST(any_two_shapes_morph_with_no_jump_at_either_end) {
    stage s = stage_new();
    tl_drawable group = tl_scene_add_group(s.scene);
    for (int i = 0; i < 3; i++) {
        tl_drawable part = tl_scene_add(s.scene, tl_circle, 1, .fill = tl_rgba(0x00FFFF, 0.5f));
        tl_set_position(s.scene, part, (tl_vec3){(float)i - 1, 0, 0});
        tl_set_parent(s.scene, part, group);
    }
    tl_color_to(s.scene, group, tl_rgb(0xFF00FF), LINEAR(0, 1));
    const tl_drawable shapes[] = {
        tl_scene_add(s.scene, tl_text, .text = "8i", .size = 5),
        tl_scene_add(s.scene, tl_line, {-3, -3, 0}, {3, 2, 0}, .stroke.width = 0.5f),
        tl_scene_add(s.scene, tl_shape, .svg = "M-3-3h6v6h-6zM-1-1h2v2h-2z", .rule = TL_FILL_EVEN_ODD),
        group,
        tl_scene_add(s.scene, tl_text, .text = ""),
        tl_scene_add(s.scene, tl_rect, 3, 3, .stroke = {.width = 0.5f, .dash = 0.7f}),
        tl_scene_add(s.scene, tl_text, .text = "B", .size = 6),
    };
    for (int i = 0; i < 6; i++) tl_morph(s.scene, shapes[i], shapes[i + 1], (tl_when){.at = 2 * i + 1});
    for (int i = 0; i < 6; i++) {
        assert_in_range(distance_between(&s, 2 * i + 0.99, 2 * i + 1.01), 0, 30);
        assert_in_range(distance_between(&s, 2 * i + 1.99, 2 * i + 2.01), 0, 30);
        assert_in_range(distance_between(&s, 2 * i + 1, 2 * i + 1.5), 60, 20000);
    }
    assert_int_equal(test_log_problems(), 0);
    stage_free(&s);
}

TEST(drawing_order_survives_animation) {
    stage s = stage_new();
    tl_drawable bottom = stage_square(&s, 4, 0xFF0000), next = stage_square(&s, 5, 0xFF0000);
    tl_drawable top = stage_square(&s, 1, 0x0000FF);
    double t = tl_draw_on(s.scene, bottom, (tl_when){0});
    t = tl_rotate_by(s.scene, bottom, 1, (tl_when){.at = t});
    t = tl_fade_out(s.scene, bottom, (tl_when){.at = t});
    t = tl_fade_in(s.scene, bottom, (tl_when){.at = t});
    t = tl_morph(s.scene, bottom, next, (tl_when){.at = t});
    tl_tween(s.scene, top, tl_rect, width, 2, LINEAR(0, t));
    for (int i = 0; i <= 4 * t; i++) assert_int_equal(stage_color(&s, i / 4.0, 0, 0), 0x0000FF);
    assert_int_equal(stage_color(&s, t - 0.5, 0, 1.5f), 0xFF0000);
    stage_free(&s);
}

static void compose(tl_scene *scene) {
    uint64_t seed = 5;
    tl_drawable parts[6];
    for (int i = 0; i < 6; i += 2) {
        parts[i] = tl_scene_add(scene, tl_circle, 1, tl_rgba(0x58C4DD, 0.5f), .stroke.width = 0.2f);
        parts[i + 1] = tl_scene_add(scene, tl_text, .text = "ab", .size = 2);
    }
    for (int i = 0; i < 48; i++) {
        size_t which = test_random(&seed) % 6;
        tl_drawable part = parts[which], other = parts[(which + 1) % 6];
        tl_when when = {test_random_float(&seed, 0, 3), test_random_float(&seed, 0.1f, 1), tl_ease_out_back};
        float x = test_random_float(&seed, -3, 3);
        switch (i % 8) {
        case 0: tl_move_to(scene, part, (tl_vec3){x, (float)which - 3, 0}, when); break;
        case 1: tl_rotate_by(scene, part, x, when); break;
        case 2: tl_draw_on(scene, part, when); break;
        case 3: tl_morph(scene, part, other, when); break;
        case 4: tl_move_along(scene, part, other, when); break;
        case 5: tl_color_to(scene, part, tl_rgb(test_random(&seed) >> 8), when); break;
        case 6: tl_fade_in(scene, part, when); break;
        default: tl_tween(scene, parts[which & 6], tl_circle, radius, 1 + x / 6, when);
        }
    }
    tl_camera_to(scene, &(tl_camera){.height = 10}, LINEAR(3, 0.5));
}

TEST(seeking_gives_exactly_the_pixels_that_playing_gives) {
    enum { FRAMES = 41, BYTES = 64 * 64 * 4 };
    static uint8_t played[FRAMES][BYTES];
    stage s = stage_new();
    compose(s.scene);
    tl_timeline_set_paused(s.scene, false);
    tl_timeline_seek(s.scene, 0);
    gpu_app_tick(&s.t);
    for (int i = 0; i < FRAMES; i++) memcpy(played[i], gpu_app_pixels(&s.t).pixels, BYTES);
    stage_free(&s);

    s = stage_new();
    compose(s.scene);
    int changes = 0;
    for (int i = 1; i <= FRAMES; i++) {
        int frame = i * 23 % FRAMES;
        if (memcmp(stage_at(&s, frame / 10.0).pixels, played[frame], BYTES) != 0)
            fail_msg("frame %d differs", frame);
        changes += frame && memcmp(played[frame], played[frame - 1], BYTES) != 0;
    }
    assert_true(changes > FRAMES * 3 / 4);
    assert_int_equal(test_log_problems(), 0);
    stage_free(&s);
}

TEST_MAIN(CASE(nothing_shows_before_its_entrance),
          CASE(exits_and_entrances_follow_one_another_and_keep_the_opacity),
          CASE(a_stroke_is_drawn_on_by_its_length), CASE(a_fill_is_outlined_and_then_filled),
          CASE(text_is_written_from_its_start), CASE(colours_change_without_a_dark_start),
          CASE(a_tween_to_zero_does_not_bring_a_default_back),
          CASE(an_overshoot_does_not_make_a_length_negative),
          CASE(a_morph_blends_shape_place_and_colour_and_does_not_twist),
          CASE(any_two_shapes_morph_with_no_jump_at_either_end), CASE(drawing_order_survives_animation),
          CASE(seeking_gives_exactly_the_pixels_that_playing_gives))
