// The default maths font has an object file to itself, so that only programs that draw formulas link it.
#include "scene/formula/font.h"

#ifdef TLI_NO_MATH_FONT
tl_bytes tli_default_math_font(void) { return (tl_bytes){0}; }
#else
#include "default_math_font.h"

tl_bytes tli_default_math_font(void) { return (tl_bytes){default_math_font, sizeof default_math_font - 1}; }
#endif
