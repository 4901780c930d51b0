// A drawable's own gradients.
#include "scene/effects/props.h"

void tli_free_gradient_track(tli_gradient_track *track) {
    if (!track) return;
    TLI_EACH(const tl_gradient, step, &track->steps) tl_free((void *)step->stops.data);
    tli_array_free(&track->steps);
    tl_free(track);
}

// With room for one more step.
static tli_gradient_track *track_of(tl_scene *scene, tli_node *node, int use) {
    tli_node_effects *effects = tli_effects_of(scene, node);
    if (!effects) return NULL;
    if (!effects->gradients[use]) effects->gradients[use] = tl_alloc_zeroed(1, sizeof(tli_gradient_track));
    tli_gradient_track *track = effects->gradients[use];
    return track && tli_array_extend(&track->steps, 1) &&
                   tli_array_reserve(&track->steps, track->steps.count + 1)
               ? track
               : NULL;
}

// Copies the gradient to just past the track's last step.
static tli_gradient_track *take_in(const char *call, tl_scene *scene, tl_drawable drawable, int use,
                                   const tl_gradient *gradient) {
    tli_node *node = tli_node_to_change(scene, drawable, call);
    if (!node) return NULL;
    const char *fault = gradient ? tli_gradient_fault(gradient) : NULL;
    if (!node->kind->project && !node->is_part)
        fault = "a group has no paint of its own; give the gradient to its children";
    if (fault) tl_fail(TL_ERROR_ARGUMENT, "%s: for %s, %s", call, tli_name_node(node).text, fault);
    tli_gradient_track *track = fault ? NULL : track_of(scene, node, use);
    if (!track) return NULL;
    tl_gradient *copy = &track->steps.items[track->steps.count];
    *copy = gradient ? *gradient : (tl_gradient){0};
    if (gradient)
        copy->stops.data = tli_copy(gradient->stops.data, gradient->stops.count * gradient->stops.stride);
    return !gradient || copy->stops.data ? track : NULL;
}

static bool set_gradient(const char *call, tl_scene *scene, tl_drawable drawable, int use,
                         const tl_gradient *gradient) {
    tli_gradient_track *track = take_in(call, scene, drawable, use, gradient);
    if (!track) return false;
    tl_free((void *)track->steps.items[0].stops.data);
    track->steps.items[0] = track->steps.items[track->steps.count];
    return tl_scene_mark(scene, drawable);
}

bool tl_set_gradient(tl_scene *scene, tl_drawable drawable, const tl_gradient *gradient) {
    return set_gradient(__func__, scene, drawable, TLI_FOR_FILL, gradient);
}

bool tl_set_stroke_gradient(tl_scene *scene, tl_drawable drawable, const tl_gradient *gradient) {
    return set_gradient(__func__, scene, drawable, TLI_FOR_STROKE, gradient);
}

size_t tli_add_gradient_step(const char *call, tl_scene *scene, tl_drawable drawable, int use,
                             const tl_gradient *gradient) {
    tli_gradient_track *track = take_in(call, scene, drawable, use, gradient);
    return track ? track->steps.count++ : 0;
}

void tli_pose_gradient(tl_scene *scene, tl_drawable drawable, int use, tli_gradient_pose pose) {
    tli_gradient_pose *old = &tli_node_find(scene, drawable)->effects->gradients[use]->pose;
    if (old->from != pose.from || old->to != pose.to || old->amount != pose.amount)
        tl_scene_mark(scene, drawable);
    *old = pose;
}

// ---- Painting ----

// The primitive with a gradient or, for NULL, as it is.
static tli_primitive painted(tl_emitter *out, tli_primitive primitive, int use,
                             const tli_gradient *gradient) {
    tli_finish *finish = gradient ? tli_emitter_refinish(out, &primitive) : NULL;
    if (finish) finish->gradients[use] = gradient;
    return primitive;
}

static const tli_gradient *step_of(tl_emitter *out, const tli_gradient_track *track, size_t step,
                                   tl_vec3 origin) {
    const tl_gradient *given = &track->steps.items[step];
    const tli_gradient *gradient =
        given->stops.count ? tli_gradient_new(&out->projector->arena, given, origin) : NULL;
    tli_require_memory(out, gradient || !given->stops.count);
    return gradient;
}

static void paint(tl_emitter *out, const tli_gradient_track *track, int use, tli_range range,
                  tl_vec3 origin) {
    if (!track || !track->steps.count) return;
    tli_gradient_pose pose = track->pose;
    const tli_gradient *from = step_of(out, track, pose.amount < 1 ? pose.from : pose.to, origin);
    const tli_gradient *to = step_of(out, track, pose.to, origin);
    for (uint32_t i = range.first; i < range.end && !out->failed; i++) {
        tli_primitive *primitive = &out->sketch->primitives[i];
        if (!tli_takes_gradient(primitive, use)) continue;
        tli_primitive a = painted(out, *primitive, use, from);
        if (pose.amount > 0 && pose.amount < 1 && (from || to)) {
            tli_primitive b = painted(out, *primitive, use, to);
            if (!out->failed) tli_require_memory(out, tli_finish_mix(&a, &b, pose.amount));
        }
        primitive->finish = a.finish;
    }
}

// The colour at one end of a gradient that runs along a stroke.
static const tli_gradient *end_of(tl_emitter *out, const tli_gradient *along, bool is_last) {
    tli_gradient end = {
        .u = {1, 0, 0}, .v = {0, 1, 0}, .count = 1, .stops = along->stops + (is_last ? along->count - 1 : 0)};
    return tli_emitter_keep(out, &end, sizeof end);
}

void tli_paint_heads(tl_emitter *out, tli_range range) {
    const tli_gradient *shaft = NULL;
    for (uint32_t i = range.first; i < range.end && !out->failed; i++) {
        tli_primitive *primitive = &out->sketch->primitives[i];
        if (!primitive->is_head) {
            shaft = primitive->finish ? primitive->finish->gradients[TLI_FOR_STROKE] : NULL;
        } else if (shaft) {
            bool is_last = i + 1 == range.end || !primitive[1].is_head;
            primitive->finish =
                painted(out, *primitive, TLI_FOR_FILL, shaft->is_along ? end_of(out, shaft, is_last) : shaft)
                    .finish;
        }
    }
}

// An arrow counts as a stroke, and its heads take the paint of its shaft.
void tli_paint_node(tl_emitter *out, const tli_node *node, tli_range range, tl_vec3 origin) {
    const tli_primitive *primitives = out->sketch->primitives;
    bool has_fills = false;
    for (uint32_t i = range.first; i < range.end && !has_fills; i++)
        has_fills = !primitives[i].is_head && tli_takes_gradient(&primitives[i], TLI_FOR_FILL);
    paint(out, node->effects->gradients[TLI_FOR_FILL], has_fills ? TLI_FOR_FILL : TLI_FOR_STROKE, range,
          origin);
    paint(out, node->effects->gradients[TLI_FOR_STROKE], TLI_FOR_STROKE, range, origin);
    tli_paint_heads(out, range);
}
