// Running a kind, and how it refuses a state.
#include <stdarg.h>
#include <stdio.h>

#include "scene/emitter.h"
#include "scene/view.h"

enum { MAX_DEPTH = 64 };

bool tli_node_project(tl_scene *scene, const tli_node *node, bool filtered, tli_sketch *sketch,
                      tli_asset_list *watched) {
    tl_emitter out = {.scene = scene, .node = node, .sketch = sketch, .watched = watched};
    sketch->count = 0;
    if (scene->projecting == MAX_DEPTH) {
        tl_emit_fail(&out, TL_ERROR_CONFLICT, "its picture depends on itself; do not measure it in project");
        return false;
    }
    scene->projecting++;
    if (filtered && node->filter) {
        node->filter(scene, tli_node_handle(scene, node), &out, node->filter_user);
    } else if (node->kind->project) {
        scene->projections++;
        node->kind->project(node->state.value, &out);
    }
    scene->projecting--;
    if (out.failed) sketch->count = 0;
    return !out.failed;
}

bool tli_scene_sketch(tl_scene *scene, tl_drawable drawable, tli_sketch *sketch) {
    const tli_node *node = tli_node_find(scene, drawable);
    sketch->count = 0;
    return node && tli_node_project(scene, node, false, sketch, NULL);
}

void tl_emit_raw(tl_emitter *out, tl_vec3 offset, const tl_kind *kind, const void *state) {
    if (tli_emitter_failed(out)) return;
    if (!kind || !kind->project || !state) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "tl_emit: the kind or the state is NULL");
    } else if (out->depth == MAX_DEPTH) {
        tl_emit_fail(out, TL_ERROR_LIMIT, "tl_emit nests over %d deep at %s; end the recursion", MAX_DEPTH,
                     kind->name);
    } else {
        tl_vec3 shift = out->shift;
        out->shift = tli_add(shift, offset);
        out->depth++;
        kind->project(state, out);
        out->depth--;
        out->shift = shift;
    }
}

void tl_emit_fail(tl_emitter *out, tl_error_code code, const char *format, ...) {
    if (tli_emitter_failed(out)) return;
    char cause[TLI_MESSAGE_SIZE] = "";
    va_list values;
    va_start(values, format);
    if (format) vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    out->failed = true;
    tl_fail(code, "%s: %s", tli_name_node(out->scene, out->node).text, cause);
}

const tl_assets *tl_emitter_watch(tl_emitter *out, tl_asset asset) {
    if (!out) return NULL;
    const tl_assets *assets = tl_get_resource(out->scene->world, tl_assets);
    if (!out->watched || asset.id == 0) return assets;
    TLI_EACH(const tl_asset, known, out->watched)
        if (known->id == asset.id) return assets;
    if (!tli_array_push(out->watched, asset)) tl_emit_fail(out, TL_ERROR_MEMORY, "out of memory");
    return assets;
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

bool tli_check_length(tl_emitter *out, const char *field, float length) {
    if (isfinite(length) && length >= 0) return true;
    tl_emit_fail(out, TL_ERROR_ARGUMENT, "%s is %g; it must be finite and not negative", field, length);
    return false;
}

bool tli_emitter_failed(const tl_emitter *out) { return !out || out->failed; }
tl_scene *tli_emitter_scene(tl_emitter *out) { return out->scene; }
size_t tli_emitter_count(const tl_emitter *out) { return out->sketch->count; }

void tli_emitter_face_camera(tl_emitter *out, size_t first) {
    tli_view view = tli_view_of(out->scene);
    tli_affine world = tli_node_world(out->scene, out->node), facing = tli_view_facing(&view, &world);
    facing.origin = tli_sub(out->shift, tli_affine_vector(&facing, out->shift)); // it turns about `shift`
    out->scene->faced_camera = true;
    if (facing.x.x == 1 && facing.y.y == 1) return;
    for (size_t i = first; i < out->sketch->count && !out->failed; i++) {
        tli_primitive *primitive = &out->sketch->primitives[i];
        tl_path outline = {0};
        tli_primitive_outline(primitive, &outline);
        if (outline.fault) tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory for its picture");
        tli_path_transform(&outline, &facing);
        tli_path_release(&primitive->path);
        primitive->path = outline;
        primitive->type = TLI_SHAPE;
        primitive->offset = (tl_vec3){0, 0, 0};
        primitive->scale = 1;
    }
}
