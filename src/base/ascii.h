// Tests of a character that no locale changes.
#pragma once

#include <stdbool.h>

static inline bool tli_is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static inline bool tli_is_digit(char c) { return c >= '0' && c <= '9'; }
