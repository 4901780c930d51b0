// Strokes are the one thing whose entities depend on how they are seen. A curved one is cut into lines,
// more finely when it is enlarged, and a box's must become lines to face the camera once it is seen askew.
// Both follow from the present view alone, so a frame never depends on those before it.
#include "scene/backend/backend.h"

static const float MOST_PIXEL_ERROR = 0.15f;
// Up to some thousand pixels across, or at the usual scale if it is small, a curve needs no refining.
static const float SHARE_OF_SIZE = 1e-4f, LEAST_TOLERANCE = 1e-3f;
enum { MAX_REFINEMENT = 6 };

static bool is_distorted(const tli_backend *backend, uint32_t index) {
    const tli_basis *basis = tli_basis_of(backend, index);
    float slack = 1e-3f * basis->widening;
    return fabsf(tli_dot(basis->x, backend->view.back)) > slack ||
           fabsf(tli_dot(basis->y, backend->view.back)) > slack ||
           fabsf(tli_length(basis->x) - basis->widening) > slack ||
           fabsf(tli_dot(basis->x, basis->y)) > slack * basis->widening;
}

static uint8_t refinement_for(const tli_backend *backend, uint32_t index, float tolerance) {
    const tli_basis *basis = tli_basis_of(backend, index);
    float scale = tli_max(tli_max(tli_length(basis->x), tli_length(basis->y)), tli_length(basis->z));
    float error = tolerance * scale * backend->view.pixels;
    uint8_t refinement = 0;
    for (; error > MOST_PIXEL_ERROR && refinement < MAX_REFINEMENT; refinement++) error /= 4;
    return refinement;
}

bool tli_detail_allows_border(const tli_detail *detail, const tli_primitive *box) {
    const tl_stroke *stroke = &box->style.stroke;
    bool beveled = stroke->join == TL_JOIN_BEVEL ||
                   (stroke->join == TL_JOIN_MITER && stroke->miter_limit * stroke->miter_limit < 2);
    return box->type == TLI_BOX && !detail->distorted && stroke->gap == 0 && (box->radius > 0 || !beveled);
}

// Zero for an outline with no curves.
static float coarse_tolerance(const tli_primitive *primitive) {
    float size = 2 * primitive->radius;
    tl_bounds bounds = TLI_NO_BOUNDS;
    for (size_t i = 0; i < primitive->path.count; i++) {
        const tli_path_step *step = &primitive->path.steps[i];
        if (step->verb != TLI_PATH_CUBIC) continue;
        tli_bounds_add(&bounds, step->first);
        tli_bounds_add(&bounds, step->to);
    }
    if (!tli_bounds_empty(&bounds)) size = tli_length(tli_sub(bounds.max, bounds.min)) * primitive->scale;
    else if (size == 0) return 0;
    return tli_max(size * SHARE_OF_SIZE, LEAST_TOLERANCE);
}

float tli_detail_tolerance(const tli_detail *detail, const tli_primitive *primitive) {
    return tli_min(coarse_tolerance(primitive), ldexpf(detail->tolerance, -2 * detail->refinement));
}

tli_detail tli_detail_choose(const tli_backend *backend, uint32_t index, const tli_sketch *sketch) {
    tli_detail detail = {.distorted = is_distorted(backend, index)};
    for (size_t i = 0; i < sketch->count; i++) {
        const tli_primitive *primitive = &sketch->primitives[i];
        if (primitive->style.stroke.width == 0) continue;
        detail.has_borders |= tli_detail_allows_border(&(tli_detail){0}, primitive);
        if (!tli_detail_allows_border(&detail, primitive))
            detail.tolerance = tli_max(detail.tolerance, coarse_tolerance(primitive));
    }
    detail.refinement = refinement_for(backend, index, detail.tolerance);
    return detail;
}

void tli_detail_check(tl_scene *scene, uint32_t index) {
    const tli_backend *backend = scene->backend;
    const tli_detail *detail = &backend->caches.items[index].detail;
    if ((detail->has_borders && detail->distorted != is_distorted(backend, index)) ||
        (detail->tolerance > 0 && detail->refinement != refinement_for(backend, index, detail->tolerance)))
        tli_node_touch(scene, tli_node_at(scene, index), TLI_MARKED);
}
