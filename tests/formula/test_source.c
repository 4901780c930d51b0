// What is understood, and how the rest is refused.
#include "setting.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_refused(const char *tex, tl_error_code expected, const char *part) {
    tl_error_code code;
    const char *refusal = refusal_of(tex, false, &code);
    if (!refusal) fail_msg("%.100s is not refused", tex);
    assert_contains(refusal, part);
    assert_int_equal(code, expected);
}

TEST(pasted_formulas_are_understood) {
    assert_same_picture("$x^2$", "x^2");
    assert_same_picture(" $$ \\frac12 $$ ", "\\frac12");
    assert_same_picture("\\[x\\].", "x.");
    assert_same_picture("\\(x\\)", "x");
    assert_same_picture("\\begin{equation*}x\\label{eq:a_1}\\nonumber\\end{equation*}", "x");
    assert_same_picture("\\tag{1}x", "x\\qquad(1)");
    assert_same_picture("x\\eqno(1)", "x\\qquad(1)");
    assert_same_picture("α−β×2≤∞", "\\alpha-\\beta\\times2\\le\\infty");
    assert_same_picture("x²⁺ⁿ+a₁₂", "x^{2+n}+a_{12}");
    assert_same_picture("∑_i x∈ℝ", "\\sum_i x\\in\\mathbb R");
    assert_same_picture("f′(x)·y", "f^\\prime(x)\\cdot y");
    assert_same_picture("f''^2", "f^{\\prime\\prime2}");
    assert_same_picture("\xEF\xBB\xBF$x\xC2\xA0+ % a note }\r\n\ty\xE2\x80\x8B$\r\n", "x+y");
    assert_same_picture("x\xCC\x82", "\\hat x");
}

TEST(plain_tex_is_understood) {
    assert_same_picture("{a+1\\over b}", "\\frac{a+1}b");
    assert_same_picture("{n\\choose k}", "\\binom nk");
    assert_same_picture("{n\\atopwithdelims()k}", "\\genfrac(){0pt}{}nk");
    assert_same_picture("x\\sp2\\sb i", "x_i^2");
    assert_same_picture("\\root3\\of x", "\\sqrt[3]x");
    assert_same_picture("a\\buildrel d\\over=b", "a\\stackrel d=b");
    assert_same_picture("\\hbox{if $x$}", "\\text{if }x");
    assert_same_picture("\\pmatrix{a&b\\cr}", "\\left(\\matrix{a&b}\\right)");
    assert_same_picture("\\cases{1&if $x$\\cr}", "\\left\\{\\matrix{1&\\text{if }x}\\right.");
    assert_same_picture("\\lower2pt\\hbox{a}", "\\raisebox{-.2em}{a}");
    assert_same_picture("\\sin x", "\\mathop{\\rm sin}x");
    assert_same_picture("1+\\dots+n,\\dots", "1+\\cdots+n,\\ldots");
    assert_same_picture("\\verb|a_1|\\char\"41", "\\texttt{a\\_1}A");
    assert_same_picture("\\begin{matrix}a\\\\ [b]\\end{matrix}", "\\begin{matrix}a\\\\{}[b]\\end{matrix}");
}

TEST(macros_expand) {
    assert_same_picture("\\newcommand{\\R}{\\mathbb{R}}\\R^2", "\\mathbb R^2");
    assert_same_picture("\\newcommand\\p[2][x]{#1^{#2}}\\p2\\p[y]{3}", "x^2y^3");
    assert_same_picture("\\def\\f#1#2{#2-#1}\\f a{bc}", "bc-a");
    assert_same_picture("\\def\\a{12}\\frac\\a3", "\\frac{12}3");
    assert_same_picture("\\def\\m#1{\\def\\n##1{#1##1}}\\m a\\n b", "ab");
    assert_same_picture("\\let\\old\\sqrt\\renewcommand\\sqrt[1]{\\old{#1!}}\\sqrt x", "\\sqrt{x!}");
    assert_same_picture("\\providecommand\\pi{3}\\pi", "\\pi");
    assert_same_picture("\\DeclareMathOperator*{\\best}{best}\\best_x", "\\operatorname*{best}_x");
    assert_same_picture("\\def\\ldotp{x}\\ldots", "\\ldots");
    assert_refused("\\R\\a", TL_ERROR_FORMAT, "unknown \\a"); // no macro outlasts its formula
}

