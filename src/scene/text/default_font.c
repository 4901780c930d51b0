// The default font has an object file to itself, so that only programs that draw text link it.
#include "scene/text/face.h"

#include "default_font.h"

tl_bytes tli_default_font(void) { return (tl_bytes){default_font, sizeof default_font - 1}; }
