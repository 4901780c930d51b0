// Tweens of fields whose zero stands for something, and calls that are refused.
#include "timeline/stage.h"

#include <math.h>

static const tl_color RED = {1, 0, 0, 1};

static tl_vec3 bowl(double u, double v, void *user) {
    (void)user;
    return (tl_vec3){(float)u, (float)v, (float)(u * u + v * v)};
}

static double level(double x, void *user) {
    (void)x, (void)user;
    return 0;
}

static bool is_left_out(tl_color color) {
    return color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0;
}

TEST(a_colour_is_left_alone_until_its_tween_starts) {
    stage s = stage_new();
    tl_drawable surface =
        tl_scene_add(s.scene, tl_surface, bowl, .u = {-1, 1, 2}, .v = {-1, 1, 2}, .fill = {0, 0, 1, 1});
    tl_drawable label = tl_scene_add(s.scene, tl_text, .text = "");
    tl_tween(s.scene, surface, tl_surface, top_fill, RED, LINEAR(5, 1));
    tl_tween(s.scene, label, tl_text, background, RED, LINEAR(5, 1));
    tl_scene_edit(s.scene, label, tl_text, text, "42");
    for (int pass = 0; pass < 2; pass++) {
        tl_timeline_seek(s.scene, 4.9);
        assert_true(is_left_out(tl_scene_get(s.scene, surface, tl_surface)->top_fill));
        assert_true(is_left_out(tl_scene_get(s.scene, label, tl_text)->background));
        tl_timeline_seek(s.scene, 5.5);
        tl_color top = tl_scene_get(s.scene, surface, tl_surface)->top_fill,
                 back = tl_scene_get(s.scene, label, tl_text)->background;
        assert_true(top.r == 0.5f && top.b == 0.5f && top.a == 1);
        assert_true(back.r == 1 && back.g == 0 && back.a == 0.5f);
    }
    stage_free(&s);
}

typedef struct {
    tl_color fill;
} Tabled, Plain;

TL_DRAWABLE_WITH(Tabled, tabled, out, TL_FIELDS(Tabled, zero_is(fill, 0, 1, 0, 1))) {
    tl_emit_circle(out, (tl_vec2){0, 0}, 1,
                   &(tl_style){.fill = is_left_out(tabled->fill) ? (tl_color){0, 1, 0, 1} : tabled->fill});
}

TL_DRAWABLE(Plain, plain, out) { tl_emit_circle(out, (tl_vec2){0, 0}, 1, &(tl_style){.fill = plain->fill}); }

TEST(a_colour_that_was_left_out_starts_from_what_is_seen) {
    stage s = stage_new();
    tl_drawable tabled = tl_scene_add(s.scene, Tabled, {0}), plain = tl_scene_add(s.scene, Plain, {0});
    tl_drawable disc = tl_scene_add(s.scene, tl_circle, .radius = 1);
    tl_set_position(s.scene, plain, (tl_vec3){-2.5f, 0, 0});
    tl_set_position(s.scene, disc, (tl_vec3){2.5f, 0, 0});
    tl_tween(s.scene, tabled, Tabled, fill, RED, LINEAR(1, 1));
    tl_tween(s.scene, plain, Plain, fill, RED, LINEAR(1, 1));
    tl_tween(s.scene, disc, tl_circle, fill, (tl_color){0}, LINEAR(1, 1));
    assert_color(stage_color(&s, 1.5, 0, 0), 0x808000);
    assert_color(stage_color(&s, 1.5, -2.5f, 0), 0xFF8080);
    assert_color(stage_color(&s, 1.5, 2.5f, 0), 0x808080);
    assert_color(stage_color(&s, 2, 2.5f, 0), 0);
    assert_color(stage_color(&s, 0, 2.5f, 0), 0xFFFFFF);
    stage_free(&s);
}

TEST(a_white_fill_outlasts_an_earlier_tween_of_the_stroke) {
    stage s = stage_new();
    tl_drawable square = tl_scene_add(s.scene, tl_rect, .width = 2, .height = 2);
    tl_tween(s.scene, square, tl_rect, stroke.color, RED, LINEAR(1, 1));
    tl_tween(s.scene, square, tl_rect, fill, RED, LINEAR(3, 1));
    assert_color(stage_color(&s, 1.5, 0, 0), 0xFFFFFF);
    stage_free(&s);
}

