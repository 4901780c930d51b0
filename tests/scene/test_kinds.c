// Each built-in kind, by the area that it covers and by where.
#include <math.h>

#include "stage.h"

static void assert_area(stage *s, tl_drawable drawable, double area) {
    assert_near(stage_ink(s), area, 0.005 * area + 0.002);
    assert_true(tl_scene_remove(s->scene, drawable));
    assert_int_equal(test_log_problems(), 0);
}

TEST(shapes_cover_their_areas) {
    stage s = stage_new(160);
    tl_scene *scene = s.scene;
    const tl_vec2 ell[] = {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}};
    assert_area(&s, tl_scene_add(scene, tl_circle, .radius = 2), 4 * PI);
    assert_area(&s, tl_scene_add(scene, tl_circle, .radius = 2, .stroke.width = 0.5f), 2 * PI);
    assert_area(&s, tl_scene_add(scene, tl_ellipse, .width = 6, .height = 2), 3 * PI);
    assert_area(&s, tl_scene_add(scene, tl_arc, .radius = 2, .sweep = -1, .sector = true), 2);
    assert_area(&s, tl_scene_add(scene, tl_arc, .radius = 3, .start = 1, .sweep = 2), 6 * 0.04);
    assert_area(&s, tl_scene_add(scene, tl_arc, .radius = 3, .sweep = 100), 6 * PI * 0.04);
    assert_area(&s, tl_scene_add(scene, tl_rect, .width = 4, .height = 3, .radius = 1), 8 + PI);
    assert_area(&s, tl_scene_add(scene, tl_rect, .width = 4, .height = 2, .radius = 9), 4 + PI);
    assert_area(&s, tl_scene_add(scene, tl_polygon, .points = TL_SLICE(ell)), 5);
    assert_area(&s, tl_scene_add(scene, tl_polyline, .points = TL_SLICE(ell), .stroke.width = 0.2f), 9 * 0.2);
    assert_area(&s, tl_scene_add(scene, tl_shape, .svg = "M100 100h80v40h-80z", .size = 4), 8);
    assert_area(&s, tl_scene_add(scene, tl_arrow, .to.x = 3, .stroke.width = 0.2f, .head = 1), 0.4 + 0.42);
    stage_free(&s);
}

TEST(holes_follow_the_fill_rule) {
    stage s = stage_new(80);
    const char *same_way = "M-2-2h4v4h-4z M-1-1h2v2h-2z", *other_way = "M-2-2h4v4h-4z M-1-1v2h2v-2z";
    assert_area(&s, tl_scene_add(s.scene, tl_shape, .svg = same_way), 16);
    assert_area(&s, tl_scene_add(s.scene, tl_shape, .svg = same_way, .rule = TL_FILL_EVEN_ODD), 12);
    assert_area(&s, tl_scene_add(s.scene, tl_shape, .svg = other_way), 12);
    assert_area(&s, tl_scene_add(s.scene, tl_shape, .svg = "M-2-2L2 2V-2L-2 2z"), 8);
    stage_free(&s);
}

TEST(an_outline_of_many_points_is_filled) {
    enum { POINTS = 50000 };
    static tl_vec2 points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        float angle = 2 * PI * (float)i / POINTS, radius = 3 + 0.5f * sinf(40 * angle);
        points[i] = (tl_vec2){radius * cosf(angle), radius * sinf(angle)};
    }
    stage s = stage_new(160);
    tl_drawable gear = tl_scene_add(s.scene, tl_polygon, .points = TL_SLICE(points));
    assert_near(stage_ink(&s), PI * 9.125, 0.02);
    tl_set_scale(s.scene, gear, (tl_vec3){0.01f, 0.01f, 1}); // onto four pixels
    assert_near(stage_ink(&s) * 1e4, PI * 9.125, 0.3);
    stage_free(&s);
}

static const uint8_t QUARTERS[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 128, 128, 128, 255};

static tl_texture add_texture(const stage *s, tl_bytes texels, uint32_t width, uint32_t height) {
    return tl_texture_add(s->app.assets, NULL,
                          &(tl_texture_desc){.data = texels, .width = width, .height = height});
}

