// Wrapping, tab stops, reading order and the parts of a text.
#include <stdlib.h>

#include "base/array.h"
#include "base/utf8.h"
#include "ink.h"

#define ALEF "\u05D0"
#define BET "\u05D1"
#define GIMEL "\u05D2"
#define SHY "\u00AD"
#define FLAG "\U0001F1EF\U0001F1F5"
#define RLM "\u200F"

static float width_of(tl_scene *scene, const char *text) {
    return box_width(tl_measure(scene, tl_text, .text = text).box);
}

// In just the width that it needs, `text` wraps as `lines` has it.
#define assert_wraps(scene, source, lines)                                                   \
    assert_same_layout(INK(scene, tl_text, .text = source, .width = width_of(scene, lines)), \
                       INK(scene, tl_text, .text = lines))

TEST(lines_break_where_unicode_allows) {
    stage s = stage_new(16);
    assert_wraps(s.scene, "one two three four", "one two\nthree\nfour");
    assert_wraps(s.scene, "a well-known fact", "a well-\nknown\nfact");
    assert_wraps(s.scene, "it is 10\u00A0km", "it is\n10\u00A0km");
    assert_same_layout(INK(s.scene, tl_text, .text = "mm (m) !", .width = width_of(s.scene, "mm (m)")),
                       INK(s.scene, tl_text, .text = "mm\n(m) !"));
    assert_wraps(s.scene, "\u4E00\u4E8C\u4E09\u3002\u56DB", "\u4E00\u4E8C\n\u4E09\u3002\n\u56DB");
    assert_wraps(s.scene, "one two\r\n\r\nsix ten", "one\ntwo\n\nsix\nten");
    stage_free(&s);
}

TEST(spaces_hang_and_soft_hyphens_show_only_at_a_break) {
    stage s = stage_new(16);
    assert_wraps(s.scene, "one      two    ", "one\ntwo");
    assert_wraps(s.scene, "  one two", "  one\ntwo");
    assert_wraps(s.scene, "hy" SHY "phen" SHY "ation", "hyphen-\nation");
    assert_wraps(s.scene, "mm m" SHY "mm", "mm\nmmm");
    // "mm m" would fit, but not with its hyphen.
    assert_same_layout(INK(s.scene, tl_text, .text = "mm m" SHY "m", .width = width_of(s.scene, "mm m")),
                       INK(s.scene, tl_text, .text = "mm\nmm"));
    stage_free(&s);
}

TEST(a_long_word_breaks_between_clusters) {
    stage s = stage_new(16);
    assert_wraps(s.scene, "a mmmmm b", "a\nmmm\nmm b");
    assert_same_layout(INK(s.scene, tl_text, .text = "q\u0323\u0307W" SHY, .width = 0.001f),
                       INK(s.scene, tl_text, .text = "q\u0323\u0307\nW"));
    stage_free(&s);
}

TEST(every_character_can_be_wrapped) {
    stage s = stage_new(16);
    assert_wraps(s.scene, FLAG FLAG FLAG, FLAG "\n" FLAG "\n" FLAG);
    enum { BATCH = 0x1000, LAST_IN_USE = 0x1FFFF };
    static char text[5 * BATCH + 1];
    for (uint32_t first = 1; first < LAST_IN_USE; first += BATCH) {
        size_t size = 0;
        for (uint32_t c = first; c < first + BATCH; c++) {
            size += tli_utf8_encode(c, text + size);
            text[size++] = 'i'; // or a block of marks would be one cluster
        }
        text[size] = '\0';
        assert_near(box_width(tl_measure(s.scene, tl_text, .text = text, .width = 9).box), 8.5, 0.501);
    }
    stage_free(&s);
}

