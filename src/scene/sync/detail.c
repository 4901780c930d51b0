#include "scene/sync/detail.h"

static const float MOST_PIXEL_ERROR = 0.15f;
// Up to some thousand pixels across, or at the usual scale if it is small, a curve needs no refining.
static const float SHARE_OF_SIZE = 1e-4f, LEAST_TOLERANCE = 1e-3f;
static const float FINEST_TOLERANCE = 2.5e-7f; // about what a float resolves

static bool is_face_on(tli_sight sight) {
    float slack = 1e-3f * sight.basis->widening;
    return fabsf(tli_dot(sight.basis->x, sight.view->back)) <= slack &&
           fabsf(tli_dot(sight.basis->y, sight.view->back)) <= slack;
}

static bool is_distorted(tli_sight sight) {
    const tli_basis *basis = sight.basis;
    float slack = 1e-3f * basis->widening;
    return !is_face_on(sight) || sight.view->lenses.is_slanted ||
           fabsf(tli_length(basis->x) - basis->widening) > slack ||
           fabsf(tli_dot(basis->x, basis->y)) > slack * basis->widening;
}

bool tli_detail_allows_border(const tli_detail *detail, const tli_primitive *box) {
    const tl_stroke *stroke = &box->style.stroke;
    bool beveled = stroke->join == TL_JOIN_BEVEL ||
                   (stroke->join == TL_JOIN_MITER && stroke->miter_limit * stroke->miter_limit < 2);
    return box->type == TLI_BOX && !detail->is_distorted && stroke->gap == 0 && !box->finish &&
           (box->radius > 0 || !beveled);
}

// ---- What is in view ----

// Part of a drawable's xy plane. Nothing, if `low` is not at or below `high`.
typedef struct {
    tl_vec2 low, high;
    float least_distance; // from the camera, as a share of the target's
} Region;

static bool is_empty(Region region) {
    return !(region.low.x <= region.high.x && region.low.y <= region.high.y);
}

static float greatest_scale(const tli_basis *basis) {
    return tli_max(tli_max(tli_length(basis->x), tli_length(basis->y)), tli_length(basis->z));
}

// a x + b y + c, over a drawable's xy plane.
typedef struct {
    double a, b, c;
} Slope;

// A box that has been cut four times.
typedef struct {
    double x[8], y[8];
    int count;
} Polygon;

// How far points lie from the target along a direction, at most, whatever their z and their strokes' width.
static Slope farthest_along(const tli_detail *detail, tli_sight sight, tl_vec3 direction) {
    const tli_basis *basis = sight.basis;
    double rise = tli_dot(basis->z, direction),
           stroke = (double)detail->reach * basis->widening * tli_length(direction);
    return (Slope){tli_dot(basis->x, direction), tli_dot(basis->y, direction),
                   tli_dot(tli_sub(sight.anchor->origin, sight.view->target), direction) +
                       fmax(rise * detail->hull.min.z, rise * detail->hull.max.z) + stroke};
}

static double height_at(Slope slope, const Polygon *polygon, int corner) {
    return slope.a * polygon->x[corner] + slope.b * polygon->y[corner] + slope.c;
}

// Keeps the part where the slope is not below zero.
static Polygon cut(const Polygon *polygon, Slope slope) {
    Polygon kept = {0};
    for (int i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        double from = height_at(slope, polygon, before), to = height_at(slope, polygon, i),
               share = from / (from - to);
        if ((from < 0) != (to < 0) && kept.count < (int)TLI_COUNT(kept.x)) {
            kept.x[kept.count] = polygon->x[before] + share * (polygon->x[i] - polygon->x[before]);
            kept.y[kept.count++] = polygon->y[before] + share * (polygon->y[i] - polygon->y[before]);
        }
        if (to < 0 || kept.count == (int)TLI_COUNT(kept.x)) continue;
        kept.x[kept.count] = polygon->x[i];
        kept.y[kept.count++] = polygon->y[i];
    }
    return kept;
}

