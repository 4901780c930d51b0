// The stroker. It cuts a path into segments, each of which the shader draws with the join at its start, its
// caps and its dashes. So that no pixel is painted twice, a segment leaves out what the one before it has
// covered, and what the others on its list have.
#pragma once

#include <talus/scene.h>

#include "scene/geometry/texel.h"
#include "scene/path/path.h"

// The most earlier segments that one leaves out, beside the one that it joins.
enum { TLI_MAX_OVERLAPS = 47 };

// The fields of a segment's `flags`, as line.wgsl has them.
enum {
    TLI_SEGMENT_CAP_SHIFT = 3,
    TLI_SEGMENT_JOIN_SHIFT = 5,
    TLI_SEGMENT_CAPPED_END = 1 << 7,
    TLI_SEGMENT_CAPPED_START = 1 << 8,  // it joins no other
    TLI_SEGMENT_AFTER_OTHER = 1 << 10,  // the one that it joins comes just before it
    TLI_SEGMENT_OTHER_CAPPED = 1 << 11, // and starts with a cap
};

// Laid out as the shader reads it.
typedef struct {
    tl_vec3 from;
    uint32_t flags;
    tl_vec3 to;
    float dash_offset; // how far into the pattern it starts
    float half_width, miter_limit, dash, gap;
    tl_vec3 before;    // the start of the segment that it joins
    uint32_t overlaps; // the first texel of its list plus one, or zero
} tli_segment;

typedef TLI_ARRAY(tli_segment) tli_segments;

static inline tl_join tli_segment_join(const tli_segment *segment) {
    return (tl_join)(segment->flags >> TLI_SEGMENT_JOIN_SHIFT & 3);
}

// How closely segments must follow a curve. A `fine` tolerance that is not zero holds between `low` and
// `high`. There the segments are the same whatever those are.
typedef struct {
    float coarse, fine;
    tl_vec2 low, high;
} tli_tolerance;

typedef enum { TLI_STROKED, TLI_STROKE_TOO_LONG, TLI_STROKE_NO_MEMORY } tli_stroke_result;

typedef struct {
    tli_segments *segments; // it adds to these,
    size_t most;            // up to this count in all
    tl_bounds *bounds;      // and widens these to their ends
    bool has_miters;
} tli_stroke_output;

// The stroke has its defaults filled in.
tli_stroke_result tli_stroke(const tl_path *path, const tl_stroke *stroke, const tli_tolerance *tolerance,
                             tli_stroke_output *output);

// Memory for the search below: boxes around runs of segments.
typedef TLI_ARRAY(tl_bounds) tli_box_tree;

// Gives one stroke's segments their lists, which only a translucent stroke needs. A list is its length and
// then how far back each segment is, as integers, four to a texel. They are added to `lists`. False if memory
// runs out.
bool tli_find_overlaps(tli_segment *segments, size_t count, tli_box_tree *boxes, tli_texels *lists);
