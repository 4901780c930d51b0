// Checks a text's fields, and reads it into a layout.
#include "scene/text/typeset.h"

#include "base/utf8.h"
#include "scene/project/sketch.h"

enum { MAX_TEXT_SIZE = 100000 };

bool tli_require_text_memory(tl_emitter *out, bool enough) {
    if (!enough) tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory to lay out its text");
    return enough;
}

static bool check_string(tl_emitter *out, const char *text, size_t size) {
    if (size > MAX_TEXT_SIZE) {
        tl_emit_fail(out, TL_ERROR_LIMIT, "the text has %zu bytes, and the most is %d; split it", size,
                     MAX_TEXT_SIZE);
        return false;
    }
    size_t valid = tli_utf8_valid_length(text, size);
    if (valid < size)
        tl_emit_fail(out, TL_ERROR_FORMAT,
                     "the text is not UTF-8 at offset %zu (byte 0x%02X); save it as UTF-8", valid,
                     (unsigned char)text[valid]);
    return valid == size;
}

static bool check_tab_stops(tl_emitter *out, tl_slice slice) {
    if (slice.count > 0 && (!slice.data || slice.stride != sizeof(float))) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "tab_stops must be a slice of float; make it with TL_SLICE");
        return false;
    }
    const float *stops = slice.data;
    for (size_t i = 0; i < slice.count; i++) {
        float before = i > 0 ? stops[i - 1] : 0;
        if (isfinite(stops[i]) && stops[i] > before) continue;
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "tab stop %zu is %g; it must be finite and more than %g", i,
                     stops[i], before);
        return false;
    }
    return true;
}

bool tli_check_text(tl_emitter *out, const tl_text *text) {
    size_t size = text->text ? strlen(text->text) : 0;
    if (size == 0 || !check_string(out, text->text, size)) return false;
    if ((unsigned)text->align > TL_ALIGN_RIGHT) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "align is %d, which is no tl_align", (int)text->align);
        return false;
    }
    return tli_check_length(out, "size", text->size) &&
           tli_check_length(out, "line_spacing", text->line_spacing) &&
           tli_check_length(out, "padding", text->padding) && tli_check_length(out, "width", text->width) &&
           check_tab_stops(out, text->tab_stops) && tli_check_spans(out, text->spans, text->text, size);
}

bool tli_read_passage(tl_emitter *out, const tli_passage *passage) {
    const tl_text *text = passage->text;
    tli_layout_rules rules = {passage->genre, tli_text_em(text), text->width, text->tab_stops};
    return passage->layout &&
           tli_require_text_memory(out,
                                   tli_layout_read(passage->layout, text->text, strlen(text->text), rules)) &&
           tli_find_looks(out, passage);
}

void tli_keep_text_fields(tl_keeper *keeper, void *state) {
    tl_text *text = state;
    text->text = tl_keep_text(keeper, text->text);
    text->tab_stops = text->tab_stops.count ? tl_keep_slice(keeper, text->tab_stops) : (tl_slice){0};
    text->spans = tli_keep_spans(keeper, text->spans);
}
