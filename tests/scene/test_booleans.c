// Booleans, against the winding number of each of many points.
#include "scene/path/path.h"
#include "stage.h"

static void add_rect(tl_path *path, float left, float bottom, float right, float top) {
    const tl_vec2 corners[] = {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
    tl_path_move_to(path, corners[0]);
    for (int i = 1; i < 4; i++) tl_path_line_to(path, corners[i]);
    tl_path_close(path);
}

static size_t count_steps(const tl_path *path, tli_path_verb verb) {
    size_t count = 0;
    for (size_t i = 0; i < path->count; i++) count += path->steps[i].verb == verb;
    return count;
}

static double area_of(const tl_path *path) {
    tli_flat_path flat = {0};
    assert_true(tli_path_flatten(path, 1e-6f, &flat));
    double twice = 0;
    for (size_t c = 0; c < flat.contour_count; c++) {
        const tli_flat_point *points = flat.points + flat.contours[c].first;
        for (size_t i = 1; i < flat.contours[c].count; i++)
            twice += (double)points[i - 1].position.x * points[i].position.y -
                     (double)points[i].position.x * points[i - 1].position.y;
    }
    tli_flat_release(&flat);
    return twice / 2;
}

// Lowers `clearance` to the point's distance from the path.
static int winding_at(const tli_flat_path *flat, double x, double y, double *clearance) {
    int winding = 0;
    for (size_t c = 0; c < flat->contour_count; c++) {
        const tli_flat_point *points = flat->points + flat->contours[c].first;
        for (size_t i = 0, count = flat->contours[c].count; i < count; i++) {
            tl_vec3 a = points[i].position, b = points[(i + 1) % count].position;
            double dx = (double)b.x - a.x, dy = (double)b.y - a.y, side = dx * (y - a.y) - dy * (x - a.x);
            if (a.y <= y && b.y > y && side > 0) winding++;
            if (a.y > y && b.y <= y && side < 0) winding--;
            double t = fmin(fmax((dx * (x - a.x) + dy * (y - a.y)) / (dx * dx + dy * dy), 0), 1);
            double off_x = a.x + t * dx - x, off_y = a.y + t * dy - y;
            *clearance = fmin(*clearance, sqrt(off_x * off_x + off_y * off_y));
        }
    }
    return winding;
}

typedef enum { ON_A_LATTICE, NEAR_A_LATTICE, ANYWHERE, CURVED, STYLES } Style;

// A coarse lattice makes shared edges and corners common, and a nudge makes near misses of them.
static tl_vec2 random_point(uint64_t *seed, Style style) {
    tl_vec2 point = {test_random_float(seed, -3, 3), test_random_float(seed, -3, 3)};
    if (style >= ANYWHERE) return point;
    float nudge = style == NEAR_A_LATTICE ? 3e-6f : 0;
    return (tl_vec2){roundf(point.x) + nudge * test_random_float(seed, -1, 1),
                     roundf(point.y) + nudge * test_random_float(seed, -1, 1)};
}

static void make_random(tl_path *path, uint64_t *seed, Style style) {
    tl_path_clear(path);
    for (uint32_t contours = test_random(seed) % 4; contours > 0; contours--) {
        tl_path_move_to(path, random_point(seed, style));
        for (uint32_t steps = test_random(seed) % (style == CURVED ? 4 : 12); steps > 0; steps--) {
            tl_vec2 first = random_point(seed, style), second = random_point(seed, style),
                    to = random_point(seed, style);
            if (style == CURVED && test_random(seed) % 4) tl_path_cubic_to(path, first, second, to);
            else tl_path_line_to(path, to);
        }
        if (test_random(seed) % 2) tl_path_close(path);
    }
}

// Returns how many of the points were in the result.
static int check_points(const tl_path paths[3], tl_combine_op operation, tl_combine_desc desc,
                        uint64_t *seed) {
    tli_flat_path flat[3] = {0};
    for (int i = 0; i < 3; i++) assert_true(tli_path_flatten(&paths[i], 1e-4f, &flat[i]));
    int inside = 0;
    for (int i = 0; i < 150; i++) {
        double x = test_random_float(seed, -3, 3), y = test_random_float(seed, -3, 3), clearance = INFINITY;
        int first = winding_at(&flat[0], x, y, &clearance), second = winding_at(&flat[1], x, y, &clearance);
        if (clearance < 5e-4) continue;
        bool a = desc.first_rule == TL_FILL_EVEN_ODD ? first % 2 : first,
             b = desc.second_rule == TL_FILL_EVEN_ODD ? second % 2 : second;
        const bool expected[] = {a || b, a && b, a && !b, a != b};
        assert_int_equal(winding_at(&flat[2], x, y, &clearance), expected[operation]);
        inside += expected[operation];
    }
    for (int i = 0; i < 3; i++) tli_flat_release(&flat[i]);
    return inside;
}

TEST(random_paths_combine_as_their_points_say) {
    uint64_t seed = 1;
    tl_path paths[3] = {0};
    int inside = 0;
    for (int round = 0; round < 3200; round++) {
        tl_combine_op operation = (tl_combine_op)(round / STYLES % 4);
        tl_combine_desc desc = {(tl_fill_rule)(round / 16 % 2), (tl_fill_rule)(round / 32 % 2)};
        for (int i = 0; i < 2; i++) make_random(&paths[i], &seed, (Style)(round % STYLES));
        assert_true(tl_path_combine(&paths[2], &paths[0], operation, &paths[1], &desc));
        assert_int_equal(count_steps(&paths[2], TLI_PATH_MOVE), count_steps(&paths[2], TLI_PATH_CLOSE));
        inside += check_points(paths, operation, desc, &seed);
    }
    assert_true(inside > 50000);
    for (int i = 0; i < 3; i++) tli_path_release(&paths[i]);
}

static void assert_combines(const tl_path *a, tl_combine_op operation, const tl_path *b, size_t contours,
                            size_t sides, double area) {
    tl_path result = {0};
    assert_true(tl_path_combine(&result, a, operation, b, NULL));
    assert_int_equal(count_steps(&result, TLI_PATH_MOVE), contours);
    assert_int_equal(result.count - contours, sides);
    assert_near(area_of(&result), area, 1e-5);
    tli_path_release(&result);
}

TEST(shared_edges_vanish_and_touching_corners_stay_apart) {
    tl_path square = {0}, beside = {0}, across = {0}, within = {0}, empty = {0};
    add_rect(&square, 0, 0, 1, 1);
    add_rect(&beside, 1, 0, 2, 1);
    add_rect(&across, 1, 1, 2, 2);
    add_rect(&within, 0.25f, 0.25f, 0.75f, 0.75f);
    assert_combines(&square, TL_COMBINE_UNION, &beside, 1, 4, 2);
    assert_combines(&square, TL_COMBINE_INTERSECTION, &beside, 0, 0, 0);
    assert_combines(&square, TL_COMBINE_UNION, &across, 2, 8, 2);
    assert_combines(&square, TL_COMBINE_DIFFERENCE, &within, 2, 8, 0.75);
    assert_combines(&square, TL_COMBINE_INTERSECTION, &square, 1, 4, 1);
    assert_combines(&square, TL_COMBINE_EXCLUSIVE_OR, &square, 0, 0, 0);
    assert_combines(&square, TL_COMBINE_DIFFERENCE, &empty, 1, 4, 1);
    assert_combines(&empty, TL_COMBINE_UNION, &empty, 0, 0, 0);
    tl_path *const all[] = {&square, &beside, &across, &within};
    for (int i = 0; i < 4; i++) tli_path_release(all[i]);
}

TEST(rounding_leaves_no_hairline_between_turned_bricks) {
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        float angle = test_random_float(&seed, 0, 7), shift = test_random_float(&seed, 0.1f, 0.9f);
        tli_affine turn = {
            {cosf(angle), sinf(angle), 0}, {-sinf(angle), cosf(angle), 0}, {0, 0, 1}, {shift, 0.3f, 0}};
        tl_path lower = {0}, upper = {0};
        add_rect(&lower, 0, 0, 1, 0.1f + 0.2f);
        add_rect(&upper, shift, 0.3f, shift + 1, 1);
        tli_path_transform(&lower, &turn);
        tli_path_transform(&upper, &turn);
        assert_combines(&lower, TL_COMBINE_UNION, &upper, 1, 8, 1);
        assert_combines(&lower, TL_COMBINE_INTERSECTION, &upper, 0, 0, 0);
        tli_path_release(&lower);
        tli_path_release(&upper);
    }
}

