#include <talus/color.h>

#include <float.h>
#include <math.h>

tl_color tl_rgb(uint32_t hex) { return (tl_color)TL_RGB(hex); }

tl_color tl_rgba(uint32_t hex, float alpha) {
    tl_color color = TL_RGB(hex);
    color.a = alpha;
    if (hex == 0 && alpha == 0) color.b = FLT_MIN; // all zeros would count as left out
    return color;
}

static float linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

tl_vec4 tl_color_linear(tl_color color) {
    return (tl_vec4){linear(color.r), linear(color.g), linear(color.b), color.a};
}