// The part of its hull that may show in a frame this many times as wide and as high.
static Region region_in_view(const tli_detail *detail, tli_sight sight, float frames) {
    const tli_view *view = sight.view;
    tl_vec3 low = detail->hull.min, high = detail->hull.max;
    Polygon polygon = {{low.x, high.x, high.x, low.x}, {low.y, low.y, high.y, high.y}, 4};
    for (int side = 0; side < 4 && polygon.count; side++) {
        float half = frames * ((side < 2 ? view->size.x : view->size.y) / 2 + 2) / view->pixels;
        tl_vec3 inward = tli_times(side < 2 ? view->right : view->up, side % 2 ? 1 : -1);
        Slope slope =
            farthest_along(detail, sight, tli_sub(inward, tli_times(view->back, half * view->nearness)));
        slope.c += half;
        polygon = cut(&polygon, slope);
    }
    Region region = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, INFINITY};
    Slope nearer = farthest_along(detail, sight, tli_times(view->back, view->nearness));
    for (int i = 0; i < polygon.count; i++) {
        float x = (float)polygon.x[i], y = (float)polygon.y[i];
        region = (Region){{tli_min(region.low.x, x), tli_min(region.low.y, y)},
                          {tli_max(region.high.x, x), tli_max(region.high.y, y)},
                          tli_min(region.least_distance, (float)(1 - height_at(nearer, &polygon, i)))};
    }
    return region;
}

// ---- Refining ----

// What lies beyond the target looks smaller, and needs less.
static uint8_t refinement_for(float tolerance, tli_sight sight, float distance) {
    if (tolerance == 0) return 0;
    float pixels = greatest_scale(sight.basis) * tli_max(sight.view->pixels, sight.view->lenses.pixels) /
                   tli_max(distance, 1);
    uint8_t refinement = 0;
    for (; tolerance * pixels > MOST_PIXEL_ERROR && tolerance > FINEST_TOLERANCE && refinement < UINT8_MAX;
         refinement++)
        tolerance /= 4;
    return refinement;
}

// Zero for an outline with no curves. It widens `hull` to hold them.
static float coarse_tolerance(const tli_primitive *primitive, tl_bounds *hull) {
    float size = 2 * primitive->radius;
    tl_vec3 half = {primitive->half_size.x, primitive->half_size.y, 0};
    tl_bounds ends = TLI_NO_BOUNDS, all = {tli_times(half, -1), half};
    if (primitive->type != TLI_BOX) all = ends;
    for (size_t i = 0; primitive->path.has_curves && i < primitive->path.count; i++) {
        const tli_path_step *step = &primitive->path.steps[i];
        if (step->verb != TLI_PATH_CUBIC) continue;
        tli_bounds_add(&ends, step->first);
        tli_bounds_add(&ends, step->to);
        tli_bounds_add(&all, step[-1].to);
        tli_bounds_add(&all, step->second);
    }
    if (!tli_bounds_empty(&ends)) {
        size = tli_length(tli_sub(ends.max, ends.min)) * primitive->scale;
        tli_bounds_add(&all, ends.min);
        tli_bounds_add(&all, ends.max);
    } else if (size == 0) return 0;
    tli_bounds_add(hull, tli_add(tli_times(all.min, primitive->scale), primitive->offset));
    tli_bounds_add(hull, tli_add(tli_times(all.max, primitive->scale), primitive->offset));
    return tli_max(size * SHARE_OF_SIZE, LEAST_TOLERANCE);
}

tli_tolerance tli_detail_tolerance(const tli_detail *detail, const tli_primitive *primitive) {
    if (detail->tolerance == 0) return (tli_tolerance){0};
    tli_tolerance tolerance = {coarse_tolerance(primitive, &TLI_NO_BOUNDS), 0, detail->low, detail->high};
    if (detail->refinement)
        tolerance.fine = tli_min(tolerance.coarse, ldexpf(detail->tolerance, -2 * detail->refinement));
    return tolerance;
}

static uint8_t refinement_in_view(const tli_detail *detail, tli_sight sight, Region *seen) {
    if (!tli_detail_is_magnified(detail, sight)) return 0;
    if (sight.view->lenses.pixels > sight.view->pixels) {
        *seen =
            (Region){{detail->hull.min.x, detail->hull.min.y}, {detail->hull.max.x, detail->hull.max.y}, 1};
        return refinement_for(detail->tolerance, sight, 1);
    }
    *seen = region_in_view(detail, sight, 1);
    return is_empty(*seen) ? 0 : refinement_for(detail->tolerance, sight, seen->least_distance);
}

