// Keeps clips in order, and poses the scene. Playing forwards touches only the tracks that are moving, so the
// cost of a frame does not depend on how long the timeline is.
#include "scene/timeline/timeline.h"

#include "base/invariant.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static void wake(tli_timeline *timeline, tli_track *track) {
    if (!track->awake) timeline->awake.items[timeline->awake.count++] = track;
    track->awake = true;
}

void tli_timeline_reclaim(tl_drawable drawable, unsigned writes, void *timeline) {
    for (tli_track *track = tli_first_track(timeline, drawable); track; track = track->sibling)
        if (tli_property_writes(track->property) & writes) wake(timeline, track);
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
    const tli_clip *first = &track->clips.items[0];
    if (first->owns_zero_before && track->base.v[0] == 0) return (tli_value){{first->zero}};
    return first->entrance ? (tli_value){0} : track->base;
}

static void show(tl_scene *scene, tli_track *track, tli_moment moment) {
    track->shown = value_at(track, moment);
    tli_track_write(scene, track);
}

// ---- Resolving: each clip learns where it starts from ----

// Poses a drawable, or for zero the camera, for a moment. That lasts until the next pose of the whole.
static void pose_one(tli_timeline *timeline, tl_scene *scene, tl_drawable drawable, tli_moment moment) {
    for (tli_track *track = tli_first_track(timeline, drawable); track; track = track->sibling) {
        show(scene, track, moment);
        wake(timeline, track);
    }
}

static void pose_lineage(tli_timeline *timeline, tl_scene *scene, tl_drawable drawable, tli_moment moment) {
    for (; drawable.id; drawable = tl_get_parent(scene, drawable))
        pose_one(timeline, scene, drawable, moment);
}

static void pose_parts(tli_timeline *timeline, tl_scene *scene, tl_drawable owner, tli_moment moment) {
    for (tl_drawable part = owner; (part = tli_scene_next_part(scene, owner, part)).id;)
        pose_one(timeline, scene, part, moment);
}

// A moment of -1 lies before every clip.
static double channel_at(const tli_timeline *timeline, const tl_scene *scene, tli_property channel,
                         tli_moment moment) {
    const tli_track *track = tli_find_track(timeline, channel);
    return (track ? value_at(track, moment) : tli_property_read(scene, channel)).v[0];
}

// A colour that is left out starts from what is seen. One that is clear takes on its new hue at once.
static void resolve_channel(const tli_timeline *timeline, const tl_scene *scene, const tli_track *track,
                            tli_clip *clip) {
    tli_property channel = {track->property.drawable, TLI_FLOAT_FIELD, clip->channel.offset};
    bool is_left_out = !clip_at(track, clip->start);
    for (int i = 0; i < 4; i++, channel.offset += sizeof(float))
        is_left_out = is_left_out && channel_at(timeline, scene, channel, -1) == 0;
    if (is_left_out) clip->from.v[0] = clip->channel.left_out;
    clip->skipped = clip->channel.only_if_left_out && !is_left_out;
    channel.offset = clip->channel.offset + offsetof(tl_color, a);
    if (track->property.offset != channel.offset &&
        channel_at(timeline, scene, channel, clip->start) <= FLT_MIN)
        clip->from = clip->to;
}

