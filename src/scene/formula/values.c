// Arguments that are not mathematics: words, lengths and delimiters.
#include <math.h>

#include "scene/formula/parser.h"

// Stores an argument, and joins it with its brackets, so that the "x" of {matrix} is no token.
static tli_tex_range read_joined(tli_tex_input *input, const tli_tex_token *call, bool optional) {
    while (tli_tex_peek_raw(input).code == ' ') tli_tex_take(input);
    tli_tex_token first = tli_tex_peek_raw(input);
    tli_tex_range range = {0};
    if (optional) tli_tex_store_optional(input, &range);
    else range = tli_tex_store_argument(input, call);
    tli_tex_join(input, &first);
    return range;
}

static tli_tex_word spell(const tli_tex_input *input, tli_tex_range range) {
    tli_tex_word word = {0};
    for (size_t i = 0, size = 0; i < range.count; i++) {
        const tli_tex_token *token = &input->stored.items[range.first + i];
        if (size + token->size >= sizeof word.text) break;
        if (token->code == ' ') continue;
        memcpy(word.text + size, token->text, token->size);
        size += token->size;
    }
    return word;
}

tli_tex_range tli_tex_read_verbatim(tli_tex_parser *parser, const tli_tex_token *call) {
    return read_joined(&parser->input, call, false);
}

tli_tex_word tli_tex_read_word(tli_tex_parser *parser, const tli_tex_token *call) {
    return spell(&parser->input, tli_tex_read_verbatim(parser, call));
}

tli_tex_word tli_tex_read_optional_word(tli_tex_parser *parser) {
    return spell(&parser->input, read_joined(&parser->input, NULL, true));
}

bool tli_tex_accept_keyword(tli_tex_input *input, const char *keyword) {
    size_t size = strlen(keyword), left = input->pending.count;
    while (left > 0 && input->pending.items[left - 1].code == ' ' && left + 2 > input->pending.count) left--;
    if (input->problem.found || left < size) return false;
    for (size_t i = 0; i < size; i++)
        if ((input->pending.items[left - 1 - i].code | 0x20) != (uint32_t)keyword[i]) return false;
    for (size_t count = input->pending.count - left + size; count > 0; count--) tli_tex_take(input);
    return true;
}

// With no digits it is 1, as in -\jot.
static float read_number(tli_tex_input *input, bool *has_digits) {
    float sign = 1, value = 0, place = 0;
    uint32_t code = tli_tex_peek_past_spaces(input).code;
    for (; code == '-' || code == '+' || code == 0x2212; code = tli_tex_peek_past_spaces(input).code)
        if (tli_tex_take(input).code != '+') sign = -sign;
    *has_digits = false;
    for (bool after_point = false;; code = tli_tex_peek(input).code) {
        if (tli_tex_is_digit(code)) {
            place /= 10;
            value = after_point ? value + place * (float)(code - '0') : value * 10 + (float)(code - '0');
        } else if ((code == '.' || code == ',') && !after_point) {
            after_point = true;
            place = 1;
        } else {
            return sign * (*has_digits ? value : 1);
        }
        *has_digits = true;
        tli_tex_take(input);
    }
}

// The em counts as 10 pt. What would stretch has no length, as a formula has no margins to reach.
static bool read_unit(tli_tex_input *input, bool has_digits, tli_tex_length *unit) {
    typedef struct {
        const char *name;
        tli_tex_length length;
    } Unit;
    static const Unit UNITS[] = {
        {"em", {1, 0}},       {"ex", {0.431f, 0}},  {"mu", {0, 1}},       {"pt", {0.1f, 0}},
        {"px", {0.1004f, 0}}, {"bp", {0.1004f, 0}}, {"mm", {0.2845f, 0}}, {"cm", {2.845f, 0}},
        {"in", {7.227f, 0}},  {"pc", {1.2f, 0}},    {"dd", {0.107f, 0}},  {"cc", {1.284f, 0}},
        {"sp", {1.5e-6f, 0}}, {"filll", {0, 0}},    {"fill", {0, 0}},     {"fil", {0, 0}}};
    static const Unit REGISTERS[] = {
        {"\\arraycolsep", {0.5f, 0}},   {"\\tabcolsep", {0.6f, 0}},       {"\\jot", {0.3f, 0}},
        {"\\baselineskip", {1.2f, 0}},  {"\\smallskipamount", {0.3f, 0}}, {"\\medskipamount", {0.6f, 0}},
        {"\\bigskipamount", {1.2f, 0}}, {"\\parindent", {1.5f, 0}},       {"\\textwidth", {34.5f, 0}},
        {"\\linewidth", {34.5f, 0}},    {"\\hsize", {34.5f, 0}},          {"\\fill", {0, 0}}};
    tli_tex_token next = tli_tex_peek_past_spaces(input);
    for (const Unit *known = REGISTERS; known < REGISTERS + TLI_COUNT(REGISTERS); known++) {
        if (strlen(known->name) != next.size || memcmp(known->name, next.text, next.size) != 0) continue;
        tli_tex_take(input);
        *unit = known->length;
        return true;
    }
    tli_tex_accept_keyword(input, "true");
    for (const Unit *known = UNITS; has_digits && known < UNITS + TLI_COUNT(UNITS); known++) {
        if (!tli_tex_accept_keyword(input, known->name)) continue;
        *unit = known->length;
        return true;
    }
    return false;
}

