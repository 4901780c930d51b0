// Splits WGSL into tokens, refusing text that a shader compiler might not survive, and steps through them.
#include "base/utf8.h"
#include "graphics/wgsl/reader.h"

#include <string.h>

#include "base/ascii.h"

enum { MAX_DEPTH = 200, MAX_STEPS = 1 << 18 };

// The length of the blank character at `c`, or 0. WGSL has five beyond ASCII.
static uint32_t blank_length(const char *c) {
    if (*c == ' ' || (*c >= '\t' && *c <= '\r')) return 1;
    if (c[0] == '\xC2' && c[1] == '\x85') return 2;
    return c[0] == '\xE2' && c[1] == '\x80' && c[2] && strchr("\x8E\x8F\xA8\xA9", c[2]) ? 3 : 0;
}

static bool ends_line(const char *c) {
    uint32_t length = blank_length(c);
    return length == 3 ? (unsigned char)c[2] >= 0xA8 : !*c || (length && *c != ' ' && *c != '\t');
}

static bool in_word(const char *c) {
    return tli_is_digit(*c) || *c == '_' || ((*c | 32) >= 'a' && (*c | 32) <= 'z') ||
           (*c & 0x80 && !blank_length(c));
}

// Block comments nest. NULL if this one never ends.
static const char *after_comment(const char *c) {
    for (uint32_t depth = 0; *c; c++) {
        if (c[0] == '/' && c[1] == '*') depth++, c++;
        else if (c[0] == '*' && c[1] == '/' && (c++, --depth == 0)) return c + 1;
    }
    return NULL;
}

// Stops at a token, at the end, or at a comment that never ends.
static const char *after_blanks(const char *c) {
    for (;;) {
        const char *next = c + blank_length(c);
        if (c[0] == '/' && c[1] == '*') next = after_comment(c);
        if (c[0] == '/' && c[1] == '/')
            while (!ends_line(next)) next++;
        if (!next || next == c) return c;
        c = next;
    }
}

static const char *after_number(const char *c) {
    char exponent = (c[1] | 32) == 'x' ? 'p' : 'e';
    for (c++; in_word(c) || *c == '.' || ((*c == '-' || *c == '+') && (c[-1] | 32) == exponent);) c++;
    return c;
}

// An open bracket, and how deep the syntax tree is there.
typedef struct {
    uint32_t token;
    uint32_t operators, most_operators, branches;
} Level;

typedef struct {
    Level levels[TLI_WGSL_MAX_NESTING + 1];
    uint32_t depth, operators, branches;
} Nesting;

static bool close_bracket(tli_reader *reader, Nesting *nesting, tli_token *token) {
    const Level *level = &nesting->levels[nesting->depth];
    tli_token *open = &reader->tokens.items[level->token];
    if (!nesting->depth)
        return tli_wgsl_fail(reader->wgsl, token->at, "this `%c` closes nothing", token->kind);
    char closer = (char)(open->kind + (open->kind == '(' ? 1 : 2));
    if (token->kind != closer)
        return tli_wgsl_fail(reader->wgsl, open->at, "this `%c` has no `%c`", open->kind, closer);
    open->span = (uint32_t)(token - open);
    nesting->operators = closer == '}' ? 0 : level->most_operators;
    nesting->branches = level->branches;
    nesting->depth--;
    return true;
}

static bool refuse(const tli_reader *reader, const tli_token *token, int limit, const char *what) {
    return tli_wgsl_fail(reader->wgsl, token->at, "more than %d %s; split this into smaller parts", limit,
                         what);
}

// Pairs brackets, and holds the newest token to the limits.
static bool nest(tli_reader *reader, Nesting *nesting) {
    uint32_t index = (uint32_t)reader->tokens.count - 1;
    tli_token *token = &reader->tokens.items[index];
    const Level *level = &nesting->levels[nesting->depth];
    char kind = token->kind;

    if (kind == ';' || kind == '{') nesting->operators = 0;
    else if (kind == ',') nesting->operators = level->operators;
    else if (kind && strchr("+-*/%&|^<>!~.[", kind)) nesting->operators++;
    else if (tli_token_is(reader, token, "else")) nesting->branches++;
    else if (index && tli_token_is(reader, token, "if") && !tli_token_is(reader, token - 1, "else"))
        nesting->branches = level->branches;

    if (kind == '(' || kind == '[' || kind == '{') {
        if (nesting->depth == TLI_WGSL_MAX_NESTING)
            return refuse(reader, token, TLI_WGSL_MAX_NESTING, "brackets within one another");
        nesting->levels[++nesting->depth] = (Level){index, nesting->operators, 0, nesting->branches};
    } else if (kind == ')' || kind == ']' || kind == '}' || (!kind && nesting->depth)) {
        if (!close_bracket(reader, nesting, token)) return false;
    }

    uint32_t *most = &nesting->levels[nesting->depth].most_operators;
    if (*most < nesting->operators) *most = nesting->operators;
    if (nesting->operators > TLI_WGSL_MAX_OPERATORS)
        return refuse(reader, token, TLI_WGSL_MAX_OPERATORS, "operators in one expression");
    if (nesting->branches > TLI_WGSL_MAX_BRANCHES)
        return refuse(reader, token, TLI_WGSL_MAX_BRANCHES, "`else` branches in a row");
    return true;
}

