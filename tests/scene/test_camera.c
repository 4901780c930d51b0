// Cameras, depth, and the mouse.
#include <math.h>

#include "stage.h"

static tl_drawable add_square_at(const stage *s, float z, tl_color color) {
    tl_drawable square = tl_scene_add(s->scene, tl_rect, .width = 2, .height = 2, .fill = color);
    tl_set_position(s->scene, square, (tl_vec3){0, 0, z});
    return square;
}

static const float RIGHT_ANGLE_VIEW = PI / 2; // the camera is then 4 units from its target

TEST(perspective_shrinks_with_distance) {
    stage s = stage_new(80);
    tl_drawable square = add_square_at(&s, -4, WHITE);
    assert_near(stage_ink(&s), 4, 0.01);
    tl_set_camera(s.scene, &(tl_camera){.field_of_view = RIGHT_ANGLE_VIEW});
    assert_near(stage_ink(&s), 1, 0.01);
    assert_near(tl_scene_to_pixel(s.scene, (tl_vec3){1, 1, 2}).x, 60, 1e-3);
    tl_set_position(s.scene, square, (tl_vec3){0, 0, 5});
    assert_near(stage_ink(&s), 0, 0);
    stage_free(&s);
}

TEST(with_depth_near_hides_far_and_one_plane_keeps_its_order) {
    stage s = stage_new(80);
    tl_drawable red = add_square_at(&s, 0.5f, RED);
    add_square_at(&s, 0, GREEN);
    assert_pixel(stage_draw(&s), 40, 40, 0x00FF00FF);
    const tl_camera cameras[] = {
        {.depth = true}, {.tilt = 0.6f, .turn = 1}, {.tilt = 0.6f, .field_of_view = 1}};
    for (int i = 0; i < 3; i++) {
        tl_set_camera(s.scene, &cameras[i]);
        tl_set_position(s.scene, red, (tl_vec3){0, 0, 0.5f});
        assert_pixel(stage_draw(&s), 40, 40, 0xFF0000FF);
        tl_drawable line = tl_scene_add(s.scene, tl_line, {-1, 0, 0}, {1, 0, 0}, {.width = 0.8f});
        tl_drawable cover = tl_scene_add(s.scene, tl_ellipse, .width = 2, .height = 2, .fill = BLUE);
        tl_set_position(s.scene, red, (tl_vec3){0, 0, 0});
        test_image image = stage_draw(&s);
        for (uint32_t y = 36; y < 44; y++) assert_pixel(image, 40, y, 0x0000FFFF);
        tl_scene_remove(s.scene, line);
        tl_scene_remove(s.scene, cover);
    }
    stage_free(&s);
}

static test_image draw_over_a_wall(stage *s, tl_drawable wall, int32_t layer) {
    tl_set_layer(s->scene, wall, layer);
    return copy_image(stage_draw(s));
}

TEST(a_far_wall_that_comes_later_spares_soft_edges_and_what_is_translucent) {
    stage s = stage_new(80);
    tl_scene_add(s.scene, tl_line, {-3, 2, 0}, {3, 2.5f, 0}, {.width = 0.05f}); // half a pixel
    tl_scene_add(s.scene, tl_circle, .radius = 1, .fill = GLASS);
    tl_scene_add(s.scene, tl_text, .text = "edges", .size = 1.5f, .anchor = {0, 3});
    tl_drawable wall = tl_scene_add(s.scene, tl_rect, .width = 40, .height = 40, .fill = BLUE);
    tl_set_position(s.scene, wall, (tl_vec3){0, 0, -2});
    const tl_camera cameras[] = {{.depth = true}, {.tilt = 0.6f, .turn = 1, .field_of_view = 1}};
    for (int i = 0; i < 2; i++) {
        tl_set_camera(s.scene, &cameras[i]);
        test_image earlier = draw_over_a_wall(&s, wall, -1), later = draw_over_a_wall(&s, wall, 1);
        assert_pixel_near(later, 40, 40, 0x8080FFFF, 1);
        assert_int_equal(count_differences(earlier, later, 0), 0);
        free_copy(earlier);
        free_copy(later);
    }
    stage_free(&s);
}

