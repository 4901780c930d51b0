// Any bytes as a formula: they are refused with a message in UTF-8, or give finite marks in the order of the
// source's tokens.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "scene/formula/typesetter.h"

static void require(bool promise) {
    if (!promise) abort();
}

static void check_marks(tli_typesetter *typesetter) {
    tli_tex_box box = typesetter->box;
    require(isfinite(box.width) && isfinite(box.height) && isfinite(box.depth));
    require(typesetter->order.count == typesetter->layout.marks.count);
    uint32_t origin = 0;
    TLI_EACH(const uint32_t, place, &typesetter->order) {
        const tli_tex_mark *mark = &typesetter->layout.marks.items[*place];
        require(isfinite(mark->at.x) && isfinite(mark->at.y) && isfinite(mark->size.x) &&
                isfinite(mark->size.y));
        require(mark->origin >= origin && mark->origin <= typesetter->parser.input.source.count);
        require(mark->kind != TLI_TEX_MARK_GLYPH || mark->face);
        origin = mark->origin;
    }
}

static void check_tokens(tli_typesetter *typesetter, const char *source) {
    tli_typesetter_drop_silent_tokens(typesetter);
    const char *covered = source;
    TLI_EACH(const tli_tex_token, token, &typesetter->parser.input.source) {
        if (token->size == 0) continue;
        require(token->text >= covered);
        covered = token->text + token->size;
    }
    require(covered <= source + strlen(source));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    // Kept from one input to the next, as a scene keeps them.
    static tli_typesetter typesetter;
    static tli_tex_font font;
    if (!font.face) {
        tli_face *face = tli_face_open(tli_default_math_font(), 0, "the default maths font");
        require(face != NULL);
        tli_tex_font_use(&font, face, 1);
    }
    char *source = calloc(size + 1, 1);
    memcpy(source, bytes, size);
    if (tli_typeset(&typesetter, source, &font, size % 2 == 1)) {
        check_marks(&typesetter);
        check_tokens(&typesetter, source);
    } else {
        tli_text message = {0};
        tl_error_code code = tli_typesetter_explain(&typesetter, source, &message);
        require(code == TL_ERROR_FORMAT || code == TL_ERROR_LIMIT);
        require(message.length > 0 && tli_utf8_valid_length(message.chars, message.length) == message.length);
    }
    require(typesetter.parser.depth == 0 && typesetter.parser.open_environments == 0);
    free(source);
    return 0;
}
