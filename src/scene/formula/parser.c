// Lists, groups and arguments, and the memory of the tree.
#include "scene/formula/parser.h"

enum { BLOCK_SIZE = 32 * 1024 };

struct tli_tex_block {
    struct tli_tex_block *older;
    size_t used;
    _Alignas(void *) char bytes[BLOCK_SIZE];
};

void *tli_tex_allocate(tli_tex_parser *parser, size_t size) {
    struct tli_tex_block *block = parser->blocks;
    if (!block || block->used + size > BLOCK_SIZE) {
        block = parser->input.problem.found ? NULL : tl_alloc(sizeof *block);
        tli_tex_allocated(&parser->input.problem, block != NULL);
        if (!block) return NULL;
        block->older = parser->blocks;
        block->used = 0;
        parser->blocks = block;
    }
    block->used += size;
    return memset(block->bytes + block->used - size, 0, size);
}

// Keeps one block, which is enough for most formulas.
static void forget_tree(tli_tex_parser *parser) {
    while (parser->blocks && parser->blocks->older) {
        struct tli_tex_block *newest = parser->blocks;
        parser->blocks = newest->older;
        tl_free(newest);
    }
    if (parser->blocks) parser->blocks->used = 0;
    tli_map_free(&parser->colors);
}

tli_tex_node *tli_tex_new(tli_tex_parser *parser, tli_tex_kind kind, const tli_tex_token *token) {
    tli_tex_node *node = tli_tex_allocate(parser, sizeof *node);
    if (!node) node = memset(&parser->spare, 0, sizeof *node);
    node->kind = kind;
    node->atom = kind == TLI_TEX_SPACE || kind == TLI_TEX_SWITCH ? TLI_TEX_NO_ATOM : TLI_TEX_ORD;
    node->origin = token->origin;
    node->color = parser->scope.color;
    return node;
}

static void append(tli_tex_list *list, tli_tex_node *first, tli_tex_node *last) {
    if (list->last) list->last->next = first;
    else list->first = first;
    list->last = last;
}

tli_tex_node *tli_tex_add(tli_tex_parser *parser, tli_tex_list *list, tli_tex_kind kind,
                          const tli_tex_token *token) {
    tli_tex_node *node = tli_tex_new(parser, kind, token);
    append(list, node, node);
    list->has_switch |= kind == TLI_TEX_SWITCH;
    return node;
}

void tli_tex_splice(tli_tex_parser *parser, tli_tex_list *list, tli_tex_list more,
                    const tli_tex_token *token) {
    if (more.has_switch) tli_tex_add(parser, list, TLI_TEX_GROUP, token)->body = more.first;
    else if (more.first) append(list, more.first, more.last);
}

// The longest command that a name starts with, as when a space was lost from "\pi r".
static size_t known_prefix(const tli_tex_input *input, const tli_tex_token *token) {
    for (size_t size = token->size - 1; size > 2 && size + 3 > token->size; size--)
        if (tli_tex_find_command(&input->vocabulary, token->text + 1, size - 1)) return size;
    return 0;
}

static void refuse_unknown(tli_tex_input *input, const tli_tex_token *token) {
    tli_tex_guess guess = {.name = token->text + 1, .size = token->size - 1};
    TLI_EACH(const tli_tex_macro, macro, &input->macros)
        tli_tex_consider(&guess, macro->name.text + 1, macro->name.size - 1);
    tli_tex_consider_commands(&guess);
    int prefix = (int)known_prefix(input, token);
    if (prefix > 0 && (!guess.best || guess.best_size + 1 == (size_t)prefix))
        tli_tex_fail(input, token, "unknown %.*s; did you mean %.*s %.*s?", TLI_TEX_SPELLING(token), prefix,
                     token->text, (int)token->size - prefix, token->text + prefix);
    else if (guess.best)
        tli_tex_fail(input, token, "unknown %.*s; did you mean \\%.*s?", TLI_TEX_SPELLING(token),
                     (int)guess.best_size, guess.best);
    else tli_tex_fail(input, token, "unknown %.*s; define it with \\newcommand", TLI_TEX_SPELLING(token));
}