TEST(errors_give_the_place_and_the_mend) {
    assert_refused("1+\\fraq12", TL_ERROR_FORMAT,
                   "unknown \\fraq; did you mean \\frac? (line 1, column 3: \\fraq12)");
    assert_refused("\\lamdba", TL_ERROR_FORMAT, "did you mean \\lambda?");
    assert_refused("2\\pir", TL_ERROR_FORMAT, "did you mean \\pi r?");
    assert_refused("\\def\\speed{v}\\sped", TL_ERROR_FORMAT, "did you mean \\speed?");
    assert_refused("\\zzzzzz", TL_ERROR_FORMAT, "define it with \\newcommand");
    assert_refused("x^{2", TL_ERROR_FORMAT, "this { is never closed; add a } (line 1, column 3");
    assert_refused("x}", TL_ERROR_FORMAT, "this } has nothing to close");
    assert_refused("\\frac1", TL_ERROR_FORMAT, "\\frac lacks an argument");
    assert_refused("x^", TL_ERROR_FORMAT, "^ lacks an argument");
    assert_refused("x^1^2", TL_ERROR_FORMAT, "second superscript");
    assert_refused("a\\over b\\over c", TL_ERROR_FORMAT, "second in its group");
    assert_refused("\\left(x", TL_ERROR_FORMAT, "add \\right.");
    assert_refused("x\\right)", TL_ERROR_FORMAT, "add \\left.");
    assert_refused("\\left{x\\right}", TL_ERROR_FORMAT, "such as ( or \\{");
    assert_refused("\\begin{pmatrx}1\\end{pmatrx}", TL_ERROR_FORMAT, "did you mean pmatrix?");
    assert_refused("\\begin{matrix}1\\end{array}", TL_ERROR_FORMAT, "\\end{array} closes \\begin{matrix}");
    assert_refused("\\begin{matrix}1", TL_ERROR_FORMAT, "add its \\end");
    assert_refused("\\begin{array}{cq}1\\end{array}", TL_ERROR_FORMAT, "q is no column");
    assert_refused("{a&b}", TL_ERROR_FORMAT, "write \\&");
    assert_refused("$a$ and $b$", TL_ERROR_FORMAT, "put any words in \\text");
    assert_refused("\\text{$x}", TL_ERROR_FORMAT, "add a $");
    assert_refused("\\kern2 x", TL_ERROR_FORMAT, "needs a length with a unit");
    assert_refused("\\color{bleu}x", TL_ERROR_FORMAT, "did you mean blue?");
    assert_refused("\\text{漢}", TL_ERROR_FORMAT, "the font has no 漢 (U+6F22)");
    assert_refused("α\r\nβγ\\oops", TL_ERROR_FORMAT, "line 2, column 3");
    assert_refused("ab\xE9", TL_ERROR_FORMAT,
                   "byte 0xE9 is not UTF-8; save the formula as UTF-8 (line 1, column 3)");
    assert_refused("\\\xFF", TL_ERROR_FORMAT, "byte 0xFF is not UTF-8");
    assert_refused("\frac12", TL_ERROR_FORMAT, "write \\\\frac in a C string");
    assert_refused("2\times3", TL_ERROR_FORMAT, "write \\\\times in a C string");
}

TEST(nesting_has_a_limit) {
    static const char *const PAIRS[][2] = {{"{", "}"},
                                           {"\\left(", "\\right)"},
                                           {"x^{", "}"},
                                           {"\\frac1{", "}"},
                                           {"\\sqrt ", ""},
                                           {"\\begin{pmatrix}", "\\end{pmatrix}"},
                                           {"\\mathchoice{", "}{}{}{}"}};
    for (size_t i = 0; i < TLI_COUNT(PAIRS); i++) {
        char *deepest = repeated(PAIRS[i][0], 100, "x", PAIRS[i][1]),
             *deeper = repeated(PAIRS[i][0], 101, "x", PAIRS[i][1]);
        assert_null(refusal_of(deepest, false, NULL));
        assert_refused(deeper, TL_ERROR_LIMIT, "nested more than 100 deep");
        free(deepest);
        free(deeper);
    }
}

