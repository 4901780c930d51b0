// Works out the constant expressions in array lengths and attributes. Whatever is beyond it comes out as NaN.
#include "graphics/wgsl/reader.h"

#include <math.h>
#include <string.h>

typedef struct {
    double value;
    bool real; // not an integer, so its division is exact
} Number;

static const Number UNKNOWN = {NAN, false};

// Vectors are worked out a component at a time: `lane` is the one wanted.
static Number expression(tli_reader *reader, int binding_power, int lane);

static bool is_whole(double value) { return fabs(value) < 0x1p53 && value == trunc(value); }

static Number literal(const char *c) {
    Number number = {0, false};
    int base = (c[1] | 32) == 'x' ? 16 : 10;
    double divisor = 1;
    for (c += base == 16 ? 2 : 0;; c++) {
        int letter = (*c | 32) - 'a';
        int digit = *c >= '0' && *c <= '9' ? *c - '0' : letter >= 0 ? letter + 10 : base;
        if (*c == '.') number.real = true;
        else if (digit >= base) break;
        else number.value = number.value * base + digit, divisor *= number.real ? base : 1;
    }
    if ((*c | 32) == 'e' || (*c | 32) == 'p') return UNKNOWN;
    return (Number){number.value / divisor, number.real || *c == 'f' || *c == 'h'};
}

// The name in the `const` that `name` refers to, inside a function or outside; NULL if there is none.
static const tli_token *find_constant(tli_reader *reader, const tli_token *name) {
    const tli_declaration *global = tli_token_declaration(reader, name), *function = reader->function;
    const char *keywords = reader->overriding ? "const\0override\0" : "const\0";
    const tli_token *found = global && tli_token_in(reader, global->keyword, keywords) ? global->name : NULL;
    if (!function || name < function->name || name >= function->end) return found;
    reader->steps += (uint32_t)(name - function->name) / 64;
    for (const tli_token *token = function->name; token < name; token++) {
        if (token + token->span < name) token += token->span;
        if (tli_token_is(reader, token, "const") &&
            tli_token_is(reader, token + 1, tli_token_word(reader, name)))
            found = token + 1;
    }
    return found;
}

static Number constant(tli_reader *reader, const tli_token *name, int lane) {
    const tli_token *declared = find_constant(reader, name), *resume = reader->next;
    if (!declared) return UNKNOWN;
    reader->next = declared + 1;
    bool real = tli_reader_accept(reader, ':') && tli_token_is(reader, reader->next, "f32");
    for (int i = 0; reader->overriding && reader->wgsl->given && i < TL_MAX_CONSTANTS; i++) {
        const tl_constant *given = &reader->wgsl->given[i];
        if (!given->name) break;
        if (!tli_token_is(reader, declared, given->name)) continue;
        reader->next = resume;
        return (Number){real ? given->value : trunc(given->value), real};
    }
    while (reader->next->kind && reader->next->kind != ';' && !tli_reader_accept(reader, '='))
        reader->next++, reader->steps++;
    Number number = expression(reader, 0, lane);
    number.real |= real;
    if (reader->next->kind != ';') number = UNKNOWN;
    reader->next = resume;
    return number;
}

static Number apply(const char *function, const Number *arguments, int count, int lane) {
    Number a = arguments[0], b = arguments[1];
    bool real = a.real || b.real;
    if (!strncmp(function, "vec", 3) && (count == 1 || function[3] == '0' + count) && lane < 4) {
        Number component = arguments[count == 1 ? 0 : lane];
        char scalar = function[function[3] ? 4 : 3];
        return scalar == 'f' || !scalar ? (Number){component.value, scalar || component.real}
                                        : (Number){trunc(component.value), false};
    }
    if (count == 2 && (isnan(a.value) || isnan(b.value))) return UNKNOWN;
    if (count == 2 && !strcmp(function, "min")) return (Number){a.value < b.value ? a.value : b.value, real};
    if (count == 2 && !strcmp(function, "max")) return (Number){a.value > b.value ? a.value : b.value, real};
    if (count != 1) return UNKNOWN;
    if (!strcmp(function, "u32") || !strcmp(function, "i32")) return (Number){trunc(a.value), false};
    if (!strcmp(function, "f32")) return (Number){a.value, true};
    if (!strcmp(function, "abs")) return (Number){fabs(a.value), real};
    if (!strcmp(function, "ceil")) return (Number){ceil(a.value), true};
    if (!strcmp(function, "floor")) return (Number){floor(a.value), true};
    return UNKNOWN;
}

static Number call(tli_reader *reader, const char *function, const tli_token *open, int lane) {
    Number arguments[4] = {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN};
    int count = 0;
    reader->next = open + 1;
    do arguments[count++] = expression(reader, 0, lane);
    while (tli_reader_accept(reader, ',') && count < 4 && reader->next->kind != ')');
    if (reader->next != open + open->span) return UNKNOWN;
    return *function ? apply(function, arguments, count, lane) : arguments[0];
}

