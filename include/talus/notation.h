/// How the labels of axes, diagrams and charts are written: `.notation = TL_TEX`. Left out, they are plain
/// text. A static program holds the maths font only if it names a notation or draws a formula.
#pragma once

#include <talus/base.h>

TL_BEGIN_DECLS

/// A way of writing labels.
typedef struct tl_notation tl_notation;

/// Each label is a formula, as for `tl_math`.
#define TL_TEX tl_notation_tex()
/// Each label is text with tags, and with formulas between `$`, as for `tl_rich_text`.
#define TL_MARKUP tl_notation_markup()

/// The same as plain functions. What they return lives for ever.
TL_API const tl_notation *tl_notation_tex(void);
TL_API const tl_notation *tl_notation_markup(void);

TL_END_DECLS
