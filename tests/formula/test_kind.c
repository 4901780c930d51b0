// The kind in a scene: its box, its pixels, its fonts and its parts.
#include "setting.h"
#include "support/gpu_app.h"

#include "scene/scene.h"

typedef struct {
    gpu_app app;
    tl_scene *scene;
} Stage;

// A unit is 10 pixels.
static Stage stage_new(void) {
    if (tli_default_math_font().size == 0) skip();
    tl_app *app =
        tl_app_new(&(tl_app_desc){.headless = true, .width = 80, .height = 80, .handle_errors = true});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    Stage stage = {.app = gpu_app_start(app)};
    stage.scene = tl_get_resource(app, tl_scene);
    return stage;
}

static tl_drawable add(const Stage *stage, const char *tex) {
    return tl_scene_add(stage->scene, tl_math, .tex = tex, .size = 1, .anchor = {-1, -1});
}

// How many primitives a part has.
static size_t count_drawn(const Stage *stage, tl_drawable part) {
    tli_sketch sketch = {0};
    assert_true(tli_scene_sketch(stage->scene, part, &sketch));
    size_t count = sketch.count;
    tli_sketch_release(&sketch);
    return count;
}

static size_t count_named(const Stage *stage, const char *tex, const char *name) {
    tl_drawable part = tl_part(stage->scene, add(stage, tex), name);
    tl_clear_error();
    return tl_scene_has(stage->scene, part) ? count_drawn(stage, part) : 0;
}

TEST(its_box_is_centred_or_anchored) {
    Stage s = stage_new();
    const char *tex = "\\rule[-1em]{4em}{3em}";
    tl_metrics centred = tl_measure(s.scene, tl_math, .tex = tex);
    assert_close(centred.box.min.x, -2 * 0.4);
    assert_close(centred.box.max.y, 1.5 * 0.4);
    assert_close(centred.baseline, -0.5 * 0.4);
    assert_close(centred.ink.max.y, centred.box.max.y);
    tl_metrics anchored = tl_measure(s.scene, tl_math, .tex = tex, .size = 2, .anchor = {-1, 1});
    assert_close(anchored.box.min.x, 0);
    assert_close(anchored.ink.max.x, 8);
    assert_close(anchored.baseline, -4);
    assert_close(tl_measure(s.scene, tl_math, .tex = "\\sum", .size = 1, .in_line = true).box.max.y, 0.5);
    assert_close(tl_measure(s.scene, tl_math, .tex = "$\\sum$", .size = 1).box.max.y, 0.7);
    gpu_app_free(&s.app);
}

TEST(it_draws_in_its_colors) {
    Stage s = stage_new();
    tl_scene_set_background(s.scene, tl_rgb(0));
    tl_scene_add(s.scene, tl_math, .tex = "\\rule{1em}{1em}\\color{red}\\blacksquare", .size = 3,
                 .color = tl_rgb(0x00FF00));
    gpu_app_tick(&s.app);
    test_image image = gpu_app_pixels(&s.app);
    assert_pixel(image, 25, 45, 0x00FF00FF);
    assert_pixel(image, 55, 47, 0xFF0000FF);
    assert_pixel(image, 40, 10, 0x000000FF);
    gpu_app_free(&s.app);
}

TEST(a_long_symbol_has_even_edges_where_its_pieces_meet) {
    Stage s = stage_new();
    tl_scene_add(s.scene, tl_math, .tex = "\\left\\|\\rule[-3em]{0em}{6.5em}\\right.", .size = 2.1f);
    gpu_app_tick(&s.app);
    test_image image = gpu_app_pixels(&s.app);
    int soft_edges = 0;
    for (uint32_t x = 0; x < image.width; x++) {
        uint32_t top = test_pixel(image, x, 0);
        soft_edges += top != 0x000000FF && top != 0xFFFFFFFF;
        for (uint32_t y = 1; y < image.height; y++) assert_pixel_near(image, x, y, top, 2);
    }
    assert_true(soft_edges > 0);
    gpu_app_free(&s.app);
}

