/// Parts: a drawable for a piece of another, such as a word of a text or a term of a formula.
///
///     tl_color_to(scene, tl_part(scene, formula, "x - 1"), TL_YELLOW, TL_AT(2));
///
/// A part is a child of its owner, with its origin at the centre of its own box. It is measured, moved,
/// faded and animated like any drawable, and the rest of the owner stays where it is. Parts may overlap, and
/// may have parts. A part follows its name through the owner's edits, and is empty while that is not found.
///
/// A part keeps its parent, and its layer counts among its owner's pieces alone. Removing it gives the piece
/// back to the owner as it was. Asking for a part again gives the same drawable. Numbers count from 0, and
/// each call gives zero on failure, with an error that says what there is.
#pragma once

#include <talus/scene.h>

TL_BEGIN_DECLS

/// All that has this name, or else every occurrence of these whole words or tokens of the source.
TL_API tl_drawable tl_part(tl_scene *scene, tl_drawable drawable, const char *name);

/// One of those occurrences.
TL_API tl_drawable tl_part_nth(tl_scene *scene, tl_drawable drawable, const char *name, size_t occurrence);

/// One letter, word or other unit, in reading order.
TL_API tl_drawable tl_part_at(tl_scene *scene, tl_drawable drawable, tl_unit unit, size_t index);

/// One cell of a matrix or a table.
TL_API tl_drawable tl_part_cell(tl_scene *scene, tl_drawable drawable, size_t row, size_t column);

/// The cells of one column of a matrix or a table, as one part.
TL_API tl_drawable tl_part_column(tl_scene *scene, tl_drawable drawable, size_t column);

/// How many of a unit the drawable has.
TL_API size_t tl_part_count(tl_scene *scene, tl_drawable drawable, tl_unit unit);

TL_END_DECLS
