// Keeps clips in order, and poses the scene. Playing forwards touches only the tracks that are moving, so the
// cost of a frame does not depend on how long the timeline is.
#include "scene/timeline/timeline.h"

#include "base/invariant.h"

#include <float.h>
#include <stdlib.h>

static tli_track *first_track(const tli_timeline *timeline, tl_drawable drawable) {
    const uint64_t *place = tli_map_find(&timeline->by_drawable, drawable.id);
    return place ? timeline->tracks.items[*place] : NULL;
}

static tli_track *find_track(const tli_timeline *timeline, tli_property property) {
    tli_track *track = first_track(timeline, property.drawable);
    while (track && (track->property.type != property.type || track->property.offset != property.offset))
        track = track->sibling;
    return track;
}

// Lists a track as the first of its drawable. There is room in `tracks`.
static bool list_track(tli_timeline *timeline, tli_track *track) {
    track->sibling = first_track(timeline, track->property.drawable);
    if (!tli_map_put(&timeline->by_drawable, track->property.drawable.id, timeline->tracks.count))
        return false;
    timeline->tracks.items[timeline->tracks.count++] = track;
    return true;
}

static tli_track *new_track(tli_timeline *timeline, tli_property property) {
    size_t count = timeline->tracks.count + 1;
    if (!tli_array_reserve(&timeline->tracks, count) || !tli_array_reserve(&timeline->awake, count))
        return NULL;
    tli_track *track = tl_alloc_zeroed(1, sizeof *track);
    if (!track) return NULL;
    track->property = property;
    if (list_track(timeline, track)) return track;
    tl_free(track);
    return NULL;
}

static void free_track(tli_track *track) {
    TLI_EACH(tli_clip, clip, &track->clips) tli_route_free(clip);
    tli_array_free(&track->clips);
    tl_free(track);
}

void tli_tracks_free(tli_timeline *timeline) {
    TLI_EACH(tli_track *, track, &timeline->tracks) free_track(*track);
    tli_array_free(&timeline->tracks);
    tli_array_free(&timeline->awake);
    tli_array_free(&timeline->cues);
    tli_map_free(&timeline->by_drawable);
}

static void wake(tli_timeline *timeline, tli_track *track) {
    if (!track->awake) timeline->awake.items[timeline->awake.count++] = track;
    track->awake = true;
}

// Takes all the memory that posing will need, so that posing cannot fail.
bool tli_timeline_add(tli_timeline *timeline, tli_property property, tli_clip clip) {
    if (!timeline->changed || clip.start < timeline->changed_from) timeline->changed_from = clip.start;
    timeline->changed = true;
    tli_track *track = find_track(timeline, property);
    if (!track) track = new_track(timeline, property);
    clip.number = timeline->clips_added;
    if (!track || !tli_array_reserve(&timeline->cues, timeline->clip_count + 1) ||
        !tli_array_push(&track->clips, clip))
        return false;
    timeline->clips_added++;
    timeline->clip_count++;
    wake(timeline, track);
    return true;
}

void tli_timeline_undo(tli_timeline *timeline, uint64_t clips_added) {
    TLI_EACH(tli_track *, item, &timeline->awake) {
        tli_track *track = *item;
        for (; track->clips.count && track->clips.items[track->clips.count - 1].number >= clips_added;
             track->clips.count--)
            timeline->clip_count--;
    }
}

// ---- Values ----

// How many of the resolved clips have started.
static size_t started_by(const tli_track *track, tli_moment moment) {
    size_t low = 0, high = track->resolved;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (track->clips.items[middle].start <= moment) low = middle + 1;
        else high = middle;
    }
    return low;
}

// The clip that decides the value, or NULL before the first.
static const tli_clip *clip_at(const tli_track *track, tli_moment moment) {
    size_t count = started_by(track, moment);
    while (count && track->clips.items[count - 1].skipped) count--;
    return count ? &track->clips.items[count - 1] : NULL;
}