TEST(an_image_stands_upright_with_its_own_colours) {
    stage s = stage_new(80);
    tl_drawable image =
        tl_scene_add(s.scene, tl_image, .texture = add_texture(&s, TL_BYTES(QUARTERS), 2, 2), .width = 4);
    test_image frame = stage_draw(&s);
    assert_pixel(frame, 20, 20, 0xFF0000FF);
    assert_pixel(frame, 59, 20, 0x00FF00FF);
    assert_pixel(frame, 59, 59, 0x808080FF);
    assert_pixel(frame, 19, 20, 0x000000FF);
    assert_pixel_near(frame, 39, 22, 0x867900FF, 1);

    tl_scene_edit(s.scene, image, tl_image, pixelated, true);
    assert_pixel(stage_draw(&s), 39, 22, 0xFF0000FF);
    tl_scene_edit(s.scene, image, tl_image, pixelated, false);
    tl_scene_edit(s.scene, image, tl_image, crop.x, 1);
    tl_scene_edit(s.scene, image, tl_image, tint, {1, 0.5f, 1, 1});
    frame = stage_draw(&s);
    assert_pixel(frame, 20, 0, 0x008000FF); // twice as high as wide, and nothing bleeds in from the left
    stage_free(&s);
}

TEST(an_enlarged_image_has_no_dark_fringe) {
    stage s = stage_start(stage_app(80, &(tl_scene_desc){.background = WHITE}));
    const uint8_t texels[] = {255, 255, 255, 255, 0, 0, 0, 0};
    tl_scene_add(s.scene, tl_image, .texture = add_texture(&s, TL_BYTES(texels), 2, 1), .width = 8);
    test_image frame = stage_draw(&s);
    for (uint32_t x = 0; x < 80; x++) assert_pixel_near(frame, x, 40, 0xFFFFFFFF, 1);
    stage_free(&s);
}

TEST(an_image_follows_its_texture) {
    stage s = stage_new(16);
    tl_texture texture = add_texture(&s, (tl_bytes){QUARTERS, 4}, 1, 1);
    tl_scene_add(s.scene, tl_image, .texture = texture, .width = 4);
    assert_pixel(stage_draw(&s), 8, 8, 0xFF0000FF);
    assert_true(tl_texture_write(s.app.gpu, texture, NULL, (tl_bytes){QUARTERS + 4, 4}));
    assert_pixel(stage_draw(&s), 8, 8, 0x00FF00FF);
    tl_asset_edit(s.app.assets, tl_texture, texture,
                  &(tl_texture_desc){.data = {QUARTERS + 8, 8}, .width = 1, .height = 2});
    assert_pixel(stage_draw(&s), 8, 0, 0x0000FFFF);

    tl_asset_remove(s.app.assets, texture.asset);
    assert_pixel(stage_draw(&s), 8, 0, 0x000000FF);
    assert_error(TL_ERROR_STALE, "drawable 0 (tl_image): its texture was removed");
    assert_int_equal(test_log_problems(), 1);
    stage_free(&s);
}

TEST(only_another_texture_breaks_a_batch) {
    stage s = stage_new(16);
    tl_texture red = add_texture(&s, (tl_bytes){QUARTERS, 4}, 1, 1),
               green = add_texture(&s, (tl_bytes){QUARTERS + 4, 4}, 1, 1);
    tl_drawable last = {0};
    for (int i = 0; i < 10; i++) {
        tl_scene_add(s.scene, tl_circle, .radius = 1);
        last = tl_scene_add(s.scene, tl_image, .texture = i < 5 ? red : green, .width = 8 - (float)i / 2);
    }
    test_image frame = stage_draw(&s);
    assert_pixel(frame, 0, 0, 0xFF0000FF);
    assert_pixel(frame, 8, 8, 0x00FF00FF);
    tl_set_camera(s.scene, &(tl_camera){.height = 9});
    assert_int_equal(stage_tick_count(&s, TL_SCENE_DRAW_CALLS), 2);
    tl_scene_edit(s.scene, last, tl_image, texture, red);
    assert_pixel(stage_draw(&s), 8, 8, 0xFF0000FF);
    stage_free(&s);
}

