// Tweens of fields. Each number is a track of its own, so that `at` and `at.x` can be animated side by side.
#include "base/hook.h"
#include "scene/math/color.h"
#include "scene/timeline/call.h"

#include <float.h>
#include <string.h>

enum { ALPHA = 3 };

tli_call tli_call_begin_tween(const char *name, tl_scene *scene, tl_drawable drawable, const tl_kind *kind,
                              size_t offset, size_t size, tl_when when) {
    tli_call call = tli_call_begin_on(name, scene, drawable, when);
    const tl_kind *own = tli_scene_kind(scene, drawable);
    if (call.is_valid && own != kind)
        call.is_valid = tl_fail(TL_ERROR_ARGUMENT, "%s: the drawable is a %s, not a %s", name, own->name,
                                kind ? kind->name : "NULL kind");
    if (call.is_valid && (offset > own->size || size > own->size - offset))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "the field lies outside the drawable's state");
    return call;
}

tli_clip tli_call_number(const tli_call *call, const tl_kind *kind, size_t offset, double to) {
    tli_clip clip = tli_call_lasting(call, TLI_TO, (tli_value){{to}});
    const tl_field *field = call->is_valid ? tl_field_at(kind->fields, offset, NULL) : NULL;
    if (field && field->kind == TL_FIELD_COLOR) clip.zero = FLT_MIN;
    else if (field && field->zero_is) clip.zero = TLI_NEARLY_ZERO;
    // A default of zero marks a field that counts as left out only until it is animated, as a plot's `to`.
    static const double ZERO = 0;
    clip.owns_zero_before = field && field->kind == TL_FIELD_FLOAT && field->zero_is &&
                            field->size <= sizeof ZERO && memcmp(field->zero_is, &ZERO, field->size) == 0;
    return clip;
}

static double tween_floats(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                           const float *to, size_t count, tl_when when) {
    tli_call call = tli_call_begin_tween("tl_tween", scene, drawable, kind, offset, count * sizeof *to, when);
    for (size_t i = 0; i < count; i++, offset += sizeof *to)
        tli_call_add(&call, (tli_property){drawable, TLI_FLOAT_FIELD, offset},
                     tli_call_number(&call, kind, offset, to[i]));
    return tli_call_finish(&call);
}

double tl_tween_float(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, float to,
                      tl_when when) {
    tli_call call = tli_call_begin_tween("tl_tween", scene, drawable, kind, offset, sizeof to, when);
    if (call.is_valid && !kind->fields && to == 0 && tli_guess_zero_is_default(scene, drawable, offset))
        to = TLI_NEARLY_ZERO;
    tli_clip clip = tli_call_number(&call, kind, offset, to);
    clip.keeps_sign = true;
    tli_call_add(&call, (tli_property){drawable, TLI_FLOAT_FIELD, offset}, clip);
    return tli_call_finish(&call);
}

double tl_tween_vec2(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, tl_vec2 to,
                     tl_when when) {
    return tween_floats(scene, drawable, kind, offset, (float[]){to.x, to.y}, 2, when);
}

double tl_tween_vec3(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, tl_vec3 to,
                     tl_when when) {
    return tween_floats(scene, drawable, kind, offset, (float[]){to.x, to.y, to.z}, 3, when);
}

double tl_tween_vec4(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, tl_vec4 to,
                     tl_when when) {
    return tween_floats(scene, drawable, kind, offset, (float[]){to.x, to.y, to.z, to.w}, 4, when);
}

double tl_tween_double(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, double to,
                       tl_when when) {
    tli_call call = tli_call_begin_tween("tl_tween", scene, drawable, kind, offset, sizeof to, when);
    tli_clip clip = tli_call_number(&call, kind, offset, to);
    clip.keeps_sign = true;
    tli_call_add(&call, (tli_property){drawable, TLI_DOUBLE_FIELD, offset}, clip);
    return tli_call_finish(&call);
}

// What the colour at `offset` is drawn as while it is left out.
static tl_color default_color(tli_call *call, tl_drawable drawable, const tl_kind *kind, size_t offset) {
    tl_color color = {0};
    if (!kind->fields)
        return tli_guess_color_is_white(call->scene, drawable, offset) ? (tl_color){1, 1, 1, 1} : color;
    const tl_field *field = tl_field_at(kind->fields, offset, NULL);
    if (field && field->kind == TL_FIELD_COLOR && field->zero_is) return *(const tl_color *)field->zero_is;
    if (!kind->resolve_colors) return color;
    char *state = tl_alloc(kind->size);
    call->is_valid = state;
    if (!state) return color;
    memcpy(state, tl_scene_get_raw(call->scene, drawable, kind), kind->size);
    memcpy(state + offset, &color, sizeof color);
    tli_scene_lock(call->scene);
    TLI_HOOK(kind, resolve_colors)(state);
    tli_scene_unlock(call->scene);
    memcpy(&color, state + offset, sizeof color);
    tl_free(state);
    return color;
}

static void add_channel(tli_call *call, tl_drawable drawable, size_t index, float to, tli_channel channel) {
    tli_clip clip = tli_call_lasting(call, TLI_TO, (tli_value){{to}});
    clip.is_channel = true;
    clip.channel = channel;
    clip.keeps_sign = index == ALPHA;
    if (index == ALPHA) clip.zero = FLT_MIN; // black with an alpha of exactly 0 would count as left out
    tli_call_add(call, (tli_property){drawable, TLI_FLOAT_FIELD, channel.offset + index * sizeof(float)},
                 clip);
}

// The alpha comes first, for the others to ask. On the way to an alpha of 0 they stay as they are seen.
double tl_tween_color(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, tl_color to,
                      tl_when when) {
    tli_call call = tli_call_begin_tween("tl_tween", scene, drawable, kind, offset, sizeof to, when);
    if (!tli_color_is_finite(to))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "it was given a number that is not finite");
    if (!call.is_valid) return tli_call_finish(&call);
    tl_color now, seen = default_color(&call, drawable, kind, offset);
    const float wanted[] = {to.r, to.g, to.b}, defaults[] = {seen.r, seen.g, seen.b};
    memcpy(&now, (const char *)tl_scene_get_raw(scene, drawable, kind) + offset, sizeof now);
    bool is_white = seen.r == 1 && seen.g == 1 && seen.b == 1 && seen.a == 1;
    bool fades = to.a == 0, needs_hue = !fades || (seen.a > 0 && !tli_color_is_given(now));
    add_channel(&call, drawable, ALPHA, to.a, (tli_channel){offset, seen.a, .spells_out_white = is_white});
    for (size_t i = 0; i < ALPHA && needs_hue; i++)
        add_channel(&call, drawable, i, fades ? defaults[i] : wanted[i],
                    (tli_channel){offset, defaults[i], .only_if_left_out = fades});
    return tli_call_finish(&call);
}
