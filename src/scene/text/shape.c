// Shapes a line's runs in reading order, and then puts them side by side as their directions have it.
#include <math.h>

#include "scene/text/layout.h"
#include "scene/text/unicode.h"

typedef struct {
    const hb_feature_t *items;
    unsigned count;
} Features;

// clang-format off
#define FEATURE(a, b, c, d, value) {HB_TAG(a, b, c, d), value, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END}
// clang-format on

// Each set is the one before, and more.
static const hb_feature_t FEATURES[] = {
    FEATURE('l', 'i', 'g', 'a', 0), FEATURE('c', 'l', 'i', 'g', 0), FEATURE('c', 'a', 'l', 't', 0),
    FEATURE('k', 'e', 'r', 'n', 0), FEATURE('t', 'n', 'u', 'm', 1),
};
static const Features USUAL = {NULL, 0}, NO_LIGATURES = {FEATURES, 2}, MONOSPACED = {FEATURES, 4},
                      TABULAR = {FEATURES, 5};

// HarfBuzz gets the whole text, so that Arabic letters join across a change of font or a broken word. It
// gets no language, or the result would follow the locale.
static void shape(tli_layout *layout, const tli_text_run *run, Features features) {
    hb_buffer_t *buffer = layout->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, layout->codes.items, (int)layout->codes.count, run->start,
                             (int)run->length);
    hb_buffer_set_direction(buffer, run->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run->script);
    hb_shape(run->face->font, buffer, features.items, features.count);
}

// Adds the buffer's glyphs, from the run's left end. With a `cell`, each stands in the middle of that width.
static bool take_glyphs(tli_layout *layout, tli_text_run *run, float cell) {
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(layout->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(layout->buffer, NULL);
    if (!hb_buffer_allocation_successful(layout->buffer) ||
        !tli_array_reserve(&layout->glyphs, run->glyphs_start + count))
        return false;
    float unit = run->face->unit * run->scale, pen = 0;
    for (unsigned i = 0; i < count; i++) {
        float advance = (float)positions[i].x_advance * unit;
        float spare = cell > 0 && advance > 0 ? cell * run->scale - advance : 0;
        tl_vec2 at = {pen + spare / 2 + (float)positions[i].x_offset * unit,
                      (float)positions[i].y_offset * unit};
        size_t place = run->glyphs_start + (run->level % 2 ? count - 1 - i : i);
        layout->glyphs.items[place] =
            (tli_glyph){run->face, infos[i].codepoint, infos[i].cluster, at, pen, advance + spare};
        pen += advance + spare;
    }
    layout->glyphs.count = run->glyphs_start + count;
    run->width = pen;
    return true;
}

// Whether a ligature took in letters of two looks, which one glyph cannot show.
static bool mixes_looks(const tli_layout *layout, const tli_text_run *run) {
    if (layout->looks.count == 1) return false;
    const tli_character *characters = layout->characters.items;
    const tli_glyph *glyphs = layout->glyphs.items;
    for (size_t i = run->glyphs_start; i < layout->glyphs.count; i++) {
        size_t end = i + 1 < layout->glyphs.count ? glyphs[i + 1].cluster : run->start + run->length;
        for (size_t k = glyphs[i].cluster + 1; k < end; k++)
            if (characters[k].look != characters[k - 1].look && !tli_is_attached(layout->codes.items[k]))
                return true;
    }
    return false;
}

static bool add_text(tli_layout *layout, tli_text_run *run) {
    shape(layout, run, layout->rules.genre == TLI_CODE ? MONOSPACED : USUAL);
    if (!take_glyphs(layout, run, 0)) return false;
    if (!mixes_looks(layout, run)) return true;
    shape(layout, run, NO_LIGATURES);
    return take_glyphs(layout, run, 0);
}

// The greatest advance among some characters.
static float widest(hb_buffer_t *buffer, const tli_face *face, const char *characters) {
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf8(buffer, characters, -1, 0, -1);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, HB_SCRIPT_COMMON);
    hb_shape(face->font, buffer, TABULAR.items, TABULAR.count);
    unsigned count;
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, &count);
    float width = 0;
    for (unsigned i = 0; i < count; i++) width = fmaxf(width, (float)positions[i].x_advance * face->unit);
    return width;
}

// Not every font has tabular figures to ask for.
static bool add_figures(tli_layout *layout, tli_text_run *run) {
    tli_face *face = run->face;
    if (face->digit_width == 0) {
        face->digit_width = widest(layout->buffer, face, "0123456789");
        face->sign_width = widest(layout->buffer, face, "+\u2212");
    }
    shape(layout, run, TABULAR);
    return take_glyphs(layout, run, run->type == TLI_RUN_DIGITS ? face->digit_width : face->sign_width);
}

static bool add_room(tli_layout *layout, tli_text_run *run, float width) {
    run->width = width;
    return tli_array_push(&layout->glyphs, (tli_glyph){.cluster = run->start, .advance = width});
}

float tli_next_tab_stop(const tli_layout_rules *rules, float pen) {
    const float *stops = rules->tab_stops.data;
    size_t count = rules->tab_stops.count, low = 0, high = count;
    float from = (pen + 1e-3f) * rules->em; // a tab that is at a stop but for rounding goes to the next
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (stops[middle] <= from) low = middle + 1;
        else high = middle;
    }
    if (low < count) return stops[low] / rules->em;
    float last = stops[count - 1], interval = count > 1 ? last - stops[count - 2] : last;
    return (last + interval * (floorf((from - last) / interval) + 1)) / rules->em;
}

// A tab has its paragraph's level, so `pen`, which is all that is read before it, is also its place.
static bool add_run(tli_layout *layout, tli_text_run *run, float pen) {
    switch (run->type) {
    case TLI_RUN_DIGITS:
    case TLI_RUN_SIGN: return add_figures(layout, run);
    case TLI_RUN_TAB: return add_room(layout, run, tli_next_tab_stop(&layout->rules, pen) - pen);
    case TLI_RUN_INSET:
        return add_room(layout, run,
                        layout->insets.items[layout->characters.items[run->start].inset - 1].width);
    default: return add_text(layout, run);
    }
}

static bool place_runs(tli_layout *layout) {
    size_t count = layout->runs.count;
    if (count < 2) return true;
    if (!tli_array_reserve(&layout->run_order, count)) return false;
    tli_bidi_item *order = layout->run_order.items;
    for (uint32_t i = 0; i < count; i++) order[i] = (tli_bidi_item){i, layout->runs.items[i].level};
    tli_bidi_reorder(order, count);
    float pen = 0;
    for (size_t i = 0; i < count; i++) {
        const tli_text_run *run = &layout->runs.items[order[i].index];
        for (size_t k = run->glyphs_start; k < run->glyphs_end; k++) {
            layout->glyphs.items[k].at.x += pen;
            layout->glyphs.items[k].left += pen;
        }
        pen += run->width;
    }
    return true;
}

bool tli_shape_line(tli_layout *layout, size_t start, size_t end, float *width) {
    *width = 0;
    if (!tli_find_runs(layout, start, end)) return false;
    TLI_EACH(tli_text_run, run, &layout->runs) {
        run->glyphs_start = layout->glyphs.count;
        if (!add_run(layout, run, *width)) return false;
        run->glyphs_end = layout->glyphs.count;
        *width += run->width;
    }
    return place_runs(layout);
}
