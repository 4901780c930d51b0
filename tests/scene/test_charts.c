// Axes of each sort, and what is drawn on them.
#include "scene/ink.h"

#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>

static double square(double x, void *user) {
    (void)user;
    return x * x;
}

static double constant(double x, void *value) {
    (void)x;
    return *(const double *)value;
}

static tl_drawable hidden_axes(stage *s, tl_axes axes) {
    axes.stroke.color = TL_CLEAR;
    return tl_scene_add_of(s->scene, tl_axes, &axes);
}

static tl_drawable hidden_plot(stage *s, tl_drawable axes) {
    return tl_scene_add(s->scene, tl_plot, .axes = axes, .function = square, .stroke.color = TL_CLEAR);
}

TEST(a_plot_lies_on_its_axes_whatever_its_parent) {
    stage s = stage_new(160);
    tl_drawable axes = hidden_axes(&s, (tl_axes){.x = {0, 2, .length = 4}, .y = {0, 4, .length = 2}});
    tl_drawable plot = tl_scene_add(s.scene, tl_plot, .axes = axes, .function = square, .stroke.width = 0.2f);
    assert_int_equal(tl_get_parent(s.scene, plot).id, axes.id);
    for (int round = 0; round < 3; round++) {
        if (round == 1) tl_group(s.scene, plot);
        if (round == 2) tl_scene_edit(s.scene, axes, tl_axes, y.to, 2);
        tl_set_position(s.scene, axes, TL_XY(0, round - 1));
        tl_vec3 at = tl_axes_point(s.scene, axes, 1, 1, 0);
        assert_near(at.y, round == 2 ? 1 : round - 1.5, 1e-6);
        assert_int_equal(stage_pixel(&s, stage_draw(&s), at.x, at.y, 0), 0xFFFFFFFF);
    }
    stage_free(&s);
}

TEST(a_power_is_straight_on_logarithmic_axes_and_a_constant_round_on_polar_ones) {
    stage s = stage_new(160);
    tl_drawable axes = hidden_axes(&s, (tl_axes){.x = {0.001, 1000, .length = 3, .logarithmic = true},
                                                 .y = {1e-6, 1e6, .length = 4, .logarithmic = true}});
    tl_scene_add(s.scene, tl_plot, .axes = axes, .function = square, .stroke.width = 0.2f);
    assert_near(stage_ink(&s), 5 * 0.2, 0.02);
    assert_near(tl_axis_from_scene(&tl_scene_get(s.scene, axes, tl_axes)->x, 1), 100, 1e-6);
    tl_scene_remove(s.scene, axes);

    static double radius = 5;
    axes = hidden_axes(
        &s, (tl_axes){.polar = true, .x = {.to = 360}, .y = {0, 10, .length = 6}, .grid = TL_CLEAR});
    tl_drawable plot = tl_scene_add(s.scene, tl_plot, .axes = axes, .function = constant, .user = &radius,
                                    .stroke.color = TL_CLEAR);
    tl_scene_add(s.scene, tl_area, .plot = plot, .to = 90, .fill = WHITE);
    assert_near(stage_ink(&s), PI * 1.5 * 1.5 / 4, 0.02);
    assert_near(tl_axes_point(s.scene, axes, 90, 10, 0).y, 3, 1e-6);
    stage_free(&s);
}

// No two letters may touch, but neighbours in one label, whose boxes can.
static size_t count_labels(tl_scene *scene, tl_axes state) {
    tl_drawable axes = tl_scene_add_of(scene, tl_axes, &state);
    size_t count = tl_part_count(scene, axes, TL_UNIT_LINE);
    tl_bounds boxes[64];
    assert_in_range(count, 1, 64);
    for (size_t i = 0; i < count; i++) {
        boxes[i] = tl_get_bounds(scene, tl_part_at(scene, axes, TL_UNIT_LINE, i));
        for (size_t j = 0; j < i; j++) assert_false(tli_bounds_overlap(&boxes[i], &boxes[j]));
    }
    tl_scene_remove(scene, axes);
    return count;
}

