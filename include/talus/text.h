/// Text and fonts: `tl_scene_add(scene, tl_text, .text = "Hello")`. Text is shaped by HarfBuzz, with kerning,
/// ligatures and mixed directions, and drawn from outlines, so it is sharp at any scale. A program that
/// links Talus statically and draws no text or axes holds neither HarfBuzz nor the default font.
#pragma once

#include <talus/assets.h>
#include <talus/kind.h>

TL_BEGIN_DECLS

/// A font. The operations in assets.h apply, and text follows a font that is edited or reloaded.
typedef struct tl_font {
    tl_asset asset;
} tl_font;

/// Give `path` or `data`.
typedef struct {
    const char *path; ///< A TrueType or OpenType file (.ttf, .otf, .ttc) of at most 256 MiB.
    tl_bytes data;    ///< Such a file's contents.
    uint32_t index;   ///< Which font of a collection.
} tl_font_desc;

/// What `tl_asset_value` gives for a font. Lengths are fractions of a text's `size`.
typedef struct {
    float ascent, descent; ///< How far a line reaches above and below its baseline; both positive.
    float line_height;     ///< From one baseline to the next.
} tl_font_info;

TL__ASSET_PARTS(tl_font, tl_font_desc, tl_font_info);

/// Adds a pending font. The name is NULL, or unique among fonts.
TL_API tl_font tl_font_add(tl_assets *assets, const char *name, const tl_font_desc *desc);

/// How lines of unequal length line up.
typedef enum { TL_ALIGN_CENTER, TL_ALIGN_LEFT, TL_ALIGN_RIGHT } tl_align;
TL_TYPE(tl_align, TL_ENUM(tl_align, TL_ALIGN_CENTER, TL_ALIGN_LEFT, TL_ALIGN_RIGHT));

/// One or more lines of text. Its box is as wide as its longest line, and reaches from the first line's
/// ascent to the last one's descent. Nothing is drawn until its fonts are ready.
typedef struct {
    const char *text; ///< UTF-8, of at most 100,000 bytes; copied. LF, CRLF or CR ends a line.
    float size;       ///< The font's em, in scene units. Zero is 0.4.
    tl_color color;   ///< Left out, it is white.
    /// Each character comes from the first of these that has it, and else from the default font.
    tl_font fonts[4];
    tl_align align;
    float line_spacing; ///< Multiplies the first font's line height. Zero is 1.
    /// The point of the box, with its background, that lies at the origin: {-1, -1} is the bottom left
    /// corner, zero the centre and {1, 1} the top right.
    tl_vec2 anchor;
    tl_color background; ///< A rectangle behind the text. Left out, there is none.
    float padding;       ///< How far the background reaches past the box. Zero is 0.3 of `size`.
    float radius;        ///< Rounds the background's corners.
    bool face_camera; ///< Stand upright and face on from any view. It is projected again as the view turns.
} tl_text;
TL_API TL_DECLARE_DRAWABLE(tl_text);

TL_END_DECLS
