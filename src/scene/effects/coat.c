// One coat of paint: where neighbours of one translucent colour overlap, they are painted once.
#include "scene/effects/records.h"

// Longer runs are cut, so that a paragraph does not become one outline.
enum { MOST_MERGED = 64 };

static bool same_color(tl_color a, tl_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static bool is_plain_fill(const tli_primitive *primitive) {
    return tli_primitive_is_painted(primitive) && primitive->style.stroke.width == 0 &&
           primitive->style.rule == TL_FILL_NONZERO;
}

static bool have_same_finish(const tli_primitive *a, const tli_primitive *b) {
    if (!a->finish || !b->finish) return a->finish == b->finish;
    return a->finish->scope == b->finish->scope &&
           a->finish->gradients[TLI_FOR_FILL] == b->finish->gradients[TLI_FOR_FILL];
}

bool tli_gives_way_to(const tli_primitive *stroke, const tli_primitive *fill, bool is_faded) {
    return fill->shares_coat && is_plain_fill(fill) &&
           same_color(stroke->style.stroke.color, fill->style.fill) && (is_faded || fill->style.fill.a < 1);
}

static bool may_join(const tli_primitive *a, const tli_primitive *b, bool is_faded) {
    return b->shares_coat && is_plain_fill(a) && is_plain_fill(b) &&
           same_color(a->style.fill, b->style.fill) && have_same_finish(a, b) &&
           a->is_untinted == b->is_untinted && (is_faded || a->style.fill.a < 1);
}

static tl_bounds bounds_of(const tli_primitive *primitive) {
    tl_bounds bounds = TLI_NO_BOUNDS;
    tli_primitives_bounds(primitive, 1, &TLI_IDENTITY, &bounds);
    return bounds;
}

// An outline is filled on one plane.
static bool overlap_in_a_plane(const tl_bounds *a, const tl_bounds *b) {
    return tli_bounds_overlap(a, b) && a->min.z == b->max.z && a->max.z == b->min.z;
}

// Of the control polygon, which turns the same way as the outline.
static bool runs_clockwise(const tl_path *path) {
    double area = 0;
    for (size_t i = 1; i < path->count; i++) {
        const tli_path_step *step = &path->steps[i];
        const tl_vec3 points[] = {step[-1].to, step->first, step->second, step->to};
        for (int k = 0; k < 3 && step->verb != TLI_PATH_MOVE; k++)
            area += (double)points[k].x * points[k + 1].y - (double)points[k + 1].x * points[k].y;
    }
    return area < 0;
}

// Fonts differ in which way they go round, and two that differ would cancel.
static bool join(tli_primitive *into, tli_primitive *other) {
    if (!tli_primitive_to_shape(other, &TLI_IDENTITY)) return false;
    if (runs_clockwise(&into->path) == runs_clockwise(&other->path))
        tli_path_append(&into->path, &other->path, 1, (tl_vec3){0, 0, 0});
    else tli_path_append_reversed(&into->path, &other->path);
    other->style.fill = (tl_color){0};
    return !into->path.fault;
}

bool tli_merge_coats(tli_sketch *sketch, tli_detail *detail) {
    for (size_t first = 0, next; first < sketch->count; first = next) {
        tli_primitive *run = &sketch->primitives[first];
        tl_bounds bounds = TLI_NO_BOUNDS;
        for (next = first + 1; next < sketch->count && next - first < MOST_MERGED &&
                               may_join(run, &sketch->primitives[next], detail->is_faded);
             next++) {
            if (next == first + 1) bounds = bounds_of(run);
            tl_bounds more = bounds_of(&sketch->primitives[next]);
            if (!overlap_in_a_plane(&bounds, &more)) break;
            if ((next == first + 1 && !tli_primitive_to_shape(run, &TLI_IDENTITY)) ||
                !join(run, &sketch->primitives[next]))
                return false;
            tli_bounds_join(&bounds, &more);
            detail->has_overlapping_coat = true;
        }
    }
    return true;
}