bool tli_wgsl_tokenize(tli_reader *reader) {
    const tli_wgsl *wgsl = reader->wgsl;
    size_t valid = tli_utf8_valid_length(wgsl->text, strlen(wgsl->text));
    if (valid < wgsl->size)
        return tli_wgsl_fail(wgsl, (uint32_t)valid, "this is not UTF-8 text; save the shader as UTF-8");

    Nesting nesting = {0};
    for (const char *c = wgsl->text;;) {
        c = after_blanks(c);
        tli_token token = {.at = (uint32_t)(c - wgsl->text), .kind = *c};
        if (c[0] == '/' && c[1] == '*') return tli_wgsl_fail(wgsl, token.at, "this comment has no `*/`");
        if (*c && (unsigned char)*c < ' ') return tli_wgsl_fail(wgsl, token.at, "a stray control character");
        if (tli_is_digit(*c) || (*c == '.' && tli_is_digit(c[1]))) {
            token.kind = TLI_TOKEN_NUMBER;
            c = after_number(c);
        } else if (in_word(c)) {
            token.kind = TLI_TOKEN_WORD;
            while (in_word(c)) c++;
            wgsl->words[c - wgsl->text] = 0;
        } else {
            c++;
        }
        if (!tli_array_push(&reader->tokens, token) || !nest(reader, &nesting)) return false;
        if (token.kind == TLI_TOKEN_END) return true;
    }
}

bool tli_reader_refuse(tli_reader *reader, const tli_token *token, const char *format) {
    if (!reader->failed) tli_wgsl_fail(reader->wgsl, token->at, format, tli_token_word(reader, token));
    reader->failed = true;
    return false;
}

bool tli_reader_fail(tli_reader *reader, const tli_token *token, const char *format) {
    return !reader->lenient && tli_reader_refuse(reader, token, format);
}

const char *tli_token_word(const tli_reader *reader, const tli_token *token) {
    return token->kind == TLI_TOKEN_WORD ? reader->wgsl->words + token->at : "";
}

bool tli_token_is(const tli_reader *reader, const tli_token *token, const char *word) {
    return !strcmp(tli_token_word(reader, token), word);
}

bool tli_token_in(const tli_reader *reader, const tli_token *token, const char *words) {
    for (; *words; words += strlen(words) + 1)
        if (tli_token_is(reader, token, words)) return true;
    return false;
}

tli_declaration *tli_token_declaration(const tli_reader *reader, const tli_token *token) {
    const uint64_t *place = tli_map_find_name(&reader->names, tli_token_word(reader, token));
    return place ? &reader->declarations.items[*place] : NULL;
}

bool tli_reader_accept(tli_reader *reader, char kind) {
    if (reader->next->kind != kind) return false;
    reader->next++;
    return true;
}

bool tli_reader_expect(tli_reader *reader, char kind) {
    if (tli_reader_accept(reader, kind)) return true;
    char message[] = "expected `?`";
    *strchr(message, '?') = kind;
    return tli_reader_fail(reader, reader->next, kind == TLI_TOKEN_WORD ? "expected a name" : message);
}

static const tli_token *after_attribute(const tli_token *at_sign) {
    return at_sign[2].kind == '(' ? at_sign + 3 + at_sign[2].span : at_sign + 2;
}

static bool is_attribute(const tli_token *token) {
    return token->kind == '@' && token[1].kind == TLI_TOKEN_WORD;
}

const tli_token *tli_reader_skip_attributes(tli_reader *reader) {
    const tli_token *list = reader->next;
    for (; is_attribute(reader->next); reader->steps++) reader->next = after_attribute(reader->next);
    return list;
}

const tli_token *tli_reader_attribute(const tli_reader *reader, const tli_token *list, const char *name) {
    for (; is_attribute(list); list = after_attribute(list))
        if (tli_token_is(reader, list + 1, name)) return list + 1;
    return NULL;
}

bool tli_reader_enter(tli_reader *reader) {
    if (reader->depth == MAX_DEPTH || ++reader->steps > MAX_STEPS)
        tli_reader_refuse(reader, reader->next, "this refers to itself, or to too many other declarations");
    if (!reader->failed) reader->depth++;
    return !reader->failed;
}
