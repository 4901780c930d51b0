#include "scene/formula/vocabulary.h"

static const tli_tex_command *const TABLES[] = {tli_tex_structures, tli_tex_symbols,      tli_tex_switches,
                                                tli_tex_boxes,      tli_tex_environments, tli_tex_definitions,
                                                tli_tex_shorthands};

static bool learn_names(tli_map *by_name) {
    for (size_t i = 0; i < TLI_COUNT(TABLES); i++)
        for (const tli_tex_command *command = TABLES[i]; command->name; command++)
            if (!tli_map_put(by_name, tli_hash_text(command->name), (uintptr_t)command)) return false;
    return true;
}

// Of several symbols that draw one character, the first says how it is spaced when typed.
static bool learn_characters(tli_map *by_character) {
    for (const tli_tex_command *symbol = tli_tex_symbols; symbol->name; symbol++)
        if (!tli_map_find(by_character, symbol->value) &&
            !tli_map_put(by_character, symbol->value, (uintptr_t)symbol))
            return false;
    return true;
}

bool tli_tex_learn(tli_tex_vocabulary *vocabulary) {
    if (vocabulary->by_name.count > 0) return true;
    if (learn_names(&vocabulary->by_name) && learn_characters(&vocabulary->by_character)) return true;
    tli_tex_vocabulary_release(vocabulary);
    return false;
}

void tli_tex_vocabulary_release(tli_tex_vocabulary *vocabulary) {
    tli_map_free(&vocabulary->by_name);
    tli_map_free(&vocabulary->by_character);
}

const tli_tex_command *tli_tex_find_command(const tli_tex_vocabulary *vocabulary, const char *name,
                                            size_t size) {
    return tli_map_find_pointer(&vocabulary->by_name, tli_hash_bytes(name, size));
}

const tli_tex_command *tli_tex_find_character(const tli_tex_vocabulary *vocabulary, uint32_t code) {
    return tli_map_find_pointer(&vocabulary->by_character, code);
}

enum { LONGEST_NAME = 31 };

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

// How many letters must be added, dropped, changed or swapped to turn one name into the other.
static size_t count_edits(const char *a, size_t a_size, const char *b, size_t b_size) {
    size_t edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_size; i++)
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = least(edits[i - 1][j], edits[i][j - 1]) + 1;
                best = least(best, edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    return edits[a_size][b_size];
}

void tli_tex_consider(tli_tex_guess *guess, const char *candidate, size_t size) {
    if (guess->size < 3 || guess->size > LONGEST_NAME || size > LONGEST_NAME) return;
    size_t edits = count_edits(guess->name, guess->size, candidate, size);
    size_t cost = 2 * edits + (candidate[0] != guess->name[0]); // people seldom mistype a first letter
    if (edits > (guess->size < 6 ? 1u : 2u) || (guess->best && cost >= guess->best_cost)) return;
    guess->best = candidate;
    guess->best_size = size;
    guess->best_cost = cost;
}

void tli_tex_consider_commands(tli_tex_guess *guess) {
    for (size_t i = 0; i < TLI_COUNT(TABLES); i++)
        for (const tli_tex_command *command = TABLES[i]; command->name; command++)
            tli_tex_consider(guess, command->name, strlen(command->name));
}