TEST(no_line_is_wider_than_asked_and_no_glyph_is_lost) {
    stage s = stage_new(16);
    const char *text = "AVAST, To-day's \u0628\u064A\u062A (" ALEF BET " 12) WAVY\u2014Y.T. r, T Type/Yo";
    size_t glyphs = INK(s.scene, tl_text, .text = text).count;
    for (int step = 0; step < 300; step++) {
        float width = 0.45f + 0.013f * (float)step;
        ink wrapped = INK(s.scene, tl_text, .text = text, .width = width);
        assert_true(box_width(wrapped.metrics.box) <= width * 1.0001f);
        assert_int_equal(wrapped.count, glyphs);
    }
    stage_free(&s);
}

TEST(direction_is_the_paragraphs_and_order_each_lines) {
    stage s = stage_new(16);
    // Alone, the second line would run from left to right.
    assert_wraps(s.scene, ALEF BET GIMEL " abc de!", ALEF BET GIMEL " abc\n" RLM "de!");
    assert_wraps(s.scene, "abc " ALEF BET " " GIMEL ALEF "!", "abc " ALEF BET "\n\u200E" GIMEL ALEF "!");
    ink overridden = INK(s.scene, tl_text, .text = "a\xE2\x80\xAExy\xE2\x80\xACz");
    assert_true(overridden.marks[2].at.x < overridden.marks[1].at.x);
    stage_free(&s);
}

TEST(glyphs_come_in_reading_order) {
    stage s = stage_new(16);
    const char *const letters[] = {ALEF, BET, "1", "2", GIMEL};
    ink text = INK(s.scene, tl_text, .text = ALEF BET " 12 " GIMEL);
    for (size_t i = 0; i < TLI_COUNT(letters); i++)
        assert_true(text.marks[i].outline == INK(s.scene, tl_text, .text = letters[i]).marks[0].outline);
    assert_true(text.marks[0].at.x > text.marks[1].at.x && text.marks[2].at.x < text.marks[3].at.x);
    stage_free(&s);
}

TEST(tabs_lead_to_stops_and_the_last_interval_repeats) {
    stage s = stage_new(16);
    const float stops[] = {1, 2.5f}, places[] = {0, 1, 2.5f, 4, 7};
    ink row = INK(s.scene, tl_text, .text = "a\tb\tc\td\t\te", .tab_stops = TL_SLICE(stops), .anchor.x = -1);
    for (size_t i = 0; i < TLI_COUNT(places); i++) assert_near(row.marks[i].at.x, places[i], 1e-5);
    row = INK(s.scene, tl_text, .text = "mmmm\tb", .tab_stops = TL_SLICE_OF(stops, 1), .anchor.x = -1);
    assert_near(row.marks[4].at.x, 2, 1e-5);
    row = INK(s.scene, tl_text, .text = ALEF "\t" BET, .tab_stops = TL_SLICE(stops), .anchor.x = 1);
    assert_near(row.marks[1].at.x + width_of(s.scene, BET), -1, 1e-5);
    assert_same_layout(INK(s.scene, tl_text, .text = "a\tb\tc\td", .tab_stops = TL_SLICE(stops), .width = 2),
                       INK(s.scene, tl_text, .text = "a\tb\nc\td", .tab_stops = TL_SLICE(stops)));
    assert_same_layout(INK(s.scene, tl_text, .text = "a\tb"), INK(s.scene, tl_text, .text = "a   b"));
    stage_free(&s);
}

TEST(bad_widths_and_stops_are_refused) {
    stage s = stage_new(16);
    const float falling[] = {2, 1};
    const double wide[] = {1};
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "width is -1", tl_text, .text = "a", .width = -1);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "tab stop 1 is 1", tl_text, .text = "a",
                   .tab_stops = TL_SLICE(falling));
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "slice of float", tl_text, .text = "a",
                   .tab_stops = TL_SLICE(wide));
    stage_free(&s);
}

