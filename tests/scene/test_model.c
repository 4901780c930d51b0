// Drawables, props, groups and layout.
#include <math.h>
#include <string.h>

#include "scene/scene.h"
#include "stage.h"

static tl_drawable add_square(const stage *s, tl_color color) {
    return tl_scene_add(s->scene, tl_rect, .width = 2, .height = 2, .fill = color);
}

static uint32_t centre_pixel(stage *s) { return stage_pixel(s, stage_draw(s), 0, 0, 0); }

TEST(the_frame_is_eight_units_high_with_y_up_on_black) {
    stage s = stage_new(80);
    tl_set_position(s.scene, add_square(&s, RED), (tl_vec3){-3, 3, 0});
    test_image image = stage_draw(&s);
    assert_pixel(image, 0, 0, 0xFF0000FF);
    assert_pixel(image, 19, 19, 0xFF0000FF);
    assert_pixel(image, 20, 19, 0x000000FF);
    assert_pixel(image, 19, 20, 0x000000FF);
    stage_free(&s);
}

TEST(order_is_layer_then_the_order_added) {
    stage s = stage_new(16);
    tl_drawable red = add_square(&s, RED), gone = add_square(&s, WHITE), green = add_square(&s, GREEN);
    assert_int_equal(centre_pixel(&s), 0x00FF00FF);
    tl_scene_remove(s.scene, gone);
    tl_drawable blue = add_square(&s, BLUE); // in the place that the white one had
    assert_int_equal(centre_pixel(&s), 0x0000FFFF);
    tl_set_layer(s.scene, blue, -1);
    tl_scene_edit(s.scene, red, tl_rect, width, 3);
    assert_int_equal(centre_pixel(&s), 0x00FF00FF);

    tl_drawable group = tl_scene_add_group(s.scene);
    tl_set_parent(s.scene, red, group);
    tl_set_layer(s.scene, group, 1);
    assert_int_equal(centre_pixel(&s), 0xFF0000FF);
    tli_scene_order_after(s.scene, green, red);
    assert_int_equal(centre_pixel(&s), 0x00FF00FF);
    tl_set_layer(s.scene, group, -2);
    assert_int_equal(centre_pixel(&s), 0x0000FFFF);
    tl_scene_remove(s.scene, group);
    assert_int_equal(centre_pixel(&s), 0x00FF00FF);
    stage_free(&s);
}

TEST(colours_blend_on_srgb_values) {
    stage s = stage_start(stage_app(16, &(tl_scene_desc){.background = tl_rgb(0x204060)}));
    add_square(&s, GLASS);
    test_image image = stage_draw(&s);
    assert_pixel(image, 0, 0, 0x204060FF);
    assert_pixel_near(image, 8, 8, 0x90A0B0FF, 1);
    stage_free(&s);
}

TEST(a_transparent_frame_holds_premultiplied_alpha) {
    stage s = stage_start(stage_app(16, &(tl_scene_desc){.transparent = true}));
    tl_drawable square = add_square(&s, GLASS);
    assert_int_equal(centre_pixel(&s), 0x80808080);
    tl_set_position(s.scene, square, (tl_vec3){3, 3, 0});
    assert_int_equal(centre_pixel(&s), 0);
    tl_scene_set_background(s.scene, (tl_color){1, 0, 0, 0.2f});
    assert_int_equal(centre_pixel(&s), 0x33000033);
    stage_free(&s);
}

TEST(groups_pass_on_transform_opacity_and_visibility) {
    stage s = stage_new(80);
    tl_drawable outer = tl_scene_add_group(s.scene), inner = tl_scene_add_group(s.scene);
    tl_drawable square = add_square(&s, WHITE);
    tl_set_parent(s.scene, square, inner);
    tl_set_parent(s.scene, inner, outer);
    tl_set_position(s.scene, square, (tl_vec3){4, 0, 0});
    tl_set_scale(s.scene, inner, (tl_vec3){0.5f, 0.5f, 1});
    tl_set_angle(s.scene, outer, PI / 2);
    tl_set_opacity(s.scene, outer, 0.5f);
    tl_set_opacity(s.scene, square, 0.4f);
    assert_int_equal(stage_pixel(&s, stage_draw(&s), 0, 2, 0), 0x333333FF);
    assert_near(stage_ink(&s), 0.2, 0.005);

    tl_set_position(s.scene, outer, (tl_vec3){1, -1, 0});
    assert_int_equal(stage_pixel(&s, stage_draw(&s), 1, 1, 0), 0x333333FF);
    tl_mat4 transform = tl_get_transform(s.scene, square);
    assert_near(transform.m[3][0], 1, 1e-5);
    assert_near(transform.m[3][1], 1, 1e-5);
    assert_near(transform.m[0][1], 0.5, 1e-5);

    tl_set_visible(s.scene, inner, false);
    assert_near(stage_ink(&s), 0, 0);
    assert_true(tl_get_visible(s.scene, square));
    tl_set_parent(s.scene, square, (tl_drawable){0});
    assert_near(stage_ink(&s), 0.4 * 2, 0.01); // half of it is outside the frame
    stage_free(&s);
}

