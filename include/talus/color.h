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

/// A palette that reads well on black. Each is a value, so a static constant needs `TL_RGB` instead.
#define TL_WHITE (TL__MAKE(tl_color) TL_RGB(0xFFFFFF))
#define TL_GRAY (TL__MAKE(tl_color) TL_RGB(0x8A8F98))
#define TL_BLACK (TL__MAKE(tl_color) TL_RGB(0x000000))
#define TL_RED (TL__MAKE(tl_color) TL_RGB(0xF2615C))
#define TL_ORANGE (TL__MAKE(tl_color) TL_RGB(0xF7953D))
#define TL_YELLOW (TL__MAKE(tl_color) TL_RGB(0xFAD94B))
#define TL_GREEN (TL__MAKE(tl_color) TL_RGB(0x7CC96B))
#define TL_TEAL (TL__MAKE(tl_color) TL_RGB(0x4FD1B9))
#define TL_BLUE (TL__MAKE(tl_color) TL_RGB(0x55B5EB))
#define TL_PURPLE (TL__MAKE(tl_color) TL_RGB(0xA585E0))
#define TL_PINK (TL__MAKE(tl_color) TL_RGB(0xEC84BE))
/// Draws nothing, and unlike all zeros does not count as left out.
#define TL_CLEAR (TL__MAKE(tl_color){1, 1, 1, 0})

/// The opaque colour 0xRRGGBB.
TL_API tl_color tl_rgb(uint32_t hex);
/// The colour 0xRRGGBB with an alpha from 0 to 1. It is never all zeros, which in a descriptor means
/// "left out", so `tl_rgba(0x000000, 0)` is clear.
TL_API tl_color tl_rgba(uint32_t hex, float alpha);
/// The linear values that a shader should be given. Alpha stays straight.
TL_API tl_vec4 tl_color_linear(tl_color color);

TL_END_DECLS
