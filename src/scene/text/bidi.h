// The direction of each character of a line, by the Unicode bidirectional algorithm (UAX #9).
// Explicit embeddings, overrides and isolates count as neutral; the marks LRM, RLM and ALM work.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Gives each character a level, 0 to 2, odd where it runs right to left. The line as a whole takes
// the direction of its first letter.
void tli_bidi_levels(const uint32_t *characters, size_t count, uint8_t *levels);
