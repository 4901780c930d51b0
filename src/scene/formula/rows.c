// Reads the rows of a table: cells parted by &, rules between rows, and \\ with its options.
#include <stdlib.h>

#include "scene/formula/parser.h"

static tli_tex_row *add_row(tli_tex_rows *reader, const tli_tex_token *first) {
    tli_tex_row *row = tli_tex_allocate(reader->parser, sizeof *row);
    if (!row) return NULL;
    row->origin = first->origin;
    *reader->next_row = row;
    reader->next_row = &row->next;
    reader->next_cell = &row->cells;
    reader->column = NULL;
    return row;
}

static void add_cell(tli_tex_rows *reader, tli_tex_cell value) {
    tli_tex_cell *cell = tli_tex_allocate(reader->parser, sizeof *cell);
    if (!cell) return;
    *cell = value;
    *reader->next_cell = cell;
    reader->next_cell = &cell->next;
}

static tli_tex_column *following(const tli_tex_rows *reader) {
    return reader->column ? reader->column->next : reader->columns.first;
}

// Goes past rules and fillers, and gives each filler its cell.
static void pass_separators(tli_tex_rows *reader, const tli_tex_token *at) {
    tli_tex_parser *parser = reader->parser;
    for (tli_tex_column *column; (column = following(reader)) && column->holds != TLI_TEX_CELLS;) {
        reader->column = column;
        column->is_reached = true;
        if (!tli_tex_spend(&parser->input, 1, at->origin)) return;
        if (column->token_count == 0) continue;
        tli_tex_node *content = tli_tex_new(parser, TLI_TEX_GROUP, at);
        tli_tex_put_back_group(&parser->input, (tli_tex_range){column->first_token, column->token_count},
                               at->origin);
        content->body = tli_tex_parse_argument(parser, at);
        add_cell(reader, (tli_tex_cell){.content = content, .first = column, .last = column});
    }
}

// The next column that holds cells. NULL after a problem.
static tli_tex_column *advance(tli_tex_rows *reader) {
    do {
        tli_tex_column *next = following(reader);
        reader->column = next ? next : tli_tex_add_column(reader->parser, &reader->columns);
        if (!tli_tex_spend(&reader->parser->input, 1, TLI_TEX_NOWHERE) || !reader->column) return NULL;
        reader->column->is_reached = true;
    } while (reader->column->holds != TLI_TEX_CELLS);
    return reader->column;
}

// Reads \multicolumn's count and column, and leaves its content to be read as the cell's.
static void span_columns(tli_tex_rows *reader, tli_tex_cell *cell) {
    tli_tex_parser *parser = reader->parser;
    tli_tex_token call = tli_tex_take(&parser->input);
    tli_tex_word count = tli_tex_read_word(parser, &call);
    tli_tex_word column = tli_tex_read_word(parser, &call);
    cell->align = strchr(column.text, 'l') ? 0 : strchr(column.text, 'r') ? 1 : 0.5f;
    for (long left = strtol(count.text, NULL, 10); left > 1 && advance(reader); left--)
        cell->last = reader->column;
}

static void parse_cell(tli_tex_rows *reader) {
    tli_tex_parser *parser = reader->parser;
    tli_tex_scope outer = parser->scope;
    tli_tex_token first = tli_tex_peek_past_spaces(&parser->input);
    pass_separators(reader, &first);
    tli_tex_column *column = advance(reader);
    if (!column) return;
    tli_tex_cell cell = {
        tli_tex_new(parser, TLI_TEX_GROUP, &first), column, column, column->align, NULL, NULL};
    if (tli_tex_is(&first, "multicolumn")) span_columns(reader, &cell);
    else
        tli_tex_put_back(&parser->input, (tli_tex_range){column->first_token, column->token_count},
                         first.origin);

    bool is_text = reader->first_text_column > 0 && column->number >= reader->first_text_column;
    parser->scope = is_text ? tli_tex_text_scope(outer) : tli_tex_math_scope(outer);
    parser->scope.in_cell = true;
    tli_tex_list list = {0}, content = tli_tex_parse_list(parser, NULL);
    if (is_text && content.last && content.last->kind == TLI_TEX_SPACE && content.last->width.mu == 6)
        content.last->width.mu = 0; // the blank before & or the row's end
    if (column->continues) tli_tex_add(parser, &list, TLI_TEX_GROUP, &first);
    content.has_switch = false;
    tli_tex_splice(parser, &list, content, &first);
    cell.content->body = list.first;
    parser->scope = outer;
    add_cell(reader, cell);
}

