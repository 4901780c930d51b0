#include "scene/formula/alphabets.h"

#include "base/array.h"

// Where each run of A to Z and a to z starts: regular, bold, italic and bold italic.
static const uint32_t LATIN[][4] = {
    [TLI_TEX_MATH_ITALIC] = {0x1D434, 0x1D468, 0x1D434, 0x1D468},
    [TLI_TEX_ROMAN] = {0, 0x1D400, 0x1D434, 0x1D468},
    [TLI_TEX_UPRIGHT] = {0, 0x1D400, 0x1D434, 0x1D468},
    [TLI_TEX_SANS] = {0x1D5A0, 0x1D5D4, 0x1D608, 0x1D63C},
    [TLI_TEX_MONO] = {0x1D670, 0x1D670, 0x1D670, 0x1D670},
    [TLI_TEX_CALLIGRAPHIC] = {0x1D49C, 0x1D4D0, 0x1D49C, 0x1D4D0},
    [TLI_TEX_FRAKTUR] = {0x1D504, 0x1D56C, 0x1D504, 0x1D56C},
    [TLI_TEX_BLACKBOARD] = {0x1D538, 0x1D538, 0x1D538, 0x1D538},
};

// Letters that Unicode had before these runs, and left out of them.
static const uint32_t HOLES[][2] = {
    {0x1D455, 0x210E}, {0x1D49D, 0x212C}, {0x1D4A0, 0x2130}, {0x1D4A1, 0x2131}, {0x1D4A3, 0x210B},
    {0x1D4A4, 0x2110}, {0x1D4A7, 0x2112}, {0x1D4A8, 0x2133}, {0x1D4AD, 0x211B}, {0x1D4BA, 0x212F},
    {0x1D4BC, 0x210A}, {0x1D4C4, 0x2134}, {0x1D506, 0x212D}, {0x1D50B, 0x210C}, {0x1D50C, 0x2111},
    {0x1D515, 0x211C}, {0x1D51D, 0x2128}, {0x1D53A, 0x2102}, {0x1D53F, 0x210D}, {0x1D545, 0x2115},
    {0x1D547, 0x2119}, {0x1D548, 0x211A}, {0x1D549, 0x211D}, {0x1D551, 0x2124},
};

static uint32_t latin(uint32_t code, uint32_t family, bool bold, bool italic) {
    uint32_t start = LATIN[family][(bold ? 1 : 0) + (italic ? 2 : 0)];
    if (start == 0) return code;
    uint32_t letter = start + (code >= 'a' ? code - 'a' + 26 : code - 'A');
    for (size_t i = 0; i < TLI_COUNT(HOLES) && HOLES[i][0] <= letter; i++)
        if (HOLES[i][0] == letter) return HOLES[i][1];
    return letter;
}

static uint32_t digit(uint32_t code, uint32_t family, bool bold) {
    uint32_t zero = bold ? 0x1D7CE : '0';
    if (family == TLI_TEX_SANS) zero = bold ? 0x1D7EC : 0x1D7E2;
    if (family == TLI_TEX_MONO) zero = 0x1D7F6;
    if (family == TLI_TEX_BLACKBOARD) zero = 0x1D7D8;
    return zero + code - '0';
}

enum { NOT_GREEK = 99, NABLA = 25 };

// The place in a Greek run, which has the capitals, nabla, the small letters and then some variants.
static uint32_t greek_place(uint32_t code) {
    static const uint32_t VARIANTS[] = {0x2202, 0x3F5, 0x3D1, 0x3F0, 0x3D5, 0x3F1, 0x3D6};
    if (code >= 0x391 && code <= 0x3A9) return code - 0x391;
    if (code == 0x2207) return NABLA;
    if (code >= 0x3B1 && code <= 0x3C9) return code - 0x3B1 + 26;
    for (uint32_t i = 0; i < TLI_COUNT(VARIANTS); i++)
        if (VARIANTS[i] == code) return 51 + i;
    return NOT_GREEK;
}

uint32_t tli_tex_in_alphabet(uint32_t code, uint32_t alphabet) {
    uint32_t family = alphabet & TLI_TEX_FAMILY;
    bool bold = alphabet & (TLI_TEX_BOLD | TLI_TEX_BOLD_MATH), italic = alphabet & TLI_TEX_ITALIC;
    if ((code | 0x20) >= 'a' && (code | 0x20) <= 'z') return latin(code, family, bold, italic);
    if (code >= '0' && code <= '9') return digit(code, family, bold);
    uint32_t place = greek_place(code);
    if (place == NOT_GREEK) return code;
    if (place == NABLA) italic = false;
    if (place > NABLA && family != TLI_TEX_UPRIGHT) {
        bold = alphabet & TLI_TEX_BOLD_MATH;
        italic = true;
    }
    if (italic) return (bold ? 0x1D71C : 0x1D6E2) + place;
    return bold ? 0x1D6A8 + place : code;
}
