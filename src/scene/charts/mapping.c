#include "scene/charts/mapping.h"

#include "scene/model/model.h"

// How far from the origin an axis with no range is drawn. A float is good to a thousandth out there.
static const double REACH = 10000;

// ---- One axis ----

static double scaled(const tl_axis *axis, double value) { return axis->logarithmic ? log10(value) : value; }
static double unscaled(const tl_axis *axis, double value) {
    return axis->logarithmic ? pow(10, value) : value;
}

static bool is_stretched(const tl_axis *axis) { return axis->length > 0 && axis->from < axis->to; }

static double share_of(const tl_axis *axis, double value) {
    double from = scaled(axis, axis->from);
    return (scaled(axis, value) - from) / (scaled(axis, axis->to) - from);
}

static double place_of(const tl_axis *axis, double value) {
    return is_stretched(axis) ? (share_of(axis, value) - 0.5) * axis->length : scaled(axis, value);
}

double tli_axis_between(const tl_axis *axis, double from, double to, double share) {
    return unscaled(axis, scaled(axis, from) + (scaled(axis, to) - scaled(axis, from)) * share);
}

float tl_axis_to_scene(const tl_axis *axis, double value) {
    return (float)(axis ? place_of(axis, value) : value);
}

double tl_axis_from_scene(const tl_axis *axis, float place) {
    if (!axis) return place;
    return is_stretched(axis)
               ? tli_axis_between(axis, axis->from, axis->to, (double)place / axis->length + 0.5)
               : unscaled(axis, place);
}

static const char *axis_fault(const tl_axis *axis) {
    if (!isfinite(axis->to - axis->from) || !isfinite(axis->step) || !isfinite(axis->length))
        return "its numbers must be finite";
    if (axis->step < 0 || axis->length < 0) return "step and length must not be negative";
    if ((tli_axis_has_range(axis) || axis->length > 0) && axis->from >= axis->to)
        return "from must be below to";
    if (axis->logarithmic && axis->from <= 0)
        return "a logarithmic axis cannot reach zero, so from must be above it";
    return NULL;
}

// ---- All three ----

tli_mapping tli_mapping_of(const tl_axes *axes) {
    tli_mapping mapping = {{axes->x, axes->y, axes->z}, axes->polar, TLI_IDENTITY};
    if (axes->polar && !tli_axis_has_range(&axes->x)) mapping.axes[0].to = TLI_TURN;
    return mapping;
}

bool tli_check_mapping(tl_emitter *out, const tli_mapping *mapping) {
    for (int i = 0; i < 3; i++) {
        const tl_axis *axis = &mapping->axes[i];
        const char *fault = axis_fault(axis);
        if (mapping->is_polar && i == 0 && axis->logarithmic) fault = "an angle cannot be logarithmic";
        if (mapping->is_polar && i == 1 && !tli_axis_has_range(axis))
            fault = "polar axes need a range of radii here";
        if (!fault) continue;
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "axis %c has from %g, to %g, step %g and length %g; %s", 'x' + i,
                     axis->from, axis->to, axis->step, axis->length, fault);
        return false;
    }
    return true;
}

// By name, since naming the kind would link it.
static const tl_kind *kind_if_axes(const tl_scene *scene, tl_drawable drawable) {
    const tl_kind *kind = tli_scene_kind(scene, drawable);
    return kind && strcmp(kind->name, "tl_axes") == 0 ? kind : NULL;
}

bool tli_read_mapping(tl_emitter *out, tl_drawable axes, tli_mapping *mapping) {
    mapping->space = TLI_IDENTITY;
    if (!axes.id) return tli_check_mapping(out, mapping);
    const tl_scene *scene = tli_emitter_scene(out);
    const tl_kind *kind = kind_if_axes(scene, axes), *other = tli_scene_kind(scene, axes);
    if (!kind && other)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "its `axes` is a %s; give a tl_axes", other->name);
    const tl_axes *state = tl_emitter_read_raw(out, axes, kind);
    tl_mat4 matrix;
    if (!state || !tl_emitter_read_space(out, axes, &matrix)) return false;
    *mapping = tli_mapping_of(state);
    mapping->space = tli_affine_from(matrix);
    return tli_check_mapping(out, mapping);
}