static const tli_tex_column *column_numbered(tli_tex_rows *reader, long number) {
    for (reader->column = NULL; advance(reader);)
        if (number <= (long)reader->column->number || !reader->column->next) break;
    return reader->column;
}

void tli_tex_read_skip(tli_tex_parser *parser, const tli_tex_token *call) {
    tli_tex_accept(&parser->input, '*');
    parser->skip += tli_tex_read_length(parser, call).em;
}

static void parse_rule(tli_tex_rows *reader, const tli_tex_token *call) {
    tli_tex_row *rule = add_row(reader, call);
    if (!rule) return;
    rule->is_rule = true;
    rule->is_dashed = tli_tex_is(call, "hdashline");
    if (!tli_tex_is(call, "cline")) return;
    tli_tex_word span = tli_tex_read_word(reader->parser, call);
    const char *dash = strchr(span.text, '-');
    rule->from = column_numbered(reader, strtol(span.text, NULL, 10));
    rule->to = column_numbered(reader, strtol(dash ? dash + 1 : span.text, NULL, 10));
}

// Reads the rules and the room that may stand between rows, and returns the token after them.
static tli_tex_token parse_between_rows(tli_tex_rows *reader, tli_tex_row *above) {
    tli_tex_parser *parser = reader->parser;
    for (;;) {
        tli_tex_token token = tli_tex_peek_past_spaces(&parser->input);
        bool is_rule = tli_tex_is(&token, "hline") || tli_tex_is(&token, "hdashline") ||
                       tli_tex_is(&token, "cline") || tli_tex_is(&token, "hrule");
        bool is_skip = above && (tli_tex_is(&token, "vspace") || tli_tex_is(&token, "vskip"));
        if (!is_rule && !is_skip && !tli_tex_is(&token, "noalign")) return token;
        tli_tex_take(&parser->input);
        if (is_rule) parse_rule(reader, &token);
        else if (is_skip) tli_tex_read_skip(parser, &token);
        else tli_tex_put_back(&parser->input, tli_tex_store_argument(&parser->input, &token), token.origin);
        if (above) above->extra_depth += parser->skip;
        parser->skip = 0;
    }
}

// Takes \\ and its options, if that comes next.
static bool parse_row_end(tli_tex_parser *parser, tli_tex_row *row) {
    tli_tex_input *input = &parser->input;
    if (!tli_tex_accept(input, TLI_TEX_ROW_END)) return false;
    tli_tex_token call = input->last_taken;
    if (!tli_tex_is(&call, "\\")) return true;
    if (tli_tex_peek_raw(input).code == '*') tli_tex_take(input);
    tli_tex_length extra;
    if (tli_tex_length_in_brackets_follows(input) && tli_tex_read_optional_length(parser, &call, &extra))
        row->extra_depth = extra.em + extra.mu / 18;
    return true;
}

static bool is_blank_row(const tli_tex_row *row) {
    return row->cells && !row->cells->next && !row->cells->content->body && !row->tag;
}

// As in TeX, columns that no row reaches take no room.
static void drop_unreached(tli_tex_columns *columns) {
    tli_tex_column *last = columns->first;
    while (last && last->next && last->next->is_reached) last = last->next;
    if (last) last->next = NULL;
    columns->last = last;
}

void tli_tex_parse_rows(tli_tex_rows *reader) {
    tli_tex_parser *parser = reader->parser;
    reader->next_row = &reader->table->rows;
    tli_tex_row *row = NULL;
    for (bool more = true; more;) {
        tli_tex_token first = parse_between_rows(reader, row);
        tli_tex_row **place = reader->next_row;
        row = add_row(reader, &first);
        if (!row) return;
        do parse_cell(reader);
        while (tli_tex_accept(&parser->input, '&'));
        pass_separators(reader, &first);
        if (reader->table->has_lines) {
            row->tag = parser->tag;
            parser->tag = NULL;
        }
        more = parse_row_end(parser, row);
        if (more) row->extra_depth += parser->skip;
        parser->skip = 0;
        bool is_nothing = first.code == TLI_TEX_TABLE_END || first.code == '}' || is_blank_row(row);
        if (!more && is_nothing && place != &reader->table->rows) *place = NULL; // after a last row's end
    }
    drop_unreached(&reader->columns);
}
