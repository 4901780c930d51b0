// Seeded random figures, drawn by Talus and by Cairo. SCENE_DUMP names a folder for the pairs that differ.
#include <cairo.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "stage.h"

enum { SIDE = 128, FIGURES = 120 };
// See mean_error. The worst figures are hairlines, in which every pixel is an edge.
static const double MOST_MEAN_ERROR = 3.5, MOST_ERROR_OF_FIGURE = 22;

typedef struct {
    stage stage;
    cairo_surface_t *surface;
    cairo_t *cairo;
    tl_path *path;
    uint64_t seed;
    int figure;
    size_t worst;
    double worst_mean, sum_of_means;
} Duel;

static float any(Duel *duel, float low, float high) { return test_random_float(&duel->seed, low, high); }
static uint32_t pick(Duel *duel, uint32_t choices) { return test_random(&duel->seed) % choices; }
static tl_vec2 any_point(Duel *duel) { return (tl_vec2){any(duel, -3.5f, 3.5f), any(duel, -3.5f, 3.5f)}; }

static tl_color any_color(Duel *duel) {
    return (tl_color){1, any(duel, 0, 1), any(duel, 0, 1), pick(duel, 2) ? 1 : 0.55f};
}

static void begin_figure(Duel *duel, const tl_camera *camera) {
    tl_set_camera(duel->stage.scene, camera);
    tl_camera view = tl_get_camera(duel->stage.scene);
    tl_path_clear(duel->path);
    cairo_t *cairo = duel->cairo;
    cairo_new_path(cairo);
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_paint(cairo);
    cairo_identity_matrix(cairo);
    cairo_translate(cairo, SIDE / 2.0, SIDE / 2.0);
    cairo_scale(cairo, SIDE / view.height, -SIDE / view.height);
    cairo_rotate(cairo, -view.turn);
    cairo_translate(cairo, -view.target.x, -view.target.y);
}

// Returns the path's last point.
static tl_vec2 add_random_path(Duel *duel, bool curves) {
    tl_vec2 to = {0, 0};
    for (uint32_t contours = 1 + pick(duel, 2); contours > 0; contours--) {
        to = any_point(duel);
        tl_path_move_to(duel->path, to);
        cairo_move_to(duel->cairo, to.x, to.y);
        for (uint32_t steps = 2 + pick(duel, 4); steps > 0; steps--) {
            tl_vec2 first = any_point(duel), second = any_point(duel);
            to = any_point(duel);
            if (curves && pick(duel, 2)) {
                tl_path_cubic_to(duel->path, first, second, to);
                cairo_curve_to(duel->cairo, first.x, first.y, second.x, second.y, to.x, to.y);
            } else {
                tl_path_line_to(duel->path, to);
                cairo_line_to(duel->cairo, to.x, to.y);
            }
        }
        if (pick(duel, 2)) continue;
        tl_path_close(duel->path);
        cairo_close_path(duel->cairo);
    }
    return to;
}

static tl_stroke any_stroke(Duel *duel, bool dashed) {
    tl_stroke stroke = {.color = any_color(duel)};
    stroke.width = pick(duel, 4) ? any(duel, 0.08f, 0.6f) : any(duel, 0.01f, 0.08f);
    stroke.cap = (tl_cap)pick(duel, 3);
    stroke.join = (tl_join)pick(duel, 3);
    stroke.miter_limit = any(duel, 1, 8);
    if (!dashed) return stroke;
    stroke.dash = any(duel, 0.1f, 1.2f);
    stroke.gap = any(duel, 0.1f, 0.6f) + (stroke.cap == TL_CAP_BUTT ? 0 : stroke.width);
    stroke.dash_offset = any(duel, 0, 3);
    return stroke;
}

