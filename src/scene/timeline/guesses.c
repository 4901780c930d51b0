// A kind with no field table does not say what its zeros mean, so a tween tries them out and puts them back.
#include "scene/math/color.h"
#include "scene/timeline/timeline.h"

#include <string.h>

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

bool tli_guess_zero_is_default(tl_scene *scene, tl_drawable drawable, size_t offset) {
    const tl_kind *kind = tli_scene_kind(scene, drawable);
    float given;
    memcpy(&given, (const char *)tl_scene_get_raw(scene, drawable, kind) + offset, sizeof given);
    float at_zero = extent_with(scene, drawable, offset, 0);
    bool more = at_zero > extent_with(scene, drawable, offset, TLI_NEARLY_ZERO) + 1000 * TLI_NEARLY_ZERO;
    tl_scene_edit_raw(scene, drawable, kind, offset, &given, sizeof given);
    return more;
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

bool tli_guess_color_is_white(tl_scene *scene, tl_drawable drawable, size_t offset) {
    const tl_kind *kind = tli_scene_kind(scene, drawable);
    const tl_color white = {1, 1, 1, 1};
    tl_color given;
    memcpy(&given, (const char *)tl_scene_get_raw(scene, drawable, kind) + offset, sizeof given);
    if (tli_color_is_given(given)) return false;
    uint64_t before = paint_of(scene, drawable);
    tl_scene_edit_raw(scene, drawable, kind, offset, &white, sizeof white);
    bool is_same = paint_of(scene, drawable) == before;
    tl_scene_edit_raw(scene, drawable, kind, offset, &given, sizeof given);
    return is_same;
}
