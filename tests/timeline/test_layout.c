// Placing, arranging, fitting, surrounding and copying.
#include "timeline/tiles.h"

#include <stdlib.h>

static tl_drawable box_at(stage *s, float width, float height, float x, float y) {
    tl_drawable box = tl_scene_add(s->scene, tl_rect, .width = width, .height = height);
    tl_set_position(s->scene, box, TL_XY(x, y));
    return box;
}

TEST(each_side_and_alignment_has_its_place) {
    stage s = stage_new();
    tl_drawable big = box_at(&s, 4, 2, 1, 1), small = box_at(&s, 1, 1, -9, 9);
    const struct {
        tl_place_desc place;
        float x, y;
    } CASES[] = {
        {{big, .side = TL_SIDE_RIGHT}, 3.75f, 1},
        {{big, TL_SIDE_LEFT, TL_LINE_UP_TOPS, .gap = 1}, -2.5f, 1.5f},
        {{big, TL_SIDE_BELOW, TL_LINE_UP_LEFTS, .gap = TL_NO_GAP}, -0.5f, -0.5f},
        {{big, TL_SIDE_ABOVE, .align = TL_LINE_UP_RIGHTS}, 2.5f, 2.75f},
        {{big, .side = TL_SIDE_BELOW_LEFT}, -1.75f, -0.75f},
        {{big, TL_SIDE_ABOVE_RIGHT, .inside = true}, 2.25f, 1.25f},
        {{big, TL_SIDE_CENTER, .offset = {1, 2, 0}}, 2, 3},
        {{.side = TL_SIDE_ABOVE_LEFT}, -3.25f, 3.25f},
        {{.side = TL_SIDE_BELOW, .gap = 1}, 0, -2.5f},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_true(tl_place_of(s.scene, small, &CASES[i].place));
        assert_center(s.scene, small, CASES[i].x, CASES[i].y);
    }
    stage_free(&s);
}

TEST(the_frame_is_as_the_camera_sees_it_and_a_parent_makes_no_difference) {
    stage s = stage_new();
    tl_drawable box = box_at(&s, 1, 1, 0, 0), group = tl_group(s.scene, box);
    tl_set_scale(s.scene, group, (tl_vec3){2, 2, 2});
    tl_set_angle(s.scene, group, TL_PI / 2);
    tl_set_camera(s.scene, &(tl_camera){.target = {10, 0, 0}, .height = 16});
    tl_place(s.scene, box, .side = TL_SIDE_RIGHT, .gap = 0.5f);
    assert_center(s.scene, box, 16, 0);
    tl_set_pinned(s.scene, group, true);
    tl_place(s.scene, box, .side = TL_SIDE_RIGHT, .gap = 0.5f);
    assert_center(s.scene, box, 2.5f, 0);
    stage_free(&s);
}

TEST(words_share_a_baseline) {
    stage s = stage_new();
    tl_drawable area = tl_scene_add(s.scene, tl_text, .text = "area", .size = 1);
    tl_drawable y = tl_scene_add(s.scene, tl_text, .text = "y", .size = 1),
                small = tl_scene_add(s.scene, tl_math, .tex = "\\mathrm{H}");
    tl_drawable tall = tl_scene_add(s.scene, tl_text, .text = "H", .size = 3);
    tl_place(s.scene, y, .beside = area);
    assert_near(tl_get_position(s.scene, y).y, 0, 1e-6);
    tl_place(s.scene, small, .beside = tall, .align = TL_LINE_UP_BASELINES);
    assert_near(tl_get_bounds(s.scene, small).min.y, tl_get_bounds(s.scene, tall).min.y, 1e-4);
    stage_free(&s);
}

TEST(placing_by_a_time_sees_the_animations_and_leaves_the_scene_alone) {
    stage s = stage_new();
    tl_drawable dot = box_at(&s, 1, 1, -3, 0), label = box_at(&s, 1, 1, 0, 0);
    tl_move_by(s.scene, dot, TL_XY(4, 0), LINEAR(0, 2));
    tl_tween(s.scene, dot, tl_rect, height, 3, LINEAR(0, 2));
    assert_true(tl_place(s.scene, label, .beside = dot, .side = TL_SIDE_BELOW, .at = 1));
    assert_center(s.scene, label, -1, -1.75f);
    assert_center(s.scene, dot, -3, 0);
    assert_near(tl_scene_get(s.scene, dot, tl_rect)->height, 1, 0);

    tl_set_position(s.scene, dot, TL_XY(-2, 0)); // still its start
    assert_near(tl_get_bounds_at(s.scene, dot, 2).min.x, 1.5, 1e-5);
    tl_timeline_seek(s.scene, 2);
    assert_center(s.scene, dot, 2, 0);
    stage_free(&s);
}

TEST(what_has_moved_jumps_to_its_place_then) {
    stage s = stage_new();
    tl_drawable box = box_at(&s, 1, 1, 0, 0);
    tl_move_to(s.scene, box, TL_XY(0, 2), LINEAR(0, 1));
    tl_move_by(s.scene, box, TL_XY(1, 0), LINEAR(2, 1));
    tl_place(s.scene, box, .side = TL_SIDE_LEFT, .gap = 0.5f, .at = 2);
    assert_center_at(&s, 1.9, box, 0, 2);
    assert_center_at(&s, 2, box, -3, 0);
    assert_center_at(&s, 3, box, -2, 0);
    stage_free(&s);
}

