#include <math.h>

#include "scene/pick/index.h"
#include "stage.h"

static tl_drawable pick_at(stage *s, float x, float y, const tl_pick_desc *desc) {
    gpu_app_tick(&s->app);
    return tl_pick(s->scene, tl_scene_to_pixel(s->scene, TL_XY(x, y)), desc);
}

#define assert_picks(s, x, y, drawable) assert_int_equal(pick_at(s, x, y, NULL).id, (drawable).id)
#define NOTHING ((tl_drawable){0})

// ---- Against the picture ----

enum { SIDE = 160, SHAPES = 40, GROUPS = 5 };

typedef struct {
    stage stage;
    uint64_t seed;
    bool is_deep;
    tl_drawable shapes[SHAPES], groups[GROUPS];
} Crowd;

static float between(Crowd *c, float low, float high) { return test_random_float(&c->seed, low, high); }
static uint32_t one_of(Crowd *c, uint32_t count) { return test_random(&c->seed) % count; }
static uint32_t rgb_of(int number) { return (uint32_t)(number + 1) * 0x9E3779u & 0xFFFFFF; }

static tl_drawable add_shape(Crowd *c, tl_color color) {
    tl_scene *scene = c->stage.scene;
    tl_vec2 points[6];
    for (int i = 0; i < 6; i++) points[i] = (tl_vec2){between(c, -1.5f, 1.5f), between(c, -1.5f, 1.5f)};
    tl_stroke stroke = {color, between(c, 0.2f, 0.5f), (tl_cap)one_of(c, 3), .join = (tl_join)one_of(c, 3)};
    tl_scene_vertex corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = (tl_scene_vertex){.position = {points[i].x, points[i].y, between(c, -1, 1)}, color};
    switch (one_of(c, c->is_deep ? 4 : 7)) {
    case 0: return tl_scene_add(scene, tl_circle, .radius = between(c, 0.3f, 1), .fill = color);
    case 1:
        return tl_scene_add(scene, tl_polygon, .points = TL_SLICE(points), .fill = color,
                            .rule = (tl_fill_rule)one_of(c, 2));
    case 2: return tl_scene_add(scene, tl_text, .text = "B8", .size = 2.5f, .color = color);
    case 3: return tl_scene_add(scene, tl_triangles, .vertices = TL_SLICE(corners));
    case 4: return tl_scene_add(scene, tl_polyline, .points = TL_SLICE_OF(points, 4), .stroke = stroke);
    case 5: return tl_scene_add(scene, tl_ellipse, .width = 2, .height = 1.4f, .stroke = stroke);
    default: return tl_scene_add(scene, tl_arrow, .to = {2, 1, 0}, .stroke = {color, .width = 0.2f});
    }
}

static void replace_shape(Crowd *c, int number) {
    tl_scene *scene = c->stage.scene;
    if (c->shapes[number].id) tl_scene_remove(scene, c->shapes[number]);
    tl_drawable shape = c->shapes[number] = add_shape(c, tl_rgb(rgb_of(number)));
    tl_set_position(scene, shape,
                    (tl_vec3){between(c, -3, 3), between(c, -3, 3), c->is_deep ? between(c, -2, 2) : 0});
    tl_set_angle(scene, shape, between(c, 0, 6));
    tl_set_scale(scene, shape, (tl_vec3){between(c, 0.7f, 1.3f), between(c, 0.7f, 1.3f), 1});
    tl_set_layer(scene, shape, (int32_t)one_of(c, 3));
    tl_set_visible(scene, shape, one_of(c, 10) != 0);
    if (one_of(c, 2)) tl_set_parent(scene, shape, c->groups[one_of(c, GROUPS)]);
}

static void add_groups(Crowd *c) {
    tl_scene *scene = c->stage.scene;
    for (int i = 0; i < GROUPS; i++) c->groups[i] = tl_scene_add_group(scene);
    if (c->is_deep) return;
    tl_set_parent(scene, c->groups[1], c->groups[0]);
    tl_set_parent(scene, c->groups[2], c->groups[1]);
    tl_set_layer(scene, c->groups[0], 1);
    tl_set_isolated(scene, c->groups[0], true);
    tl_set_isolated(scene, c->groups[2], true);
    tl_set_clip(scene, c->groups[1], tl_scene_add(scene, tl_circle, .radius = 3));
    tl_set_clip(scene, c->groups[2], tl_scene_add(scene, tl_rect, .width = 8, .height = 3));
    tl_pin_to_frame(scene, c->groups[3], (tl_pin){.anchor = {0.3f, 0}});
}

