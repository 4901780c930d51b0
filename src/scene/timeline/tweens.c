// Tweens of fields. Each number is a track of its own, so that `at` and `at.x` can be animated side by side.
#include "scene/color.h"
#include "scene/timeline/call.h"

#include <float.h>
#include <string.h>

static tli_call begin_tween(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                            size_t size, tl_when when) {
    tli_call call = tli_call_begin_on("tl_tween", scene, drawable, when);
    const tl_kind *own = tli_scene_kind(scene, drawable);
    if (call.sound && own != kind)
        call.sound = tl_fail(TL_ERROR_ARGUMENT, "tl_tween: the drawable is a %s, not a %s", own->name,
                             kind ? kind->name : "NULL kind");
    if (call.sound && (offset > own->size || size > own->size - offset))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "the field lies outside the drawable's state");
    return call;
}

static double tween_floats(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                           const float *to, size_t count, tl_when when) {
    tli_call call = begin_tween(scene, drawable, kind, offset, count * sizeof *to, when);
    for (size_t i = 0; i < count; i++)
        tli_call_add(&call, (tli_property){drawable, TLI_FLOAT_FIELD, offset + i * sizeof *to},
                     tli_call_lasting(&call, TLI_TO, (tli_value){{to[i]}}));
    return tli_call_finish(&call);
}

// A measure of how much the drawable draws with a number in the field: by extent, fill and stroke width.
static float extent_with(tl_scene *scene, tl_drawable drawable, size_t offset, float value) {
    tli_sketch sketch = {0};
    float sum = 0;
    tl_scene_edit_raw(scene, drawable, tli_scene_kind(scene, drawable), offset, &value, sizeof value);
    tli_scene_sketch(scene, drawable, &sketch);
    for (size_t i = 0; i < sketch.count; i++) {
        tl_path outline = {0};
        tl_vec3 min, max;
        tli_primitive_outline(&sketch.primitives[i], &outline);
        const tl_style *style = &sketch.primitives[i].style;
        if (tli_path_bounds(&outline, &min, &max))
            sum += tli_length(tli_sub(max, min)) * (1 + style->fill.a) + style->stroke.width;
        tli_path_release(&outline);
    }
    tli_sketch_release(&sketch);
    return sum;
}

// Only the kind knows whether zero is nothing or a default, as in a text's size. A default draws more.
static bool zero_is_default(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset) {
    float given;
    memcpy(&given, (const char *)tl_scene_get_raw(scene, drawable, kind) + offset, sizeof given);
    float at_zero = extent_with(scene, drawable, offset, 0);
    bool more = at_zero > extent_with(scene, drawable, offset, TLI_NEARLY_ZERO) + 1000 * TLI_NEARLY_ZERO;
    tl_scene_edit_raw(scene, drawable, kind, offset, &given, sizeof given);
    return more;
}

static tli_clip unsigned_clip(const tli_call *call, double to) {
    tli_clip clip = tli_call_lasting(call, TLI_TO, (tli_value){{to}});
    clip.keeps_sign = true;
    return clip;
}

double tl_tween_float(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, float to,
                      tl_when when) {
    tli_call call = begin_tween(scene, drawable, kind, offset, sizeof to, when);
    if (call.sound && to == 0 && zero_is_default(scene, drawable, kind, offset)) to = TLI_NEARLY_ZERO;
    tli_call_add(&call, (tli_property){drawable, TLI_FLOAT_FIELD, offset}, unsigned_clip(&call, to));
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
    tli_call call = begin_tween(scene, drawable, kind, offset, sizeof to, when);
    tli_call_add(&call, (tli_property){drawable, TLI_DOUBLE_FIELD, offset}, unsigned_clip(&call, to));
    return tli_call_finish(&call);
}

// A sum that differs, but for chance, between two pictures that are painted differently.
static uint64_t paint_of(tl_scene *scene, tl_drawable drawable) {
    tli_sketch sketch = {0};
    uint64_t sum = 0;
    tli_scene_sketch(scene, drawable, &sketch);
    for (size_t i = 0; i < sketch.count; i++) {
        const tli_primitive *primitive = &sketch.primitives[i];
        const tl_color colors[] = {primitive->style.fill, primitive->style.stroke.color,
                                   primitive->look.tint};
        sum = tli_hash_mix(sum) + tli_hash_bytes(colors, sizeof colors);
    }
    tli_sketch_release(&sketch);
    return sum;
}

// A colour that was left out is drawn in white or not at all, and only its kind knows which. Where white
// gives the same picture, the field is made white, so that a tween starts from what is seen.
static void spell_out_white(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset) {
    const tl_color white = {1, 1, 1, 1};
    tl_color given;
    memcpy(&given, (const char *)tl_scene_get_raw(scene, drawable, kind) + offset, sizeof given);
    if (tli_color_is_given(given)) return;
    uint64_t before = paint_of(scene, drawable);
    tl_scene_edit_raw(scene, drawable, kind, offset, &white, sizeof white);
    if (paint_of(scene, drawable) != before)
        tl_scene_edit_raw(scene, drawable, kind, offset, &given, sizeof given);
}

double tl_tween_color(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, tl_color to,
                      tl_when when) {
    tli_call call = begin_tween(scene, drawable, kind, offset, sizeof to, when);
    if (call.sound) spell_out_white(scene, drawable, kind, offset);
    const float channels[] = {to.r, to.g, to.b};
    size_t alpha = offset + offsetof(tl_color, a);
    // Black with an alpha of exactly 0 would count as left out.
    tli_call_add(&call, (tli_property){drawable, TLI_FLOAT_FIELD, alpha},
                 unsigned_clip(&call, to.a == 0 ? FLT_MIN : to.a));
    for (size_t i = 0; i < TLI_COUNT(channels) && to.a != 0; i++) {
        tli_clip clip = tli_call_lasting(&call, TLI_TO, (tli_value){{channels[i]}});
        clip.alpha_offset = alpha;
        tli_call_add(&call, (tli_property){drawable, TLI_FLOAT_FIELD, offset + i * sizeof(float)}, clip);
    }
    return tli_call_finish(&call);
}