TEST(curves_stay_curves_and_can_be_combined_again) {
    uint64_t seed = 3;
    for (int round = 0; round < 200; round++) {
        float angle = test_random_float(&seed, 0, 7), apart = test_random_float(&seed, 0.2f, 1.9f);
        tl_vec2 center = {apart * cosf(angle), apart * sinf(angle)};
        tl_path disc = {0}, other = {0}, result = {0}, moon = {0};
        tli_path_ellipse(&disc, (tl_vec2){0, 0}, (tl_vec2){1, 1});
        tli_path_ellipse(&other, center, (tl_vec2){1, 1});
        assert_true(tl_path_combine(&result, &disc, TL_COMBINE_UNION, &other, NULL));
        assert_int_equal(count_steps(&result, TLI_PATH_LINE), 0);
        assert_in_range(count_steps(&result, TLI_PATH_CUBIC), 8, 18);
        for (size_t i = 1; i < result.count; i++) {
            tl_vec3 at =
                tli_step_point(result.steps[i - 1].to, &result.steps[i], test_random_float(&seed, 0, 1));
            assert_near(fminf(hypotf(at.x, at.y), hypotf(at.x - center.x, at.y - center.y)), 1, 2.0 / 20000);
        }
        // The union's arcs are cut elsewhere than the disc's, and must still cancel them.
        assert_true(tl_path_combine(&result, &result, TL_COMBINE_DIFFERENCE, &disc, NULL));
        assert_true(tl_path_combine(&moon, &other, TL_COMBINE_DIFFERENCE, &disc, NULL));
        assert_int_equal(count_steps(&result, TLI_PATH_MOVE), 1);
        assert_near(tli_path_length(&result), 2 * PI, 2e-3);
        assert_near(area_of(&result), area_of(&moon), 1e-4);
        tl_path *const all[] = {&disc, &other, &result, &moon};
        for (int i = 0; i < 4; i++) tli_path_release(all[i]);
    }
}

