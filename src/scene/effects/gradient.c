// Checking, recolouring and mixing gradients.
#include "scene/effects/finish.h"

static bool is_finite2(tl_vec2 v) { return isfinite(v.x) && isfinite(v.y); }
static bool is_zero2(tl_vec2 v) { return v.x == 0 && v.y == 0; }

static const char *stops_fault(tl_slice slice) {
    if (!slice.count || !slice.data || slice.stride != sizeof(tl_gradient_stop))
        return "a gradient needs a slice of tl_gradient_stop; make it with TL_SLICE";
    if (slice.count > TL_MAX_GRADIENT_STOPS) return "a gradient has at most 4,096 stops";
    const tl_gradient_stop *stops = slice.data;
    for (size_t i = 0; i < slice.count; i++) {
        if (!tli_color_is_finite(stops[i].color)) return "a stop's colour is NaN or infinite";
        if (!(stops[i].at >= (i ? stops[i - 1].at : 0) && stops[i].at <= 1))
            return "a gradient's stops must rise from 0 to 1";
    }
    return NULL;
}

const char *tli_gradient_fault(const tl_gradient *gradient) {
    const tl_vec2 x = gradient->x_axis, y = gradient->y_axis;
    if (!is_finite2(gradient->from) || !is_finite2(gradient->to) || !is_finite2(gradient->focus) ||
        !is_finite2(x) || !is_finite2(y) || !is_finite2((tl_vec2){gradient->radius, gradient->focus_radius}))
        return "a number of the gradient is NaN or infinite";
    if (gradient->radius < 0 || gradient->focus_radius < 0) return "a gradient's radius must not be negative";
    if ((unsigned)gradient->spread > TL_SPREAD_REFLECT) return "the gradient's spread is no tl_spread";
    if (!gradient->along && gradient->radius == 0 && gradient->from.x == gradient->to.x &&
        gradient->from.y == gradient->to.y)
        return "the gradient has no extent; give it from and to, a radius, or along";
    if (!(is_zero2(x) && is_zero2(y)) && x.x * y.y == x.y * y.x)
        return "the gradient's axes lie in one line; give two that cross, or none";
    return stops_fault(gradient->stops);
}

const tli_gradient *tli_gradient_new(tl_keeper *arena, const tl_gradient *given, tl_vec3 origin) {
    tli_affine axes = TLI_IDENTITY;
    if (!is_zero2(given->x_axis)) {
        axes.x = (tl_vec3){given->x_axis.x, given->x_axis.y, 0};
        axes.y = (tl_vec3){given->y_axis.x, given->y_axis.y, 0};
    }
    axes.origin = origin;
    float radius = given->radius;
    tl_vec3 u = {given->to.x - given->from.x, given->to.y - given->from.y, 0};
    if (radius > 0) u = (tl_vec3){radius, 0, 0};
    tli_gradient gradient = {
        .origin = tli_affine_point(&axes, (tl_vec3){given->from.x, given->from.y, 0}),
        .u = tli_affine_vector(&axes, u),
        .v = tli_affine_vector(&axes, (tl_vec3){-u.y, u.x, 0}),
        .is_radial = radius > 0 && !given->along,
        .is_along = given->along,
        .spread = given->spread,
        .count = given->stops.count,
        .stops = tli_keeper_add(arena, given->stops.data, given->stops.count * sizeof(tl_gradient_stop)),
    };
    if (radius > 0)
        gradient.focus =
            tli_times((tl_vec3){given->focus.x, given->focus.y, given->focus_radius}, 1 / radius);
    return gradient.stops ? tli_keeper_add(arena, &gradient, sizeof gradient) : NULL;
}

// ---- Tinting ----

static bool tint_gradient(tli_finish *finish, int use, tl_vec4 tint) {
    const tli_gradient *old = finish->gradients[use];
    if (!old) return true;
    tli_gradient *gradient = tli_keeper_add(finish->arena, old, sizeof *old);
    tl_gradient_stop *stops = tli_keeper_add(finish->arena, old->stops, old->count * sizeof *stops);
    if (!gradient || !stops) return false;
    for (size_t i = 0; i < old->count; i++) stops[i].color = tli_color_tinted(stops[i].color, tint, 1);
    gradient->stops = stops;
    finish->gradients[use] = gradient;
    return true;
}

bool tli_finish_tint(tli_primitive *primitive, tl_vec4 tint) {
    tli_finish *finish = tli_refinish(primitive, NULL);
    return finish && tint_gradient(finish, TLI_FOR_FILL, tint) && tint_gradient(finish, TLI_FOR_STROKE, tint);
}

