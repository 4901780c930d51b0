// Carrying outlines from one drawable's space to another's.
#include "scene/timeline/timeline.h"

#include <cglm/cglm.h>

tli_affine tli_affine_from(tl_mat4 matrix) {
    float(*m)[4] = matrix.m;
    return (tli_affine){{m[0][0], m[0][1], m[0][2]},
                        {m[1][0], m[1][1], m[1][2]},
                        {m[2][0], m[2][1], m[2][2]},
                        {m[3][0], m[3][1], m[3][2]}};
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
        const tli_affine space = tli_affine_from(matrix);
        tli_path_transform(&outline, &space);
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
