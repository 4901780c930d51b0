// Where things go. The numbers are Latin Modern Math's metrics and MATH constants, in ems, and TeX's own.
#include "setting.h"

#include <stdio.h>
#include <stdlib.h>

#define AXIS 0.25
#define MU (1.0 / 18)
#define X_WIDTH 0.572
#define DIGIT_WIDTH 0.5

static double middle_y(tl_bounds ink) { return (ink.min.y + ink.max.y) / 2; }
static double middle_x(tl_bounds ink) { return (ink.min.x + ink.max.x) / 2; }

TEST(a_letter_is_italic_and_has_its_correction) {
    tli_tex_box f = box_of("f");
    assert_int_equal(mark_at(0).id, glyph_of(0x1D453));
    assert_close(f.width, 0.490 + 0.090);
    assert_close(f.height, 0.705);
    assert_close(f.depth, 0.205);
    assert_close(width_of("\\mathrm{ff}"), 2 * 0.306 + 0.079); // none within a word
}

// The table of The TeXbook's chapter 18. Letters are the spaces that scripts lack, and * cannot occur.
TEST(atoms_are_spaced_by_their_classes) {
    static const char *const CLASSES[] = {"ord", "op", "bin", "rel", "open", "close", "punct", "inner"};
    static const char *const TABLE[] = {"01bc000a", "11*c000a", "bb**b**b", "cc*0c00c",
                                        "00*00000", "01bc000a", "aa*aaaaa", "a1bca0aa"};
    for (int script = 0; script < 2; script++)
        for (int left = 0; left < 8; left++)
            for (int right = 0; right < 8; right++) {
                char entry = TABLE[left][right], tex[100];
                if (entry == '*') continue;
                // A binary operator is given its other operand, and so one more space.
                snprintf(tex, sizeof tex, "%s%s\\math%s{}\\math%s{}%s", script ? "\\scriptstyle" : "",
                         left == 2 ? "{}" : "", CLASSES[left], CLASSES[right], right == 2 ? "{}" : "");
                int mu = entry == '1' ? 3 : entry == '0' || script ? 0 : 3 + entry - 'a';
                if (!script && (left == 2 || right == 2)) mu += 4;
                assert_close(width_of(tex), mu * MU * (script ? 0.7 : 1));
            }
}

TEST(a_sign_is_no_binary_operator) {
    assert_close(width_of("1-2"), 2 * DIGIT_WIDTH + 0.778 + 8 * MU);
    assert_close(width_of("-2"), DIGIT_WIDTH + 0.778);
    assert_close(width_of("1=-2"), 2 * DIGIT_WIDTH + 2 * 0.778 + 10 * MU);
    assert_close(width_of("1\\,+"), DIGIT_WIDTH + 0.778 + 3 * MU);
    assert_close(width_of("1\\textcolor{red}{+}2"), width_of("1+2"));
    assert_close(width_of("1{+}2"), 2 * DIGIT_WIDTH + 0.778);
}

TEST(scripts_follow_the_constants) {
    box_of("f^2");
    assert_close(mark_at(1).at.x, 0.580);
    assert_close(mark_at(1).at.y, 0.363);
    assert_close(mark_at(1).size.x, 0.7);
    assert_int_not_equal(mark_at(1).id, glyph_of('2')); // the font's form for scripts
    box_of("f_2");
    assert_close(mark_at(1).at.x, 0.490);
    assert_close(mark_at(1).at.y, -0.247);
    box_of("\\overline{x^2}");
    assert_close(mark_at(2).at.y, 0.289); // cramped
    box_of("x^{2^{2^2}}");
    assert_close(mark_at(2).size.x, 0.5);
    assert_close(mark_at(3).size.x, 0.5);
    box_of("x^p_b");
    assert_close(ink_of(1).min.y - ink_of(2).max.y, 0.160);
    box_of("\\rule[-1em]{1em}{3em}^2_2");
    assert_close(mark_at(1).at.y, 2 - 0.250);
    assert_close(mark_at(2).at.y, -1 - 0.200);
}

TEST(fractions_follow_the_constants) {
    assert_close(width_of("\\frac12"), DIGIT_WIDTH + 2 * 0.12);
    assert_close(middle_y(ink_of(0)), AXIS);
    assert_close(mark_at(0).size.y, 0.04);
    assert_close(mark_at(1).at.y, 0.677);
    assert_close(mark_at(2).at.y, -0.686);
    in_line_box_of("\\frac12");
    assert_close(mark_at(1).at.y, 0.394);
    assert_close(mark_at(2).at.y, -0.345);
    assert_close(mark_at(2).size.x, 0.7);
    box_of("\\frac{\\rule[-2em]{1em}{3em}}{\\rule{1em}{3em}}");
    assert_close(ink_of(1).min.y - ink_of(0).max.y, 0.120);
    assert_close(ink_of(0).min.y - ink_of(2).max.y, 0.120);
}

