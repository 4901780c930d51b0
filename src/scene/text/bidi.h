// The direction of each character of a paragraph, by the Unicode bidirectional algorithm (UAX #9). Names such
// as W4 are its rules.
#pragma once

#include "base/array.h"

typedef enum { TLI_LEFT_TO_RIGHT, TLI_RIGHT_TO_LEFT, TLI_AS_FIRST_LETTER } tli_direction;

// clang-format off
typedef enum {
    TLI_BIDI_L, TLI_BIDI_R, TLI_BIDI_AL,                                // letters
    TLI_BIDI_EN, TLI_BIDI_AN, TLI_BIDI_ES, TLI_BIDI_ET, TLI_BIDI_CS,    // digits, and what goes with them
    TLI_BIDI_NSM,                                                       // marks
    TLI_BIDI_ON, TLI_BIDI_B, TLI_BIDI_S, TLI_BIDI_WS,                   // neutrals
    TLI_BIDI_LRI, TLI_BIDI_RLI, TLI_BIDI_FSI, TLI_BIDI_PDI,             // isolates
    TLI_BIDI_LRE, TLI_BIDI_RLE, TLI_BIDI_LRO, TLI_BIDI_RLO, TLI_BIDI_PDF, TLI_BIDI_BN, // what X9 removes
} tli_bidi_class;
// clang-format on

tli_bidi_class tli_bidi_class_of(uint32_t code);

typedef struct {
    uint8_t level;        // the result: odd where it runs right to left
    uint8_t embedding;    // the level by the explicit rules alone
    tli_bidi_class given; // by Unicode
    tli_bidi_class type;  // after overrides
    uint32_t isolate_end; // where an isolate that starts here is closed, or the paragraph's length
    bool is_resolved;
} tli_bidi_character;

// A character of an isolating run sequence: those that see each other as neighbours.
typedef struct {
    uint32_t index, code;
    tli_bidi_class type;
    bool is_mark;
    uint32_t closing; // for an opening bracket, its pair's place in the sequence; else 0
} tli_bidi_member;

// All zero is empty. Resolving again reuses the memory.
typedef struct {
    uint8_t level; // of the paragraph
    TLI_ARRAY(tli_bidi_character) characters;
    TLI_ARRAY(tli_bidi_member) sequence;
} tli_bidi;

// False for text in which every level would be zero. It is quick, and errs towards true.
bool tli_bidi_is_needed(const uint32_t *codes, size_t count);

// Gives the paragraph and each character a level, as far as L1 for one long line. False if memory runs out.
bool tli_bidi_resolve(tli_bidi *bidi, const uint32_t *codes, size_t count, tli_direction direction);
void tli_bidi_release(tli_bidi *bidi);

// W1 to N2: makes each member's type L, R, EN or AN. The three classes are L or R: the direction of the
// sequence's level, and those of what is before and after it.
void tli_bidi_resolve_sequence(tli_bidi_member *members, size_t count, tli_bidi_class direction,
                               tli_bidi_class before, tli_bidi_class after);

// Something with a level, for L2 to put in its place.
typedef struct {
    uint32_t index;
    uint8_t level;
} tli_bidi_item;

// L2: from reading order to left to right.
void tli_bidi_reorder(tli_bidi_item *items, size_t count);
