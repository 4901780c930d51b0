// From source to marks, with no scene. A typesetter keeps its memory from one formula to the next.
#pragma once

#include "base/text.h"
#include "scene/formula/layout.h"
#include "scene/formula/parser.h"

// Zero is ready for use.
typedef struct {
    tli_tex_parser parser;
    tli_tex_layout layout;
    tli_tex_box box;
    TLI_ARRAY(uint32_t) order; // the marks' places, by their tokens and then as they were made
    TLI_ARRAY(uint32_t) ends;  // for each source token, and then the end, where its marks end in `order`
} tli_typesetter;

// False if the formula has a problem.
bool tli_typeset(tli_typesetter *typesetter, const char *source, tli_tex_font *font, bool in_line);
void tli_typesetter_release(tli_typesetter *typesetter);

// Adds the problem and its place to a message, and returns its code.
tl_error_code tli_typesetter_explain(const tli_typesetter *typesetter, const char *source, tli_text *message);

// Gives a size of 0 to the source's tokens that a name leaves out: spaces, those that have joined another,
// and the braces around a single one.
void tli_typesetter_drop_silent_tokens(tli_typesetter *typesetter);