static void paint_with_cairo(cairo_t *cairo, tl_color fill, tl_fill_rule rule, tl_stroke stroke) {
    static const cairo_line_cap_t CAPS[] = {CAIRO_LINE_CAP_BUTT, CAIRO_LINE_CAP_ROUND, CAIRO_LINE_CAP_SQUARE};
    static const cairo_line_join_t JOINS[] = {CAIRO_LINE_JOIN_MITER, CAIRO_LINE_JOIN_ROUND,
                                              CAIRO_LINE_JOIN_BEVEL};
    cairo_set_fill_rule(cairo, rule == TL_FILL_EVEN_ODD ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    cairo_set_source_rgba(cairo, fill.r, fill.g, fill.b, fill.a);
    cairo_fill_preserve(cairo);
    cairo_set_line_width(cairo, stroke.width);
    cairo_set_line_cap(cairo, CAPS[stroke.cap]);
    cairo_set_line_join(cairo, JOINS[stroke.join]);
    cairo_set_miter_limit(cairo, stroke.miter_limit);
    cairo_set_dash(cairo, (double[]){stroke.dash, stroke.gap}, stroke.gap > 0 ? 2 : 0, stroke.dash_offset);
    cairo_set_source_rgba(cairo, stroke.color.r, stroke.color.g, stroke.color.b, stroke.color.a);
    cairo_stroke(cairo);
}

static void dump(const Duel *duel, test_image ours, test_image theirs) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%03d-talus.png", getenv("SCENE_DUMP"), duel->figure);
    test_image_save(ours, path);
    snprintf(path, sizeof path, "%s/%03d-cairo.png", getenv("SCENE_DUMP"), duel->figure);
    test_image_save(theirs, path);
}

// Of 255, in the worst channel of the pixels that either has painted.
static double mean_error(test_image a, test_image b) {
    double sum = 0, painted = 0;
    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++) {
            uint32_t first = test_pixel(a, x, y), second = test_pixel(b, x, y);
            painted += (first | second) >> 8 != 0;
            sum += test_pixel_distance(first, second);
        }
    return sum / fmax(painted, 1);
}

// In each figure, at most 0.5% of the pixels may differ by more than a quarter of the range.
static void judge(Duel *duel, tl_drawable drawable) {
    static uint8_t pixels[SIDE * SIDE][4];
    cairo_surface_flush(duel->surface);
    const uint32_t *argb = (const uint32_t *)(void *)cairo_image_surface_get_data(duel->surface);
    for (int i = 0; i < SIDE * SIDE; i++)
        for (int channel = 0; channel < 4; channel++)
            pixels[i][channel] = (uint8_t)(argb[i] >> (channel == 3 ? 24 : 16 - 8 * channel));
    test_image ours = stage_draw(&duel->stage), theirs = {SIDE, SIDE, pixels[0]};
    size_t different = count_differences(ours, theirs, 63);
    if (different > SIDE * SIDE / 200) print_error("figure %d: %zu pixels differ\n", duel->figure, different);
    if (different > duel->worst && getenv("SCENE_DUMP")) dump(duel, ours, theirs);
    if (different > duel->worst) duel->worst = different;
    double mean = mean_error(ours, theirs);
    duel->worst_mean = fmax(duel->worst_mean, mean);
    duel->sum_of_means += mean;
    assert_true(tl_scene_remove(duel->stage.scene, drawable));
}

static void judge_path(Duel *duel, tl_color fill, tl_stroke stroke) {
    tl_fill_rule rule = (tl_fill_rule)pick(duel, 2);
    paint_with_cairo(duel->cairo, fill, rule, stroke);
    judge(duel, tl_scene_add(duel->stage.scene, tl_shape, .path = duel->path, .fill = fill, .stroke = stroke,
                             .rule = rule));
}

static void run_duels(void (*figure)(Duel *duel), uint64_t seed) {
    Duel duel = {.stage = stage_new(SIDE), .path = tl_path_new(), .seed = seed};
    duel.surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
    duel.cairo = cairo_create(duel.surface);
    cairo_set_tolerance(duel.cairo, 0.01);
    for (; duel.figure < FIGURES; duel.figure++) {
        begin_figure(&duel, NULL);
        figure(&duel);
    }
    print_message("at worst %.3f%% of the pixels differ\n", 100.0 * (double)duel.worst / (SIDE * SIDE));
    double mean = duel.sum_of_means / (double)FIGURES;
    print_message("painted pixels differ by %.2f of 255, and by %.2f in the worst figure\n", mean,
                  duel.worst_mean);
    cairo_destroy(duel.cairo);
    cairo_surface_destroy(duel.surface);
    tl_path_free(duel.path);
    stage_free(&duel.stage);
    assert_in_range(duel.worst, 0, SIDE * SIDE / 200);
    assert_true(mean < MOST_MEAN_ERROR && duel.worst_mean < MOST_ERROR_OF_FIGURE);
    assert_int_equal(test_log_problems(), 0);
}

static void fill_figure(Duel *duel) {
    add_random_path(duel, true);
    judge_path(duel, any_color(duel), (tl_stroke){0});
}

static void polyline_figure(Duel *duel) {
    add_random_path(duel, false);
    judge_path(duel, (tl_color){0}, any_stroke(duel, false));
}

static void curve_figure(Duel *duel) {
    add_random_path(duel, true);
    tl_color fill = pick(duel, 2) ? any_color(duel) : (tl_color){0};
    judge_path(duel, fill, any_stroke(duel, false));
}

