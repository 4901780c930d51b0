#include "save/output.h"

#include <talus/error.h>
#include <talus/save.h>

#include <float.h>
#include <jansson.h>
#include <math.h>

enum { MOST_DIGITS = 24 };
// A double holds every whole number up to this, and so does a tool that reads JSON into doubles.
#define EXACT_INTEGERS ((uint64_t)1 << DBL_MANT_DIG)

void tli_put_bytes(tli_output *output, const char *bytes, size_t size) {
    if (output->failed) return;
    size_t total = output->text.count + size;
    if (total > TL_MAX_SAVE_SIZE) tl_fail(TL_ERROR_LIMIT, "a save has at most %d bytes", TL_MAX_SAVE_SIZE);
    output->failed = total > TL_MAX_SAVE_SIZE || !tli_array_reserve(&output->text, total + 1);
    if (output->failed) return;
    memcpy(output->text.items + output->text.count, bytes, size);
    output->text.count = total;
}

static int put_piece(const char *bytes, size_t size, void *output) {
    tli_put_bytes(output, bytes, size);
    return 0;
}

// Takes the value over.
static void put_json(tli_output *output, json_t *value, size_t flags) {
    if (json_dump_callback(value, put_piece, output, flags | JSON_ENCODE_ANY) != 0 && !output->failed) {
        tl_fail(TL_ERROR_MEMORY, "there is no memory to write a save");
        output->failed = true;
    }
    json_decref(value);
}

static bool needs_escapes(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        if ((unsigned char)text[i] < ' ' || text[i] == '"' || text[i] == '\\') return true;
    return false;
}

void tli_put_string(tli_output *output, const char *text, size_t size) {
    if (needs_escapes(text, size)) {
        put_json(output, json_stringn(text, size), 0);
        return;
    }
    tli_put(output, "\"");
    tli_put_bytes(output, text, size);
    tli_put(output, "\"");
}

void tli_put_key(tli_output *output, const char *key) {
    tli_put_string(output, key, strlen(key));
    tli_put(output, ": ");
}

// Writes `digits` with a point before the last `decimals` of them, if that is not zero.
static void put_decimal(tli_output *output, uint64_t digits, int decimals, bool is_negative) {
    char text[MOST_DIGITS + 3], *end = text + sizeof text, *at = end;
    for (int place = 0; digits || place <= decimals; place++, digits /= 10) {
        if (decimals && place == decimals) *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    if (is_negative) *--at = '-';
    tli_put_bytes(output, at, (size_t)(end - at));
}

void tli_put_integer(tli_output *output, uint64_t magnitude, bool is_negative) {
    const char *quote = magnitude > EXACT_INTEGERS ? "\"" : "";
    tli_put(output, quote);
    put_decimal(output, magnitude, 0, is_negative);
    tli_put(output, quote);
}

// Writes 0.1 as that, with the fewest decimals that read back as the value. Both `digits` and `scale` are
// exact, so their quotient is rounded just as the reader rounds the text.
static bool put_shortest(tli_output *output, double value, bool is_float) {
    double magnitude = fabs(value), scale = 10;
    if (magnitude != 0 && magnitude < 1e-6) return false;
    for (int decimals = 1; magnitude * scale < 1e15; decimals++) {
        double digits = rint(magnitude * scale), read_back = digits / scale;
        if ((is_float ? (double)(float)read_back : read_back) == magnitude) {
            put_decimal(output, (uint64_t)digits, decimals, signbit(value));
            return true;
        }
        scale *= 10;
    }
    return false;
}

static void put_real(tli_output *output, double value, bool is_float) {
    size_t precision = is_float ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    if (isinf(value)) tli_put(output, value < 0 ? "\"-inf\"" : "\"inf\"");
    else if (isnan(value)) tli_put(output, signbit(value) ? "\"-nan\"" : "\"nan\"");
    else if (!put_shortest(output, value, is_float))
        put_json(output, json_real(value), JSON_REAL_PRECISION(precision));
}

void tli_put_float(tli_output *output, float value) { put_real(output, value, true); }

void tli_put_double(tli_output *output, double value) { put_real(output, value, false); }

// In hexadecimal and with no point, which strtold reads in any locale.
void tli_put_long_double(tli_output *output, long double value) {
    if (isnan(value) || (long double)(double)value == value) {
        tli_put_double(output, (double)value);
        return;
    }
    int exponent;
    long double rest = frexpl(fabsl(value), &exponent);
    tli_put(output, value < 0 ? "\"-0x" : "\"0x");
    for (; rest != 0; exponent -= 4) {
        int digit = (int)(rest * 16);
        tli_put_bytes(output, &"0123456789abcdef"[digit], 1);
        rest = rest * 16 - digit;
    }
    tli_put(output, "p");
    put_decimal(output, (uint64_t)(exponent < 0 ? -exponent : exponent), 0, exponent < 0);
    tli_put(output, "\"");
}
