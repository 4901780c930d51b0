#include "base/text.h"

#include "base/array.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void tli_text_add(tli_text *text, const char *format, ...) {
    char *end = text->chars + text->length;
    va_list values;
    va_start(values, format);
    vsnprintf(end, sizeof text->chars - text->length, format, values);
    va_end(values);
    text->length += strlen(end);
}

char *tli_text_copy(const char *text) { return tli_copy(text, strlen(text) + 1); }

char *tli_text_format(const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);

    size_t size = length < 0 ? SIZE_MAX : (size_t)length + 1;
    char *text = tl_alloc(size);
    if (!text) return NULL;
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

// strtod's decimal point follows the locale, so it is given the digits alone, and an exponent.
bool tli_read_number(const char *text, double *number) {
    enum { MOST_DIGITS = 400, LARGEST_EXPONENT = 9999 };
    static const char digits[] = "0123456789";
    size_t sign = *text == '-', whole = sign + strspn(text + sign, digits);
    const char *fraction = text + whole + (text[whole] == '.');
    size_t decimals = strspn(fraction, digits);
    char *end = (char *)fraction + decimals;
    long exponent = 0;
    if ((*end == 'e' || *end == 'E') && end[1] && end[1] != ' ') exponent = strtol(end + 1, &end, 10);
    if (*end || whole + decimals == sign || whole + decimals > MOST_DIGITS) return false;
    if (exponent < -LARGEST_EXPONENT || exponent > LARGEST_EXPONENT) return false;

    char plain[MOST_DIGITS + 16];
    (void)snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)whole, text, (int)decimals, fraction,
                   exponent - (long)decimals);
    *number = strtod(plain, NULL);
    return isfinite(*number);
}
