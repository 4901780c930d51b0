// Turns tokens into a tree. The commands are spread over several files, which share what is declared here.
#pragma once

#include "scene/formula/alphabets.h"
#include "scene/formula/input.h"
#include "scene/formula/tree.h"

// What a group restores when it ends.
typedef struct {
    uint32_t alphabet, color;
    bool in_text; // where spaces count, and letters are upright
    bool in_cell; // directly, so that \\ ends the list
} tli_tex_scope;

typedef struct tli_tex_list {
    tli_tex_node *first, *last;
    tli_tex_node *fraction; // after \over: it has what came before, and the rest will be its denominator
    bool has_switch;
} tli_tex_list;

typedef struct tli_tex_parser {
    tli_tex_input input;
    tli_tex_scope scope;
    int depth, open_environments;
    size_t matrices;              // begun so far
    tli_tex_node *tag;            // for the end of this line
    float skip;                   // ems of \vspace, for the end of this row
    tli_map colors;               // the user's, by the hash of the name
    struct tli_tex_block *blocks; // hold the tree
    tli_tex_node spare;           // stands in for a node when memory runs out
} tli_tex_parser;

// ---- parser.c ----

// The tree lives until the next call. It must not be used if the input has a problem.
tli_tex_node *tli_tex_parse(tli_tex_parser *parser, const char *source);
void tli_tex_parser_release(tli_tex_parser *parser);

// Zeroed memory that lives as long as the tree, or NULL.
void *tli_tex_allocate(tli_tex_parser *parser, size_t size);
// A node in the present colour, never NULL; and one that is appended to a list.
tli_tex_node *tli_tex_new(tli_tex_parser *parser, tli_tex_kind kind, const tli_tex_token *token);
tli_tex_node *tli_tex_add(tli_tex_parser *parser, tli_tex_list *list, tli_tex_kind kind,
                          const tli_tex_token *token);
// Appends the nodes of another list, so that they are spaced as if they stood in this one.
void tli_tex_splice(tli_tex_parser *parser, tli_tex_list *list, tli_tex_list more,
                    const tli_tex_token *token);

// Parses up to a token that ends a list, or up to the command named `stop` if that is not NULL.
tli_tex_list tli_tex_parse_list(tli_tex_parser *parser, const char *stop);
// A list in a scope of its own, and the token that must close it, which is returned in `closed` if not NULL.
tli_tex_list tli_tex_parse_enclosed(tli_tex_parser *parser, tli_tex_scope scope, const tli_tex_token *opener,
                                    uint32_t closer, tli_tex_token *closed);
// Takes the token that closes `opener`, or says what is in its way.
tli_tex_token tli_tex_expect(tli_tex_parser *parser, const tli_tex_token *opener, uint32_t closer);

// An argument in the given scope, and the first node of one in the present scope.
tli_tex_list tli_tex_parse_argument_in(tli_tex_parser *parser, tli_tex_scope scope,
                                       const tli_tex_token *call);
tli_tex_node *tli_tex_parse_argument(tli_tex_parser *parser, const tli_tex_token *call);
// The inside of [...], if that comes next; else NULL.
tli_tex_node *tli_tex_parse_optional(tli_tex_parser *parser, const tli_tex_token *call);
// What follows ^ or _, as a group.
tli_tex_node *tli_tex_parse_script(tli_tex_parser *parser, const tli_tex_token *sign);

// ---- characters.c ----

tli_tex_handler tli_tex_parse_symbol;
// A token that is no command: a letter, a sign, a script or a prime.
void tli_tex_parse_character(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *token);
tli_tex_node *tli_tex_add_symbol(tli_tex_parser *parser, tli_tex_list *list, uint32_t code,
                                 const tli_tex_token *token);
tli_tex_class tli_tex_class_of(const tli_tex_token *token);

// A symbol's `option` is its class, or this for an operator that takes limits in a display.
enum { TLI_TEX_OP_WITH_LIMITS = TLI_TEX_NO_ATOM + 1 };

// ---- values.c: arguments that are not mathematics. Each becomes one token of the source. ----

typedef struct {
    char text[64]; // without spaces, and cut if longer
} tli_tex_word;

tli_tex_word tli_tex_read_word(tli_tex_parser *parser, const tli_tex_token *call);
// The inside of [...], if that comes next; else empty.
tli_tex_word tli_tex_read_optional_word(tli_tex_parser *parser);
// Stores an argument, as tli_tex_store_argument does.
tli_tex_range tli_tex_read_verbatim(tli_tex_parser *parser, const tli_tex_token *call);

// Takes these small letters, if all of them come next.
bool tli_tex_accept_keyword(tli_tex_input *input, const char *keyword);
// Such as 3mu, -.5em or {2pt plus 1fil}.
tli_tex_length tli_tex_read_length(tli_tex_parser *parser, const tli_tex_token *call);
// Whether a [ comes next, and what starts like a length. It tells \\[2pt] from a row that starts with [a, b].
bool tli_tex_length_in_brackets_follows(const tli_tex_input *input);
// One in [...], if that comes next.
bool tli_tex_read_optional_length(tli_tex_parser *parser, const tli_tex_token *call, tli_tex_length *length);

// Its character, or 0 for none, and in `token` what spelt it.
uint32_t tli_tex_read_delimiter(tli_tex_parser *parser, const tli_tex_token *call, tli_tex_token *token);

// ---- colors.c ----

// A colour, with its model in [...] if it has one.
uint32_t tli_tex_read_color(tli_tex_parser *parser, const tli_tex_token *call);
tli_tex_handler tli_tex_define_color;

// ---- columns.c ----

// A table's columns as they are made.
typedef struct {
    tli_tex_column *first, *last;
    const char *pattern; // of l, c and r, which repeats for columns that nothing has specified
    float pad;           // on each side of a column
    uint32_t count;      // of those that hold cells
} tli_tex_columns;

// Reads an argument such as {l|c@{=}*{2}{r}}.
void tli_tex_read_columns(tli_tex_parser *parser, tli_tex_columns *columns, const tli_tex_token *call);
// Adds a column by the pattern. NULL if memory runs out.
tli_tex_column *tli_tex_add_column(tli_tex_parser *parser, tli_tex_columns *columns);

// ---- rows.c ----

// A table that is being read.
typedef struct {
    tli_tex_parser *parser;
    tli_tex_table *table;
    tli_tex_columns columns;
    uint32_t first_text_column; // counted from 1, or 0 if all hold mathematics
    tli_tex_row **next_row;
    tli_tex_cell **next_cell;
    tli_tex_column *column; // the last that this row has filled, or NULL
} tli_tex_rows;

// Reads the length of \vspace, which adds to the room under this row.
void tli_tex_read_skip(tli_tex_parser *parser, const tli_tex_token *call);
// Reads up to the token that ends the table.
void tli_tex_parse_rows(tli_tex_rows *reader);

// ---- environments.c ----

// The whole formula, which & and \\ may part into cells and lines.
tli_tex_node *tli_tex_parse_lines(tli_tex_parser *parser);

static inline tli_tex_scope tli_tex_text_scope(tli_tex_scope scope) {
    if (!scope.in_text) scope.alphabet = (scope.alphabet & TLI_TEX_BOLD_MATH) | TLI_TEX_ROMAN;
    scope.in_text = true;
    return scope;
}

static inline tli_tex_scope tli_tex_math_scope(tli_tex_scope scope) {
    if (scope.in_text) scope.alphabet &= TLI_TEX_BOLD_MATH;
    scope.in_text = false;
    return scope;
}
