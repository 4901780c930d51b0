// Braces, angles, connectors, tables, matrices, graphs and sliders.
#include "scene/ink.h"

#include "scene/math/vec.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static tl_drawable moved(tl_scene *scene, tl_drawable drawable, float x, float y) {
    tl_set_position(scene, drawable, TL_XY(x, y));
    return drawable;
}

static tl_vec3 center_of(tl_scene *scene, tl_drawable drawable) {
    tl_bounds bounds = tl_get_bounds(scene, drawable);
    return tli_bounds_center(&bounds);
}

TEST(a_brace_spans_its_drawable_with_the_label_beyond) {
    stage s = stage_new(16);
    tl_drawable box = moved(s.scene, tl_scene_add(s.scene, tl_rect, .width = 4, .height = 2), 1, 1);
    tl_drawable brace = tl_scene_add(s.scene, tl_brace, .of = box, .label = "w");
    tl_bounds curl = tl_get_bounds(s.scene, tl_part(s.scene, brace, "brace")),
              label = tl_get_bounds(s.scene, tl_part(s.scene, brace, "label"));
    assert_near(curl.min.x, -1, 1e-5);
    assert_near(curl.max.x, 3, 1e-5);
    assert_near(curl.max.y, -0.15, 1e-5);
    assert_true(label.max.y < curl.min.y);
    assert_near(tli_bounds_center(&label).x, 1, 1e-4);
    tl_scene_edit(s.scene, brace, tl_brace, direction, {1, 0});
    curl = tl_get_bounds(s.scene, tl_part(s.scene, brace, "brace"));
    assert_near(curl.min.x, 3.15, 1e-5);
    assert_near(box_height(curl), 2, 1e-5);
    stage_free(&s);
}

TEST(an_angle_runs_counter_clockwise_from_where_its_lines_meet) {
    stage s = stage_new(160);
    tl_drawable first =
        tl_scene_add(s.scene, tl_line, .from = {3, 1, 0}, .to = {0.5f, 1, 0}, .stroke.color = TL_CLEAR);
    tl_drawable second =
        moved(s.scene, tl_scene_add(s.scene, tl_arrow, .to = {2, 0, 0}, .stroke.color = TL_CLEAR), 1, 1);
    tl_scene_add(s.scene, tl_angle, .first = first, .second = second, .radius = 2, .fill = WHITE,
                 .stroke.color = TL_CLEAR);
    for (int i = 1; i < 6; i++) {
        tl_set_angle(s.scene, second, (float)i);
        assert_near(stage_ink(&s), 2 * i, 0.05);
    }
    tl_metrics corner =
        tl_measure(s.scene, tl_angle, .from = {1, 0, 0}, .to = {0, 5, 0}, .square = true, .radius = sqrtf(2));
    assert_near(corner.ink.max.x, 1.02, 1e-5);
    stage_free(&s);
}

TEST(a_connector_reaches_a_slanted_line) {
    stage s = stage_new(16);
    tl_drawable line = tl_scene_add(s.scene, tl_line, .from = {-3, -2, 0}, .to = {3, 2, 0});
    tl_drawable note = moved(s.scene, tl_scene_add(s.scene, tl_circle, .radius = 0.5f), -3, 3);
    tl_bounds bounds = tl_get_bounds(s.scene, tl_scene_add(s.scene, tl_connector, .from = note, .to = line));
    assert_near(bounds.max.x, 0, 0.05);
    assert_near(bounds.min.y, 0, 0.05);
    stage_free(&s);
}

TEST(an_undirected_edge_has_both_names_and_labels_can_keep_a_size) {
    stage s = stage_new(16);
    const tl_graph_node nodes[] = {{.label = "A"}, {.label = "a long label"}};
    const tl_graph_edge edges[] = {{0, 1, .label = NULL}};
    tl_drawable graph = tl_scene_add(s.scene, tl_graph, TL_SLICE(nodes), TL_SLICE(edges), .label_size = 0.4f);
    assert_true(tl_part(s.scene, graph, "A-a long label").id && tl_part(s.scene, graph, "a long label-A").id);
    tl_bounds node = tl_get_bounds(s.scene, tl_part(s.scene, graph, "a long label"));
    assert_true(node.max.x - node.min.x > 2);
    assert_refused(s.scene, TL_ERROR_FORMAT, "for a percent sign", tl_math, .tex = "P = 9% + x");
    stage_free(&s);
}

TEST(a_connector_runs_from_edge_to_edge) {
    stage s = stage_new(160);
    tl_drawable disc = moved(s.scene, tl_scene_add(s.scene, tl_circle, .radius = 1, .fill = BLUE), -1, -2);
    tl_drawable box =
        moved(s.scene, tl_scene_add(s.scene, tl_rect, .width = 3, .height = 1.6f, .fill = BLUE), 2, 2);
    tl_scene_add(s.scene, tl_connector, .from = disc, .to = box, .stroke.width = 0.2f);
    assert_near(stage_ink(&s), (5 - 1 - 1) * 0.2, 0.02);
    tl_set_position(s.scene, box, TL_XY(-1, -1));
    assert_near(stage_ink(&s), 0, 0);
    stage_free(&s);
}