TEST(a_root_covers_its_body) {
    box_of("\\sqrt{\\rule{2em}{8em}}");
    size_t count = mark_count();
    tl_bounds bar = ink_of(count - 2);
    assert_close(bar.min.y, 8 + 0.148);
    assert_close(bar.max.x - bar.min.x, 2);
    assert_close(ink_of(count - 3).max.y, bar.max.y);
    assert_close(ink_of(0).min.y, 0);
}

TEST(operators_take_limits_in_a_display) {
    assert_close(width_of("\\sum_1^2"), 1.444);
    assert_close(middle_y(ink_of(0)), AXIS);
    assert_close(ink_of(2).min.y - ink_of(0).max.y, 0.200);
    assert_within(middle_x(ink_of(1)), 1.444 / 2, 0.02);
    in_line_box_of("\\sum_1^2");
    assert_close(mark_at(1).at.x, 1.056);
    box_of("\\int_1^2");
    assert_close(mark_at(2).at.x - mark_at(1).at.x, 0.591);
}

TEST(delimiters_grow_to_any_height) {
    static const char *const DELIMITERS[] = {"(",        "[", "\\{",      "|",        "\\|",
                                             "\\langle", "/", "\\lfloor", "\\uparrow"};
    static const double HEIGHTS[] = {2, 3.7, 9, 60, 1500};
    for (size_t i = 0; i < TLI_COUNT(DELIMITERS); i++)
        for (size_t k = 0; k < TLI_COUNT(HEIGHTS); k++) {
            char tex[100];
            snprintf(tex, sizeof tex, "\\left%s\\vcenter{\\rule{0em}{%gem}}\\right.", DELIMITERS[i],
                     HEIGHTS[k]);
            box_of(tex);
            size_t count = mark_count();
            double bottom = ink_of(0).min.y, top = ink_of(count - 1).max.y;
            double least = HEIGHTS[k] < 5 ? 0.901 * HEIGHTS[k] : HEIGHTS[k] - 0.5;
            assert_true(top - bottom >= 0.995 * least && top - bottom < least + 0.7);
            assert_within((top + bottom) / 2, AXIS, 0.01);
            assert_in_range(count, 1, 40);
            for (size_t piece = 1; piece < count; piece++)
                assert_true(ink_of(piece).min.y < ink_of(piece - 1).max.y);
        }
}

TEST(sized_delimiters_have_texs_heights) {
    box_of("\\big(\\Big(\\bigg(\\Bigg(");
    for (size_t i = 0; i < 4; i++)
        assert_within(ink_of(i).max.y - ink_of(i).min.y, 1.2 + 0.6 * (double)i, 0.012);
}

TEST(accents_sit_where_the_font_says) {
    assert_close(width_of("\\hat f"), 0.580);
    assert_close(middle_x(ink_of(0)), 0.464);
    assert_close(mark_at(0).at.y, 0.705 - 0.450);
    box_of("\\hat f^2");
    assert_close(mark_at(2).at.y, 0.363);
    box_of("\\overbrace{\\rule{20em}{1em}}");
    assert_close(ink_of(0).min.x, 0);
    assert_within(ink_of(mark_count() - 2).max.x, 20, 0.01);
    box_of("\\xrightarrow{\\rule{9em}{1em}}");
    assert_true(ink_of(0).min.x < ink_of(mark_count() - 1).min.x);
    assert_true(ink_of(mark_count() - 2).max.x > ink_of(mark_count() - 1).max.x);
}

TEST(arrays_have_latexs_spacing) {
    tli_tex_box box = box_of("\\begin{array}{lr}1&22\\\\33&4\\\\\\end{array}");
    assert_close(box.width, 4 * DIGIT_WIDTH + 4 * 0.5);
    assert_close(box.height, 1.2 + AXIS);
    assert_close(box.depth, 1.2 - AXIS);
    assert_close(mark_at(0).at.x, 0.5);
    assert_close(mark_at(5).at.x, 3);
    assert_close(mark_at(0).at.y - mark_at(5).at.y, 1.2);
    box_of("\\begin{matrix}1\\\\[1em]2\\end{matrix}");
    assert_close(mark_at(0).at.y - mark_at(1).at.y, 2.2);
    box_of("\\def\\arraystretch{1.5}\\begin{matrix}1\\\\\\noalign{\\vskip2pt}2\\end{matrix}");
    assert_close(mark_at(0).at.y - mark_at(1).at.y, 2);
    assert_close(width_of("\\begin{array}{@{}c@{2}c@{}}1&3\\end{array}"), 3 * DIGIT_WIDTH);
    assert_close(width_of("\\begin{array}{*{5}{c}}1\\end{array}"), DIGIT_WIDTH + 1);
    box_of("\\begin{array}{c|c}1&2\\\\\\multicolumn2c3\\\\4&5\\end{array}");
    assert_close(mark_at(0).size.y + mark_at(1).size.y, -2.4); // the rule stops for the wide cell
}