static void dashed_figure(Duel *duel) {
    add_random_path(duel, duel->figure % 2);
    judge_path(duel, (tl_color){0}, any_stroke(duel, true));
}

// The camera looks at a point of the path, from up to 300 times as near.
static void zoomed_figure(Duel *duel) {
    uint64_t seed = duel->seed;
    tl_vec2 at = add_random_path(duel, true);
    float zoom = expf(any(duel, -2, 5.7f));
    begin_figure(duel, &(tl_camera){.target = {at.x, at.y, 0}, .height = 8 / zoom, .turn = any(duel, 0, 7)});
    duel->seed = seed;
    add_random_path(duel, true);
    tl_stroke stroke = any_stroke(duel, false);
    stroke.width /= zoom;
    judge_path(duel, any_color(duel), stroke);
}

// A stretch moves the outline, and widens the stroke by the mean.
static void box_figure(Duel *duel) {
    tl_rect rect = {.width = any(duel, 1, 5)};
    rect.height = any(duel, 1, 5);
    rect.radius = pick(duel, 3) ? any(duel, 0, fminf(rect.width, rect.height) / 2) : 0;
    rect.fill = any_color(duel);
    rect.stroke = any_stroke(duel, pick(duel, 4) == 0);
    float angle = any(duel, 0, 7), stretch = rect.stroke.gap > 0 || pick(duel, 2) ? 1 : any(duel, 0.5f, 1.5f);
    tl_drawable drawable = tl_scene_add_of(duel->stage.scene, tl_rect, &rect);
    tl_set_angle(duel->stage.scene, drawable, angle);
    tl_set_scale(duel->stage.scene, drawable, (tl_vec3){stretch, 1, 1});

    cairo_save(duel->cairo);
    cairo_rotate(duel->cairo, angle);
    cairo_scale(duel->cairo, stretch, 1);
    for (int i = 0; i < 4; i++) {
        double x = (i == 0 || i == 3 ? 1.0 : -1.0) * (rect.width / 2 - rect.radius);
        double y = (i < 2 ? 1.0 : -1.0) * (rect.height / 2 - rect.radius);
        if (rect.radius == 0) cairo_line_to(duel->cairo, x, y);
        else cairo_arc(duel->cairo, x, y, rect.radius, i * M_PI / 2, (i + 1) * M_PI / 2);
    }
    cairo_close_path(duel->cairo);
    cairo_restore(duel->cairo);
    rect.stroke.width *= (stretch + 1) / 2;
    paint_with_cairo(duel->cairo, rect.fill, TL_FILL_NONZERO, rect.stroke);
    judge(duel, drawable);
}

// ---- Effects ----

// Makes it Cairo's source too.
static void paint_with_any_gradient(Duel *duel, tl_drawable drawable) {
    static const cairo_extend_t EXTENDS[] = {CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT, CAIRO_EXTEND_REFLECT};
    tl_gradient gradient = {.from = any_point(duel)};
    gradient.to = any_point(duel);
    gradient.spread = (tl_spread)pick(duel, 3);
    if (pick(duel, 2)) {
        gradient.radius = any(duel, 1.5f, 4);
        gradient.focus.x = gradient.radius * any(duel, -0.5f, 0.5f);
        gradient.focus_radius = gradient.radius * any(duel, 0, 0.3f);
    }
    tl_vec2 from = gradient.from;
    cairo_pattern_t *pattern =
        gradient.radius > 0
            ? cairo_pattern_create_radial(from.x + gradient.focus.x, from.y, gradient.focus_radius, from.x,
                                          from.y, gradient.radius)
            : cairo_pattern_create_linear(from.x, from.y, gradient.to.x, gradient.to.y);
    tl_gradient_stop stops[5];
    size_t count = 2 + pick(duel, 4);
    for (size_t i = 0; i < count; i++) {
        stops[i].at = (float)i / (float)(count - 1);
        tl_color color = stops[i].color = any_color(duel);
        cairo_pattern_add_color_stop_rgba(pattern, stops[i].at, color.r, color.g, color.b, color.a);
    }
    gradient.stops = TL_SLICE_OF(stops, count);
    assert_true(tl_set_gradient(duel->stage.scene, drawable, &gradient));
    cairo_pattern_set_extend(pattern, EXTENDS[gradient.spread]);
    cairo_set_source(duel->cairo, pattern);
    cairo_pattern_destroy(pattern);
}

