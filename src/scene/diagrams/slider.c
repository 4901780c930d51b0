// Sliders: their picture, dragging them, and what follows their values.
#include <talus/number.h>
#include <talus/slider.h>

#include "scene/labels/label.h"
#include "scene/model/model.h"
#include "scene/model/view.h"
#include "scene/timeline/call.h"

static const float DEFAULT_LENGTH = 3, KNOB = 0.14f, TRACK = 0.07f, LABEL_SIZE = 0.32f;
static const float LEAST_REACH = 12; // in pixels from the track, so that a finger can hit a small one

static double end_of(const tl_slider *slider) {
    return slider->from == 0 && slider->to == 0 ? 1 : slider->to;
}

// ---- Dragging ----

typedef struct {
    tli_drawables all; // in the order added
    tli_map known;
    tl_drawable held;
} Sliders;

static void drop_sliders(void *state) {
    Sliders *sliders = state;
    tli_array_free(&sliders->all);
    tli_map_free(&sliders->known);
}

static bool is_seen(const tl_scene *scene, const tli_node *node) {
    while (node && tli_node_opacity(node) > 0) node = tli_node_linked(scene, node->parent);
    return !node;
}

// The share of the track, from 0 to 1, that is nearest to a pixel. Returns whether that is within reach.
static bool locate(const tl_scene *scene, const tli_node *node, tl_vec2 pixel, float *share) {
    tli_view view = tli_node_is_pinned(scene, node) ? tli_pinned_view_of(scene) : tli_view_of(scene);
    tli_affine world = tli_node_world(scene, node);
    float length = tli_or(((const tl_slider *)node->state.value)->length, DEFAULT_LENGTH);
    tl_vec2 left = tli_view_pixel(&view, tli_affine_point(&world, TL_XY(-length / 2, 0)));
    tl_vec2 right = tli_view_pixel(&view, tli_affine_point(&world, TL_XY(length / 2, 0)));
    tl_vec3 track = TL_XY(right.x - left.x, right.y - left.y),
            pointer = TL_XY(pixel.x - left.x, pixel.y - left.y);
    *share = tli_clamp(tli_dot(pointer, track) / tli_dot(track, track), 0, 1);
    return tli_length(tli_sub(pointer, tli_times(track, *share))) <=
           tli_max(1.5f * KNOB * tli_length(track) / length, LEAST_REACH);
}

static tl_drawable slider_at(Sliders *sliders, const tl_scene *scene, tl_vec2 pixel) {
    tl_drawable found = {0};
    size_t kept = 0;
    TLI_EACH(const tl_drawable, slider, &sliders->all) {
        const tli_node *node = tli_node_find(scene, *slider);
        if (!node) tli_map_remove(&sliders->known, slider->id);
        else sliders->all.items[kept++] = *slider;
        if (node && is_seen(scene, node) && locate(scene, node, pixel, &(float){0})) found = *slider;
    }
    sliders->all.count = kept;
    return found;
}

static void drag(tl_scene *scene, tl_drawable drawable, tl_vec2 pixel) {
    const tl_slider *slider = tl_scene_get(scene, drawable, tl_slider);
    float share;
    locate(scene, tli_node_find(scene, drawable), pixel, &share);
    double range = end_of(slider) - slider->from, way = range * share;
    if (slider->step > 0)
        way = fmin(round(way / slider->step), floor(range / slider->step + 1e-9)) * slider->step;
    tl_scene_edit(scene, drawable, tl_slider, value, slider->from + way);
}

// The tick's events are gone through in order, since a quick drag may begin and end within one.
static bool take_input(void *state, tl_scene *scene, const tl_input *input) {
    Sliders *sliders = state;
    bool is_taken = tl_scene_has(scene, sliders->held);
    tl_vec2 now = tl_input_cursor(input), motion = tl_input_motion(input),
            pointer = {now.x - motion.x, now.y - motion.y};
    for (size_t i = 0; i < tl_input_event_count(input); i++) {
        tl_input_event event = tl_input_event_at(input, i);
        if (event.kind == TL_INPUT_CURSOR) pointer = (tl_vec2){event.x, event.y};
        if (event.kind == TL_INPUT_PRESS && event.key == TL_MOUSE_LEFT)
            sliders->held = slider_at(sliders, scene, pointer);
        if (!tl_scene_has(scene, sliders->held)) continue;
        drag(scene, sliders->held, pointer);
        is_taken = true;
        if (event.kind == TL_INPUT_BLUR || (event.kind == TL_INPUT_RELEASE && event.key == TL_MOUSE_LEFT))
            sliders->held = (tl_drawable){0};
    }
    return is_taken;
}

// ---- The kind ----

