// A formula's source as a stream of tokens, with macros expanded on the way.
#pragma once

#include "scene/formula/problem.h"
#include "scene/formula/vocabulary.h"

enum { TLI_TEX_MAX_SIZE = 100000, TLI_TEX_MAX_EXPANSION = 200000, TLI_TEX_MAX_DEPTH = 100 };

// A token's code is its character, or one of these.
enum { TLI_TEX_END = 0, TLI_TEX_NAMED = 0x110000, TLI_TEX_ROW_END, TLI_TEX_TABLE_END, TLI_TEX_RIGHT };

typedef struct tli_tex_token {
    const char *text;
    const tli_tex_command *command; // its built-in meaning, or NULL
    uint32_t size, code;
    uint32_t origin;  // its place among the source's tokens; from a macro's body, that of the call
    bool is_built_in; // so the user's macros do not apply to it
} tli_tex_token;

// For "%.*s".
#define TLI_TEX_SPELLING(token) (int)((token)->size < 60 ? (token)->size : 60), (token)->text

typedef TLI_ARRAY(tli_tex_token) tli_tex_tokens;

// Some of the stored tokens.
typedef struct {
    uint32_t first, count;
} tli_tex_range;

typedef struct {
    tli_tex_token name;
    tli_tex_range body, first_default;
    uint32_t parameters;
    bool first_is_optional;
} tli_tex_macro;

typedef struct {
    tli_tex_problem problem;
    tli_tex_vocabulary vocabulary;
    tli_tex_tokens source;  // in reading order; a token that others have joined covers their text too
    tli_tex_tokens pending; // what is still to read, the next one last
    tli_tex_tokens stored;  // macros' bodies and arguments
    tli_tex_token last_taken;
    TLI_ARRAY(tli_tex_macro) macros;
    tli_map macro_of; // from a name's hash to its place in `macros`
    size_t expanded;  // tokens that have been put back to read
} tli_tex_input;

// ---- lexer.c ----

// Starts over with another source, which must outlast its tokens.
void tli_tex_open(tli_tex_input *input, const char *source);
void tli_tex_input_release(tli_tex_input *input);

// Stores the tokens of built-in text.
tli_tex_range tli_tex_store_text(tli_tex_input *input, const char *text, uint32_t origin);

// Makes one token of the source from `first` to the last one taken, such as a number, unless a macro
// supplied either.
void tli_tex_join(tli_tex_input *input, const tli_tex_token *first);

// ---- macros.c ----

// The next token as it stands, and the next once macros are expanded. Both end once there is a problem.
tli_tex_token tli_tex_peek_raw(const tli_tex_input *input);
tli_tex_token tli_tex_peek(tli_tex_input *input);
// Removes and returns the next token as it stands.
tli_tex_token tli_tex_take(tli_tex_input *input);
// Takes any spaces, and then peeks.
tli_tex_token tli_tex_peek_past_spaces(tli_tex_input *input);
// Takes the next token but for spaces, if it has this code.
bool tli_tex_accept(tli_tex_input *input, uint32_t code);

// Store, unexpanded, a token or the inside of {...}; and the inside of [...], if that comes next.
tli_tex_range tli_tex_store_argument(tli_tex_input *input, const tli_tex_token *call);
bool tli_tex_store_optional(tli_tex_input *input, tli_tex_range *range);

// Counts work that the length of the source does not bound. False once there is a problem.
bool tli_tex_spend(tli_tex_input *input, size_t tokens, uint32_t origin);

// Has stored tokens read next, bare or in braces.
void tli_tex_put_back(tli_tex_input *input, tli_tex_range range, uint32_t origin);
void tli_tex_put_back_group(tli_tex_input *input, tli_tex_range range, uint32_t origin);

// If a macro with no parameters comes next, puts braces around it, so that all of it is one argument.
void tli_tex_enclose_macro(tli_tex_input *input);

// The user's macro of this name, with its backslash, or NULL.
const tli_tex_macro *tli_tex_find_macro(const tli_tex_input *input, const char *name, size_t size);
void tli_tex_define(tli_tex_input *input, tli_tex_macro macro);

// Refuses the formula at a token.
#define tli_tex_fail(input, token, ...) \
    tli_tex_refuse(&(input)->problem, TL_ERROR_FORMAT, (token)->origin, __VA_ARGS__)

static inline bool tli_tex_is_digit(uint32_t code) { return code >= '0' && code <= '9'; }
static inline bool tli_tex_is_letter(uint32_t code) { return (code | 0x20) >= 'a' && (code | 0x20) <= 'z'; }

// Whether it is the built-in command of this name.
static inline bool tli_tex_is(const tli_tex_token *token, const char *name) {
    return token->code >= TLI_TEX_NAMED && token->command && strcmp(token->command->name, name) == 0;
}
