// What strokes and edges promise beyond matching Cairo.
#include <math.h>

#include "stage.h"

TEST(edges_are_anti_aliased_by_area) {
    stage s = stage_new(80);
    const tl_vec2 points[] = {{-1.025f, -1}, {1.05f, -1}, {1.05f, 1}, {-1.025f, 1}};
    tl_scene_vertex corners[6];
    for (int i = 0; i < 6; i++) {
        tl_vec2 point = points[i < 3 ? i : (i - 1) % 4];
        corners[i] = (tl_scene_vertex){.position = {point.x, point.y, 0}};
    }
    const tl_drawable drawables[] = {
        tl_scene_add(s.scene, tl_polygon, .points = TL_SLICE(points)),
        tl_scene_add(s.scene, tl_line, {-1.025f, 0, 0}, {1.05f, 0, 0}, {.width = 2}),
        tl_scene_add(s.scene, tl_triangles, .vertices = TL_SLICE(corners)),
        tl_scene_add(s.scene, tl_rect, .width = 2.075f, .height = 2),
    };
    tl_set_position(s.scene, drawables[3], (tl_vec3){0.0125f, 0, 0});
    for (int shown = 0; shown < 4; shown++) {
        for (int i = 0; i < 4; i++) tl_set_visible(s.scene, drawables[i], i == shown);
        test_image image = stage_draw(&s);
        assert_pixel_near(image, 29, 40, 0x404040FF, 2);
        assert_pixel_near(image, 50, 40, 0x808080FF, 2);
        for (uint32_t x = 30; x < 50; x++) assert_pixel_near(image, x, 40, 0xFFFFFFFF, 1); // no seam
    }
    stage_free(&s);
}

TEST(things_smaller_than_a_pixel_keep_their_weight) {
    stage s = stage_new(80);
    tl_drawable hair = tl_scene_add(s.scene, tl_line, {-3, -1, 0}, {3, 1.5f, 0}, {.width = 0.02f});
    assert_near(stage_ink(&s), 6.5 * 0.02, 0.005);
    tl_scene_edit(s.scene, hair, tl_line, stroke, {.width = 0.2f, .dash = 0.01f, .gap = 0.03f});
    assert_near(stage_ink(&s), 6.5 * 0.2 / 4, 0.01);
    tl_scene_remove(s.scene, hair);
    tl_scene_add(s.scene, tl_ellipse, .width = 0.08f, .height = 0.06f);
    assert_near(stage_ink(&s), PI * 0.04 * 0.03, 2e-4);
    stage_free(&s);
}

// The worst distance in pixels, over the frame's rows, between the middle of the ink and a circle of
// radius 3.
static double worst_stray_from_circle(const stage *s, test_image image) {
    double worst = 0, unit = (double)tl_get_camera(s->scene).height / image.height;
    for (uint32_t y = 0; y < image.height; y++) {
        double ink = 0, moment = 0;
        for (uint32_t x = 0; x < image.width; x++) {
            ink += test_pixel(image, x, y) >> 24;
            moment += (x + 0.5) * (test_pixel(image, x, y) >> 24);
        }
        tl_vec3 at = tl_scene_from_pixel(s->scene, (tl_vec2){(float)(moment / ink), (float)y + 0.5f});
        worst = fmax(worst, ink > 0 ? fabs(hypot((double)at.x, (double)at.y) - 3) / unit : INFINITY);
    }
    return worst;
}

TEST(curves_stay_smooth_under_zoom) {
    stage s = stage_new(128);
    tl_drawable ring = tl_scene_add(s.scene, tl_ellipse, .width = 6, .height = 6);
    for (int step = 1; step <= 6; step++) {
        float height = 8 / powf(4, (float)step);
        tl_set_camera(s.scene, &(tl_camera){.target = {3 * cosf(0.3f), 3 * sinf(0.3f), 0}, .height = height});
        tl_scene_edit(s.scene, ring, tl_ellipse, stroke.width, height / 40);
        assert_near(worst_stray_from_circle(&s, stage_draw(&s)), 0, step < 6 ? 0.3 : 1);
    }
    tl_set_camera(s.scene, NULL);
    gpu_app_tick(&s.app);
    assert_in_range(tl_scene_count(s.scene, TL_SCENE_ENTITIES), 16, 200);
    stage_free(&s);
}