// A literal, a constant, a call or an expression in parentheses, perhaps followed by `.x`.
static Number primary(tli_reader *reader, int lane) {
    const tli_token *token = reader->next;
    if (tli_reader_accept(reader, TLI_TOKEN_NUMBER)) return literal(reader->wgsl->text + token->at);
    if (token->kind != TLI_TOKEN_WORD && token->kind != '(') return UNKNOWN;

    const char *word = tli_token_word(reader, token);
    const tli_token *open = token + (token->kind == TLI_TOKEN_WORD);
    char vector[6] = {0}; // `vec2<u32>` as `vec2u`
    if (!strncmp(word, "vec", 3) && strlen(word) == 4 && open[0].kind == '<' && open[1].kind &&
        open[2].kind == '>') {
        memcpy(vector, word, 4);
        vector[4] = *tli_token_word(reader, open + 1);
        word = vector;
        open += 3;
    }
    const tli_token *end = open->kind == '(' ? open + open->span + 1 : open;
    if (end->kind == '.' && end[1].kind == TLI_TOKEN_WORD) {
        static const char LANES[] = "xyzwrgba";
        const char *member = tli_token_word(reader, end + 1), *found = strchr(LANES, *member);
        if (!found || member[1]) return UNKNOWN;
        lane = (int)(found - LANES) % 4;
        end += 2;
    }
    Number number = open->kind == '(' ? call(reader, word, open, lane) : constant(reader, token, lane);
    reader->next = end;
    return number;
}

// How tightly the operator at `token` binds; 0 if it is none.
static int operator_power(const tli_token *token) {
    char kind = token->kind;
    if (kind == '*' || kind == '/' || kind == '%') return 4;
    if (kind == '+' || kind == '-') return 3;
    if (kind == '&' || kind == '|' || kind == '^') return 1;
    if ((kind != '<' && kind != '>') || token[1].kind != kind) return 0;
    // Two `>` may also close two types.
    char after = token[2].kind;
    return after == TLI_TOKEN_WORD || after == TLI_TOKEN_NUMBER || after == '(' ? 2 : 0;
}

static double combine(char sign, double a, double b, bool real) {
    if (sign == '+') return a + b;
    if (sign == '-') return a - b;
    if (sign == '*') return a * b;
    if (b == 0 && (sign == '/' || sign == '%')) return NAN;
    if (sign == '/') return real ? a / b : trunc(a / b);
    if (sign == '%') return a - b * trunc(a / b);
    if (!is_whole(a) || !is_whole(b)) return NAN;
    int64_t x = (int64_t)a, y = (int64_t)b;
    if (sign == '&' || sign == '|' || sign == '^')
        return (double)(sign == '&' ? x & y : sign == '|' ? x | y : x ^ y);
    if (y < 0 || y > 62) return NAN;
    double scale = (double)((int64_t)1 << y);
    return sign == '<' ? a * scale : floor(a / scale);
}

static Number expression(tli_reader *reader, int binding_power, int lane) {
    if (!tli_reader_enter(reader)) return UNKNOWN;
    bool negated = tli_reader_accept(reader, '-');
    Number left = negated ? expression(reader, 4, lane) : primary(reader, lane);
    if (negated) left.value = -left.value;
    for (int power; (power = operator_power(reader->next)) > binding_power;) {
        char sign = reader->next->kind;
        reader->next += power == 2 ? 2 : 1;
        Number right = expression(reader, power, lane);
        left.real |= right.real;
        left.value = combine(sign, left.value, right.value, left.real);
    }
    tli_reader_leave(reader);
    return left;
}

static bool ends_argument(char kind) { return !kind || strchr(",>);}", kind); }

int64_t tli_reader_count(tli_reader *reader) {
    double value = expression(reader, 0, 0).value;
    for (; !ends_argument(reader->next->kind); reader->next += reader->next->span + 1, reader->steps++)
        value = NAN;
    return is_whole(value) ? (int64_t)value : -1;
}

int32_t tli_reader_attribute_value(tli_reader *reader, const tli_token *list, const char *name) {
    const tli_token *attribute = tli_reader_attribute(reader, list, name), *resume = reader->next;
    if (!attribute) return -1;
    reader->next = attribute + 1;
    int64_t value = tli_reader_accept(reader, '(') ? tli_reader_count(reader) : -1;
    reader->next = resume;
    if (value >= 0 && value <= INT32_MAX) return (int32_t)value;
    tli_reader_fail(reader, attribute, "cannot work out this `@%s`; give it a whole number");
    return -1;
}
