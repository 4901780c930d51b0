// Commands that change how what follows looks: alphabets, text, styles, sizes and colours.
#include "base/utf8.h"
#include "scene/formula/parser.h"

// `value` is the new alphabet, and `option` the bits of the old one that stay.
static tli_tex_scope with_alphabet(tli_tex_scope scope, const tli_tex_command *command) {
    scope.alphabet = (scope.alphabet & command->option) | command->value;
    if (scope.in_text && (scope.alphabet & TLI_TEX_FAMILY) == TLI_TEX_MATH_ITALIC)
        scope.alphabet |= TLI_TEX_ROMAN;
    return scope;
}

static void parse_alphabet_switch(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    parser->scope = with_alphabet(parser->scope, call->command);
}

static void add_group(tli_tex_parser *parser, tli_tex_list *list, tli_tex_scope scope,
                      const tli_tex_token *call) {
    tli_tex_node *group = tli_tex_add(parser, list, TLI_TEX_GROUP, call);
    group->body = tli_tex_parse_argument_in(parser, scope, call).first;
}

static void parse_math_alphabet(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    add_group(parser, list, with_alphabet(tli_tex_math_scope(parser->scope), call->command), call);
}

static void parse_text(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_scope scope = with_alphabet(tli_tex_text_scope(parser->scope), call->command);
    tli_tex_node *group = tli_tex_add(parser, list, TLI_TEX_GROUP, call);
    group->level = TLI_TEX_TEXT;
    group->options = TLI_TEX_OR_SMALLER;
    group->body = tli_tex_parse_argument_in(parser, scope, call).first;
}

// These two leave the spacing of their argument as it would be without them.

static void parse_bold_symbol(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_scope scope = with_alphabet(tli_tex_math_scope(parser->scope), call->command);
    tli_tex_splice(parser, list, tli_tex_parse_argument_in(parser, scope, call), call);
}

static void parse_textcolor(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_scope scope = parser->scope;
    scope.color = tli_tex_read_color(parser, call);
    tli_tex_splice(parser, list, tli_tex_parse_argument_in(parser, scope, call), call);
}

static void parse_color(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    parser->scope.color = tli_tex_read_color(parser, call);
}

static void parse_style(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_add(parser, list, TLI_TEX_SWITCH, call)->level = (tli_tex_level)call->command->value;
}

// `value` is in percent. Text gets that size even within a script.
static void parse_size(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *change = tli_tex_add(parser, list, TLI_TEX_SWITCH, call);
    change->size = (float)call->command->value / 100;
    if (parser->scope.in_text) change->level = TLI_TEX_TEXT;
}

static void parse_ensuremath(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_splice(parser, list, tli_tex_parse_argument_in(parser, tli_tex_math_scope(parser->scope), call),
                   call);
}

static void parse_mathversion(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_word version = tli_tex_read_word(parser, call);
    parser->scope.alphabet &= ~(uint32_t)TLI_TEX_BOLD_MATH;
    if (strcmp(version.text, "bold") == 0) parser->scope.alphabet |= TLI_TEX_BOLD_MATH;
}

static void parse_verb(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_input *input = &parser->input;
    tli_tex_scope outer = parser->scope;
    parser->scope.in_text = true;
    parser->scope.alphabet = TLI_TEX_MONO;
    tli_tex_token fence = tli_tex_take(input), token = tli_tex_take(input);
    for (; token.code != fence.code && token.code != TLI_TEX_END; token = tli_tex_take(input)) {
        uint32_t code;
        for (size_t at = 0, size; (size = tli_utf8_decode(token.text + at, token.size - at, &code)) > 0;
             at += size)
            tli_tex_add_symbol(parser, list, code < ' ' ? ' ' : code, &token);
        tli_tex_spend(input, token.size, call->origin);
    }
    if (token.code == TLI_TEX_END)
        tli_tex_fail(input, call, "this \\verb is never closed; write it as \\verb|text|");
    parser->scope = outer;
}

// A code point, in decimal or after " in hexadecimal.
static void parse_char(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    static const char DIGITS[] = "0123456789ABCDEF";
    tli_tex_input *input = &parser->input;
    bool braced = tli_tex_accept(input, '{');
    uint32_t base = tli_tex_accept(input, '"') ? 16 : 10, code = 0;
    while (code < TLI_TEX_NAMED) {
        uint32_t next = tli_tex_peek_raw(input).code;
        const char *digit = next < 0x80 ? memchr(DIGITS, (int)next, base) : NULL;
        if (!digit) break;
        code = code * base + (uint32_t)(digit - DIGITS);
        tli_tex_take(input);
    }
    bool is_closed = !braced || tli_tex_accept(input, '}');
    tli_tex_join(input, call);
    if (is_closed && code >= ' ' && code < TLI_TEX_NAMED) tli_tex_add_symbol(parser, list, code, call);
    else tli_tex_fail(input, call, "\\char needs a character's Unicode number, as in \\char\"263A");
}

enum {
    ROMAN = TLI_TEX_ROMAN,
    BOLD = TLI_TEX_BOLD,
    ITALIC = TLI_TEX_ITALIC,
    BOLD_MATH = TLI_TEX_BOLD_MATH,
    FAMILY = TLI_TEX_FAMILY,
    ALL = FAMILY | BOLD | ITALIC | BOLD_MATH,
};

