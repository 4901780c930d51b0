// UTF-8, which libc handles only in a locale that a library must not set.
#pragma once

#include <talus/base.h>

// Reads one code point and returns its length in bytes, or 0 where the bytes are not UTF-8 or `size` is 0.
size_t tli_utf8_decode(const char *text, size_t size, uint32_t *code_point);
// Writes one code point, with no terminator, and returns its length, or 0 if it is not a Unicode scalar.
size_t tli_utf8_encode(uint32_t code_point, char out[4]);
// How many leading bytes are valid: `size` if all are.
size_t tli_utf8_valid_length(const char *text, size_t size);
