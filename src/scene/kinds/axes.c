// Axes: a grid, and for each dimension an arrow with ticks, numbers and a title.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <talus/shapes.h>
#include <talus/text.h>

#include "scene/kinds/kinds.h"

enum { MAX_TICKS = 1000, NUMBER_SIZE = 48 };

// The ticks of one axis stand at (first + i) * step.
typedef struct {
    double first, step;
    int count;
} Ticks;

typedef struct {
    const tl_axes *state;
    tl_axis axes[3];
    Ticks ticks[3];
    double crossing[3]; // in data
    tl_stroke stroke;
    float label_size;
} Frame;

// As many decimals as the step needs, with a point in any locale, and a true minus sign.
static void format_number(char text[NUMBER_SIZE], double value, double step) {
    int decimals = (int)fmax(-floor(log10(step) + 1e-6), 0);
    for (int extra = 0; extra < 2; extra++) {
        double scaled = step * pow(10, decimals);
        if (fabs(scaled - round(scaled)) > 1e-4) decimals++;
    }
    const char *sign = value < 0 ? "\xE2\x88\x92" : "";
    if (value == 0) snprintf(text, NUMBER_SIZE, "0");
    else if (decimals <= 6 && fabs(value) < 1e7)
        snprintf(text, NUMBER_SIZE, "%s%.*f", sign, decimals, fabs(value));
    else snprintf(text, NUMBER_SIZE, "%s%.12g", sign, fabs(value));
    char *comma = strchr(text, ',');
    if (comma) *comma = '.';
}

