#include "scene/text/face.h"

#include "monospace_font.h"

const tl_typeface *tl_typeface_monospace(void) {
    static const tl_typeface TYPEFACE = {"TL_MONOSPACE", {monospace_font, sizeof monospace_font - 1}};
    return &TYPEFACE;
}