static tli_value value_at(const tli_track *track, tli_moment moment) {
    const tli_clip *clip = clip_at(track, moment);
    if (clip) return tli_clip_value(clip, moment);
    return track->clips.count && track->clips.items[0].entrance ? (tli_value){0} : track->base;
}

static void show(tl_scene *scene, tli_track *track, tli_moment moment) {
    track->shown = value_at(track, moment);
    tli_track_write(scene, track);
}

// ---- Resolving: each clip learns where it starts from ----

// Poses a drawable, or for zero the camera, for a moment. That lasts until the next pose of the whole.
static void pose_one(tli_timeline *timeline, tl_scene *scene, tl_drawable drawable, tli_moment moment) {
    for (tli_track *track = first_track(timeline, drawable); track; track = track->sibling) {
        show(scene, track, moment);
        wake(timeline, track);
    }
}

static void pose_lineage(tli_timeline *timeline, tl_scene *scene, tl_drawable drawable, tli_moment moment) {
    for (; drawable.id; drawable = tl_get_parent(scene, drawable))
        pose_one(timeline, scene, drawable, moment);
}

static void resolve(tli_timeline *timeline, tl_scene *scene, tli_track *track, tli_clip *clip) {
    const tli_clip *before = clip_at(track, clip->start);
    clip->from = clip->motion == TLI_FROM_ZERO ? (tli_value){0} : value_at(track, clip->start);
    clip->skipped = clip->rank == TLI_IMPLIED && before && before->entrance && before->end > clip->start;
    if (clip->alpha_offset) {
        const tli_track *alpha = find_track(
            timeline, (tli_property){track->property.drawable, TLI_FLOAT_FIELD, clip->alpha_offset});
        if (value_at(alpha, clip->start).v[0] <= FLT_MIN) clip->from = clip->to;
    }
    if (clip->motion == TLI_ALONG) {
        pose_one(timeline, scene, (tl_drawable){0}, clip->start); // the guide may face the camera
        pose_lineage(timeline, scene, clip->guide, clip->start);
        pose_lineage(timeline, scene, track->property.drawable, clip->start);
        tli_route_trace(scene, track->property.drawable, clip);
        wake(timeline, track);
    }
    track->resolved++;
}

