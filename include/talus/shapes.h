/// The built-in kinds for shapes, lines and images: `tl_scene_add(scene, tl_circle, .radius = 1)`.
///
/// Lengths are scene units in the drawable's own space, and a kind with no points of its own is centred on
/// its origin. `fill`, `stroke` and `rule` are those of `tl_style`: one left out is not drawn, and with both
/// left out the drawable is white. Points, paths and strings are copied.
#pragma once

#include <talus/kind.h>

TL_BEGIN_DECLS

/// A circle.
typedef struct {
    float radius;
    tl_color fill;
    tl_stroke stroke;
} tl_circle;
TL_API TL_DECLARE_DRAWABLE(tl_circle);

/// An ellipse.
typedef struct {
    float width, height;
    tl_color fill;
    tl_stroke stroke;
} tl_ellipse;
TL_API TL_DECLARE_DRAWABLE(tl_ellipse);

/// Part of a circle around the origin.
typedef struct {
    float radius;
    float start; ///< Radians, counter-clockwise from the x axis.
    float sweep; ///< Radians from there, clockwise if negative. At most one turn is drawn.
    bool sector; ///< Close it through the centre, like a slice of pie.
    tl_color fill;
    tl_stroke stroke;
} tl_arc;
TL_API TL_DECLARE_DRAWABLE(tl_arc);

/// A rectangle.
typedef struct {
    float width, height;
    float radius; ///< Rounds the corners, as far as they can be.
    tl_color fill;
    tl_stroke stroke;
} tl_rect;
TL_API TL_DECLARE_DRAWABLE(tl_rect);

/// A closed figure of straight sides, which may be concave or cross itself.
typedef struct {
    tl_slice points; ///< Of `tl_vec2` or `tl_vec3`.
    tl_color fill;
    tl_stroke stroke;
    tl_fill_rule rule;
} tl_polygon;
TL_API TL_DECLARE_DRAWABLE(tl_polygon);

/// A Bézier path. Give `path`, `svg`, or both to draw one after the other.
typedef struct {
    const tl_path *path;
    const char *svg; ///< Path data, as `tl_path_add_svg` reads it.
    float size;      ///< If given, the figure is centred and scaled so that its longer side has this length.
    tl_color fill;
    tl_stroke stroke; ///< `size` does not scale it.
    tl_fill_rule rule;
} tl_shape;
TL_API TL_DECLARE_DRAWABLE(tl_shape);

/// A straight line.
typedef struct {
    tl_vec3 from, to;
    tl_stroke stroke;
} tl_line;
TL_API TL_DECLARE_DRAWABLE(tl_line);

/// Straight lines through points.
typedef struct {
    tl_slice points; ///< Of `tl_vec2` or `tl_vec3`.
    tl_stroke stroke;
} tl_polyline;
TL_API TL_DECLARE_DRAWABLE(tl_polyline);

/// A line with a head, whose tip is at `to`. The head is a cone, unless the arrow lies flat and is seen face
/// on.
typedef struct {
    tl_vec3 from, to;
    tl_stroke stroke;
    float head;     ///< The head's length. Zero is 6 stroke widths. It shrinks to fit a short arrow.
    bool both_ends; ///< Put a head at `from` too.
    float bend;     ///< Makes it an arc, which turns left through this angle: less than a whole turn.
} tl_arrow;
TL_API TL_DECLARE_DRAWABLE(tl_arrow);

/// A 2D texture, top row up. Nothing is drawn until it is ready.
typedef struct {
    tl_texture texture;
    float width, height; ///< One left out keeps the picture's proportions. With both left out, it is 1 high.
    tl_color tint;       ///< Multiplies the colours. Left out, it is white.
    bool pixelated;      ///< Enlarged, its texels stay squares, as pixel art wants.
    /// The part to show, such as one frame of a sprite sheet, in texels from the top left. A zero width or
    /// height reaches to the edge.
    struct {
        uint32_t x, y, width, height;
    } crop;
} tl_image;
TL_API TL_DECLARE_DRAWABLE(tl_image);

/// Any triangle mesh, as `tl_emit_mesh_with` draws it.
typedef struct {
    tl_slice vertices;  ///< Of `tl_scene_vertex`.
    tl_slice indices;   ///< Of `uint16_t` or `uint32_t`. Left out, each three vertices make a triangle.
    tl_texture texture; ///< Optional.
    bool lit;           ///< By the scene's light, on whichever side is seen.
    tl_slice normals;   ///< For `lit`: a `tl_vec3` for each vertex. Left out, each triangle is shaded flat.
    bool pixelated;     ///< Enlarged, its texels stay squares.
} tl_triangles;
TL_API TL_DECLARE_DRAWABLE(tl_triangles);

TL_END_DECLS
