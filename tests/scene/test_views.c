// Pinned drawables, views, and drawing to a texture.
#include "stage.h"

#define assert_color(s, x, y, rgba) \
    assert_in_range(test_pixel_distance(stage_pixel(s, stage_draw(s), x, y, 0), rgba), 0, 2)

static tl_drawable add_square(stage *s, float x, float y, float side, tl_color color) {
    tl_drawable square = tl_scene_add(s->scene, tl_rect, .width = side, .height = side, .fill = color);
    tl_set_position(s->scene, square, TL_XY(x, y));
    return square;
}

TEST(a_pinned_drawable_ignores_the_camera_and_lies_over_solids) {
    stage s = stage_new(80);
    tl_drawable label = add_square(&s, 2, 2, 1, RED);
    assert_true(tl_set_pinned(s.scene, label, true));
    tl_set_layer(s.scene, tl_scene_add(s.scene, tl_sphere, .radius = 6, .fill = BLUE), 100);
    const tl_camera cameras[] = {
        {.height = 8}, {.target.x = 1, .height = 3, .turn = 1}, {.tilt = 1.2f, .field_of_view = 0.4f}};
    for (int i = 0; i < 3; i++) {
        tl_set_camera(s.scene, &cameras[i]);
        test_image image = stage_draw(&s);
        assert_pixel(image, 55, 15, 0xFF0000FF);
        assert_pixel(image, 64, 24, 0xFF0000FF);
        assert_int_equal(test_pixel(image, 53, 20) >> 24, 0);
    }
    stage_free(&s);
}

TEST(a_pin_holds_to_its_corner_through_a_resize) {
    stage s = stage_new(80);
    tl_drawable panel = add_square(&s, -10, -10, 4, RED), child = add_square(&s, -6, 0, 2, GREEN);
    tl_set_parent(s.scene, child, panel);
    tl_pin_to_frame(s.scene, panel, (tl_pin){.anchor = {1, 1}, .in_pixels = true});
    assert_true(tl_is_pinned(s.scene, child));
    const uint32_t sizes[][2] = {{80, 80}, {200, 50}, {40, 120}};
    for (int i = 0; i < 3; i++) {
        tl_window_set_size(tl_get_resource(s.app.app, tl_window), sizes[i][0], sizes[i][1]);
        gpu_app_tick(&s.app);
        test_image image = stage_draw(&s);
        assert_int_equal(image.width, sizes[i][0]);
        assert_pixel(image, image.width - 12, 8, 0xFF0000FF);
        assert_pixel(image, image.width - 8, 8, 0x000000FF);
        assert_pixel(image, image.width - 16, 10, 0x00FF00FF);
    }
    stage_free(&s);
}

TEST(a_view_shows_what_its_camera_would) {
    stage s = stage_new(160);
    tl_scene_add(s.scene, tl_text, .text = "g&", .size = 0.4f);
    tl_scene_add(s.scene, tl_circle, .radius = 0.3f, .stroke = {GREEN, .width = 0.02f});
    tl_scene_add(s.scene, tl_sphere, .radius = 0.1f, .fill = RED);
    const tl_camera cameras[] = {{.height = 1},
                                 {.height = 0.8f, .tilt = 0.7f, .turn = 1, .field_of_view = 0.5f}};
    for (int i = 0; i < 2; i++) {
        tl_set_camera(s.scene, &cameras[i]);
        test_image direct = copy_image(stage_draw(&s));
        tl_set_camera(s.scene, NULL);
        tl_drawable view = tl_scene_add(s.scene, tl_view, .width = 8, .height = 8, .camera = cameras[i]);
        assert_in_range(count_differences(direct, stage_draw(&s), 16), 0, 20);
        tl_scene_remove(s.scene, view);
        free_copy(direct);
    }
    stage_free(&s);
}

TEST(a_view_shows_no_view_and_follows_what_lies_outside_the_frame) {
    stage s = stage_new(80);
    tl_drawable far = add_square(&s, 6, 0, 2, RED);
    tl_drawable map =
        tl_scene_add(s.scene, tl_view, .width = 4, .height = 4, .camera.height = 16, .background = BLUE);
    tl_set_pinned(s.scene, add_square(&s, -3, 3, 2, GREEN), true);
    assert_color(&s, 1.5f, 0, 0xFF0000FF);
    assert_color(&s, 0.35f, 0, 0x0000FFFF);
    assert_color(&s, -0.75f, 0.75f, 0x0000FFFF);
    tl_set_position(s.scene, far, TL_XY(-6, 0));
    assert_color(&s, -1.5f, 0, 0xFF0000FF);
    tl_tween(s.scene, map, tl_view, camera.target, TL_XY(-6, 0), TL_AT(0));
    tl_timeline_seek(s.scene, 1);
    assert_color(&s, 0, 0, 0xFF0000FF);
    tl_set_opacity(s.scene, map, 0.5f);
    assert_color(&s, 0, 0, 0x800000FF);
    stage_free(&s);
}

