// The few ways in which entities depend on how they are seen. A curved stroke is cut into lines, more finely
// when it is enlarged; a box's stroke must become lines once it is seen askew; and text may face the camera.
// All follow from the present view alone, so a frame never depends on those before it.
#include "scene/backend/backend.h"

static const float MOST_PIXEL_ERROR = 0.15f;
// Up to some thousand pixels across, or at the usual scale if it is small, a curve needs no refining.
static const float SHARE_OF_SIZE = 1e-4f, LEAST_TOLERANCE = 1e-3f;
static const float FINEST_TOLERANCE = 2.5e-7f; // about what a float resolves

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
    float pixels = scale * backend->view.pixels;
    uint8_t refinement = 0;
    for (; tolerance * pixels > MOST_PIXEL_ERROR && tolerance > FINEST_TOLERANCE && refinement < UINT8_MAX;
         refinement++)
        tolerance /= 4;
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

static tli_affine facing_of(const tli_backend *backend, uint32_t index) {
    tli_affine world = tli_affine_of(backend, index);
    return tli_view_facing(&backend->view, &world);
}

static bool has_turned(const tli_backend *backend, uint32_t index, const tli_detail *detail) {
    tli_affine facing = facing_of(backend, index);
    return !tli_equal(facing.x, detail->right) || !tli_equal(facing.y, detail->up);
}

tli_detail tli_detail_choose(const tli_backend *backend, uint32_t index, const tli_sketch *sketch,
                             bool faces_camera) {
    tli_affine facing = faces_camera ? facing_of(backend, index) : (tli_affine){0};
    tli_detail detail = {.distorted = is_distorted(backend, index),
                         .faces_camera = faces_camera,
                         .right = facing.x,
                         .up = facing.y};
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
    if ((detail->faces_camera && has_turned(backend, index, detail)) ||
        (detail->has_borders && detail->distorted != is_distorted(backend, index)) ||
        (detail->tolerance > 0 && detail->refinement != refinement_for(backend, index, detail->tolerance)))
        tli_touch(scene, index, TLI_MARKED);
}