#define MATH(name, alphabet) TLI_TEX_COMMAND(name, parse_math_alphabet, alphabet, BOLD_MATH)
#define OLD(name, alphabet) TLI_TEX_COMMAND(name, parse_alphabet_switch, alphabet, BOLD_MATH)
#define TEXT(name, set, cleared) TLI_TEX_COMMAND(name, parse_text, set, ALL & ~(cleared))
#define SWITCH(name, set, cleared) TLI_TEX_COMMAND(name, parse_alphabet_switch, set, ALL & ~(cleared))
#define HEAVY(name) TLI_TEX_COMMAND(name, parse_bold_symbol, BOLD_MATH, ALL)
#define STYLE(name, level) TLI_TEX_COMMAND(name, parse_style, TLI_TEX_##level, 0)
#define SIZE(name, percent) TLI_TEX_COMMAND(name, parse_size, percent, 0)

// clang-format off
const tli_tex_command tli_tex_switches[] = {
    MATH("mathrm", ROMAN), MATH("mathbf", ROMAN | BOLD), MATH("mathit", ROMAN | ITALIC),
    MATH("mathsf", TLI_TEX_SANS), MATH("mathtt", TLI_TEX_MONO), MATH("mathcal", TLI_TEX_CALLIGRAPHIC),
    MATH("mathscr", TLI_TEX_CALLIGRAPHIC), MATH("mathfrak", TLI_TEX_FRAKTUR), MATH("frak", TLI_TEX_FRAKTUR),
    MATH("mathbb", TLI_TEX_BLACKBOARD), MATH("Bbb", TLI_TEX_BLACKBOARD), MATH("mathbbm", TLI_TEX_BLACKBOARD),
    MATH("mathds", TLI_TEX_BLACKBOARD), MATH("bold", ROMAN | BOLD), MATH("mathnormal", ITALIC),
    MATH("mathsfit", TLI_TEX_SANS | ITALIC), MATH("mathbfit", ITALIC | BOLD_MATH), MATH("mathup", TLI_TEX_UPRIGHT),
    MATH("symup", TLI_TEX_UPRIGHT), MATH("symbf", TLI_TEX_UPRIGHT | BOLD),
    HEAVY("boldsymbol"), HEAVY("bm"), HEAVY("pmb"),

    OLD("rm", ROMAN), OLD("bf", ROMAN | BOLD), OLD("it", ROMAN | ITALIC), OLD("sl", ROMAN | ITALIC),
    OLD("em", ROMAN | ITALIC), OLD("sc", ROMAN), OLD("sf", TLI_TEX_SANS), OLD("tt", TLI_TEX_MONO),
    OLD("cal", TLI_TEX_CALLIGRAPHIC), OLD("mit", ITALIC), OLD("normalfont", ROMAN),
    SWITCH("boldmath", BOLD_MATH, 0), SWITCH("unboldmath", 0, BOLD_MATH), SWITCH("bfseries", BOLD, 0),
    SWITCH("mdseries", 0, BOLD), SWITCH("itshape", ITALIC, 0), SWITCH("upshape", 0, ITALIC),
    SWITCH("rmfamily", ROMAN, FAMILY), SWITCH("sffamily", TLI_TEX_SANS, FAMILY),
    SWITCH("ttfamily", TLI_TEX_MONO, FAMILY),

    TEXT("text", 0, 0), TEXT("textrm", ROMAN, FAMILY), TEXT("textsf", TLI_TEX_SANS, FAMILY),
    TEXT("texttt", TLI_TEX_MONO, FAMILY), TEXT("textbf", BOLD, 0), TEXT("textmd", 0, BOLD),
    TEXT("textit", ITALIC, 0), TEXT("textsl", ITALIC, 0), TEXT("emph", ITALIC, 0), TEXT("textup", 0, ITALIC),
    TEXT("textsc", 0, ITALIC), TEXT("textnormal", ROMAN, FAMILY | BOLD | ITALIC),
    TLI_TEX_COMMAND("ensuremath", parse_ensuremath, 0, 0), TLI_TEX_COMMAND("verb", parse_verb, 0, 0),
    TLI_TEX_COMMAND("char", parse_char, 0, 0), TLI_TEX_COMMAND("symbol", parse_char, 0, 0),
    TLI_TEX_COMMAND("mathversion", parse_mathversion, 0, 0),

    STYLE("displaystyle", DISPLAY), STYLE("textstyle", TEXT), STYLE("scriptstyle", SCRIPT),
    STYLE("scriptscriptstyle", SCRIPT_SCRIPT),
    SIZE("tiny", 50), SIZE("scriptsize", 70), SIZE("footnotesize", 80), SIZE("small", 90), SIZE("normalsize", 100),
    SIZE("large", 120), SIZE("Large", 144), SIZE("LARGE", 173), SIZE("huge", 207), SIZE("Huge", 249),

    TLI_TEX_COMMAND("color", parse_color, 0, 0), TLI_TEX_COMMAND("textcolor", parse_textcolor, 0, 0),
    TLI_TEX_COMMAND("mathcolor", parse_textcolor, 0, 0),
    {0},
};
// clang-format on