TEST(a_kept_place_follows_until_the_next_move) {
    stage s = stage_new();
    tl_drawable last = box_at(&s, 1, 1, 0, 0), middle = box_at(&s, 1, 1, 0, 0),
                first = box_at(&s, 1, 1, 0, 0);
    tl_place(s.scene, last, .beside = middle, .gap = 1, .keep = true);
    tl_place(s.scene, middle, .beside = first, .gap = 1, .keep = true);
    assert_near(tl_timeline_end(s.scene), 0, 0);
    tl_move_by(s.scene, first, TL_XY(0, 4), LINEAR(0, 4));
    tl_move_by(s.scene, last, TL_XY(1, 0), LINEAR(2, 1));
    assert_near(tl_get_bounds_at(s.scene, last, 1).min.y, 0.5, 1e-5);
    assert_center_at(&s, 3, last, 5, 2);
    assert_center_at(&s, 1, last, 4, 1);
    tl_scene_remove(s.scene, first);
    assert_center_at(&s, 1.5, last, 4, 1);
    stage_free(&s);
}

TEST(a_long_chain_comes_to_rest_and_a_new_place_ends_a_kept_one) {
    enum { COUNT = 100 };
    stage s = stage_new();
    tl_drawable boxes[COUNT];
    for (int i = 0; i < COUNT; i++) boxes[i] = box_at(&s, 1, 1, 0, 0);
    for (int i = 1; i < COUNT; i++)
        tl_place(s.scene, boxes[i - 1], .beside = boxes[i], .gap = 1, .keep = true);
    assert_center_at(&s, 0, boxes[0], 2 * (COUNT - 1), 0);
    tl_place(s.scene, boxes[0], .side = TL_SIDE_CENTER);
    assert_center_at(&s, 1, boxes[0], 0, 0);
    stage_free(&s);
}

TEST(indicating_what_depends_on_others_projects_no_more_in_a_larger_scene) {
    uint64_t projections[2];
    for (int round = 0; round < 2; round++) {
        stage s = stage_new();
        for (int i = 0; i < 50 << round; i++) {
            tl_drawable dot = box_at(&s, 1, 1, 0, 0), label = box_at(&s, 1, 1, 0, 0);
            tl_place(s.scene, label, .beside = dot, .keep = true);
            tl_indicate(s.scene, tl_scene_add(s.scene, tl_connector, .from = dot, .to = label), TL_AT(1));
        }
        tl_timeline_seek(s.scene, 0);
        projections[round] = tl_scene_count(s.scene, TL_SCENE_PROJECTIONS);
        stage_free(&s);
    }
    assert_int_equal(projections[1], 2 * projections[0]);
}

TEST(a_move_beside_catches_up_and_lets_go) {
    stage s = stage_new();
    tl_drawable runner = box_at(&s, 1, 1, 0, 0), lead = box_at(&s, 1, 1, 2, 0),
                row = tl_group(s.scene, box_at(&s, 1, 1, -2, 0), lead);
    assert_near(
        tl_move_beside(s.scene, row, &(tl_place_desc){runner, TL_SIDE_CENTER, .by = lead}, LINEAR(0, 2)), 2,
        0);
    tl_move_by(s.scene, runner, TL_XY(0, 4), LINEAR(0, 4));
    assert_center_at(&s, 4, lead, 0, 2);
    assert_center_at(&s, 1, lead, 1, 0.5f);
    stage_free(&s);
}

TEST(bad_places_are_refused) {
    stage s = stage_new();
    tl_drawable a = box_at(&s, 1, 1, 0, 0), b = box_at(&s, 1, 1, 0, 0), group = tl_group(s.scene, a);
    assert_false(tl_place(s.scene, group, .beside = a));
    assert_error(TL_ERROR_ARGUMENT, "its own descendant");
    assert_false(tl_place(s.scene, a, .beside = b, .side = TL_SIDE_ABOVE, .align = TL_LINE_UP_BASELINES));
    assert_error(TL_ERROR_ARGUMENT, "across its gap");
    assert_false(tl_place(s.scene, a, .at = -1));
    assert_error(TL_ERROR_ARGUMENT, "cannot look at -1 s");
    assert_false(tl_fit(s.scene, a, 0, 0));
    assert_error(TL_ERROR_ARGUMENT, "give a width");
    tl_place(s.scene, a, .beside = b, .keep = true);
    tl_place(s.scene, b, .beside = a, .keep = true);
    tl_timeline_seek(s.scene, 1);
    assert_error(TL_ERROR_CONFLICT, "in a loop");
    stage_free(&s);
}

