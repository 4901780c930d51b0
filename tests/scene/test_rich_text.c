// Markup, and mathematics in a line.
#include <stdlib.h>

#include <talus/formula.h>

#include "base/array.h"
#include "ink.h"

TEST(tags_are_spans) {
    stage s = stage_new(16);
    tl_font serif = ready_font(&s, "old style", SERIF_FONT);
    const tl_span spans[] = {
        {.words = "b", .typeface = TL_BOLD},   {.words = "c", .typeface = TL_BOLD_ITALIC},
        {.words = "d", .typeface = TL_ITALIC}, {.words = "e", .typeface = TL_MONOSPACE, .underline = true},
        {.words = "f", .size = 0.8f},          {.words = "g", .size = 1.2f, .font = serif},
    };
    assert_same_layout(INK(s.scene, tl_rich_text,
                           .text = "a <b>b</b> <b><i>c</i></b> <i>d</i> <u><tt>e</tt></u> <size=2>f</size> "
                                   "<size=2><size=1.5><font=old style>g</font></size></size>"),
                       INK(s.scene, tl_text, .text = "a b c d e f g", .spans = TL_SLICE(spans)));
    assert_same_layout(INK(s.scene, tl_rich_text, .text = "<i>a</i>", .typeface = TL_BOLD),
                       INK(s.scene, tl_text, .text = "a", .typeface = TL_BOLD_ITALIC));
    ink colored = INK(s.scene, tl_rich_text, .text = "A<color=#FF0000>V<color=#0000ff00>A</color>V</color>A");
    assert_same_layout(colored, INK(s.scene, tl_text, .text = "AVAVA"));
    assert_true(same_color(colored.marks[3].color, RED) && same_color(colored.marks[4].color, WHITE));
    assert_true(same_color(colored.marks[2].color, (tl_color){0, 0, 1, 0}));
    stage_free(&s);
}

TEST(what_is_no_markup_stays_as_it_is) {
    stage s = stage_new(16);
    assert_same_layout(INK(s.scene, tl_rich_text, .text = "a < b, a<b and c>d <3 </ \\<b\\> \\$5 \\\\ \\n\\"),
                       INK(s.scene, tl_text, .text = "a < b, a<b and c>d <3 </ <b> $5 \\ \\n\\"));
    assert_int_equal(INK(s.scene, tl_text, .text = "<b>$x$").count, 6);
    assert_int_equal(INK(s.scene, tl_rich_text, .text = "<b></b>").count, 0);
    stage_free(&s);
}

TEST(bad_markup_is_refused_with_its_place_and_mend) {
    stage s = stage_new(16);
    const char *const cases[][2] = {
        {"a <b>b", "at offset 2, <b> is never closed; add </b>"},
        {"a</i>", "at offset 1, </i> closes nothing"},
        {"<b><i>a</b></i>", "</b> comes while the <i> at offset 3 is open; put </i> first"},
        {"vector<int>",
         "at offset 6, <int> is an unknown tag; use b, i, u, tt, color, size or font, or write \\<"},
        {"<color=red>a</color>", "\"red\" is no color; write it as in <color=#"},
        {"<size=0>a</size>", "\"0\" is no size"},
        {"<size>a</size>", "<size> needs a value"},
        {"<b=1>a</b>", "<b> takes no value"},
        {"<font=serif>a</font>", "no font is named \"serif\""},
        {"costs $5", "at offset 6, $ starts a formula that never ends; add another, or write \\$"},
        {"$$x$$", "put one $ on each side"},
        {"so $\\fraq12$", "\\frac"},
    };
    for (size_t i = 0; i < TLI_COUNT(cases); i++)
        assert_refused(s.scene, TL_ERROR_FORMAT, cases[i][1], tl_rich_text, .text = cases[i][0]);
    char *deep = repeated("<b>", 33);
    assert_refused(s.scene, TL_ERROR_LIMIT, "nest over 32", tl_rich_text, .text = deep);
    free(deep);
    stage_free(&s);
}

TEST(a_formula_stands_on_the_baseline_in_the_look_around_it) {
    stage s = stage_new(16);
    ink text = INK(s.scene, tl_rich_text, .text = "a<color=#FF0000><size=2>$x$</size></color>b");
    ink formula = INK(s.scene, tl_math, .tex = "x", .size = 0.8f, .in_line = true);
    assert_true(text.marks[1].outline == formula.marks[0].outline && same_color(text.marks[1].color, RED));
    assert_near(text.marks[1].scale, formula.marks[0].scale, 1e-6);
    assert_near(text.marks[1].at.y, text.marks[0].at.y, 1e-6);
    assert_near(box_width(text.metrics.box),
                box_width(formula.metrics.box) + box_width(tl_measure(s.scene, tl_text, .text = "ab").box),
                1e-5);
    stage_free(&s);
}