// It takes in a view's worth on each side, so that a pan seldom needs more.
static void choose_refinement(tli_detail *detail, tli_sight sight) {
    Region seen = {0};
    detail->refinement = refinement_in_view(detail, sight, &seen);
    if (!detail->refinement) return;
    Region around = region_in_view(detail, sight, 3);
    detail->low = (tl_vec2){tli_min(around.low.x, seen.low.x), tli_min(around.low.y, seen.low.y)};
    detail->high = (tl_vec2){tli_max(around.high.x, seen.high.x), tli_max(around.high.y, seen.high.y)};
}

static bool refinement_holds(const tli_detail *detail, tli_sight sight) {
    Region seen = {0};
    if (detail->refinement != refinement_in_view(detail, sight, &seen)) return false;
    return !detail->refinement || (detail->low.x <= seen.low.x && detail->low.y <= seen.low.y &&
                                   detail->high.x >= seen.high.x && detail->high.y >= seen.high.y);
}

// ---- The whole ----

static tli_affine facing_of(tli_sight sight) {
    tli_affine space = tli_sight_space(sight);
    return tli_view_facing(sight.view, &space);
}

static void note_stroke(tli_detail *detail, tli_sight sight, const tli_primitive *primitive) {
    const tl_stroke *stroke = &primitive->style.stroke;
    if (!detail->has_borders && tli_detail_allows_border(detail, primitive)) {
        detail->has_borders = true;
        detail->is_distorted = is_distorted(sight);
    }
    if (tli_detail_allows_border(detail, primitive)) return;
    detail->tolerance = tli_max(detail->tolerance, coarse_tolerance(primitive, &detail->hull));
    detail->reach = tli_max(detail->reach, stroke->width / 2 * tli_max(stroke->miter_limit, 1.5f));
}

void tli_detail_choose(tli_detail *detail, tli_sight sight, const tli_sketch *sketch) {
    *detail = (tli_detail){
        .faces_camera = sketch->faces_camera, .minds_camera = sketch->minds_camera, .hull = TLI_NO_BOUNDS};
    if (sketch->faces_camera || sketch->minds_camera) {
        tli_affine facing = facing_of(sight);
        detail->right = facing.x;
        detail->up = facing.y;
        detail->back = facing.z;
    }
    for (size_t i = 0; i < sketch->count; i++) {
        if (sketch->primitives[i].style.stroke.width > 0) note_stroke(detail, sight, &sketch->primitives[i]);
        detail->has_overlapping_coat |=
            i > 0 && sketch->primitives[i].shares_coat && sketch->primitives[i - 1].style.stroke.width > 0;
        detail->has_own_tints |= sketch->primitives[i].own_tint.w > 0;
    }
    if (detail->has_own_tints) detail->tint = tli_basis_tint(sight.basis);
    detail->is_faded = tli_sight_is_translucent(sight);
    choose_refinement(detail, sight);
}

static bool same_tint(tl_vec4 a, tl_vec4 b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }

bool tli_detail_holds(const tli_detail *detail, tli_sight sight) {
    if (detail->lacks_overlaps && tli_sight_is_translucent(sight)) return false;
    if (detail->has_overlapping_coat && sight.anchor->opacity > 0 &&
        detail->is_faded != tli_sight_is_translucent(sight))
        return false;
    if (detail->has_borders && detail->is_distorted != is_distorted(sight)) return false;
    if (detail->minds_camera && !tli_equal(facing_of(sight).z, detail->back)) return false;
    if (detail->has_own_tints && !same_tint(detail->tint, tli_basis_tint(sight.basis))) return false;
    if (detail->faces_camera) {
        tli_affine facing = facing_of(sight);
        if (!tli_equal(facing.x, detail->right) || !tli_equal(facing.y, detail->up)) return false;
    }
    return refinement_holds(detail, sight);
}

bool tli_detail_is_magnified(const tli_detail *detail, tli_sight sight) {
    return refinement_for(detail->tolerance, sight, 1) > 0;
}
