// Building and copying text.
#pragma once

#include "base/log.h"

// Part of a message, built on the stack. Zero is empty; what does not fit is cut.
typedef struct tli_text {
    size_t length;
    char chars[TLI_MESSAGE_SIZE];
} tli_text;

void tli_text_add(tli_text *text, const char *format, ...) TL__PRINTF(2, 3);

// Reads a whole text such as "-2.5" or "1e-3", in any locale. False, with no error, unless it is a finite
// number.
bool tli_read_number(const char *text, double *number);

// A string to tl_free, or NULL with the error set.
char *tli_text_copy(const char *text);
char *tli_text_format(const char *format, ...) TL__PRINTF(1, 2);