TEST(a_translucent_stroke_does_not_darken_at_joints_or_crossings) {
    stage s = stage_new(160);
    uint64_t seed = 3;
    tl_drawable scribble = tl_scene_add(s.scene, tl_polygon, .stroke.width = 1);
    tl_set_opacity(s.scene, scribble, 0.5f);
    for (int i = 0; i < 36; i++) {
        tl_vec2 points[12];
        float reach = i % 2 ? 3 : 0.4f; // shorter than the stroke is wide
        for (int j = 0; j < 12; j++) {
            points[j].x = test_random_float(&seed, -reach, reach);
            points[j].y = test_random_float(&seed, -reach, reach);
        }
        tl_scene_edit(s.scene, scribble, tl_polygon, points, TL_SLICE(points));
        tl_scene_edit(
            s.scene, scribble, tl_polygon, stroke,
            {.width = 0.6f, .cap = (tl_cap)(i / 3 % 3), .join = (tl_join)(i % 3), .dash = i < 18 ? 0 : 0.9f});
        assert_in_range(brightest_red(stage_draw(&s)), 127, 134);
    }
    stage_free(&s);
}

TEST(a_translucent_curve_has_no_seams) {
    stage s = stage_new(160);
    tl_scene_add(s.scene, tl_ellipse, .width = 5, .height = 5, .stroke = {.color = GLASS, .width = 2});
    test_image image = stage_draw(&s);
    for (uint32_t y = 0; y < 160; y++)
        for (uint32_t x = 0; x < 160; x++)
            if (fabs(hypot(x - 79.5, y - 79.5) - 50) < 19) assert_pixel_near(image, x, y, 0x808080FF, 2);
    stage_free(&s);
}

TEST(dashes_run_on_by_arc_length_across_segments) {
    stage s = stage_new(80);
    const tl_vec2 points[] = {{-4, 0}, {-3.3f, 0}, {-3.2f, 0}, {-0.55f, 0}, {0.1f, 0}, {4, 0}};
    tl_scene_add(s.scene, tl_polyline, TL_SLICE(points),
                 {.width = 1, .dash = 1, .gap = 0.5f, .dash_offset = -0.2f});
    test_image image = stage_draw(&s);
    for (uint32_t x = 0; x < 80; x++)
        assert_pixel_near(image, x, 40, (x + 13) % 15 < 10 ? 0xFFFFFFFF : 0x000000FF, 1);
    stage_free(&s);
}

TEST(a_zero_length_line_makes_no_nan_and_can_grow_again) {
    stage s = stage_new(80);
    tl_drawable line = tl_scene_add(s.scene, tl_line, .stroke = {.width = 1, .dash = 5});
    tl_drawable arrow = tl_scene_add(s.scene, tl_arrow, .to = {0, 0, 0});
    assert_near(stage_ink(&s), 0, 0);
    tl_scene_edit(s.scene, line, tl_line, stroke.cap, TL_CAP_ROUND);
    assert_near(stage_ink(&s), PI / 4, 0.01);
    tl_scene_edit(s.scene, line, tl_line, stroke.cap, TL_CAP_SQUARE);
    assert_near(stage_ink(&s), 1, 0.01);
    tl_scene_edit(s.scene, line, tl_line, to.x, 2);
    assert_near(stage_ink(&s), 3, 0.01);
    tl_set_scale(s.scene, line, (tl_vec3){0, 0, 0});
    assert_near(stage_ink(&s), 0, 0);
    tl_scene_edit(s.scene, arrow, tl_arrow, to.y, 2);
    assert_true(stage_ink(&s) > 0.08);
    assert_int_equal(test_log_problems(), 0);
    stage_free(&s);
}

TEST_MAIN(CASE(edges_are_anti_aliased_by_area), CASE(things_smaller_than_a_pixel_keep_their_weight),
          CASE(curves_stay_smooth_under_zoom),
          CASE(a_translucent_stroke_does_not_darken_at_joints_or_crossings),
          CASE(a_translucent_curve_has_no_seams), CASE(dashes_run_on_by_arc_length_across_segments),
          CASE(a_zero_length_line_makes_no_nan_and_can_grow_again))
