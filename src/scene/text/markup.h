// Reads the markup of tl_rich_text into plain text, spans and formulas.
#pragma once

#include <talus/text.h>

#include "base/array.h"
#include "base/text.h"

typedef struct {
    size_t byte;     // of the character that stands for it in `plain`
    const char *tex; // in `source`
} tli_markup_formula;

// Set the first four, and zero the rest.
typedef struct {
    float size;                  // of the text outside all tags
    const tl_typeface *typeface; // likewise; may be NULL
    tl_font (*find_font)(const char *name, void *user);
    void *user;

    // Each character is at the byte where the markup has it. The rest is control characters, which layout
    // drops.
    char *plain;
    char *source;             // a copy of the markup, cut into strings
    TLI_ARRAY(tl_span) spans; // in order, and none overlaps another
    TLI_ARRAY(tli_markup_formula) formulas;

    tl_error_code error;
    tli_text message; // the place, the cause and the mend
} tli_markup;

// The text must be valid UTF-8. On failure it fills `error` and `message`. Release the markup either way.
bool tli_markup_read(tli_markup *markup, const char *text);
void tli_markup_release(tli_markup *markup);
