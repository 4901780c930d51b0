// The effects that a kind pushes. Each is applied as it is popped, to all that was emitted since.
#include "scene/effects/finish.h"

typedef enum { TRANSFORM, GRADIENTS, SCOPE, COAT, BACKDROP } Type;

static void push(tl_emitter *out, Type type, const void *first, const void *second) {
    tli_projector *projector = out->projector;
    tli_push pushed = {(int)type, out->depth, (uint32_t)out->sketch->count, {first, second}};
    if (out->pushes == TL_MAX_PUSHES)
        tl_emit_fail(out, TL_ERROR_LIMIT, "its pushes nest over %d deep; end each with tl_emit_pop",
                     TL_MAX_PUSHES);
    else if (!out->failed && tli_require_memory(out, tli_array_push(&projector->pushes, pushed)))
        out->pushes++;
}

// ---- Transforms ----

void tl_emit_push_transform(tl_emitter *out, const tl_mat4 *matrix) {
    if (!matrix) tl_emit_fail(out, TL_ERROR_ARGUMENT, "tl_emit_push_transform: the matrix is NULL");
    if (!matrix || tli_emitter_failed(out)) return;
    tli_affine space = tli_affine_from(*matrix);
    // What is emitted has been shifted already.
    space.origin = tli_sub(tli_add(space.origin, out->shift), tli_affine_vector(&space, out->shift));
    if (tli_require_finite(out,
                           tli_is_finite(space.x) && tli_is_finite(space.y) && tli_is_finite(space.z) &&
                               tli_is_finite(space.origin),
                           "a matrix"))
        push(out, TRANSFORM, tli_emitter_keep(out, &space, sizeof space), NULL);
}

static void transform(tl_emitter *out, tli_range range, const tli_affine *space) {
    tli_transform_scopes(out->sketch, range, space);
    for (uint32_t i = range.first; i < range.end && !out->failed; i++) {
        tli_primitive *primitive = &out->sketch->primitives[i];
        bool has_memory = tli_primitive_transform(primitive, space);
        if (tli_require_finite(out, tli_primitive_is_finite(primitive), "a transformed coordinate"))
            tli_require_memory(out, has_memory);
    }
}

// ---- Gradients ----

static const tli_gradient *keep_gradient(tl_emitter *out, const tl_gradient *gradient) {
    const char *fault = gradient ? tli_gradient_fault(gradient) : NULL;
    if (fault) tl_emit_fail(out, TL_ERROR_ARGUMENT, "%s", fault);
    if (!gradient || fault) return NULL;
    const tli_gradient *kept = tli_gradient_new(&out->projector->arena, gradient, out->shift);
    tli_require_memory(out, kept);
    return kept;
}

void tl_emit_push_gradients(tl_emitter *out, const tl_gradient *fill, const tl_gradient *stroke) {
    if (tli_emitter_failed(out)) return;
    const tli_gradient *for_fill = keep_gradient(out, fill);
    push(out, GRADIENTS, for_fill, keep_gradient(out, stroke));
}

static void paint(tl_emitter *out, tli_range range, int use, const tli_gradient *gradient) {
    for (uint32_t i = range.first; gradient && i < range.end; i++) {
        tli_primitive *primitive = &out->sketch->primitives[i];
        if (!tli_takes_gradient(primitive, use) || (primitive->finish && primitive->finish->gradients[use]))
            continue;
        tli_finish *finish = tli_emitter_refinish(out, primitive);
        if (finish) finish->gradients[use] = gradient;
    }
}

// ---- Clips and groups ----

// NULL after a failure.
static tli_scope *push_scope(tl_emitter *out) {
    tli_scope *scope = tli_emitter_failed(out) ? NULL : tli_emitter_keep(out, NULL, sizeof *scope);
    if (!scope) return NULL;
    scope->outer = out->scope;
    scope->range = (tli_range){(uint32_t)out->sketch->count, UINT32_MAX};
    push(out, SCOPE, NULL, NULL);
    return out->failed ? NULL : (out->scope = scope);
}