static tli_tex_length read_dimension(tli_tex_input *input, const tli_tex_token *call) {
    enum { MOST_EMS = 1638 }; // TeX's own limit
    bool has_digits;
    float count = read_number(input, &has_digits);
    tli_tex_length unit = {0};
    if (!read_unit(input, has_digits, &unit))
        tli_tex_fail(input, call, "%.*s needs a length with a unit, such as 2pt, 0.5em or 3mu",
                     TLI_TEX_SPELLING(call));
    else if (!(fabsf(count) * (unit.em + unit.mu / 18) <= (float)MOST_EMS))
        tli_tex_refuse(&input->problem, TL_ERROR_LIMIT, call->origin, "this length is over %d em; shorten it",
                       MOST_EMS);
    return (tli_tex_length){count * unit.em, count * unit.mu};
}

// A length, and then `closer` unless that is 0. `first` began it.
static tli_tex_length read_glue(tli_tex_input *input, const tli_tex_token *call, const tli_tex_token *first,
                                char closer) {
    tli_tex_length length = read_dimension(input, call);
    if (tli_tex_accept_keyword(input, "plus")) read_dimension(input, call);
    if (tli_tex_accept_keyword(input, "minus")) read_dimension(input, call);
    if (closer && !tli_tex_accept(input, (uint32_t)closer))
        tli_tex_fail(input, call, "the length after %.*s must end with %c", TLI_TEX_SPELLING(call), closer);
    tli_tex_join(input, first);
    if (!closer && tli_tex_peek_raw(input).code == ' ') tli_tex_take(input);
    return length;
}

tli_tex_length tli_tex_read_length(tli_tex_parser *parser, const tli_tex_token *call) {
    tli_tex_token first = tli_tex_peek_past_spaces(&parser->input);
    return read_glue(&parser->input, call, &first, tli_tex_accept(&parser->input, '{') ? '}' : 0);
}

bool tli_tex_length_in_brackets_follows(const tli_tex_input *input) {
    enum { LONGEST = 40 };
    char text[LONGEST + 1] = {0};
    for (size_t i = 1, size = 0; i <= input->pending.count && i <= LONGEST; i++) {
        uint32_t code = input->pending.items[input->pending.count - i].code;
        if (code != ' ') text[size++] = (char)(code < 0x80 ? code : '\\');
    }
    if (text[0] != '[') return false;
    const char *number = text + 1 + strspn(text + 1, "+-"), *unit = number + strspn(number, "0123456789.");
    if (unit[0] == '\\') return unit[1] == ']';
    return unit > number && tli_tex_is_letter((uint32_t)unit[0]) && tli_tex_is_letter((uint32_t)unit[1]);
}

bool tli_tex_read_optional_length(tli_tex_parser *parser, const tli_tex_token *call, tli_tex_length *length) {
    if (!tli_tex_accept(&parser->input, '[')) return false;
    tli_tex_token first = parser->input.last_taken;
    *length = read_glue(&parser->input, call, &first, ']');
    return true;
}

static bool is_delimiter(uint32_t code) {
    static const uint32_t OTHERS[] = {0x2016, 0x2191, 0x2193, 0x2195, 0x21D1, 0x21D3, 0x21D5};
    for (size_t i = 0; i < TLI_COUNT(OTHERS); i++)
        if (OTHERS[i] == code) return true;
    return (code > 0 && code < 0x80 && strchr("()[]{}|/\\", (int)code)) ||
           (code >= 0x2308 && code <= 0x230B) || (code >= 0x231C && code <= 0x231F) ||
           (code >= 0x27E6 && code <= 0x27EF);
}

static uint32_t as_delimiter(const tli_tex_token *token) {
    bool is_symbol = token->command && token->command->handler == tli_tex_parse_symbol;
    uint32_t code = is_symbol ? token->command->value : token->code;
    switch (code) {
    case '<':
    case 0x2329: return 0x27E8;
    case '>':
    case 0x232A: return 0x27E9;
    case 0x2223: return '|';
    case 0x2225: return 0x2016;
    case '{':
    case '}': return is_symbol ? code : 0;
    default: return is_delimiter(code) ? code : 0;
    }
}

uint32_t tli_tex_read_delimiter(tli_tex_parser *parser, const tli_tex_token *call, tli_tex_token *token) {
    tli_tex_input *input = &parser->input;
    bool braced = tli_tex_peek_past_spaces(input).code == '{' && tli_tex_accept(input, '{');
    tli_tex_peek_past_spaces(input);
    *token = tli_tex_take(input);
    if (braced && token->code == '}') return 0;
    uint32_t code = as_delimiter(token);
    if ((code == 0 && token->code != '.') || (braced && !tli_tex_accept(input, '}')))
        tli_tex_fail(input, call, "%.*s needs a delimiter after it, such as ( or \\{ or \\}, or . for none",
                     TLI_TEX_SPELLING(call));
    return code;
}