// ---- Mixing ----

// The colour at `at`, which lies before stop `next` and not before the one ahead of that.
static tl_color color_before(const tli_gradient *gradient, size_t next, float at) {
    if (next == 0 || next == gradient->count) return gradient->stops[next ? next - 1 : 0].color;
    const tl_gradient_stop *low = &gradient->stops[next - 1], *high = low + 1;
    return tli_mix_colors(low->color, high->color,
                          high->at > low->at ? (at - low->at) / (high->at - low->at) : 0);
}

// The mix has a stop wherever either has one, so hard edges stay hard.
static const tli_gradient *mix_alike(tl_keeper *arena, const tli_gradient *a, const tli_gradient *b,
                                     float amount) {
    tli_gradient *mixed = tli_keeper_add(arena, amount < 0.5f ? a : b, sizeof *mixed);
    tl_gradient_stop *stops = tli_keeper_add(arena, NULL, (a->count + b->count) * sizeof *stops);
    if (!mixed || !stops) return NULL;
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        bool is_of_a = j == b->count || (i < a->count && a->stops[i].at <= b->stops[j].at);
        tl_gradient_stop stop = is_of_a ? a->stops[i] : b->stops[j];
        stop.color = is_of_a ? tli_mix_colors(stop.color, color_before(b, j, stop.at), amount)
                             : tli_mix_colors(color_before(a, i, stop.at), stop.color, amount);
        stops[i + j] = stop;
        ++*(is_of_a ? &i : &j);
    }
    mixed->origin = tli_mix_points(a->origin, b->origin, amount);
    mixed->u = tli_mix_points(a->u, b->u, amount);
    mixed->v = tli_mix_points(a->v, b->v, amount);
    mixed->focus = tli_mix_points(a->focus, b->focus, amount);
    mixed->count = a->count + b->count;
    mixed->stops = stops;
    return mixed;
}

static const tli_gradient *mix_with_color(tl_keeper *arena, const tli_gradient *gradient, tl_color color,
                                          float amount) {
    tli_gradient plain = *gradient;
    plain.count = 1;
    plain.stops = &(tl_gradient_stop){0, color};
    return mix_alike(arena, gradient, &plain, amount);
}

static tl_color middle_color(const tli_gradient *gradient) {
    return tli_mix_colors(gradient->stops[0].color, gradient->stops[gradient->count - 1].color, 0.5f);
}

// Two that run differently meet at one flat colour.
static bool run_alike(const tli_gradient *a, const tli_gradient *b) {
    return a->is_radial == b->is_radial && a->is_along == b->is_along && a->spread == b->spread &&
           (a->is_along || tli_dot(a->u, b->u) > -0.9f * tli_length(a->u) * tli_length(b->u));
}

static const tli_gradient *mix_gradients(tl_keeper *arena, const tli_gradient *a, const tli_gradient *b,
                                         float amount) {
    if (run_alike(a, b)) return mix_alike(arena, a, b, amount);
    tl_color between = tli_mix_colors(middle_color(a), middle_color(b), 0.5f);
    return mix_with_color(arena, amount < 0.5f ? a : b, between, 1 - fabsf(1 - 2 * amount));
}

static const tli_gradient *gradient_of(const tli_primitive *primitive, int use) {
    return primitive->finish ? primitive->finish->gradients[use] : NULL;
}

// A gradient is multiplied by its primitive's alpha already.
static tl_color opaque_color_of(const tli_primitive *primitive, int use) {
    tl_color color = use == TLI_FOR_FILL ? primitive->style.fill : primitive->style.stroke.color;
    return (tl_color){color.r, color.g, color.b, 1};
}

bool tli_finish_mix(tli_primitive *a, const tli_primitive *b, float amount) {
    tli_finish *finish = tli_refinish(a, b->finish ? b->finish->arena : NULL);
    if (!finish) return false;
    for (int use = TLI_FOR_FILL; use <= TLI_FOR_STROKE; use++) {
        const tli_gradient *from = finish->gradients[use], *to = gradient_of(b, use),
                           *mixed = from ? from : to;
        if (!mixed) continue;
        if (from && to) mixed = mix_gradients(finish->arena, from, to, amount);
        else if (from && tli_takes_gradient(b, use))
            mixed = mix_with_color(finish->arena, from, opaque_color_of(b, use), amount);
        else if (to && tli_takes_gradient(a, use))
            mixed = mix_with_color(finish->arena, to, opaque_color_of(a, use), 1 - amount);
        if (!mixed) return false;
        finish->gradients[use] = mixed;
    }
    return true;
}