static void parse_group(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *opener) {
    tli_tex_node *group = tli_tex_add(parser, list, TLI_TEX_GROUP, opener);
    bool is_brace = opener->code == '{';
    tli_tex_scope scope = is_brace ? parser->scope : tli_tex_math_scope(parser->scope);
    group->body = tli_tex_parse_enclosed(parser, scope, opener, is_brace ? '}' : '$', NULL).first;
}

// All recursion passes through here.
static void parse_item(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *token) {
    if (++parser->depth > TLI_TEX_MAX_DEPTH + 1)
        tli_tex_refuse(&parser->input.problem, TL_ERROR_LIMIT, token->origin,
                       "it is nested more than %d deep; flatten or split it", TLI_TEX_MAX_DEPTH);
    else if (token->code == '{' || token->code == '$') parse_group(parser, list, token);
    else if (token->code != TLI_TEX_NAMED) tli_tex_parse_character(parser, list, token);
    else if (token->command) token->command->handler(parser, list, token);
    else refuse_unknown(&parser->input, token);
    parser->depth--;
}

static bool ends_list(const tli_tex_parser *parser, uint32_t code) {
    if (code == '$') return !parser->scope.in_text;
    return code == TLI_TEX_END || code == '}' || code == '&' || code > TLI_TEX_NAMED;
}

// The number, or the word of text, that is being read.
typedef struct {
    tli_tex_token first;
    uint32_t next_origin; // of a token that would continue it
    bool has_point;
} Run;

static bool is_word_character(uint32_t code) {
    return tli_tex_is_letter(code) || (code >= 0xC0 && code < 0x2000) ||
           (code > 0x303F && code < TLI_TEX_NAMED);
}

static void extend_run(tli_tex_parser *parser, Run *run, const tli_tex_token *token) {
    bool follows = token->origin == run->next_origin;
    bool is_point = token->code == '.' && follows && !run->has_point && tli_tex_is_digit(run->first.code) &&
                    tli_tex_is_digit(tli_tex_peek_raw(&parser->input).code);
    if (!is_point && !tli_tex_is_digit(token->code) &&
        !(parser->scope.in_text && is_word_character(token->code)))
        return;
    if (follows) tli_tex_join(&parser->input, &run->first);
    else *run = (Run){.first = *token};
    run->has_point |= is_point;
    run->next_origin = token->origin + 1;
}

static tli_tex_list finish(tli_tex_list list) {
    if (!list.fraction) return list;
    list.fraction->second = list.first;
    return (tli_tex_list){.first = list.fraction, .last = list.fraction};
}

tli_tex_list tli_tex_parse_list(tli_tex_parser *parser, const char *stop) {
    tli_tex_list list = {0};
    Run run = {.next_origin = TLI_TEX_NOWHERE};
    for (;;) {
        tli_tex_token token = tli_tex_peek(&parser->input);
        // LaTeX too lets a line's end pass within a group of a display.
        bool is_idle =
            token.code == TLI_TEX_ROW_END && !parser->scope.in_cell && parser->open_environments == 0;
        if (!is_idle && (ends_list(parser, token.code) || (stop && tli_tex_is(&token, stop))))
            return finish(list);
        tli_tex_take(&parser->input);
        extend_run(parser, &run, &token);
        if (!is_idle) parse_item(parser, &list, &token);
    }
}

static void refuse_stray(tli_tex_input *input, const tli_tex_token *stray) {
    const char *mend = "has nothing to close; remove it, or add what it should close";
    if (stray->code == '$') mend = "is within mathematics; remove it, and put any words in \\text{ }";
    if (stray->code == '&') mend = "is within a group; close the group first, or write \\& for the sign";
    if (stray->code == TLI_TEX_ROW_END) mend = "is within a group; close the group first";
    if (stray->code == TLI_TEX_RIGHT)
        mend = "has no \\left in its group or cell; add \\left. for an unseen one";
    tli_tex_fail(input, stray, "this %.*s %s", TLI_TEX_SPELLING(stray), mend);
}

