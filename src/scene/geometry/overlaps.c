// Finds where a stroke covers itself. Segments that are near in a path are near in space, so a binary tree
// over their order prunes well with no sorting.
#include <string.h>

#include "scene/geometry/stroke.h"
#include "scene/math/vec.h"

enum {
    // Only a dense scribble uses up either. Long ones get shorter lists, or those would dwarf the segments.
    VISITS_PER_ENTRY = 12,
    ENTRIES_IN_ALL = 1 << 20,
    SHORTEST_LIMIT = 3,
};

// A rectangle in the xy plane around all that a segment draws.
typedef struct {
    tl_vec3 center, along; // a unit vector
    float half_length, half_width;
} Slab;

typedef struct {
    const tli_segment *segments;
    const tl_bounds *boxes;
    size_t leaves; // a power of two; node n has the children 2n and 2n + 1
    size_t segment;
    Slab slab;
    size_t limit, visits; // of one list, and the boxes that its search has opened
    uint32_t list[1 + TLI_MAX_OVERLAPS];
} Search;

static tl_vec3 level_span(const tli_segment *segment) {
    return (tl_vec3){segment->to.x - segment->from.x, segment->to.y - segment->from.y, 0};
}

// How far the join reaches back past the segment's start, in half widths.
static float join_reach(const tli_segment *segment, tl_vec3 along) {
    float miter_limit = segment->miter_limit;
    tl_vec3 before =
        tli_unit((tl_vec3){segment->from.x - segment->before.x, segment->from.y - segment->before.y, 0});
    float cosine = tli_dot(before, along), sine = fabsf(tli_cross(before, along).z);
    float round = cosine > 0 ? sine : 1;
    bool mitered =
        tli_segment_join(segment) == TL_JOIN_MITER && (1 + cosine) * miter_limit * miter_limit >= 2;
    return mitered ? tli_max(round, sine / (1 + cosine)) : round;
}

static Slab slab_of(const tli_segment *segment) {
    tl_vec3 span = level_span(segment);
    float length = tli_length(span), radius = segment->half_width;
    tl_vec3 along = length > 0 ? tli_unit(span) : (tl_vec3){1, 0, 0};
    float cap = (segment->flags >> TLI_SEGMENT_CAP_SHIFT & 3) == TL_CAP_BUTT ? 0 : radius,
          dash_cap = segment->gap > 0 ? cap : 0;
    float back = segment->flags & TLI_SEGMENT_CAPPED_START ? cap : radius * join_reach(segment, along);
    float ahead = segment->flags & TLI_SEGMENT_CAPPED_END ? cap : dash_cap;
    back = tli_max(back, dash_cap);
    return (Slab){tli_add(segment->from, tli_times(along, (length + ahead - back) / 2)), along,
                  (length + ahead + back) / 2, radius};
}

static tl_vec3 across(const Slab *slab) { return (tl_vec3){-slab->along.y, slab->along.x, 0}; }

static float reach_along(const Slab *slab, tl_vec3 axis) {
    return slab->half_length * fabsf(tli_dot(slab->along, axis)) +
           slab->half_width * fabsf(tli_dot(across(slab), axis));
}

static bool slabs_meet(const Slab *a, const Slab *b) {
    const tl_vec3 axes[] = {a->along, across(a), b->along, across(b)};
    tl_vec3 apart = tli_sub(a->center, b->center);
    for (size_t i = 0; i < TLI_COUNT(axes); i++)
        if (fabsf(tli_dot(apart, axes[i])) > reach_along(a, axes[i]) + reach_along(b, axes[i])) return false;
    return true;
}

static tl_bounds box_of(const tli_segment *segment) {
    Slab slab = slab_of(segment);
    float x = reach_along(&slab, (tl_vec3){1, 0, 0}), y = reach_along(&slab, (tl_vec3){0, 1, 0});
    float low = tli_min(segment->from.z, segment->to.z), high = tli_max(segment->from.z, segment->to.z);
    return (tl_bounds){{slab.center.x - x, slab.center.y - y, low - slab.half_width},
                       {slab.center.x + x, slab.center.y + y, high + slab.half_width}};
}

static bool build_tree(tli_box_tree *tree, const tli_segment *segments, size_t count, size_t leaves) {
    if (!tli_array_reserve(tree, 2 * leaves)) return false;
    tl_bounds *boxes = tree->items;
    for (size_t i = 0; i < leaves; i++) boxes[leaves + i] = i < count ? box_of(&segments[i]) : TLI_NO_BOUNDS;
    for (size_t node = leaves - 1; node > 0; node--) {
        const tl_bounds *later = &boxes[2 * node + 1];
        boxes[node] = boxes[2 * node];
        if (tli_bounds_empty(later)) continue;
        tli_bounds_add(&boxes[node], later->min);
        tli_bounds_add(&boxes[node], later->max);
    }
    return true;
}

// The shader itself leaves out the body of the segment that is joined, but not that one's own join.
static void test_segment(Search *search, size_t other) {
    const tli_segment *segments = search->segments, *segment = &segments[other];
    Slab slab = slab_of(segment);
    if (other + 1 == search->segment && segments[search->segment].flags & TLI_SEGMENT_AFTER_OTHER) {
        if (segment->flags & TLI_SEGMENT_CAPPED_START) return;
        float reach = slab.half_width * join_reach(segment, slab.along) / 2;
        slab.center = tli_sub(segment->from, tli_times(slab.along, reach));
        slab.half_length = reach;
    }
    if (slabs_meet(&slab, &search->slab))
        search->list[++search->list[0]] = (uint32_t)(search->segment - other);
}

// Later segments come first, since those are what a full list can least do without.
static void search_under(Search *search, size_t node) {
    const tl_bounds *boxes = search->boxes;
    if (search->list[0] == search->limit || search->visits == VISITS_PER_ENTRY * search->limit ||
        !tli_bounds_overlap(&boxes[node], &boxes[search->leaves + search->segment]))
        return;
    search->visits++;
    if (node >= search->leaves) {
        test_segment(search, node - search->leaves);
    } else {
        search_under(search, 2 * node + 1);
        search_under(search, 2 * node);
    }
}

bool tli_find_overlaps(tli_segment *segments, size_t count, tli_box_tree *boxes, tli_texels *lists) {
    Search search = {.segments = segments, .leaves = 1};
    search.limit = SHORTEST_LIMIT + ENTRIES_IN_ALL / count / 4 * 4;
    if (search.limit > TLI_MAX_OVERLAPS) search.limit = TLI_MAX_OVERLAPS;
    while (search.leaves < count) search.leaves *= 2;
    if (!build_tree(boxes, segments, count, search.leaves)) return false;
    search.boxes = boxes->items;

    for (search.segment = 1; search.segment < count; search.segment++) {
        tli_segment *segment = &segments[search.segment];
        search.slab = slab_of(segment);
        search.visits = 0;
        search.list[0] = 0;
        for (size_t node = search.leaves + search.segment; node > 1; node /= 2)
            if (node % 2) search_under(&search, node - 1);
        if (search.list[0] == 0) continue;

        size_t texels = search.list[0] / 4 + 1;
        if (!tli_array_reserve(lists, lists->count + texels)) return false;
        lists->items[lists->count + texels - 1] = (tli_texel){0};
        memcpy(lists->items + lists->count, search.list, (1 + search.list[0]) * sizeof *search.list);
        segment->overlaps = (uint32_t)lists->count + 1;
        lists->count += texels;
    }
    return true;
}