TEST(aligned_rows_meet_at_their_relations) {
    assert_close(width_of("11&=2\\\\3&=4"), width_of("11=2"));
    box_of("\\begin{aligned}11&=2\\\\3&=4\\end{aligned}");
    assert_close(mark_at(2).at.x, mark_at(5).at.x);
    assert_close(mark_at(2).at.y - mark_at(5).at.y, 1.5);
    box_of("111\\\\2");
    assert_close(mark_at(0).at.y, 0);
    assert_close(mark_at(3).at.x, DIGIT_WIDTH);
}

TEST(spaces_and_boxes_have_their_sizes) {
    assert_close(width_of("\\,\\:\\;\\!\\quad~"), (3 + 4 + 5 - 3 + 18 + 6) * MU);
    assert_close(width_of("\\kern-2pt\\hspace*{ 1.5 em}\\mkern9mu\\hskip 1in plus 1fil"), 1.8 + 7.227);
    assert_close(width_of("\\phantom x"), X_WIDTH);
    assert_int_equal(mark_count(), 0);
    assert_close(width_of("\\mathllap x"), 0);
    assert_close(mark_at(0).at.x, -X_WIDTH);
    assert_close(box_of("\\smash[t]f").height, 0);
    assert_close(width_of("\\boxed x"), X_WIDTH + 2 * 0.34);
    box_of("\\raisebox{2pt}{x}_{\\mbox{x}\\text{x}\\text{\\tiny x}}");
    assert_close(mark_at(0).at.y, 0.2);
    assert_close(mark_at(1).size.x, 1);
    assert_close(mark_at(2).size.x, 0.7);
    assert_close(mark_at(3).size.x, 0.5);
}

TEST(alphabets_have_unicodes_letters) {
    static const uint32_t CODES[] = {0x211D,  0x1D538, 0x2112,  0x1D431, 'd',     0x210E,
                                     0x1D736, 0x393,   0x1D6E4, 0x1D524, 0x1D7CF, 0x1D499};
    box_of("\\mathbb{RA}{\\cal L}{\\bf x}\\mathrm dh\\boldsymbol\\alpha\\Gamma{\\mit\\Gamma}\\mathfrak "
           "g\\textbf1\\mbox{\\boldmath$x$}");
    for (size_t i = 0; i < TLI_COUNT(CODES); i++) assert_int_equal(mark_at(i).id, glyph_of(CODES[i]));
    box_of("x\\text{ж}");
    assert_ptr_not_equal(mark_at(0).face, mark_at(1).face);
}

TEST(colors_last_to_the_end_of_their_group) {
    static const uint32_t COLORS[] = {0xFF0000, 0x58C4DD, 0xFF0000, 0x11AAFF, 0x800080, 0xFF8000};
    box_of("{\\color{red}a\\textcolor{#58C4DD}bc\\color{#1af}d\\color{red!50!blue}e\\color[rgb]{1,.5,0}f}g");
    for (size_t i = 0; i < TLI_COUNT(COLORS); i++)
        assert_int_equal(mark_at(i).color, TLI_TEX_COLORED | COLORS[i]);
    assert_int_equal(mark_at(6).color, 0);
}

TEST_MAIN(CASE(a_letter_is_italic_and_has_its_correction), CASE(atoms_are_spaced_by_their_classes),
          CASE(a_sign_is_no_binary_operator), CASE(scripts_follow_the_constants),
          CASE(fractions_follow_the_constants), CASE(a_root_covers_its_body),
          CASE(operators_take_limits_in_a_display), CASE(delimiters_grow_to_any_height),
          CASE(sized_delimiters_have_texs_heights), CASE(accents_sit_where_the_font_says),
          CASE(arrays_have_latexs_spacing), CASE(aligned_rows_meet_at_their_relations),
          CASE(spaces_and_boxes_have_their_sizes), CASE(alphabets_have_unicodes_letters),
          CASE(colors_last_to_the_end_of_their_group))