TEST(a_scene_is_drawn_to_a_texture_that_it_may_show) {
    stage s = stage_new(80);
    tl_texture texture = tl_texture_add(s.app.assets, NULL, &(tl_texture_desc){.width = 16, .height = 16});
    tl_drawable square = add_square(&s, 21, 1, 2, RED);
    tl_scene_add(s.scene, tl_image, .texture = texture, .width = 4);
    assert_true(tl_scene_draw_to(s.scene, texture, &(tl_camera){.target.x = 20, .height = 4}));
    assert_color(&s, 1, 1, 0xFF0000FF);
    tl_scene_edit(s.scene, square, tl_rect, fill, tl_rgb(0x408020));
    assert_color(&s, 1, 1, 0x408020FF);
    test_image texels = {16, 16, gpu_app_await(&s.app, tl_texture_read(s.app.gpu, texture, NULL)).data};
    assert_pixel_near(texels, 12, 4, 0x408020FF, 1);
    assert_pixel(texels, 4, 4, 0x000000FF);
    tl_scene_draw_to(s.scene, texture, NULL);
    tl_scene_remove(s.scene, square);
    assert_color(&s, 1, 1, 0x408020FF);
    stage_free(&s);
}

TEST(bad_views_and_targets_are_named) {
    stage s = stage_new(8);
    assert_false(tl_scene_draw_to(s.scene, (tl_texture){0}, &(tl_camera){0}));
    assert_error(TL_ERROR_STALE, "tl_scene_draw_to");
    tl_scene_add(s.scene, tl_view, .width = 1, .height = 1, .camera.height = -1);
    gpu_app_tick(&s.app);
    assert_error(TL_ERROR_ARGUMENT, "(tl_view)");
    stage_free(&s);
}

TEST(what_is_pinned_in_pixels_is_placed_in_pixels) {
    stage s = stage_new(80);
    tl_drawable first = add_square(&s, 10, -10, 8, RED), second = add_square(&s, 0, 0, 6, RED);
    tl_pin_to_frame(s.scene, first, (tl_pin){{-1, 1}, true});
    tl_pin_to_frame(s.scene, second, (tl_pin){{-1, 1}, true});
    assert_true(tl_place_next_to(s.scene, second, first, TL_SIDE_BELOW, 4));
    assert_near(tl_get_position(s.scene, second).x, 10, 1e-3);
    assert_near(tl_get_position(s.scene, second).y, -21, 1e-3);
    stage_free(&s);
}

TEST(a_pinned_solid_hides_its_far_side) {
    stage s = stage_new(80);
    tl_drawable box = tl_scene_add(s.scene, tl_box, .size = {4, 4, 4}, .fill = RED, .checker = BLUE);
    tl_set_rotation(s.scene, box, (tl_quat){0.8f, 0.3f, 0.1f, 0.4f});
    tl_set_camera(s.scene, &(tl_camera){.depth = true});
    test_image in_scene = copy_image(stage_draw(&s));
    tl_set_camera(s.scene, NULL);
    tl_set_pinned(s.scene, box, true);
    assert_int_equal(count_differences(in_scene, stage_draw(&s), 2), 0);
    tl_set_position(s.scene, add_square(&s, 0, 0, 0.5f, GREEN), TL_XY(1, 0));
    assert_int_equal(count_differences(in_scene, stage_draw(&s), 2), 0);
    free_copy(in_scene);
    stage_free(&s);
}

TEST_MAIN(CASE(a_pinned_drawable_ignores_the_camera_and_lies_over_solids),
          CASE(a_pin_holds_to_its_corner_through_a_resize), CASE(a_view_shows_what_its_camera_would),
          CASE(a_view_shows_no_view_and_follows_what_lies_outside_the_frame),
          CASE(a_scene_is_drawn_to_a_texture_that_it_may_show), CASE(bad_views_and_targets_are_named),
          CASE(what_is_pinned_in_pixels_is_placed_in_pixels), CASE(a_pinned_solid_hides_its_far_side))
