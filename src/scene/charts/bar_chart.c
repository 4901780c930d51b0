// The kind for bar charts.
#include <talus/charts.h>

#include "scene/charts/ticks.h"

enum { MOST_BARS = 1000000, MOST_NAMES = 200 };

static const float DEFAULT_WIDTH = 8, DEFAULT_HEIGHT = 5, BAR_SHARE = 0.75f;

static bool check_chart(tl_emitter *out, const tl_bar_chart *chart) {
    if (!tli_check_numbers(out, "values", chart->values, MOST_BARS) ||
        !TLI_CHECK_ITEMS(out, chart, names, const char *, MOST_BARS) ||
        !TLI_CHECK_ITEMS(out, chart, colors, tl_color, MOST_BARS) ||
        !tli_check_length(out, "width", chart->width) || !tli_check_length(out, "height", chart->height))
        return false;
    if (chart->names.count && chart->names.count != chart->values.count)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "it has %zu values and %zu names; give one name for each",
                     chart->values.count, chart->names.count);
    for (size_t i = 0; chart->y.logarithmic && i < chart->values.count; i++)
        if (tli_number_at(chart->values, i) <= 0)
            tl_emit_fail(out, TL_ERROR_ARGUMENT,
                         "values[%zu] is %g, and a logarithmic axis shows only what is above zero", i,
                         tli_number_at(chart->values, i));
    return !tli_emitter_failed(out);
}

// A range that is left out ends on round numbers.
static tl_axis axis_of_values(const tl_bar_chart *chart) {
    tl_axis axis = chart->y;
    axis.length = tli_or(chart->height, DEFAULT_HEIGHT);
    if (tli_axis_has_range(&axis)) return axis;
    double least = axis.logarithmic ? INFINITY : 0, most = 0;
    for (size_t i = 0; i < chart->values.count; i++) {
        least = fmin(least, tli_number_at(chart->values, i));
        most = fmax(most, tli_number_at(chart->values, i));
    }
    if (least >= most && !(axis.logarithmic && most > 0))
        least = axis.logarithmic, most = axis.logarithmic ? 10 : 1;
    double step = axis.step > 0 ? axis.step : tli_round_up((most - least) / 10);
    axis.from = axis.logarithmic ? pow(10, ceil(log10(least)) - 1) : floor(least / step + 1e-6) * step;
    axis.to = axis.logarithmic ? pow(10, ceil(log10(most))) : ceil(most / step - 1e-6) * step;
    return axis;
}

static void emit_bars(tl_emitter *out, const tl_bar_chart *chart, const tli_mapping *mapping) {
    const char *const *names = chart->names.data;
    const tl_color *colors = chart->colors.data;
    float width = BAR_SHARE * mapping->axes[0].length / (float)mapping->axes[0].to;
    for (size_t i = 0; i < chart->values.count; i++) {
        tl_vec3 foot = tli_map_clamped(mapping, (double)i + 0.5, 0),
                top = tli_map_clamped(mapping, (double)i + 0.5, tli_number_at(chart->values, i));
        bool is_named = chart->names.count && names[i] && *names[i];
        tl_emit_begin_unit(out, TL_UNIT_CELL);
        if (is_named) tl_emit_begin_part(out, names[i]);
        tli_emit_bar(out, (tl_vec2){foot.x, (foot.y + top.y) / 2}, (tl_vec2){width, top.y - foot.y},
                     &(tl_style){.fill = chart->colors.count ? colors[i % chart->colors.count] : TL_BLUE});
        if (is_named) tl_emit_end_part(out);
    }
    tl_emit_end_unit(out, TL_UNIT_CELL);
}

// They stand under the whole chart, clear of bars that reach down. Where not all fit, an even share is shown.
static void emit_names(tl_emitter *out, const tl_bar_chart *chart, const tli_mapping *mapping) {
    const char *const *names = chart->names.data;
    const tli_lettering lettering = {chart->notation, tli_or(chart->label_size, TLI_AXES_LABEL_SIZE),
                                     .color = chart->stroke.color};
    size_t count = chart->names.count, stride = count / MOST_NAMES + 1;
    float room = (float)stride * mapping->axes[0].length / (float)mapping->axes[0].to, widest = 0;
    for (size_t i = 0; i < count; i += stride) {
        tl_bounds box = tli_measure_label(out, &lettering, names[i]).box;
        widest = tli_max(widest, box.max.x - box.min.x + lettering.size / 3);
    }
    stride *= (size_t)tli_clamp(ceilf(widest / room), 1, (float)MOST_NAMES);
    for (size_t i = 0; i < count; i += stride)
        tli_emit_label(
            out, &lettering, names[i],
            tli_add(tli_map_clamped(mapping, (double)i + 0.5, -INFINITY), TL_XY(0, -lettering.size / 2)),
            (tl_vec2){0, 1});
}

static void keep_chart(tl_keeper *keeper, void *state) {
    tl_bar_chart *chart = state;
    chart->values = tl_keep_slice(keeper, chart->values);
    chart->names = tli_keep_labelled(keeper, chart->names, sizeof(const char *), 0);
    chart->colors = tl_keep_slice(keeper, chart->colors);
    chart->y_title = tl_keep_text(keeper, chart->y_title);
}

TLI_FILL_STROKED(tl_bar_chart)
TL_DRAWABLE_WITH(tl_bar_chart, chart, out, .keep = keep_chart, .parallel = true,
                 .resolve_colors = fill_tl_bar_chart,
                 TL_FIELDS(tl_bar_chart, opaque(values), opaque(names), opaque(colors),
                           zero_is(width, DEFAULT_WIDTH), zero_is(height, DEFAULT_HEIGHT), typed(tl_axis, y),
                           y_title, typed(tl_stroke, stroke), grid, opaque(notation),
                           zero_is(label_size, TLI_AXES_LABEL_SIZE))) {
    static const tl_axis_tick NO_TICKS[] = {{-1, ""}};
    if (!check_chart(out, chart)) return;
    const tl_axes axes = {
        .x = {0, fmax((double)chart->values.count, 1), .length = tli_or(chart->width, DEFAULT_WIDTH)},
        .y = axis_of_values(chart),
        .y_title = chart->y_title,
        .stroke = chart->stroke,
        .grid = chart->grid,
        .label_size = chart->label_size,
        .no_tips = true,
        .x_ticks = TL_SLICE(NO_TICKS),
        .notation = chart->notation};
    const tli_mapping mapping = tli_mapping_of(&axes);
    tl_emit_begin_part(out, "axes");
    tl_emit_raw(out, TL_XY(0, 0), TL_KIND_OF(tl_axes), &axes);
    emit_names(out, chart, &mapping);
    tl_emit_end_part(out);
    if (!tli_emitter_failed(out)) emit_bars(out, chart, &mapping);
}