void tl_emit_push_clip(tl_emitter *out, const tl_path *path, tl_fill_rule rule) {
    if (!path || path->fault || (unsigned)rule > TL_FILL_EVEN_ODD)
        tl_emit_fail(out, TL_ERROR_ARGUMENT,
                     "tl_emit_push_clip: the path is NULL or spoiled, or the rule unknown");
    tli_scope *scope = push_scope(out);
    if (!scope || !path || !path->count) return;
    scope->path.steps = tli_emitter_keep(out, path->steps, path->count * sizeof *path->steps);
    scope->path.count = scope->path.steps ? path->count : 0;
    scope->path.has_curves = path->has_curves;
    scope->rule = rule;
    tli_affine shift = TLI_IDENTITY;
    shift.origin = out->shift;
    tli_path_transform(&scope->path, &shift);
}

void tl_emit_push_opacity(tl_emitter *out, float opacity) {
    tli_scope *scope = tli_require_finite(out, isfinite(opacity), "an opacity") ? push_scope(out) : NULL;
    if (!scope) return;
    scope->is_group = true;
    scope->opacity = tli_clamp(opacity, 0, 1);
}

// A lone fill or stroke has nothing to show through it.
static bool needs_no_group(const tli_sketch *sketch, tli_range range) {
    const tli_primitive *only = &sketch->primitives[range.first];
    return range.end - range.first == 1 && only->type != TLI_TRIANGLES &&
           !(only->style.fill.a > 0 && only->style.stroke.width > 0) &&
           !(only->finish && (only->finish->scope || only->finish->lens));
}

static void enclose(tl_emitter *out, tli_range range, tli_scope *scope) {
    scope->range.end = range.end;
    if (range.first == range.end) return;
    if (scope->is_group && needs_no_group(out->sketch, range)) {
        tli_primitive_recolor(&out->sketch->primitives[range.first], (tl_vec4){0}, scope->opacity);
        return;
    }
    for (uint32_t i = range.first; i < range.end; i++) {
        tli_primitive *primitive = &out->sketch->primitives[i];
        if (primitive->finish && primitive->finish->scope) continue;
        tli_finish *finish = tli_emitter_refinish(out, primitive);
        if (finish) finish->scope = scope;
    }
}

// ---- Coats and backdrops ----

void tl_emit_push_coat(tl_emitter *out) {
    if (out) push(out, COAT, NULL, NULL);
}

void tl_emit_push_backdrop(tl_emitter *out) {
    if (out) push(out, BACKDROP, NULL, NULL);
}

// ---- Popping ----

static void apply(tl_emitter *out, const tli_push *pushed, tli_scope *scope) {
    tli_range range = {pushed->first, (uint32_t)out->sketch->count};
    tli_primitive *primitives = out->sketch->primitives;
    switch ((Type)pushed->type) {
    case TRANSFORM: transform(out, range, pushed->data[0]); break;
    case GRADIENTS:
        paint(out, range, TLI_FOR_FILL, pushed->data[TLI_FOR_FILL]);
        paint(out, range, TLI_FOR_STROKE, pushed->data[TLI_FOR_STROKE]);
        break;
    case SCOPE: enclose(out, range, scope); break;
    case COAT:
        for (uint32_t i = range.first + 1; i < range.end; i++) primitives[i].shares_coat = true;
        break;
    case BACKDROP:
        for (uint32_t i = range.first; i < range.end; i++) primitives[i].is_backdrop = true;
        break;
    }
}

void tli_pop(tl_emitter *out) {
    tli_push pushed = out->projector->pushes.items[--out->projector->pushes.count];
    tli_scope *scope = out->scope;
    out->pushes--;
    if (pushed.type == SCOPE) out->scope = scope->outer;
    if (!out->failed) apply(out, &pushed, scope);
}

void tl_emit_pop(tl_emitter *out) {
    if (tli_emitter_failed(out)) return;
    const tli_projector *projector = out->projector;
    if (out->pushes && projector->pushes.items[projector->pushes.count - 1].depth == out->depth) tli_pop(out);
    else tl_emit_fail(out, TL_ERROR_STATE, "tl_emit_pop: this kind has pushed nothing");
}
