// Tells the emitter of the lines, words, letters and tokens of a passage, just ahead of its glyphs.
#pragma once

#include "scene/text/typeset.h"

// Set the first two, and zero the rest.
typedef struct {
    tl_emitter *out;
    const tli_passage *passage;
    size_t next;      // the first character that is not marked yet
    size_t token_end; // of the token or the space that is being read
    bool in_word;
    bool after_alphanumeric, after_space; // what the last token was, and whether white space followed it
    TLI_ARRAY(char) token;
} tli_marker;

// What is emitted next stands for the cluster that starts at this character.
void tli_mark_cluster(tli_marker *marker, size_t cluster);

// Marks what is left of a line's characters. A word that was broken stays open.
void tli_mark_line_end(tli_marker *marker, size_t end);

static inline bool tli_is_blank(const tli_passage *passage, const tli_character *character) {
    return character->byte >= passage->blank_start && character->byte < passage->blank_end;
}