// It is Cairo's path too.
static tl_drawable add_any_shape(Duel *duel, tl_drawable parent, tl_color fill) {
    tl_scene *scene = duel->stage.scene;
    tl_drawable shape;
    tl_fill_rule rule = (tl_fill_rule)pick(duel, 2);
    cairo_set_fill_rule(duel->cairo,
                        rule == TL_FILL_EVEN_ODD ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    if (pick(duel, 2)) {
        tl_path_clear(duel->path);
        add_random_path(duel, true);
        shape = tl_scene_add(scene, tl_shape, .path = duel->path, .fill = fill, .rule = rule);
    } else {
        float radius = any(duel, 1, 4), x = any(duel, -2, 2);
        bool is_round = pick(duel, 2);
        shape = tl_scene_add(scene, tl_rect, 2 * radius, 2 * radius, is_round ? radius : 0, .fill = fill);
        tl_set_position(scene, shape, TL_XY(x, 0));
        if (is_round) cairo_arc(duel->cairo, x, 0, radius, 0, 2 * M_PI);
        else cairo_rectangle(duel->cairo, x - radius, -radius, 2 * radius, 2 * radius);
    }
    tl_set_parent(scene, shape, parent);
    return shape;
}

static void gradient_figure(Duel *duel) {
    add_random_path(duel, true);
    bool is_filled = pick(duel, 2);
    tl_drawable shape = is_filled
                            ? tl_scene_add(duel->stage.scene, tl_shape, .path = duel->path, .fill = WHITE)
                            : tl_scene_add(duel->stage.scene, tl_shape, .path = duel->path,
                                           .stroke = {WHITE, 0.5f, TL_CAP_ROUND, .join = TL_JOIN_ROUND});
    paint_with_any_gradient(duel, shape);
    cairo_set_line_width(duel->cairo, 0.5);
    cairo_set_line_cap(duel->cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(duel->cairo, CAIRO_LINE_JOIN_ROUND);
    (is_filled ? cairo_fill : cairo_stroke)(duel->cairo);
    judge(duel, shape);
}

static tl_drawable add_any_group(Duel *duel, int depth) {
    tl_scene *scene = duel->stage.scene;
    tl_drawable group = tl_scene_add_group(scene);
    bool is_isolated = pick(duel, 3);
    float opacity = is_isolated ? any(duel, 0.4f, 1) : 1;
    tl_set_isolated(scene, group, is_isolated);
    tl_set_opacity(scene, group, opacity);
    cairo_save(duel->cairo);
    if (pick(duel, 2)) {
        assert_true(tl_set_clip(scene, group, add_any_shape(duel, group, WHITE)));
        cairo_clip(duel->cairo);
    }
    if (is_isolated) cairo_push_group(duel->cairo);
    for (uint32_t members = 2 + pick(duel, 2); members > 0; members--) {
        if (depth > 0 && pick(duel, 2)) {
            tl_set_parent(scene, add_any_group(duel, depth - 1), group);
            continue;
        }
        tl_color fill = any_color(duel);
        add_any_shape(duel, group, fill);
        cairo_set_source_rgba(duel->cairo, fill.r, fill.g, fill.b, fill.a);
        cairo_fill(duel->cairo);
    }
    if (is_isolated) {
        cairo_pop_group_to_source(duel->cairo);
        cairo_reset_clip(duel->cairo); // it has cut the members, and would soften their edges twice
        cairo_paint_with_alpha(duel->cairo, opacity);
    }
    cairo_restore(duel->cairo);
    return group;
}

static void group_figure(Duel *duel) { judge(duel, add_any_group(duel, 3)); }

TEST(gradients_match) { run_duels(gradient_figure, 7); }
TEST(nested_clips_and_groups_match) { run_duels(group_figure, 8); }
TEST(fills_match_under_both_rules) { run_duels(fill_figure, 1); }
TEST(caps_joins_and_miter_limits_match) { run_duels(polyline_figure, 2); }
TEST(stroked_curves_match) { run_duels(curve_figure, 3); }
TEST(dashes_match) { run_duels(dashed_figure, 4); }
TEST(figures_match_at_any_zoom) { run_duels(zoomed_figure, 5); }
TEST(rectangles_match_turned_and_stretched) { run_duels(box_figure, 6); }

TEST_MAIN(CASE(gradients_match), CASE(nested_clips_and_groups_match), CASE(fills_match_under_both_rules),
          CASE(caps_joins_and_miter_limits_match), CASE(stroked_curves_match), CASE(dashes_match),
          CASE(figures_match_at_any_zoom), CASE(rectangles_match_turned_and_stretched))
