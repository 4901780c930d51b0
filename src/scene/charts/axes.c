// Axes: a grid, and for each dimension an arrow with ticks, numbers and a title.
#include <talus/shapes.h>

#include "scene/charts/ticks.h"

static const float DEFAULT_WIDTH = 0.02f;

typedef struct {
    const tl_axes *state;
    tl_axis axes[3];
    tli_ticks ticks[3];
    tl_stroke stroke;
    tli_page *page;
} Frame;

static float length_of(const tl_axis *axis) {
    return tl_axis_to_scene(axis, axis->to) - tl_axis_to_scene(axis, axis->from);
}

// The crossing, but with `value` in one dimension.
static tl_vec3 on_axis(const Frame *frame, int dimension, double value) {
    double at[3];
    for (int i = 0; i < 3; i++)
        at[i] =
            tl_axis_to_scene(&frame->axes[i], i == dimension ? value : tli_axis_crossing(&frame->axes[i]));
    return tli_vec3_of(at);
}

static tl_vec3 nudged(tl_vec3 point, int dimension, float by) {
    *(dimension == 0 ? &point.x : dimension == 1 ? &point.y : &point.z) += by;
    return point;
}

// The dimension in which an axis's ticks point.
static int across(int dimension) { return dimension == 0 ? 1 : 0; }

// Whether another axis runs through where this tick's number would be.
static bool is_crossed(const Frame *frame, int dimension, double value) {
    const tl_axis *axis = &frame->axes[dimension], *other = &frame->axes[across(dimension)];
    float apart = fabsf(tl_axis_to_scene(axis, value) - tl_axis_to_scene(axis, tli_axis_crossing(axis)));
    return apart < 1e-6f * length_of(axis) && other->from < tli_axis_crossing(other);
}

typedef struct {
    tl_vec3 at;
    tl_vec2 anchor;
} LabelPlace;

// In space no side of a label stays towards its axis, so it is centred, a little further out.
static LabelPlace spot_for_label(const Frame *frame, tl_vec3 at, int dimension, float away) {
    const tli_lettering *lettering = &frame->page->lettering;
    float side = lettering->face_camera ? 0 : -copysignf(1, away);
    if (lettering->face_camera) away += copysignf(0.8f * lettering->size, away);
    return (LabelPlace){nudged(at, dimension, away),
                        dimension == 0 ? (tl_vec2){side, 0} : (tl_vec2){0, side}};
}

static void emit_grid(tl_emitter *out, const Frame *frame) {
    tl_path path = {0};
    for (int dimension = 0; dimension < 2; dimension++) {
        const tl_axis *other = &frame->axes[across(dimension)];
        float crossing = tl_axis_to_scene(other, tli_axis_crossing(other));
        if (!tli_axis_has_range(other)) continue;
        TLI_EACH(const tli_tick, tick, &frame->ticks[dimension]) {
            tl_vec3 at = on_axis(frame, dimension, tick->value);
            tl_path_move_to_3d(
                &path, nudged(at, across(dimension), tl_axis_to_scene(other, other->from) - crossing));
            tl_path_line_to_3d(&path,
                               nudged(at, across(dimension), tl_axis_to_scene(other, other->to) - crossing));
        }
    }
    tl_emit_begin_part(out, "grid");
    tli_emit_stroked(out, &path,
                     (tl_stroke){.color = frame->state->grid, .width = frame->stroke.width * 0.6f});
    tl_emit_end_part(out);
}

static float head_of(const Frame *frame) {
    return fmaxf(0.6f * frame->page->lettering.size, 4 * frame->stroke.width);
}

static tl_vec3 tip_of(const Frame *frame, int dimension) {
    float overshoot = frame->state->no_tips ? 0 : head_of(frame) + 0.6f * frame->page->lettering.size;
    return nudged(on_axis(frame, dimension, frame->axes[dimension].to), dimension, overshoot);
}

static LabelPlace spot_for_title(const Frame *frame, int dimension) {
    return spot_for_label(frame, tip_of(frame, dimension), dimension,
                          frame->page->lettering.size / (frame->state->no_tips ? 1.5f : 3));
}

