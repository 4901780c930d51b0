// The outline of a <clipPath>: the union of its children, each within its own clip, and all within the
// clip's.
#include <talus/booleans.h>

#include "scene/svg/draw.h"

typedef struct {
    tl_path path; // in the picture's space
    tl_fill_rule rule;
} Region;

// Empties `other`.
static void combine(tli_svg_painter *painter, Region *region, tl_combine_op operation, Region *other) {
    enum { COST_OF_A_STEP = 8 };
    tli_svg_document *document = painter->document;
    if (operation == TL_COMBINE_UNION && !region->path.count) {
        tli_path_release(&region->path);
        *region = *other;
        *other = (Region){0};
        return;
    }
    if (tli_svg_spend(document, TLI_SVG_SEGMENTS,
                      COST_OF_A_STEP * (region->path.count + other->path.count)) &&
        !tl_path_combine(&region->path, &region->path, operation, &other->path,
                         &(tl_combine_desc){region->rule, other->rule}))
        tli_svg_fail(document, tl_last_error().code, "the shapes of a <clipPath> could not be combined");
    region->rule = TL_FILL_NONZERO;
    tli_path_release(&other->path);
}

static void apply_clip(tli_svg_painter *painter, Region *region, tli_svg_element *clip,
                       const tli_svg_frame *frame, tl_bounds box) {
    if (!clip || clip->is_being_drawn) return;
    Region outline = {0};
    tli_svg_clip_outline(painter, clip, frame, box, &outline.path, &outline.rule);
    combine(painter, region, TL_COMBINE_INTERSECTION, &outline);
}

// Gives the box of its shape.
static tl_bounds read_child(tli_svg_painter *painter, const tli_svg_element *child,
                            const tli_svg_frame *outer, bool may_be_use, Region *region) {
    tli_svg_frame frame;
    tl_bounds box = TLI_NO_BOUNDS;
    if (child->tag < TLI_SVG_USE || !tli_svg_enter(painter, child, outer, &frame)) return box;
    if (child->tag == TLI_SVG_TEXT) {
        tli_svg_lack(painter->document, "<text> in a <clipPath>");
    } else if (child->tag == TLI_SVG_USE) {
        const tli_svg_element *used = may_be_use ? tli_svg_linked(painter->document, child) : NULL;
        frame.space =
            tli_svg_moved(frame.space, tli_svg_get_length(painter, child, &frame, "x", TLI_SVG_ACROSS, 0),
                          tli_svg_get_length(painter, child, &frame, "y", TLI_SVG_DOWN, 0));
        if (used) box = read_child(painter, used, &frame, false, region);
    } else if (frame.style.is_visible != 0) {
        tli_svg_shape shape;
        tli_svg_read_shape(painter, child, &frame, &shape);
        box = tli_svg_bounds_of(&shape.path);
        *region = (Region){shape.path, (tl_fill_rule)frame.style.clip_rule};
        tli_svg_carry(&region->path, frame.space);
        tli_array_free(&shape.vertices);
    }
    apply_clip(painter, region, frame.style.own.clip, &frame, box);
    return box;
}

void tli_svg_clip_outline(tli_svg_painter *painter, tli_svg_element *clip, const tli_svg_frame *frame,
                          tl_bounds box, tl_path *outline, tl_fill_rule *rule) {
    if (clip->tag != TLI_SVG_CLIP_PATH || !tli_svg_check_depth(painter->document, frame->depth + 1)) return;
    tli_svg_frame own = *frame;
    own.depth++;
    own.style = tli_svg_style_in_place(painter, clip);
    own.space = tli_svg_within(own.space, own.style.own.transform);
    if (tli_svg_is(tli_svg_get(clip, "clipPathUnits"), "objectBoundingBox"))
        own.space = tli_svg_boxed(own.space, tli_svg_box_of(box));

    Region all = {0};
    clip->is_being_drawn = true;
    for (const tli_svg_element *child = clip->first_child;
         child && tli_svg_spend(painter->document, TLI_SVG_BYTES, sizeof *child); child = child->next) {
        Region region = {0};
        read_child(painter, child, &own, true, &region);
        if (region.path.count) combine(painter, &all, TL_COMBINE_UNION, &region);
        tli_path_release(&region.path);
    }
    own.space = frame->space;
    apply_clip(painter, &all, own.style.own.clip, &own, box);
    clip->is_being_drawn = false;
    *outline = all.path;
    *rule = all.rule;
}
