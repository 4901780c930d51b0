/// Text and fonts: `tl_scene_add(scene, tl_text, .text = "Hello")`. Text is shaped by HarfBuzz, with kerning,
/// ligatures and mixed directions, and drawn from outlines, so it is sharp at any scale. A program that
/// links Talus statically and draws no text or axes holds neither HarfBuzz nor the default font.
///
///     tl_span spans[] = {{.words = "square", .color = tl_rgb(0xF4D345), .typeface = TL_BOLD}};
///     tl_scene_add(scene, tl_text, .text = "Complete the square.", .width = 3, .spans = TL_SLICE(spans));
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

/// A font that comes with Talus. A static program holds only those that it names.
typedef struct tl_typeface tl_typeface;

/// The typefaces, each a `const tl_typeface *`: `.typeface = TL_BOLD`. The regular one is the default font.
#define TL_REGULAR tl_typeface_regular()
#define TL_BOLD tl_typeface_bold()
#define TL_ITALIC tl_typeface_italic()
#define TL_BOLD_ITALIC tl_typeface_bold_italic()
#define TL_MONOSPACE tl_typeface_monospace()

/// The same as plain functions. What they return lives for ever.
TL_API const tl_typeface *tl_typeface_regular(void);
TL_API const tl_typeface *tl_typeface_bold(void);
TL_API const tl_typeface *tl_typeface_italic(void);
TL_API const tl_typeface *tl_typeface_bold_italic(void);
TL_API const tl_typeface *tl_typeface_monospace(void);

/// A piece of a text that looks different. Give `words`, or `start` and `end`. What is left out stays as the
/// text and the earlier spans have it.
typedef struct {
    const char *words; ///< Wherever these stand whole, if anywhere: "x" is not in "exp". Copied.
    size_t start, end; ///< The bytes from `start` up to `end`, counted from 0.
    tl_color color;
    float size; ///< Its em, in scene units.
    bool underline;
    const tl_typeface *typeface; ///< This and `font` together replace those of earlier spans.
    tl_font font;                ///< Comes before `typeface`, and both before the text's own fonts.
} tl_span;

/// How lines of unequal length line up.
typedef enum { TL_ALIGN_CENTER, TL_ALIGN_LEFT, TL_ALIGN_RIGHT } tl_align;
TL_TYPE(tl_align, TL_ENUM(tl_align, TL_ALIGN_CENTER, TL_ALIGN_LEFT, TL_ALIGN_RIGHT));

/// One or more lines of text. Its box is as wide as its longest line, and reaches from the first line's
/// ascent to the last one's descent. Nothing is drawn until its fonts are ready.
typedef struct {
    const char *text; ///< UTF-8, of at most 100,000 bytes; copied. LF, CRLF or CR ends a line.
    float size;       ///< The font's em, in scene units. Zero is 0.4.
    tl_color color;   ///< Left out, it is white.
    /// Each character comes from the first of these that has it, else from `typeface` or the default font.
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
    /// Lines wrap to stay within this, by Unicode's rules; a longer word is broken. Zero does not wrap.
    float width;
    /// A slice of rising `float`s, copied: how far from a line's start its tabs lead. The last interval
    /// repeats. Left out, a tab is spaces up to the next fourth character.
    tl_slice tab_stops;
    const tl_typeface *typeface; ///< Such as TL_BOLD.
    tl_slice spans;              ///< A slice of `tl_span`; copied. A line is as tall as its tallest span.
} tl_text;
TL_API TL_DECLARE_DRAWABLE(tl_text);

TL_END_DECLS
