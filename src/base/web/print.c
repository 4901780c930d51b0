#include "base/web/print.h"

#include "base/log.h"

#include <emscripten/console.h>
#include <string.h>

enum { NUMBER_SIZE = 128 };

// Writes a number as the conversion would. A negative precision is none.
void tli_js_print_integer(char *out, size_t size, char conversion, int precision, uint32_t low,
                          uint32_t high);
void tli_js_print_real(char *out, size_t size, char conversion, int precision, double value);

typedef struct {
    char *chars;
    size_t size, length; // `length` runs on past `size`
} sink;

typedef struct {
    bool left, zeros, alternate, wide;
    char plus; // what stands before a number that is not negative, or 0
    int width, precision;
    char conversion;
} field;

static void put(sink *out, char next, int count) {
    for (; count > 0; count--)
        if (++out->length < out->size) out->chars[out->length - 1] = next;
}

static void put_text(sink *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) put(out, text[i], 1);
}

static void put_padded(sink *out, const field *spec, const char *prefix, const char *text, size_t length) {
    int padding = spec->width - (int)(strlen(prefix) + length);
    if (!spec->left && !spec->zeros) put(out, ' ', padding);
    put_text(out, prefix, strlen(prefix));
    if (!spec->left && spec->zeros) put(out, '0', padding);
    put_text(out, text, length);
    if (spec->left) put(out, ' ', padding);
}

static int read_count(const char **at, va_list *values) {
    int count = 0;
    if (**at == '*') return ++*at, va_arg(*values, int);
    for (; **at >= '0' && **at <= '9'; ++*at) count = count * 10 + **at - '0';
    return count;
}

// Leaves `*at` on the conversion.
static field read_field(const char **at, va_list *values) {
    field spec = {.precision = -1};
    for (; **at && strchr("-0#+ ", **at); ++*at) {
        if (**at == '-') spec.left = true;
        else if (**at == '0') spec.zeros = true;
        else if (**at == '#') spec.alternate = true;
        else spec.plus = **at;
    }
    spec.width = read_count(at, values);
    if (spec.width < 0) spec.left = true, spec.width = -spec.width;
    if (**at == '.') ++*at, spec.precision = read_count(at, values);
    // In wasm32, only `ll` and `j` are wider than an int.
    for (; **at && strchr("hljzt", **at); ++*at) spec.wide |= **at == 'j' || (**at == 'l' && (*at)[1] == 'l');
    spec.conversion = **at;
    return spec;
}

static void put_number(sink *out, const field *spec, va_list *values) {
    char text[NUMBER_SIZE], sign[2] = {spec->plus};
    char kind = spec->conversion;
    if (strchr("efg", kind | ' ')) {
        tli_js_print_real(text, sizeof text, (char)(kind | ' '), spec->precision, va_arg(*values, double));
    } else {
        bool has_sign = kind == 'd' || kind == 'i';
        uint64_t bits = spec->wide ? va_arg(*values, uint64_t)
                        : has_sign ? (uint64_t)va_arg(*values, int)
                                   : va_arg(*values, unsigned);
        tli_js_print_integer(text, sizeof text, (char)(has_sign ? 'd' : kind), spec->precision,
                             (uint32_t)bits, (uint32_t)(bits >> 32));
    }
    const char *digits = text + (text[0] == '-');
    if (digits > text) sign[0] = '-';
    bool hex = kind == 'p' || (kind == 'x' && spec->alternate);
    put_padded(out, spec, hex ? "0x" : sign, digits, strlen(digits));
}

static void put_field(sink *out, const field *spec, va_list *values) {
    if (spec->conversion == '%') {
        put(out, '%', 1);
    } else if (spec->conversion == 'c') {
        put_padded(out, spec, "", &(char){(char)va_arg(*values, int)}, 1);
    } else if (spec->conversion == 's') {
        const char *text = va_arg(*values, const char *);
        if (!text) text = "(null)";
        put_padded(out, spec, "", text,
                   strnlen(text, spec->precision < 0 ? SIZE_MAX : (size_t)spec->precision));
    } else {
        put_number(out, spec, values);
    }
}

int tli_vsnprintf(char *out, size_t size, const char *format, va_list values) {
    sink text = {out, size, 0};
    for (const char *at = format; *at; at++) {
        if (*at != '%') {
            put(&text, *at, 1);
            continue;
        }
        at++;
        field spec = read_field(&at, &values);
        if (!*at) break;
        put_field(&text, &spec, &values);
    }
    if (size) out[text.length < size ? text.length : size - 1] = 0;
    return (int)text.length;
}

int tli_snprintf(char *out, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = tli_vsnprintf(out, size, format, values);
    va_end(values);
    return length;
}

void tli_print(bool is_error, const char *format, ...) {
    char lines[TLI_MESSAGE_SIZE + 32];
    va_list values;
    va_start(values, format);
    tli_vsnprintf(lines, sizeof lines, format, values);
    va_end(values);
    size_t length = strlen(lines);
    if (length && lines[length - 1] == '\n') lines[length - 1] = 0;
    if (is_error) emscripten_err(lines);
    else emscripten_out(lines);
}
