// The columns of a table, from its specification or as its rows need them.
#include <stdlib.h>

#include "scene/formula/parser.h"

static tli_tex_column *append(tli_tex_parser *parser, tli_tex_columns *columns, tli_tex_column value) {
    tli_tex_column *column = tli_tex_allocate(parser, sizeof *column), *before = columns->last;
    if (!column) return NULL;
    *column = value;
    if (before) before->next = column;
    else columns->first = column;
    columns->last = column;
    return column;
}

static tli_tex_column *add_cells(tli_tex_parser *parser, tli_tex_columns *columns, uint32_t letter) {
    bool after_filler = columns->last && columns->last->holds == TLI_TEX_FILLER;
    return append(parser, columns,
                  (tli_tex_column){.align = letter == 'r'   ? 1
                                            : letter == 'c' ? 0.5f
                                                            : 0,
                                   .pad_left = after_filler ? 0 : columns->pad,
                                   .pad_right = columns->pad,
                                   .number = ++columns->count});
}

tli_tex_column *tli_tex_add_column(tli_tex_parser *parser, tli_tex_columns *columns) {
    size_t period = strlen(columns->pattern), place = columns->count % period;
    tli_tex_column *before = columns->last,
                   *column = add_cells(parser, columns, (uint32_t)columns->pattern[place]);
    // The pairs of an alignment meet with no room between them.
    if (column && before && place == 1 && strcmp(columns->pattern, "rl") == 0) {
        column->continues = true;
        column->pad_left = before->pad_right = 0;
    }
    return column;
}

static void add_rule(tli_tex_parser *parser, tli_tex_columns *columns, const tli_tex_token *token) {
    bool is_double = columns->last && columns->last->holds >= TLI_TEX_SOLID_RULE;
    append(parser, columns,
           (tli_tex_column){.holds = token->code == ':' ? TLI_TEX_DASHED_RULE : TLI_TEX_SOLID_RULE,
                            .origin = token->origin,
                            .pad_left = is_double ? 0.2f : 0});
}

static void add_filler(tli_tex_parser *parser, tli_tex_columns *columns, tli_tex_range tokens) {
    if (columns->last) columns->last->pad_right = 0;
    append(
        parser, columns,
        (tli_tex_column){.holds = TLI_TEX_FILLER, .first_token = tokens.first, .token_count = tokens.count});
}

static void repeat(tli_tex_parser *parser, const tli_tex_token *star) {
    tli_tex_word count = tli_tex_read_word(parser, star);
    tli_tex_range columns = tli_tex_store_argument(&parser->input, star);
    for (long left = strtol(count.text, NULL, 10);
         left > 0 && columns.count > 0 && !parser->input.problem.found; left--)
        tli_tex_put_back(&parser->input, columns, star->origin);
}

void tli_tex_read_columns(tli_tex_parser *parser, tli_tex_columns *columns, const tli_tex_token *call) {
    tli_tex_input *input = &parser->input;
    tli_tex_put_back_group(input, tli_tex_read_verbatim(parser, call), call->origin);
    tli_tex_take(input);
    tli_tex_range prefix = {0};
    for (;;) {
        tli_tex_peek_past_spaces(input);
        tli_tex_token token = tli_tex_take(input);
        uint32_t code = token.code;
        if (code == '}' || code == TLI_TEX_END) return;
        if (code == '|' || code == ':') add_rule(parser, columns, &token);
        else if (code == '@') add_filler(parser, columns, tli_tex_store_argument(input, &token));
        else if (code == '*') repeat(parser, &token);
        else if (code == '>') prefix = tli_tex_store_argument(input, &token);
        else if (code < 0x80 && strchr("lcrp", (int)code)) {
            tli_tex_column *column = add_cells(parser, columns, code);
            if (!column) return;
            if (code == 'p') column->width = tli_tex_read_length(parser, &token).em;
            column->first_token = prefix.first;
            column->token_count = prefix.count;
            prefix = (tli_tex_range){0};
        } else {
            tli_tex_fail(input, &token, "%.*s is no column; list them as in {l|cr}, after \\begin{array}",
                         TLI_TEX_SPELLING(&token));
        }
    }
}
