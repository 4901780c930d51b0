// What all morphs have on the timeline, and the plain one, whose ends melt into each other.
#include "scene/timeline/morph.h"

#include "scene/effects/props.h"
#include "scene/timeline/call.h"

static bool have_same_use(const tl_scene *scene, tl_drawable source, tl_drawable target) {
    return tli_clip_around(scene, tli_node_find(scene, source)) ==
           tli_clip_around(scene, tli_node_find(scene, target));
}

double tli_add_morph(const char *name, tl_scene *scene, const tl_kind *kind, const tli_morph *state,
                     const char *refusal, tl_when when) {
    tl_drawable source = state->source, target = state->target;
    tli_call call = tli_call_begin_on(name, scene, source, when);
    tli_call_need(&call, target);
    if (tli_scene_is_within(scene, source, target) || tli_scene_is_within(scene, target, source))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT,
                        "its two ends are one drawable, or one holds the other; add another as the target");
    if (call.is_valid && !have_same_use(scene, source, target))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT,
                        "one end serves as a clip; put both in a group, and make that the clip");
    if (refusal) tli_call_refuse(&call, TL_ERROR_ARGUMENT, refusal);
    if (!call.is_valid) return tli_call_finish(&call);

    tl_drawable last = tli_call_arrives(&call) ? target : source;
    tl_drawable blend = tli_call_add_follower(&call, kind, state, source);
    tli_call_add_progress(&call, blend);
    tli_call_add(&call, tli_prop(source, TLI_PRESENCE), tli_call_jump(&call, TLI_ASKED, 0, false));
    tli_call_add(&call, tli_prop(target, TLI_PRESENCE), tli_call_jump(&call, TLI_ASKED, 0, true));
    tli_call_add(&call, tli_prop(last, TLI_PRESENCE), tli_call_jump(&call, TLI_CLOSING, 1, false));
    return tli_call_finish_follower(&call, blend);
}

typedef struct {
    tli_shapes shapes;
    float opacity; // of what has no outline
} End;

static bool gather(tl_emitter *out, const tli_inherited_props *look, tli_sketch *sketch, void *user) {
    End *end = user;
    for (size_t i = 0; i < sketch->count; i++)
        if (!tli_shapes_add(out, &end->shapes, &sketch->primitives[i], look, end->opacity)) return false;
    return true;
}

static void project(const void *state, tl_emitter *out) {
    const tli_morph *morph = state;
    if (!tli_begin_morph(out, morph)) return;
    float amount = (float)morph->amount;
    End from = {.opacity = tli_fraction(1 - amount)}, to = {.opacity = tli_fraction(amount)};
    tli_sketch sketch = {0};
    if (!tli_visit_end(out, morph->source, &sketch, gather, &from) ||
        !tli_visit_end(out, morph->target, &sketch, gather, &to) ||
        !tli_emit_melted(out, &from.shapes, &to.shapes, amount))
        tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory for the shapes between its two ends");
    tli_sketch_release(&sketch);
    tli_shapes_release(&from.shapes);
    tli_shapes_release(&to.shapes);
}

double tl_morph(tl_scene *scene, tl_drawable source, tl_drawable target, tl_when when) {
    static const tl_kind KIND = {
        .name = "morph", .size = sizeof(tli_morph), .project = project, .parallel = true};
    return tli_add_morph(__func__, scene, &KIND, &(tli_morph){source, target, .fraction = -1}, NULL, when);
}