TEST(a_typed_radical_is_centred_like_a_plus) {
    Stage s = stage_new();
    tl_drawable formula = add(&s, "\xE2\x88\x9A+");
    assert_close(tl_get_position(s.scene, tl_part_at(s.scene, formula, TL_UNIT_LETTER, 0)).y,
                 tl_get_position(s.scene, tl_part(s.scene, formula, "+")).y);
    gpu_app_free(&s.app);
}

TEST(bad_source_is_an_error) {
    Stage s = stage_new();
    tl_measure(s.scene, tl_math, .tex = "\\fraq12");
    assert_error(TL_ERROR_FORMAT, "unknown \\fraq; did you mean \\frac?");
    tl_measure(s.scene, tl_math, .tex = "x", .size = -1);
    assert_error(TL_ERROR_ARGUMENT, "size");
    tl_measure(s.scene, tl_math, .tex = "\\text{\xD7\x90\xD7\x91}");
    assert_error(TL_ERROR_FORMAT, "runs right to left");
    assert_int_equal(count_drawn(&s, add(&s, NULL)) + count_drawn(&s, add(&s, " % nothing")), 0);
    gpu_app_free(&s.app);
}

TEST(another_font_can_be_given) {
    if (!strstr(OTHER_MATH_FONT, ".ttf")) skip();
    Stage s = stage_new();
    tl_font other = tl_font_add(s.app.assets, NULL, &(tl_font_desc){.path = OTHER_MATH_FONT});
    tl_font plain = tl_font_add(s.app.assets, NULL, &(tl_font_desc){.path = PLAIN_FONT});
    gpu_app_tick(&s.app);
    hb_font_t *tables = tli_font_face(s.app.assets, other)->font;
    double axis = hb_ot_math_get_constant(tables, HB_OT_MATH_CONSTANT_AXIS_HEIGHT) /
                  (double)hb_face_get_upem(hb_font_get_face(tables));
    assert_true(axis > 0.26); // so not the default's
    tl_metrics metrics = tl_measure(s.scene, tl_math, .tex = "\\left(\\vcenter{\\rule{1em}{9em}}\\right.",
                                    .size = 1, .font = other);
    assert_close(metrics.baseline, -axis);
    tl_measure(s.scene, tl_math, .tex = "x", .font = plain);
    assert_error(TL_ERROR_FORMAT, "no MATH table");
    gpu_app_free(&s.app);
}

TEST(parts_are_whole_tokens) {
    static const struct {
        const char *tex, *name;
        size_t drawn;
    } CASES[] = {
        {"\\exp x+x", "x", 2},
        {"\\exp x", "\\exp", 3},
        {"(x - 1)^2", "x-1", 3},
        {"x^{2}+x^3", "x^2", 2},
        {"x^2+x^3", "x^{2}", 2},
        {"\\frac{a+b}{c}", "\\frac", 1},
        {"\\frac{a+b}{c}", "\\frac{a+b}{c}", 5},
        {"{a\\over b}", "\\over", 1},
        {"\\sqrt{x}", "\\sqrt", 2},
        {"\\hat x", "\\hat", 1},
        {"12.5+2+1", "2", 1},
        {"12.5+2", "12.5", 4},
        {"x^12+\\frac12", "2", 2},
        {"\\text{if it is}", "it", 2},
        {"\\text{if it is}", "i", 0},
        {"\\left(\\rule{1em}{9em}\\right)", "(", 1},
        {"\\begin{matrix}x\\end{matrix}\\label{x}\\color{red}r", "x", 1},
        {"\\begin{pmatrix}x\\end{pmatrix}", "\\begin{pmatrix} x \\end{pmatrix}", 3},
        {"\\def\\sq#1{#1^{2n}}\\sq y+n", "\\sq", 2},
        {"\\def\\sq#1{#1^{2n}}\\sq y+n", "y", 1},
        {"\\def\\sq#1{#1^{2n}}\\sq y+n", "n", 1},
        {"\\left(x\\right)+y", "(x)", 3},
        {"a\\,b+c", "a b", 2},
        {"\\sin h+\\sinh x", "\\sinh", 4},
        {"\\mathbf{v}+v", "\\mathbf v", 1},
    };
    Stage s = stage_new();
    for (size_t i = 0; i < TLI_COUNT(CASES); i++) {
        size_t drawn = count_named(&s, CASES[i].tex, CASES[i].name);
        if (drawn != CASES[i].drawn) fail_msg("%s in %s draws %zu", CASES[i].name, CASES[i].tex, drawn);
    }
    gpu_app_free(&s.app);
}

