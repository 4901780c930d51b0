// Carrying outlines from one drawable's space to another's.
#include "scene/timeline/timeline.h"

#include <cglm/cglm.h>

tl_vec3 tli_transform_point(const tl_mat4 *matrix, tl_vec3 p) {
    const float(*m)[4] = matrix->m;
    return (tl_vec3){m[0][0] * p.x + m[1][0] * p.y + m[2][0] * p.z + m[3][0],
                     m[0][1] * p.x + m[1][1] * p.y + m[2][1] * p.z + m[3][1],
                     m[0][2] * p.x + m[1][2] * p.y + m[2][2] * p.z + m[3][2]};
}

void tli_transform_path(const tl_mat4 *matrix, tl_path *path) {
    for (size_t i = 0; i < path->count; i++) {
        tli_path_step *step = &path->steps[i];
        step->first = tli_transform_point(matrix, step->first);
        step->second = tli_transform_point(matrix, step->second);
        step->to = tli_transform_point(matrix, step->to);
    }
}

// From the guide's space to the one that the mover's position is in. False if that has been squashed flat.
static bool matrix_between(const tl_scene *scene, tl_drawable guide, tl_drawable mover, tl_mat4 *out) {
    *out = tl_get_transform(scene, guide);
    tl_drawable parent = tl_get_parent(scene, mover);
    if (!tl_scene_has(scene, parent)) return true;
    tl_mat4 space = tl_get_transform(scene, parent), inverse, from = *out;
    // A z scale of zero is harmless in a flat picture, and must not prevent the inverse.
    if (glm_vec3_norm2(space.m[2]) == 0) glm_vec3_cross(space.m[0], space.m[1], space.m[2]);
    if (glm_mat4_det(space.m) == 0) return false;
    glm_mat4_inv(space.m, inverse.m);
    glm_mat4_mul(inverse.m, from.m, out->m);
    return true;
}

void tli_route_trace(tl_scene *scene, tl_drawable mover, tli_clip *clip) {
    tli_sketch sketch = {0};
    tl_path outline = {0};
    tl_mat4 matrix;
    if (!tl_scene_has(scene, clip->guide)) return;
    if (!clip->route) clip->route = tl_alloc_zeroed(1, sizeof *clip->route);
    if (clip->route && matrix_between(scene, clip->guide, mover, &matrix) &&
        tli_scene_sketch(scene, clip->guide, &sketch)) {
        for (size_t i = 0; i < sketch.count; i++) tli_primitive_outline(&sketch.primitives[i], &outline);
        tli_transform_path(&matrix, &outline);
        if (!tli_path_flatten(&outline, TLI_OUTLINE_TOLERANCE, clip->route)) tli_route_free(clip);
    }
    tli_path_release(&outline);
    tli_sketch_release(&sketch);
}

void tli_route_free(tli_clip *clip) {
    if (clip->route) tli_flat_release(clip->route);
    tl_free(clip->route);
    clip->route = NULL;
}

tl_drawable tli_next_within(const tl_scene *scene, tl_drawable root, tl_drawable drawable) {
    tl_drawable next = tli_scene_first_child(scene, drawable);
    for (; !tl_scene_has(scene, next) && drawable.id != root.id; drawable = tl_get_parent(scene, drawable))
        next = tli_scene_next_sibling(scene, drawable);
    return next;
}