TEST(length_and_expansion_have_limits) {
    char *longest = repeated("x+", 50000, "", ""), *longer = repeated("x+", 50000, "x", "");
    char *doubling = repeated("\\sideset{}{}{", 20, "x", "}"), *accents = repeated("", 5000, "x", "\xCC\x82");
    box_of(longest);
    assert_int_equal(mark_count(), 100000);
    assert_refused(longer, TL_ERROR_LIMIT, "100001 bytes");
    assert_refused(doubling, TL_ERROR_LIMIT, "more than 200000 tokens");
    assert_refused(accents, TL_ERROR_LIMIT, "accents");
    assert_refused("\\def\\a{\\a}\\a", TL_ERROR_LIMIT, "a macro that uses itself");
    assert_refused("\\def\\a#1{\\a{#1#1}}\\a x", TL_ERROR_LIMIT, "more than 200000 tokens");
    assert_refused("\\begin{array}{*{999999999}{c}}\\end{array}", TL_ERROR_LIMIT, "more than 200000 tokens");
    assert_refused("\\multicolumn{999999999}{c}{x}", TL_ERROR_LIMIT, "more than 200000 tokens");
    assert_refused("\\kern99999999999999999999999999999999999999999999em", TL_ERROR_LIMIT, "over 1638 em");
    free(longest);
    free(longer);
    free(doubling);
    free(accents);
}

TEST(every_symbol_and_shorthand_draws) {
    char tex[100];
    for (const tli_tex_command *symbol = tli_tex_symbols; symbol->name; symbol++) {
        snprintf(tex, sizeof tex, "\\%s", symbol->name);
        assert_true(width_of(tex) > 0);
        assert_int_equal(mark_count(), 1);
    }
    for (const tli_tex_command *macro = tli_tex_shorthands; macro->name; macro++) {
        snprintf(tex, sizeof tex, "\\%s{1em}{x}{y}z", macro->name);
        box_of(tex);
        assert_true(mark_count() > 0);
    }
}

TEST(no_name_is_defined_twice) {
    const tli_tex_command *tables[] = {tli_tex_symbols,    tli_tex_shorthands, tli_tex_structures,
                                       tli_tex_switches,   tli_tex_boxes,      tli_tex_environments,
                                       tli_tex_definitions};
    box_of("x");
    const tli_tex_vocabulary *vocabulary = &setting()->parser.input.vocabulary;
    for (size_t i = 0; i < TLI_COUNT(tables); i++)
        for (const tli_tex_command *command = tables[i]; command->name; command++)
            if (tli_tex_find_command(vocabulary, command->name, strlen(command->name)) != command)
                fail_msg("\\%s is defined twice", command->name);
}

TEST(formulas_from_papers_lay_out) {
    char *text = test_read_file(test_data("formulas.txt"), NULL);
    size_t all = 0, laid_out = 0;
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"), all++)
        laid_out += refusal_of(line, false, NULL) ? 0 : 1;
    assert_true(all > 0 && laid_out * 100 >= all * 99);
    free(text);
}

TEST(any_allocation_may_fail) {
    char *tex = repeated(
        "\\def\\a#1{#1^2}\\definecolor{c}{gray}{.5}\\begin{array}{c|@{,}l}\\a x&\\sqrt[3]{y'}\\\\\\cline{1-2}"
        "\\colorbox{c}{ж}&\\left(\\operatorname{a-b}x\xCC\x82\\over\\ldots\\right)\\end{array}",
        12, "\\tag1", "");
    float width = width_of(tex);
    long failures = 0;
    for (;; failures++) {
        setting_close();
        setting();
        tl_error_code code;
        test_fail_allocation(failures);
        const char *refusal = refusal_of(tex, false, &code);
        test_fail_allocation(-1);
        if (!refusal) break;
        assert_int_equal(code, TL_ERROR_MEMORY);
        assert_close(width_of(tex), width);
    }
    assert_true(failures > 20);
    assert_close(setting()->box.width, width);
    setting_close();
    ptrdiff_t blocks = test_heap_now().blocks;
    box_of(tex);
    setting_close();
    assert_int_equal(test_heap_now().blocks, blocks);
    free(tex);
}

TEST_MAIN(CASE(pasted_formulas_are_understood), CASE(plain_tex_is_understood), CASE(macros_expand),
          CASE(errors_give_the_place_and_the_mend), CASE(nesting_has_a_limit),
          CASE(length_and_expansion_have_limits), CASE(every_symbol_and_shorthand_draws),
          CASE(no_name_is_defined_twice), CASE(formulas_from_papers_lay_out), CASE(any_allocation_may_fail))
