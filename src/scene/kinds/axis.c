// The mapping from data to a drawable's space. It is apart from the axes so that a plot links no text.
#include <math.h>

#include "scene/kinds/kinds.h"

// How far from the origin an axis with no range is drawn. A float is good to a thousandth out there.
static const double REACH = 10000;

static bool is_stretched(const tl_axis *axis) { return axis && axis->length > 0 && axis->from < axis->to; }

static double place_of(const tl_axis *axis, double value) {
    if (!is_stretched(axis)) return value;
    return ((value - axis->from) / (axis->to - axis->from) - 0.5) * axis->length;
}

float tl_axis_to_scene(const tl_axis *axis, double value) { return (float)place_of(axis, value); }

double tl_axis_from_scene(const tl_axis *axis, float place) {
    if (!is_stretched(axis)) return place;
    return axis->from + ((double)place / axis->length + 0.5) * (axis->to - axis->from);
}

static const char *axis_fault(const tl_axis *axis) {
    if (!isfinite(axis->to - axis->from) || !isfinite(axis->step) || !isfinite(axis->length))
        return "its numbers must be finite";
    if (axis->step < 0 || axis->length < 0) return "step and length must not be negative";
    if ((tli_axis_has_range(axis) || axis->length > 0) && axis->from >= axis->to)
        return "from must be below to";
    return NULL;
}

bool tli_check_axes(tl_emitter *out, const tl_axis axes[3]) {
    for (int i = 0; i < 3; i++) {
        const tl_axis *axis = &axes[i];
        const char *fault = axis_fault(axis);
        if (!fault) continue;
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "axis %c has from %g, to %g, step %g and length %g; %s", 'x' + i,
                     axis->from, axis->to, axis->step, axis->length, fault);
        return false;
    }
    return true;
}

tli_mapped tli_map_point(const tl_axis axes[3], const double data[3]) {
    enum { NOT_FINITE = 1 << 6 };
    tli_mapped point = {0};
    for (int i = 0; i < 3; i++) {
        if (!isfinite(data[i])) return (tli_mapped){.beyond = NOT_FINITE};
        const tl_axis *axis = &axes[i];
        bool ranged = tli_axis_has_range(axis);
        double from = ranged ? axis->from : -REACH, to = ranged ? axis->to : REACH;
        double slack = (to - from) * 1e-6; // a curve that touches the limit is not cut there by rounding
        if (data[i] < from - slack) point.beyond |= 1u << 2 * i;
        if (data[i] > to + slack) point.beyond |= 2u << 2 * i;
        point.at[i] = place_of(axis, data[i]);
    }
    return point;
}
