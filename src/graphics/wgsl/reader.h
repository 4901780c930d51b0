// What the parts of the WGSL reader share.
#pragma once

#include "base/map.h"
#include "graphics/wgsl/wgsl.h"

// A token's kind is one of these, or the character itself. An operator such as `<<` is two tokens.
enum { TLI_TOKEN_END, TLI_TOKEN_WORD, TLI_TOKEN_NUMBER };

typedef struct {
    uint32_t at;
    uint32_t span; // how many tokens on its closing bracket is; zero unless it opens one
    char kind;
} tli_token;

typedef struct tli_declaration {
    const tli_token *attributes, *keyword, *name, *end;
    const tli_token *hidden_from, *hidden_until; // where a local of the same name is in scope
    struct tli_declaration *next_to_visit;
    uint32_t stages;  // those whose entry point reaches it
    uint32_t index;   // one more than its place among the variables, or zero
    uint32_t inlined; // of a function that has been weighed
    bool weighed;
    bool sampled;    // a texture that is given to more than textureLoad and the size queries
    bool unfiltered; // a sampler that is used on a depth or integer texture
} tli_declaration;

typedef struct {
    tli_wgsl *wgsl;
    TLI_ARRAY(tli_token) tokens;
    TLI_ARRAY(tli_declaration) declarations;
    tli_map names;         // to places in `declarations`
    const tli_token *next; // never past the end token
    uint32_t depth, steps; // these bound the work that declarations can cause by naming each other
    bool failed;
    const tli_declaration *function; // the one being weighed, whose own constants count too
    bool unsized;                    // an array's length could not be worked out
    bool overriding;                 // an `override` counts as a constant
    bool lenient;                    // only what is past a limit is a failure
} tli_reader;

typedef struct {
    tli_binding_slot slot; // `kind` and the texture fields, for a texture or a sampler
    uint32_t size, align;  // with one element in an array of no fixed length; size zero if not known
    uint32_t tail, stride; // of that array
    char scalar;
    uint8_t components;
} tli_wgsl_type;

// tokens.c

bool tli_wgsl_tokenize(tli_reader *reader);

// Reports the first failure only. The format may hold one %s, for the token's word. Returns false.
bool tli_reader_fail(tli_reader *reader, const tli_token *token, const char *format);
// The same for what is past a limit.
bool tli_reader_refuse(tli_reader *reader, const tli_token *token, const char *format);

const char *tli_token_word(const tli_reader *reader, const tli_token *token); // "" if it is no word
bool tli_token_is(const tli_reader *reader, const tli_token *token, const char *word);
// `words` has a NUL after each, and one more at its end.
bool tli_token_in(const tli_reader *reader, const tli_token *token, const char *words);
tli_declaration *tli_token_declaration(const tli_reader *reader, const tli_token *token); // or NULL

bool tli_reader_accept(tli_reader *reader, char kind);
bool tli_reader_expect(tli_reader *reader, char kind);

// Steps over any attributes, and gives where they began.
const tli_token *tli_reader_skip_attributes(tli_reader *reader);
// The name of the attribute `name` in a list that was skipped, or NULL.
const tli_token *tli_reader_attribute(const tli_reader *reader, const tli_token *list, const char *name);

// Brackets a step that may recurse. If `enter` is false the reader has failed, and `leave` is not called.
bool tli_reader_enter(tli_reader *reader);
static inline void tli_reader_leave(tli_reader *reader) { reader->depth--; }

// constants.c

// Reads an expression up to a `,`, `>` or `)`. Negative if it is not a whole number that can be worked out.
int64_t tli_reader_count(tli_reader *reader);
// The number in an attribute: negative if there is no such attribute, and a failure if it is no number.
int32_t tli_reader_attribute_value(tli_reader *reader, const tli_token *list, const char *name);

// types.c: these add a field for each member that they meet.

tli_wgsl_type tli_reader_type(tli_reader *reader);
// The members of a struct or the parameters of a function, from the opening bracket.
tli_wgsl_type tli_reader_members(tli_reader *reader);
// Attributes and a type, as after `->`.
void tli_reader_result(tli_reader *reader);

// uses.c

// Adds `stage` to every declaration that an entry point reaches.
void tli_reader_follow(const tli_reader *reader, tli_declaration *entry, uint32_t stage);

// weight.c

// Holds a declaration to the limits on what it compiles to.
void tli_reader_weigh(tli_reader *reader, tli_declaration *declared);
