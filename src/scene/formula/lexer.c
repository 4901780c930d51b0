// Cuts text into tokens: commands, characters, and a space for each run of blanks.
#include "base/utf8.h"
#include "scene/formula/input.h"

#include "base/ascii.h"

static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// Text copied from a web page or a PDF brings the rarer ones.
static bool is_blank(uint32_t code) {
    return code == ' ' || code == '\t' || code == '\n' || code == '\r' || code == 0xA0 ||
           (code >= 0x2000 && code <= 0x200A) || code == 0x2028 || code == 0x2029 || code == 0x202F ||
           code == 0x205F || code == 0x3000;
}

static bool is_invisible(uint32_t code) {
    return code == 0xFEFF || code == 0xAD || (code >= 0x200B && code <= 0x200F) ||
           (code >= 0x202A && code <= 0x202E) || (code >= 0x2060 && code <= 0x2064) ||
           (code >= 0xFE00 && code <= 0xFE0F);
}

static size_t count_letters(const char *text) {
    size_t count = 0;
    while (tli_tex_is_letter((unsigned char)text[count])) count++;
    return count;
}

static size_t decode(const char *at, const char *end, uint32_t *code) {
    *code = (unsigned char)*at;
    return *code < 0x80 ? 1 : tli_utf8_decode(at, (size_t)(end - at), code);
}

// In a C string "\frac" starts with a form feed, and "\theta" with a tab.
static void check_control(tli_tex_input *input, const tli_tex_token *token) {
    char name[24] = {0};
    size_t rest = count_letters(token->text + 1);
    if (token->code >= '\a' && token->code <= '\r' && rest + 1 < sizeof name) {
        name[0] = "abtnvfr"[token->code - '\a'];
        memcpy(name + 1, token->text + 1, rest);
    }
    bool blank = is_blank(token->code);
    if (name[0] && rest >= (blank ? 3u : 1u) && tli_tex_find_command(&input->vocabulary, name, rest + 1))
        tli_tex_fail(input, token, "C took the backslash of \\%s for an escape; write \\\\%s in a C string",
                     name, name);
    else if (!blank)
        tli_tex_fail(input, token,
                     "there is a control character, 0x%02X; in a C string, double each backslash",
                     token->code);
}

static void read_command(tli_tex_input *input, tli_tex_token *token, const char *end) {
    const char *name = token->text + 1;
    uint32_t first = ' ';
    size_t size = count_letters(name);
    if (size > 0) first = (unsigned char)*name;
    else if (name < end) size = decode(name, end, &first);
    token->size = (uint32_t)size + 1;
    token->command = is_blank(first) ? tli_tex_find_command(&input->vocabulary, " ", 1)
                                     : tli_tex_find_command(&input->vocabulary, name, size);
    bool is_spelling = token->command && !token->command->handler && !token->command->expansion;
    token->code = is_spelling ? token->command->value : TLI_TEX_NAMED;
}

static tli_tex_token read_token(tli_tex_input *input, const char *at, const char *end, uint32_t origin) {
    tli_tex_token token = {.text = at, .origin = origin};
    token.size = (uint32_t)decode(at, end, &token.code);
    if (token.size == 0)
        tli_tex_fail(input, &token, "byte 0x%02X is not UTF-8; save the formula as UTF-8",
                     (unsigned char)*at);
    else if (token.code == '\\') read_command(input, &token, end);
    else if (token.code < ' ' || token.code == 0x7F) check_control(input, &token);
    else if (token.code == '~') token.command = tli_tex_find_command(&input->vocabulary, " ", 1);
    else if (token.code >= 0x80) token.command = tli_tex_find_character(&input->vocabulary, token.code);
    if (is_blank(token.code)) token.code = ' ';
    return token;
}