static void mark_users(tl_scene *scene) {
    const tl_kind *last = NULL;
    bool has_user = false;
    TLI_EACH(const tli_node, node, &scene->nodes) {
        if (node->kind && node->kind != last) has_user = tl_field_find((last = node->kind)->fields, "user");
        if (node->kind && has_user) tl_scene_mark(scene, tli_node_handle(scene, node));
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
    static const tli_extension SLIDERS = {sizeof(Sliders), drop_sliders, .clear = drop_sliders,
                                          .take_input = take_input};
    const tl_slider *slider = state;
    tell_timeline(scene, drawable, slider->variable);
    Sliders *sliders = tli_scene_extension(scene, &SLIDERS);
    if (sliders && !tli_map_find(&sliders->known, drawable.id) &&
        tli_map_put(&sliders->known, drawable.id, 0))
        (void)tli_array_push(&sliders->all, drawable);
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
    double step = slider->step > 0 ? slider->step : (end_of(slider) - slider->from) / 100;
    int decimals = (int)fmin(fmax(-floor(log10(step) + 1e-6), 0), 15);
    if (slider->step > 0 && decimals < 15 && fabs(remainder(step * pow(10, decimals), 1)) > 1e-6) decimals++;
    tl_emit(out, TL_XY(x, 0), tl_number, .value = slider->value, .decimals = decimals, .size = LABEL_SIZE,
            .anchor = {-1, 0});
}

TL_DRAWABLE_WITH(tl_slider, slider, out, .keep = keep_slider, .parallel = true, .attach = attach_slider,
                 .fill_colors = fill_slider,
                 TL_FIELDS(tl_slider, value, from, zero_is(to, TL_DEPENDS), step, opaque(variable),
                           zero_is(length, DEFAULT_LENGTH), color, label, opaque(notation))) {
    double range = end_of(slider) - slider->from;
    if (!(range > 0 && slider->step >= 0 && isfinite(range + slider->step + slider->value)))
        tl_emit_fail(out, TL_ERROR_ARGUMENT,
                     "it has from %g, to %g, step %g and value %g; give finite numbers, from below to, and "
                     "no negative step",
                     slider->from, slider->to, slider->step, slider->value);
    if (tli_emitter_failed(out) || !tli_check_length(out, "length", slider->length)) return;
    float length = tli_or(slider->length, DEFAULT_LENGTH),
          filled = length * tli_clamp((float)((slider->value - slider->from) / range), 0, 1);
    const tl_style style = {.fill = tli_color_or(slider->color, TL_BLUE)};
    const tli_lettering lettering = {slider->notation, .size = LABEL_SIZE};
    float edge = length / 2 + 2 * KNOB;
    // Its box leaves the value out, so that it stays where it was placed however many digits that has.
    tl_bounds label = tli_measure_label(out, &lettering, slider->label).box;
    tl_emit_box(out,
                (tl_bounds){TL_XY(label.min.x - label.max.x - edge, -2 * KNOB),
                            TL_XY(edge + 3 * LABEL_SIZE, 2 * KNOB)},
                -KNOB);
    tli_emit_label(out, &lettering, slider->label, TL_XY(-edge, 0), (tl_vec2){1, 0});
    tl_emit_rect(out, (tl_vec2){0, 0}, (tl_vec2){length, TRACK}, TRACK, &(tl_style){.fill = TL_GRAY});
    tl_emit_rect(out, (tl_vec2){(filled - length) / 2, 0}, (tl_vec2){filled, TRACK}, TRACK, &style);
    tl_emit_circle(out, (tl_vec2){filled - length / 2, 0}, KNOB, &style);
    emit_value(out, slider, edge);
}

// ---- Links ----

static void aim_at_value(tl_scene *scene, tl_drawable drawable, tli_clip *clip) {
    (void)drawable;
    const tl_slider *slider = tl_scene_get(scene, clip->guide, tl_slider);
    if (slider && isfinite(slider->value)) clip->to.v[0] = slider->value;
}

bool tl_link_raw(tl_scene *scene, tl_drawable slider, tl_drawable drawable, const tl_kind *kind,
                 size_t offset, size_t size) {
    tli_call call = tli_call_begin_tween("tl_link", scene, drawable, kind, offset, size, tl_between(0, 0));
    const tl_slider *state = tl_scene_get(scene, slider, tl_slider);
    if (!state) tli_call_refuse(&call, TL_ERROR_ARGUMENT, "the slider was removed, or is no tl_slider");
    if (size != sizeof(float) && size != sizeof(double))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "the field must be a float or a double");
    tli_clip clip = tli_call_number(&call, kind, offset, state ? state->value : 0);
    clip.aim = aim_at_value;
    clip.guide = slider;
    clip.is_kept = true;
    tli_call_add(&call,
                 (tli_property){drawable, size == sizeof(float) ? TLI_FLOAT_FIELD : TLI_DOUBLE_FIELD, offset},
                 clip);
    return tli_call_commit(&call);
}
