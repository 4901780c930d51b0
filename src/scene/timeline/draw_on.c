// Draws part of a drawable, as if a pen were on its way through it.
#include "scene/timeline/timeline.h"

// A fill with no stroke is outlined by a pen, which is finer for small shapes such as letters.
static const float PEN_WIDTH = 0.015f, PEN_PER_LENGTH = 0.01f;
static const float LEAST_SHARE = 0.25f; // of the whole time, that each primitive takes

static void emit_stroke(tl_emitter *out, const tli_primitive *whole, float amount, float opacity) {
    tl_path outline = {0};
    tli_primitive_outline(whole, &outline);
    float length = tli_path_length(&outline);
    tl_stroke pen = {whole->style.fill, fminf(PEN_WIDTH, PEN_PER_LENGTH * length), .join = TL_JOIN_ROUND,
                     .miter_limit = 1};
    tli_primitive part = {.type = TLI_SHAPE,
                          .style.stroke = whole->style.stroke.width > 0 ? whole->style.stroke : pen,
                          .scale = 1};
    if (amount < 1) tli_path_trim(&part.path, &outline, 0, amount * length);
    else tli_path_append(&part.path, &outline, 1, (tl_vec3){0, 0, 0});
    if (length > 0) tli_emit_primitive(out, &part, opacity);
    tli_path_release(&part.path);
    tli_path_release(&outline);
}

// A fill is outlined in the first half of its time, and fades in over the second.
static void emit_part(tl_emitter *out, const tli_primitive *whole, float amount) {
    const tl_style *style = &whole->style;
    if (amount >= 1 || !tli_primitive_is_painted(whole)) {
        tli_emit_primitive(out, whole, amount);
    } else if (style->fill.a <= 0) {
        emit_stroke(out, whole, amount, 1);
    } else {
        float traced = tli_fraction(2 * amount), filled = tli_fraction(2 * amount - 1);
        tli_primitive fill = *whole;
        fill.style.stroke = (tl_stroke){0};
        if (filled > 0) tli_emit_primitive(out, &fill, filled);
        emit_stroke(out, whole, traced, style->stroke.width > 0 ? 1 : 1 - filled);
    }
}

void tli_draw_on_filter(tl_drawable drawable, tl_emitter *out, void *track) {
    float drawn = (float)((const tli_track *)track)->shown.v[0];
    tli_sketch sketch = {0};
    if (drawn > 0) tli_emitter_sketch(out, drawable, &sketch);
    float count = (float)sketch.count, share = fmaxf(2 / (count + 1), LEAST_SHARE);
    for (size_t i = 0; i < sketch.count; i++) {
        float start = i ? (1 - share) * (float)i / (count - 1) : 0;
        if (drawn > start) emit_part(out, &sketch.primitives[i], tli_fraction((drawn - start) / share));
    }
    tli_sketch_release(&sketch);
}
