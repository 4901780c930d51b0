// The kind for legends.
#include <talus/charts.h>

#include "scene/labels/label.h"

enum { MOST_ENTRIES = 1000 };

static const float DEFAULT_SIZE = 0.3f;
static const float SWATCH = 1.6f, GAP = 0.5f; // in ems

static void emit_swatch(tl_emitter *out, const tl_legend_entry *entry, tl_vec2 at, float em) {
    const tl_style style = {.fill = tli_color_or_white(entry->color)};
    switch (entry->swatch) {
    case TL_SWATCH_LINE: tl_emit_rect(out, at, (tl_vec2){SWATCH * em, em / 7}, 0, &style); break;
    case TL_SWATCH_DOT: tl_emit_circle(out, at, em / 4, &style); break;
    case TL_SWATCH_BOX: tl_emit_rect(out, at, (tl_vec2){0.8f * em, 0.8f * em}, 0, &style); break;
    default: tl_emit_fail(out, TL_ERROR_ARGUMENT, "%d is no tl_swatch", (int)entry->swatch);
    }
}

static void keep_legend(tl_keeper *keeper, void *state) {
    tl_legend *legend = state;
    legend->entries =
        tli_keep_labelled(keeper, legend->entries, sizeof(tl_legend_entry), offsetof(tl_legend_entry, label));
}

TL_DRAWABLE_WITH(tl_legend, legend, out, .keep = keep_legend, .parallel = true,
                 TL_FIELDS(tl_legend, opaque(entries), zero_is(color, 1, 1, 1, 1), background,
                           typed(tl_stroke, stroke), opaque(notation), zero_is(label_size, DEFAULT_SIZE))) {
    if (!TLI_CHECK_ITEMS(out, legend, entries, tl_legend_entry, MOST_ENTRIES) ||
        !tli_check_length(out, "label_size", legend->label_size) || !legend->entries.count)
        return;
    const tl_legend_entry *entries = legend->entries.data;
    float em = tli_or(legend->label_size, DEFAULT_SIZE), widest = 0, pitch = 1.4f * em;
    const tli_lettering lettering = {legend->notation, em, .color = legend->color};
    for (size_t i = 0; i < legend->entries.count; i++) {
        tl_bounds box = tli_measure_label(out, &lettering, entries[i].label).box;
        widest = tli_max(widest, box.max.x - box.min.x);
        pitch = tli_max(pitch, box.max.y - box.min.y + em / 5);
    }
    tl_vec2 size = {(SWATCH + 3 * GAP) * em + widest, pitch * (float)legend->entries.count + GAP * em};
    tl_emitter_set_box(out, (tl_bounds){TL_XY(-size.x / 2, -size.y / 2), TL_XY(size.x / 2, size.y / 2)},
                       -size.y / 2);
    if (tli_color_is_given(legend->background) || tli_stroke_is_given(&legend->stroke)) {
        tl_emit_push_backdrop(out);
        tl_emit_rect(out, (tl_vec2){0, 0}, size, em / 4,
                     &(tl_style){legend->background, .stroke = legend->stroke});
        tl_emit_pop(out);
    }
    for (size_t i = 0; i < legend->entries.count; i++) {
        float left = GAP * em - size.x / 2, y = (size.y - GAP * em) / 2 - pitch * ((float)i + 0.5f);
        tl_emit_begin_unit(out, TL_UNIT_ROW);
        emit_swatch(out, &entries[i], (tl_vec2){left + SWATCH * em / 2, y}, em);
        tli_emit_label(out, &lettering, entries[i].label, TL_XY(left + (SWATCH + GAP) * em, y),
                       (tl_vec2){-1, 0});
    }
}
