// Commands that build mathematics: fractions, roots, delimiters, accents, operators and stacks.
#include "scene/formula/parser.h"

// A fraction's `option`. Its `value` is its level.
enum { NO_RULE = 1, PARENTHESES = 2, BRACKETS = 4, BRACES = 8, GIVEN_DELIMITERS = 16, GIVEN_RULE = 32 };

static void shape_fraction(tli_tex_parser *parser, tli_tex_node *fraction, const tli_tex_token *call) {
    uint32_t option = call->command->option;
    const char *pair = option & PARENTHESES ? "()" : option & BRACKETS ? "[]" : option & BRACES ? "{}" : "\0";
    fraction->level = (tli_tex_level)call->command->value;
    fraction->code = (uint32_t)pair[0];
    fraction->right_code = (uint32_t)pair[1];
    if (option & GIVEN_DELIMITERS) {
        tli_tex_token delimiter;
        fraction->code = tli_tex_read_delimiter(parser, call, &delimiter);
        fraction->right_code = tli_tex_read_delimiter(parser, call, &delimiter);
    }
    if (option & (NO_RULE | GIVEN_RULE)) fraction->options = TLI_TEX_OWN_RULE;
    if (option & GIVEN_RULE) fraction->height = tli_tex_read_length(parser, call);
}

static void parse_terms(tli_tex_parser *parser, tli_tex_node *fraction, const tli_tex_token *call) {
    fraction->body = tli_tex_parse_argument_in(parser, tli_tex_math_scope(parser->scope), call).first;
    fraction->second = tli_tex_parse_argument_in(parser, tli_tex_math_scope(parser->scope), call).first;
}

static void parse_fraction(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *fraction = tli_tex_add(parser, list, TLI_TEX_FRACTION, call);
    shape_fraction(parser, fraction, call);
    parse_terms(parser, fraction, call);
}

static void parse_genfrac(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *fraction = tli_tex_add(parser, list, TLI_TEX_FRACTION, call);
    shape_fraction(parser, fraction, call);
    tli_tex_range thickness = tli_tex_read_verbatim(parser, call);
    if (thickness.count > 0) {
        tli_tex_put_back_group(&parser->input, thickness, call->origin);
        fraction->height = tli_tex_read_length(parser, call);
        fraction->options = TLI_TEX_OWN_RULE;
    }
    tli_tex_word style = tli_tex_read_word(parser, call);
    if (style.text[0] >= '0' && style.text[0] <= '3')
        fraction->level = (tli_tex_level)(TLI_TEX_DISPLAY + style.text[0] - '0');
    parse_terms(parser, fraction, call);
}

static void parse_infix(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    if (list->fraction)
        tli_tex_fail(&parser->input, call,
                     "this %.*s is the second in its group; put { } around one fraction",
                     TLI_TEX_SPELLING(call));
    tli_tex_node *fraction = tli_tex_new(parser, TLI_TEX_FRACTION, call);
    shape_fraction(parser, fraction, call);
    fraction->body = list->first;
    *list = (tli_tex_list){.fraction = fraction};
}

static void parse_sqrt(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *root = tli_tex_add(parser, list, TLI_TEX_ROOT, call);
    root->second = tli_tex_parse_optional(parser, call);
    root->body = tli_tex_parse_argument(parser, call);
}

// The first argument of plain TeX's \root ... \of and \buildrel ... \over.
static tli_tex_node *parse_until(tli_tex_parser *parser, const char *stop, const tli_tex_token *call) {
    tli_tex_scope outer = parser->scope;
    tli_tex_node *first = tli_tex_parse_list(parser, stop).first;
    tli_tex_token token = tli_tex_take(&parser->input);
    if (!tli_tex_is(&token, stop))
        tli_tex_fail(&parser->input, call, "%.*s needs \\%s after it", TLI_TEX_SPELLING(call), stop);
    parser->scope = outer;
    return first;
}

static void parse_root(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *root = tli_tex_add(parser, list, TLI_TEX_ROOT, call);
    root->second = parse_until(parser, "of", call);
    root->body = tli_tex_parse_argument(parser, call);
}

static void parse_of(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_fail(&parser->input, call, "\\of needs \\root before it");
}