TEST(labels_never_overprint) {
    stage s = stage_new(16);
    assert_int_equal(count_labels(s.scene, (tl_axes){.x = {0, 1000, 10, .length = 8}}), 11);
    assert_int_equal(count_labels(s.scene, (tl_axes){.x = {1, 1e4, .length = 8, .logarithmic = true}}), 5);
    const tl_axis_tick crowd[] = {{1, "first of all"}, {1.1, "second"}, {.at = 3}, {4, ""}, {9, "outside"}};
    assert_int_equal(count_labels(s.scene, (tl_axes){.x = {.to = 5}, .x_ticks = TL_SLICE(crowd)}), 2);
    count_labels(s.scene,
                 (tl_axes){.x = {-1, 1, 0.1, .length = 3}, .y = {-1, 1, 0.1, .length = 3}, .x_title = "x"});
    count_labels(s.scene, (tl_axes){.polar = true, .y = {0, 100, 1, .length = 2}});
    const tl_axis_tick formulas[] = {{1, "\\frac{\\pi}{2}"}};
    tl_drawable axes = tl_scene_add(s.scene, tl_axes, .x = {.to = 2}, .y = {1e-9, 1e9, .logarithmic = true},
                                    .x_ticks = TL_SLICE(formulas), .notation = TL_TEX);
    assert_true(tl_part(s.scene, tl_part(s.scene, axes, "x axis"), "\\pi").id);
    stage_free(&s);
}

TEST(areas_and_bars_measure_the_integral) {
    stage s = stage_new(320);
    static double one = 1;
    tl_drawable axes = hidden_axes(&s, (tl_axes){.x = {.to = 3}, .y = {.to = 4}}),
                plot = hidden_plot(&s, axes);
    tl_drawable area = tl_scene_add(s.scene, tl_area, .plot = plot, .fill = WHITE);
    assert_near(stage_ink(&s), 8.0 / 3 + 4, 0.03); // cut off at the top
    tl_drawable floor = tl_scene_add(s.scene, tl_plot, .axes = axes, .function = constant, .user = &one,
                                     .stroke.color = TL_CLEAR);
    tl_scene_edit_of(s.scene, area, tl_area, (&(tl_area){plot, floor, 1, 2, .fill = WHITE}));
    assert_near(stage_ink(&s), 7.0 / 3 - 1, 0.03);
    tl_scene_remove(s.scene, area);

    tl_drawable bars = tl_scene_add(s.scene, tl_riemann, .plot = plot, .to = 2, .step = 0.5, .sample = 1,
                                    .fill = WHITE, .stroke.color = TL_CLEAR);
    assert_near(stage_ink(&s), 0.5 * (0.25 + 1 + 2.25 + 4), 0.03);
    assert_int_equal(tl_part_count(s.scene, bars, TL_UNIT_CELL), 4);
    stage_free(&s);
}

TEST(a_marker_is_placed_by_its_dot) {
    stage s = stage_new(80);
    tl_drawable plot = hidden_plot(&s, hidden_axes(&s, (tl_axes){.x = {.to = 3}, .y = {.to = 4}}));
    tl_drawable marker =
        tl_scene_add(s.scene, tl_marker, .plot = plot, .x = 1.5, .no_dot = true, .box = WHITE);
    assert_near(stage_ink(&s), 1.5 * 2.25, 0.05);
    tl_drawable dot = tl_scene_add(s.scene, tl_circle, .radius = 1);
    tl_place(s.scene, dot, .beside = marker, .side = TL_SIDE_CENTER);
    assert_near(tl_get_position(s.scene, dot).y, 2.25, 1e-5);
    stage_free(&s);
}

TEST(a_marker_can_show_the_value_of_its_plot) {
    stage s = stage_new(80);
    tl_drawable plot = hidden_plot(&s, hidden_axes(&s, (tl_axes){.x = {.to = 3}, .y = {.to = 4}}));
    assert_same_layout(INK(s.scene, tl_marker, .plot = plot, .x = 1.3, .label = "y = ", .value_step = 0.1),
                       INK(s.scene, tl_marker, .plot = plot, .x = 1.3, .label = "y = 1.7"));
    assert_same_layout(
        INK(s.scene, tl_marker, .plot = plot, .x = 1.3, .value_step = 0.25, .notation = TL_TEX),
        INK(s.scene, tl_marker, .plot = plot, .x = 1.3, .label = "1.75", .notation = TL_TEX));
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "value_step is -1", tl_marker, .plot = plot, .value_step = -1);
    stage_free(&s);
}

