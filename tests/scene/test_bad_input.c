// Bad input gives one error that names the drawable, and the rest of the scene is drawn.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "stage.h"

static stage with_a_square(void) {
    stage s = stage_new(16);
    tl_scene_add(s.scene, tl_rect, .width = 2, .height = 2);
    return s;
}

#define assert_refused(s, expected, cause, T, ...)                            \
    do {                                                                      \
        tl_drawable bad = tl_scene_add((s).scene, T, __VA_ARGS__);            \
        assert_near(stage_ink(&(s)), 4, 1e-6);                                \
        assert_contains(tl_last_error().message, "drawable 1 (" #T "): ");    \
        assert_error(expected, cause);                                        \
        gpu_app_tick(&(s).app);                                               \
        assert_int_equal(tl_last_error().code, TL_OK); /* not once a frame */ \
        tl_scene_remove((s).scene, bad);                                      \
    } while (0)

TEST(geometry_that_is_not_finite_is_refused) {
    stage s = with_a_square();
    const tl_vec2 points[] = {{0, 0}, {3, NAN}, {3, 3}};
    const tl_scene_vertex vertices[3] = {[2].position.y = INFINITY};
    assert_refused(s, TL_ERROR_ARGUMENT, "radius is nan", tl_circle, .radius = NAN);
    assert_refused(s, TL_ERROR_ARGUMENT, "width is -1", tl_rect, .width = -1);
    assert_refused(s, TL_ERROR_ARGUMENT, "NaN or infinite", tl_ellipse, .width = INFINITY, .height = 3);
    assert_refused(s, TL_ERROR_ARGUMENT, "NaN or infinite", tl_arc, .radius = 3, .sweep = NAN);
    assert_refused(s, TL_ERROR_ARGUMENT, "NaN or infinite", tl_polygon, .points = TL_SLICE(points));
    assert_refused(s, TL_ERROR_ARGUMENT, "NaN or infinite", tl_arrow, .to.x = NAN);
    assert_refused(s, TL_ERROR_ARGUMENT, "the fill", tl_circle, .radius = 3, .fill.r = NAN);
    assert_refused(s, TL_ERROR_ARGUMENT, "dash is inf", tl_line, .to.x = 3, .stroke.dash = INFINITY);
    assert_refused(s, TL_ERROR_ARGUMENT, "vertex 2", tl_triangles, .vertices = TL_SLICE(vertices));
    assert_refused(s, TL_ERROR_ARGUMENT, "NaN or infinite", tl_text, .text = "x", .anchor.x = NAN);
    assert_refused(s, TL_ERROR_ARGUMENT, "axis y", tl_axes, .y.to = NAN);
    stage_free(&s);
}

TEST(malformed_data_is_refused_with_its_place) {
    stage s = with_a_square();
    const tl_scene_vertex vertices[3] = {0};
    const uint16_t indices[] = {0, 1, 3};
    const float numbers[] = {1, 2, 3};
    assert_refused(s, TL_ERROR_FORMAT, "offset 13", tl_shape, .svg = "M0 0h3v3z L1 x");
    assert_refused(s, TL_ERROR_FORMAT, "not UTF-8 at offset 3", tl_text, .text = "caf\xE9");
    assert_refused(s, TL_ERROR_ARGUMENT, "index 2 is 3", tl_triangles, .vertices = TL_SLICE(vertices),
                   .indices = TL_SLICE(indices));
    assert_refused(s, TL_ERROR_ARGUMENT, "three for each", tl_triangles,
                   .vertices = TL_SLICE_OF(vertices, 2));
    assert_refused(s, TL_ERROR_ARGUMENT, "slice of tl_vec2", tl_polyline, .points = TL_SLICE(numbers));
    assert_refused(s, TL_ERROR_ARGUMENT, "cap, join or rule", tl_line, .stroke.cap = (tl_cap)7);
    assert_refused(s, TL_ERROR_ARGUMENT, "function is NULL", tl_plot, .to = 1);
    assert_refused(s, TL_ERROR_ARGUMENT, "no texture", tl_image, .width = 3);
    tl_texture cube = tl_texture_add(s.app.assets, NULL,
                                     &(tl_texture_desc){.width = 2, .height = 2, .shape = TL_TEXTURE_CUBE});
    assert_refused(s, TL_ERROR_ARGUMENT, "cannot be shown", tl_image, .texture = cube);
    stage_free(&s);
}

typedef struct {
    tl_scene *scene;
} Meddler;

TL_DRAWABLE(Meddler, meddler, out) {
    if (meddler->scene) tl_scene_add_group(meddler->scene);
    else tl_emit(out, ((tl_vec3){0, 0, 0}), Meddler, NULL);
}

TEST(input_past_a_limit_is_refused) {
    stage s = with_a_square();
    static char essay[100002];
    memset(essay, 'x', sizeof essay - 1);
    assert_refused(s, TL_ERROR_LIMIT, "100001 bytes", tl_text, .text = essay);
    assert_refused(s, TL_ERROR_LIMIT, "ticks", tl_axes, .x = {.to = 1e9, .step = 1});
    assert_refused(s, TL_ERROR_LIMIT, "nests over 64", Meddler, NULL);
    tl_scene_add(s.scene, Meddler, s.scene);
    gpu_app_tick(&s.app);
    assert_error(TL_ERROR_STATE, "must not change the scene");
    stage_free(&s);
}

TEST(more_segments_than_the_device_holds_are_refused) {
    stage s = with_a_square();
    size_t count = tl_gpu_limit(s.app.gpu, TL_LIMIT_STORAGE_SIZE) / 64 + 2;
    if (count > 3000000) {
        stage_free(&s);
        skip();
    }
    tl_vec2 *points = calloc(count, sizeof *points);
    assert_non_null(points);
    for (size_t i = 0; i < count; i++) points[i] = (tl_vec2){(float)i, (float)(i % 2)};
    assert_refused(s, TL_ERROR_LIMIT, "segments", tl_polyline, .points = TL_SLICE_OF(points, count));
    free(points);
    stage_free(&s);
}

TEST(a_refused_drawable_comes_back_once_it_is_mended) {
    stage s = stage_new(80);
    tl_drawable rect = tl_scene_add(s.scene, tl_rect, .width = 1, .height = 1);
    gpu_app_tick(&s.app);
    tl_scene_edit(s.scene, rect, tl_rect, width, NAN);
    assert_near(stage_ink(&s), 0, 0);
    tl_scene_edit(s.scene, rect, tl_rect, width, 3);
    assert_near(stage_ink(&s), 3, 1e-6);
    stage_free(&s);
}

TEST(huge_and_tiny_figures_leave_the_rest_alone) {
    stage s = with_a_square();
    const tl_vec2 far[] = {{1e30f, 1e30f}, {3e38f, 1e30f}, {3e38f, 3e38f}};
    const tl_vec2 tiny[] = {{0, 0}, {1e-40f, 0}, {0, 1e-30f}};
    tl_scene_add(s.scene, tl_polygon, .points = TL_SLICE(far), .fill = WHITE, .stroke.dash = 1,
                 .stroke.width = 1);
    tl_scene_add(s.scene, tl_polygon, .points = TL_SLICE(tiny), .fill = WHITE, .stroke.width = 1e-30f);
    assert_near(stage_ink(&s), 4, 1e-6);
    stage_free(&s);
}

TEST(stale_ids_fail_and_never_come_back) {
    stage s = stage_new(8);
    tl_drawable stale = tl_scene_add(s.scene, tl_circle, .radius = 1);
    tl_scene_remove(s.scene, stale);
    tl_drawable heir = tl_scene_add(s.scene, tl_circle, .radius = 2);
    assert_int_not_equal(heir.id, stale.id);
    assert_false(tl_scene_has(s.scene, stale));
    assert_null(tl_scene_get(s.scene, stale, tl_circle));
    assert_near(tl_get_opacity(s.scene, stale) + tl_get_bounds(s.scene, stale).max.x, 0, 0);
    assert_int_equal(tl_last_error().code, TL_OK);

    assert_false(tl_set_position(s.scene, stale, (tl_vec3){1, 0, 0}));
    assert_error(TL_ERROR_STALE, "tl_set_position: drawable 0 was removed");
    assert_false(tl_scene_edit(s.scene, stale, tl_circle, radius, 3) || tl_scene_remove(s.scene, stale) ||
                 tl_set_parent(s.scene, heir, stale) ||
                 tl_place_next_to(s.scene, heir, stale, TL_SIDE_LEFT, 0));
    assert_false(tl_set_layer(s.scene, (tl_drawable){0}, 1));
    assert_error(TL_ERROR_STALE, "the drawable is zero");
    assert_false(tl_set_visible(NULL, heir, false));
    assert_error(TL_ERROR_ARGUMENT, "the scene is NULL");
    assert_near(tl_scene_get(s.scene, heir, tl_circle)->radius, 2, 0);
    stage_free(&s);
}

TEST(a_bad_prop_edit_or_camera_changes_nothing) {
    stage s = stage_new(16);
    tl_drawable square = tl_scene_add(s.scene, tl_rect, .width = 2, .height = 2);
    assert_false(tl_set_position(s.scene, square, (tl_vec3){NAN, 0, 0}));
    assert_error(TL_ERROR_ARGUMENT, "drawable 0 (tl_rect)");
    assert_false(tl_set_scale(s.scene, square, (tl_vec3){1, INFINITY, 1}) ||
                 tl_set_angle(s.scene, square, NAN) || tl_set_opacity(s.scene, square, NAN) ||
                 tl_set_rotation(s.scene, square, (tl_quat){0}));
    assert_false(tl_scene_edit(s.scene, square, tl_circle, radius, 3));
    assert_error(TL_ERROR_ARGUMENT, "is no tl_circle");
    assert_false(tl_scene_edit_raw(s.scene, square, TL_KIND_OF(tl_rect), SIZE_MAX, &square, 4));
    assert_false(tl_set_camera(s.scene, &(tl_camera){.field_of_view = 60}));
    assert_error(TL_ERROR_ARGUMENT, "radians");
    assert_false(tl_set_camera(s.scene, &(tl_camera){.height = -1}) ||
                 tl_set_camera(s.scene, &(tl_camera){.tilt = NAN}));
    assert_near(stage_ink(&s), 4, 1e-6);
    stage_free(&s);
}

static tl_drawable add_a_bit_of_each(tl_scene *scene) {
    static const tl_scene_vertex VERTICES[] = {
        {.position = {-3, 0, 0}}, {.position = {0, 3, 0}}, {.position = {0, 0, 1}}};
    const tl_drawable parts[] = {
        tl_scene_add_group(scene),
        tl_scene_add(scene, tl_text, .text = "ab", .size = 3),
        tl_scene_add(scene, tl_shape, .svg = "M0 0C4 4-4 4 3 0z", .fill = RED, .stroke.width = 0.5f),
        tl_scene_add(scene, tl_triangles, .vertices = TL_SLICE(VERTICES)),
    };
    for (int i = 1; i < 4; i++)
        if (!tl_set_parent(scene, parts[i], parts[0])) tl_scene_remove(scene, parts[i]);
    return parts[0];
}

TEST(running_out_of_memory_at_any_point_is_survived) {
    stage s = stage_new(16);
    tl_drawable group = add_a_bit_of_each(s.scene);
    test_image expected = copy_image(stage_draw(&s));
    for (long successes = 0; successes < 60; successes++) {
        tl_scene_remove(s.scene, group);
        gpu_app_tick(&s.app);
        test_fail_allocation(successes);
        group = add_a_bit_of_each(s.scene);
        tl_app_tick(s.app.app);
        test_fail_allocation(-1);
    }
    tl_scene_remove(s.scene, group);
    add_a_bit_of_each(s.scene);
    assert_int_equal(count_differences(stage_draw(&s), expected, 0), 0);
    assert_contains(test_log(), "memory");
    free_copy(expected);
    gpu_app_free(&s.app);
}

TEST(a_drawable_that_cannot_be_drawn_ends_a_headless_run) {
    const char *texts[] = {"caf\xC3\xA9", "caf\xE9"};
    for (int bad = 0; bad < 2; bad++) {
        tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = 16, .height = 16, .frames = 2});
        tl_add_plugin(app, tl_scene_plugin, NULL);
        tl_scene_add(tl_get_resource(app, tl_scene), tl_text, .text = texts[bad]);
        assert_int_equal(tl_app_run(app), bad);
    }
    assert_error(TL_ERROR_FORMAT, "not UTF-8");
}

TEST_MAIN(CASE(geometry_that_is_not_finite_is_refused), CASE(malformed_data_is_refused_with_its_place),
          CASE(input_past_a_limit_is_refused), CASE(more_segments_than_the_device_holds_are_refused),
          CASE(a_refused_drawable_comes_back_once_it_is_mended),
          CASE(huge_and_tiny_figures_leave_the_rest_alone), CASE(stale_ids_fail_and_never_come_back),
          CASE(a_bad_prop_edit_or_camera_changes_nothing),
          CASE(running_out_of_memory_at_any_point_is_survived),
          CASE(a_drawable_that_cannot_be_drawn_ends_a_headless_run))
