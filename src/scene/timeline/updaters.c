// Updaters: adding, removing and running them.
#include "scene/timeline/call.h"

#include "base/hook.h"

static bool same_light(tli_light a, tli_light b) {
    return tli_equal(a.direction, b.direction) && tli_color_pack(a.color) == tli_color_pack(b.color) &&
           tli_color_pack(a.ambient) == tli_color_pack(b.ambient);
}

static void reclaim(tl_drawable drawable, unsigned writes, void *timeline) {
    for (tli_track *track = tli_first_track(timeline, drawable); track; track = track->sibling)
        if (tli_property_writes(track->property) & writes && track->clips.count)
            tli_track_wake(timeline, track);
}

double tli_updater_time(const tli_updater *updater, tli_moment moment) {
    double passed = (double)(moment - updater->start), length = (double)(updater->end - updater->start);
    return (updater->ease && length > 0
                ? TLI_HOOK_WITH(updater->ease_user, updater->ease)((float)(passed / length)) * length
                : passed) /
           1e6;
}

static void run(tli_timeline *timeline, tl_scene *scene, tli_updater updater, tli_moment moment) {
    tl_camera camera = tl_get_camera(scene);
    bool has_range = updater.end != TLI_NEVER;
    if (has_range) tli_journal_watch(&timeline->journal, scene);
    updater.run(scene, tli_updater_time(&updater, moment), updater.user);
    if (has_range) tli_journal_unwatch(&timeline->journal, scene);
    else timeline->updater_moved_camera |= !tli_same_camera(camera, tl_get_camera(scene));
}

static void drop_removed(tli_timeline *timeline) {
    size_t kept = 0;
    TLI_EACH(const tli_updater, updater, &timeline->updaters)
        if (updater->run) timeline->updaters.items[kept++] = *updater;
    timeline->updaters.count = kept;
}

// What they write of an animated property lasts for this pose alone, or playing would differ from seeking.
static void run_updaters(tli_timeline *timeline, tl_scene *scene, tli_moment moment,
                         const tli_updater *except) {
    bool is_glimpse = timeline->glimpses;
    tl_camera camera = tl_get_camera(scene);
    tli_light light = tli_scene_light(scene);
    if (!is_glimpse) tli_scene_forget_writes(scene);
    timeline->updater_moved_camera = false;
    for (size_t i = 0, count = timeline->updaters.count; i < count; i++) {
        const tli_updater *updater = &timeline->updaters.items[i];
        if (updater->run && updater != except && moment >= updater->start && moment < updater->end)
            run(timeline, scene, *updater, moment);
    }
    if (is_glimpse) return;
    drop_removed(timeline);
    tli_scene_visit_writes(scene, reclaim, timeline);
    if (!tli_same_camera(camera, tl_get_camera(scene)) || !same_light(light, tli_scene_light(scene)))
        reclaim((tl_drawable){0}, TLI_WROTE_STATE, timeline);
}

// Clips may have started from what an updater did. One that comes or goes during a pose leaves them be.
static void note_change(tli_timeline *timeline, const tli_updater *updater) {
    bool matters = updater->end != TLI_NEVER || timeline->has_followers || timeline->legacies_end ||
                   timeline->extend_traces;
    if (matters && !timeline->posing) tli_timeline_unsettle(timeline, updater->start);
}

static bool add_updater(tli_timeline *timeline, tli_updater updater) {
    if (!tli_array_push(&timeline->updaters, updater)) return false;
    timeline->run_updaters = run_updaters;
    timeline->leave_legacies = tli_leave_legacies;
    note_change(timeline, &updater);
    return true;
}

// An updater that adds or removes another means that for the present, so a glimpse passes over it.
bool tl_add_updater(tl_scene *scene, tl_updater_fn *updater, void *user) {
    if (!updater) return tl_fail(TL_ERROR_ARGUMENT, "%s was given NULL for its function", __func__);
    tli_timeline *timeline = tli_timeline_of(scene, __func__);
    if (!timeline) return false;
    if (timeline->glimpses) return true;
    if (!add_updater(timeline, (tli_updater){updater, user, .end = TLI_NEVER})) return false;
    tli_timeline_note_use(timeline, scene);
    return true;
}

double tl_update_during(tl_scene *scene, tl_updater_fn *updater, void *user, tl_when when) {
    tli_call call = tli_call_begin(__func__, scene, when);
    if (!updater) tli_call_refuse(&call, TL_ERROR_ARGUMENT, "it was given NULL for its function");
    tli_clip range = tli_call_lasting(&call, TLI_TO, (tli_value){0});
    call.is_valid = call.is_valid &&
                    add_updater(call.timeline,
                                (tli_updater){updater, user, range.start, range.end, when.ease, range.user});
    return tli_call_finish(&call);
}

bool tl_remove_updater(tl_scene *scene, tl_updater_fn *updater, void *user) {
    tli_timeline *timeline = tli_timeline_of(scene, __func__);
    if (!timeline) return false;
    if (timeline->glimpses) return true;
    bool is_found = false;
    TLI_EACH(tli_updater, known, &timeline->updaters) {
        if (!updater || known->run != updater || known->user != user) continue;
        note_change(timeline, known);
        known->run = NULL;
        is_found = true;
    }
    if (!timeline->posing) drop_removed(timeline);
    return is_found ||
           tl_fail(TL_ERROR_ARGUMENT, "%s: there is no updater with that function and that `user`", __func__);
}