TEST(any_size_and_many_edges_work) {
    for (int power = -36; power <= 36; power += 12) {
        float size = powf(10, (float)power);
        tl_path a = {0}, b = {0};
        add_rect(&a, 0, 0, 2 * size, 2 * size);
        add_rect(&b, size, size, 3 * size, 3 * size);
        assert_true(tl_path_combine(&a, &a, TL_COMBINE_UNION, &b, NULL));
        assert_near(area_of(&a) / size / size, 7, 1e-5);
        tli_path_release(&a);
        tli_path_release(&b);
    }
    enum { POINTS = 50000 };
    tl_path gears[3] = {0};
    for (int i = 0; i < 2 * POINTS; i++) {
        float angle = 2 * PI * (float)(i % POINTS) / POINTS,
              radius = 2.5f + 0.4f * sinf((i < POINTS ? 200.0f : 301.0f) * angle);
        tl_path_line_to(&gears[i / POINTS], (tl_vec2){radius * cosf(angle), radius * sinf(angle)});
    }
    assert_true(tl_path_combine(&gears[2], &gears[0], TL_COMBINE_EXCLUSIVE_OR, &gears[1], NULL));
    assert_true(check_points(gears, TL_COMBINE_EXCLUSIVE_OR, (tl_combine_desc){0}, &(uint64_t){4}) > 10);
    for (int i = 0; i < 3; i++) tli_path_release(&gears[i]);
}

