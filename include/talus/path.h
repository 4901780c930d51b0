/// Paths: outlines made of lines and Bézier curves, built from calls or from SVG path data. A
/// `tl_shape` draws one, and so does `tl_emit_path` in a kind of your own. Coordinates are scene
/// units with y up, and angles are radians, counter-clockwise from the x axis.
///
/// The building calls need no checks. A coordinate that is not finite, or a lack of memory, spoils
/// the path until it is cleared, and drawing it gives an error that names the drawable and the
/// cause. Every call accepts NULL, which counts as a spoiled path.
#pragma once

#include <talus/base.h>
#include <talus/vector.h>

TL_BEGIN_DECLS

/// A list of contours, each open or closed. It belongs to no app; whatever draws it copies it.
typedef struct tl_path tl_path;

/// An empty path, which lives until `tl_path_free`. NULL if memory runs out.
TL_API tl_path *tl_path_new(void);

/// Frees a path.
TL_API void tl_path_free(tl_path *path);

/// Empties a path, spoiled or not, and keeps its memory for the next use.
TL_API void tl_path_clear(tl_path *path);

/// Starts a new contour at a point.
TL_API void tl_path_move_to(tl_path *path, tl_vec2 to);

/// Adds a straight line. On an empty path it only starts a contour at `to`.
TL_API void tl_path_line_to(tl_path *path, tl_vec2 to);

/// Adds a quadratic Bézier curve. On an empty path the curve starts at `control`.
TL_API void tl_path_quad_to(tl_path *path, tl_vec2 control, tl_vec2 to);

/// Adds a cubic Bézier curve. On an empty path the curve starts at `first`.
TL_API void tl_path_cubic_to(tl_path *path, tl_vec2 first, tl_vec2 second, tl_vec2 to);

/// `tl_path_move_to`, for a path in space. A contour to be filled must lie in one plane.
TL_API void tl_path_move_to_3d(tl_path *path, tl_vec3 to);

/// `tl_path_line_to`, in space.
TL_API void tl_path_line_to_3d(tl_path *path, tl_vec3 to);

/// `tl_path_cubic_to`, in space.
TL_API void tl_path_cubic_to_3d(tl_path *path, tl_vec3 first, tl_vec3 second, tl_vec3 to);

/// Adds part of a circle, from the angle `start` through `sweep`: clockwise if that is negative,
/// and at most one turn. A line joins an open contour to the arc; otherwise it starts a contour.
TL_API void tl_path_arc(tl_path *path, tl_vec2 center, float radius, float start, float sweep);

/// Closes the contour with a line to its start, which is where the next line or curve begins.
TL_API void tl_path_close(tl_path *path);

/// Adds the contours of SVG path data, the `d` attribute of a `<path>`, with any of its commands.
/// SVG's y points down, so it is negated and the figure stands as it does in a browser. Numbers
/// read the same in every locale. Malformed data adds nothing and gives false, with its byte offset
/// in the error.
TL_API bool tl_path_add_svg(tl_path *path, const char *data);

TL_END_DECLS
