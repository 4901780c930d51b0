// Listings.
#include <stdlib.h>

#include "base/array.h"
#include "ink.h"

// For each glyph, the first letter of its colour's name in the theme, with a dot for plain.
static const char *syntax_of(tl_scene *scene, tl_language language, const char *code) {
#define NAMED(letter) \
    { letter / 128.0f, 0, 0, 1 }
    const tl_code_theme theme = {NAMED('.'), NAMED('k'), NAMED('t'), NAMED('f'), NAMED('n'),
                                 NAMED('s'), NAMED('c'), NAMED('d'), NAMED('l')};
    static char letters[MAX_MARKS + 1];
    ink listing = INK(scene, tl_code, .code = code, .language = language, .theme = theme, .no_numbers = true);
    for (size_t i = 0; i < listing.count; i++) letters[i] = (char)(listing.marks[i].color.r * 128);
    letters[listing.count] = '\0';
    return letters;
}

TEST(c_and_python_are_coloured) {
    stage s = stage_new(16);
    const struct {
        tl_language language;
        const char *code, *syntax;
    } cases[] = {
        {TL_LANGUAGE_C, "\uFEFF#include <a.h>\na<b>c", "ddddddddsssss....."},
        {TL_LANGUAGE_C, "int iff(size_t n) { return NULL; }", "tttfff.tttttt...kkkkkknnnn.."},
        {TL_LANGUAGE_C, "struct P p = {1e-3f, 0xE-1, .5};", "kkkkkkt...nnnnn.nnn.n.nn.."},
        {TL_LANGUAGE_C, "\"\\\"//\" '\\'' L\"\u00E9\" x", "ssssssssssssss."},
        {TL_LANGUAGE_C, "/*/ \"\n*/a // b\\\r\nc\rd", "cccccc.ccccc."},
        {TL_LANGUAGE_C, "\"open\nif /* open", "ssssskkcccccc"},
        {TL_LANGUAGE_PYTHON, "@a.b\nclass C: x = a @ b // 2 # c", "ddddkkkkkt........ncc"},
        {TL_LANGUAGE_PYTHON, "def f(): '''a\n'b''' or Rb'#' is None", "kkkf...ssssssssskkssssskknnnn"},
        {TL_LANGUAGE_NONE, "if 1", "..."},
    };
    for (size_t i = 0; i < TLI_COUNT(cases); i++)
        assert_string_equal(syntax_of(s.scene, cases[i].language, cases[i].code), cases[i].syntax);
    stage_free(&s);
}

TEST(spans_win_over_the_language_and_take_whole_names) {
    stage s = stage_new(16);
    const tl_span spans[] = {{.words = "if", .color = RED}};
    ink listing = INK(s.scene, tl_code, .code = "if if_", .language = TL_LANGUAGE_C, .spans = TL_SLICE(spans),
                      .no_numbers = true);
    assert_true(same_color(listing.marks[0].color, RED) && !same_color(listing.marks[2].color, RED));
    stage_free(&s);
}

TEST(columns_are_even_and_nothing_is_a_ligature) {
    stage s = stage_new(16);
    ink listing = INK(s.scene, tl_code, .code = "fiWfl", .no_numbers = true);
    assert_int_equal(listing.count, 5);
    float column = listing.marks[1].at.x - listing.marks[0].at.x;
    assert_near(listing.marks[4].at.x - listing.marks[0].at.x, 4 * column, 1e-5);
    assert_same_layout(INK(s.scene, tl_code, .code = "\uFEFFa\tb\r\n\tc\r\n"),
                       INK(s.scene, tl_code, .code = "a   b\n    c"));
    stage_free(&s);
}

TEST(line_numbers_are_flush_right_beside_the_code) {
    stage s = stage_new(16);
    assert_same_layout(INK(s.scene, tl_code, .code = "a\n\nbc", .first_line = 99),
                       INK(s.scene, tl_code, .code = " 99  a\n100\n101  bc", .no_numbers = true));
    assert_int_equal(INK(s.scene, tl_code, .code = "a\nb", .first_line = UINT32_MAX).count, 22);
    ink framed = INK(s.scene, tl_code, .code = "a", .background = BLUE, .padding = 1, .anchor = {-1, -1});
    assert_true(same_color(framed.marks[0].color, BLUE));
    assert_near(framed.marks[1].at.x, 1, 1e-6);
    stage_free(&s);
}

TEST(parts_are_of_the_source_and_leave_the_numbers_out) {
    stage s = stage_new(16);
    tl_drawable listing = tl_scene_add(s.scene, tl_code, .code = "int a_b;\n\n  f(a_b);\n");
    assert_int_equal(tl_part_count(s.scene, listing, TL_UNIT_LINE), 3);
    assert_int_equal(tl_part_count(s.scene, listing, TL_UNIT_WORD), 3);
    tl_bounds line = tl_get_bounds(s.scene, tl_part_at(s.scene, listing, TL_UNIT_LINE, 2));
    tl_bounds call = tl_get_bounds(s.scene, tl_part(s.scene, listing, "f(a_b);"));
    assert_memory_equal(&line, &call, sizeof line);
    assert_true(tl_get_bounds(s.scene, tl_part(s.scene, listing, "line numbers")).max.x < line.min.x);
    assert_true(tl_part(s.scene, listing, "a").id == 0 && tl_part(s.scene, listing, "3").id == 0);
    stage_free(&s);
}

TEST(hebrew_strings_keep_their_order_in_a_line) {
    stage s = stage_new(8);
    tl_drawable code =
        tl_scene_add(s.scene, tl_code, .code = "f(\"\xD7\x90\", \"\xD7\x91\");", .language = TL_LANGUAGE_C);
    assert_true(tl_get_position(s.scene, tl_part(s.scene, code, "\xD7\x90")).x <
                tl_get_position(s.scene, tl_part(s.scene, code, "\xD7\x91")).x);
    stage_free(&s);
}

TEST(a_long_listing_is_drawn_and_a_longer_one_refused) {
    stage s = stage_new(16);
    char *code = repeated("f(1); //c\n", 10001);
    assert_refused(s.scene, TL_ERROR_LIMIT, "split it", tl_code, .code = code);
    assert_int_equal(
        INK(s.scene, tl_code, .code = code + 10, .language = TL_LANGUAGE_C, .no_numbers = true).count, 80000);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "no tl_language", tl_code, .code = "a",
                   .language = (tl_language)9);
    free(code);
    stage_free(&s);
}

TEST(a_failed_allocation_is_an_error) {
    assert_survives_failed_allocations(tl_code, .code = "int a = 1;\n// b", .language = TL_LANGUAGE_C);
}

TEST_MAIN(CASE(c_and_python_are_coloured), CASE(spans_win_over_the_language_and_take_whole_names),
          CASE(columns_are_even_and_nothing_is_a_ligature),
          CASE(line_numbers_are_flush_right_beside_the_code),
          CASE(parts_are_of_the_source_and_leave_the_numbers_out),
          CASE(hebrew_strings_keep_their_order_in_a_line),
          CASE(a_long_listing_is_drawn_and_a_longer_one_refused), CASE(a_failed_allocation_is_an_error))
