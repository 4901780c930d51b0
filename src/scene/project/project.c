// Running a kind, and how it refuses a state.
#include <stdarg.h>
#include <stdio.h>

#include "base/hook.h"
#include "base/log.h"
#include "scene/model/view.h"
#include "scene/project/emitter.h"

enum { MAX_DEPTH = 64 };

static _Thread_local tli_projector *worker_here;

tli_projector *tli_projector_enter(tli_projector *projector) {
    tli_projector *before = worker_here;
    worker_here = projector;
    return before;
}

tli_projector *tli_projector_here(tl_scene *scene) {
    return worker_here && worker_here->scene == scene ? worker_here : &scene->projector;
}

void tli_projector_release(tli_projector *projector) {
    tli_extensions_release(&projector->scratch);
    tli_keeper_free(&projector->arena);
    tli_array_free(&projector->pushes);
}

bool tli_projector_refuse(tli_projector *projector, const tli_node *node, tl_error_code code,
                          const char *cause) {
    if (!projector->is_worker)
        return tl_fail(code, "%s: %s", node ? tli_name_node(node).text : "tl_measure", cause);
    projector->gave_up = true;
    return false;
}

bool tli_emitter_needs_main_thread(tl_emitter *out) {
    if (!out->projector->is_worker) return false;
    out->failed = out->projector->gave_up = true;
    return true;
}

static void run_kind(tl_emitter *out, const tl_kind *kind, const void *state) {
    size_t pushes = out->pushes;
    out->depth++;
    if (out->marks) out->marks->is_at_border = true;
    if (kind->parallel || !tli_emitter_needs_main_thread(out)) TLI_HOOK(kind, project)(state, out);
    while (out->pushes > pushes) tli_effects->pop(out);
    if (out->marks) tli_marks_leave_kind(out);
    out->depth--;
}

void tli_emit_node(tl_emitter *out, const tli_node *node, tli_marks *marks) {
    if (!node->kind->project) return;
    out->projector->projections++;
    out->marks = marks;
    run_kind(out, node->kind, node->state.value);
    out->marks = NULL;
    tli_range all = {0, (uint32_t)out->sketch->count};
    if (node->effects && !out->failed) tli_effects->paint(out, node, all, (tl_vec3){0, 0, 0});
    if (node->is_warped && !out->failed) tli_emitter_scene(out)->warp(out, node, all);
}

static void emit_picture(tl_emitter *out) {
    const tl_scene *scene = out->projector->scene;
    const tli_node *node = out->node;
    out->has_undrawn = out->is_shown && node->undrawn > 0;
    if (out->has_undrawn && node->undrawn >= 1) return;
    if (node->has_parts || node->is_part || out->sketch->wants_tokens) scene->project_with_parts(out);
    else tli_emit_node(out, node, NULL);
    if (out->has_undrawn && !out->failed) scene->leave_out_undrawn(out);
}

// A worker's scene is locked already, and its count of locks is not for several threads.
void tli_projector_begin(tli_projector *projector) {
    if (projector->depth++ == 0 && projector->arena.blocks) tli_keeper_free(&projector->arena);
    if (!projector->is_worker) tli_scene_lock(projector->scene);
}

void tli_projector_end(tli_projector *projector) {
    if (!projector->is_worker) tli_scene_unlock(projector->scene);
    projector->depth--;
}

bool tli_project(tli_projector *projector, const tli_node *node, bool is_shown, tli_sketch *sketch) {
    tl_emitter out = {.projector = projector, .node = node, .sketch = sketch, .is_shown = is_shown};
    tli_sketch_clear(sketch);
    if (!is_shown) out.metrics = &sketch->named;
    if (projector->depth == MAX_DEPTH)
        return tli_projector_refuse(projector, node, TL_ERROR_CONFLICT,
                                    "its picture depends on itself; do not measure it in project");
    const tli_underway underway = {node, projector->underway};
    projector->underway = &underway;
    tli_projector_begin(projector);
    emit_picture(&out);
    tli_projector_end(projector);
    projector->underway = underway.outer;
    if (out.failed) sketch->count = 0;
    return !out.failed;
}

bool tli_scene_sketch(tl_scene *scene, tl_drawable drawable, tli_sketch *sketch) {
    const tli_node *node = tli_node_find(scene, drawable);
    tli_sketch_clear(sketch);
    return node && tli_project(tli_projector_here(scene), node, false, sketch);
}

static void note_sighting(tl_emitter *out, tli_seen_asset seen) {
    TLI_EACH(const tli_seen_asset, known, &out->sketch->watched)
        if (known->asset.id == seen.asset.id) return;
    if (!tli_array_push(&out->sketch->watched, seen)) tl_emit_fail(out, TL_ERROR_MEMORY, "out of memory");
}

void tli_emitter_depend_on(tl_emitter *out, const tli_sketch *other) {
    TLI_EACH(const tli_seen_asset, seen, &other->watched) note_sighting(out, *seen);
    out->sketch->faces_camera |= other->faces_camera;
    out->sketch->minds_camera |= other->minds_camera;
}

bool tli_emitter_sketch(tl_emitter *out, tl_drawable drawable, tli_sketch *sketch) {
    bool is_drawn = tli_scene_sketch(tli_emitter_scene(out), drawable, sketch);
    tli_emitter_depend_on(out, sketch);
    return is_drawn;
}

