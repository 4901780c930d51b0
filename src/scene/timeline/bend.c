#include "scene/timeline/bend.h"

#include "scene/project/arrow.h"

enum { MOST_HALVINGS = 9, IMAGE_CELLS = 32 };

// In the function's units. A piece is short enough for a ripple not to slip between its probes.
static const float TOLERANCE = 0.001f, LONGEST_PIECE = 1;

static tl_vec3 bend_point(const tli_bending *bending, tl_vec3 point) {
    tl_vec3 from = tli_affine_point(&bending->into, point);
    tl_vec3 to =
        bending->function ? bending->function(from, bending->user) : tli_affine_point(&bending->matrix, from);
    return tli_add(point, tli_affine_vector(&bending->back, tli_times(tli_sub(to, from), bending->amount)));
}

// ---- Outlines ----

static tl_vec3 weigh(const tl_vec3 points[4], const float weights[4]) {
    tl_vec3 sum = {0, 0, 0};
    for (int i = 0; i < 4; i++) sum = tli_add(sum, tli_times(points[i], weights[i]));
    return sum;
}

static float apart(const tli_bending *bending, tl_vec3 a, tl_vec3 b) {
    return tli_length(tli_affine_vector(&bending->into, tli_sub(a, b)));
}

// Adds the cubic through four bent points of the step if that fits between them too, and otherwise halves it.
static void bend_step(const tli_bending *bending, tl_path *path, tl_vec3 from, const tli_path_step *step,
                      int depth) {
    tl_vec3 bent[4];
    for (int i = 0; i < 4; i++)
        bent[i] = bend_point(bending, i == 3 ? step->to : tli_step_point(from, step, (float)i / 3));
    tli_path_step curve = {TLI_PATH_CUBIC, weigh(bent, (float[]){-5.0f / 6, 3, -1.5f, 1.0f / 3}),
                           weigh(bent, (float[]){1.0f / 3, -1.5f, 3, -5.0f / 6}), bent[3]};
    bool fits = apart(bending, from, step->to) <= LONGEST_PIECE;
    for (int i = 1; fits && i < 6; i += 2) {
        float t = (float)i / 6;
        fits = !(apart(bending, tli_step_point(bent[0], &curve, t),
                       bend_point(bending, tli_step_point(from, step, t))) > TOLERANCE);
    }
    if (fits || depth == MOST_HALVINGS || path->fault) {
        tli_path_add(path, curve);
        return;
    }
    const tli_path_step first = tli_step_part(from, step, 0, 0.5f),
                        second = tli_step_part(from, step, 0.5f, 1);
    bend_step(bending, path, from, &first, depth + 1);
    bend_step(bending, path, first.to, &second, depth + 1);
}

static void bend_path(tl_emitter *out, const tli_bending *bending, tl_path *path) {
    tl_path bent = {0};
    for (size_t i = 0; i < path->count; i++) {
        tli_path_step step = path->steps[i];
        if (step.verb == TLI_PATH_MOVE || !bending->function) {
            tli_path_add(&bent,
                         (tli_path_step){step.verb, bend_point(bending, step.first),
                                         bend_point(bending, step.second), bend_point(bending, step.to)});
            continue;
        }
        bool closes = step.verb == TLI_PATH_CLOSE;
        if (closes) step.verb = TLI_PATH_LINE;
        if (step.verb == TLI_PATH_CUBIC || !tli_equal(step.to, path->steps[i - 1].to))
            bend_step(bending, &bent, path->steps[i - 1].to, &step, 0);
        if (closes) tl_path_close(&bent);
    }
    tli_require_memory(out, path->fault != TLI_PATH_NO_MEMORY && bent.fault != TLI_PATH_NO_MEMORY);
    tli_require_finite(out, !bent.fault, "a point that its warp gave");
    tli_path_release(path);
    *path = bent;
}

// The arrow is emitted anew, and its outlines then take the places of the old ones.
static void bend_arrow(tl_emitter *out, const tli_bending *bending, size_t shaft) {
    tli_sketch *sketch = out->sketch;
    size_t count = sketch->count;
    tli_arrow arrow = tli_arrow_of(&sketch->primitives[shaft]);
    bend_path(out, bending, &arrow.spine);
    if (!out->failed) tli_emit_arrow(out, &arrow, &(tli_primitive){.style = sketch->primitives[shaft].style});
    for (size_t old = shaft, new = count;
         !out->failed &&old < count && (old == shaft || sketch->primitives[old].is_head); old++, new ++) {
        tli_primitive *primitive = &sketch->primitives[old];
        tl_path_clear(&primitive->path);
        if (new >= sketch->count) continue;
        tli_primitive_outline(&sketch->primitives[new], &primitive->path);
        tli_require_memory(out, !primitive->path.fault);
        primitive->offset = (tl_vec3){0, 0, 0};
        primitive->scale = 1;
        primitive->shaft = sketch->primitives[new].shaft;
        primitive->style.stroke.width = sketch->primitives[new].style.stroke.width;
    }
    sketch->count = count;
    tli_path_release(&arrow.spine);
}

// ---- Meshes ----

static void bend_mesh(tl_emitter *out, const tli_bending *bending, tli_primitive *mesh) {
    if (mesh->type == TLI_IMAGE &&
        !tli_require_memory(out, tli_image_to_triangles(mesh, bending->function ? IMAGE_CELLS : 1)))
        return;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->vertices[i].position = bend_point(bending, tli_add(mesh->vertices[i].position, mesh->offset));
    mesh->offset = (tl_vec3){0, 0, 0};
    tli_require_finite(out, tli_primitive_is_finite(mesh), "a point that its warp gave");
}

void tli_bend(tl_emitter *out, const tli_bending *bending, tli_range range) {
    for (uint32_t i = range.first; i < range.end && !out->failed; i++) {
        tli_primitive *primitive = &out->sketch->primitives[i];
        if (primitive->is_head) continue;
        if (tli_is_shaft(primitive)) bend_arrow(out, bending, i);
        else if (!tli_primitive_is_painted(primitive)) bend_mesh(out, bending, primitive);
        else if (tli_require_memory(out, tli_primitive_to_shape(primitive, &TLI_IDENTITY)))
            bend_path(out, bending, &primitive->path);
    }
}
