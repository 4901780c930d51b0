// Labels as rich text. It is apart so that other programs do not link that.
#include <talus/rich_text.h>

#include "scene/labels/label.h"

static const tl_kind *describe(tli_label_state *state, const tli_lettering *lettering, const char *text,
                               tl_vec2 anchor) {
    state->text = tli_label_as_text(lettering, text, anchor);
    return TL_KIND_OF(tl_rich_text);
}

const tl_notation *tl_notation_markup(void) {
    static const tl_notation MARKUP = {describe};
    return &MARKUP;
}
