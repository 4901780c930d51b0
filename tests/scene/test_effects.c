// Gradients, clips and isolation with the rest of the scene. test_cairo.c checks their pixels.
#include <math.h>
#include <stdlib.h>

#include "stage.h"

static const tl_gradient_stop RED_TO_BLUE[] = {{0, {1, 0, 0, 1}}, {1, {0, 0, 1, 1}}};
#define ACROSS(...) \
    (&(tl_gradient){.from = {-2, 0}, .to = {2, 0}, .stops = TL_SLICE(RED_TO_BLUE), __VA_ARGS__})

#define assert_color(s, x, y, rgba) \
    assert_in_range(test_pixel_distance(stage_pixel(s, stage_draw(s), x, y, 0), rgba), 0, 6)

static void pose(stage *s, double time) {
    tl_timeline_set_paused(s->scene, true);
    tl_timeline_seek(s->scene, time);
}

TEST(a_gradient_turns_with_its_drawable_and_comes_off) {
    stage s = stage_new(160);
    tl_drawable square = tl_scene_add(s.scene, tl_rect, .width = 6, .height = 6, .fill = GREEN);
    assert_true(tl_set_gradient(s.scene, square, ACROSS()));
    assert_color(&s, -2.5f, 0, 0xFF0000FF);
    assert_color(&s, 0, 0, 0x800080FF);
    tl_set_angle(s.scene, square, PI / 2);
    assert_color(&s, 0, 2.5f, 0x0000FFFF);
    tl_set_gradient(s.scene, square, NULL);
    assert_color(&s, 0, 2.5f, 0x00FF00FF);
    stage_free(&s);
}

TEST(a_slow_gradient_has_no_bands) {
    stage s = stage_new(256);
    const tl_gradient_stop grays[] = {{0, tl_rgb(0x202020)}, {1, tl_rgb(0x242424)}};
    tl_set_gradient(s.scene, tl_scene_add(s.scene, tl_rect, .width = 9, .height = 9),
                    &(tl_gradient){.from = {-4, 0}, .to = {4, 0}, .stops = TL_SLICE(grays)});
    test_image image = stage_draw(&s);
    for (uint32_t x = 0; x < 256; x++) {
        double sum = 0;
        for (uint32_t y = 0; y < 256; y++) sum += test_pixel(image, x, y) >> 24;
        assert_near(sum / 256, 0x20 + (x + 0.5) / 64, 0.2);
    }
    stage_free(&s);
}

TEST(a_stroke_changes_colour_along_its_length) {
    stage s = stage_new(160);
    const tl_vec2 points[] = {{-3, 2}, {3, 2}, {3, -2}, {-3, -2}};
    tl_drawable bend = tl_scene_add(s.scene, tl_polyline, .points = TL_SLICE(points), .stroke.width = 0.5f);
    tl_set_gradient(s.scene, bend, &(tl_gradient){.along = true, .stops = TL_SLICE(RED_TO_BLUE)});
    assert_color(&s, 1, 2, 0xBF0040FF);
    assert_color(&s, 3, 0, 0x800080FF);
    assert_color(&s, 1, -2, 0x4000BFFF);
    stage_free(&s);
}

TEST(one_gradient_runs_through_a_text_and_a_part_may_have_its_own) {
    stage s = stage_new(160);
    tl_drawable text =
        tl_scene_add(s.scene, tl_text, .text = "\xE2\x96\x88\xE2\x96\x88\xE2\x96\x88", .size = 3);
    tl_set_gradient(s.scene, text, ACROSS());
    assert_color(&s, -2.2f, 0, 0xFF0000FF);
    assert_color(&s, 2.2f, 0, 0x0000FFFF);
    const tl_gradient_stop green[] = {{0, GREEN}};
    tl_set_gradient(s.scene, tl_part_at(s.scene, text, TL_UNIT_LETTER, 2),
                    &(tl_gradient){.to = {1, 0}, .stops = TL_SLICE(green)});
    assert_color(&s, 2.2f, 0, 0x00FF00FF);
    assert_color(&s, 0, 0, 0x800080FF);
    stage_free(&s);
}

