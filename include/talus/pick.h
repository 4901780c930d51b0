/// Picking: what is under a pixel.
///
///     tl_drawable hovered = tl_pick(scene, tl_input_cursor(input), NULL);
///
/// The first call builds an index. Later ones cost about the logarithm of the number of drawables, a little
/// for each that has changed, and a projection of those whose box holds the pixel.
#pragma once

#include <talus/scene.h>

TL_BEGIN_DECLS

/// Options for `tl_pick`.
typedef struct {
    float slop; ///< What lies within this many pixels counts too, so that a thin line is easy to hit.
    bool whole; ///< Give a part's owner, and not the part.
} tl_pick_desc;

/// The topmost drawable at a point of the frame, in pixels from its top left, or zero. With depth the nearest
/// wins. Where parts have been made there, it is the smallest of them.
///
/// Fills, strokes, letters and triangles count by their outlines, dashes as if solid, and images and views as
/// rectangles. What is hidden, fully faded, clipped away or serving as a clip does not count. Places, order
/// and the camera are as last drawn; a drawable that was edited since may count by its new shape.
TL_API tl_drawable tl_pick(tl_scene *scene, tl_vec2 pixel, const tl_pick_desc *desc);

TL_END_DECLS