static tli_tex_node *add_delimiter(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call,
                                   tli_tex_class atom) {
    tli_tex_token token;
    uint32_t code = tli_tex_read_delimiter(parser, call, &token);
    tli_tex_node *delimiter = tli_tex_add(parser, list, TLI_TEX_DELIMITER, &token);
    delimiter->code = code;
    delimiter->atom = atom;
    return delimiter;
}

// `value` is the height in tenths of an em.
static void parse_sized(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    add_delimiter(parser, list, call, (tli_tex_class)call->command->option)->height.em =
        (float)call->command->value / 10;
}

static void parse_left(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_list fenced = {0};
    tli_tex_token right;
    add_delimiter(parser, &fenced, call, TLI_TEX_OPEN);
    tli_tex_list inside = tli_tex_parse_enclosed(parser, parser->scope, call, TLI_TEX_RIGHT, &right);
    inside.has_switch = false; // the layout gives delimiters the style that their list began with
    tli_tex_splice(parser, &fenced, inside, call);
    add_delimiter(parser, &fenced, &right, TLI_TEX_CLOSE);
    tli_tex_node *group = tli_tex_add(parser, list, TLI_TEX_GROUP, call);
    group->body = fenced.first;
    group->atom = TLI_TEX_INNER;
}

// It closes what is before it, and opens what follows.
static void parse_middle(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    add_delimiter(parser, list, call, TLI_TEX_CLOSE);
    tli_tex_add(parser, list, TLI_TEX_GROUP, call)->atom = TLI_TEX_OPEN;
}

static tli_tex_node *add_accent(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *accent =
        tli_tex_add(parser, list, call->command->value ? TLI_TEX_ACCENT : TLI_TEX_BAR, call);
    accent->code = call->command->value;
    accent->options = call->command->option;
    accent->body = tli_tex_parse_argument(parser, call);
    return accent;
}

static void parse_accent(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    add_accent(parser, list, call);
}

static void parse_brace(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *brace = add_accent(parser, list, call);
    brace->atom = TLI_TEX_OP;
    brace->limits = TLI_TEX_LIMITS;
}

static tli_tex_node *as_group(tli_tex_parser *parser, tli_tex_node *first, const tli_tex_token *call) {
    tli_tex_node *group = tli_tex_new(parser, TLI_TEX_GROUP, call);
    group->body = first;
    return group;
}

// An atom with limits of its own. It is within a group, which takes any scripts that follow.
static tli_tex_node *add_stack(tli_tex_parser *parser, tli_tex_list *list, tli_tex_kind kind,
                               const tli_tex_token *call) {
    tli_tex_node *group = tli_tex_add(parser, list, TLI_TEX_GROUP, call),
                 *stack = tli_tex_new(parser, kind, call);
    group->atom = TLI_TEX_REL;
    group->body = stack;
    stack->limits = TLI_TEX_LIMITS;
    return stack;
}

static void parse_arrow(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *arrow = add_stack(parser, list, TLI_TEX_ARROW, call);
    tli_tex_node *below = tli_tex_parse_optional(parser, call), *above = tli_tex_parse_argument(parser, call);
    arrow->code = call->command->value;
    if (below) arrow->subscript = as_group(parser, below, call);
    if (above) arrow->superscript = as_group(parser, above, call);
}

enum { OVERSET, UNDERSET, STACKREL, BUILDREL };

static void parse_stack(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    uint32_t form = call->command->value;
    tli_tex_node *stack = add_stack(parser, list, TLI_TEX_GROUP, call);
    tli_tex_node *label =
        form == BUILDREL ? parse_until(parser, "over", call) : tli_tex_parse_argument(parser, call);
    *(form == UNDERSET ? &stack->subscript : &stack->superscript) = as_group(parser, label, call);
    tli_tex_node *base = stack->body = tli_tex_parse_argument(parser, call);
    if (form == OVERSET || form == UNDERSET)
        list->last->atom = base && !base->next && base->atom != TLI_TEX_NO_ATOM ? base->atom : TLI_TEX_ORD;
}

static tli_tex_node *add_operator(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *group = tli_tex_add(parser, list, TLI_TEX_GROUP, call);
    group->atom = TLI_TEX_OP;
    group->limits = (tli_tex_limits)call->command->value;
    return group;
}

static tli_tex_scope roman(tli_tex_scope scope) {
    scope = tli_tex_math_scope(scope);
    scope.alphabet = (scope.alphabet & TLI_TEX_BOLD_MATH) | TLI_TEX_ROMAN;
    return scope;
}