TEST(drawables_that_are_made_from_each_other_are_refused) {
    stage s = stage_new(16);
    tl_drawable first = tl_scene_add(s.scene, tl_brace, .to = {1, 0, 0});
    tl_scene_edit(s.scene, first, tl_brace, of, tl_scene_add(s.scene, tl_surround, .around = first));
    tl_get_bounds(s.scene, first);
    assert_error(TL_ERROR_CONFLICT, "which is made from it");
    tl_scene_remove(s.scene, first);
    stage_free(&s);
}

TEST(cells_line_up_in_tables_and_matrices) {
    stage s = stage_new(16);
    const char *cells[] = {"H", "HHHH", "HHH", "H", NULL, "H"};
    const tl_drawable grids[] = {tl_scene_add(s.scene, tl_table, .cells = TL_SLICE(cells), .columns = 2),
                                 tl_scene_add(s.scene, tl_matrix, .entries = TL_SLICE(cells), .columns = 2)};
    for (int i = 0; i < 2; i++) {
        tl_vec3 a = center_of(s.scene, tl_part_cell(s.scene, grids[i], 0, 0)),
                b = center_of(s.scene, tl_part_cell(s.scene, grids[i], 0, 1));
        tl_vec3 c = center_of(s.scene, tl_part_cell(s.scene, grids[i], 2, 1));
        assert_near(a.y, b.y, 1e-5);
        assert_near(b.x, c.x, 0.01);
        assert_true(a.x < b.x && c.y < b.y);

        tl_drawable column = tl_part_column(s.scene, grids[i], 1);
        tl_set_position(s.scene, column,
                        TL_XY(tl_get_position(s.scene, column).x + 1, tl_get_position(s.scene, column).y));
        assert_near(center_of(s.scene, tl_part_cell(s.scene, grids[i], 0, 0)).x, a.x, 1e-5);
        assert_near(center_of(s.scene, tl_part_cell(s.scene, grids[i], 0, 1)).x, b.x + 1, 1e-5);
        assert_near(center_of(s.scene, tl_part_cell(s.scene, grids[i], 2, 1)).x, c.x + 1, 1e-5);
        assert_int_equal(tl_part_column(s.scene, grids[i], 2).id, 0);
        assert_error(TL_ERROR_ARGUMENT, "has 2 column(s)");
    }
    assert_same_layout(
        INK(s.scene, tl_matrix, .values = TL_SLICE((float[]){0.1f, -2}), .brackets = TL_BRACKETS_ROUND),
        INK(s.scene, tl_math, .tex = "\\begin{pmatrix} 0.1 \\\\ -2 \\end{pmatrix}"));
    assert_same_layout(
        INK(s.scene, tl_matrix, .values = TL_SLICE((double[]){0.126, -2}), .columns = 2, .decimals = 2),
        INK(s.scene, tl_math, .tex = "\\begin{bmatrix} 0.13 & -2.00 \\end{bmatrix}"));
    stage_free(&s);
}

static tl_vec3 node_at(tl_scene *scene, tl_drawable graph, uint32_t node) {
    char name[16];
    snprintf(name, sizeof name, "%u", (unsigned)node);
    return tl_get_position(scene, tl_part(scene, graph, name));
}

TEST(springs_unfold_a_grid_of_a_thousand_nodes) {
    enum { WIDE = 40, HIGH = 25, COUNT = WIDE * HIGH };
    static tl_graph_edge edges[2 * COUNT];
    size_t count = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        if (i % WIDE) edges[count++] = (tl_graph_edge){i - 1, .to = i};
        if (i >= WIDE) edges[count++] = (tl_graph_edge){i - WIDE, .to = i};
    }
    stage s = stage_new(16);
    tl_drawable graph = tl_scene_add(s.scene, tl_graph, .edges = TL_SLICE_OF(edges, count));
    size_t turning_left = 0;
    for (uint32_t i = WIDE; i < COUNT; i++) {
        if (i % WIDE == 0) continue;
        tl_vec3 at = node_at(s.scene, graph, i);
        turning_left += tli_cross(tli_sub(node_at(s.scene, graph, i - 1), at),
                                  tli_sub(node_at(s.scene, graph, i - WIDE), at))
                            .z > 0;
    }
    assert_true(turning_left == 0 ||
                turning_left == (size_t)(WIDE - 1) * (HIGH - 1)); // no cell is folded over
    stage_free(&s);
}

