#include "base/utf8.h"

// 0 for a surrogate, or past the last plane.
static size_t encoded_length(uint32_t code_point) {
    if (code_point > 0x10FFFF || (code_point >= 0xD800 && code_point <= 0xDFFF)) return 0;
    return code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
}

size_t tli_utf8_decode(const char *text, size_t size, uint32_t *code_point) {
    if (size == 0) return 0;
    const unsigned char *bytes = (const unsigned char *)text;
    uint32_t value = bytes[0];
    size_t length = value < 0x80 ? 1 : value < 0xE0 ? 2 : value < 0xF0 ? 3 : 4;
    if (length > size || (value & 0xC0) == 0x80 || value > 0xF4) return 0;
    if (length > 1) value &= 0x7Fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        value = value << 6 | (bytes[i] & 0x3Fu);
    }
    if (encoded_length(value) != length) return 0;
    *code_point = value;
    return length;
}

size_t tli_utf8_encode(uint32_t code_point, char out[4]) {
    static const uint32_t LEAD_BITS[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = encoded_length(code_point);
    for (size_t i = length; i > 1; i--, code_point >>= 6) out[i - 1] = (char)(0x80 | (code_point & 0x3F));
    if (length) out[0] = (char)(LEAD_BITS[length] | code_point);
    return length;
}

size_t tli_utf8_valid_length(const char *text, size_t size) {
    size_t at = 0;
    uint32_t code_point;
    for (size_t step; (step = tli_utf8_decode(text + at, size - at, &code_point));) at += step;
    return at;
}