TEST(children_are_arranged_and_fitted) {
    stage s = stage_new();
    const tl_drawable boxes[] = {box_at(&s, 1, 1, 5, 5), box_at(&s, 3, 2, 0, 0), box_at(&s, 2, 1, 0, 0)};
    tl_drawable group = tl_group_of(s.scene, TL_SLICE(boxes));
    tl_arrange(s.scene, group, .gap = 1, .align = TL_LINE_UP_TOPS);
    assert_center(s.scene, boxes[0], -3.5f, 0.5f);
    assert_center(s.scene, boxes[2], 3, 0.5f);
    tl_arrange(s.scene, group, .columns = 2, .gap = 1, .row_gap = 2, .align = TL_LINE_UP_LEFTS);
    assert_center(s.scene, boxes[0], -2.5f, 1.5f);
    assert_center(s.scene, boxes[1], 1.5f, 1.5f);
    assert_center(s.scene, boxes[2], -2, -2);

    tl_drawable line =
        tl_scene_add(s.scene, tl_polygon, .points = TL_SLICE((tl_vec2[]){{1, 0}, {3, 0}, {3, 4}}));
    assert_true(tl_fit(s.scene, line, 5, 2));
    assert_center(s.scene, line, 2, 2);
    assert_near(tl_get_bounds(s.scene, line).max.y, 3, 1e-5);
    stage_free(&s);
}

TEST(a_surround_follows_and_is_projected_only_when_it_must_be) {
    stage s = stage_new();
    tl_drawable box = box_at(&s, 1, 1, 0, 0), other = box_at(&s, 0.1f, 0.1f, 3, 3);
    tl_scene_add(s.scene, tl_surround, .around = box, .gap = 0.5f, .fill = tl_rgb(0xFF0000));
    tl_move_to(s.scene, box, TL_XY(-2, 0), LINEAR(0, 1));
    assert_color(stage_color(&s, 0, 0.9f, 0), 0xFF0000);
    assert_color(stage_color(&s, 1, 0.9f, 0), 0);
    assert_color(stage_color(&s, 1, -2.9f, 0), 0xFF0000);
    uint64_t projections = tl_scene_count(s.scene, TL_SCENE_PROJECTIONS);
    tl_set_position(s.scene, other, TL_XY(3, -3));
    stage_at(&s, 2);
    assert_int_equal(tl_scene_count(s.scene, TL_SCENE_PROJECTIONS), projections);
    tl_scene_remove(s.scene, box);
    assert_color(stage_color(&s, 2, -2.9f, 0), 0);
    stage_free(&s);
}

TEST(a_copy_stands_alone_with_its_parts_and_its_own_references) {
    stage s = stage_new();
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = "abc"), part = tl_part(s.scene, owner, "b");
    tl_drawable piece = tl_scene_copy(s.scene, part);
    tl_set_visible(s.scene, part, false);
    tl_drawable frame = tl_scene_add(s.scene, tl_surround, .around = owner, .fill = TL_CLEAR);
    tl_drawable group = tl_group(s.scene, owner, frame), twin = tl_scene_copy(s.scene, group), children[2];
    tl_scene_remove(s.scene, group);
    tl_set_position(s.scene, twin, TL_XY(0, 2));
    assert_string_equal(tiles_row(&s, 0, 2), "#.#....");
    assert_string_equal(tiles_row(&s, 0, 0), ".#.....");
    assert_near(tl_get_position(s.scene, piece).x, -2, 0);
    assert_int_equal(tl_list_children(s.scene, twin, children, 2), 2);
    assert_int_equal(tl_scene_get(s.scene, children[1], tl_surround)->around.id, children[0].id);
    stage_free(&s);
}

TEST(placing_by_a_time_does_not_cost_more_in_a_larger_scene) {
    stage s = stage_new();
    size_t calls[2];
    for (int round = 0; round < 2; round++) {
        size_t before = test_heap_now().calls;
        for (int i = 0; i < 500; i++) {
            tl_drawable dot = box_at(&s, 1, 1, 0, 0);
            tl_tween(s.scene, dot, tl_rect, width, 2, TL_AT(0));
            assert_true(tl_place(s.scene, box_at(&s, 1, 1, 0, 0), .beside = dot, .at = 1));
        }
        calls[round] = test_heap_now().calls - before;
    }
    assert_true(calls[1] <= calls[0]);
    stage_free(&s);
}

TEST_MAIN(CASE(each_side_and_alignment_has_its_place),
          CASE(the_frame_is_as_the_camera_sees_it_and_a_parent_makes_no_difference),
          CASE(words_share_a_baseline),
          CASE(placing_by_a_time_sees_the_animations_and_leaves_the_scene_alone),
          CASE(what_has_moved_jumps_to_its_place_then), CASE(a_kept_place_follows_until_the_next_move),
          CASE(a_long_chain_comes_to_rest_and_a_new_place_ends_a_kept_one),
          CASE(indicating_what_depends_on_others_projects_no_more_in_a_larger_scene),
          CASE(a_move_beside_catches_up_and_lets_go), CASE(bad_places_are_refused),
          CASE(children_are_arranged_and_fitted),
          CASE(a_surround_follows_and_is_projected_only_when_it_must_be),
          CASE(a_copy_stands_alone_with_its_parts_and_its_own_references),
          CASE(placing_by_a_time_does_not_cost_more_in_a_larger_scene))
