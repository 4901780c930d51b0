/// Colours as people type them: sRGB, with straight alpha.
#pragma once

#include <talus/base.h>
#include <talus/vector.h>

TL_BEGIN_DECLS

/// Each channel runs from 0 to 1. Zero is transparent black.
typedef struct tl_color {
    float r, g, b, a;
} tl_color;

#define TL__CHANNEL(hex, shift) ((float)((hex) >> (shift)&0xFF) / 255.0f)

/// An initialiser for constants: `static const tl_color SKY = TL_RGB(0x58C4DD);`
#define TL_RGB(hex) \
    { TL__CHANNEL(hex, 16), TL__CHANNEL(hex, 8), TL__CHANNEL(hex, 0), 1.0f }

/// The opaque colour 0xRRGGBB.
TL_API tl_color tl_rgb(uint32_t hex);
/// The colour 0xRRGGBB with an alpha from 0 to 1. It is never all zeros, which in a descriptor means
/// "left out", so `tl_rgba(0x000000, 0)` is clear.
TL_API tl_color tl_rgba(uint32_t hex, float alpha);
/// The linear values that a shader should be given. Alpha stays straight.
TL_API tl_vec4 tl_color_linear(tl_color color);

TL_END_DECLS