TEST(bars_rise_from_the_axis_as_they_are_drawn_on) {
    stage s = stage_new(80);
    tl_drawable chart = tl_scene_add(s.scene, tl_bar_chart, .values = TL_SLICE((float[]){3, -3}), .height = 6,
                                     .colors = TL_SLICE((tl_color[]){WHITE}), .stroke.color = TL_CLEAR);
    tl_set_visible(s.scene, tl_part(s.scene, chart, "axes"), false);
    tl_stagger(s.scene, chart, tl_draw_on, 0, TL_AT(0, .duration = 3, .ease = tl_ease_linear));
    tl_timeline_set_paused(s.scene, true);
    tl_timeline_seek(s.scene, 1);
    assert_near(stage_ink(&s), 2 * 3, 0.05);
    test_image image = stage_draw(&s);
    assert_int_equal(stage_pixel(&s, image, -2, 0.5f, 0), 0xFFFFFFFF);
    assert_int_equal(stage_pixel(&s, image, 2, -0.5f, 0), 0xFFFFFFFF);
    stage_free(&s);
}

TEST(a_scatter_is_cut_at_the_ranges) {
    stage s = stage_new(160);
    const tl_vec2 points[] = {{-2, 1}, {1, 1}, {1, 9}, {2, 9}, {2, -9}};
    tl_drawable scatter =
        tl_scene_add(s.scene, tl_scatter, .axes = hidden_axes(&s, (tl_axes){.x = {.to = 3}, .y = {.to = 3}}),
                     .points = TL_SLICE(points), .fill = TL_CLEAR, .stroke.width = 0.1f);
    assert_near(stage_ink(&s), (1 + 2 + 3) * 0.1, 0.02);
    assert_int_equal(tl_part_count(s.scene, scatter, TL_UNIT_CELL), 5);
    stage_free(&s);
}

TEST(bars_are_as_tall_as_their_values_and_there_may_be_many) {
    stage s = stage_new(80);
    const float values[] = {10, -5, 2.5f};
    const char *names[] = {"a", "b", "c"};
    tl_drawable chart = tl_scene_add(s.scene, tl_bar_chart, .values = TL_SLICE(values),
                                     .names = TL_SLICE(names), .y = {-5, .to = 10}, .height = 3);
    assert_near(box_height(tl_get_bounds(s.scene, tl_part_at(s.scene, chart, TL_UNIT_CELL, 0))), 2, 1e-5);
    assert_near(tl_get_bounds(s.scene, tl_part(s.scene, chart, "b")).min.y, -1.5, 1e-5);

    static double many[10000];
    for (size_t i = 0; i < 10000; i++) many[i] = (double)i;
    tl_scene_remove(s.scene, chart);
    tl_scene_add(s.scene, tl_bar_chart, .values = TL_SLICE(many), .colors = TL_SLICE((tl_color[]){WHITE}),
                 .stroke.color = TL_CLEAR);
    assert_int_equal(stage_tick_count(&s, TL_SCENE_DRAW_CALLS), 1);
    assert_in_range(tl_scene_count(s.scene, TL_SCENE_ENTITIES), 10000, 10200);
    stage_free(&s);
}

static tl_vec2 swirl(double x, double y, void *user) {
    (void)user;
    return (tl_vec2){(float)-y, (float)x};
}

TEST(a_field_has_an_arrow_in_each_cell_but_where_it_is_zero) {
    stage s = stage_new(80);
    tl_drawable field = tl_scene_add(s.scene, tl_vector_field, .function = swirl, .x = {-1.5, .to = 1.5},
                                     .y = {-1.5, .to = 1.5}, .spacing = 1);
    tli_sketch sketch = {0};
    assert_true(tli_scene_sketch(s.scene, field, &sketch));
    assert_int_equal(sketch.count, 2 * 8);
    tl_vec3 tail =
        tli_add(sketch.primitives[2].path.steps[0].to, sketch.primitives[2].offset); // of the one at (0, -1)
    assert_near(tail.x, -0.45 / sqrt(2), 1e-3);
    assert_near(tail.y, -1, 1e-3);
    tli_sketch_release(&sketch);
    stage_free(&s);
}

