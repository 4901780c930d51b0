#include "scene/timeline/contours.h"

#include "scene/timeline/timeline.h"

#include <stdlib.h>

static void measure(tli_contour *contour) {
    float twice = 0;
    tl_vec3 origin = contour->points[0].position;
    for (size_t i = 1; i + 1 < contour->count; i++) {
        tl_vec3 a = contour->points[i].position, b = contour->points[i + 1].position;
        twice += (a.x - origin.x) * (b.y - origin.y) - (b.x - origin.x) * (a.y - origin.y);
    }
    contour->area = twice / 2;
    contour->bounds = TLI_NO_BOUNDS;
    for (size_t i = 0; i < contour->count; i++) tli_bounds_add(&contour->bounds, contour->points[i].position);
}

static int outer_ones_first(const void *first, const void *second) {
    const tli_contour *a = first, *b = second;
    if ((a->area < 0) != (b->area < 0)) return a->area < 0 ? 1 : -1;
    if (a->around != b->around) return a->around < b->around ? -1 : 1;
    if (a->area != b->area) return fabsf(a->area) > fabsf(b->area) ? -1 : 1;
    return (a->points > b->points) - (a->points < b->points);
}

static void sort(tli_contours *outline) {
    if (outline->all.count > 1)
        qsort(outline->all.items, outline->all.count, sizeof(tli_contour), outer_ones_first);
    outline->outer_count = 0;
    TLI_EACH(const tli_contour, contour, &outline->all) outline->outer_count += contour->area >= 0;
}

static bool holds(const tli_contour *outer, const tli_contour *hole) {
    // The middle of an edge, since a hole may touch its outer contour at a corner.
    tl_vec3 at = tli_mix_points(hole->points[0].position, hole->points[1].position, 0.5f);
    const tl_bounds *box = &outer->bounds;
    if (outer->area < -hole->area || at.x < box->min.x || at.x > box->max.x || at.y < box->min.y ||
        at.y > box->max.y)
        return false;
    bool is_inside = false;
    for (size_t i = 0, before = outer->count - 1; i < outer->count; before = i++) {
        tl_vec3 a = outer->points[before].position, b = outer->points[i].position;
        if ((a.y > at.y) != (b.y > at.y) && at.x < tli_mix(a.x, b.x, (at.y - a.y) / (b.y - a.y)))
            is_inside = !is_inside;
    }
    return is_inside;
}

// The place of the smallest outer contour around a hole, or their count.
static size_t find_around(const tli_contours *outline, const tli_contour *hole) {
    for (size_t i = outline->outer_count; i-- > 0;)
        if (holds(&outline->all.items[i], hole)) return i;
    return outline->outer_count;
}

// One that runs the other way but lies in no other is filled too, and so is an outer one.
static void group_holes(tli_contours *outline) {
    tli_contour *all = outline->all.items;
    bool has_strays = false;
    for (size_t i = outline->outer_count; i < outline->all.count; i++) {
        all[i].around = find_around(outline, &all[i]);
        if (all[i].around < outline->outer_count) continue;
        all[i] = (tli_contour){all[i].points, all[i].count,   -all[i].area,
                               all[i].bounds, .closed = true, .reversed = true};
        has_strays = true;
    }
    sort(outline);
    if (has_strays) {
        group_holes(outline);
        return;
    }
    for (size_t i = outline->all.count; i-- > outline->outer_count;) {
        all[all[i].around].first_hole = i;
        all[all[i].around].hole_count++;
    }
}

bool tli_contours_read(tli_contours *outline, const tl_path *path) {
    if (!tli_path_flatten(path, TLI_OUTLINE_TOLERANCE, &outline->flat)) return false;
    tl_vec3 min = {0}, max = {0};
    tli_path_bounds(path, &min, &max);
    outline->middle.position = tli_mix_points(min, max, 0.5f);
    float greatest = 0;
    for (size_t i = 0; i < outline->flat.contour_count; i++) {
        const tli_flat_contour *flat = &outline->flat.contours[i];
        tli_contour contour = {
            .points = outline->flat.points + flat->first, .count = flat->count, .closed = flat->closed};
        measure(&contour);
        if (fabsf(contour.area) > fabsf(greatest)) greatest = contour.area;
        if (!tli_array_push(&outline->all, contour)) return false;
    }
    outline->clockwise = greatest < 0;
    TLI_EACH(tli_contour, contour, &outline->all) {
        if (outline->clockwise) contour->area = -contour->area;
        if (!contour->closed || isnan(contour->area)) contour->area = fmaxf(fabsf(contour->area), 0);
    }
    sort(outline);
    if (outline->outer_count < outline->all.count) group_holes(outline);
    return true;
}

void tli_contours_release(tli_contours *outline) {
    tli_flat_release(&outline->flat);
    tli_array_free(&outline->all);
}
