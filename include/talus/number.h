/// A number to show, and to count up or down.
///
///     tl_drawable total = tl_scene_add(scene, tl_number, .decimals = 2, .thousands = ",", .digits = 4);
///     tl_tween(scene, total, tl_number, value, 1250, (tl_when){.duration = 2});
#pragma once

#include <talus/text.h>

TL_BEGIN_DECLS

/// A value as text, the same in every locale. Its digits are all of one width in any font, so it keeps its
/// width while their count stays the same; `digits` keeps it still beyond that. The minus is a true one, and
/// what rounds to zero has none. The strings are copied, and the fields that `tl_text` has too mean the same
/// here.
typedef struct {
    double value;          ///< Finite. A half is rounded away from zero.
    int decimals;          ///< How many digits follow the point, from 0 to 15.
    int digits;            ///< Keeps room for a sign and this many digits before the point, up to 64.
    bool plus;             ///< A number that is not negative shows a "+".
    const char *thousands; ///< Goes between groups of three digits, such as ",". Left out, nothing does.
    const char *point;     ///< Left out, it is ".".
    const char *prefix, *suffix;
    float size;
    tl_color color;
    tl_font font;
    const tl_typeface *typeface;
    tl_vec2 anchor; ///< An x of 1 holds the point still however many digits come, and -1 the prefix.
    bool face_camera;
} tl_number;
TL_API TL_DECLARE_DRAWABLE(tl_number);

TL_END_DECLS