TEST(a_gradient_is_animated_recoloured_and_morphed) {
    stage s = stage_new(160);
    tl_drawable square = tl_scene_add(s.scene, tl_rect, .width = 6, .height = 6, .fill = GREEN);
    tl_drawable disc = tl_scene_add(s.scene, tl_circle, .radius = 3.5f);
    tl_gradient_to(s.scene, square, ACROSS(), TL_AT(0));
    tl_morph(s.scene, square, disc, TL_AT(1));
    pose(&s, 1.5);
    assert_color(&s, -2.5f, 0, 0xFF8080FF);
    pose(&s, 0.5);
    assert_color(&s, -2.5f, 0, 0x808000FF);
    pose(&s, 0);
    assert_color(&s, -2.5f, 0, 0x00FF00FF);
    tl_color_to(s.scene, square, BLUE, TL_AT(0.5, .duration = 0.25));
    pose(&s, 0.99);
    assert_color(&s, -2.5f, 0, 0x0000FFFF);
    stage_free(&s);
}

TEST(bad_gradients_are_refused_and_change_nothing) {
    stage s = stage_new(160);
    tl_drawable square = tl_scene_add(s.scene, tl_rect, .width = 6, .height = 6);
    tl_set_gradient(s.scene, square, ACROSS());
    const tl_gradient_stop backwards[] = {{1, RED}, {0, BLUE}}, broken[] = {{NAN, RED}};
    const tl_gradient bad[] = {{.to = {1, 0}},
                               {.to = {1, 0}, .stops = TL_SLICE(backwards)},
                               {.to = {1, 0}, .stops = TL_SLICE(broken)},
                               {.radius = -1, .stops = TL_SLICE(RED_TO_BLUE)},
                               {.to = {INFINITY, 0}, .stops = TL_SLICE(RED_TO_BLUE)}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(tl_set_gradient(s.scene, square, &bad[i]));
        assert_error(TL_ERROR_ARGUMENT, "tl_set_gradient");
    }
    assert_color(&s, -2.5f, 0, 0xFF0000FF);
    stage_free(&s);
}

TEST(a_clip_moves_is_edited_and_goes) {
    stage s = stage_new(160);
    tl_drawable sheet = tl_scene_add(s.scene, tl_rect, .width = 4, .height = 4),
                hole = tl_scene_add(s.scene, tl_circle, .radius = 1);
    assert_true(tl_set_clip(s.scene, sheet, hole));
    assert_near(stage_ink(&s), PI, 0.02);
    tl_set_position(s.scene, hole, TL_XY(2, 0));
    assert_near(stage_ink(&s), PI / 2, 0.02);
    tl_scene_edit(s.scene, hole, tl_circle, radius, 2);
    assert_near(stage_ink(&s), 2 * PI, 0.03);
    tl_scene_remove(s.scene, hole);
    assert_near(stage_ink(&s), 16, 0.02);
    assert_int_equal(tl_get_clip(s.scene, sheet).id, 0);
    stage_free(&s);
}

TEST(a_text_clips_as_it_would_be_drawn) {
    stage s = stage_new(160);
    tl_drawable text = tl_scene_add(s.scene, tl_text, .text = "Bog", .size = 3);
    test_image drawn = copy_image(stage_draw(&s));
    tl_set_clip(s.scene, tl_scene_add(s.scene, tl_rect, .width = 8, .height = 8), text);
    assert_int_equal(count_differences(drawn, stage_draw(&s), 24), 0);
    free_copy(drawn);
    stage_free(&s);
}

TEST(a_drawable_cannot_clip_itself) {
    stage s = stage_new(8);
    tl_drawable group = tl_scene_add_group(s.scene), dot = tl_scene_add(s.scene, tl_circle, .radius = 1);
    tl_set_parent(s.scene, dot, group);
    assert_false(tl_set_clip(s.scene, dot, group));
    assert_error(TL_ERROR_CONFLICT, "is its own clip or descends from it");
    stage_free(&s);
}