static void parse_function(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_scope outer = parser->scope;
    tli_tex_list letters = {0};
    parser->scope = roman(outer);
    for (const char *letter = call->command->name; *letter; letter++)
        tli_tex_add_symbol(parser, &letters, (uint32_t)*letter, call);
    parser->scope = outer;
    add_operator(parser, list, call)->body = letters.first;
}

static void parse_operatorname(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *name = add_operator(parser, list, call);
    if (tli_tex_accept(&parser->input, '*')) name->limits = TLI_TEX_DISPLAY_LIMITS;
    name->body = tli_tex_parse_argument_in(parser, roman(parser->scope), call).first;
    for (tli_tex_node *letter = name->body; letter && !parser->input.problem.found; letter = letter->next) {
        if (letter->kind != TLI_TEX_SYMBOL || letter->code != 0x2212) continue;
        letter->code = '-'; // in a name it is a hyphen
        letter->atom = TLI_TEX_ORD;
    }
}

static void parse_limits(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    if (list->last && list->last->atom != TLI_TEX_NO_ATOM)
        list->last->limits = (tli_tex_limits)call->command->value;
    else
        tli_tex_fail(&parser->input, call, "%.*s must follow an operator, such as \\sum",
                     TLI_TEX_SPELLING(call));
}

static void parse_class(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *group = tli_tex_add(parser, list, TLI_TEX_GROUP, call);
    group->atom = (tli_tex_class)call->command->value;
    if (group->atom == TLI_TEX_OP) group->limits = TLI_TEX_DISPLAY_LIMITS;
    group->body = tli_tex_parse_argument(parser, call);
}

static void parse_choice(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *choice = tli_tex_add(parser, list, TLI_TEX_CHOICE, call);
    tli_tex_list branches = {0};
    for (int level = TLI_TEX_DISPLAY; level <= TLI_TEX_SCRIPT_SCRIPT; level++) {
        tli_tex_node *first = tli_tex_parse_argument(parser, call);
        tli_tex_add(parser, &branches, TLI_TEX_GROUP, call)->body = first;
        if (level == TLI_TEX_DISPLAY && first && !first->next) choice->atom = first->atom;
    }
    choice->body = branches.first;
}

// As in amsmath, they rise to the axis before an operator or a relation.
static void parse_dots(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_input *input = &parser->input;
    tli_tex_token next = tli_tex_peek_raw(input);
    tli_tex_class atom = tli_tex_class_of(&next);
    bool centered =
        !parser->scope.in_text && (atom == TLI_TEX_BIN || atom == TLI_TEX_REL || atom == TLI_TEX_OP);
    tli_tex_put_back(input, tli_tex_store_text(input, centered ? "\\cdots" : "\\ldots", call->origin),
                     call->origin);
}

#define SPELLING(name, code) TLI_TEX_COMMAND(name, NULL, code, 0)
#define FRACTION(name, level, shape) TLI_TEX_COMMAND(name, parse_fraction, TLI_TEX_##level, shape)
#define INFIX(name, shape) TLI_TEX_COMMAND(name, parse_infix, TLI_TEX_SAME_STYLE, shape)
#define PLAIN(name, handler) TLI_TEX_COMMAND(name, handler, 0, 0)
#define SIZED(name, tenths)                                            \
    TLI_TEX_COMMAND(name, parse_sized, tenths, TLI_TEX_ORD),           \
        TLI_TEX_COMMAND(name "l", parse_sized, tenths, TLI_TEX_OPEN),  \
        TLI_TEX_COMMAND(name "r", parse_sized, tenths, TLI_TEX_CLOSE), \
        TLI_TEX_COMMAND(name "m", parse_sized, tenths, TLI_TEX_REL)
#define ACCENT(name, code) TLI_TEX_COMMAND(name, parse_accent, code, 0)
#define UNDER(name, code, options) TLI_TEX_COMMAND(name, parse_accent, code, TLI_TEX_BELOW | (options))
#define WIDE(name, code) TLI_TEX_COMMAND(name, parse_accent, code, TLI_TEX_WIDE)
#define SPANNING(name, code) TLI_TEX_COMMAND(name, parse_accent, code, TLI_TEX_SPANNING)
#define BRACE(name, code, side) TLI_TEX_COMMAND(name, parse_brace, code, TLI_TEX_SPANNING | (side))
#define ARROW(name, code) TLI_TEX_COMMAND(name, parse_arrow, code, 0)
#define STACK(name, form) TLI_TEX_COMMAND(name, parse_stack, form, 0)
#define FUNCTION(name) TLI_TEX_COMMAND(name, parse_function, TLI_TEX_NO_LIMITS, 0)
#define LIMIT(name) TLI_TEX_COMMAND(name, parse_function, TLI_TEX_DISPLAY_LIMITS, 0)
#define CLASS(name, atom) TLI_TEX_COMMAND(name, parse_class, TLI_TEX_##atom, 0)

