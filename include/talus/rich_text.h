/// Text with markup and mathematics in it. A program that uses it holds every typeface, and the maths font.
///
///     tl_scene_add(scene, tl_rich_text, .text = "The <b>square</b> of $x + 1$", .width = 4);
///
/// | markup | gives |
/// | --- | --- |
/// | `<b>`, `<i>`, `<tt>`, `<u>` | bold, italic, monospaced or underlined text, up to `</b>` and so on |
/// | `<color=#rrggbb>` | a colour; `#rrggbbaa` has an alpha |
/// | `<size=1.5>` | text that many times as large as what is around it |
/// | `<font=serif>` | the font asset of that name |
/// | `$x^2$` | a `tl_math` on the baseline, which wraps as a word |
/// | `\<`, `\>`, `\$`, `\\` | the character itself |
///
/// Tags nest up to 32 deep. A `<` that starts no tag, as in `a < b`, is plain.
#pragma once

#include <talus/text.h>

TL_BEGIN_DECLS

/// A `tl_text` whose `text` is markup. Its `spans` come after the tags, and their bytes count the markup too.
typedef tl_text tl_rich_text;
TL_API TL_DECLARE_DRAWABLE(tl_rich_text);

TL_END_DECLS
