#include "scene/text/face.h"

#include "italic_font.h"

const tl_typeface *tl_typeface_italic(void) {
    static const tl_typeface TYPEFACE = {"TL_ITALIC", {italic_font, sizeof italic_font - 1}};
    return &TYPEFACE;
}