void tli_emitter_reads_others(tl_emitter *out) { out->sketch->reads_others = true; }

void tli_emit_kind(tl_emitter *out, const tl_kind *kind, const void *state) {
    if (!kind || !kind->project || !state)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "tl_emit: the kind or the state is NULL");
    else if (out->depth > MAX_DEPTH)
        tl_emit_fail(out, TL_ERROR_LIMIT, "tl_emit nests over %d deep at %s; end the recursion", MAX_DEPTH,
                     kind->name);
    else run_kind(out, kind, state);
}

void tl_emit_raw(tl_emitter *out, tl_vec3 offset, const tl_kind *kind, const void *state) {
    if (tli_emitter_failed(out)) return;
    const tl_emitter outer = *out;
    out->first = out->sketch->count;
    out->shift = tli_add(outer.shift, offset);
    out->metrics = NULL;
    tli_emit_kind(out, kind, state);
    out->first = outer.first;
    out->shift = outer.shift;
    out->metrics = outer.metrics;
}

void tl_emit_fail(tl_emitter *out, tl_error_code code, const char *format, ...) {
    if (tli_emitter_failed(out)) return;
    char cause[TLI_MESSAGE_SIZE] = "";
    va_list values;
    va_start(values, format);
    if (format) vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    out->failed = true;
    tli_projector_refuse(out->projector, out->node, code, cause);
}

const tl_assets *tl_emitter_watch(tl_emitter *out, tl_asset asset) {
    if (!out) return NULL;
    const tl_assets *assets = tl_get_resource(tli_emitter_scene(out)->world, tl_assets);
    if (asset.id)
        note_sighting(
            out, (tli_seen_asset){asset, tl_asset_version(assets, asset), tl_asset_state_of(assets, asset)});
    return assets;
}

void *tli_emitter_scratch(tl_emitter *out, const tli_extension *type) {
    return tli_extensions_get(&out->projector->scratch, type);
}

bool tli_check_asset(tl_emitter *out, const tl_assets *assets, const char *what, tl_asset asset) {
    tl_asset_state state = tl_asset_state_of(assets, asset);
    if (state == TL_ASSET_PENDING) return true;
    if (state == TL_ASSET_FAILED)
        tl_emit_fail(out, TL_ERROR_FORMAT, "its %s failed: %s", what, tl_asset_reason(assets, asset));
    else if (asset.id == 0) tl_emit_fail(out, TL_ERROR_ARGUMENT, "it has no %s; give it one", what);
    else tl_emit_fail(out, TL_ERROR_STALE, "its %s was removed; give it another", what);
    return false;
}

bool tli_require_loaded(const tl_scene *scene, const tli_sketch *sketch, const char *call) {
    TLI_EACH(const tli_seen_asset, seen, &sketch->watched) {
        if (seen->state != TL_ASSET_PENDING || seen->version || sketch->count) continue;
        const char *reason = tl_asset_reason(tl_get_resource(scene->world, tl_assets), seen->asset);
        return !scene->awaits_files &&
               tl_fail(TL_ERROR_STATE,
                       "%s: the picture needs an asset that is not ready (%s); ask once it is, or name the "
                       "file in TL_SCENE_MAIN",
                       call, reason ? reason : "pending");
    }
    return true;
}

bool tli_check_length(tl_emitter *out, const char *field, double length) {
    if (isfinite(length) && length >= 0) return true;
    tl_emit_fail(out, TL_ERROR_ARGUMENT, "%s is %g; it must be finite and not negative", field, length);
    return false;
}

bool tli_emitter_failed(const tl_emitter *out) { return !out || out->failed; }
tl_scene *tli_emitter_scene(tl_emitter *out) { return out->projector->scene; }

tli_affine tli_emitter_facing(tl_emitter *out) {
    if (!out->node) return TLI_IDENTITY;
    const tl_scene *scene = tli_emitter_scene(out);
    const tli_node *node = out->node;
    tli_view view = tli_node_is_pinned(scene, node) ? tli_pinned_view_of(scene) : tli_view_of(scene);
    tli_affine world = tli_node_world(scene, tli_node_owner(scene, node));
    return tli_view_facing(&view, &world);
}

tl_vec3 tl_emitter_to_camera(tl_emitter *out) {
    if (tli_emitter_failed(out) || !out->node) return (tl_vec3){0, 0, 1};
    out->sketch->minds_camera = true;
    return tli_emitter_facing(out).z;
}

void tl_emitter_face_camera(tl_emitter *out) {
    if (tli_emitter_failed(out) || !out->node) return;
    tli_affine facing = tli_emitter_facing(out);
    facing.z = (tl_vec3){0, 0, 0};
    facing.origin = tli_sub(out->shift, tli_affine_vector(&facing, out->shift)); // it turns about `shift`
    out->sketch->faces_camera = true;
    if (facing.x.x == 1 && facing.y.y == 1) return;
    for (size_t i = out->first; i < out->sketch->count && !out->failed; i++) {
        tli_primitive *primitive = &out->sketch->primitives[i];
        if (tli_primitive_is_painted(primitive))
            tli_require_memory(out, (!primitive->finish || tli_effects->transform(primitive, &facing)) &&
                                        tli_primitive_to_shape(primitive, &facing));
    }
}
