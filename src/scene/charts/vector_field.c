// The kind for vector fields.
#include <talus/charts.h>
#include <talus/shapes.h>

#include "scene/charts/mapping.h"

enum { MOST_ARROWS = 100000 };

static const float DEFAULT_SPACING = 0.5f, LONGEST = 0.9f; // of a cell

typedef struct {
    tl_vec3 at, way; // `way` is a unit vector
    float strength;
} Arrow;

typedef TLI_ARRAY(Arrow) Arrows;

// How many arrows stand along an axis, one in the middle of each cell.
static double count_along(const tl_axis *axis, float spacing) {
    return fmaxf(roundf((tl_axis_to_scene(axis, axis->to) - tl_axis_to_scene(axis, axis->from)) / spacing),
                 1);
}

// An arrow points as a short step along the field is shown, however unevenly the axes are stretched.
static Arrow sample(const tl_vector_field *field, const tli_mapping *mapping, double x, double y) {
    const tl_axis *axes = mapping->axes;
    tl_vec2 vector = field->function(x, y, field->user);
    double nudge = 1e-6 / fmax(fabs(vector.x / (axes[0].logarithmic ? x : axes[0].to - axes[0].from)),
                               fabs(vector.y / (axes[1].logarithmic ? y : axes[1].to - axes[1].from)));
    double level = tli_axis_crossing(&axes[2]);
    tli_mapped from = tli_map_point(mapping, (double[]){x, y, level});
    tli_mapped to = tli_map_point(mapping, (double[]){x + vector.x * nudge, y + vector.y * nudge, level});
    tl_vec3 way = tli_vec3_of((double[]){(to.at[0] - from.at[0]) / nudge, (to.at[1] - from.at[1]) / nudge,
                                         (to.at[2] - from.at[2]) / nudge});
    return (Arrow){tli_vec3_of(from.at), tli_unit(way), to.beyond ? 0 : tli_length(way)};
}

static void emit_arrows(tl_emitter *out, const tl_vector_field *field, const Arrows *arrows, float spacing) {
    float strongest = 0;
    TLI_EACH(const Arrow, arrow, arrows) strongest = tli_max(strongest, arrow->strength);
    tl_stroke stroke = field->stroke;
    stroke.width = tli_or(stroke.width, spacing / 16);
    tl_color weak = tli_color_or_white(stroke.color), strong = tli_color_or(field->strong, weak);
    TLI_EACH(const Arrow, arrow, arrows) {
        float share = arrow->strength / strongest;
        tl_vec3 half = tli_times(arrow->way, LONGEST * spacing / 2 * (field->same_length ? 1 : share));
        stroke.color = tli_mix_colors(weak, strong, share);
        tl_emit(out, arrow->at, tl_arrow, .from = tli_times(half, -1), .to = half, .stroke = stroke,
                .head = 5 * stroke.width);
    }
}

static bool read_plane(tl_emitter *out, const tl_vector_field *field, tli_mapping *mapping) {
    *mapping =
        (tli_mapping){.axes = {tli_axis_has_range(&field->x) ? field->x : (tl_axis){.from = -7, .to = 7},
                               tli_axis_has_range(&field->y) ? field->y : (tl_axis){.from = -4, .to = 4}}};
    if (!field->function) tl_emit_fail(out, TL_ERROR_ARGUMENT, "function is NULL");
    if (!tli_check_length(out, "spacing", field->spacing) || !tli_read_mapping(out, field->axes, mapping))
        return false;
    if (!tli_axis_has_range(&mapping->axes[0]) || !tli_axis_has_range(&mapping->axes[1]) || mapping->is_polar)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "its axes need a range for x and for y, and cannot be polar");
    return !tli_emitter_failed(out);
}

TLI_FILL_STROKED(tl_vector_field)
TLI_ATTACH_TO_AXES(tl_vector_field)
TL_DRAWABLE_WITH(tl_vector_field, field, out, .resolve_colors = fill_tl_vector_field,
                 .attach = attach_tl_vector_field,
                 TL_FIELDS(tl_vector_field, opaque(function), opaque(user), opaque(axes), typed(tl_axis, x),
                           typed(tl_axis, y), zero_is(spacing, DEFAULT_SPACING), same_length,
                           typed(tl_stroke, stroke), strong)) {
    tli_mapping mapping;
    if (!read_plane(out, field, &mapping)) return;
    const tl_axis *x = &mapping.axes[0], *y = &mapping.axes[1];
    float spacing = tli_or(field->spacing, DEFAULT_SPACING);
    double columns = count_along(x, spacing), rows = count_along(y, spacing);
    if (columns * rows > (double)MOST_ARROWS) {
        tl_emit_fail(out, TL_ERROR_LIMIT,
                     "it would have %g arrows, and the most is %d; give a larger spacing", columns * rows,
                     MOST_ARROWS);
        return;
    }
    Arrows arrows = {0};
    for (int i = 0; i < (int)(columns * rows) && !tli_emitter_failed(out); i++) {
        Arrow arrow =
            sample(field, &mapping, tli_axis_between(x, x->from, x->to, (fmod(i, columns) + 0.5) / columns),
                   tli_axis_between(y, y->from, y->to, (floor(i / columns) + 0.5) / rows));
        if (isnormal(arrow.strength)) tli_require_memory(out, tli_array_push(&arrows, arrow));
    }
    emit_arrows(out, field, &arrows, spacing * tli_affine_widening(&mapping.space));
    tli_array_free(&arrows);
}