// The source's tokens are their own origins; built-in text has that of its caller.
static void read_tokens(tli_tex_input *input, const char *text, tli_tex_tokens *tokens, uint32_t caller) {
    const char *end = text + strlen(text);
    bool is_built_in = caller != TLI_TEX_NOWHERE, skips_blanks = false;
    for (const char *at = text; at < end && !input->problem.found;) {
        bool is_percentage = *at == '%' && at > text && tli_is_digit(at[-1]) && !strpbrk(at, "\r\n");
        if (*at == '%' && !is_percentage) {
            while (at < end && !is_line_end(*at)) at++;
            skips_blanks = true;
            continue;
        }
        tli_tex_token token = read_token(input, at, end, is_built_in ? caller : (uint32_t)tokens->count);
        token.is_built_in = is_built_in;
        if (is_percentage)
            tli_tex_fail(input, &token,
                         "%% would make the rest a comment; for a percent sign write \\%%, in C \"\\\\%%\"");
        at += token.size;
        // A token at fault is kept, as the place of the problem.
        if (!input->problem.found && (is_invisible(token.code) || (token.code == ' ' && skips_blanks)))
            continue;
        skips_blanks = token.code == ' ' || (*token.text == '\\' && count_letters(token.text + 1) > 0);
        tli_tex_allocated(&input->problem, tli_array_push(tokens, token));
    }
}

static bool is_punctuation(uint32_t code) { return code == '.' || code == ',' || code == ';' || code == ' '; }

// Blanks out the $...$, $$...$$, \(...\) or \[...\] around a pasted formula.
static void drop_enclosure(tli_tex_tokens *source) {
    size_t first = 0, end = source->count;
    while (first < end && source->items[first].code == ' ') first++;
    while (first < end && is_punctuation(source->items[end - 1].code)) end--;
    for (; first + 1 < end && source->items[first].code == '$' && source->items[end - 1].code == '$';
         first++, end--)
        source->items[first].code = source->items[end - 1].code = ' ';
}

void tli_tex_open(tli_tex_input *input, const char *source) {
    input->problem.found = false;
    input->source.count = input->pending.count = input->stored.count = input->macros.count = 0;
    input->expanded = 0;
    input->last_taken = (tli_tex_token){0};
    tli_map_free(&input->macro_of);
    size_t size = strlen(source);
    if (size > TLI_TEX_MAX_SIZE)
        tli_tex_refuse(&input->problem, TL_ERROR_LIMIT, TLI_TEX_NOWHERE,
                       "the formula has %zu bytes, and the most is %d; split it", size, TLI_TEX_MAX_SIZE);
    if (!tli_tex_allocated(&input->problem, tli_tex_learn(&input->vocabulary))) return;
    read_tokens(input, source, &input->source, TLI_TEX_NOWHERE);
    drop_enclosure(&input->source);
    if (!tli_tex_allocated(&input->problem, tli_array_reserve(&input->pending, input->source.count))) return;
    for (size_t i = input->source.count; i-- > 0;)
        input->pending.items[input->pending.count++] = input->source.items[i];
}

void tli_tex_input_release(tli_tex_input *input) {
    tli_tex_vocabulary_release(&input->vocabulary);
    tli_array_free(&input->source);
    tli_array_free(&input->pending);
    tli_array_free(&input->stored);
    tli_array_free(&input->macros);
    tli_map_free(&input->macro_of);
}

tli_tex_range tli_tex_store_text(tli_tex_input *input, const char *text, uint32_t origin) {
    size_t first = input->stored.count;
    read_tokens(input, text, &input->stored, origin);
    return (tli_tex_range){(uint32_t)first, (uint32_t)(input->stored.count - first)};
}

static bool stands_in_source(const tli_tex_input *input, const tli_tex_token *token) {
    return token->origin < input->source.count && input->source.items[token->origin].text == token->text;
}

void tli_tex_join(tli_tex_input *input, const tli_tex_token *first) {
    const tli_tex_token *last = &input->last_taken;
    if (!stands_in_source(input, first) || !stands_in_source(input, last) || last->origin <= first->origin)
        return;
    tli_tex_token *joined = &input->source.items[first->origin];
    joined->size = (uint32_t)(last->text - first->text) + last->size;
    joined->code = TLI_TEX_NAMED;
}
