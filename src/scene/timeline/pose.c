// Poses the scene. Playing forwards touches only the tracks that are moving, so the cost of a frame does not
// depend on how long the timeline is.
#include "scene/timeline/timeline.h"

// ---- One track ----

size_t tli_track_started_by(const tli_track *track, tli_moment moment) {
    size_t low = 0, high = track->resolved;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (track->clips.items[middle].start <= moment) low = middle + 1;
        else high = middle;
    }
    return low;
}

tli_clip *tli_track_clip_at(const tli_track *track, tli_moment moment) {
    size_t started = tli_track_started_by(track, moment);
    uint32_t decider = started ? track->clips.items[started - 1].decider : 0;
    return decider ? &track->clips.items[decider - 1] : NULL;
}

tli_value tli_track_value_at(const tli_track *track, tli_moment moment) {
    const tli_clip *clip = tli_track_clip_at(track, moment), *first = track->clips.items;
    if (clip) return tli_clip_value(clip, moment);
    if (!track->clips.count) return track->base;
    if (first->owns_zero_before && track->base.v[0] == 0) return (tli_value){{first->zero}};
    return first->entrance ? (tli_value){0} : track->base;
}

// Lays the passing clips that are under way over `value`, if that is given. Returns whether there are any.
static bool pass_over(const tli_track *track, tli_moment moment, tli_value *value) {
    if (!track->longest_passing) return false;
    bool is_passing = false;
    size_t end = tli_track_started_by(track, moment);
    for (size_t i = tli_track_started_by(track, moment - track->longest_passing); i < end; i++) {
        const tli_clip *clip = &track->clips.items[i];
        if (clip->manner == TLI_LASTING || clip->end <= moment) continue;
        if (value) *value = tli_clip_over(clip, moment, *value);
        is_passing = true;
    }
    return is_passing;
}

static void restore_snapshot(tl_scene *scene, tli_property property, const tli_clip *clip) {
    const tl_kind *kind = tli_scene_kind(scene, property.drawable);
    if (kind && clip)
        tl_scene_edit_raw(scene, property.drawable, kind, property.offset,
                          (const char *)clip->snapshot.value + property.offset, clip->snapshot_size);
}

void tli_track_show(tl_scene *scene, tli_track *track, tli_moment moment, bool with_passing) {
    if (track->property.type == TLI_OTHER_FIELDS) {
        restore_snapshot(scene, track->property, tli_track_clip_at(track, moment));
        return;
    }
    if (track->resolved && track->clips.items[track->resolved - 1].is_idle) return;
    track->shown = tli_track_value_at(track, moment);
    if (with_passing) pass_over(track, moment, &track->shown);
    tli_track_write(scene, track);
}

// ---- All of them ----

// Returns whether the aim has moved.
static bool aim_if_kept(tl_scene *scene, tli_track *track, tli_moment moment, bool with_passing) {
    tli_clip *clip = track->needs_others ? tli_track_clip_at(track, moment) : NULL;
    if (!clip || !clip->follows) return false;
    tli_value old = clip->to;
    clip->aim(scene, track->property.drawable, clip);
    if (tli_same_value(old, clip->to)) return false;
    tli_track_show(scene, track, moment, with_passing);
    return true;
}

// One may be kept with another that is, so this goes to and fro until all have come to rest.
void tli_aim_followers(tli_timeline *timeline, tl_scene *scene, tli_track *const *tracks, size_t count,
                       tli_moment moment, bool with_passing) {
    bool has_moved = timeline->has_followers;
    for (size_t round = 0; has_moved && round <= (timeline->told_of_loop ? 1 : count); round++) {
        has_moved = false;
        for (size_t i = 0; i < count; i++)
            has_moved |= aim_if_kept(scene, tracks[round % 2 ? count - 1 - i : i], moment, with_passing);
    }
    if (!has_moved || timeline->told_of_loop) return;
    timeline->told_of_loop = true;
    timeline->refusals++;
    tl_fail(TL_ERROR_CONFLICT,
            "at %g s, some drawables are kept beside each other in a loop; let one of them stand alone",
            (double)moment / 1e6);
}

static void wake_due(tli_timeline *timeline, tli_moment moment) {
    if (moment < timeline->posed) {
        TLI_EACH(tli_track *, track, &timeline->tracks)
            if ((*track)->clips.count) tli_track_wake(timeline, *track);
        timeline->next_start = 0;
    }
    timeline->posed = moment;
    for (; timeline->next_start < timeline->starts.count; timeline->next_start++) {
        const tli_clip_start *cue = &timeline->starts.items[timeline->next_start];
        if (cue->start > moment) break;
        tli_track_wake(timeline, cue->track);
    }
}

static void show_awake(tli_timeline *timeline, tl_scene *scene, tli_moment moment) {
    size_t moving = 0;
    TLI_EACH(tli_track *, item, &timeline->awake) {
        tli_track *track = *item;
        const tli_clip *clip = tli_track_clip_at(track, moment);
        tli_track_show(scene, track, moment, true);
        track->awake = (clip && (clip->end > moment || clip->follows)) || pass_over(track, moment, NULL);
        if (track->awake) timeline->awake.items[moving++] = track;
    }
    timeline->awake.count = moving;
}

void tli_timeline_pose(tli_timeline *timeline, tl_scene *scene, tli_moment moment) {
    bool has_leapt = timeline->seek_pending || (!timeline->started && moment > 0);
    if (timeline->updaters.count && !timeline->tracks_camera_handover &&
        (has_leapt || timeline->updater_moved_camera)) {
        timeline->tracks_camera_handover = true;
        if (tli_first_track(timeline, (tl_drawable){0})) tli_timeline_unsettle(timeline, 0);
    }
    tli_journal_roll_back(&timeline->journal, scene, 0);
    tli_timeline_settle(timeline, scene, true);
    tli_timeline_tidy(timeline, scene);
    if (timeline->extend_traces) timeline->extend_traces(timeline, scene, moment);
    timeline->changed = TLI_NEVER;

    wake_due(timeline, moment);
    show_awake(timeline, scene, moment);
    tli_aim_followers(timeline, scene, timeline->awake.items, timeline->awake.count, moment, true);
    if (!timeline->updaters.count) return;
    timeline->run_updaters(timeline, scene, moment, NULL);
    tli_aim_followers(timeline, scene, timeline->awake.items, timeline->awake.count, moment, true);
}
