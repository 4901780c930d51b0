// The kind for markup: text with the spans that its tags make, and its formulas as insets.
#include <talus/formula.h>
#include <talus/rich_text.h>

#include "scene/project/sketch.h"
#include "scene/text/markup.h"
#include "scene/text/typeset.h"

static tl_font find_font(const char *name, void *out) {
    if (tli_emitter_needs_main_thread(out)) return (tl_font){0};
    return tl_asset_find(tl_emitter_watch(out, (tl_asset){0}), tl_font, name);
}

static tli_character *character_of(const tli_passage *passage, size_t formula) {
    const tli_markup *markup = passage->user;
    size_t index = tli_layout_character_at(passage->layout, markup->formulas.items[formula].byte);
    return &passage->layout->characters.items[index];
}

// A formula takes the size and the colour of the text around it.
static tl_math formula_at(const tli_passage *passage, size_t index) {
    const tli_markup *markup = passage->user;
    const tli_look *look = &passage->layout->looks.items[character_of(passage, index)->look];
    return (tl_math){.tex = markup->formulas.items[index].tex,
                     .size = passage->layout->rules.em * look->scale,
                     .color = look->color,
                     .in_line = true};
}

static bool add_inset(tl_emitter *out, const tli_passage *passage, size_t index) {
    tl_math formula = formula_at(passage, index);
    tl_metrics metrics = tl_emitter_measure_raw(out, TL_KIND_OF(tl_math), &formula);
    float em = passage->layout->rules.em;
    tli_inset inset = {
        .width = (metrics.box.max.x - metrics.box.min.x) / em,
        .ascent = (metrics.box.max.y - metrics.baseline) / em,
        .descent = (metrics.baseline - metrics.box.min.y) / em,
        .left = metrics.box.min.x,
        .baseline = metrics.baseline,
    };
    character_of(passage, index)->inset = (uint32_t)index + 1;
    return !tli_emitter_failed(out) &&
           tli_require_text_memory(out, tli_array_push(&passage->layout->insets, inset));
}

static void emit_formula(tl_emitter *out, const tli_passage *passage, size_t index, tl_vec2 at) {
    const tli_inset *inset = &passage->layout->insets.items[index];
    tl_math formula = formula_at(passage, index);
    tl_emit_raw(out, (tl_vec3){at.x - inset->left, at.y - inset->baseline, 0}, TL_KIND_OF(tl_math), &formula);
}

// The layout is its own, since a formula may hold text in turn.
static void emit_markup(tl_emitter *out, tl_text text, tli_markup *markup) {
    text.text = markup->plain;
    tli_layout layout = {0};
    tli_passage passage = {
        .text = &text,
        .spans = TL_SLICE_OF(markup->spans.items, markup->spans.count),
        .emit_inset = emit_formula,
        .user = markup,
        .layout = &layout,
    };
    bool ready = tli_read_passage(out, &passage);
    for (size_t i = 0; ready && i < markup->formulas.count; i++) ready = add_inset(out, &passage, i);
    if (ready) tli_emit_passage(out, &passage);
    tli_layout_release(&layout);
}

TL_DRAWABLE_WITH(tl_rich_text, text, out, .keep = tli_keep_text_fields, .parallel = true,
                 TLI_TEXT_FIELDS(tl_rich_text)) {
    if (!tli_check_text(out, text)) return;
    tli_markup markup = {
        .size = tli_text_em(text), .typeface = text->typeface, .find_font = find_font, .user = out};
    if (tli_markup_read(&markup, text->text)) emit_markup(out, *text, &markup);
    else tl_emit_fail(out, markup.error, "%s", markup.message.chars);
    tli_markup_release(&markup);
}