TEST(a_mesh_mixes_its_colours_and_shows_a_texture) {
    stage s = stage_new(80);
    const tl_scene_vertex vertices[] = {
        {{-4, -4, 0}, RED, {0, 1}}, {{4, -4, 0}, GREEN, {1, 1}}, {{-4, 4, 0}, BLUE, {0, 0}}};
    const uint32_t indices[] = {0, 2, 1};
    tl_drawable mesh =
        tl_scene_add(s.scene, tl_triangles, .vertices = TL_SLICE(vertices), .indices = TL_SLICE(indices));
    assert_pixel_near(stage_draw(&s), 19, 60, 0x833E3EFF, 1);
    tl_scene_edit(s.scene, mesh, tl_triangles, texture, add_texture(&s, TL_BYTES(QUARTERS), 2, 2));
    assert_pixel_near(stage_draw(&s), 19, 60, 0x00003EFF, 1);
    stage_free(&s);
}

static tl_vec3 disc(double u, double v, void *user) {
    (void)user;
    return (tl_vec3){(float)u, (float)v, (float)(0 * sqrt(9 - u * u - v * v))};
}

TEST(a_surface_has_holes_where_it_is_not_finite) {
    stage s = stage_new(80);
    tl_scene_add(s.scene, tl_rect, .width = 1, .height = 1, .fill = GREEN);
    tl_scene_add(s.scene, tl_surface, .function = disc, .u = {-4, 4, 100}, .v = {-4, 4, 100}, .fill = RED);
    tl_scene_add(s.scene, tl_rect, .width = 0.4f, .height = 0.4f, .fill = BLUE);
    test_image frame = stage_draw(&s);
    assert_pixel(frame, 44, 40, 0xE00000FF);
    assert_pixel(frame, 40, 40, 0x0000FFFF);
    assert_near(stage_ink(&s), 0.88 * (9 * PI - 0.16), 0.8);
    stage_free(&s);
}

static tl_vec3 bowl(double u, double v, void *user) {
    (void)user;
    return (tl_vec3){(float)u, (float)v, (float)(u * u + v * v)};
}

TEST(a_surface_is_cut_at_the_range_of_an_axis_and_not_at_whole_cells) {
    stage s = stage_new(160);
    tl_drawable surface = tl_scene_add(s.scene, tl_surface, .function = bowl, .u = {-4, 4, 19},
                                       .v = {-4, 4, 19}, .z = {.to = 9}, .fill = RED);
    test_image frame = stage_draw(&s);
    for (int degrees = 0; degrees < 360; degrees += 5) {
        float x = cosf((float)degrees * PI / 180), y = sinf((float)degrees * PI / 180);
        assert_in_range(stage_pixel(&s, frame, 2.9f * x, 2.9f * y, 0) >> 24, 100, 255);
        assert_int_equal(stage_pixel(&s, frame, 3.1f * x, 3.1f * y, 0), 0x000000FF);
    }
    tl_scene_edit(s.scene, surface, tl_surface, fill, {0});
    tl_scene_edit(s.scene, surface, tl_surface, stroke.width, 0.01f);
    assert_near(tl_get_bounds(s.scene, surface).max.z, 9, 1e-3);
    stage_free(&s);
}

TEST(a_translucent_arrow_does_not_darken_where_its_shaft_meets_a_head) {
    stage s = stage_new(160);
    tl_drawable arrow = tl_scene_add(s.scene, tl_arrow, {-3.5f, -1, 0}, {3.5f, 1, 0},
                                     {.color = GLASS, .width = 0.6f}, .head = 2, .both_ends = true);
    for (tl_cap cap = TL_CAP_BUTT; cap <= TL_CAP_SQUARE; cap++) {
        tl_scene_edit(s.scene, arrow, tl_arrow, stroke.cap, cap);
        assert_in_range(brightest_red(stage_draw(&s)), 127, 134);
        assert_near(stage_ink(&s), (0.6 * (hypot(7, 2) - 4) + 2 * 2 * 0.84) / 2, 0.02);
    }
    stage_free(&s);
}

static double hyperbola(double x, void *user) { return 1 / (x - *(const double *)user); }

static double step_with_a_gap(double x, void *user) {
    (void)user;
    return fabs(x + 2) < 0.5 ? NAN : x < 1.234 ? -2 : 2;
}

