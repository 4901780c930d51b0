#include "scene/text/unicode.h"

#include <hb.h>

enum { ZERO_WIDTH_NON_JOINER = 0x200C, ZERO_WIDTH_JOINER = 0x200D, KANA_LONG_VOWEL = 0x30FC };

static hb_unicode_general_category_t category(uint32_t c) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), c);
}

static bool is_variation_selector(uint32_t c) {
    return (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0xE0100 && c <= 0xE01EF);
}

bool tli_is_space(uint32_t c) {
    if (c < 0xA0) return c == ' ' || c == '\t' || c == '\n';
    return category(c) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR;
}

bool tli_is_invisible(uint32_t c) {
    return category(c) == HB_UNICODE_GENERAL_CATEGORY_FORMAT || is_variation_selector(c);
}

bool tli_is_mark(uint32_t c) {
    hb_unicode_general_category_t kind = category(c);
    return kind == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           kind == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           kind == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

// The joiners are typed as part of a word, as in Persian.
bool tli_is_silent(uint32_t c) {
    return c >= TLI_SOFT_HYPHEN && c != ZERO_WIDTH_NON_JOINER && c != ZERO_WIDTH_JOINER &&
           category(c) == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

bool tli_is_alphanumeric(uint32_t c, bool in_code) {
    if (c == '_') return in_code;
    hb_unicode_general_category_t kind = category(c);
    if (kind == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) return true;
    if (kind < HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER ||
        kind > HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER)
        return false;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), c);
    return script != HB_SCRIPT_HAN && script != HB_SCRIPT_HIRAGANA && script != HB_SCRIPT_KATAKANA &&
           c != KANA_LONG_VOWEL;
}

size_t tli_token_end(const uint32_t *codes, size_t count, size_t start, bool in_code) {
    size_t end = start + 1;
    if (tli_is_space(codes[start]) || tli_is_silent(codes[start])) return end;
    bool is_word = tli_is_alphanumeric(codes[start], in_code);
    while (end < count && (tli_is_attached(codes[end]) || tli_is_silent(codes[end]) ||
                           (is_word && tli_is_alphanumeric(codes[end], in_code))))
        end++;
    return end;
}