static void resolve(tli_timeline *timeline, tl_scene *scene, tli_track *track, tli_clip *clip) {
    const tli_clip *before = clip_at(track, clip->start);
    clip->from = clip->course == TLI_FROM_ZERO ? (tli_value){0} : value_at(track, clip->start);
    clip->skipped = clip->rank == TLI_IMPLIED && before && before->entrance && before->end > clip->start;
    if (clip->is_channel) resolve_channel(timeline, scene, track, clip);
    if (clip->course == TLI_ALONG) {
        pose_one(timeline, scene, (tl_drawable){0}, clip->start); // the guide may face the camera
        pose_lineage(timeline, scene, clip->guide, clip->start);
        pose_parts(timeline, scene, tli_scene_owner(scene, clip->guide), clip->start);
        pose_lineage(timeline, scene, track->property.drawable, clip->start);
        tli_route_trace(timeline, scene, track->property.drawable, clip);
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

// Orders and cues the track's clips from a moment on.
static void cue_from(tli_timeline *timeline, const tl_scene *scene, tli_track *track, tli_moment from) {
    if (!track->has_base) track->base = tli_property_read(scene, track->property);
    track->has_base = true;
    size_t first = track->resolved = started_by(track, from - 1);
    if (first == track->clips.count) return;
    qsort(track->clips.items + first, track->clips.count - first, sizeof(tli_clip), compare_clips);
    for (size_t i = first; i < track->clips.count; i++)
        timeline->cues.items[timeline->cues.count++] = (tli_cue){track, i, track->clips.items[i].start};
}

// A fill that is white for being left out would vanish once the stroke is tweened, and come back with its own
// tween.
static void spell_out_white(tl_scene *scene, tl_drawable drawable, size_t offset) {
    const tl_kind *kind = tli_scene_kind(scene, drawable);
    const char *state = tl_scene_get_raw(scene, drawable, kind);
    tl_color color;
    if (!state) return;
    memcpy(&color, state + offset, sizeof color);
    if (!tli_color_is_given(color))
        tl_scene_edit_raw(scene, drawable, kind, offset, &(tl_color){1, 1, 1, 1}, sizeof color);
}

// What starts before the earliest new clip stays as it is, so animating in answer to events costs no more
// late in a run than early.
static void arrange(tli_timeline *timeline, tl_scene *scene) {
    tli_moment from = INT64_MAX;
    TLI_EACH(const tli_cue, cue, &timeline->added) {
        wake(timeline, cue->track);
        if (cue->start < from) from = cue->start;
        const tli_clip *clip = clip_of(cue);
        if (clip->is_channel && clip->channel.spells_out_white)
            spell_out_white(scene, cue->track->property.drawable, clip->channel.offset);
    }
    timeline->added.count = 0;
    size_t first = timeline->cues.count;
    for (; first && timeline->cues.items[first - 1].start >= from; first--)
        wake(timeline, timeline->cues.items[first - 1].track);
    timeline->cues.count = first;
    if (timeline->next_cue > first) timeline->next_cue = first;
    TLI_EACH(tli_track *, track, &timeline->awake) cue_from(timeline, scene, *track, from);

    size_t count = timeline->cues.count;
    qsort(timeline->cues.items + first, count - first, sizeof(tli_cue), compare_cues);
    for (size_t i = first; i < count; i++)
        resolve(timeline, scene, timeline->cues.items[i].track, clip_of(&timeline->cues.items[i]));
    tli_map_free(&timeline->routes);
}

// Every clip is resolved and has one cue, and clips and cues are in order.
static void validate(const tli_timeline *timeline) {
    size_t clips = 0, awake = 0;
    TLI_EACH(tli_track *const, item, &timeline->tracks) {
        const tli_track *track = *item;
        TLI_ASSERT(tli_find_track(timeline, track->property) == track &&
                   track->resolved == track->clips.count);
        for (size_t i = 1; i < track->clips.count; i++)
            TLI_ASSERT(compare_clips(&track->clips.items[i - 1], &track->clips.items[i]) < 0);
        clips += track->clips.count;
        awake += track->awake;
    }
    TLI_ASSERT(clips == timeline->cues.count);
    TLI_ASSERT(awake == timeline->awake.count);
    for (size_t i = 1; i < clips; i++)
        TLI_ASSERT(compare_cues(&timeline->cues.items[i - 1], &timeline->cues.items[i]) < 0);
}

// ---- Posing ----

void tli_timeline_pose(tli_timeline *timeline, tl_scene *scene, tli_moment moment) {
    if (timeline->added.count) {
        arrange(timeline, scene);
        if (TLI_VALIDATING) validate(timeline);
    }
    tli_timeline_tidy(timeline, scene);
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
