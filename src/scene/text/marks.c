#include "scene/text/marks.h"

#include "base/utf8.h"
#include "scene/text/unicode.h"

enum { MAX_UTF8_SIZE = 4 };

static void end_token(tli_marker *marker) { tl_emit_token(marker->out, "", 0); }

static void emit_token(tli_marker *marker, const uint32_t *codes, size_t count) {
    if (!tli_require_text_memory(marker->out, tli_array_reserve(&marker->token, MAX_UTF8_SIZE * count)))
        return;
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        if (!tli_is_silent(codes[i])) size += tli_utf8_encode(codes[i], marker->token.items + size);
    tl_emit_token(marker->out, marker->token.items, size);
}

static void mark_space(tli_marker *marker) {
    if (marker->in_word) {
        end_token(marker);
        tl_emit_end_unit(marker->out, TL_UNIT_WORD);
    }
    marker->in_word = false;
    marker->after_space = true;
}

// Marks the token or the white space that starts here, and returns its end.
static size_t mark_token(tli_marker *marker, size_t start) {
    const tli_layout *layout = marker->passage->layout;
    const tli_character *character = &layout->characters.items[start];
    const uint32_t *codes = layout->codes.items;
    if (tli_is_blank(marker->passage, character) || tli_is_silent(codes[start])) return start + 1;
    if (tli_is_space(codes[start])) {
        mark_space(marker);
        return start + 1;
    }
    bool in_code = layout->rules.genre == TLI_CODE,
         is_alphanumeric = tli_is_alphanumeric(codes[start], in_code);
    if (is_alphanumeric && marker->after_alphanumeric && marker->after_space)
        tl_emit_token(marker->out, " ", 1);
    if (!marker->in_word) tl_emit_begin_unit(marker->out, TL_UNIT_WORD);
    marker->in_word = true;
    marker->after_alphanumeric = is_alphanumeric;
    marker->after_space = false;
    size_t end = tli_token_end(codes, layout->codes.count, start, in_code);
    if (character->inset) end_token(marker); // it has tokens of its own
    else emit_token(marker, codes + start, end - start);
    return end;
}

static void mark_up_to(tli_marker *marker, size_t end) {
    while (marker->token_end < end) marker->token_end = mark_token(marker, marker->token_end);
    marker->next = end;
}

void tli_mark_cluster(tli_marker *marker, size_t cluster) {
    if (cluster < marker->next) return;
    tl_emit_end_unit(marker->out, TL_UNIT_LETTER);
    mark_up_to(marker, cluster + 1);
    // An inset has letters of its own.
    if (!marker->passage->layout->characters.items[cluster].inset)
        tl_emit_begin_unit(marker->out, TL_UNIT_LETTER);
}

void tli_mark_line_end(tli_marker *marker, size_t end) {
    tl_emit_end_unit(marker->out, TL_UNIT_LETTER);
    mark_up_to(marker, end);
}
