#include "scene/labels/label.h"

tl_text tli_label_as_text(const tli_lettering *lettering, const char *text, tl_vec2 anchor) {
    return (tl_text){text, lettering->size, lettering->color, .anchor = anchor,
                     .face_camera = lettering->face_camera};
}

static const tl_kind *describe(tli_label_state *state, const tli_lettering *lettering, const char *text,
                               tl_vec2 anchor) {
    if (lettering->notation) return lettering->notation->describe(state, lettering, text, anchor);
    state->text = tli_label_as_text(lettering, text, anchor);
    return TL_KIND_OF(tl_text);
}

void tli_emit_label(tl_emitter *out, const tli_lettering *lettering, const char *text, tl_vec3 at,
                    tl_vec2 anchor) {
    tli_label_state state;
    if (text && *text) tl_emit_raw(out, at, describe(&state, lettering, text, anchor), &state);
}

tl_metrics tli_measure_label(tl_emitter *out, const tli_lettering *lettering, const char *text) {
    tli_label_state state;
    tli_lettering flat = *lettering;
    flat.face_camera = false;
    return text && *text ? tl_emitter_measure_raw(out, describe(&state, &flat, text, (tl_vec2){0, 0}), &state)
                         : (tl_metrics){0};
}

void tli_emit_label_beyond(tl_emitter *out, const tli_lettering *lettering, const char *text, tl_vec3 at,
                           tl_vec2 way) {
    if (!text || !*text) return;
    tl_bounds ink = tli_measure_label(out, lettering, text).ink;
    tl_vec3 half = tli_half_size(&ink);
    float reach = fabsf(way.x) * half.x + fabsf(way.y) * half.y;
    at = tli_add(tli_sub(at, tli_bounds_center(&ink)), TL_XY(way.x * reach, way.y * reach));
    tl_emit_begin_part(out, "label");
    tli_emit_label(out, lettering, text, at, (tl_vec2){0, 0});
    tl_emit_end_part(out);
}
