// Measuring a state without drawing it.
#include "scene/project/emitter.h"

#include "base/hook.h"

void tl_emitter_set_box(tl_emitter *out, tl_bounds box, float baseline) {
    if (!tli_is_finite(box.min) || !tli_is_finite(box.max) || !isfinite(baseline))
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "its box is NaN or infinite; give finite numbers");
    else if (out && out->metrics) *out->metrics = (tl_metrics){.box = box, .baseline = baseline};
}

static tl_metrics measure(tl_emitter *out, const tl_kind *kind, const void *state, tli_sketch *sketch) {
    tl_metrics metrics = {.box = TLI_NO_BOUNDS};
    tl_emitter inner = {out->projector, out->node, sketch, .metrics = &metrics, .depth = out->depth};
    tli_emit_kind(&inner, kind, state);
    out->failed = inner.failed;
    if (out->failed) return (tl_metrics){0};
    metrics.ink = TLI_NO_BOUNDS;
    if (!tli_require_memory(out, tli_sketch_bounds(sketch, &TLI_IDENTITY, &metrics.ink)))
        return (tl_metrics){0};
    if (tli_bounds_empty(&metrics.ink)) metrics.ink = (tl_bounds){0};
    if (tli_bounds_empty(&metrics.box)) metrics.box = metrics.ink;
    return metrics;
}

tl_metrics tl_emitter_measure_raw(tl_emitter *out, const tl_kind *kind, const void *state) {
    if (tli_emitter_failed(out)) return (tl_metrics){0};
    tli_sketch sketch = {0};
    tl_metrics metrics = measure(out, kind, state, &sketch);
    tli_emitter_depend_on(out, &sketch);
    tli_sketch_release(&sketch);
    return metrics;
}

tl_metrics tl_measure_raw(tl_scene *scene, const tl_kind *kind, const void *state) {
    if (!tli_scene_may_change(scene, "tl_measure")) return (tl_metrics){0};
    if (kind && state && kind->load_files) TLI_HOOK(kind, load_files)(scene, state);
    tli_sketch sketch = {0};
    tl_emitter out = {.projector = &scene->projector};
    tli_projector_begin(&scene->projector);
    tl_metrics metrics = measure(&out, kind, state, &sketch);
    tli_projector_end(&scene->projector);
    if (!out.failed) tli_require_loaded(scene, &sketch, "tl_measure");
    tli_sketch_release(&sketch);
    return metrics;
}
