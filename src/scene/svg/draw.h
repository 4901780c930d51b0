// Walks a document, and turns what is drawn into a picture's commands.
#pragma once

#include "scene/svg/style.h"

// The box of what is drawn within an element, in that element's space.
typedef struct tli_svg_extent {
    struct tli_svg_extent *outer;
    tli_svg_matrix from_picture;
    tl_bounds bounds;
} tli_svg_extent;

// What an element passes on to its children.
typedef struct {
    tli_svg_style style;
    tli_svg_matrix space;         // to the picture's
    tli_svg_point viewport;       // what percentages are of
    const tli_svg_style *context; // of the shape that has the marker, or of the <use>; or NULL
    size_t depth;
} tli_svg_frame;

typedef struct {
    tli_svg_document *document;
    tli_svg_picture *picture;
    tli_svg_units units;
    tli_svg_extent *extents; // that are being measured, innermost first
    tl_bounds ink;           // since the innermost clip began, in the picture's space
} tli_svg_painter;

// What a percentage is of.
typedef enum { TLI_SVG_ACROSS, TLI_SVG_DOWN, TLI_SVG_DIAGONAL } tli_svg_way;

// ---- draw.c ----

// False if the element is not drawn. Otherwise `frame` is its own, with its transform applied.
bool tli_svg_enter(tli_svg_painter *painter, const tli_svg_element *element, const tli_svg_frame *outer,
                   tli_svg_frame *frame);
void tli_svg_draw_children(tli_svg_painter *painter, tli_svg_element *element, const tli_svg_frame *frame);

// The style of an element that is used from elsewhere, by its own ancestors.
tli_svg_style tli_svg_style_in_place(const tli_svg_painter *painter, const tli_svg_element *element);

double tli_svg_measure(const tli_svg_frame *frame, tli_svg_length length, tli_svg_way way);
// An attribute as a length, or `otherwise`.
double tli_svg_get_length(const tli_svg_painter *painter, const tli_svg_element *element,
                          const tli_svg_frame *frame, const char *name, tli_svg_way way, double otherwise);

// ---- picture.c ----

// It takes the command's path. Gives its place plus one, or zero on failure.
size_t tli_svg_add(tli_svg_painter *painter, tli_svg_command command);
// Gives where it starts in `strings`.
size_t tli_svg_add_string(tli_svg_painter *painter, const char *text, size_t size);

// Carries a path by a matrix, and empties it if that throws it out of reach.
void tli_svg_carry(tl_path *path, tli_svg_matrix matrix);
// Notes a path in the picture's space, which its stroke widens by `reach`.
void tli_svg_note_ink(tli_svg_painter *painter, const tl_path *path, float reach);

// A clip whose outline is known only once its contents are drawn.
typedef struct {
    size_t command;
    tl_bounds ink_before;
} tli_svg_open_clip;

tli_svg_open_clip tli_svg_begin_clip(tli_svg_painter *painter);
// It takes the outline, which is in the picture's space. NULL is no clip after all.
void tli_svg_end_clip(tli_svg_painter *painter, tli_svg_open_clip clip, tl_path *outline, tl_fill_rule rule);
// The same for a box in some space.
void tli_svg_end_box_clip(tli_svg_painter *painter, tli_svg_open_clip clip, tli_svg_box box,
                          tli_svg_matrix space);

// ---- shapes.c ----

// In the element's own space, with y down.
typedef struct {
    tl_path path;
    tli_svg_vertices vertices; // where markers go; if empty, at every step
    bool is_box;               // a rectangle or a circle, as these two say
    tli_svg_box box;
    double radius;
} tli_svg_shape;

void tli_svg_read_shape(tli_svg_painter *painter, const tli_svg_element *element, const tli_svg_frame *frame,
                        tli_svg_shape *shape);
void tli_svg_shape_release(tli_svg_shape *shape);
void tli_svg_add_box(tl_path *path, tli_svg_box box);

// ---- paint.c ----

// Replaces context-fill and context-stroke in a frame's style with the paints that they stand for.
void tli_svg_resolve_context(tli_svg_frame *frame);

// A command with the frame's fill or stroke, or both, for what has this box. It has no path or action yet.
tli_svg_command tli_svg_paint_of(tli_svg_painter *painter, const tli_svg_frame *frame, tli_svg_box box,
                                 bool fills, bool strokes);
void tli_svg_draw_shape(tli_svg_painter *painter, const tli_svg_element *element, const tli_svg_frame *frame);

static inline bool tli_svg_paints(const tli_svg_command *command) {
    return command->style.fill.a > 0 || command->style.stroke.width > 0;
}

// ---- gradients.c ----

// Sets a colour, and the gradient's place plus one unless that colour is all. False if the paint's fallback
// counts.
bool tli_svg_use_gradient(tli_svg_painter *painter, tli_svg_element *element, const tli_svg_frame *frame,
                          tli_svg_box box, tl_color *color, uint32_t *gradient);

// ---- dashes.c ----

// Gives the stroke its dashes if it can draw them. Otherwise it cuts the path, in the element's space, into
// them. Their lengths count in `unit`s.
void tli_svg_dash(tli_svg_painter *painter, const tli_svg_frame *frame, double unit, double scale,
                  tl_stroke *stroke, tl_path *path);

// ---- clips.c, markers.c and text.c ----

// Replaces `outline` with that of a <clipPath>, for what has this box in the frame's space.
void tli_svg_clip_outline(tli_svg_painter *painter, tli_svg_element *clip, const tli_svg_frame *frame,
                          tl_bounds box, tl_path *outline, tl_fill_rule *rule);
void tli_svg_draw_markers(tli_svg_painter *painter, const tli_svg_shape *shape, const tli_svg_frame *frame);
void tli_svg_draw_text(tli_svg_painter *painter, const tli_svg_element *element, const tli_svg_frame *frame);

static inline tli_svg_box tli_svg_box_of(tl_bounds bounds) {
    if (tli_bounds_empty(&bounds)) return (tli_svg_box){0};
    return (tli_svg_box){bounds.min.x, bounds.min.y, (double)bounds.max.x - bounds.min.x,
                         (double)bounds.max.y - bounds.min.y};
}

static inline tl_bounds tli_svg_bounds_of(const tl_path *path) {
    tl_bounds bounds;
    return tli_path_bounds(path, &bounds.min, &bounds.max) ? bounds : TLI_NO_BOUNDS;
}
