// Spans and typefaces.
#include <math.h>

#include "base/array.h"
#include "ink.h"

#define SPANS(...) TL_SLICE((tl_span[]){__VA_ARGS__})

// One letter for each mark: r, g or b for that colour, and else a dot.
static const char *colors_of(ink text) {
    static char letters[MAX_MARKS + 1];
    for (size_t i = 0; i < text.count; i++) {
        tl_color color = text.marks[i].color;
        letters[i] = (char)(same_color(color, RED)     ? 'r'
                            : same_color(color, GREEN) ? 'g'
                            : same_color(color, BLUE)  ? 'b'
                                                       : '.');
    }
    letters[text.count] = '\0';
    return letters;
}

TEST(words_and_ranges_are_coloured_and_later_spans_win) {
    stage s = stage_new(16);
    ink text = INK(s.scene, tl_text, .text = "x exp \u00E9x x, xs", .color = BLUE,
                   .spans = SPANS({.start = 2, .end = 12, .color = GREEN}, {.words = "x", .color = RED},
                                  {.words = "absent", .color = RED}, {.start = 0, .end = 5, .size = 1}));
    assert_string_equal(colors_of(text), "rgggggrgbb");
    assert_true(text.marks[0].scale == 1 && text.marks[4].scale == 0.4f);
    text = INK(s.scene, tl_text, .text = "a co\u00ADop b", .spans = SPANS({.words = "coop b", .color = RED}));
    assert_string_equal(colors_of(text), ".rrrrr");
    stage_free(&s);
}

TEST(colour_keeps_kerning_and_joining) {
    stage s = stage_new(16);
    const char *const texts[] = {"AVAVAV", "\u0628\u064A\u062A"};
    for (size_t i = 0; i < TLI_COUNT(texts); i++)
        assert_same_layout(
            INK(s.scene, tl_text, .text = texts[i], .spans = SPANS({.start = 2, .end = 4, .color = RED})),
            INK(s.scene, tl_text, .text = texts[i]));
    ink bold_middle =
        INK(s.scene, tl_text, .text = texts[1], .spans = SPANS({.start = 2, .end = 4, .typeface = TL_BOLD}));
    assert_true(bold_middle.marks[1].outline ==
                INK(s.scene, tl_text, .text = texts[1], .typeface = TL_BOLD).marks[1].outline);
    stage_free(&s);
}

TEST(a_ligature_gives_way_only_to_a_span_that_cuts_it) {
    stage s = stage_new(16);
    ink cut = INK(s.scene, tl_text, .text = "fin", .spans = SPANS({.start = 1, .end = 2, .color = RED}));
    assert_string_equal(colors_of(cut), ".r.");
    ink whole = INK(s.scene, tl_text, .text = "fin", .spans = SPANS({.end = 2, .color = RED}));
    assert_string_equal(colors_of(whole), "r.");
    stage_free(&s);
}

TEST(a_line_is_as_tall_as_its_tallest_span) {
    stage s = stage_new(16);
    float line = box_height(tl_measure(s.scene, tl_text, .text = "a", .size = 1).box);
    ink text =
        INK(s.scene, tl_text, .text = "a\nb c\nd", .size = 1, .spans = SPANS({.words = "c", .size = 3}));
    assert_near(box_height(text.metrics.box), 5 * line, 1e-5);
    assert_near(text.marks[1].at.y, text.marks[2].at.y, 0);
    assert_near(text.marks[0].at.y - text.marks[3].at.y, 4 * line, 1e-5);
    text = INK(s.scene, tl_text, .text = "a b", .spans = SPANS({.words = "b", .size = 3}));
    assert_near(text.metrics.baseline, text.marks[0].at.y, 1e-6);
    stage_free(&s);
}

TEST(an_underline_follows_its_words_over_lines_and_directions) {
    stage s = stage_new(16);
    tl_span span = {.words = "bb cc", .color = RED, .underline = true};
    float word = box_width(tl_measure(s.scene, tl_text, .text = "bb").box);
    ink text = INK(s.scene, tl_text, .text = "a bb cc", .width = 1, .spans = TL_SLICE_OF(&span, 1));
    assert_string_equal(colors_of(text), ".rrrrrr");
    mark line = text.marks[3];
    assert_true(line.outline == 0 && line.at.y < text.marks[1].at.y && text.marks[6].outline == 0);
    assert_near(line.at.x - line.half_size.x, text.marks[1].at.x, 1e-5);
    assert_near(2 * line.half_size.x, word, 1e-5);
    // The other Hebrew word comes between its two halves.
    span.words = "a \u05D0";
    assert_int_equal(INK(s.scene, tl_text, .text = "a \u05D0 \u05D1", .spans = TL_SLICE_OF(&span, 1)).count,
                     5);
    stage_free(&s);
}

