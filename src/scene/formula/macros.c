// Reads tokens and expands macros. An expansion is put back in front of what is still to read, so it needs no
// recursion, and one count of such tokens bounds all the work.
#include "scene/formula/input.h"

enum { MAX_PARAMETERS = 9 };

tli_tex_token tli_tex_peek_raw(const tli_tex_input *input) {
    if (input->pending.count > 0 && !input->problem.found)
        return input->pending.items[input->pending.count - 1];
    return (tli_tex_token){.text = "", .code = TLI_TEX_END, .origin = (uint32_t)input->source.count};
}

tli_tex_token tli_tex_take(tli_tex_input *input) {
    tli_tex_token token = tli_tex_peek_raw(input);
    if (token.code != TLI_TEX_END) input->pending.count--;
    input->last_taken = token;
    return token;
}

static void skip_spaces(tli_tex_input *input) {
    while (tli_tex_peek_raw(input).code == ' ') tli_tex_take(input);
}

bool tli_tex_spend(tli_tex_input *input, size_t tokens, uint32_t origin) {
    input->expanded += tokens;
    if (input->expanded > TLI_TEX_MAX_EXPANSION)
        tli_tex_refuse(&input->problem, TL_ERROR_LIMIT, origin,
                       "it expands to more than %d tokens; look for a macro that uses itself",
                       TLI_TEX_MAX_EXPANSION);
    return !input->problem.found;
}

static void put_token(tli_tex_input *input, tli_tex_token token) {
    tli_tex_allocated(&input->problem, tli_array_push(&input->pending, token));
}

void tli_tex_put_back(tli_tex_input *input, tli_tex_range range, uint32_t origin) {
    if (!tli_tex_spend(input, range.count, origin)) return;
    for (uint32_t i = range.count; i-- > 0;) put_token(input, input->stored.items[range.first + i]);
}

void tli_tex_put_back_group(tli_tex_input *input, tli_tex_range range, uint32_t origin) {
    tli_tex_spend(input, 2, origin);
    put_token(input, (tli_tex_token){.text = "}", .size = 1, .code = '}', .origin = origin});
    tli_tex_put_back(input, range, origin);
    put_token(input, (tli_tex_token){.text = "{", .size = 1, .code = '{', .origin = origin});
}

static void store(tli_tex_input *input, tli_tex_range *range, tli_tex_token token) {
    if (tli_tex_allocated(&input->problem, tli_array_push(&input->stored, token))) range->count++;
}

// Stores what lies between the next token and its closer.
static tli_tex_range store_enclosed(tli_tex_input *input, char closer) {
    tli_tex_range range = {.first = (uint32_t)input->stored.count};
    tli_tex_token opener = tli_tex_take(input);
    for (size_t depth = 0;;) {
        tli_tex_token token = tli_tex_take(input);
        if (depth == 0 && token.code == (uint32_t)closer) return range;
        if (token.code == TLI_TEX_END || (depth == 0 && token.code == '}')) break;
        if (token.code == '{') depth++;
        if (token.code == '}') depth--;
        store(input, &range, token);
    }
    tli_tex_fail(input, &opener, "this %.*s is never closed; add a %c", TLI_TEX_SPELLING(&opener), closer);
    return range;
}

tli_tex_range tli_tex_store_argument(tli_tex_input *input, const tli_tex_token *call) {
    skip_spaces(input);
    uint32_t next = tli_tex_peek_raw(input).code;
    if (next == '{') return store_enclosed(input, '}');
    tli_tex_range range = {.first = (uint32_t)input->stored.count};
    if (next == TLI_TEX_END || next == '}')
        tli_tex_fail(input, call, "%.*s lacks an argument; add one in { }", TLI_TEX_SPELLING(call));
    else store(input, &range, tli_tex_take(input));
    return range;
}

bool tli_tex_store_optional(tli_tex_input *input, tli_tex_range *range) {
    skip_spaces(input);
    if (tli_tex_peek_raw(input).code != '[') return false;
    *range = store_enclosed(input, ']');
    return true;
}

const tli_tex_macro *tli_tex_find_macro(const tli_tex_input *input, const char *name, size_t size) {
    if (input->macros.count == 0) return NULL;
    const uint64_t *place = tli_map_find(&input->macro_of, tli_hash_bytes(name, size));
    return place ? &input->macros.items[*place] : NULL;
}

