#include "scene/formula/typesetter.h"

#include "base/utf8.h"

// A counting sort, so that it is stable and linear.
static bool sort_marks(tli_typesetter *typesetter) {
    const tli_tex_layout *layout = &typesetter->layout;
    size_t tokens = typesetter->parser.input.source.count + 1;
    typesetter->order.count = typesetter->ends.count = 0;
    if (!tli_array_extend(&typesetter->order, layout->marks.count) ||
        !tli_array_extend(&typesetter->ends, tokens + 1))
        return false;
    uint32_t *next = typesetter->ends.items;
    TLI_EACH(const tli_tex_mark, mark, &layout->marks) next[mark->origin + 1]++;
    for (size_t i = 1; i < tokens; i++) next[i] += next[i - 1];
    for (uint32_t i = 0; i < layout->marks.count; i++)
        typesetter->order.items[next[layout->marks.items[i].origin]++] = i;
    return true;
}

bool tli_typeset(tli_typesetter *typesetter, const char *source, tli_tex_font *font, bool in_line) {
    tli_tex_problem *problem = &typesetter->parser.input.problem;
    tli_tex_node *formula = tli_tex_parse(&typesetter->parser, source);
    if (problem->found) return false;
    typesetter->layout.font = font;
    typesetter->layout.problem = problem;
    typesetter->box = tli_tex_lay_formula(&typesetter->layout, formula, in_line);
    return !problem->found && tli_tex_allocated(problem, sort_marks(typesetter));
}

void tli_typesetter_release(tli_typesetter *typesetter) {
    tli_tex_parser_release(&typesetter->parser);
    tli_tex_layout_release(&typesetter->layout);
    tli_array_free(&typesetter->order);
    tli_array_free(&typesetter->ends);
}

static void add_place(tli_text *message, const char *source, const char *at) {
    enum { QUOTED = 24 };
    size_t line = 1, column = 1, size = 0;
    for (const char *c = source; c < at; c++) {
        bool ends_line = *c == '\n' || (*c == '\r' && c[1] != '\n');
        if (ends_line) line++;
        if ((*c & 0xC0) != 0x80) column = ends_line ? 1 : column + 1;
    }
    while (size < QUOTED && (unsigned char)at[size] >= ' ') size++;
    size = tli_utf8_valid_length(at, size);
    tli_text_add(message, " (line %zu, column %zu", line, column);
    if (size > 0) tli_text_add(message, ": %.*s%s", (int)size, at, at[size] ? "..." : "");
    tli_text_add(message, ")");
}

tl_error_code tli_typesetter_explain(const tli_typesetter *typesetter, const char *source,
                                     tli_text *message) {
    const tli_tex_input *input = &typesetter->parser.input;
    const tli_tex_problem *problem = &input->problem;
    tli_text_add(message, "%.*s", (int)tli_utf8_valid_length(problem->cause, strlen(problem->cause)),
                 problem->cause);
    if (problem->origin < input->source.count)
        add_place(message, source, input->source.items[problem->origin].text);
    else if (problem->origin != TLI_TEX_NOWHERE) add_place(message, source, source + strlen(source));
    return problem->code;
}

static bool draws(const tli_typesetter *typesetter, const tli_tex_token *token) {
    const uint32_t *ends = typesetter->ends.items;
    for (uint32_t i = token->origin > 0 ? ends[token->origin - 1] : 0; i < ends[token->origin]; i++)
        if (typesetter->layout.marks.items[typesetter->order.items[i]].kind < TLI_TEX_MARK_UNIT_BEGIN)
            return true;
    return false;
}

void tli_typesetter_drop_silent_tokens(tli_typesetter *typesetter) {
    tli_tex_tokens *source = &typesetter->parser.input.source;
    const char *covered = NULL;
    tli_tex_token *last = NULL, *opener = NULL; // the brace before `last`, if one stands there
    TLI_EACH(tli_tex_token, token, source) {
        bool has_joined = covered && token->text < covered;
        if (!has_joined) covered = token->text + token->size;
        if (has_joined || token->code == ' ') {
            token->size = 0;
        } else if (token->code == '}' && opener && last->code != '}' && last->code != '{' &&
                   !draws(typesetter, token)) {
            token->size = opener->size = 0;
            opener =
                opener > source->items && opener[-1].code == '{' && opener[-1].size > 0 ? opener - 1 : NULL;
        } else {
            opener = last && last->code == '{' ? last : NULL;
            last = token;
        }
    }
}