TEST(typefaces_differ_and_fonts_come_before_them) {
    stage s = stage_new(16);
    const tl_typeface *const typefaces[] = {TL_REGULAR, TL_BOLD, TL_ITALIC, TL_BOLD_ITALIC, TL_MONOSPACE};
    tl_font serif = ready_font(&s, NULL, SERIF_FONT);
    uint64_t outlines[TLI_COUNT(typefaces)];
    for (size_t i = 0; i < TLI_COUNT(typefaces); i++) {
        ink own = INK(s.scene, tl_text, .text = "g", .typeface = typefaces[i]);
        outlines[i] = own.marks[0].outline;
        for (size_t k = 0; k < i; k++) assert_true(outlines[k] != outlines[i]);
        ink spanned = INK(s.scene, tl_text, .text = "g", .fonts = {serif},
                          .spans = SPANS({.end = 1, .typeface = typefaces[i]}));
        assert_true(spanned.marks[0].outline == outlines[i]);
    }
    ink in_serif = INK(s.scene, tl_text, .text = "g", .fonts = {serif}, .typeface = TL_BOLD);
    assert_same_layout(in_serif, INK(s.scene, tl_text, .text = "g", .fonts = {serif}));
    assert_true(
        INK(s.scene, tl_text, .text = "g", .spans = SPANS({.end = 1, .font = serif})).marks[0].outline ==
        in_serif.marks[0].outline);
    // The oblique face has no Arabic.
    assert_same_layout(INK(s.scene, tl_text, .text = "\u0628", .typeface = TL_ITALIC),
                       INK(s.scene, tl_text, .text = "\u0628"));
    stage_free(&s);
}

TEST(spans_are_copied_and_wait_for_their_fonts) {
    stage s = stage_new(80);
    char words[] = "H";
    tl_font serif = tl_font_add(s.app.assets, NULL, &(tl_font_desc){.path = SERIF_FONT});
    tl_span span = {.words = words, .color = BLUE, .font = serif};
    tl_drawable text = tl_scene_add(s.scene, tl_text, .text = "H", .size = 6, .spans = TL_SLICE_OF(&span, 1));
    words[0] = 'x';
    span.color = RED;
    assert_int_equal(brightest_red(stage_draw(&s)), 0);
    tl_scene_edit(s.scene, text, tl_text, text, "H I");
    assert_int_equal(brightest_red(stage_draw(&s)), 255);
    assert_int_equal(test_log_problems(), 0);
    stage_free(&s);
}

TEST(bad_spans_are_refused) {
    stage s = stage_new(16);
    const struct {
        tl_span span;
        const char *cause;
    } cases[] = {
        {{.start = 1, .end = 9}, "span 0, from 1 to 9 of the text's 4 bytes, reaches past the end"},
        {{.start = 3, .end = 1}, "ends before it starts"},
        {{.end = 2}, "cuts a character in two"},
        {{.words = "a", .end = 1}, "give either words"},
        {{.words = "\xFF"}, "not UTF-8"},
        {{.end = 1, .size = NAN}, "size"},
    };
    for (size_t i = 0; i < TLI_COUNT(cases); i++)
        assert_refused(s.scene, TL_ERROR_ARGUMENT, cases[i].cause, tl_text, .text = "a\u00E9b",
                       .spans = TL_SLICE_OF(&cases[i].span, 1));
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "slice of tl_span", tl_text, .text = "a",
                   .spans = TL_SLICE(cases));
    stage_free(&s);
}

TEST_MAIN(CASE(words_and_ranges_are_coloured_and_later_spans_win), CASE(colour_keeps_kerning_and_joining),
          CASE(a_ligature_gives_way_only_to_a_span_that_cuts_it), CASE(a_line_is_as_tall_as_its_tallest_span),
          CASE(an_underline_follows_its_words_over_lines_and_directions),
          CASE(typefaces_differ_and_fonts_come_before_them), CASE(spans_are_copied_and_wait_for_their_fonts),
          CASE(bad_spans_are_refused))