void tli_attach_to_axes(tl_scene *scene, tl_drawable drawable, tl_drawable axes) {
    tl_drawable parent = tl_get_parent(scene, drawable);
    if (tl_scene_has(scene, axes) && (!parent.id || kind_if_axes(scene, parent)) &&
        !tli_scene_is_within(scene, axes, drawable))
        tl_set_parent(scene, drawable, axes);
}

// A curve that touches a limit is not cut there by rounding.
static unsigned sides_passed(const tl_axis *axis, double value, bool may_be_negative) {
    if (axis->logarithmic && value <= 0) return 1;
    double share = tli_axis_has_range(axis) ? share_of(axis, value) : (value + REACH) / (2 * REACH);
    return (share < (may_be_negative ? -1 : 0) - 1e-6 ? 1u : 0) | (share > 1 + 1e-6 ? 2u : 0);
}

static void bend_to_polar(const tl_axis axes[3], const double data[3], double at[3]) {
    double angle = share_of(&axes[0], data[0]) * TLI_TURN, radius = at[1] - place_of(&axes[1], axes[1].from);
    if (is_stretched(&axes[1])) radius /= 2;
    at[0] = radius * cos(angle);
    at[1] = radius * sin(angle);
}

// An angle has no limits, and a radius that starts from zero may be negative, as a rose's is.
tli_mapped tli_map_point(const tli_mapping *mapping, const double data[3]) {
    enum { NOT_FINITE = 1 << 6 };
    tli_mapped point = {0};
    double at[3];
    for (int i = 0; i < 3; i++) {
        if (!isfinite(data[i])) return (tli_mapped){.beyond = NOT_FINITE};
        const tl_axis *axis = &mapping->axes[i];
        if (!mapping->is_polar || i > 0)
            point.beyond |= sides_passed(axis, data[i], mapping->is_polar && i == 1 && axis->from == 0)
                            << 2 * i;
        at[i] = place_of(axis, axis->logarithmic && data[i] <= 0 ? axis->from : data[i]);
    }
    if (mapping->is_polar) bend_to_polar(mapping->axes, data, at);
    const tli_affine *space = &mapping->space;
    point.at[0] = at[0] * space->x.x + at[1] * space->y.x + at[2] * space->z.x + space->origin.x;
    point.at[1] = at[0] * space->x.y + at[1] * space->y.y + at[2] * space->z.y + space->origin.y;
    point.at[2] = at[0] * space->x.z + at[1] * space->y.z + at[2] * space->z.z + space->origin.z;
    return point;
}

static double clamped(const tl_axis *axis, double value, bool may_be_negative) {
    if (isnan(value)) return tli_axis_crossing(axis);
    if (!tli_axis_has_range(axis)) return fmin(fmax(value, -REACH), REACH);
    return fmin(fmax(value, may_be_negative ? -axis->to : axis->from), axis->to);
}

tl_vec3 tli_map_clamped(const tli_mapping *mapping, double x, double y) {
    const tl_axis *axes = mapping->axes;
    const double data[] = {mapping->is_polar ? x : clamped(&axes[0], x, false),
                           clamped(&axes[1], y, mapping->is_polar && axes[1].from == 0),
                           tli_axis_crossing(&axes[2])};
    return tli_vec3_of(tli_map_point(mapping, data).at);
}

tl_vec3 tl_axes_point(const tl_scene *scene, tl_drawable axes, double x, double y, double z) {
    const tl_axes *state = tl_scene_get_raw(scene, axes, kind_if_axes(scene, axes));
    if (!state) {
        if (tl_scene_has(scene, axes))
            tl_fail(TL_ERROR_ARGUMENT, "%s: %s is no tl_axes", __func__,
                    tli_name_node(tli_node_find(scene, axes)).text);
        return (tl_vec3){0, 0, 0};
    }
    tli_mapping mapping = tli_mapping_of(state);
    mapping.space = tli_node_world(scene, tli_node_find(scene, axes));
    if (!isfinite(x + y + z) || (state->x.logarithmic && x <= 0) || (state->y.logarithmic && y <= 0))
        tl_fail(TL_ERROR_ARGUMENT,
                "%s: (%g, %g, %g) has no place; give finite numbers, above zero on a logarithmic axis",
                __func__, x, y, z);
    return tli_vec3_of(tli_map_point(&mapping, (double[]){x, y, z}).at);
}
