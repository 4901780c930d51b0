/// Layout: putting drawables beside each other and at the frame's edges, with no coordinates.
///
///     tl_place(scene, title, .side = TL_SIDE_ABOVE);
///     tl_place(scene, label, .beside = dot, .side = TL_SIDE_BELOW, .keep = true);
///
/// Drawables are measured with their descendants, by the room that they take: a text by its lines, and a
/// shape by its ink.
#pragma once

#include <talus/timeline.h>

TL_BEGIN_DECLS

/// What two drawables have in line.
typedef enum {
    TL_LINE_UP_CENTERS,
    TL_LINE_UP_LEFTS,
    TL_LINE_UP_RIGHTS,
    TL_LINE_UP_TOPS,
    TL_LINE_UP_BOTTOMS,
    TL_LINE_UP_BASELINES
} tl_line_up;

/// For a gap of zero, since 0 means the default.
#define TL_NO_GAP 1e-30f

/// Where a drawable is to be.
typedef struct {
    tl_drawable beside; ///< Left out, it goes inside the frame, as the camera sees that.
    tl_side side;
    tl_line_up align; ///< Along that side.
    float gap;        ///< Zero is 0.25.
    bool inside;      ///< Within `beside`, at that edge or corner.
    bool keep;        ///< It stays there as either changes, until its position is next animated.
    tl_vec3 offset;   ///< Moves it on from there.
    tl_drawable by;   ///< A descendant or a part, which is to lie there. Left out, it is the whole.
    /// A time on the timeline, for which both are measured. If the drawable has moved by then, it jumps there
    /// then. Left out, they are measured as they are now.
    double at;
} tl_place_desc;

/// Sets a drawable's position; the rest are fields of tl_place_desc.
#define tl_place(scene, drawable, ...) tl_place_of(scene, drawable, TL__NEW(tl_place_desc, __VA_ARGS__))

/// `tl_place` as a plain function.
TL_API bool tl_place_of(tl_scene *scene, tl_drawable drawable, const tl_place_desc *place);

/// Moves to a place, also one that is moving itself. Its `at` is not used.
TL_API double tl_move_beside(tl_scene *scene, tl_drawable drawable, const tl_place_desc *place, tl_when when);

/// How children are arranged. Each column is as wide as its widest, and each row as tall as its tallest.
typedef struct {
    size_t columns;   ///< Zero is all in one row, and 1 is a column.
    float gap;        ///< Zero is 0.25.
    float row_gap;    ///< Zero is `gap`.
    tl_line_up align; ///< Within each column, or each row.
} tl_arrange_desc;

/// Sets the positions of a group's children, in reading order and centred on its origin; the rest are fields
/// of tl_arrange_desc: `tl_arrange(scene, group, .columns = 1)`.
#define tl_arrange(scene, group, ...) tl_arrange_of(scene, group, TL__NEW(tl_arrange_desc, __VA_ARGS__))

/// `tl_arrange` as a plain function.
TL_API bool tl_arrange_of(tl_scene *scene, tl_drawable group, const tl_arrange_desc *desc);

/// Scales a drawable evenly about its centre, up or down, until it just fits a size in the scene. A width or
/// a height of zero sets no limit.
TL_API bool tl_fit(tl_scene *scene, tl_drawable drawable, float width, float height);

/// `tl_get_bounds`, as things stand at a time on the timeline.
TL_API tl_bounds tl_get_bounds_at(tl_scene *scene, tl_drawable drawable, double time);

/// A rectangle around another drawable's ink, wherever that goes. With no colours it is a yellow outline.
typedef struct {
    tl_drawable around;
    float gap;    ///< Zero is 0.1.
    float radius; ///< Rounds the corners.
    tl_color fill;
    tl_stroke stroke;
} tl_surround;
TL_API TL_DECLARE_DRAWABLE(tl_surround);

TL_END_DECLS