TEST(a_formula_wraps_as_a_word_and_heightens_its_line) {
    stage s = stage_new(16);
    const char *lines = "one two\n($a + b + c$)\nthree";
    float width = box_width(tl_measure(s.scene, tl_rich_text, .text = lines).box);
    assert_same_layout(INK(s.scene, tl_rich_text, .text = "one two ($a + b + c$) three", .width = width),
                       INK(s.scene, tl_rich_text, .text = lines));
    float plain = box_height(tl_measure(s.scene, tl_text, .text = "a").box);
    float tall = box_height(
        tl_measure(s.scene, tl_math, .tex = "\\dfrac{a^2}{b_2}", .size = 0.4f, .in_line = true).box);
    assert_near(box_height(tl_measure(s.scene, tl_rich_text, .text = "a\n$\\dfrac{a^2}{b_2}$\nb").box),
                2 * plain + tall, 1e-5);
    stage_free(&s);
}

TEST(a_formula_keeps_its_own_direction_in_hebrew) {
    stage s = stage_new(16);
    ink text = INK(s.scene, tl_rich_text, .text = "\u05D0 $xy$ <b>\u05D1</b>");
    const mark *marks = text.marks;
    assert_true(marks[3].at.x < marks[1].at.x && marks[1].at.x < marks[2].at.x &&
                marks[2].at.x < marks[0].at.x);
    stage_free(&s);
}

TEST(parts_and_spans_see_through_the_markup) {
    stage s = stage_new(16);
    const tl_span spans[] = {{.words = "square of", .color = RED}};
    tl_rich_text rich = {.text = "<b>sq</b>uare of $x + 1$.", .spans = TL_SLICE(spans)};
    assert_true(same_color(ink_of_state(s.scene, TL_KIND_OF(tl_rich_text), &rich).marks[0].color, RED));
    tl_drawable text = tl_scene_add_raw(s.scene, TL_KIND_OF(tl_rich_text), &rich);
    assert_int_equal(tl_part_count(s.scene, text, TL_UNIT_WORD), 3);
    assert_int_equal(tl_part_count(s.scene, text, TL_UNIT_LETTER), 12);
    assert_int_equal(tl_part_count(s.scene, text, TL_UNIT_LINE), 1);
    const char *const there[] = {"square", "x + 1", "of x", "1."};
    for (size_t i = 0; i < TLI_COUNT(there); i++) assert_true(tl_part(s.scene, text, there[i]).id != 0);
    assert_true(tl_part(s.scene, text, "b").id == 0 && tl_part(s.scene, text, "*").id == 0);
    stage_free(&s);
}

TEST(the_longest_markup_is_drawn) {
    stage s = stage_new(16);
    char *text = repeated("<b>a</b> $x^2$ \u05D0\u05D1 ", 5000);
    assert_int_equal(INK(s.scene, tl_rich_text, .text = text, .width = 6).count, 25000);
    free(text);
    stage_free(&s);
}

TEST(a_failed_allocation_is_an_error) {
    assert_survives_failed_allocations(tl_rich_text, .text = "a <b>b</b> \u05D0 $x^2$ c", .width = 1);
}

TEST(an_underline_goes_with_its_letter) {
    stage s = stage_new(80);
    tl_drawable text = tl_scene_add(s.scene, tl_rich_text, .text = "<u>ab</u>", .size = 3);
    tl_set_visible(s.scene, tl_part(s.scene, text, "ab"), false);
    assert_near(stage_ink(&s), 0, 0);
    stage_free(&s);
}

TEST_MAIN(CASE(tags_are_spans), CASE(what_is_no_markup_stays_as_it_is),
          CASE(bad_markup_is_refused_with_its_place_and_mend),
          CASE(a_formula_stands_on_the_baseline_in_the_look_around_it),
          CASE(a_formula_wraps_as_a_word_and_heightens_its_line),
          CASE(a_formula_keeps_its_own_direction_in_hebrew), CASE(parts_and_spans_see_through_the_markup),
          CASE(the_longest_markup_is_drawn), CASE(a_failed_allocation_is_an_error),
          CASE(an_underline_goes_with_its_letter))
