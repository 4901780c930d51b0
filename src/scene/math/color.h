// Colours as the scene checks, defaults and packs them.
#pragma once

#include "scene/math/vec.h"

static inline bool tli_color_is_given(tl_color color) {
    return color.r != 0 || color.g != 0 || color.b != 0 || color.a != 0;
}

static inline tl_color tli_color_or_white(tl_color color) {
    return tli_color_is_given(color) ? color : (tl_color){1, 1, 1, 1};
}

static inline bool tli_color_is_finite(tl_color color) {
    return isfinite(color.r) && isfinite(color.g) && isfinite(color.b) && isfinite(color.a);
}

static inline tl_color tli_mix_colors(tl_color a, tl_color b, float amount) {
    return (tl_color){tli_mix(a.r, b.r, amount), tli_mix(a.g, b.g, amount), tli_mix(a.b, b.b, amount),
                      tli_mix(a.a, b.a, amount)};
}

// 0 to 1 as a whole number up to `most`.
static inline uint32_t tli_quantize(float value, float most) {
    return (uint32_t)lrintf(tli_clamp(value, 0, 1) * most);
}

// For WGSL's unpack4x8unorm.
static inline uint32_t tli_color_pack(tl_color color) {
    return tli_quantize(color.r, 255) | tli_quantize(color.g, 255) << 8 | tli_quantize(color.b, 255) << 16 |
           tli_quantize(color.a, 255) << 24;
}

// Two tints, one over the other.
static inline tl_vec4 tli_tint_over(tl_vec4 over, tl_vec4 under) {
    float kept = 1 - over.w;
    return (tl_vec4){over.x + under.x * kept, over.y + under.y * kept, over.z + under.z * kept,
                     over.w + under.w * kept};
}

// `tint` is premultiplied by its strength.
static inline tl_color tli_color_tinted(tl_color color, tl_vec4 tint, float opacity) {
    float kept = 1 - tint.w;
    return (tl_color){color.r * kept + tint.x, color.g * kept + tint.y, color.b * kept + tint.z,
                      color.a * opacity};
}
