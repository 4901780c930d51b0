#include "scene/text/face.h"

#include "bold_font.h"

const tl_typeface *tl_typeface_bold(void) {
    static const tl_typeface TYPEFACE = {"TL_BOLD", {bold_font, sizeof bold_font - 1}};
    return &TYPEFACE;
}
