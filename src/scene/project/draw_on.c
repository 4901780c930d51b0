// Draws part of a drawable, as if a pen were on its way through it.
#include "scene/model/view.h"
#include "scene/project/arrow.h"
#include "scene/project/emitter.h"

// A fill with no stroke is outlined by a pen, which is finer for small shapes such as letters. Its width
// is a share of the frame's height, so it looks the same however the drawable is scaled or the camera zoomed.
static const float PEN_WIDTH = 0.015f / 8, PEN_PER_LENGTH = 0.01f;

static float widest_pen(tl_emitter *out) {
    const tl_scene *scene = tli_emitter_scene(out);
    tli_view view = tli_node_is_pinned(scene, out->node) ? tli_pinned_view_of(scene) : tli_view_of(scene);
    tli_affine world = tli_node_world(scene, out->node);
    return PEN_WIDTH * view.height / tli_affine_widening(&world);
}

static void emit_growing_arrow(tl_emitter *out, const tli_primitive *shaft, float amount) {
    tli_arrow whole = tli_arrow_of(shaft), part = {.heads = {whole.heads[TLI_TAIL], whole.heads[TLI_TIP]}};
    tli_path_trim(&part.spine, &whole.spine, 0, amount * tli_path_length(&whole.spine));
    tli_emit_arrow(out, &part, shaft);
    tli_path_release(&part.spine);
    tli_path_release(&whole.spine);
}

static void emit_rising_bar(tl_emitter *out, tli_primitive bar, float amount) {
    bar.offset.y -= (float)bar.rises * (1 - amount) * bar.half_size.y;
    bar.half_size.y *= amount;
    tli_emit_primitive(out, &bar, 1);
}

static void emit_stroke(tl_emitter *out, const tli_primitive *whole, float amount, float opacity,
                        float pen_width) {
    tl_path outline = {0};
    tli_primitive_outline(whole, &outline);
    float length = tli_path_length(&outline);
    tl_stroke pen = {whole->style.fill, fminf(pen_width, PEN_PER_LENGTH * length), .join = TL_JOIN_ROUND,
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
static void emit_part(tl_emitter *out, const tli_primitive *whole, float amount, float pen_width) {
    const tl_style *style = &whole->style;
    if (amount >= 1 || !tli_primitive_is_painted(whole)) {
        tli_emit_primitive(out, whole, amount);
    } else if (tli_is_shaft(whole)) {
        emit_growing_arrow(out, whole, amount);
    } else if (whole->rises && whole->type == TLI_BOX) {
        emit_rising_bar(out, *whole, amount);
    } else if (style->fill.a <= 0) {
        emit_stroke(out, whole, amount, 1, pen_width);
    } else {
        float traced = tli_min(2 * amount, 1), filled = tli_max(2 * amount - 1, 0);
        tli_primitive fill = *whole;
        fill.style.stroke = (tl_stroke){0};
        if (filled > 0) tli_emit_primitive(out, &fill, filled);
        emit_stroke(out, whole, traced, style->stroke.width > 0 ? 1 : 1 - filled, pen_width);
    }
}

static void leave_out_undrawn(tl_emitter *out) {
    tli_sketch *sketch = out->sketch;
    tli_sketch whole = {
        .primitives = sketch->primitives, .count = sketch->count, .capacity = sketch->capacity};
    sketch->primitives = NULL;
    sketch->count = sketch->capacity = 0;
    size_t strokes = 0;
    for (size_t i = 0; i < whole.count; i++) strokes += !whole.primitives[i].is_head;
    float pen_width = widest_pen(out), undrawn = 0;
    for (size_t i = 0, number = 0; i < whole.count; i++) {
        tli_primitive *primitive = &whole.primitives[i];
        if (primitive->is_head) { // a shaft that is growing brings its own
            if (undrawn == 0) tli_emit_primitive(out, primitive, 1);
            continue;
        }
        if (out->node->undrawn > 0) tli_primitive_hold_back(primitive, out->node->undrawn, number++, strokes);
        undrawn = primitive->undrawn;
        if (undrawn < 1) emit_part(out, primitive, 1 - undrawn, pen_width);
    }
    tli_sketch_release(&whole);
}

void tli_scene_use_drawing_on(tl_scene *scene) { scene->leave_out_undrawn = leave_out_undrawn; }

void tli_scene_set_drawn(tl_scene *scene, tl_drawable drawable, float drawn) {
    tli_node *node = tli_node_find(scene, drawable);
    float undrawn = tli_clamp(1 - drawn, 0, 1);
    if (!node || node->undrawn == undrawn) return;
    node->undrawn = undrawn;
    tli_node_touch(scene, tli_node_owner(scene, node), TLI_MARKED);
}
