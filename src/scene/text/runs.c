// Splits a line where HarfBuzz must start anew. A change of colour is no such place, so kerning crosses it.
#include "scene/text/layout.h"
#include "scene/text/unicode.h"

static bool has_character(const tli_face *face, uint32_t c) {
    return hb_font_get_nominal_glyph(face->font, c, &(hb_codepoint_t){0});
}

// A letter with its accents is there if the parts are, or the one character that they make.
static bool has_cluster(const tli_face *face, const uint32_t *cluster, size_t length) {
    uint32_t base = cluster[0], composed;
    for (size_t i = 1; i < length; i++) {
        if (hb_unicode_compose(hb_unicode_funcs_get_default(), base, cluster[i], &composed) &&
            has_character(face, composed))
            base = composed;
        else if (!tli_is_invisible(cluster[i]) && !has_character(face, cluster[i])) return false;
    }
    return has_character(face, base);
}

// Where no font has the character, the first draws its sign for a missing one.
static tli_face *pick_face(const tli_face_list *list, const uint32_t *cluster, size_t length) {
    if (list->count == 1) return list->faces[0];
    for (size_t i = 0; i < list->count; i++)
        if (has_cluster(list->faces[i], cluster, length)) return list->faces[i];
    return length > 1 ? pick_face(list, cluster, 1) : list->faces[0];
}

static tli_run_type type_at(const tli_layout *layout, size_t index) {
    uint32_t code = layout->codes.items[index];
    if (layout->characters.items[index].inset) return TLI_RUN_INSET;
    if (code == '\t') return TLI_RUN_TAB;
    if (layout->rules.genre != TLI_FIGURE) return TLI_RUN_TEXT;
    if (code == '+' || code == TLI_MINUS) return TLI_RUN_SIGN;
    return tli_is_digit(code) ? TLI_RUN_DIGITS : TLI_RUN_TEXT;
}

// One character, and those attached to it.
static tli_text_run cluster_at(const tli_layout *layout, size_t start, size_t limit) {
    const uint32_t *codes = layout->codes.items;
    const tli_character *first = &layout->characters.items[start];
    const tli_look *look = &layout->looks.items[first->look];
    size_t end = start + 1;
    while (end < limit && tli_is_attached(codes[end])) end++;
    return (tli_text_run){
        .type = type_at(layout, start),
        .start = (uint32_t)start,
        .length = (uint32_t)(end - start),
        .level = first->level,
        .script = hb_unicode_script(hb_unicode_funcs_get_default(), codes[start]),
        .face = pick_face(&look->faces, codes + start, end - start),
        .scale = look->scale,
    };
}

static bool is_shared(hb_script_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

// Spaces, digits and punctuation take the script around them.
static bool extend(tli_text_run *run, const tli_text_run *next) {
    if (run->type != next->type || run->type == TLI_RUN_TAB || run->type == TLI_RUN_INSET) return false;
    if (run->level != next->level || run->face != next->face || run->scale != next->scale) return false;
    if (is_shared(run->script)) run->script = next->script;
    if (!is_shared(next->script) && next->script != run->script) return false;
    run->length += next->length;
    return true;
}

bool tli_find_runs(tli_layout *layout, size_t start, size_t end) {
    layout->runs.count = 0;
    while (start < end) {
        tli_text_run next = cluster_at(layout, start, end);
        start += next.length;
        if (layout->runs.count > 0 && extend(&layout->runs.items[layout->runs.count - 1], &next)) continue;
        if (!tli_array_push(&layout->runs, next)) return false;
    }
    return true;
}
