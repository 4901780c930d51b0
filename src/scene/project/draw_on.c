// Draws part of a drawable, as if a pen were on its way through it.
#include "scene/project/emitter.h"

// A fill with no stroke is outlined by a pen, which is finer for small shapes such as letters.
static const float PEN_WIDTH = 0.015f, PEN_PER_LENGTH = 0.01f;

static void emit_stroke(tl_emitter *out, const tli_primitive *whole, float amount, float opacity) {
    tl_path outline = {0};
    tli_primitive_outline(whole, &outline);
    float length = tli_path_length(&outline);
    tl_stroke pen = {whole->style.fill, fminf(PEN_WIDTH, PEN_PER_LENGTH * length), .join = TL_JOIN_ROUND,
                     .miter_limit = 1};
    tli_primitive part = {.type = TLI_SHAPE,
                          .style.stroke = whole->style.stroke.width > 0 ? whole->style.stroke : pen,
                          .scale = 1,
                          .finish = whole->finish,
                          .is_backdrop = whole->is_backdrop,
                          .own_tint = whole->own_tint};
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
        float traced = tli_min(2 * amount, 1), filled = tli_max(2 * amount - 1, 0);
        tli_primitive fill = *whole;
        fill.style.stroke = (tl_stroke){0};
        if (filled > 0) tli_emit_primitive(out, &fill, filled);
        emit_stroke(out, whole, traced, style->stroke.width > 0 ? 1 : 1 - filled);
    }
}

static void leave_out_undrawn(tl_emitter *out) {
    tli_sketch *sketch = out->sketch;
    tli_sketch whole = {
        .primitives = sketch->primitives, .count = sketch->count, .capacity = sketch->capacity};
    sketch->primitives = NULL;
    sketch->count = sketch->capacity = 0;
    for (size_t i = 0; i < whole.count; i++) {
        tli_primitive *primitive = &whole.primitives[i];
        if (out->node->undrawn > 0) tli_primitive_hold_back(primitive, out->node->undrawn, i, whole.count);
        if (primitive->undrawn < 1) emit_part(out, primitive, 1 - primitive->undrawn);
    }
    tli_sketch_release(&whole);
}

void tli_scene_set_drawn(tl_scene *scene, tl_drawable drawable, float drawn) {
    tli_node *node = tli_node_find(scene, drawable);
    float undrawn = tli_clamp(1 - drawn, 0, 1);
    if (!node || node->undrawn == undrawn) return;
    node->undrawn = undrawn;
    scene->leave_out_undrawn = leave_out_undrawn;
    tli_node_touch(scene, tli_node_owner(scene, node), TLI_MARKED);
}