TEST(an_isolated_group_fades_in_as_one) {
    stage s = stage_new(160);
    tl_drawable group = tl_scene_add_group(s.scene);
    tl_set_parent(s.scene, tl_scene_add(s.scene, tl_circle, .radius = 2, .fill = RED), group);
    tl_set_parent(s.scene, tl_scene_add(s.scene, tl_circle, .radius = 1, .fill = BLUE), group);
    tl_set_isolated(s.scene, group, true);
    tl_fade_in(s.scene, group, TL_AT(0));
    pose(&s, 0.5);
    assert_color(&s, 0, 0, 0x000080FF);
    assert_color(&s, 1.5f, 0, 0x800000FF);
    tl_set_isolated(s.scene, group, false);
    assert_color(&s, 0, 0, 0x400080FF);
    stage_free(&s);
}

static void assert_one_coat(stage *s, tl_drawable drawable, float opacity) {
    tl_set_opacity(s->scene, drawable, opacity);
    assert_in_range(brightest_red(stage_draw(s)), 120, 136);
    tl_scene_remove(s->scene, drawable);
}

TEST(an_arrow_or_a_word_does_not_show_through_itself) {
    stage s = stage_new(160);
    const char *joined = "\xD8\xB3\xD9\x84\xD8\xA7\xD9\x85";
    assert_one_coat(&s, tl_scene_add(s.scene, tl_arrow, .to = {3, 1, 0}, .stroke = {GLASS, .width = 0.3f}),
                    1);
    assert_one_coat(&s, tl_scene_add(s.scene, tl_arrow, .to = {3, 1, 0}, .stroke.width = 0.3f), 0.5f);
    assert_one_coat(
        &s,
        tl_scene_add(s.scene, tl_arrow, .to = {3, 1, 0}, .stroke = {GLASS, 0.3f, TL_CAP_ROUND, .dash = 0.6f}),
        1);
    assert_one_coat(&s, tl_scene_add(s.scene, tl_text, .text = joined, .size = 4, .color = GLASS), 1);
    assert_one_coat(&s, tl_scene_add(s.scene, tl_text, .text = joined, .size = 4), 0.5f);
    tl_set_camera(s.scene, &(tl_camera){.tilt = 1});
    assert_one_coat(&s, tl_scene_add(s.scene, tl_arrow, .to = {3, 1, 1}, .stroke.width = 0.3f), 0.5f);
    stage_free(&s);
}

TEST(an_arrows_heads_go_with_its_shaft) {
    stage s = stage_new(160);
    tl_drawable arrow = tl_scene_add(s.scene, tl_arrow, .from = {-3.5f, 0, 0}, .to = {3.5f, 0, 0},
                                     .stroke.width = 0.2f, .both_ends = true);
    const tl_gradient along = {.along = true, .stops = TL_SLICE(RED_TO_BLUE)};
    for (int i = 0; i < 2; i++) {
        tl_set_stroke_gradient(s.scene, arrow, i ? &along : ACROSS());
        assert_color(&s, -2.8f, 0, 0xFF0000FF);
        assert_color(&s, 2.8f, 0, 0x0000FFFF);
    }
    stage_free(&s);
}

// Just after a morph's start and just before its end, it looks like its ends.
static void assert_no_jump(stage *s, tl_drawable source, tl_drawable target) {
    tl_morph(s->scene, source, target, TL_AT(1));
    for (int end = 0; end < 2; end++) {
        pose(s, 3 * end);
        test_image still = copy_image(stage_draw(s));
        pose(s, end ? 1.999 : 1.001);
        assert_int_equal(count_differences(still, stage_draw(s), 40), 0);
        free_copy(still);
    }
    stage_free(s);
}

static tl_drawable add_clipped_square(stage *s, float x) {
    tl_drawable square = tl_scene_add(s->scene, tl_rect, .width = 3, .height = 3),
                clip = tl_scene_add(s->scene, tl_circle, .radius = 1.2f);
    tl_set_position(s->scene, square, TL_XY(x, 0));
    tl_set_position(s->scene, clip, TL_XY(x, 1));
    tl_set_clip(s->scene, square, clip);
    return square;
}

