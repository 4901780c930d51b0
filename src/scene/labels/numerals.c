// Numbers as labels.
#include <stdio.h>

#include "scene/labels/label.h"

static const char *sign_of(double value) { return value < 0 ? "\xE2\x88\x92" : ""; }

static tli_numeral with_decimals(double value, int decimals) {
    tli_numeral numeral = {"0"};
    if (value == 0) return numeral;
    if (decimals <= 6 && fabs(value) < 1e7)
        snprintf(numeral.text, sizeof numeral.text, "%s%.*f", sign_of(value), decimals, fabs(value));
    else snprintf(numeral.text, sizeof numeral.text, "%s%.12g", sign_of(value), fabs(value));
    char *comma = strchr(numeral.text, ',');
    if (comma) *comma = '.';
    return numeral;
}

static bool fits_decimals(double value, int decimals, double slack) {
    double scaled = value * pow(10, decimals);
    return fabs(scaled - round(scaled)) <= slack;
}

tli_numeral tli_write_number(double value, double step) {
    int decimals = (int)fmax(-floor(log10(step) + 1e-6), 0);
    for (int extra = 0; extra < 2; extra++) decimals += !fits_decimals(step, decimals, 1e-4);
    return with_decimals(value, decimals);
}

tli_numeral tli_write_shortest(double value) {
    int decimals = fabs(value) < 1e-6 ? 7 : 0;
    while (decimals < 6 && !fits_decimals(value, decimals, 1e-7 * fabs(value) * pow(10, decimals)))
        decimals++;
    return with_decimals(value, decimals);
}

tli_numeral tli_write_power(int exponent) {
    static const char *const RAISED[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    int size = exponent < 0 ? -exponent : exponent;
    tli_numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "10%s%s%s%s", exponent < 0 ? "⁻" : "",
             size >= 100 ? RAISED[size / 100 % 10] : "", size >= 10 ? RAISED[size / 10 % 10] : "",
             RAISED[size % 10]);
    return numeral;
}
