// What a kind says of itself, where it runs, and the calls that built-in kinds share with yours.
#include <stdatomic.h>
#include <string.h>

#include "stage.h"

static _Thread_local bool is_main_thread;
static atomic_int calls_off_main_thread;

typedef struct {
    float radius;
} Homebody;

TL_DRAWABLE(Homebody, homebody, out) {
    calls_off_main_thread += !is_main_thread;
    tl_emit_circle(out, (tl_vec2){0, 0}, homebody->radius, NULL);
}

typedef struct {
    float radius;
} Rover;

TL_DRAWABLE_WITH(Rover, rover, out, .parallel = true, TL_FIELDS(Rover, zero_is(radius, 1))) {
    tl_emit(out, ((tl_vec3){0, 0, 0}), Homebody, rover->radius != 0 ? rover->radius : 1);
}

TEST(a_kind_that_has_not_opted_in_stays_on_the_main_thread) {
    is_main_thread = true;
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = 80, .height = 80, .threads = 4});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    stage s = stage_start(app);
    for (int i = 0; i < 2000; i++) {
        tl_scene_add(s.scene, Homebody, 0.01f);
        tl_draw_on(s.scene, tl_scene_add(s.scene, Homebody, 0.01f), (tl_when){0});
        tl_scene_add(s.scene, Rover, 0.01f);
        tl_morph(s.scene, tl_scene_add(s.scene, tl_circle, .radius = 0.01f),
                 tl_scene_add(s.scene, Homebody, 0.01f), (tl_when){0});
    }
    tl_scene_add(s.scene, Rover, 0);
    tl_timeline_seek(s.scene, 0.5);
    assert_near(stage_ink(&s), PI, 0.05);
    assert_int_equal(calls_off_main_thread, 0);
    stage_free(&s);
}

TEST(linked_kinds_are_found_by_name) {
    assert_ptr_equal(tl_find_kind("tl_circle"), TL_KIND_OF(tl_circle));
    assert_ptr_equal(tl_find_kind("Rover"), TL_KIND_OF(Rover));
    assert_null(tl_find_kind("Rove"));
    assert_null(tl_find_kind(NULL));
    const tl_kind *kinds[2];
    assert_true(tl_list_kinds(kinds, 2) > 2);
    assert_string_equal(kinds[0]->name, "Badge");
    assert_string_equal(kinds[1]->name, "Homebody");
}

static const tl_kind *const *built_in_kinds(void) {
    static const tl_kind *kinds[17];
    const tl_kind *all[] = {
        TL_KIND_OF(tl_circle),  TL_KIND_OF(tl_ellipse), TL_KIND_OF(tl_arc),       TL_KIND_OF(tl_rect),
        TL_KIND_OF(tl_polygon), TL_KIND_OF(tl_shape),   TL_KIND_OF(tl_line),      TL_KIND_OF(tl_polyline),
        TL_KIND_OF(tl_arrow),   TL_KIND_OF(tl_image),   TL_KIND_OF(tl_triangles), TL_KIND_OF(tl_text),
        TL_KIND_OF(tl_axes),    TL_KIND_OF(tl_plot),    TL_KIND_OF(tl_curve),     TL_KIND_OF(tl_surface)};
    return memcpy(kinds, all, sizeof all);
}

// Only padding, which is shorter than what follows it, may lie between two fields.
TEST(the_table_of_each_built_in_kind_leaves_no_member_out) {
    for (const tl_kind *const *kind = built_in_kinds(); *kind; kind++) {
        size_t end = 0;
        for (const tl_field *field = (*kind)->fields; field->name; field++) {
            assert_in_range(field->offset, end, end + (field->size < 8 ? field->size : 8) - 1);
            end = field->offset + field->size * (field->count ? field->count : 1);
        }
        assert_in_range((*kind)->size, end, end + 7);
    }
    const tl_field *width = tl_field_at(TL_KIND_OF(tl_rect)->fields, offsetof(tl_rect, stroke.width), NULL);
    assert_near(*(const float *)width->zero_is, 0.04, 1e-7);
}

typedef struct {
    const tl_path *marker;
    tl_texture texture;
} Badge;

TL_DRAWABLE(Badge, badge, out) {
    tl_emit_glyph(out, badge->marker, 1, (tl_vec3){-3, 0, 0}, (tl_color){0});
    tl_emit_glyph(out, badge->marker, 2, (tl_vec3){1, 0, 0}, RED);
    tl_emitter_face_camera(out);
    tl_emit_image_with(out, (tl_vec2){0, 3}, (tl_vec2){2, 2}, badge->texture,
                       &(tl_image_desc){{0.5f, 0}, {1, 1}, .pixelated = true});
}

TEST(glyphs_parts_of_images_and_facing_the_camera_are_public) {
    stage s = stage_new(80);
    tl_path *square = tl_path_new();
    tl_path_move_to_3d(square, (tl_vec3){0, 0, 0});
    tl_path_line_to_3d(square, (tl_vec3){1, 0, 0});
    tl_path_cubic_to_3d(square, (tl_vec3){1, 0.3f, 0}, (tl_vec3){1, 0.6f, 0}, (tl_vec3){1, 1, 0});
    tl_path_line_to_3d(square, (tl_vec3){0, 1, 0});
    const uint8_t texels[] = {0, 255, 0, 255, 0, 0, 255, 255};
    tl_texture texture = tl_texture_add(
        s.app.assets, NULL, &(tl_texture_desc){.width = 2, .height = 1, .data = {texels, sizeof texels}});
    tl_scene_add(s.scene, Badge, square, texture);
    assert_near(stage_ink(&s), 5, 0.02);
    assert_int_equal(stage_pixel(&s, stage_draw(&s), -0.8f, 3, 0), 0x0000FFFF);
    tl_set_camera(s.scene, &(tl_camera){.tilt = 1.2f});
    assert_near(stage_ink(&s), 5, 0.02);
    tl_path_free(square);
    stage_free(&s);
}

TEST(clear_black_is_not_a_colour_left_out) {
    stage s = stage_new(16);
    tl_scene_add(s.scene, tl_rect, 8, 8, .fill = RED);
    tl_scene_add(s.scene, tl_rect, 8, 8, .fill = tl_rgba(0x000000, 0));
    tl_scene_add(s.scene, tl_text, .text = "M", .size = 20, .color = tl_rgba(0x000000, 0));
    assert_int_equal(stage_pixel(&s, stage_draw(&s), 0, 0, 0), 0xFF0000FF);
    stage_free(&s);
}

TEST_MAIN(CASE(a_kind_that_has_not_opted_in_stays_on_the_main_thread), CASE(linked_kinds_are_found_by_name),
          CASE(the_table_of_each_built_in_kind_leaves_no_member_out),
          CASE(glyphs_parts_of_images_and_facing_the_camera_are_public),
          CASE(clear_black_is_not_a_colour_left_out))