TEST(a_tree_has_levels_and_edges_follow_a_node) {
    stage s = stage_new(16);
    const tl_graph_edge edges[] = {{0, .to = 1}, {0, .to = 2}, {2, .to = 3}, {2, .to = 4}};
    tl_drawable tree = tl_scene_add(s.scene, tl_graph, .edges = TL_SLICE(edges), .layout = TL_GRAPH_TREE,
                                    .width = 4, .height = 2, .radius = 0.25f);
    const float PLACES[][2] = {{0, 1}, {-2, 0}, {1, 0}, {0, -1}, {2, -1}};
    for (uint32_t i = 0; i < 5; i++)
        assert_near(tli_length(tli_sub(node_at(s.scene, tree, i), TL_XY(PLACES[i][0], PLACES[i][1]))), 0,
                    1e-5);
    tl_set_position(s.scene, tl_part(s.scene, tree, "4"), TL_XY(1, -3));
    assert_near(tl_get_bounds(s.scene, tl_part(s.scene, tree, "2-4")).min.y, -2.77, 1e-4);
    stage_free(&s);
}

static void point(stage *s, tl_input_kind kind, float x, float y) {
    tl_vec2 pixel = tl_scene_to_pixel(s->scene, TL_XY(x, y));
    tl_input *input = tl_get_resource(s->app.app, tl_input);
    tl_input_inject(input, &(tl_input_event){TL_INPUT_CURSOR, .x = pixel.x, .y = pixel.y});
    if (kind) tl_input_inject(input, &(tl_input_event){kind, .key = TL_MOUSE_LEFT});
}

TEST(a_drag_sets_a_slider_and_all_that_follows_it_and_spares_the_camera) {
    stage s = stage_new(320);
    double variable = 0;
    tl_drawable slider = tl_scene_add(s.scene, tl_slider, .from = 1, .to = 5, .value = 2, .step = 0.5,
                                      .length = 4, .variable = &variable);
    tl_drawable circle = tl_scene_add(s.scene, tl_circle, .radius = 9);
    assert_true(tl_slider_link(s.scene, slider, circle, tl_circle, radius));
    point(&s, TL_INPUT_PRESS, -1, 0.1f);
    gpu_app_tick(&s.app);
    point(&s, 0, 0.6f, 3);
    gpu_app_tick(&s.app);
    assert_near(variable, 3.5, 0);
    assert_near(tl_scene_get(s.scene, circle, tl_circle)->radius, 3.5, 0);
    point(&s, TL_INPUT_RELEASE, 9, 0);
    point(&s, 0, 0, 0);
    gpu_app_tick(&s.app);
    assert_near(variable, 5, 0);
    assert_near(tl_get_camera(s.scene).target.x, 0, 0);

    tl_set_visible(s.scene, slider, false);
    point(&s, TL_INPUT_PRESS, 0, 0);
    gpu_app_tick(&s.app);
    point(&s, 0, 1, 0);
    gpu_app_tick(&s.app);
    assert_near(variable, 5, 0);
    assert_near(tl_get_camera(s.scene).target.x, -1, 1e-5);
    stage_free(&s);
}

TEST(bad_data_is_named) {
    stage s = stage_new(16);
    const char *cells[] = {"a", "b", "c", "d", "e"};
    const tl_graph_node nodes[] = {{.label = "a"}};
    const tl_graph_edge edges[] = {{0, .to = 0}, {0, .to = 3}};
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "5 cells do not fill rows of 3: the last row has 2", tl_table,
                   .cells = TL_SLICE(cells), .columns = 3);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, ".columns", tl_table, .cells = TL_SLICE(cells));
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "5 entries do not fill", tl_matrix, .entries = TL_SLICE(cells),
                   .columns = 2);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "edges[1] names node 3", tl_graph, .nodes = TL_SLICE(nodes),
                   .edges = TL_SLICE(edges));
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "two lines", tl_angle, .radius = 1);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "as .from", tl_connector, .arrow = true);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "as .of", tl_trace, .lasts = 1);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "from below to", tl_slider, .from = 2, .to = 1);
    stage_free(&s);
}

TEST(no_failed_allocation_does_harm) {
    const char *cells[] = {"a", "b"};
    const tl_graph_edge edges[] = {{0, 1, .label = "x"}, {1, .to = 1}};
    assert_survives_failed_allocations(tl_table, .cells = TL_SLICE(cells), .columns = 1);
    assert_survives_failed_allocations(tl_graph, .edges = TL_SLICE(edges), .directed = true);
    assert_survives_failed_allocations(tl_brace, .to = {1, 0, 0}, .label = "a");
}

TEST_MAIN(CASE(a_brace_spans_its_drawable_with_the_label_beyond),
          CASE(an_angle_runs_counter_clockwise_from_where_its_lines_meet),
          CASE(a_connector_reaches_a_slanted_line),
          CASE(an_undirected_edge_has_both_names_and_labels_can_keep_a_size),
          CASE(a_connector_runs_from_edge_to_edge), CASE(drawables_that_are_made_from_each_other_are_refused),
          CASE(cells_line_up_in_tables_and_matrices), CASE(springs_unfold_a_grid_of_a_thousand_nodes),
          CASE(a_tree_has_levels_and_edges_follow_a_node),
          CASE(a_drag_sets_a_slider_and_all_that_follows_it_and_spares_the_camera), CASE(bad_data_is_named),
          CASE(no_failed_allocation_does_harm))
