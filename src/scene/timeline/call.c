#include "scene/timeline/call.h"

#include "base/hook.h"
#include "scene/timeline/morph.h"

void tli_call_refuse(tli_call *call, tl_error_code code, const char *why) {
    if (call->is_valid) call->is_valid = tl_fail(code, "%s: %s", call->name, why);
}

tli_call tli_call_begin(const char *name, tl_scene *scene, tl_when when) {
    tli_timeline *timeline = tli_timeline_of(scene, name);
    tli_call call = {name, scene, timeline, when, timeline ? timeline->added.count : 0, timeline};
    if (when.duration == 0) call.when.duration = 1;
    if (when.duration == TL_INSTANT) call.when.duration = 0;
    if (!when.ease) call.when.ease = tl_ease_smooth;
    if (call.is_valid && !(when.at >= 0 && when.duration >= 0 && when.at + call.when.duration <= TL_MAX_TIME))
        call.is_valid =
            tl_fail(TL_ERROR_ARGUMENT, "%s: cannot start at %g s and last %g s; times run from 0 to %.0f s",
                    name, when.at, call.when.duration, TL_MAX_TIME);
    if (call.is_valid && timeline->posing)
        tli_call_refuse(&call, TL_ERROR_STATE, "an updater cannot add animations; add them in a system");
    return call;
}

void tli_call_need(tli_call *call, tl_drawable drawable) {
    if (!tl_scene_has(call->scene, drawable))
        tli_call_refuse(call, TL_ERROR_STALE, "the drawable was removed, or its handle is zero");
}

tli_call tli_call_begin_on(const char *name, tl_scene *scene, tl_drawable drawable, tl_when when) {
    tli_call call = tli_call_begin(name, scene, when);
    tli_call_need(&call, drawable);
    return call;
}

static double end_of(const tli_call *call) { return call->when.at + call->when.duration; }

bool tli_call_commit(const tli_call *call) {
    if (call->is_valid || !call->timeline) return call->is_valid;
    tli_timeline_undo(call->timeline, call->scene, call->clips_before);
    call->timeline->refusals++;
    return false;
}

double tli_call_finish(const tli_call *call) {
    tli_timeline *timeline = call->timeline;
    if (!tli_call_commit(call)) return 0;
    tli_timeline_note_use(timeline, call->scene);
    if (timeline->end < tli_moment_of(end_of(call))) timeline->end = tli_moment_of(end_of(call));
    return end_of(call);
}

void tli_call_add(tli_call *call, tli_property property, tli_clip clip) {
    const double *to = clip.to.v;
    if (!isfinite(to[0]) || !isfinite(to[1]) || !isfinite(to[2]) || !isfinite(to[3]))
        tli_call_refuse(call, TL_ERROR_ARGUMENT,
                        "it was given a number that is not finite, or a direction of no length");
    call->is_valid = call->is_valid && tli_timeline_add(call->timeline, property, clip);
}

tli_clip tli_call_lasting(const tli_call *call, tli_course course, tli_value to) {
    if (!call->is_valid) return (tli_clip){0};
    return (tli_clip){.start = tli_moment_of(call->when.at),
                      .end = tli_moment_of(end_of(call)),
                      .rank = TLI_ASKED,
                      .course = course,
                      .ease = call->when.ease,
                      .user = call->timeline ? call->timeline->user : NULL,
                      .to = to};
}

tli_clip tli_call_jump(const tli_call *call, tli_rank rank, double to, bool entrance) {
    tli_clip clip = tli_call_lasting(call, TLI_TO, (tli_value){{to}});
    tli_moment at = rank == TLI_CLOSING ? clip.end : clip.start;
    if (rank == TLI_CLOSING && clip.end == clip.start) rank = TLI_ASKED; // so that it stays behind its opener
    return (tli_clip){.start = at, .end = at, .rank = rank, .to = clip.to, .entrance = entrance};
}

tli_clip tli_call_passing(const tli_call *call, tli_manner manner, tli_course course, tli_value to) {
    tli_clip clip = tli_call_lasting(call, course, to);
    clip.manner = manner;
    return clip;
}

bool tli_call_arrives(const tli_call *call) {
    if (!call->is_valid) return false;
    tli_scene_lock(call->scene);
    float end = TLI_HOOK_WITH(call->timeline ? call->timeline->user : NULL, call->when.ease)(1);
    tli_scene_unlock(call->scene);
    return end >= 0.5f;
}

tl_drawable tli_call_add_follower(tli_call *call, const tl_kind *kind, const void *state,
                                  tl_drawable leader) {
    tl_drawable follower = call->is_valid ? tl_scene_add_raw(call->scene, kind, state) : (tl_drawable){0};
    call->is_valid = follower.id && tli_scene_order_after(call->scene, follower, leader);
    return follower;
}

void tli_call_add_progress(tli_call *call, tl_drawable follower) {
    tli_clip clip = tli_call_lasting(call, TLI_FROM_ZERO, (tli_value){{1}});
    tli_call_add(call, (tli_property){follower, TLI_DOUBLE_FIELD, offsetof(tli_morph, amount)}, clip);
    clip.ease = NULL;
    tli_call_add(call, (tli_property){follower, TLI_DOUBLE_FIELD, offsetof(tli_morph, fraction)}, clip);
}

double tli_call_finish_follower(const tli_call *call, tl_drawable follower) {
    if (!call->is_valid && tl_scene_has(call->scene, follower)) tl_scene_remove(call->scene, follower);
    return tli_call_finish(call);
}

tl_when tl_between(double from, double to) {
    return (tl_when){from, to == from ? TL_INSTANT : to - from, .ease = NULL};
}
