/// Booleans: the union, intersection or difference of two paths, or of two drawables.
///
///     tl_drawable moon = tl_scene_add_combined(scene, disc, TL_COMBINE_DIFFERENCE, bite, NULL);
///
/// A result is closed contours that do not cross. They run counter-clockwise, and clockwise around holes, so
/// either fill rule shows the same. Curves stay curves, and are cut within 1/20,000 of the smaller operand's
/// size of where they truly meet, or within a few millionths of the largest coordinate if that is more. Edges
/// that only rounding keeps apart count as one. All is seen from above: z is ignored, and is 0 in the result.
#pragma once

#include <talus/scene.h>

TL_BEGIN_DECLS

/// What to keep of two regions.
typedef enum {
    TL_COMBINE_UNION,        ///< What is in either.
    TL_COMBINE_INTERSECTION, ///< What is in both.
    TL_COMBINE_DIFFERENCE,   ///< What is in the first, and not in the second.
    TL_COMBINE_EXCLUSIVE_OR, ///< What is in one of them alone.
} tl_combine_op;

/// Options for `tl_path_combine`.
typedef struct {
    tl_fill_rule first_rule, second_rule; ///< What counts as the inside of each path.
} tl_combine_desc;

/// Replaces `result`, which may be one of the two paths, with their combination. Open contours count as
/// closed. A union with an empty path undoes a path's own overlaps. On failure `result` is as it was.
TL_API bool tl_path_combine(tl_path *result, const tl_path *first, tl_combine_op operation,
                            const tl_path *second, const tl_combine_desc *desc);

/// Replaces `outline` with that of a drawable and its descendants, in the scene's space, as they are now,
/// hidden or not. It goes around their fills, closed strokes, letters, images and triangles. Strokes add no
/// width, and `tl_set_clip` takes nothing away. On failure `outline` is as it was.
TL_API bool tl_get_outline(tl_scene *scene, tl_drawable drawable, tl_path *outline);

/// Adds a `tl_shape` that combines the present outlines of two drawables, which stay as they are. A NULL
/// style is a white fill. Zero on failure.
TL_API tl_drawable tl_scene_add_combined(tl_scene *scene, tl_drawable first, tl_combine_op operation,
                                         tl_drawable second, const tl_style *style);

TL_END_DECLS
