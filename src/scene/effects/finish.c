#include "scene/effects/finish.h"

// Whatever makes an effect needs this file, and so brings in the rest.
__attribute__((__constructor__)) static void offer_effects(void) { tli_effects = &tli_effect_table; }

void *tli_emitter_keep(tl_emitter *out, const void *data, size_t size) {
    void *copy = tli_keeper_add(&out->projector->arena, data, size);
    return tli_require_memory(out, copy) ? copy : NULL;
}

tli_finish *tli_refinish(tli_primitive *primitive, tl_keeper *arena) {
    if (primitive->finish) arena = primitive->finish->arena;
    tli_finish *finish = tli_keeper_add(arena, primitive->finish, sizeof *finish);
    if (!finish) return NULL;
    finish->arena = arena;
    primitive->finish = finish;
    return finish;
}

tli_finish *tli_emitter_refinish(tl_emitter *out, tli_primitive *primitive) {
    tli_finish *finish = tli_refinish(primitive, &out->projector->arena);
    return tli_require_memory(out, finish) ? finish : NULL;
}

static bool transform_gradient(tli_finish *finish, int use, const tli_affine *space) {
    if (!finish->gradients[use]) return true;
    tli_gradient *gradient = tli_keeper_add(finish->arena, finish->gradients[use], sizeof *gradient);
    if (!gradient) return false;
    gradient->origin = tli_affine_point(space, gradient->origin);
    gradient->u = tli_affine_vector(space, gradient->u);
    gradient->v = tli_affine_vector(space, gradient->v);
    finish->gradients[use] = gradient;
    return true;
}

static bool transform_normals(tli_finish *finish, size_t count, const tli_affine *space) {
    if (!finish->normals) return true;
    tl_vec3 *normals = tli_keeper_add(finish->arena, finish->normals, count * sizeof *normals);
    if (!normals) return false;
    const tli_affine across = {.x = tli_cross(space->y, space->z),
                               .y = tli_cross(space->z, space->x),
                               .z = tli_cross(space->x, space->y)};
    for (size_t i = 0; i < count; i++) normals[i] = tli_affine_vector(&across, normals[i]);
    finish->normals = normals;
    return true;
}

bool tli_finish_transform(tli_primitive *primitive, const tli_affine *space) {
    const tli_finish *old = primitive->finish;
    if (!old->gradients[TLI_FOR_FILL] && !old->gradients[TLI_FOR_STROKE] && !old->normals) return true;
    tli_finish *finish = tli_refinish(primitive, NULL);
    return finish && transform_gradient(finish, TLI_FOR_FILL, space) &&
           transform_gradient(finish, TLI_FOR_STROKE, space) &&
           transform_normals(finish, primitive->vertex_count, space);
}

bool tli_finish_leave_scopes(tli_primitive *primitive) {
    const tli_scope *scope = primitive->finish->scope;
    if (!scope) return true;
    tli_finish *finish = tli_refinish(primitive, NULL);
    if (!finish) return false;
    finish->scope = NULL;
    for (; scope; scope = scope->outer)
        if (scope->is_group) tli_primitive_recolor(primitive, (tl_vec4){0}, scope->opacity);
    return true;
}

void tli_finish_clip_bounds(const tli_primitive *primitive, const tli_affine *space, tl_bounds *bounds) {
    for (const tli_scope *scope = primitive->finish->scope; scope; scope = scope->outer) {
        if (scope->is_group) continue;
        tl_bounds clip = TLI_NO_BOUNDS;
        tli_primitives_bounds(&(tli_primitive){.scale = 1, .path = scope->path}, 1, space, &clip);
        bounds->min.x = tli_max(bounds->min.x, clip.min.x);
        bounds->min.y = tli_max(bounds->min.y, clip.min.y);
        bounds->max.x = tli_min(bounds->max.x, clip.max.x);
        bounds->max.y = tli_min(bounds->max.y, clip.max.y);
        if (bounds->min.y > bounds->max.y) *bounds = TLI_NO_BOUNDS;
    }
}

// Each scope is met once, at its first primitive.
void tli_transform_scopes(const tli_sketch *sketch, tli_range range, const tli_affine *space) {
    for (uint32_t i = range.first; i < range.end; i++) {
        const tli_finish *finish = sketch->primitives[i].finish;
        for (tli_scope *scope = finish ? finish->scope : NULL;
             scope && scope->range.first == i && scope->range.end <= range.end; scope = scope->outer)
            tli_path_transform(&scope->path, space);
    }
}