static bool is_flat_around(test_image image, uint32_t x, uint32_t y) {
    for (uint32_t i = 0; i < 9; i++)
        if (test_pixel(image, x + i % 3 - 1, y + i / 3 - 1) != test_pixel(image, x, y)) return false;
    return true;
}

static void compare_with_picture(Crowd *c) {
    test_image image = stage_draw(&c->stage);
    int hits = 0;
    for (uint32_t y = 1; y < SIDE - 1; y += 3)
        for (uint32_t x = 1; x < SIDE - 1; x += 3) {
            if (!is_flat_around(image, x, y)) continue;
            tl_drawable picked = tl_pick(c->stage.scene, (tl_vec2){(float)x + 0.5f, (float)y + 0.5f}, NULL);
            uint32_t rgb = 0;
            for (int i = 0; i < SHAPES; i++)
                if (c->shapes[i].id == picked.id) rgb = rgb_of(i);
            assert_pixel_near(image, x, y, rgb << 8 | 0xFF, 1);
            hits += picked.id != 0;
        }
    assert_true(hits > 100);
}

static void compare_as_it_changes(uint64_t seed, tl_camera camera) {
    Crowd c = {stage_new(SIDE), seed, .is_deep = camera.tilt != 0};
    tl_set_camera(c.stage.scene, &camera);
    add_groups(&c);
    for (int i = 0; i < SHAPES; i++) replace_shape(&c, i);
    for (int round = 0; round < 4; round++) {
        compare_with_picture(&c);
        for (int i = 0; i < 5; i++) replace_shape(&c, (int)one_of(&c, SHAPES));
        tl_set_position(c.stage.scene, c.groups[one_of(&c, GROUPS)],
                        TL_XY(between(&c, -1, 1), between(&c, -1, 1)));
    }
    stage_free(&c.stage);
}

TEST(a_pick_is_what_the_picture_shows) {
    for (uint64_t seed = 1; seed <= 3; seed++)
        compare_as_it_changes(seed, (tl_camera){.target.x = 0.5f, .height = 7, .turn = 0.3f});
}

TEST(so_it_is_in_depth) {
    compare_as_it_changes(4, (tl_camera){.tilt = 0.8f, .turn = 1});
    compare_as_it_changes(5, (tl_camera){.tilt = 0.7f, .turn = 2, .field_of_view = 1});
}

// ---- Cases ----

TEST(slop_widens_a_thin_line) {
    stage s = stage_new(80);
    tl_drawable line = tl_scene_add(s.scene, tl_line, .from = {-2, 0, 0}, .to = {2, 0, 0});
    assert_picks(&s, 1, 0, line);
    assert_picks(&s, 1, 0.3f, NOTHING);
    assert_int_equal(pick_at(&s, 1, 0.3f, &(tl_pick_desc){.slop = 4}).id, line.id);
    assert_int_equal(pick_at(&s, 1, 0.5f, &(tl_pick_desc){.slop = 4}).id, 0);
    stage_free(&s);
}

TEST(the_smallest_part_is_picked_where_it_has_gone) {
    stage s = stage_new(80);
    tl_drawable text = tl_scene_add(s.scene, tl_text, .text = "II I", .size = 3);
    tl_drawable word = tl_part(s.scene, text, "II"), letter = tl_part_at(s.scene, text, TL_UNIT_LETTER, 0);
    tl_vec3 first = tl_get_position(s.scene, letter), middle = tl_get_position(s.scene, word);
    assert_picks(&s, first.x, first.y, letter);
    assert_picks(&s, 2 * middle.x - first.x, first.y, word);
    assert_picks(&s, -first.x, first.y, text);
    tl_set_position(s.scene, letter, TL_XY(0, -3));
    assert_picks(&s, first.x, first.y, NOTHING);
    assert_picks(&s, 0, -3, letter);
    assert_int_equal(pick_at(&s, 0, -3, &(tl_pick_desc){.whole = true}).id, text.id);
    tl_set_opacity(s.scene, letter, 0);
    assert_picks(&s, 0, -3, NOTHING);
    stage_free(&s);
}