TEST(a_heatmap_shades_its_cells_and_a_legend_lists_its_rows) {
    stage s = stage_new(80);
    const double values[] = {0, 4, 2, 1};
    tl_drawable map = tl_scene_add(s.scene, tl_heatmap, .values = TL_SLICE(values), .columns = 2);
    assert_int_equal(stage_pixel(&s, stage_draw(&s), 0.2f, 0.2f, 0), 0xFFFFFFFF);
    assert_in_range(stage_pixel(&s, stage_draw(&s), -1, -1, 0) >> 24, 127, 128);
    tl_scene_edit(s.scene, map, tl_heatmap, smooth, true);
    assert_near(stage_pixel(&s, stage_draw(&s), 0, 0, 0) >> 24, 255 * 7 / 16.0, 6);

    const tl_legend_entry entries[] = {{"one", RED, TL_SWATCH_BOX}, {"two", BLUE, TL_SWATCH_DOT}};
    ink legend = INK(s.scene, tl_legend, .entries = TL_SLICE(entries));
    assert_true(same_color(legend.marks[0].color, RED) && same_color(legend.marks[4].color, BLUE));
    assert_true(legend.marks[0].at.y > legend.marks[4].at.y && legend.marks[0].at.x < legend.marks[1].at.x);
    stage_free(&s);
}

TEST(bad_data_is_named) {
    stage s = stage_new(16);
    const double values[] = {1, -2, NAN};
    const char *names[] = {"a"};
    tl_drawable circle = tl_scene_add(s.scene, tl_circle, .radius = 1),
                plot = hidden_plot(&s, hidden_axes(&s, (tl_axes){.x = {.to = 3}}));
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "cannot reach zero", tl_axes,
                   .y = {-1, 10, .logarithmic = true});
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "range of radii", tl_axes, .polar = true);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "slice of tl_axis_tick", tl_axes, .x = {.to = 1},
                   .x_ticks = TL_SLICE(values));
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "is a tl_circle; give a tl_axes", tl_plot, .function = square,
                   .axes = circle);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "is a tl_circle; give a tl_plot", tl_area, .plot = circle);
    assert_refused(s.scene, TL_ERROR_LIMIT, "larger step", tl_riemann, .plot = plot, .step = 1e-9);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "values[2] is nan", tl_bar_chart, .values = TL_SLICE(values));
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "2 values and 1 names", tl_bar_chart,
                   .values = TL_SLICE_OF(values, 2), .names = TL_SLICE(names));
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "values[1] is -2", tl_bar_chart,
                   .values = TL_SLICE_OF(values, 2), .y.logarithmic = true);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "seem to be integers", tl_bar_chart,
                   .values = TL_SLICE((int[]){3, 0, 5}));
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "points[0]", tl_scatter,
                   .points = TL_SLICE((tl_vec2[]){{INFINITY, 0}}));
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "the last row has 2", tl_heatmap,
                   .values = TL_SLICE_OF(values, 2), .columns = 3);
    assert_refused(s.scene, TL_ERROR_LIMIT, "larger spacing", tl_vector_field, .function = swirl,
                   .spacing = 1e-3f);
    stage_free(&s);
}

TEST(no_failed_allocation_does_harm) {
    const double values[] = {1, 2};
    const char *names[] = {"a", "b"};
    assert_survives_failed_allocations(tl_bar_chart, .values = TL_SLICE(values), .names = TL_SLICE(names),
                                       .height = 1);
    assert_survives_failed_allocations(tl_heatmap, .values = TL_SLICE(values), .columns = 2);
}

TEST_MAIN(CASE(a_plot_lies_on_its_axes_whatever_its_parent),
          CASE(a_power_is_straight_on_logarithmic_axes_and_a_constant_round_on_polar_ones),
          CASE(labels_never_overprint), CASE(areas_and_bars_measure_the_integral),
          CASE(a_marker_is_placed_by_its_dot), CASE(a_marker_can_show_the_value_of_its_plot),
          CASE(bars_rise_from_the_axis_as_they_are_drawn_on), CASE(a_scatter_is_cut_at_the_ranges),
          CASE(bars_are_as_tall_as_their_values_and_there_may_be_many),
          CASE(a_field_has_an_arrow_in_each_cell_but_where_it_is_zero),
          CASE(a_heatmap_shades_its_cells_and_a_legend_lists_its_rows), CASE(bad_data_is_named),
          CASE(no_failed_allocation_does_harm))
