// What text needs to know of a character.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TLI_SOFT_HYPHEN = 0xAD, TLI_MINUS = 0x2212 };

static inline bool tli_is_digit(uint32_t c) { return c >= '0' && c <= '9'; }

// Spaces of any width, tabs and the line end.
bool tli_is_space(uint32_t c);

// Steers shaping, breaking or direction, and has no picture.
bool tli_is_invisible(uint32_t c);

bool tli_is_mark(uint32_t c);

// Belongs with the character before it, as an accent does.
static inline bool tli_is_attached(uint32_t c) {
    return c >= 0x300 && (tli_is_mark(c) || tli_is_invisible(c));
}

// Is no part of what a text says, and so of no token: a soft hyphen, or a mark of direction.
bool tli_is_silent(uint32_t c);

// Makes one token with others like it: a letter or a digit, but no ideograph or kana. In code, `_` does too.
bool tli_is_alphanumeric(uint32_t c, bool in_code);

// Where the token, or the one white space, that starts at `start` ends.
size_t tli_token_end(const uint32_t *codes, size_t count, size_t start, bool in_code);