TEST(depth_follows_a_new_frame_size) {
    stage s = stage_new(40);
    add_square_at(&s, 1, GLASS);
    add_square_at(&s, 0, BLUE);
    tl_set_camera(s.scene, &(tl_camera){.depth = true});
    gpu_app_tick(&s.app);
    tl_window_set_size(tl_get_resource(s.app.app, tl_window), 120, 80);
    test_image image = stage_draw(&s);
    assert_int_equal(image.width, 120);
    assert_pixel_near(image, 60, 40, 0x8080FFFF, 1);
    stage_free(&s);
}

TEST(in_one_plane_a_later_stroke_covers_what_is_translucent) {
    stage s = stage_new(80);
    tl_scene_add(s.scene, tl_circle, .radius = 3, .fill = GLASS);
    tl_scene_add(s.scene, tl_line, {-3, 0, 0}, {3, 0, 0}, {.color = RED, .width = 1});
    for (int i = 0; i < 2; i++) {
        tl_set_camera(s.scene, &(tl_camera){.tilt = 0.9f, .field_of_view = (float)i});
        test_image image = stage_draw(&s);
        for (uint32_t y = 36; y < 44; y++) assert_pixel(image, 40, y, 0xFF0000FF);
    }
    stage_free(&s);
}

static tl_vec3 sphere(double u, double v, void *user) {
    (void)user;
    return (tl_vec3){(float)(2 * cos(u) * cos(v)), (float)(2 * sin(u) * cos(v)), (float)(2 * sin(v))};
}

TEST(a_solid_hides_what_is_behind_and_has_a_smooth_silhouette) {
    stage s = stage_new(80);
    tl_scene_add(s.scene, tl_line, {0, 0, -3.5f}, {0, 0, 3.5f}, {.color = GREEN, .width = 0.3f});
    tl_scene_add(s.scene, tl_line, {-3, -3, 0}, {3, -3, 0}, {.color = GREEN, .width = 0.1f});
    tl_scene_add(s.scene, tl_surface, .function = sphere, .u = {0, 2 * M_PI, 0},
                 .v = {-M_PI / 2, M_PI / 2, 0}, .fill = RED);
    tl_set_camera(s.scene, &(tl_camera){.tilt = PI / 2});
    test_image image = stage_draw(&s);
    assert_pixel(image, 40, 10, 0x00FF00FF);
    assert_int_equal(test_pixel(image, 40, 30) & 0x00FFFFFF, 0xFF);
    uint32_t edge = test_pixel(image, 45, 40); // half of the near line, and no dark halo around it
    assert_in_range(edge >> 16 & 0xFF, 126, 129);
    assert_in_range(edge >> 24, 50, 128);

    int faint = 0;
    for (uint32_t i = 0; i < 80 * 80; i++) faint += image.pixels[4 * i] > 10 && image.pixels[4 * i] < 90;
    assert_in_range(faint, 40, 250);
    stage_free(&s);
}

TEST(strokes_face_the_camera) {
    stage s = stage_new(80);
    tl_scene_add(s.scene, tl_circle, .radius = 2, .stroke.width = 0.4f);
    tl_set_camera(s.scene, &(tl_camera){.tilt = PI / 2});
    assert_near(stage_ink(&s), 4 * 0.4 + PI * 0.04, 0.2);
    stage_free(&s);
}

TEST(a_fill_in_space_lies_on_its_own_plane) {
    stage s = stage_new(80);
    const tl_vec3 wall[] = {{0, 1, 0}, {3, 1, 0}, {3, 1, 1}, {1, 1, 1}, {1, 1, 3}, {0, 1, 3}};
    tl_scene_add(s.scene, tl_polygon, .points = TL_SLICE(wall));
    assert_near(stage_ink(&s), 0, 0.02);
    tl_set_camera(s.scene, &(tl_camera){.tilt = PI / 2});
    assert_near(stage_ink(&s), 5, 0.03);
    stage_free(&s);
}

