// From bytes to paragraphs, and from those to lines.
#include "scene/text/layout.h"

#include <math.h>

#include "base/utf8.h"

enum { TAB_COLUMNS = 4, BYTE_ORDER_MARK = 0xFEFF };

static bool ends_line(uint32_t c) {
    return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}
static bool is_control(uint32_t c) { return c < ' ' || (c >= 0x7F && c < 0xA0) || c == BYTE_ORDER_MARK; }

static void add_character(tli_layout *layout, uint32_t code, size_t byte) {
    layout->codes.items[layout->codes.count++] = code;
    layout->characters.items[layout->characters.count++] = (tli_character){.byte = (uint32_t)byte};
}

static void add_tab(tli_layout *layout, size_t column, size_t byte) {
    if (layout->rules.tab_stops.count > 0) add_character(layout, '\t', byte);
    else
        for (size_t i = column % TAB_COLUMNS; i < TAB_COLUMNS; i++) add_character(layout, ' ', byte);
}

// Moves `at` past the paragraph's ending.
static void read_paragraph(tli_layout *layout, const char *text, size_t size, size_t *at) {
    size_t first = layout->codes.count, ending = size;
    while (*at < size && ending == size) {
        size_t byte = *at;
        uint32_t c = (unsigned char)text[byte];
        *at += c < 0x80 ? 1 : tli_utf8_decode(text + byte, size - byte, &c);
        if (c == '\r' && *at < size && text[*at] == '\n') ++*at;
        if (ends_line(c)) ending = byte;
        else if (c == '\t') add_tab(layout, layout->codes.count - first, byte);
        else if (!is_control(c)) add_character(layout, c, byte);
    }
    add_character(layout, '\n', ending);
}

bool tli_layout_read(tli_layout *layout, const char *text, size_t size, tli_layout_rules rules) {
    layout->rules = rules;
    layout->codes.count = layout->characters.count = layout->looks.count = layout->insets.count = 0;
    size_t most = 1; // for the last ending
    for (size_t i = 0; i < size; i++) most += text[i] == '\t' ? TAB_COLUMNS : 1;
    if (!tli_array_reserve(&layout->codes, most) || !tli_array_reserve(&layout->characters, most))
        return false;
    for (size_t at = 0; at < size;) read_paragraph(layout, text, size, &at);
    return true;
}

size_t tli_layout_character_at(const tli_layout *layout, size_t byte) {
    size_t low = 0, high = layout->characters.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (layout->characters.items[middle].byte < byte) low = middle + 1;
        else high = middle;
    }
    return low;
}

static void heighten(const tli_layout *layout, tli_text_line *line, const tli_character *character) {
    const tli_look *look = &layout->looks.items[character->look];
    tl_font_info own = layout->looks.items[0].faces.faces[0]->info, font = look->faces.faces[0]->info;
    tli_inset room = character->inset ? layout->insets.items[character->inset - 1]
                                      : (tli_inset){.ascent = look->scale * font.ascent,
                                                    .descent = look->scale * font.descent};
    line->above = fmaxf(line->above, room.ascent - own.ascent);
    line->below = fmaxf(line->below, room.descent - own.descent);
}

bool tli_end_line(tli_layout *layout, size_t end, float width) {
    size_t start = layout->lines.count ? layout->lines.items[layout->lines.count - 1].characters_end : 0;
    tli_text_line line = {.glyphs_end = layout->glyphs.count, .characters_end = end, .width = width};
    if (layout->looks.count > 1 || layout->insets.count > 0) {
        // A line's ending has a height only where there is nothing else.
        if (end - start > 1 && layout->codes.items[end - 1] == '\n') end--;
        for (size_t i = start; i < end; i++) heighten(layout, &line, &layout->characters.items[i]);
    }
    return tli_array_push(&layout->lines, line);
}

static bool find_levels(tli_layout *layout, size_t start, size_t end) {
    const uint32_t *codes = layout->codes.items + start;
    if (!tli_bidi_is_needed(codes, end - start)) return true;
    tli_direction direction = layout->rules.genre == TLI_CODE ? TLI_LEFT_TO_RIGHT : TLI_AS_FIRST_LETTER;
    if (!tli_bidi_resolve(&layout->bidi, codes, end - start, direction)) return false;
    for (size_t i = start; i < end; i++)
        layout->characters.items[i].level = layout->bidi.characters.items[i - start].level;
    return true;
}

// In a listing each string, comment and so on has a look of its own, and turns nothing around it.
static bool find_levels_of_code(tli_layout *layout, size_t start, size_t end) {
    for (size_t next = start; start < end; start = next) {
        while (next < end && layout->characters.items[next].look == layout->characters.items[start].look)
            next++;
        if (!find_levels(layout, start, next)) return false;
    }
    return true;
}

static bool add_paragraph(tli_layout *layout, size_t start, size_t end) {
    if (!(layout->rules.genre == TLI_CODE ? find_levels_of_code : find_levels)(layout, start, end))
        return false;
    if (layout->rules.width > 0 && start < end) return tli_wrap_paragraph(layout, start, end);
    float width;
    return tli_shape_line(layout, start, end, &width) && tli_end_line(layout, end + 1, width);
}

bool tli_layout_lines(tli_layout *layout) {
    if (!layout->buffer) layout->buffer = hb_buffer_create();
    layout->glyphs.count = layout->lines.count = 0;
    for (size_t start = 0, end; start < layout->codes.count; start = end + 1) {
        for (end = start; layout->codes.items[end] != '\n';) end++;
        if (!add_paragraph(layout, start, end)) return false;
    }
    return true;
}

void tli_layout_release(tli_layout *layout) {
    tli_array_free(&layout->codes);
    tli_array_free(&layout->characters);
    tli_array_free(&layout->looks);
    tli_array_free(&layout->insets);
    tli_array_free(&layout->glyphs);
    tli_array_free(&layout->lines);
    tli_bidi_release(&layout->bidi);
    tli_array_free(&layout->safe_codes);
    tli_array_free(&layout->breaks);
    tli_array_free(&layout->runs);
    tli_array_free(&layout->run_order);
    hb_buffer_destroy(layout->buffer);
    layout->buffer = NULL;
}