// The first of 1, 2 and 5 times a power of ten that is not below `least`.
static double round_up(double least) {
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static int count_characters(const char *text) {
    int count = 0;
    for (; *text; text++) count += (*text & 0xC0) != 0x80;
    return count;
}

// About how many ems the longest number of an axis is wide.
static double widest_number(const tl_axis *axis, double step) {
    static const double DIGIT_WIDTH = 0.64;
    char first[NUMBER_SIZE], last[NUMBER_SIZE];
    format_number(first, ceil(axis->from / step) * step, step);
    format_number(last, floor(axis->to / step) * step, step);
    return DIGIT_WIDTH * fmax(count_characters(first), count_characters(last));
}

// A round step that leaves room for the numbers. Along x, they stand side by side.
static double round_step(const Frame *frame, int dimension) {
    const tl_axis *axis = &frame->axes[dimension];
    double range = axis->to - axis->from;
    double ems = (tl_axis_to_scene(axis, axis->to) - tl_axis_to_scene(axis, axis->from)) / frame->label_size;
    double step = round_up(range / fmin(fmax(ems / 3.5, 2), 20));
    if (dimension != 0 || frame->state->no_numbers) return step;
    return fmax(step, round_up(range / fmax(ems / (widest_number(axis, step) + 0.7), 2)));
}

static bool find_ticks(tl_emitter *out, Frame *frame, int dimension) {
    const tl_axis *axis = &frame->axes[dimension];
    if (!tli_axis_has_range(axis)) return true;
    double step = axis->step > 0 ? axis->step : round_step(frame, dimension);
    double first = ceil(axis->from / step - 1e-6), count = floor(axis->to / step + 1e-6) - first + 1;
    if (!(count <= (double)MAX_TICKS)) {
        tl_emit_fail(out, TL_ERROR_LIMIT,
                     "axis %c would have %g ticks, and the most is %d; give a larger step", 'x' + dimension,
                     count, MAX_TICKS);
        return false;
    }
    frame->ticks[dimension] = (Ticks){first, step, (int)count};
    frame->crossing[dimension] = fmin(fmax(0, axis->from), axis->to);
    return true;
}

static double tick_value(const Ticks *ticks, int i) { return (ticks->first + i) * ticks->step + 0.0; }

// The crossing, but with `value` in one dimension.
static tl_vec3 on_axis(const Frame *frame, int dimension, double value) {
    double at[3];
    for (int i = 0; i < 3; i++)
        at[i] = tl_axis_to_scene(&frame->axes[i], i == dimension ? value : frame->crossing[i]);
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
    int other = across(dimension);
    return fabs(value - frame->crossing[dimension]) < frame->ticks[dimension].step * 1e-6 &&
           frame->axes[other].from < frame->crossing[other];
}

// In space no side of a label stays towards its axis, so it is centred, a little further out.
static void emit_label(tl_emitter *out, const Frame *frame, const char *text, tl_vec3 at, int dimension,
                       float away) {
    bool in_space = tli_axis_has_range(&frame->axes[2]);
    float side = in_space ? 0 : -copysignf(1, away);
    if (in_space) away += copysignf(0.8f * frame->label_size, away);
    tl_emit(out, nudged(at, dimension, away), tl_text, .text = text, .size = frame->label_size,
            .color = frame->stroke.color, .anchor = dimension == 0 ? (tl_vec2){side, 0} : (tl_vec2){0, side},
            .face_camera = in_space);
}

static void emit_grid(tl_emitter *out, const Frame *frame) {
    tl_path path = {0};
    for (int dimension = 0; dimension < 2; dimension++) {
        const tl_axis *other = &frame->axes[across(dimension)];
        float crossing = tl_axis_to_scene(other, frame->crossing[across(dimension)]);
        for (int i = 0; i < frame->ticks[dimension].count && tli_axis_has_range(other); i++) {
            tl_vec3 tick = on_axis(frame, dimension, tick_value(&frame->ticks[dimension], i));
            tl_path_move_to_3d(
                &path, nudged(tick, across(dimension), tl_axis_to_scene(other, other->from) - crossing));
            tl_path_line_to_3d(
                &path, nudged(tick, across(dimension), tl_axis_to_scene(other, other->to) - crossing));
        }
    }
    tli_emit_stroked(out, &path,
                     (tl_stroke){.color = frame->state->grid, .width = frame->stroke.width * 0.6f});
}

static void emit_axis(tl_emitter *out, const Frame *frame, int dimension, const char *title) {
    const tl_axis *axis = &frame->axes[dimension];
    const Ticks *ticks = &frame->ticks[dimension];
    float size = frame->label_size, head = fmaxf(0.6f * size, 4 * frame->stroke.width);
    tl_vec3 tip = nudged(on_axis(frame, dimension, axis->to), dimension, head + 0.6f * size);
    tl_emit(out, ((tl_vec3){0, 0, 0}), tl_arrow, .from = on_axis(frame, dimension, axis->from), .to = tip,
            .stroke = frame->stroke, .head = head);

    const tl_stroke solid = {.color = frame->stroke.color, .width = frame->stroke.width};
    for (int i = 0; i < ticks->count; i++) {
        double value = tick_value(ticks, i);
        if (is_crossed(frame, dimension, value)) continue;
        tl_vec3 at = on_axis(frame, dimension, value);
        tl_emit_line(out, nudged(at, across(dimension), -size / 4), nudged(at, across(dimension), size / 4),
                     &solid);
        if (frame->state->no_numbers) continue;
        char number[NUMBER_SIZE];
        format_number(number, value, ticks->step);
        emit_label(out, frame, number, at, across(dimension), -size / 2);
    }
    if (title) emit_label(out, frame, title, tip, dimension, size / 3);
}

static void keep_axes(tl_keeper *keeper, void *state) {
    tl_axes *axes = state;
    axes->x_title = tl_keep_text(keeper, axes->x_title);
    axes->y_title = tl_keep_text(keeper, axes->y_title);
    axes->z_title = tl_keep_text(keeper, axes->z_title);
}

TLI_FILL_STROKED(tl_axes)
TL_DRAWABLE_WITH(tl_axes, axes, out, .keep = keep_axes, .parallel = true, .fill_colors = fill_tl_axes,
                 TL_FIELDS(tl_axes, typed(tl_axis, x), typed(tl_axis, y), typed(tl_axis, z), x_title, y_title,
                           z_title, typed(tl_stroke, stroke), grid, zero_is(label_size, 0.25f), no_numbers)) {
    Frame frame = {
        .state = axes,
        .axes = {axes->x, axes->y, axes->z},
        .stroke = axes->stroke,
        .label_size = axes->label_size != 0 ? axes->label_size : 0.25f,
    };
    if (frame.stroke.width == 0) frame.stroke.width = 0.02f;
    if (!tli_check_axes(out, frame.axes) || !tli_check_length(out, "label_size", axes->label_size)) return;
    for (int i = 0; i < 3; i++)
        if (!find_ticks(out, &frame, i)) return;

    if (tli_color_is_given(axes->grid)) emit_grid(out, &frame);
    const char *titles[] = {axes->x_title, axes->y_title, axes->z_title};
    for (int i = 0; i < 3; i++)
        if (tli_axis_has_range(&frame.axes[i])) emit_axis(out, &frame, i, titles[i]);
}