static int compare_clips(const void *first, const void *second) {
    const tli_clip *a = first, *b = second;
    if (a->start != b->start) return a->start < b->start ? -1 : 1;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static tli_clip *clip_of(const tli_cue *cue) { return &cue->track->clips.items[cue->clip]; }

static int compare_cues(const void *a, const void *b) { return compare_clips(clip_of(a), clip_of(b)); }

// A morph's own drawable lasts until both of its ends have been removed.
static void remove_if_spent(tl_scene *scene, tl_drawable drawable) {
    const tli_morph *morph = tl_scene_get(scene, drawable, tli_morph);
    if (morph && !tl_scene_has(scene, morph->source) && !tl_scene_has(scene, morph->target))
        tl_scene_remove(scene, drawable);
}

static bool is_alive(const tl_scene *scene, const tli_track *track) {
    return track->clips.count &&
           (!track->property.drawable.id || tl_scene_has(scene, track->property.drawable));
}

// Drops the tracks of drawables that have been removed. The map only shrinks, so listing cannot fail.
static void prune(tli_timeline *timeline, tl_scene *scene) {
    TLI_EACH(tli_track *, track, &timeline->tracks) remove_if_spent(scene, (*track)->property.drawable);
    size_t kept = 0, passed = 0, count = timeline->tracks.count;
    for (size_t i = 0; i < timeline->cues.count; i++) {
        if (!is_alive(scene, timeline->cues.items[i].track)) continue;
        timeline->cues.items[kept++] = timeline->cues.items[i];
        passed += i < timeline->next_cue;
    }
    timeline->cues.count = kept;
    timeline->next_cue = passed;

    timeline->tracks.count = timeline->awake.count = 0;
    tli_map_clear(&timeline->by_drawable);
    for (size_t i = 0; i < count; i++) {
        tli_track *track = timeline->tracks.items[i];
        if (is_alive(scene, track) && list_track(timeline, track)) {
            if (track->awake) timeline->awake.items[timeline->awake.count++] = track;
        } else {
            timeline->clip_count -= track->clips.count;
            free_track(track);
        }
    }
    timeline->prune_at = 2 * timeline->tracks.count;
}

// Orders and cues the track's clips from the earliest change on.
static void cue_changes(tli_timeline *timeline, const tl_scene *scene, tli_track *track) {
    if (!track->has_base && is_alive(scene, track)) track->base = tli_property_read(scene, track->property);
    track->has_base = track->clips.count;
    size_t first = track->resolved = started_by(track, timeline->changed_from - 1);
    if (first == track->clips.count) return;
    qsort(track->clips.items + first, track->clips.count - first, sizeof(tli_clip), compare_clips);
    for (size_t i = first; i < track->clips.count; i++)
        timeline->cues.items[timeline->cues.count++] = (tli_cue){track, i, track->clips.items[i].start};
}

// What starts before the earliest new clip stays as it is, so animating in answer to events costs no more
// late in a run than early.
static void arrange(tli_timeline *timeline, tl_scene *scene) {
    if (timeline->tracks.count > timeline->prune_at) prune(timeline, scene);
    size_t first = timeline->cues.count;
    for (; first && timeline->cues.items[first - 1].start >= timeline->changed_from; first--)
        wake(timeline, timeline->cues.items[first - 1].track);
    timeline->cues.count = first;
    if (timeline->next_cue > first) timeline->next_cue = first;
    TLI_EACH(tli_track *, track, &timeline->awake) cue_changes(timeline, scene, *track);

    size_t count = timeline->cues.count;
    if (count > first) qsort(timeline->cues.items + first, count - first, sizeof(tli_cue), compare_cues);
    for (size_t i = first; i < count; i++)
        resolve(timeline, scene, timeline->cues.items[i].track, clip_of(&timeline->cues.items[i]));
    timeline->changed = false;
}

// Every clip is resolved and has one cue, and clips and cues are in order.
static void validate(const tli_timeline *timeline) {
    size_t clips = 0, awake = 0;
    TLI_EACH(tli_track *const, item, &timeline->tracks) {
        const tli_track *track = *item;
        TLI_ASSERT(find_track(timeline, track->property) == track && track->resolved == track->clips.count);
        for (size_t i = 1; i < track->clips.count; i++)
            TLI_ASSERT(compare_clips(&track->clips.items[i - 1], &track->clips.items[i]) < 0);
        clips += track->clips.count;
        awake += track->awake;
    }
    TLI_ASSERT(clips == timeline->clip_count && clips == timeline->cues.count);
    TLI_ASSERT(awake == timeline->awake.count);
    for (size_t i = 1; i < clips; i++)
        TLI_ASSERT(compare_cues(&timeline->cues.items[i - 1], &timeline->cues.items[i]) < 0);
}

// ---- Posing ----

void tli_timeline_pose(tli_timeline *timeline, tl_scene *scene, tli_moment moment) {
    if (timeline->changed) {
        arrange(timeline, scene);
        if (TLI_VALIDATING) validate(timeline);
    }
    if (moment < timeline->posed) {
        TLI_EACH(tli_track *, track, &timeline->tracks) wake(timeline, *track);
        timeline->next_cue = 0;
    }
    timeline->posed = moment;
    for (; timeline->next_cue < timeline->cues.count; timeline->next_cue++) {
        const tli_cue *cue = &timeline->cues.items[timeline->next_cue];
        if (cue->start > moment) break;
        wake(timeline, cue->track);
    }

    size_t moving = 0;
    TLI_EACH(tli_track *, item, &timeline->awake) {
        tli_track *track = *item;
        const tli_clip *clip = clip_at(track, moment);
        show(scene, track, moment);
        track->awake = clip && clip->end > moment;
        if (track->awake) timeline->awake.items[moving++] = track;
    }
    timeline->awake.count = moving;
}