TEST(a_plot_breaks_at_poles_jumps_and_nans) {
    stage s = stage_new(160);
    double pole = 0.3217;
    tl_drawable plot = tl_scene_add(s.scene, tl_plot, .function = hyperbola, .user = &pole, .from = -4,
                                    .to = 4, .stroke.width = 0.2f);
    test_image frame = stage_draw(&s);
    assert_int_equal(stage_pixel(&s, frame, 1.3217f, 1, 0), 0xFFFFFFFF);
    assert_int_equal(stage_pixel(&s, frame, 0.3217f - 0.26f, -3.85f, 0), 0xFFFFFFFF);
    for (int y = -3; y <= 3; y++) assert_int_equal(stage_pixel(&s, frame, 0.3217f, (float)y, 0), 0x000000FF);
    tl_scene_edit(s.scene, plot, tl_plot, function, step_with_a_gap);
    assert_area(&s, plot, 7 * 0.2);
    stage_free(&s);
}

static tl_vec3 unit_circle(double t, void *user) {
    (void)user;
    return (tl_vec3){(float)cos(t), (float)sin(t), 0};
}

TEST(axes_map_data_to_the_scene) {
    const tl_axis x = {.from = 1900, .to = 2000, .step = 25, .length = 6},
                  y = {.from = -1, .to = 1, .length = 4};
    assert_near(tl_axis_to_scene(&x, 1925), -1.5, 1e-6);
    assert_near(tl_axis_from_scene(&x, 3), 2000, 1e-9);

    stage s = stage_new(320);
    assert_area(&s, tl_scene_add(s.scene, tl_curve, .function = unit_circle, .to = 2 * M_PI, .x = y, .y = y),
                4 * PI * 0.04);
    tl_drawable axes =
        tl_scene_add(s.scene, tl_axes, .x = x, .stroke.width = 0.1f, .label_size = 0.4f, .no_numbers = true);
    test_image frame = stage_draw(&s);
    for (int year = 1900; year <= 2000; year += 5)
        assert_int_equal(stage_pixel(&s, frame, tl_axis_to_scene(&x, year), 0.09f, 0),
                         year % 25 ? 0x000000FF : 0xFFFFFFFF);
    uint64_t bare = tl_scene_count(s.scene, TL_SCENE_ENTITIES);
    tl_scene_edit(s.scene, axes, tl_axes, no_numbers, false);
    gpu_app_tick(&s.app);
    assert_int_equal(tl_scene_count(s.scene, TL_SCENE_ENTITIES), bare + 5 * 4); // five years of four digits
    stage_free(&s);
}

TEST(long_numbers_on_an_axis_do_not_run_together) {
    stage s = stage_new(8);
    tl_drawable number = tl_scene_add(s.scene, tl_text, .text = "5000000", .size = 0.25f);
    tl_bounds bounds = tl_get_bounds(s.scene, number);
    tl_scene_remove(s.scene, number);
    tl_drawable axes = tl_scene_add(s.scene, tl_axes, .x = {.from = 1e6, .to = 9e6, .length = 8});
    gpu_app_tick(&s.app);
    uint64_t ticks =
        (tl_scene_count(s.scene, TL_SCENE_ENTITIES) - 2) / 8; // the arrow; a mark and seven digits each
    assert_in_range(ticks, 3, (uint64_t)(8 / (bounds.max.x - bounds.min.x)));
    tl_scene_edit(s.scene, axes, tl_axes, no_numbers, true);
    gpu_app_tick(&s.app);
    assert_int_equal(tl_scene_count(s.scene, TL_SCENE_ENTITIES), 2 + 9);
    stage_free(&s);
}

TEST_MAIN(CASE(shapes_cover_their_areas), CASE(holes_follow_the_fill_rule),
          CASE(an_outline_of_many_points_is_filled), CASE(an_image_stands_upright_with_its_own_colours),
          CASE(an_enlarged_image_has_no_dark_fringe), CASE(an_image_follows_its_texture),
          CASE(only_another_texture_breaks_a_batch), CASE(a_mesh_mixes_its_colours_and_shows_a_texture),
          CASE(a_surface_has_holes_where_it_is_not_finite), CASE(a_plot_breaks_at_poles_jumps_and_nans),
          CASE(a_surface_is_cut_at_the_range_of_an_axis_and_not_at_whole_cells),
          CASE(a_translucent_arrow_does_not_darken_where_its_shaft_meets_a_head),
          CASE(axes_map_data_to_the_scene), CASE(long_numbers_on_an_axis_do_not_run_together))
