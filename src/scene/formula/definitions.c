// Commands that define macros, and those that only matter to a document. Neither kind draws.
#include "scene/formula/parser.h"

static tli_tex_token read_name(tli_tex_input *input, const tli_tex_token *call) {
    bool braced = tli_tex_accept(input, '{');
    while (tli_tex_peek_raw(input).code == ' ') tli_tex_take(input);
    tli_tex_token name = tli_tex_take(input);
    if (*name.text != '\\' || (braced && !tli_tex_accept(input, '}')))
        tli_tex_fail(input, call, "%.*s needs the name of a command first, such as \\R",
                     TLI_TEX_SPELLING(call));
    return name;
}

// A whole definition is one token of the source, so that names are not found in it.
static void define(tli_tex_input *input, const tli_tex_token *call, tli_tex_macro macro) {
    if (!input->problem.found) tli_tex_define(input, macro);
    tli_tex_join(input, call);
}

enum { REPLACES, YIELDS };

static void parse_newcommand(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_input *input = &parser->input;
    tli_tex_accept(input, '*');
    tli_tex_macro macro = {.name = read_name(input, call)};
    tli_tex_word count = tli_tex_read_optional_word(parser);
    if (tli_tex_is_digit((uint32_t)count.text[0]) && !count.text[1])
        macro.parameters = (uint32_t)(count.text[0] - '0');
    else if (count.text[0])
        tli_tex_fail(input, call, "a macro has from 0 to 9 parameters, not %s", count.text);
    macro.first_is_optional = tli_tex_store_optional(input, &macro.first_default);
    macro.body = tli_tex_store_argument(input, call);
    bool exists = macro.name.command || tli_tex_find_macro(input, macro.name.text, macro.name.size);
    if (exists && call->command->value == YIELDS) tli_tex_join(input, call);
    else define(input, call, macro);
}

static void parse_def(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_input *input = &parser->input;
    tli_tex_macro macro = {.name = read_name(input, call)};
    while (macro.parameters < 9 && tli_tex_accept(input, '#') &&
           tli_tex_accept(input, '1' + macro.parameters))
        macro.parameters++;
    while (tli_tex_peek_raw(input).code == ' ') tli_tex_take(input);
    if (tli_tex_peek_raw(input).code != '{')
        tli_tex_fail(input, call, "only #1#2 and so on may stand between a macro's name and its body in { }");
    macro.body = tli_tex_store_argument(input, call);
    define(input, call, macro);
}

// The new name keeps the meaning that the old one has now.
static void parse_let(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_input *input = &parser->input;
    tli_tex_token name = read_name(input, call);
    tli_tex_accept(input, '=');
    tli_tex_macro macro = {.body = tli_tex_store_argument(input, call)};
    if (macro.body.count == 1) {
        tli_tex_token *old = &input->stored.items[macro.body.first];
        const tli_tex_macro *meaning = tli_tex_find_macro(input, old->text, old->size);
        if (meaning) macro = *meaning;
        else old->is_built_in = true;
    }
    macro.name = name;
    define(input, call, macro);
}

static void parse_declare_operator(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_input *input = &parser->input;
    bool has_limits = tli_tex_accept(input, '*');
    tli_tex_macro macro = {.name = read_name(input, call)};
    // The three pieces are stored one after the other, and so make one body.
    macro.body = tli_tex_store_text(input, has_limits ? "\\operatorname*{" : "\\operatorname{", call->origin);
    macro.body.count += tli_tex_store_argument(input, call).count;
    macro.body.count += tli_tex_store_text(input, "}", call->origin).count;
    define(input, call, macro);
}

// `value` is how many arguments it has.
static void parse_ignored(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    if (call->command->value > 0) tli_tex_accept(&parser->input, '*');
    for (uint32_t i = 0; i < call->command->value; i++) tli_tex_read_verbatim(parser, call);
}

static void parse_ignored_length(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_accept(&parser->input, '=');
    tli_tex_read_length(parser, call);
}

static void parse_ignored_option(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list, (void)call;
    tli_tex_read_optional_word(parser);
}

#define DEFINES(name, handler, value) TLI_TEX_COMMAND(name, handler, value, 0)
#define IGNORED(name, arguments) TLI_TEX_COMMAND(name, parse_ignored, arguments, 0)
#define SETTING(name) TLI_TEX_COMMAND(name, parse_ignored_length, 0, 0)
#define BREAK(name) TLI_TEX_COMMAND(name, parse_ignored_option, 0, 0)

// clang-format off
const tli_tex_command tli_tex_definitions[] = {
    DEFINES("newcommand", parse_newcommand, REPLACES), DEFINES("renewcommand", parse_newcommand, REPLACES),
    DEFINES("providecommand", parse_newcommand, YIELDS), DEFINES("def", parse_def, 0),
    DEFINES("gdef", parse_def, 0), DEFINES("let", parse_let, 0),
    DEFINES("DeclareMathOperator", parse_declare_operator, 0), DEFINES("definecolor", tli_tex_define_color, 0),

    IGNORED("label", 1), IGNORED("index", 1), IGNORED("omit", 0), IGNORED("hidewidth", 0),
    IGNORED("footnote", 1), IGNORED("setlength", 2), IGNORED("addtolength", 2), IGNORED("setcounter", 2),
    IGNORED("addtocounter", 2), IGNORED("nonumber", 0), IGNORED("notag", 0), IGNORED("relax", 0),
    IGNORED("protect", 0), IGNORED("global", 0), IGNORED("long", 0), IGNORED("nobreak", 0),
    IGNORED("allowbreak", 0), IGNORED("break", 0), IGNORED("noindent", 0), IGNORED("centering", 0),
    IGNORED("hfill", 0), IGNORED("newpage", 0), IGNORED("samepage", 0), IGNORED("indent", 0),
    IGNORED("hfil", 0), IGNORED("hss", 0), IGNORED("vfill", 0), IGNORED("par", 0), IGNORED("/", 0),
    IGNORED("-", 0), IGNORED("*", 0), IGNORED("@", 0), IGNORED("unskip", 0), IGNORED("ignorespaces", 0),
    IGNORED("leavevmode", 0), IGNORED("nonscript", 0), IGNORED("footnotemark", 0), IGNORED("qedhere", 0),

    SETTING("openup"), SETTING("arraycolsep"), SETTING("tabcolsep"), SETTING("jot"), SETTING("baselineskip"),
    SETTING("mathsurround"), SETTING("unitlength"), SETTING("fboxsep"), SETTING("nulldelimiterspace"),

    BREAK("linebreak"), BREAK("nolinebreak"), BREAK("pagebreak"), BREAK("nopagebreak"), BREAK("displaybreak"),
    {0},
};
// clang-format on