TEST(a_tint_and_presence_pass_down_too) {
    stage s = stage_new(16);
    tl_drawable group = tl_scene_add_group(s.scene);
    tl_set_parent(s.scene, add_square(&s, RED), group);
    tli_props props;
    assert_true(tli_get_props(s.scene, group, &props));
    props.tint = (tl_vec4){0, 0, 0.5f, 0.5f};
    props.presence = 0.8f;
    assert_true(tli_set_props(s.scene, group, &props));
    assert_int_equal(centre_pixel(&s), 0x660066FF);
    stage_free(&s);
}

TEST(groups_refuse_cycles) {
    stage s = stage_new(8);
    tl_drawable a = tl_scene_add_group(s.scene), b = tl_scene_add_group(s.scene), c = add_square(&s, RED);
    assert_true(tl_set_parent(s.scene, b, a) && tl_set_parent(s.scene, c, b));
    assert_false(tl_set_parent(s.scene, a, c));
    assert_error(TL_ERROR_CONFLICT, "drawable 0 (group) would descend from itself");
    assert_false(tl_set_parent(s.scene, c, c));
    assert_error(TL_ERROR_CONFLICT, "drawable 2 (tl_rect)");
    assert_int_equal(tl_get_parent(s.scene, a).id, 0);
    assert_int_equal(tl_get_parent(s.scene, c).id, b.id);
    stage_free(&s);
}

TEST(a_tree_of_any_depth_is_drawn_and_removed) {
    stage s = stage_new(16);
    tl_drawable root = tl_scene_add_group(s.scene), last = root;
    for (int i = 0; i < 100000; i++) {
        tl_drawable next = tl_scene_add_group(s.scene);
        tl_set_parent(s.scene, next, last);
        last = next;
    }
    tl_drawable square = add_square(&s, RED);
    tl_set_parent(s.scene, square, last);
    assert_int_equal(centre_pixel(&s), 0xFF0000FF);
    assert_near(tl_get_bounds(s.scene, root).max.x, 1, 0);
    assert_true(tl_scene_remove(s.scene, root));
    assert_false(tl_scene_has(s.scene, square));
    assert_int_equal(tl_scene_count(s.scene, TL_SCENE_DRAWABLES), 0);
    assert_int_equal(centre_pixel(&s), 0x000000FF);
    stage_free(&s);
}

TEST(what_a_state_points_to_is_copied) {
    stage s = stage_new(80);
    tl_vec2 points[] = {{0, 0}, {2, 0}, {0, 2}};
    char words[] = "one";
    tl_path *path = tl_path_new();
    tl_path_add_svg(path, "M0 0h-1v1h1z");
    tl_scene_add(s.scene, tl_polygon, .points = TL_SLICE(points));
    tl_scene_add(s.scene, tl_shape, .path = path);
    tl_drawable text = tl_scene_add(s.scene, tl_text, .text = words);
    tl_set_visible(s.scene, text, false);
    memset(points, 0, sizeof points);
    words[0] = 'x';
    tl_path_free(path);
    assert_near(stage_ink(&s), 3, 0.01);
    assert_string_equal(tl_scene_get(s.scene, text, tl_text)->text, "one");

    tl_text copy = *tl_scene_get(s.scene, text, tl_text);
    copy.text++; // into the scene's own copy
    assert_true(tl_scene_edit_of(s.scene, text, tl_text, &copy));
    assert_string_equal(tl_scene_get(s.scene, text, tl_text)->text, "ne");
    assert_null(tl_scene_get(s.scene, text, tl_circle));
    stage_free(&s);
}

TEST(bounds_are_tight_and_count_strokes_and_children) {
    stage s = stage_new(8);
    tl_drawable circle = tl_scene_add(s.scene, tl_circle, .radius = 1, .stroke.width = 0.2f);
    tl_set_angle(s.scene, circle, 0.7f);
    tl_set_scale(s.scene, circle, (tl_vec3){2, 2, 2});
    tl_bounds bounds = tl_get_bounds(s.scene, circle);
    assert_near(bounds.min.x, -2.2, 1e-4);
    assert_near(bounds.max.y, 2.2, 1e-4);

    tl_drawable group = tl_scene_add_group(s.scene), square = add_square(&s, RED);
    tl_set_position(s.scene, group, (tl_vec3){5, 0, 1});
    assert_near(tl_get_bounds(s.scene, group).min.x, 5, 0);
    tl_set_parent(s.scene, square, group);
    tl_set_angle(s.scene, square, PI / 4);
    bounds = tl_get_bounds(s.scene, group);
    assert_near(bounds.max.x, 5 + sqrt(2), 1e-5);
    assert_near(bounds.max.z, 1, 0);
    stage_free(&s);
}