TEST(zero_reached_by_a_tween_is_not_the_default) {
    stage s = stage_new();
    tl_drawable line =
        tl_scene_add(s.scene, tl_line, .to = {4, 0, 0}, .stroke = {.width = 0.5f, .dash = 0.5f, .gap = 0.5f});
    tl_drawable black = stage_square(&s, 2, 0x000000);
    tl_set_position(s.scene, black, (tl_vec3){-2, 0, 0});
    tl_tween(s.scene, line, tl_line, stroke.gap, 0, LINEAR(0, 1));
    tl_tween(s.scene, black, tl_rect, fill.a, 0, LINEAR(0, 1));
    assert_near(stage_area(&s, 1), 2, 0.02);

    tl_drawable lines = tl_scene_add(s.scene, tl_text, .text = "a\na", .size = 1, .line_spacing = 2);
    tl_drawable late = tl_scene_add(s.scene, tl_text, .text = "", .size = 1);
    tl_tween(s.scene, lines, tl_text, line_spacing, 0, LINEAR(0, 1));
    tl_tween(s.scene, late, tl_text, size, 0, LINEAR(0, 1));
    tl_scene_edit(s.scene, late, tl_text, text, "M");
    tl_timeline_seek(s.scene, 1);
    assert_near(tl_get_bounds(s.scene, lines).max.y - tl_get_bounds(s.scene, lines).min.y, 0.57, 0.02);
    assert_near(tl_get_bounds(s.scene, late).max.y, 0, 1e-5);
    stage_free(&s);
}

TEST(a_plot_grows_from_nothing) {
    stage s = stage_new();
    tl_drawable plot = tl_scene_add(s.scene, tl_plot, .function = level, .x.to = 4, .stroke.width = 0.5f);
    tl_tween(s.scene, plot, tl_plot, to, 4, LINEAR(1, 1));
    assert_near(stage_area(&s, 0), 0, 0.01);
    assert_near(stage_area(&s, 1), 0, 0.01);
    assert_near(stage_area(&s, 1.5), 1, 0.02);
    stage_free(&s);
}

TEST(a_refused_tween_changes_nothing) {
    stage s = stage_new();
    for (int i = 0; i < 3; i++)
        tl_move_to(s.scene, tl_scene_add_group(s.scene), (tl_vec3){1, 0, 0}, LINEAR(0, 1));
    tl_timeline_seek(s.scene, 0);
    tl_drawable line = tl_scene_add(s.scene, tl_line, .to = {1, 2, 3});
    assert_true(tl_tween(s.scene, line, tl_line, stroke.color, (tl_color){0, 0, NAN, 1}, LINEAR(5, 1)) == 0);
    assert_true(tl_tween(s.scene, line, tl_line, to, (tl_vec3){5, 5, NAN}, LINEAR(5, 1)) == 0);
    tl_timeline_seek(s.scene, 9);
    tl_timeline_seek(s.scene, 0);
    const tl_line *now = tl_scene_get(s.scene, line, tl_line);
    assert_true(is_left_out(now->stroke.color) && now->to.x == 1 && now->to.y == 2);
    assert_near(tl_timeline_end(s.scene), 1, 0);
    stage_free(&s);
}

static tl_drawable goal;

static double morph_and_shrink(tl_scene *scene, tl_drawable child, tl_when when) {
    tl_morph(scene, child, goal, when);
    return tl_tween(scene, child, tl_rect, width, 0, when);
}

TEST(a_stagger_that_fails_for_one_child_changes_nothing) {
    stage s = stage_new();
    tl_drawable group = tl_scene_add_group(s.scene);
    goal = tl_scene_add_group(s.scene);
    tl_set_parent(s.scene, stage_square(&s, 2, 0xFFFFFF), group);
    tl_set_parent(s.scene, tl_scene_add_group(s.scene), group);
    assert_true(tl_stagger(s.scene, group, morph_and_shrink, 0.1, LINEAR(0, 1)) == 0);
    assert_error(TL_ERROR_ARGUMENT, "not a tl_rect");
    assert_true(tl_stagger(s.scene, group, tl_fade_out, TL_MAX_TIME, LINEAR(0, 1)) == 0);
    assert_near(tl_timeline_end(s.scene), 0, 0);
    assert_int_equal(tl_scene_count(s.scene, TL_SCENE_DRAWABLES), 4);
    assert_near(stage_area(&s, 5), 4, 0.01);
    stage_free(&s);
}

TEST_MAIN(CASE(a_white_fill_outlasts_an_earlier_tween_of_the_stroke),
          CASE(a_colour_is_left_alone_until_its_tween_starts),
          CASE(a_colour_that_was_left_out_starts_from_what_is_seen),
          CASE(zero_reached_by_a_tween_is_not_the_default), CASE(a_plot_grows_from_nothing),
          CASE(a_refused_tween_changes_nothing), CASE(a_stagger_that_fails_for_one_child_changes_nothing))
