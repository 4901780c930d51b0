#include "scene/text/decimal.h"

#include <math.h>

// The product is rounded too, and may come out as a half that it was just short of.
static double round_product(double fraction, double scale) {
    double product = fraction * scale, rounded = round(product);
    return rounded - product == 0.5 && fma(fraction, scale, -product) < 0 ? rounded - 1 : rounded;
}

static void add_digits(tli_decimal *decimal, uint64_t number, size_t at_least) {
    for (size_t i = 0; i < at_least || number > 0; i++, number /= 10)
        decimal->digits[decimal->count++] = (uint8_t)(number % 10);
}

static void double_it(tli_decimal *decimal) {
    unsigned carry = 0;
    for (size_t i = 0; i < decimal->count; i++) {
        unsigned sum = 2u * decimal->digits[i] + carry;
        decimal->digits[i] = (uint8_t)(sum % 10);
        carry = sum / 10;
    }
    add_digits(decimal, carry, 0);
}

void tli_round_decimal(double value, size_t decimals, tli_decimal *decimal) {
    double scale = 1;
    for (size_t i = 0; i < decimals; i++) scale *= 10;
    double whole = floor(fabs(value)), fraction = round_product(fabs(value) - whole, scale);
    if (fraction == scale) {
        whole++;
        fraction = 0;
    }
    decimal->is_negative = value < 0 && (whole > 0 || fraction > 0);
    decimal->count = 0;
    add_digits(decimal, (uint64_t)fraction, decimals);

    // One too large for an integer has no fraction, and halves exactly.
    int halvings = 0;
    for (; whole >= 0x1p63; halvings++) whole /= 2;
    add_digits(decimal, (uint64_t)whole, 1);
    for (; halvings > 0; halvings--) double_it(decimal);
}
