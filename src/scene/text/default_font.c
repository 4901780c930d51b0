// The default font has an object file to itself, so that only programs that draw text link it.
#include "scene/text/face.h"

#include "default_font.h"

const tl_typeface *tl_typeface_regular(void) {
    static const tl_typeface TYPEFACE = {"the default font", {default_font, sizeof default_font - 1}};
    return &TYPEFACE;
}

tl_bytes tli_default_font(void) { return TL_REGULAR->file; }
