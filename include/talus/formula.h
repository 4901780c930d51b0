/// LaTeX mathematics, with no TeX installed: `tl_scene_add(scene, tl_math, .tex = "\\frac{a}{b}")`. It is
/// laid out by TeX's rules, fast enough to change on every frame. docs/maths.md lists what it understands. A
/// program that links Talus statically holds the default maths font only if it draws a formula.
#pragma once

#include <talus/text.h>

TL_BEGIN_DECLS

/// A formula. Its box is TeX's: as wide as its symbols and spaces, and as tall as they reach. Bad source is
/// an error that gives the place and the likely mend. Nothing is drawn until its font is ready.
typedef struct {
    /// UTF-8, of at most 100,000 bytes; copied. It may have `$...$` or `\[...\]` around it. It nests at most
    /// 100 deep, and its macros expand to at most 200,000 tokens.
    const char *tex;
    float size;     ///< The font's em, in scene units. Zero is 0.4.
    tl_color color; ///< Left out, it is white. Colours that the source names take its alpha.
    tl_font font;   ///< One with an OpenType MATH table. Left out, it is Latin Modern Math.
    /// The point of the box that lies at the origin: {-1, -1} is the bottom left corner, zero the centre and
    /// {1, 1} the top right.
    tl_vec2 anchor;
    /// Text style, as between `$` in a paragraph, with small fractions and operators. The default is display
    /// style, whatever is around the source.
    bool in_line;
    bool face_camera; ///< Stand upright and face on from any view. It is projected again as the view turns.
} tl_math;
TL_API TL_DECLARE_DRAWABLE(tl_math);

TL_END_DECLS
