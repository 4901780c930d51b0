// The kind for plain text.
#include "scene/text/typeset.h"

TL_DRAWABLE_WITH(tl_text, text, out, .keep = tli_keep_text_fields, .parallel = true,
                 TLI_TEXT_FIELDS(tl_text)) {
    if (!tli_check_text(out, text)) return;
    tli_passage passage = {.text = text, .layout = tli_shared_layout(out)};
    if (tli_read_passage(out, &passage)) tli_emit_passage(out, &passage);
}
