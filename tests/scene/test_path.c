// Paths and SVG path data, on the CPU alone.
#include <math.h>

#include "scene/path/path.h"
#include "stage.h"

static tl_path parse(const char *data) {
    tl_path path = {0};
    assert_true(tl_path_add_svg(&path, data));
    return path;
}

static void assert_same_point(tl_vec3 a, tl_vec3 b) { assert_near(hypotf(a.x - b.x, a.y - b.y), 0, 1e-5); }

static void assert_same_path(const char *data, const char *plain) {
    tl_path a = parse(data), b = parse(plain);
    assert_int_equal(a.count, b.count);
    for (size_t i = 0; i < a.count; i++) {
        assert_int_equal(a.steps[i].verb, b.steps[i].verb);
        assert_same_point(a.steps[i].first, b.steps[i].first);
        assert_same_point(a.steps[i].second, b.steps[i].second);
        assert_same_point(a.steps[i].to, b.steps[i].to);
    }
    tli_path_release(&a);
    tli_path_release(&b);
}

TEST(every_command_means_what_its_long_form_does) {
    assert_same_path("m1 2 3 4 l1 1 h2 v-3 H0 V1 z l1 1", "M1 2 L4 6 L5 7 L7 7 L7 4 L0 4 L0 1 Z M1 2 L2 3");
    assert_same_path("M1 1 c1 0 2 1 2 2 s1 2 2 2 S9 9 8 8", "M1 1 C2 1 3 2 3 3 C3 4 4 5 5 5 C6 5 9 9 8 8");
    assert_same_path("M0 0 q3 3 6 0 t6 0 T18 0", "M0 0 C2 2 4 2 6 0 Q9 -3 12 0 Q15 3 18 0");
    assert_same_path("M0 0 L3 0 T6 3 S7 7 9 9", "M0 0 L3 0 Q3 0 6 3 C6 3 7 7 9 9");
    assert_same_path("M0 0 A0 5 0 0 0 3 4 a1 1 0 0 0 0 0", "M0 0 L3 4");
}

TEST(data_as_tools_write_it_reads_the_same) {
    assert_same_path("M.5.5-1-2e-1+3,4E0", "M 0.5 0.5 L -1 -0.2 L 3 4");
    assert_same_path("M0 0a1 1 0 011 1", "M 0 0 A 1 1 0 0 1 1 1");
    assert_same_path("\xEF\xBB\xBF\r\n\tM 1,2\r\n\tL 3 , 4\r\n", "M1 2L3 4");
}

TEST(arcs_take_the_side_and_size_that_their_flags_say) {
    const struct {
        const char *data;
        double length, top;
    } arcs[] = {
        {"M0 0A1 1 0 0 1 1 1", M_PI / 2, 0},  {"M0 0A1 1 0 1 1 1 1", 1.5 * M_PI, 1},
        {"M0 0A1 1 0 0 1 4 0", 2 * M_PI, 2},  {"M0 0A1 1 0 0 0 4 0", 2 * M_PI, 0},
        {"M0 0A2 1 90 0 1 2 0", 4.844224, 2},
    };
    for (size_t i = 0; i < sizeof arcs / sizeof *arcs; i++) {
        tl_path path = parse(arcs[i].data);
        tl_vec3 min, max;
        assert_true(tli_path_bounds(&path, &min, &max));
        assert_near(tli_path_length(&path), arcs[i].length, 1e-3);
        assert_near(max.y, arcs[i].top, 1e-4);
        tli_path_release(&path);
    }
}

TEST(malformed_data_gives_its_offset_and_adds_nothing) {
    const char *const cases[][2] = {
        {"L1 1", "offset 0: expected M"},
        {"M1", "offset 2: expected a number"},
        {"M0 0 X", "offset 5: expected a command"},
        {"M0 0A1 1 0 2 0 1 1", "offset 11: expected an arc flag"},
        {"M0 0L1 1,", "offset 9: expected a number"},
        {"M1e99 0", "offset 1: the number is beyond"},
        {"M0 0L nan 1", "offset 6: expected a number"},
    };
    tl_path path = parse("M0 0L1 1");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(tl_path_add_svg(&path, cases[i][0]));
        assert_error(TL_ERROR_FORMAT, cases[i][1]);
        assert_int_equal(path.count, 2);
    }
    tli_path_release(&path);
}

TEST(trimming_and_flattening_go_by_arc_length) {
    tl_path circle = {0}, part = {0};
    tl_path_arc(&circle, (tl_vec2){0, 0}, 2, 0, 7);
    tli_path_trim(&part, &circle, 1, 5);
    assert_near(tli_path_length(&part), 4, 1e-3);
    tli_flat_path flat = {0};
    assert_true(tli_path_flatten(&part, 1e-4f, &flat));
    tl_vec3 point = tli_flat_point_at(&flat, 2);
    assert_near(atan2f(point.y, point.x), 1.5, 1e-3);
    assert_near(hypotf(point.x, point.y), 2, 2e-4);
    tli_flat_release(&flat);
    tli_path_release(&part);
    tli_path_release(&circle);
}

TEST(a_spoiled_path_stays_so_until_it_is_cleared) {
    tl_path *path = tl_path_new();
    tl_path_line_to(path, (tl_vec2){NAN, 0});
    tl_path_line_to(path, (tl_vec2){1, 0});
    assert_int_equal(path->fault, TLI_PATH_NOT_FINITE);
    tl_path_clear(path);
    tl_path_quad_to(path, (tl_vec2){0, 0}, (tl_vec2){3, 4});
    assert_near(tli_path_length(path), 5, 1e-5);
    tl_path_free(path);
    tl_path_arc(NULL, (tl_vec2){0, 0}, 1, 0, 1);
}

TEST_MAIN(CASE(every_command_means_what_its_long_form_does), CASE(data_as_tools_write_it_reads_the_same),
          CASE(arcs_take_the_side_and_size_that_their_flags_say),
          CASE(malformed_data_gives_its_offset_and_adds_nothing),
          CASE(trimming_and_flattening_go_by_arc_length), CASE(a_spoiled_path_stays_so_until_it_is_cleared))
