#include "scene/geometry/stroke.h"

#include "scene/vec.h"

static float place_in_pattern(const tl_stroke *stroke, double distance) {
    double period = (double)stroke->dash + stroke->gap;
    if (period == 0) return 0;
    double place = fmod(distance + stroke->dash_offset, period);
    return (float)(place < 0 ? place + period : place);
}

// Whether the stroke runs unbroken through the point where a closed contour starts and ends.
static bool closes_up(const tl_stroke *stroke, double length) {
    if (stroke->gap == 0) return true;
    float at_end = place_in_pattern(stroke, length);
    return place_in_pattern(stroke, 0) < stroke->dash && at_end > 0 && at_end <= stroke->dash;
}

static void add_contour(tli_stroker *stroker, const tli_flat_contour *contour, const tl_stroke *stroke) {
    const tli_flat_point *points = stroker->flat.points + contour->first;
    tli_segment *segments = stroker->segments.items + stroker->segments.count;
    size_t last_point = contour->count - 1, count = last_point > 0 ? last_point : 1; // a point gets its caps
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        segments[i] = (tli_segment){
            .from = points[i].position,
            .to = points[i < last_point ? i + 1 : i].position,
            .dash_offset = place_in_pattern(stroke, length),
            .before = i > 0 ? -1 : 0,
            .join = points[i].smooth ? TL_JOIN_ROUND : stroke->join,
        };
        length += tli_length(tli_sub(segments[i].to, segments[i].from));
    }
    if (contour->closed && count > 1 && closes_up(stroke, length)) segments[0].before = (int32_t)(count - 1);
    else segments[count - 1].capped_end = true;
    stroker->segments.count += count;
}

bool tli_stroke(tli_stroker *stroker, const tl_path *path, const tl_stroke *stroke, float tolerance) {
    const tli_flat_path *flat = &stroker->flat;
    stroker->segments.count = stroker->overlaps.count = 0;
    if (!tli_path_flatten(path, tolerance, &stroker->flat) ||
        !tli_array_reserve(&stroker->segments, flat->point_count))
        return false;
    for (size_t i = 0; i < flat->contour_count; i++) add_contour(stroker, &flat->contours[i], stroke);
    return stroker->segments.count < 2 || tli_stroke_find_overlaps(stroker, stroke);
}

void tli_stroker_release(tli_stroker *stroker) {
    tli_array_free(&stroker->segments);
    tli_array_free(&stroker->overlaps);
    tli_array_free(&stroker->boxes);
    tli_flat_release(&stroker->flat);
}
