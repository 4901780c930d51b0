/// Listings, with line numbers and syntax colours.
///
///     tl_scene_add(scene, tl_code, .code = "def twice(x):\n    return 2 * x",
///                  .language = TL_LANGUAGE_PYTHON);
#pragma once

#include <talus/text.h>

TL_BEGIN_DECLS

/// Whose syntax to colour. For any other, give spans.
typedef enum { TL_LANGUAGE_NONE, TL_LANGUAGE_C, TL_LANGUAGE_PYTHON } tl_language;
TL_TYPE(tl_language, TL_ENUM(tl_language, TL_LANGUAGE_NONE, TL_LANGUAGE_C, TL_LANGUAGE_PYTHON));

/// A listing's colours. Each that is left out has a default that suits a dark background.
typedef struct {
    tl_color plain;
    tl_color keyword;
    tl_color type;     ///< The built-in ones, a C name that ends in `_t`, and what `struct` or `class` names.
    tl_color function; ///< A name before a `(`.
    tl_color number;   ///< And constants such as `NULL` and `True`.
    tl_color string;
    tl_color comment;
    tl_color directive; ///< `#include`, or a decorator.
    tl_color line_number;
} tl_code_theme;
// clang-format off
TL_TYPE(tl_code_theme, TL_FIELDS(tl_code_theme,
    zero_is(plain, 0.90f, 0.91f, 0.93f, 1),   zero_is(keyword, 0.80f, 0.58f, 0.96f, 1),
    zero_is(type, 0.36f, 0.82f, 0.76f, 1),    zero_is(function, 0.44f, 0.72f, 0.98f, 1),
    zero_is(number, 0.98f, 0.68f, 0.42f, 1),  zero_is(string, 0.62f, 0.84f, 0.48f, 1),
    zero_is(comment, 0.53f, 0.58f, 0.64f, 1), zero_is(directive, 0.96f, 0.52f, 0.58f, 1),
    zero_is(line_number, 0.42f, 0.45f, 0.50f, 1)));
// clang-format on

/// Source code, monospaced and without ligatures. A tab is spaces up to the next fourth column. The fields
/// that `tl_text` has too mean the same here.
typedef struct {
    const char *code; ///< UTF-8, of at most 100,000 bytes; copied. LF, CRLF or CR ends a line.
    tl_language language;
    float size;          ///< Zero is 0.3.
    uint32_t first_line; ///< The number beside the first line. Zero is 1.
    bool no_numbers;
    tl_code_theme theme;
    tl_slice spans; ///< These win over the language's colours.
    tl_font font;   ///< Comes before TL_MONOSPACE.
    float line_spacing;
    tl_vec2 anchor;
    tl_color background;
    float padding; ///< Zero is `size`.
    float radius;
} tl_code;
TL_API TL_DECLARE_DRAWABLE(tl_code);

TL_END_DECLS