TEST(a_drawable_is_placed_next_to_another_whatever_its_parent) {
    stage s = stage_new(8);
    tl_drawable anchor = add_square(&s, RED), group = tl_scene_add_group(s.scene);
    tl_drawable dot = tl_scene_add(s.scene, tl_circle, .radius = 0.25f);
    tl_set_position(s.scene, anchor, (tl_vec3){1, 2, 0});
    tl_set_parent(s.scene, dot, group);
    tl_set_angle(s.scene, group, 1);
    tl_set_scale(s.scene, group, (tl_vec3){2, 2, 0});
    const tl_vec2 centres[] = {{3, 2}, {-1, 2}, {1, 4}, {1, 0}, {1, 2}};
    for (tl_side side = TL_SIDE_RIGHT; side <= TL_SIDE_CENTER; side++) {
        assert_true(tl_place_next_to(s.scene, dot, anchor, side, 0.5f));
        assert_near(tl_get_transform(s.scene, dot).m[3][0], centres[side].x, 1e-4);
        assert_near(tl_get_transform(s.scene, dot).m[3][1], centres[side].y, 1e-4);
    }
    tl_set_scale(s.scene, group, (tl_vec3){0, 0, 0});
    assert_false(tl_place_next_to(s.scene, dot, anchor, TL_SIDE_LEFT, 0));
    assert_error(TL_ERROR_STATE, "scale of zero");
    stage_free(&s);
}

typedef struct {
    bool under, over;
} Passes;
TL_TYPE(Passes);

TL_SYSTEM(underlay, write(tl_frame, frame), read(Passes, passes)) {
    if (passes->under) tl_pass_end(tl_pass_begin(frame, &(tl_pass_desc){.colors[0].clear = BLUE}));
}

TL_SYSTEM(overlay, write(tl_frame, frame), write(tl_assets, assets), read(Passes, passes),
          local(tl_material_instance, green)) {
    static const char TOP_RIGHT[] =
        "@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
        "    return vec4f(f32(i & 1u) * 4.0, f32(i & 2u) * 2.0, 0.0, 1.0); }\n"
        "@fragment fn fs() -> @location(0) vec4f { return vec4f(0.0, 1.0, 0.0, 1.0); }";
    if (!green->asset.id)
        *green = tl_material_instance_add(
            assets, NULL,
            &(tl_material_instance_desc){
                .material = tl_material_add(assets, NULL, &(tl_material_desc){.wgsl = TOP_RIGHT})});
    tl_pass *pass =
        passes->over ? tl_pass_begin(frame, &(tl_pass_desc){.colors[0].start = TL_COLOR_LOAD}) : NULL;
    tl_pass_use(pass, *green);
    tl_pass_draw(pass, 3, 1);
    tl_pass_end(pass);
}

TEST(an_app_draws_its_own_passes_under_and_over) {
    tl_app *app = stage_app(16, NULL);
    tl_insert_resource(app, Passes, .under = true, .over = true);
    tl_add_system(app, TL_RENDER, underlay, .before = {"tl_scene_draw"});
    tl_add_system(app, TL_RENDER, overlay);
    stage s = stage_start(app);
    add_square(&s, RED);
    test_image image = stage_draw(&s);
    assert_pixel(image, 0, 15, 0x0000FFFF);
    assert_pixel(image, 7, 8, 0xFF0000FF);
    assert_pixel(image, 8, 7, 0x00FF00FF);

    tl_get_resource(app, Passes)->over = false;
    assert_pixel(stage_draw(&s), 8, 7, 0xFF0000FF);
    tl_get_resource(app, Passes)->under = false;
    assert_pixel(stage_draw(&s), 0, 15, 0x000000FF);
    stage_free(&s);
}

TEST_MAIN(CASE(the_frame_is_eight_units_high_with_y_up_on_black), CASE(order_is_layer_then_the_order_added),
          CASE(colours_blend_on_srgb_values), CASE(a_transparent_frame_holds_premultiplied_alpha),
          CASE(groups_pass_on_transform_opacity_and_visibility), CASE(a_tint_and_presence_pass_down_too),
          CASE(groups_refuse_cycles), CASE(a_tree_of_any_depth_is_drawn_and_removed),
          CASE(what_a_state_points_to_is_copied), CASE(bounds_are_tight_and_count_strokes_and_children),
          CASE(a_drawable_is_placed_next_to_another_whatever_its_parent),
          CASE(an_app_draws_its_own_passes_under_and_over))
