// Tables: matrices, arrays, cases and aligned lines, as LaTeX and plain TeX spell them.
#include "base/text.h"
#include "scene/formula/parser.h"

enum {
    GIVEN_COLUMNS = 1 << 0,
    GIVEN_COUNT = 1 << 1, // of column pairs, which is not needed
    POSITIONED = 1 << 2,  // may have [t] or [b]
    LINES = 1 << 3,       // its rows are lines of the formula
    PADDED = 1 << 4,      // outside its first and last columns too
    TEXT_CELLS = 1 << 5,
    TEXT_AFTER_FIRST = 1 << 6,
};

// Lengths are in ems.
typedef struct {
    const char *name, *pattern;
    uint32_t left, right, options;
    tli_tex_level level;
    float pad, strut, row_gap, margin;
} Form;

#define MATRIX(name, left, right) \
    { name, "c", left, right, 0, TLI_TEX_TEXT, 0.5f, 1.2f, 0, 0 }
#define CASES(name, left, right, level) \
    { name, "l", left, right, 0, TLI_TEX_##level, 0.5f, 1.44f, 0, 0 }
#define ARRAY(name, options, level) \
    { name, "c", 0, 0, GIVEN_COLUMNS | POSITIONED | PADDED | (options), TLI_TEX_##level, 0.5f, 1.2f, 0, 0 }
#define ALIGNED(name, pattern, options, pad) \
    { name, pattern, 0, 0, LINES | (options), TLI_TEX_DISPLAY, pad, 1.2f, 0.3f, 0 }

// clang-format off
static const Form ENVIRONMENTS[] = {
    MATRIX("matrix", 0, 0), MATRIX("pmatrix", '(', ')'), MATRIX("bmatrix", '[', ']'), MATRIX("Bmatrix", '{', '}'),
    MATRIX("vmatrix", '|', '|'), MATRIX("Vmatrix", 0x2016, 0x2016),
    CASES("cases", '{', 0, TEXT), CASES("dcases", '{', 0, DISPLAY), CASES("rcases", 0, '}', TEXT),
    CASES("drcases", 0, '}', DISPLAY),
    ARRAY("array", 0, TEXT), ARRAY("darray", 0, DISPLAY), ARRAY("tabular", TEXT_CELLS, TEXT),
    ALIGNED("aligned", "rl", POSITIONED, 0.5f), ALIGNED("align", "rl", 0, 1), ALIGNED("flalign", "rl", 0, 1),
    ALIGNED("split", "rl", 0, 0), ALIGNED("alignedat", "rl", POSITIONED | GIVEN_COUNT, 0),
    ALIGNED("alignat", "rl", GIVEN_COUNT, 0), ALIGNED("gathered", "c", POSITIONED, 0.5f),
    ALIGNED("gather", "c", 0, 0.5f), ALIGNED("multline", "c", 0, 0.5f), ALIGNED("eqnarray", "rcl", 0, 0.5f),
    {"smallmatrix", "c", 0, 0, 0, TLI_TEX_SCRIPT, 0.139f, 0.45f, 0.15f, 0.167f},
    {"subarray", "c", 0, 0, GIVEN_COLUMNS, TLI_TEX_SCRIPT, 0, 0.45f, 0.1f, 0},
};

// These are commands, with their rows in braces.
enum { PLAIN_MATRIX, PLAIN_PMATRIX, PLAIN_CASES, EQALIGN, DISPLAYLINES, SUBSTACK, SHORTSTACK };
static const Form COMMANDS[] = {
    [PLAIN_MATRIX] = {"", "c", 0, 0, 0, TLI_TEX_TEXT, 0.5f, 1.1f, 0.1f, 0.167f},
    [PLAIN_PMATRIX] = {"", "c", '(', ')', 0, TLI_TEX_TEXT, 0.5f, 1.1f, 0.1f, 0.167f},
    [PLAIN_CASES] = {"", "l", '{', 0, TEXT_AFTER_FIRST, TLI_TEX_TEXT, 0.5f, 1.1f, 0.1f, 0.167f},
    [EQALIGN] = ALIGNED("", "rl", 0, 0.5f),
    [DISPLAYLINES] = ALIGNED("", "c", 0, 0.5f),
    [SUBSTACK] = {"", "c", 0, 0, 0, TLI_TEX_SCRIPT, 0, 0.45f, 0.1f, 0},
    [SHORTSTACK] = {"", "c", 0, 0, TEXT_CELLS, TLI_TEX_TEXT, 0, 0, 0.3f, 0},
};
// clang-format on

// The formula itself, and the environments that only enclose one.
static const Form EQUATION = {"", "rl", 0, 0, LINES, TLI_TEX_SAME_STYLE, 1, 1.2f, 0.3f, 0};
static const char *const EQUATIONS[] = {"equation", "displaymath", "math", "subequations"};

// The user's \arraystretch, which LaTeX has for taller rows.
static float row_stretch(tli_tex_parser *parser, const tli_tex_token *call) {
    static const char NAME[] = "\\arraystretch";
    const tli_tex_macro *macro = tli_tex_find_macro(&parser->input, NAME, sizeof NAME - 1);
    if (!macro) return 1;
    tli_tex_put_back_group(&parser->input, macro->body, call->origin);
    tli_tex_word word = tli_tex_read_word(parser, call);
    double stretch;
    if (tli_read_number(word.text, &stretch) && stretch >= 0 && stretch <= 100) return (float)stretch;
    tli_tex_fail(&parser->input, call, "\\arraystretch is %s; make it a number from 0 to 100", word.text);
    return 1;
}

static void parse_options(tli_tex_rows *reader, const Form *form, bool starred, const tli_tex_token *call) {
    tli_tex_parser *parser = reader->parser;
    uint32_t options = form->options;
    bool is_matrix = !(options & LINES);
    bool may_have_option = (options & GIVEN_COLUMNS) || tli_tex_peek_raw(&parser->input).code == '[';
    if (may_have_option && ((options & POSITIONED) || (starred && is_matrix))) {
        tli_tex_word option = tli_tex_read_optional_word(parser);
        if (option.text[0] == 't') reader->table->position = TLI_TEX_BY_FIRST_ROW;
        if (option.text[0] == 'b') reader->table->position = TLI_TEX_BY_LAST_ROW;
        if (option.text[0] == 'l') reader->columns.pattern = "l";
        if (option.text[0] == 'r') reader->columns.pattern = "r";
    }
    if (options & GIVEN_COUNT) tli_tex_read_word(parser, call);
    if (options & GIVEN_COLUMNS) tli_tex_read_columns(parser, &reader->columns, call);
    if (is_matrix && form->level <= TLI_TEX_TEXT) reader->table->strut *= row_stretch(parser, call);
}

// A table's node, or a group if it is an equation of one cell.
static tli_tex_node *parse_table(tli_tex_parser *parser, const Form *form, bool starred,
                                 const tli_tex_token *call) {
    tli_tex_node *node = tli_tex_new(parser, TLI_TEX_TABLE, call);
    tli_tex_table *table = node->table = tli_tex_allocate(parser, sizeof *table);
    if (!table) return node;
    bool has_lines = form->options & LINES;
    size_t matrices = parser->matrices += has_lines ? 0 : 1;
    *table = (tli_tex_table){.strut = form->strut, .row_gap = form->row_gap, .margin = form->margin};
    table->has_lines = has_lines;
    tli_tex_rows reader = {
        .parser = parser, .table = table, .columns = {.pattern = form->pattern, .pad = form->pad}};
    if (form->options & (TEXT_CELLS | TEXT_AFTER_FIRST))
        reader.first_text_column = form->options & TEXT_CELLS ? 1 : 2;
    parse_options(&reader, form, starred, call);
    tli_tex_parse_rows(&reader);
    if (parser->input.problem.found || !reader.columns.first) return node;

    node->level = form->level;
    table->columns = reader.columns.first;
    table->has_cells = !has_lines || parser->matrices == matrices; // lines leave cells to a matrix within
    if (!(form->options & PADDED)) reader.columns.first->pad_left = reader.columns.last->pad_right = 0;
    if (form != &EQUATION) return node;
    table->position = TLI_TEX_BY_FIRST_ROW;
    if (reader.columns.count > 1) return node;
    if (!table->rows->next && !table->rows->tag && table->rows->cells) return table->rows->cells->content;
    for (tli_tex_row *row = table->rows; row; row = row->next)
        if (row->cells) row->cells->align = 0.5f;
    return node;
}

static void add_delimiter(tli_tex_parser *parser, tli_tex_list *list, uint32_t code,
                          const tli_tex_token *token) {
    tli_tex_node *delimiter = tli_tex_add(parser, list, TLI_TEX_DELIMITER, token);
    delimiter->code = code;
    delimiter->atom = list->first == delimiter ? TLI_TEX_OPEN : TLI_TEX_CLOSE;
}

// Returns the token that closed the table, which draws its right delimiter.
static tli_tex_token add_table(tli_tex_parser *parser, tli_tex_list *list, const Form *form, bool starred,
                               const tli_tex_token *call, uint32_t closer) {
    bool fenced = form->left || form->right;
    tli_tex_list inside = {0};
    if (fenced) add_delimiter(parser, &inside, form->left, call);
    parser->open_environments++;
    tli_tex_node *table = parse_table(parser, form, starred, call);
    parser->open_environments--;
    tli_tex_splice(parser, &inside, (tli_tex_list){.first = table, .last = table}, call);
    tli_tex_token last = tli_tex_expect(parser, call, closer);
    if (fenced) add_delimiter(parser, &inside, form->right, &last);
    tli_tex_node *group = tli_tex_add(parser, list, TLI_TEX_GROUP, call);
    group->body = inside.first;
    if (fenced) group->atom = TLI_TEX_INNER;
    return last;
}

static const Form *find_form(tli_tex_parser *parser, const char *name, const tli_tex_token *call) {
    tli_tex_guess guess = {.name = name, .size = strcspn(name, "*")};
    for (size_t i = 0; i < TLI_COUNT(ENVIRONMENTS) + TLI_COUNT(EQUATIONS); i++) {
        const Form *form = i < TLI_COUNT(ENVIRONMENTS) ? &ENVIRONMENTS[i] : &EQUATION;
        const char *known = form == &EQUATION ? EQUATIONS[i - TLI_COUNT(ENVIRONMENTS)] : form->name;
        if (strlen(known) == guess.size && memcmp(known, name, guess.size) == 0) return form;
    }
    for (size_t i = 0; i < TLI_COUNT(ENVIRONMENTS); i++)
        tli_tex_consider(&guess, ENVIRONMENTS[i].name, strlen(ENVIRONMENTS[i].name));
    if (guess.best)
        tli_tex_fail(&parser->input, call, "unknown environment %s; did you mean %s?", name, guess.best);
    else
        tli_tex_fail(&parser->input, call, "unknown environment %s; try array, pmatrix, cases or aligned",
                     name);
    return NULL;
}

static void parse_begin(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_word name = tli_tex_read_word(parser, call);
    const Form *form = find_form(parser, name.text, call);
    if (!form) return;
    tli_tex_token end =
        add_table(parser, list, form, strchr(name.text, '*') != NULL, call, TLI_TEX_TABLE_END);
    tli_tex_word closed = tli_tex_read_word(parser, &end);
    if (strcmp(name.text, closed.text) != 0)
        tli_tex_fail(&parser->input, &end, "\\end{%s} closes \\begin{%s}; make the names agree", closed.text,
                     name.text);
}

static void parse_braced_table(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    if (tli_tex_accept(&parser->input, '{'))
        add_table(parser, list, &COMMANDS[call->command->value], false, call, '}');
    else tli_tex_fail(&parser->input, call, "%.*s needs its rows in { }", TLI_TEX_SPELLING(call));
}

static void parse_tag(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    bool bare = tli_tex_accept(&parser->input, '*');
    tli_tex_scope outer = parser->scope;
    tli_tex_list tag = {0};
    parser->scope = tli_tex_text_scope(outer);
    if (!bare) tli_tex_add_symbol(parser, &tag, '(', call);
    tli_tex_splice(parser, &tag, tli_tex_parse_argument_in(parser, parser->scope, call), call);
    if (!bare) tli_tex_add_symbol(parser, &tag, ')', call);
    parser->scope = outer;
    parser->tag = tli_tex_new(parser, TLI_TEX_GROUP, call);
    parser->tag->body = tag.first;
}

static void parse_eqno(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_node *tag = tli_tex_new(parser, TLI_TEX_GROUP, call);
    tag->body = tli_tex_parse_list(parser, NULL).first;
    parser->tag = tag;
}

static void parse_vspace(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_read_skip(parser, call);
}

static void parse_misplaced(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_fail(&parser->input, call, "%.*s must come first in a %s of an array", TLI_TEX_SPELLING(call),
                 call->command->value ? "cell" : "row");
}

tli_tex_node *tli_tex_parse_lines(tli_tex_parser *parser) {
    tli_tex_token first = tli_tex_peek_raw(&parser->input);
    tli_tex_node *formula = parse_table(parser, &EQUATION, false, &first);
    tli_tex_expect(parser, &first, TLI_TEX_END);
    return formula;
}

#define BRACED(name, form) TLI_TEX_COMMAND(name, parse_braced_table, form, 0)
#define PLAIN(name, handler) TLI_TEX_COMMAND(name, handler, 0, 0)

// clang-format off
const tli_tex_command tli_tex_environments[] = {
    PLAIN("begin", parse_begin), PLAIN("tag", parse_tag), PLAIN("eqno", parse_eqno), PLAIN("leqno", parse_eqno),
    BRACED("matrix", PLAIN_MATRIX), BRACED("pmatrix", PLAIN_PMATRIX), BRACED("cases", PLAIN_CASES),
    BRACED("eqalign", EQALIGN), BRACED("eqalignno", EQALIGN), BRACED("displaylines", DISPLAYLINES),
    BRACED("substack", SUBSTACK), BRACED("shortstack", SHORTSTACK),
    PLAIN("hline", parse_misplaced), PLAIN("hdashline", parse_misplaced), PLAIN("cline", parse_misplaced),
    PLAIN("hrule", parse_misplaced), PLAIN("noalign", parse_misplaced),
    TLI_TEX_COMMAND("multicolumn", parse_misplaced, 1, 0), PLAIN("vspace", parse_vspace),
    PLAIN("vskip", parse_vspace),
    {0},
};
// clang-format on