TEST(dashes_keep_their_places_on_a_line_that_passes_the_camera) {
    stage s = stage_new(160);
    tl_scene_add(s.scene, tl_line, {2, 0, 10}, {2, 0, -6}, {.width = 0.3f, .dash = 1});
    tl_set_camera(s.scene, &(tl_camera){.field_of_view = RIGHT_ANGLE_VIEW});
    test_image image = stage_draw(&s);
    for (int z = -4; z < 2; z++)
        assert_int_equal(stage_pixel(&s, image, 2, 0, (float)z + 0.5f), z % 2 ? 0xFFFFFFFF : 0x000000FF);
    assert_pixel(image, 40, 80, 0x000000FF);
    stage_free(&s);
}

static void inject(stage *s, tl_input_event event) {
    assert_true(tl_input_inject(tl_get_resource(s->app.app, tl_input), &event));
    gpu_app_tick(&s->app);
}

static void drag(stage *s, tl_key button, float x, float y) {
    inject(s, (tl_input_event){.kind = TL_INPUT_PRESS, .key = button});
    inject(s, (tl_input_event){.kind = TL_INPUT_MOTION, .x = x, .y = y});
    inject(s, (tl_input_event){.kind = TL_INPUT_RELEASE, .key = button});
}

TEST(the_mouse_pans_zooms_and_orbits) {
    stage s = stage_new(80);
    drag(&s, TL_MOUSE_LEFT, 10, 20);
    assert_near(tl_get_camera(s.scene).target.x, -1, 1e-5);
    assert_near(tl_get_camera(s.scene).target.y, 2, 1e-5);

    tl_vec3 held = tl_scene_from_pixel(s.scene, (tl_vec2){70, 15});
    inject(&s, (tl_input_event){.kind = TL_INPUT_CURSOR, .x = 70, .y = 15});
    inject(&s, (tl_input_event){.kind = TL_INPUT_SCROLL, .y = 5});
    assert_near(tl_get_camera(s.scene).height, 4, 0.1);
    assert_near(tl_scene_to_pixel(s.scene, held).x, 70, 1e-3);
    assert_near(tl_scene_to_pixel(s.scene, held).y, 15, 1e-3);

    drag(&s, TL_MOUSE_RIGHT, -20, -40);
    assert_near(tl_get_camera(s.scene).turn, PI / 4, 1e-5);
    assert_near(tl_get_camera(s.scene).tilt, PI / 2, 1e-5);
    stage_free(&s);
}

TEST(a_fixed_camera_ignores_the_mouse) {
    stage s = stage_start(stage_app(8, &(tl_scene_desc){.fixed_camera = true}));
    drag(&s, TL_MOUSE_LEFT, 3, 3);
    inject(&s, (tl_input_event){.kind = TL_INPUT_SCROLL, .y = 5});
    assert_near(tl_get_camera(s.scene).target.x, 0, 0);
    assert_near(tl_get_camera(s.scene).height, 8, 0);
    stage_free(&s);
}

TEST_MAIN(CASE(perspective_shrinks_with_distance),
          CASE(with_depth_near_hides_far_and_one_plane_keeps_its_order),
          CASE(a_far_wall_that_comes_later_spares_soft_edges_and_what_is_translucent),
          CASE(in_one_plane_a_later_stroke_covers_what_is_translucent),
          CASE(a_solid_hides_what_is_behind_and_has_a_smooth_silhouette),
          CASE(depth_follows_a_new_frame_size), CASE(strokes_face_the_camera),
          CASE(a_fill_in_space_lies_on_its_own_plane),
          CASE(dashes_keep_their_places_on_a_line_that_passes_the_camera),
          CASE(the_mouse_pans_zooms_and_orbits), CASE(a_fixed_camera_ignores_the_mouse))
