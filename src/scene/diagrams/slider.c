// The slider as a kind.
#include <talus/number.h>
#include <talus/slider.h>

#include "scene/diagrams/slider.h"
#include "scene/labels/label.h"
#include "scene/model/model.h"
#include "scene/timeline/call.h"

static const float TRACK = 0.07f, LABEL_SIZE = 0.32f;

static void mark_users(tl_scene *scene) {
    const tl_kind *last = NULL;
    bool has_user = false;
    TLI_EACH(const tli_node, node, &scene->nodes) {
        if (!node->kind) continue;
        if (node->kind != last) has_user = tl_field_find(node->kind->fields, "user");
        last = node->kind;
        if (has_user) tl_scene_mark(scene, tli_node_handle(scene, node));
    }
}

// What the timeline has worked out, such as a traced path, may depend on the value.
static void tell_timeline(tl_scene *scene, tl_drawable drawable, bool has_variable) {
    tli_timeline *timeline = tli_timeline_of(scene, "tl_slider");
    if (!timeline || timeline->posing) return;
    tli_timeline_unsettle(timeline, 0);
    for (size_t i = timeline->variables.count; i-- > 0;)
        if (timeline->variables.items[i].id == drawable.id ||
            !tl_scene_has(scene, timeline->variables.items[i]))
            tli_array_swap_remove(&timeline->variables, i);
    if (has_variable) (void)tli_array_push(&timeline->variables, drawable);
}

static void attach_slider(tl_scene *scene, tl_drawable drawable, const void *state) {
    const tl_slider *slider = state;
    tell_timeline(scene, drawable, slider->variable);
    tli_slider_offer(scene, drawable);
    if (!slider->variable || *slider->variable == slider->value) return;
    *slider->variable = slider->value;
    mark_users(scene);
}

static void keep_slider(tl_keeper *keeper, void *state) {
    tl_slider *slider = state;
    slider->label = tl_keep_text(keeper, slider->label);
}

static void fill_slider(void *state) {
    ((tl_slider *)state)->color = tli_color_or(((tl_slider *)state)->color, TL_BLUE);
}

static void emit_value(tl_emitter *out, const tl_slider *slider, float x) {
    double step = slider->step > 0 ? slider->step : (tli_slider_end(slider) - slider->from) / 100;
    int decimals = (int)fmin(fmax(-floor(log10(step) + 1e-6), 0), 15);
    if (slider->step > 0 && decimals < 15 && fabs(remainder(step * pow(10, decimals), 1)) > 1e-6) decimals++;
    tl_emit(out, TL_XY(x, 0), tl_number, .value = slider->value, .decimals = decimals, .size = LABEL_SIZE,
            .anchor = {-1, 0});
}

TL_DRAWABLE_WITH(tl_slider, slider, out, .keep = keep_slider, .parallel = true, .attach = attach_slider,
                 .resolve_colors = fill_slider,
                 TL_FIELDS(tl_slider, value, from, zero_is(to, TL_DEPENDS), step, opaque(variable),
                           zero_is(length, TLI_SLIDER_LENGTH), color, label, opaque(notation))) {
    double range = tli_slider_end(slider) - slider->from;
    if (!(range > 0 && slider->step >= 0 && isfinite(range + slider->step + slider->value)))
        tl_emit_fail(out, TL_ERROR_ARGUMENT,
                     "it has from %g, to %g, step %g and value %g; give finite numbers, from below to, and "
                     "no negative step",
                     slider->from, slider->to, slider->step, slider->value);
    if (tli_emitter_failed(out) || !tli_check_length(out, "length", slider->length)) return;
    float length = tli_or(slider->length, TLI_SLIDER_LENGTH),
          filled = length * tli_clamp((float)((slider->value - slider->from) / range), 0, 1);
    const tl_style style = {.fill = tli_color_or(slider->color, TL_BLUE)};
    const tli_lettering lettering = {slider->notation, .size = LABEL_SIZE};
    float edge = length / 2 + 2 * TLI_KNOB;
    // Its box leaves the value out, so that it stays where it was placed however many digits that has.
    tl_bounds label = tli_measure_label(out, &lettering, slider->label).box;
    tl_emitter_set_box(out,
                       (tl_bounds){TL_XY(label.min.x - label.max.x - edge, -2 * TLI_KNOB),
                                   TL_XY(edge + 3 * LABEL_SIZE, 2 * TLI_KNOB)},
                       -TLI_KNOB);
    tli_emit_label(out, &lettering, slider->label, TL_XY(-edge, 0), (tl_vec2){1, 0});
    tl_emit_rect(out, (tl_vec2){0, 0}, (tl_vec2){length, TRACK}, TRACK, &(tl_style){.fill = TL_GRAY});
    tl_emit_rect(out, (tl_vec2){(filled - length) / 2, 0}, (tl_vec2){filled, TRACK}, TRACK, &style);
    tl_emit_circle(out, (tl_vec2){filled - length / 2, 0}, TLI_KNOB, &style);
    emit_value(out, slider, edge);
}