// The title has been given its room, ahead of all numbers.
static void emit_axis(tl_emitter *out, const Frame *frame, int dimension, const char *title) {
    float size = frame->page->lettering.size;
    tl_vec3 tail = on_axis(frame, dimension, frame->axes[dimension].from), tip = tip_of(frame, dimension);
    char name[] = "x axis";
    name[0] = (char)('x' + dimension);
    tl_emit_begin_part(out, name);
    if (frame->state->no_tips) tl_emit_line(out, tail, tip, &frame->stroke);
    else
        tl_emit(out, ((tl_vec3){0, 0, 0}), tl_arrow, .from = tail, .to = tip, .stroke = frame->stroke,
                .head = head_of(frame));

    const tl_stroke solid = {.color = frame->stroke.color, .width = frame->stroke.width};
    TLI_EACH(const tli_tick, tick, &frame->ticks[dimension]) {
        if (is_crossed(frame, dimension, tick->value)) continue;
        tl_vec3 at = on_axis(frame, dimension, tick->value);
        float reach = size / (tick->is_minor ? 7.0f : 4.0f);
        tl_emit_line(out, nudged(at, across(dimension), -reach), nudged(at, across(dimension), reach),
                     &solid);
        LabelPlace spot = spot_for_label(frame, at, across(dimension), -size / 2);
        tli_print_tick(out, frame->page, tick, spot.at, spot.anchor);
    }
    LabelPlace spot = spot_for_title(frame, dimension);
    tli_emit_label(out, &frame->page->lettering, title, spot.at, spot.anchor);
    tl_emit_end_part(out);
}

static void emit_straight_axes(tl_emitter *out, const tl_axes *axes, tli_page *page, tl_stroke stroke) {
    Frame frame = {axes, {axes->x, axes->y, axes->z}, .stroke = stroke, .page = page};
    const tl_slice chosen[] = {axes->x_ticks, axes->y_ticks, axes->z_ticks};
    const char *titles[] = {axes->x_title, axes->y_title, axes->z_title};
    for (int i = 0; i < 3; i++) {
        tli_find_ticks(out,
                       &(tli_tick_wish){(char)('x' + i), &frame.axes[i], chosen[i],
                                        length_of(&frame.axes[i]) / page->lettering.size, i == 0,
                                        axes->no_numbers},
                       &frame.ticks[i]);
        LabelPlace spot = spot_for_title(&frame, i);
        if (!tli_axis_has_range(&frame.axes[i]) ||
            !tli_claim_room(out, page, titles[i], spot.at, spot.anchor))
            titles[i] = NULL;
    }
    if (tli_color_is_given(axes->grid)) emit_grid(out, &frame);
    for (int i = 0; i < 3; i++) {
        if (tli_axis_has_range(&frame.axes[i])) emit_axis(out, &frame, i, titles[i]);
        tli_array_free(&frame.ticks[i]);
    }
}

static void keep_axes(tl_keeper *keeper, void *state) {
    tl_axes *axes = state;
    axes->x_title = tl_keep_text(keeper, axes->x_title);
    axes->y_title = tl_keep_text(keeper, axes->y_title);
    axes->z_title = tl_keep_text(keeper, axes->z_title);
    tl_slice *chosen[] = {&axes->x_ticks, &axes->y_ticks, &axes->z_ticks};
    for (int i = 0; i < 3; i++)
        *chosen[i] =
            tli_keep_labelled(keeper, *chosen[i], sizeof(tl_axis_tick), offsetof(tl_axis_tick, label));
}

TLI_FILL_STROKED(tl_axes)
TL_DRAWABLE_WITH(tl_axes, axes, out, .keep = keep_axes, .parallel = true, .resolve_colors = fill_tl_axes,
                 TL_FIELDS(tl_axes, typed(tl_axis, x), typed(tl_axis, y), typed(tl_axis, z), x_title, y_title,
                           z_title, typed(tl_stroke, stroke), grid, zero_is(label_size, TLI_AXES_LABEL_SIZE),
                           no_numbers, no_tips, polar, opaque(x_ticks), opaque(y_ticks), opaque(z_ticks),
                           opaque(notation))) {
    tli_mapping mapping = tli_mapping_of(axes);
    if (!tli_check_mapping(out, &mapping) || !tli_check_length(out, "label_size", axes->label_size)) return;
    tl_stroke stroke = axes->stroke;
    stroke.width = tli_or(stroke.width, DEFAULT_WIDTH);
    bool is_in_space = tli_axis_has_range(&axes->z) && !axes->polar;
    tli_page page = {
        {axes->notation, tli_or(axes->label_size, TLI_AXES_LABEL_SIZE), stroke.color, is_in_space},
        .facing = is_in_space ? tli_emitter_facing(out) : TLI_IDENTITY};
    (axes->polar ? tli_emit_polar_axes : emit_straight_axes)(out, axes, &page, stroke);
    tli_array_free(&page.taken);
}