void tli_tex_define(tli_tex_input *input, tli_tex_macro macro) {
    uint64_t key = tli_hash_bytes(macro.name.text, macro.name.size), place = input->macros.count;
    tli_tex_allocated(&input->problem,
                      tli_array_push(&input->macros, macro) && tli_map_put(&input->macro_of, key, place));
}

static uint32_t count_parameters(const char *expansion) {
    uint32_t count = 0;
    for (const char *sign = strchr(expansion, '#'); sign; sign = strchr(sign + 1, '#'))
        if ((uint32_t)(sign[1] - '0') > count) count = (uint32_t)(sign[1] - '0');
    return count;
}

static const tli_tex_macro *users_macro(const tli_tex_input *input, const tli_tex_token *token) {
    return *token->text == '\\' && !token->is_built_in ? tli_tex_find_macro(input, token->text, token->size)
                                                       : NULL;
}

static const char *built_in_expansion(const tli_tex_token *token) {
    return token->command ? token->command->expansion : NULL;
}

// Puts a body back from its end, with the arguments in place of #1 to #9. ## stands for #.
static void substitute(tli_tex_input *input, const tli_tex_macro *macro, const tli_tex_range *arguments,
                       uint32_t origin) {
    if (!tli_tex_spend(input, macro->body.count + 1, origin)) return;
    for (uint32_t i = macro->body.count; i-- > 0;) {
        const tli_tex_token *at = &input->stored.items[macro->body.first + i];
        tli_tex_token token = *at;
        token.origin = origin;
        bool after_sign = i > 0 && at[-1].code == '#', after_two = after_sign && i > 1 && at[-2].code == '#';
        bool is_parameter = after_sign && !after_two && token.code - '1' < macro->parameters;
        if (is_parameter) tli_tex_put_back(input, arguments[token.code - '1'], origin);
        else put_token(input, token);
        if (is_parameter || (after_sign && token.code == '#')) i--;
    }
}

static void expand(tli_tex_input *input, const tli_tex_macro *macro) {
    tli_tex_token call = tli_tex_take(input);
    tli_tex_range arguments[MAX_PARAMETERS] = {macro->first_default};
    for (uint32_t i = 0; i < macro->parameters; i++) {
        if (i > 0 || !macro->first_is_optional) arguments[i] = tli_tex_store_argument(input, &call);
        else if (!tli_tex_store_optional(input, &arguments[0]) &&
                 tli_tex_spend(input, arguments[0].count, call.origin))
            for (uint32_t k = 0; k < arguments[0].count; k++) // the default belongs to this call
                input->stored.items[arguments[0].first + k].origin = call.origin;
    }
    substitute(input, macro, arguments, call.origin);
}

tli_tex_token tli_tex_peek(tli_tex_input *input) {
    for (;;) {
        tli_tex_token token = tli_tex_peek_raw(input);
        const tli_tex_macro *macro = users_macro(input, &token);
        const char *expansion = built_in_expansion(&token);
        if (macro) expand(input, macro);
        else if (!expansion) return token;
        else
            expand(input, &(tli_tex_macro){.body = tli_tex_store_text(input, expansion, token.origin),
                                           .parameters = count_parameters(expansion)});
    }
}

tli_tex_token tli_tex_peek_past_spaces(tli_tex_input *input) {
    tli_tex_token token = tli_tex_peek(input);
    for (; token.code == ' '; token = tli_tex_peek(input)) tli_tex_take(input);
    return token;
}

bool tli_tex_accept(tli_tex_input *input, uint32_t code) {
    skip_spaces(input);
    if (tli_tex_peek_raw(input).code != code) return false;
    tli_tex_take(input);
    return true;
}

void tli_tex_enclose_macro(tli_tex_input *input) {
    skip_spaces(input);
    tli_tex_token token = tli_tex_peek_raw(input);
    const tli_tex_macro *macro = users_macro(input, &token);
    const char *expansion = built_in_expansion(&token);
    if (macro ? macro->parameters == 0 : expansion && count_parameters(expansion) == 0)
        tli_tex_put_back_group(input, tli_tex_store_argument(input, &token), token.origin);
}
