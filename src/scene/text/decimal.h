// The decimal digits of a double, without printf, which follows the locale and is cut down in a browser.
#pragma once

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TLI_MAX_DECIMALS = 15 };

typedef struct {
    bool is_negative;                                      // never for one that rounds to zero
    size_t count;                                          // at least one more than the decimals
    uint8_t digits[DBL_MAX_10_EXP + 1 + TLI_MAX_DECIMALS]; // from the last decimal up
} tli_decimal;

// Rounds a finite value exactly to the nearest, and a half away from zero.
void tli_round_decimal(double value, size_t decimals, tli_decimal *decimal);