tli_tex_token tli_tex_expect(tli_tex_parser *parser, const tli_tex_token *opener, uint32_t closer) {
    tli_tex_input *input = &parser->input;
    tli_tex_token token = tli_tex_take(input);
    if (token.code == closer) return token;
    bool ends_outer = token.code == TLI_TEX_END || token.code == TLI_TEX_TABLE_END;
    if (closer == TLI_TEX_RIGHT && token.code != '$')
        tli_tex_fail(input, opener,
                     "this \\left has no \\right in its group or cell; add \\right. for an unseen one");
    else if (closer == TLI_TEX_END || !(ends_outer || (closer == '$' && token.code == '}')))
        refuse_stray(input, &token);
    else
        tli_tex_fail(input, opener, "this %.*s is never closed; add %s", TLI_TEX_SPELLING(opener),
                     closer == '}'   ? "a }"
                     : closer == '$' ? "a $"
                                     : "its \\end");
    return token;
}

tli_tex_list tli_tex_parse_enclosed(tli_tex_parser *parser, tli_tex_scope scope, const tli_tex_token *opener,
                                    uint32_t closer, tli_tex_token *closed) {
    tli_tex_scope outer = parser->scope;
    parser->scope = scope;
    parser->scope.in_cell = false;
    tli_tex_list list = tli_tex_parse_list(parser, NULL);
    tli_tex_token last = tli_tex_expect(parser, opener, closer);
    if (closed) *closed = last;
    parser->scope = outer;
    return list;
}

// A group, or else one item, with any switches that come before it.
static tli_tex_list parse_field(tli_tex_parser *parser, tli_tex_scope scope, const tli_tex_token *call) {
    tli_tex_scope outer = parser->scope;
    tli_tex_list list = {0};
    parser->scope = scope;
    while (!list.last || list.last->kind == TLI_TEX_SWITCH) {
        tli_tex_token token = tli_tex_peek_past_spaces(&parser->input);
        if (ends_list(parser, token.code) || token.code == '^' || token.code == '_') {
            tli_tex_fail(&parser->input, call, "%.*s lacks an argument; add one in { }",
                         TLI_TEX_SPELLING(call));
            break;
        }
        tli_tex_take(&parser->input);
        if (token.code == '{' && !list.last && !list.fraction) {
            list = tli_tex_parse_enclosed(parser, parser->scope, &token, '}', NULL);
            break;
        }
        parse_item(parser, &list, &token);
    }
    parser->scope = outer;
    return finish(list);
}

tli_tex_list tli_tex_parse_argument_in(tli_tex_parser *parser, tli_tex_scope scope,
                                       const tli_tex_token *call) {
    tli_tex_enclose_macro(&parser->input);
    return parse_field(parser, scope, call);
}

tli_tex_node *tli_tex_parse_argument(tli_tex_parser *parser, const tli_tex_token *call) {
    return tli_tex_parse_argument_in(parser, parser->scope, call).first;
}

tli_tex_node *tli_tex_parse_optional(tli_tex_parser *parser, const tli_tex_token *call) {
    tli_tex_range range;
    if (!tli_tex_store_optional(&parser->input, &range)) return NULL;
    tli_tex_put_back_group(&parser->input, range, call->origin);
    return tli_tex_parse_argument(parser, call);
}

tli_tex_node *tli_tex_parse_script(tli_tex_parser *parser, const tli_tex_token *sign) {
    tli_tex_node *script = tli_tex_new(parser, TLI_TEX_GROUP, sign);
    script->body = parse_field(parser, parser->scope, sign).first;
    return script;
}

tli_tex_node *tli_tex_parse(tli_tex_parser *parser, const char *source) {
    forget_tree(parser);
    parser->scope = (tli_tex_scope){0};
    parser->tag = NULL;
    parser->skip = 0;
    tli_tex_open(&parser->input, source);
    return tli_tex_parse_lines(parser);
}

void tli_tex_parser_release(tli_tex_parser *parser) {
    forget_tree(parser);
    tl_free(parser->blocks);
    parser->blocks = NULL;
    tli_tex_input_release(&parser->input);
}