TEST(the_box_and_the_baseline_are_the_lines) {
    stage s = stage_new(16);
    ink text = INK(s.scene, tl_text, .text = "H\nH", .size = 1, .anchor = {-1, 1});
    assert_near(text.metrics.box.max.y, 0, 1e-6);
    assert_near(text.metrics.baseline, text.marks[0].at.y, 1e-6);
    assert_near(box_height(text.metrics.box), 2 * (text.marks[0].at.y - text.marks[1].at.y), 1e-5);
    stage_free(&s);
}

TEST(letters_words_and_lines_are_counted) {
    stage s = stage_new(16);
    tl_drawable text = tl_scene_add(s.scene, tl_text, .text = "q\u0323\u0307, mm" SHY "mm\n\n" ALEF BET,
                                    .width = width_of(s.scene, "q, mm-"));
    assert_int_equal(tl_part_count(s.scene, text, TL_UNIT_LETTER), 9); // with the hyphen
    assert_int_equal(tl_part_count(s.scene, text, TL_UNIT_WORD), 3);
    assert_int_equal(tl_part_count(s.scene, text, TL_UNIT_LINE), 4);
    tl_bounds word = tl_get_bounds(s.scene, tl_part_at(s.scene, text, TL_UNIT_WORD, 1));
    tl_bounds named = tl_get_bounds(s.scene, tl_part(s.scene, text, "mmmm"));
    assert_memory_equal(&word, &named, sizeof word);
    assert_true(box_height(word) > 0.5f);
    stage_free(&s);
}

TEST(names_find_whole_tokens) {
    stage s = stage_new(16);
    tl_drawable text = tl_scene_add(s.scene, tl_text, .text = "exp of x, x2\nand a_b \u4E00\u4E8C");
    const char *const there[] = {"x", "of x", "x ,x2", "x2 and", "a", "\u4E8C"};
    const char *const absent[] = {"ex", "ofx", "2", "x2and"};
    for (size_t i = 0; i < TLI_COUNT(there); i++) assert_true(tl_part(s.scene, text, there[i]).id != 0);
    for (size_t i = 0; i < TLI_COUNT(absent); i++) assert_true(tl_part(s.scene, text, absent[i]).id == 0);
    assert_near(box_width(tl_get_bounds(s.scene, tl_part(s.scene, text, "x"))),
                box_width(tl_measure(s.scene, tl_text, .text = "x").ink), 1e-5);
    stage_free(&s);
}

TEST(the_longest_text_wraps) {
    stage s = stage_new(16);
    char *text = repeated("ab " ALEF BET " c ", 10000);
    ink wrapped = INK(s.scene, tl_text, .text = text, .width = 5);
    assert_int_equal(wrapped.count, 50000);
    assert_true(box_width(wrapped.metrics.box) > 4.5f && box_width(wrapped.metrics.box) <= 5.0001f);
    free(text);
    stage_free(&s);
}

TEST(a_failed_allocation_is_an_error) {
    const tl_span spans[] = {{.words = "two", .color = RED, .typeface = TL_BOLD, .underline = true}};
    assert_survives_failed_allocations(tl_text, .text = "one two (" ALEF BET ") three", .width = 2,
                                       .spans = TL_SLICE(spans));
}

TEST_MAIN(CASE(lines_break_where_unicode_allows), CASE(spaces_hang_and_soft_hyphens_show_only_at_a_break),
          CASE(a_long_word_breaks_between_clusters), CASE(every_character_can_be_wrapped),
          CASE(no_line_is_wider_than_asked_and_no_glyph_is_lost),
          CASE(direction_is_the_paragraphs_and_order_each_lines), CASE(glyphs_come_in_reading_order),
          CASE(tabs_lead_to_stops_and_the_last_interval_repeats), CASE(bad_widths_and_stops_are_refused),
          CASE(the_box_and_the_baseline_are_the_lines), CASE(letters_words_and_lines_are_counted),
          CASE(names_find_whole_tokens), CASE(the_longest_text_wraps), CASE(a_failed_allocation_is_an_error))
