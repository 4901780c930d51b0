// The stroker. It cuts a path into segments, each of which the shader draws with the join at its start, its
// caps and its dashes. So that no pixel is painted twice, a segment leaves out what the one before it has
// covered, and what the others on its list have.
#pragma once

#include <talus/scene.h>

#include "scene/geometry/texel.h"
#include "scene/path.h"

// The most earlier segments that one leaves out, beside the one that it joins.
enum { TLI_MAX_OVERLAPS = 47 };

typedef struct {
    tl_vec3 from, to;
    float dash_offset; // how far into the pattern it starts
    int32_t before; // where the segment that it joins is, counted from itself; zero if it starts with a cap
    uint32_t overlaps; // the first texel of its list plus one, or zero
    tl_join join;
    bool capped_end;
} tli_segment;

// Boxes around runs of segments, for the search for overlaps.
typedef TLI_ARRAY(tl_bounds) tli_box_tree;

// The result, and memory for the work. All zero is empty.
typedef struct {
    TLI_ARRAY(tli_segment) segments;
    // Each list is its length and then how far back each segment is, as integers, four to a texel.
    tli_texels overlaps;
    tli_flat_path flat;
    tli_box_tree boxes;
} tli_stroker;

// Replaces the segments and their lists, keeping within `tolerance` of the path. The stroke has its defaults
// filled in. False if memory runs out.
bool tli_stroke(tli_stroker *stroker, const tl_path *path, const tl_stroke *stroke, float tolerance);
void tli_stroker_release(tli_stroker *stroker);

// The second half of tli_stroke.
bool tli_stroke_find_overlaps(tli_stroker *stroker, const tl_stroke *stroke);
