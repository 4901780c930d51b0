#include "scene/text/face.h"

#include "bold_italic_font.h"

const tl_typeface *tl_typeface_bold_italic(void) {
    static const tl_typeface TYPEFACE = {"TL_BOLD_ITALIC", {bold_italic_font, sizeof bold_italic_font - 1}};
    return &TYPEFACE;
}
