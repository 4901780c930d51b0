// Looks at another moment. Mostly it is enough to pose the families of the drawables in question, so the cost
// does not grow with the scene.
#include "scene/model/model.h"
#include "scene/timeline/timeline.h"

static bool bears_on_places(const tli_track *track) {
    return tli_property_writes(track->property) & ~(unsigned)(TLI_WROTE_OPACITY | TLI_WROTE_VISIBLE);
}

// These give false if that is not enough.
static bool pose_one(tli_timeline *timeline, tl_scene *scene, const tli_glimpse *glimpse,
                     tl_drawable drawable) {
    for (tli_track *track = tli_first_track(timeline, drawable); track; track = track->sibling) {
        if (!bears_on_places(track) || track == glimpse->own) continue;
        const tli_clip *clip = tli_track_clip_at(track, glimpse->moment);
        if (clip && clip->is_kept) return false;
        tli_track_show(scene, track, glimpse->moment, false);
    }
    return true;
}

// All are resolved before any is posed, since a track reads its base from the scene.
static bool resolve_one(tli_timeline *timeline, tl_scene *scene, const tli_glimpse *glimpse,
                        tl_drawable drawable) {
    (void)glimpse;
    for (tli_track *track = tli_first_track(timeline, drawable); track; track = track->sibling)
        if (bears_on_places(track) && !tli_track_resolve_alone(timeline, scene, track)) return false;
    return true;
}

typedef bool Step(tli_timeline *timeline, tl_scene *scene, const tli_glimpse *glimpse, tl_drawable drawable);

// The camera is among them, since a picture may face it.
static bool for_families(Step *step, tli_timeline *timeline, tl_scene *scene, const tli_glimpse *glimpse) {
    for (int i = 0; i < 2; i++) {
        tl_drawable root = tli_scene_owner(scene, glimpse->subjects[i]);
        for (tl_drawable at = tl_get_parent(scene, root); at.id; at = tl_get_parent(scene, at))
            if (!step(timeline, scene, glimpse, at)) return false;
        for (tl_drawable at = root; at.id; at = tli_next_within(scene, root, at))
            if (!step(timeline, scene, glimpse, at)) return false;
    }
    return step(timeline, scene, glimpse, (tl_drawable){0});
}

static bool glimpse_families(tli_timeline *timeline, tl_scene *scene, const tli_glimpse *glimpse) {
    bool is_settled = timeline->settling || timeline->changed == TLI_NEVER;
    if (!is_settled && !for_families(resolve_one, timeline, scene, glimpse)) return false;
    size_t mark = timeline->journal.entries.count;
    uint64_t far_readings = scene->projector.far_readings;
    bool is_enough = for_families(pose_one, timeline, scene, glimpse);
    if (is_enough) glimpse->measure(scene, glimpse->user);
    tli_journal_roll_back(&timeline->journal, scene, mark);
    return is_enough && far_readings == scene->projector.far_readings;
}

static void glimpse_all(tli_timeline *timeline, tl_scene *scene, const tli_glimpse *glimpse) {
    if (!timeline->settling) tli_timeline_settle(timeline, scene, false);
    TLI_EACH(tli_track *, track, &timeline->tracks)
        if (bears_on_places(*track)) tli_track_show(scene, *track, glimpse->moment, false);
    tli_timeline_aim_kept(timeline, scene, glimpse->moment, true);
    if (glimpse->with_updaters && timeline->updaters.count) {
        timeline->run_updaters(timeline, scene, glimpse->moment, glimpse->except);
        tli_timeline_aim_kept(timeline, scene, glimpse->moment, true);
    }
    glimpse->measure(scene, glimpse->user);
}

void tli_take_glimpse(tli_timeline *timeline, tl_scene *scene, const tli_glimpse *glimpse) {
    tli_journal *journal = &timeline->journal;
    size_t mark = journal->entries.count;
    bool was_posing = timeline->posing;
    timeline->posing = true;
    timeline->glimpses++;
    tl_app_begin_callback(scene->app);
    tli_journal_watch(journal, scene);
    if (!was_posing) tli_journal_revert(journal, scene, mark); // what updaters wrote for the present
    if ((glimpse->with_updaters && timeline->updaters.count) || !glimpse_families(timeline, scene, glimpse))
        glimpse_all(timeline, scene, glimpse);
    tli_journal_unwatch(journal, scene);
    tli_journal_roll_back(journal, scene, mark);
    tl_app_end_callback(scene->app);
    timeline->glimpses--;
    timeline->posing = was_posing;
}
