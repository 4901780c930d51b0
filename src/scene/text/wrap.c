// Breaks a paragraph into lines, each as long as fits. libunibreak says where UAX #14 allows a break. The
// paragraph is shaped once to choose among those, and then each line on its own.
#include <linebreak.h>

#include "base/spin.h"
#include "scene/text/layout.h"
#include "scene/text/unicode.h"

// A line that comes out too long, by a hyphen or by kerning that its break undid, is broken again earlier.
enum { MAX_ATTEMPTS = 4 };

typedef struct {
    size_t start, end;
    float room; // for a line
} Paragraph;

// Older releases index their table at run time.
static void start_libunibreak(void) {
    static tli_spin lock;
    static bool started;
    tli_spin_lock(&lock);
    if (!started) init_linebreak();
    started = true;
    tli_spin_unlock(&lock);
}

// Release 1.1 aborts on the letters of a flag, and takes U+FFFF for the end. Both break well as ideographs.
static uint32_t safe_for_libunibreak(uint32_t c) {
    const uint32_t ideograph = 0x4E00;
    return c == 0xFFFF || (c >= 0x1F1E6 && c <= 0x1F1FF) ? ideograph : c;
}

static bool find_breaks(tli_layout *layout, const Paragraph *paragraph) {
    size_t count = paragraph->end - paragraph->start;
    if (!tli_array_reserve(&layout->breaks, count) || !tli_array_reserve(&layout->safe_codes, count))
        return false;
    for (size_t i = 0; i < count; i++)
        layout->safe_codes.items[i] = safe_for_libunibreak(layout->codes.items[paragraph->start + i]);
    start_libunibreak();
    set_linebreaks_utf32(layout->safe_codes.items, count, NULL, layout->breaks.items);
    return true;
}

static bool find_advances(tli_layout *layout, const Paragraph *paragraph) {
    size_t first = layout->glyphs.count;
    float width;
    if (!tli_shape_line(layout, paragraph->start, paragraph->end, &width)) return false;
    for (size_t i = first; i < layout->glyphs.count; i++) {
        tli_character *character = &layout->characters.items[layout->glyphs.items[i].cluster];
        character->starts_cluster = true;
        character->advance += layout->glyphs.items[i].advance;
    }
    layout->glyphs.count = first;
    return true;
}

// At a line's end it takes no room. The no-break spaces always do.
static bool hangs(uint32_t c) { return tli_is_space(c) && c != 0xA0 && c != 0x2007 && c != 0x202F; }

static bool needs_room(const tli_layout *layout, size_t index) {
    return layout->characters.items[index].advance > 0 && !hangs(layout->codes.items[index]);
}

// Where the line after the one at `start` begins. What is at `cut` or later counts as not fitting. A line has
// at least one cluster, however wide.
static size_t choose_break(const tli_layout *layout, const Paragraph *paragraph, size_t start, size_t cut) {
    size_t word = start; // the last break that Unicode allows
    float pen = 0;
    for (size_t i = start; i < paragraph->end; i++) {
        const tli_character *character = &layout->characters.items[i];
        if (!character->starts_cluster) continue;
        bool may_break = pen > 0 && i > start;
        if (may_break && layout->breaks.items[i - 1 - paragraph->start] == LINEBREAK_ALLOWBREAK) word = i;
        pen = layout->codes.items[i] == '\t' ? tli_next_tab_stop(&layout->rules, pen)
                                             : pen + character->advance;
        if (may_break && (pen > paragraph->room || i >= cut) && needs_room(layout, i))
            return word > start ? word : i;
    }
    return paragraph->end;
}

// Leaves out the spaces that hang, and shows a soft hyphen at which the line is broken.
static bool shape_wrapped(tli_layout *layout, const Paragraph *paragraph, size_t start, size_t end,
                          float *width) {
    uint32_t *last = &layout->codes.items[end - 1];
    bool is_hyphenated = *last == TLI_SOFT_HYPHEN && end < paragraph->end;
    while (end > start && hangs(layout->codes.items[end - 1])) end--;
    if (is_hyphenated) *last = '-';
    bool shaped = tli_shape_line(layout, start, end, width);
    if (is_hyphenated) *last = TLI_SOFT_HYPHEN;
    return shaped;
}

static size_t last_that_needs_room(const tli_layout *layout, size_t start, size_t end) {
    size_t last = end - 1;
    while (last > start && !needs_room(layout, last)) last--;
    return last;
}

// Moves `start` on to the next line.
static bool add_line(tli_layout *layout, const Paragraph *paragraph, size_t *start) {
    size_t first_glyph = layout->glyphs.count, end = choose_break(layout, paragraph, *start, SIZE_MAX);
    float width;
    for (int attempt = 1;; attempt++) {
        if (!shape_wrapped(layout, paragraph, *start, end, &width)) return false;
        if (width <= paragraph->room || attempt == MAX_ATTEMPTS) break;
        size_t earlier = choose_break(layout, paragraph, *start, last_that_needs_room(layout, *start, end));
        if (earlier >= end) break;
        end = earlier;
        layout->glyphs.count = first_glyph;
    }
    *start = end;
    return tli_end_line(layout, end == paragraph->end ? end + 1 : end, width);
}

bool tli_wrap_paragraph(tli_layout *layout, size_t start, size_t end) {
    // A little more than was asked for, so that a text fits in the width that it was measured to have.
    Paragraph paragraph = {start, end, layout->rules.width / layout->rules.em * 1.00001f};
    if (!find_breaks(layout, &paragraph) || !find_advances(layout, &paragraph)) return false;
    while (start < end)
        if (!add_line(layout, &paragraph, &start)) return false;
    return true;
}