TEST(letters_come_in_the_order_of_the_source) {
    Stage s = stage_new();
    tl_drawable formula = add(&s, "\\left({a\\over\\rule{1em}{9em}}\\right)\\sqrt x");
    assert_int_equal(tl_part_count(s.scene, formula, TL_UNIT_LETTER), 7);
    static const char *const NAMES[] = {"(", "a", "\\over", "\\rule", ")", "\\sqrt", "x"};
    for (size_t i = 0; i < TLI_COUNT(NAMES); i++) {
        tl_bounds letter = tl_get_bounds(s.scene, tl_part_at(s.scene, formula, TL_UNIT_LETTER, i));
        tl_bounds named = tl_get_bounds(s.scene, tl_part(s.scene, formula, NAMES[i]));
        assert_close(letter.min.x, named.min.x);
        assert_close(letter.max.y, named.max.y);
    }
    gpu_app_free(&s.app);
}

TEST(matrices_have_cells_and_alignments_lines) {
    Stage s = stage_new();
    tl_drawable matrix = add(&s, "A=\\begin{pmatrix}&bb&\\matrix{1&2&3}\\\\dddd&&f\\\\\\end{pmatrix}x");
    assert_int_equal(tl_part_count(s.scene, matrix, TL_UNIT_ROW), 2);
    assert_int_equal(tl_part_count(s.scene, matrix, TL_UNIT_CELL), 6);
    static const size_t DRAWN[] = {0, 2, 3, 4, 0, 1};
    for (size_t i = 0; i < TLI_COUNT(DRAWN); i++)
        assert_int_equal(count_drawn(&s, tl_part_cell(s.scene, matrix, i / 3, i % 3)), DRAWN[i]);
    assert_int_equal(count_drawn(&s, tl_part_at(s.scene, matrix, TL_UNIT_ROW, 0)), 5);

    tl_drawable lines = add(&s, "\\begin{aligned}a&=b\\\\&=cc\\end{aligned}");
    assert_int_equal(tl_part_count(s.scene, lines, TL_UNIT_LINE), 2);
    assert_int_equal(count_drawn(&s, tl_part_cell(s.scene, lines, 1, 1)), 3);
    tl_drawable both = add(&s, "x\\\\y=\\pmatrix{1\\cr22\\cr3}");
    assert_int_equal(count_drawn(&s, tl_part_at(s.scene, both, TL_UNIT_LINE, 1)), 8);
    assert_int_equal(count_drawn(&s, tl_part_cell(s.scene, both, 1, 0)), 2);
    tl_drawable second = tl_part(s.scene, add(&s, "\\pmatrix{1&2}+\\pmatrix{33&444}"), "\\pmatrix{33&444}");
    assert_int_equal(count_drawn(&s, tl_part_cell(s.scene, second, 0, 1)), 3);
    gpu_app_free(&s.app);
}

TEST_MAIN(CASE(its_box_is_centred_or_anchored), CASE(it_draws_in_its_colors),
          CASE(a_long_symbol_has_even_edges_where_its_pieces_meet),
          CASE(a_typed_radical_is_centred_like_a_plus), CASE(bad_source_is_an_error),
          CASE(another_font_can_be_given), CASE(parts_are_whole_tokens),
          CASE(letters_come_in_the_order_of_the_source), CASE(matrices_have_cells_and_alignments_lines))
