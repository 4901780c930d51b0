// A maths font has its italic, bold and other alphabets as characters of their own.
#pragma once

#include <talus/base.h>

// An alphabet is one family, and any of the bits after them.
enum {
    TLI_TEX_MATH_ITALIC, // but for capital Greek
    TLI_TEX_ROMAN,       // but for small Greek, as in TeX
    TLI_TEX_UPRIGHT,
    TLI_TEX_SANS,
    TLI_TEX_MONO,
    TLI_TEX_CALLIGRAPHIC,
    TLI_TEX_FRAKTUR,
    TLI_TEX_BLACKBOARD,
    TLI_TEX_FAMILY = 7,
    TLI_TEX_BOLD = 1 << 3,
    TLI_TEX_ITALIC = 1 << 4,
    TLI_TEX_BOLD_MATH = 1 << 5, // lasts through changes of family, and reaches small Greek
};

// The character in that alphabet, or itself if the alphabet has none.
uint32_t tli_tex_in_alphabet(uint32_t code, uint32_t alphabet);
