// The built-in commands, by name and by the character that they draw.
#pragma once

#include "base/array.h"
#include "base/map.h"

struct tli_tex_parser;
struct tli_tex_list;
struct tli_tex_token;

// Reads a command's arguments, and adds what it stands for to the list.
typedef void tli_tex_handler(struct tli_tex_parser *parser, struct tli_tex_list *list,
                             const struct tli_tex_token *call);

// With neither handler nor expansion, it is another spelling of the token whose code is `value`.
typedef struct {
    const char *name; // without the backslash
    tli_tex_handler *handler;
    uint32_t value, option; // for the handler
    const char *expansion;
} tli_tex_command;

#define TLI_TEX_COMMAND(name, handler, value, option) \
    { name, handler, value, option, NULL }

// Each file that defines commands has one of these. A command with no name ends it.
extern const tli_tex_command tli_tex_symbols[], tli_tex_shorthands[], tli_tex_structures[],
    tli_tex_switches[], tli_tex_boxes[], tli_tex_environments[], tli_tex_definitions[];

typedef struct {
    tli_map by_name, by_character;
} tli_tex_vocabulary;

// Fills it unless that is done. False if memory runs out.
bool tli_tex_learn(tli_tex_vocabulary *vocabulary);
void tli_tex_vocabulary_release(tli_tex_vocabulary *vocabulary);

// Each gives NULL if there is none.
const tli_tex_command *tli_tex_find_command(const tli_tex_vocabulary *vocabulary, const char *name,
                                            size_t size);
const tli_tex_command *tli_tex_find_character(const tli_tex_vocabulary *vocabulary, uint32_t code);

// The closest so far to a misspelt name. Start it with the name alone.
typedef struct {
    const char *name;
    size_t size;
    const char *best;
    size_t best_size, best_cost;
} tli_tex_guess;

void tli_tex_consider(tli_tex_guess *guess, const char *candidate, size_t size);
void tli_tex_consider_commands(tli_tex_guess *guess);