TEST(a_morph_keeps_the_effects_of_its_ends) {
    stage s = stage_new(160);
    tl_drawable source = add_clipped_square(&s, -2);
    assert_no_jump(&s, source, add_clipped_square(&s, 2));

    s = stage_new(160);
    source = tl_scene_add(s.scene, tl_circle, .radius = 1, .fill = RED);
    tl_set_parent(s.scene, tl_scene_add(s.scene, tl_rect, .width = 3, .height = 1), source);
    tl_set_isolated(s.scene, source, true);
    tl_set_opacity(s.scene, source, 0.5f);
    assert_no_jump(&s, source, add_clipped_square(&s, 2));

    s = stage_new(160);
    tl_set_camera(s.scene, &(tl_camera){.target.x = 1, .height = 5, .turn = 0.4f});
    source = tl_scene_add(s.scene, tl_rect, .width = 2, .height = 1);
    tl_drawable corner = tl_scene_add(s.scene, tl_circle, .radius = 1);
    tl_pin_to_frame(s.scene, corner, (tl_pin){.anchor = {1, 1}});
    assert_no_jump(&s, source, corner);

    s = stage_new(160);
    tl_set_position(s.scene, tl_scene_add(s.scene, tl_circle, .radius = 1), TL_XY(20, 0));
    source = tl_scene_add(s.scene, tl_view, .width = 4, .height = 4, .camera.target.x = 20);
    assert_no_jump(&s, source, tl_scene_add(s.scene, tl_circle, .radius = 2, .fill = RED));
}

TEST(a_morph_within_a_clip_changes_its_outline) {
    stage s = stage_new(160);
    tl_drawable sheet = tl_scene_add(s.scene, tl_rect, .width = 8, .height = 8, .fill = GLASS),
                window = tl_scene_add_group(s.scene);
    tl_drawable small = tl_scene_add(s.scene, tl_circle, .radius = 1),
                large = tl_scene_add(s.scene, tl_circle, .radius = 3);
    tl_set_clip(s.scene, sheet, small);
    assert_near(tl_morph(s.scene, small, large, TL_AT(0)), 0, 0);
    assert_error(TL_ERROR_ARGUMENT, "put both in a group, and make that the clip");
    tl_set_parent(s.scene, small, window);
    tl_set_parent(s.scene, large, window);
    tl_set_clip(s.scene, sheet, window);
    tl_morph(s.scene, small, large, TL_AT(1, .ease = tl_ease_linear));
    const double times[] = {0, 1.25, 1.5, 2, 0.5}, radii[] = {1, 1.5, 2, 3, 1};
    for (int i = 0; i < 5; i++) {
        pose(&s, times[i]);
        assert_near(stage_ink(&s), PI * radii[i] * radii[i] / 2, 0.1);
        assert_int_equal(tl_pick(s.scene, (tl_vec2){115, 80}, NULL).id, radii[i] > 1.75 ? sheet.id : 0);
    }
    stage_free(&s);
}

TEST_MAIN(CASE(a_gradient_turns_with_its_drawable_and_comes_off), CASE(a_slow_gradient_has_no_bands),
          CASE(a_stroke_changes_colour_along_its_length),
          CASE(one_gradient_runs_through_a_text_and_a_part_may_have_its_own),
          CASE(a_gradient_is_animated_recoloured_and_morphed),
          CASE(bad_gradients_are_refused_and_change_nothing), CASE(a_clip_moves_is_edited_and_goes),
          CASE(a_text_clips_as_it_would_be_drawn), CASE(a_drawable_cannot_clip_itself),
          CASE(an_isolated_group_fades_in_as_one), CASE(an_arrow_or_a_word_does_not_show_through_itself),
          CASE(an_arrows_heads_go_with_its_shaft), CASE(a_morph_keeps_the_effects_of_its_ends),
          CASE(a_morph_within_a_clip_changes_its_outline))