// clang-format off
const tli_tex_command tli_tex_structures[] = {
    SPELLING("sp", '^'), SPELLING("sb", '_'), SPELLING("bgroup", '{'), SPELLING("egroup", '}'),
    SPELLING("begingroup", '{'), SPELLING("endgroup", '}'), SPELLING("(", '$'), SPELLING(")", '$'),
    SPELLING("[", '$'), SPELLING("]", '$'), SPELLING("right", TLI_TEX_RIGHT), SPELLING("end", TLI_TEX_TABLE_END),
    SPELLING("\\", TLI_TEX_ROW_END), SPELLING("cr", TLI_TEX_ROW_END), SPELLING("crcr", TLI_TEX_ROW_END),
    SPELLING("newline", TLI_TEX_ROW_END),

    FRACTION("frac", SAME_STYLE, 0), FRACTION("dfrac", DISPLAY, 0), FRACTION("tfrac", TEXT, 0),
    FRACTION("binom", SAME_STYLE, NO_RULE | PARENTHESES), FRACTION("dbinom", DISPLAY, NO_RULE | PARENTHESES),
    FRACTION("tbinom", TEXT, NO_RULE | PARENTHESES),
    TLI_TEX_COMMAND("genfrac", parse_genfrac, TLI_TEX_SAME_STYLE, GIVEN_DELIMITERS),
    INFIX("over", 0), INFIX("atop", NO_RULE), INFIX("above", GIVEN_RULE), INFIX("choose", NO_RULE | PARENTHESES),
    INFIX("brack", NO_RULE | BRACKETS), INFIX("brace", NO_RULE | BRACES), INFIX("overwithdelims", GIVEN_DELIMITERS),
    INFIX("atopwithdelims", NO_RULE | GIVEN_DELIMITERS), INFIX("abovewithdelims", GIVEN_RULE | GIVEN_DELIMITERS),

    PLAIN("sqrt", parse_sqrt), PLAIN("root", parse_root), PLAIN("of", parse_of), PLAIN("left", parse_left),
    PLAIN("middle", parse_middle), PLAIN("mathchoice", parse_choice), PLAIN("dots", parse_dots),
    SIZED("big", 12), SIZED("Big", 18), SIZED("bigg", 24), SIZED("Bigg", 30),

    ACCENT("hat", 0x302), ACCENT("tilde", 0x303), ACCENT("bar", 0x304), ACCENT("vec", 0x20D7),
    ACCENT("dot", 0x307), ACCENT("ddot", 0x308), ACCENT("dddot", 0x20DB), ACCENT("ddddot", 0x20DC),
    ACCENT("acute", 0x301), ACCENT("grave", 0x300), ACCENT("breve", 0x306), ACCENT("check", 0x30C),
    ACCENT("mathring", 0x30A), ACCENT("^", 0x302), ACCENT("~", 0x303), ACCENT("=", 0x304), ACCENT(".", 0x307),
    ACCENT("\"", 0x308), ACCENT("'", 0x301), ACCENT("`", 0x300), ACCENT("u", 0x306), ACCENT("v", 0x30C),
    ACCENT("r", 0x30A), ACCENT("H", 0x30B), UNDER("c", 0xB8, 0), UNDER("d", 0x323, 0), UNDER("b", 0x331, 0),
    ACCENT("overline", 0), UNDER("underline", 0, 0), UNDER("underbar", 0, 0),
    WIDE("widehat", 0x302), WIDE("widetilde", 0x303), WIDE("widecheck", 0x30C),
    UNDER("utilde", 0x330, TLI_TEX_WIDE), SPANNING("overrightarrow", 0x20D7), SPANNING("overleftarrow", 0x20D6),
    SPANNING("overleftrightarrow", 0x20E1), SPANNING("overleftharpoon", 0x20D0),
    SPANNING("overrightharpoon", 0x20D1), SPANNING("overgroup", 0x23DC), SPANNING("overparen", 0x23DC),
    SPANNING("overlinesegment", 0x23B4), UNDER("underrightarrow", 0x20EF, TLI_TEX_SPANNING),
    UNDER("underleftarrow", 0x20EE, TLI_TEX_SPANNING), UNDER("underleftrightarrow", 0x34D, TLI_TEX_SPANNING),
    UNDER("undergroup", 0x23DD, TLI_TEX_SPANNING), UNDER("underparen", 0x23DD, TLI_TEX_SPANNING),
    UNDER("underlinesegment", 0x23B5, TLI_TEX_SPANNING), BRACE("overbrace", 0x23DE, 0),
    BRACE("underbrace", 0x23DF, TLI_TEX_BELOW), BRACE("overbracket", 0x23B4, 0),
    BRACE("underbracket", 0x23B5, TLI_TEX_BELOW),

    ARROW("xrightarrow", 0x2192), ARROW("xleftarrow", 0x2190), ARROW("xleftrightarrow", 0x2194),
    ARROW("xRightarrow", 0x21D2), ARROW("xLeftarrow", 0x21D0), ARROW("xLeftrightarrow", 0x21D4),
    ARROW("xhookrightarrow", 0x21AA), ARROW("xhookleftarrow", 0x21A9), ARROW("xmapsto", 0x21A6),
    ARROW("xtwoheadrightarrow", 0x21A0), ARROW("xtwoheadleftarrow", 0x219E), ARROW("xlongequal", '='),
    ARROW("xrightharpoonup", 0x21C0), ARROW("xrightharpoondown", 0x21C1), ARROW("xleftharpoonup", 0x21BC),
    ARROW("xleftharpoondown", 0x21BD), ARROW("xrightleftharpoons", 0x21CC), ARROW("xleftrightharpoons", 0x21CB),
    ARROW("xtofrom", 0x21C4), ARROW("xrightleftarrows", 0x21C4),
    STACK("overset", OVERSET), STACK("underset", UNDERSET), STACK("stackrel", STACKREL), STACK("buildrel", BUILDREL),

    FUNCTION("sin"), FUNCTION("cos"), FUNCTION("tan"), FUNCTION("cot"), FUNCTION("sec"), FUNCTION("csc"),
    FUNCTION("arcsin"), FUNCTION("arccos"), FUNCTION("arctan"), FUNCTION("sinh"), FUNCTION("cosh"),
    FUNCTION("tanh"), FUNCTION("coth"), FUNCTION("sech"), FUNCTION("csch"), FUNCTION("exp"), FUNCTION("log"),
    FUNCTION("ln"), FUNCTION("lg"), FUNCTION("arg"), FUNCTION("deg"), FUNCTION("dim"), FUNCTION("hom"),
    FUNCTION("ker"), FUNCTION("arctg"), FUNCTION("arcctg"), FUNCTION("cosec"), FUNCTION("cotg"), FUNCTION("ctg"),
    FUNCTION("cth"), FUNCTION("ch"), FUNCTION("sh"), FUNCTION("tg"), FUNCTION("th"), FUNCTION("tr"),
    FUNCTION("Tr"), FUNCTION("sgn"), LIMIT("lim"), LIMIT("max"), LIMIT("min"), LIMIT("sup"), LIMIT("inf"),
    LIMIT("det"), LIMIT("gcd"), LIMIT("Pr"), LIMIT("plim"), PLAIN("operatorname", parse_operatorname),
    TLI_TEX_COMMAND("operatornamewithlimits", parse_operatorname, TLI_TEX_DISPLAY_LIMITS, 0),
    TLI_TEX_COMMAND("limits", parse_limits, TLI_TEX_LIMITS, 0),
    TLI_TEX_COMMAND("nolimits", parse_limits, TLI_TEX_NO_LIMITS, 0),
    TLI_TEX_COMMAND("displaylimits", parse_limits, TLI_TEX_DISPLAY_LIMITS, 0),

    CLASS("mathord", ORD), CLASS("mathop", OP), CLASS("mathbin", BIN), CLASS("mathrel", REL),
    CLASS("mathopen", OPEN), CLASS("mathclose", CLOSE), CLASS("mathpunct", PUNCT), CLASS("mathinner", INNER),
    {0},
};
// clang-format on
