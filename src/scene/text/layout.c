#include "scene/text/layout.h"

#include "base/utf8.h"
#include "scene/text/bidi.h"

enum { TAB_STOP = 4, BYTE_ORDER_MARK = 0xFEFF };

// Characters.

static bool ends_line(uint32_t c) {
    return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}
static bool is_control(uint32_t c) { return c < ' ' || (c >= 0x7F && c < 0xA0) || c == BYTE_ORDER_MARK; }
static bool is_variation_selector(uint32_t c) {
    return (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0xE0100 && c <= 0xE01EF);
}

static bool is_invisible(uint32_t c) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), c) ==
               HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           is_variation_selector(c);
}

// Whether a character belongs with the one before it, and so must come from the same font.
static bool is_attached(uint32_t c) {
    if (c < 0x300) return false;
    hb_unicode_general_category_t kind = hb_unicode_general_category(hb_unicode_funcs_get_default(), c);
    return is_invisible(c) || kind == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           kind == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           kind == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

// Decodes one line into `characters`, and moves `at` past its ending.
static bool read_line(tli_layout *layout, const char **at, const char *end) {
    layout->characters.count = 0;
    while (*at < end) {
        uint32_t c;
        *at += tli_utf8_decode(*at, (size_t)(end - *at), &c);
        if (c == '\r' && *at < end && **at == '\n') ++*at;
        if (ends_line(c)) break;
        size_t copies = c == '\t' ? TAB_STOP - layout->characters.count % TAB_STOP : !is_control(c);
        while (copies-- > 0)
            if (!tli_array_push(&layout->characters, c == '\t' ? ' ' : c)) return false;
    }
    return true;
}

// Runs.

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
        else if (!is_invisible(cluster[i]) && !has_character(face, cluster[i])) return false;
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

static bool is_shared(hb_script_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

// Spaces, digits and punctuation take the script around them.
static bool extend(tli_text_run *run, const tli_text_run *next) {
    if (run->level != next->level || run->face != next->face) return false;
    if (is_shared(run->script)) run->script = next->script;
    if (!is_shared(next->script) && next->script != run->script) return false;
    run->length += next->length;
    return true;
}

static bool find_runs(tli_layout *layout, const tli_face_list *faces) {
    const uint32_t *characters = layout->characters.items;
    size_t count = layout->characters.count;
    layout->runs.count = 0;
    if (count == 0) return true;
    if (!tli_array_reserve(&layout->levels, count)) return false;
    tli_bidi_levels(characters, count, layout->levels.items);
    for (uint32_t start = 0, end; start < count; start = end) {
        for (end = start + 1; end < count && is_attached(characters[end]);) end++;
        tli_text_run next = {start, end - start, layout->levels.items[start],
                             hb_unicode_script(hb_unicode_funcs_get_default(), characters[start]),
                             pick_face(faces, characters + start, end - start)};
        if (layout->runs.count > 0 && extend(&layout->runs.items[layout->runs.count - 1], &next)) continue;
        if (!tli_array_push(&layout->runs, next)) return false;
    }
    return true;
}

// Rule L2 of the bidirectional algorithm: from the deepest level up, reverse what is at least that deep.
static void order_runs(tli_text_run *runs, size_t count) {
    for (uint8_t level = 2; level > 0; level--) {
        for (size_t start = 0, end; start < count; start = end + 1) {
            for (end = start; end < count && runs[end].level >= level;) end++;
            for (size_t a = start, b = end; a + 1 < b; a++, b--) {
                tli_text_run run = runs[a];
                runs[a] = runs[b - 1];
                runs[b - 1] = run;
            }
        }
    }
}

// Glyphs.

// HarfBuzz gets the whole line, so that Arabic letters join across a change of font. It gets no language,
// or the result would follow the locale.
static bool shape_run(tli_layout *layout, const tli_text_run *run, float *pen) {
    hb_buffer_t *buffer = layout->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, layout->characters.items, (int)layout->characters.count, run->start,
                             (int)run->length);
    hb_buffer_set_direction(buffer, run->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run->script);
    hb_shape(run->face->font, buffer, NULL, 0);

    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    if (!hb_buffer_allocation_successful(buffer) ||
        !tli_array_reserve(&layout->glyphs, layout->glyphs.count + count))
        return false;
    float unit = run->face->unit;
    for (unsigned i = 0; i < count; i++) {
        tl_vec2 at = {*pen + (float)positions[i].x_offset * unit, (float)positions[i].y_offset * unit};
        layout->glyphs.items[layout->glyphs.count++] = (tli_glyph){run->face, infos[i].codepoint, at};
        *pen += (float)positions[i].x_advance * unit;
    }
    return true;
}

bool tli_layout_text(tli_layout *layout, const char *text, size_t size, const tli_face_list *faces) {
    if (!layout->buffer) layout->buffer = hb_buffer_create();
    layout->glyphs.count = layout->lines.count = 0;
    for (const char *at = text; at < text + size;) {
        if (!read_line(layout, &at, text + size) || !find_runs(layout, faces)) return false;
        order_runs(layout->runs.items, layout->runs.count);
        float pen = 0;
        TLI_EACH(const tli_text_run, run, &layout->runs)
            if (!shape_run(layout, run, &pen)) return false;
        if (!tli_array_push(&layout->lines, (tli_text_line){layout->glyphs.count, pen})) return false;
    }
    return true;
}

void tli_layout_release(tli_layout *layout) {
    tli_array_free(&layout->glyphs);
    tli_array_free(&layout->lines);
    tli_array_free(&layout->characters);
    tli_array_free(&layout->levels);
    tli_array_free(&layout->runs);
    hb_buffer_destroy(layout->buffer);
    layout->buffer = NULL;
}