TEST(an_empty_cell_shows_what_is_under_it) {
    stage s = stage_new(80);
    const uint8_t white[4] = {255, 255, 255, 255};
    const uint16_t cells[] = {1, 0, 0, 1};
    tl_texture atlas = tl_texture_add(s.app.assets, NULL,
                                      &(tl_texture_desc){.width = 1, .height = 1, .data = TL_BYTES(white)});
    tl_drawable ground = tl_scene_add(s.scene, tl_circle, .radius = 3);
    tl_drawable map = tl_scene_add(s.scene, tl_tilemap, .atlas = atlas, .tile_width = 1,
                                   .tiles = TL_SLICE(cells), .columns = 2);
    assert_picks(&s, -0.5f, 0.5f, map);
    assert_picks(&s, 0.5f, 0.5f, ground);
    stage_free(&s);
}

TEST(a_morph_stands_for_its_source_and_an_undrawn_stroke_is_missed) {
    stage s = stage_new(80);
    tl_drawable from = tl_scene_add(s.scene, tl_circle, .radius = 1),
                to = tl_scene_add(s.scene, tl_rect, .width = 2, .height = 2);
    tl_drawable line =
        tl_scene_add(s.scene, tl_line, .from = {-3, -3, 0}, .to = {3, -3, 0}, .stroke.width = 0.5f);
    tl_morph(s.scene, from, to, TL_AT(0));
    tl_draw_on(s.scene, line, TL_AT(0));
    tl_timeline_set_paused(s.scene, true);
    tl_timeline_seek(s.scene, 0.5);
    assert_picks(&s, 0, 0, from);
    assert_picks(&s, -2, -3, line);
    assert_picks(&s, 2, -3, NOTHING);
    tl_timeline_seek(s.scene, 1);
    assert_picks(&s, 0, 0, to);
    stage_free(&s);
}

TEST(what_was_removed_since_the_last_frame_is_not_picked) {
    stage s = stage_new(80);
    tl_drawable under = tl_scene_add(s.scene, tl_circle, .radius = 2),
                over = tl_scene_add(s.scene, tl_circle, .radius = 1);
    assert_picks(&s, 0, 0, over);
    tl_scene_remove(s.scene, over);
    tl_drawable newer = tl_scene_add(s.scene, tl_circle, .radius = 1);
    assert_int_equal(tl_pick(s.scene, (tl_vec2){40, 40}, NULL).id, under.id);
    assert_picks(&s, 0, 0, newer);
    stage_free(&s);
}

TEST(bad_arguments_are_named) {
    stage s = stage_new(8);
    assert_int_equal(tl_pick(s.scene, (tl_vec2){NAN, 0}, NULL).id, 0);
    assert_error(TL_ERROR_ARGUMENT, "tl_pick: the pixel and the slop must be finite");
    assert_int_equal(tl_pick(NULL, (tl_vec2){0, 0}, NULL).id, 0);
    assert_error(TL_ERROR_ARGUMENT, "tl_pick");
    stage_free(&s);
}

static void count_visit(void *user, uint32_t drawable) {
    (void)drawable;
    ++*(int *)user;
}

TEST(a_search_tests_few_boxes_even_after_all_have_moved) {
    stage s = stage_new(80);
    tl_drawable all = tl_scene_add_group(s.scene);
    for (int row = 0; row < 100; row++)
        for (int column = 0; column < 100; column++) {
            tl_drawable dot = tl_scene_add(s.scene, tl_circle, .radius = 0.3f);
            tl_set_position(s.scene, dot, TL_XY((float)column - 50, (float)row - 50));
            tl_set_parent(s.scene, dot, all);
        }
    tli_pick_index index = {0};
    for (int round = 0; round < 2; round++) {
        tl_set_position(s.scene, all, TL_XY((float)round, 0));
        gpu_app_tick(&s.app);
        tli_sync *sync = tli_sync_of(s.scene);
        for (int pick = 0; pick < 20; pick++) assert_true(tli_pick_index_update(&index, sync));
        const tli_ray rays[2] = {tli_ray_through(&sync->picture.view, (tl_vec2){40, 40}, 0)};
        int visits = 0;
        assert_in_range(tli_pick_index_search(&index, sync, rays, count_visit, &visits), 1, 100);
        assert_int_equal(visits, 1);
    }
    tli_pick_index_release(&index);
    stage_free(&s);
}

TEST_MAIN(CASE(a_pick_is_what_the_picture_shows), CASE(so_it_is_in_depth), CASE(slop_widens_a_thin_line),
          CASE(the_smallest_part_is_picked_where_it_has_gone), CASE(an_empty_cell_shows_what_is_under_it),
          CASE(a_morph_stands_for_its_source_and_an_undrawn_stroke_is_missed),
          CASE(what_was_removed_since_the_last_frame_is_not_picked), CASE(bad_arguments_are_named),
          CASE(a_search_tests_few_boxes_even_after_all_have_moved))