TEST(a_failure_leaves_the_result_as_it_was) {
    tl_path disc = {0}, square = {0}, spoiled = {0};
    tli_path_ellipse(&disc, (tl_vec2){0, 0}, (tl_vec2){1, 1});
    add_rect(&square, 0, 0, 2, 2);
    tl_path_move_to(&spoiled, (tl_vec2){NAN, 0});
    assert_false(tl_path_combine(&square, &disc, TL_COMBINE_UNION, &spoiled, NULL));
    assert_error(TL_ERROR_ARGUMENT, "the second path has a coordinate that is NaN");
    assert_false(tl_path_combine(&square, NULL, TL_COMBINE_UNION, &disc, NULL));
    assert_error(TL_ERROR_ARGUMENT, "the first path is NULL");
    assert_false(tl_path_combine(NULL, &disc, TL_COMBINE_UNION, &disc, NULL));
    assert_error(TL_ERROR_ARGUMENT, "the result is NULL");
    assert_false(tl_path_combine(&square, &disc, (tl_combine_op)9, &disc, NULL));
    assert_error(TL_ERROR_ARGUMENT, "unknown");
    for (long successes = 0;; successes++) {
        test_fail_allocation(successes);
        bool is_done = tl_path_combine(&square, &square, TL_COMBINE_DIFFERENCE, &disc, NULL);
        test_fail_allocation(-1);
        assert_near(area_of(&square), is_done ? 4 - PI / 4 : 4, 1e-4);
        if (is_done) break;
        assert_error(TL_ERROR_MEMORY, "");
    }
    tli_path_release(&disc);
    tli_path_release(&square);
    assert_int_equal(test_heap_now().blocks, 0);
}

TEST(drawables_combine_where_they_stand) {
    stage s = stage_new(160);
    tl_drawable group = tl_scene_add_group(s.scene);
    tl_drawable frame =
        tl_scene_add(s.scene, tl_shape, .svg = "M-2-2h4v4h-4z M-1-1h2v2h-2z", .rule = TL_FILL_EVEN_ODD);
    tl_drawable mirrored = tl_scene_add(s.scene, tl_rect, .width = 4, .height = 1);
    tl_set_scale(s.scene, mirrored, (tl_vec3){-1, 1, 1});
    tl_set_parent(s.scene, frame, group);
    tl_set_parent(s.scene, mirrored, group);
    tl_set_position(s.scene, group, (tl_vec3){1, 0, 0});
    tl_drawable bite = tl_scene_add(s.scene, tl_circle, .radius = 1, .stroke.width = 0.1f);
    tl_set_position(s.scene, bite, (tl_vec3){3, 2, 0});
    tl_drawable rest = tl_scene_add_combined(s.scene, group, TL_COMBINE_DIFFERENCE, bite, NULL);
    tl_set_visible(s.scene, group, false);
    tl_scene_remove(s.scene, bite);
    assert_near(stage_ink(&s), 14 - PI / 4, 0.02);

    assert_int_equal(tl_scene_add_combined(s.scene, rest, TL_COMBINE_UNION, bite, NULL).id, 0);
    assert_error(TL_ERROR_STALE, "tl_scene_add_combined");
    tl_path outline = {0};
    tl_scene_remove(s.scene, rest);
    assert_true(tl_get_outline(s.scene, tl_scene_add(s.scene, tl_text, .text = "Bob", .size = 3), &outline));
    assert_int_equal(count_steps(&outline, TLI_PATH_MOVE), 7);
    assert_near(area_of(&outline), stage_ink(&s), 0.03);
    tli_path_release(&outline);
    stage_free(&s);
}

TEST_MAIN(CASE(random_paths_combine_as_their_points_say),
          CASE(shared_edges_vanish_and_touching_corners_stay_apart),
          CASE(rounding_leaves_no_hairline_between_turned_bricks),
          CASE(curves_stay_curves_and_can_be_combined_again), CASE(any_size_and_many_edges_work),
          CASE(a_failure_leaves_the_result_as_it_was), CASE(drawables_combine_where_they_stand))
