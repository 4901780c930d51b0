// Keeps clips in order, and has each learn where it starts from.
#include "scene/timeline/timeline.h"

#include "base/invariant.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

// ---- One clip ----

// A moment of -1 lies before every clip.
static double channel_at(const tli_timeline *timeline, const tl_scene *scene, tli_property channel,
                         tli_moment moment) {
    const tli_track *track = tli_find_track(timeline, channel);
    return (track ? tli_track_value_at(track, moment) : tli_property_read(scene, channel)).v[0];
}

// A colour that is left out starts from what is seen. One that is clear takes on its new hue at once. False
// if the clip is to be skipped.
static bool resolve_channel(const tli_timeline *timeline, const tl_scene *scene, const tli_track *track,
                            tli_clip *clip) {
    tli_property channel = {track->property.drawable, TLI_FLOAT_FIELD, clip->channel.offset};
    bool is_left_out = !tli_track_clip_at(track, clip->start);
    for (int i = 0; i < 4; i++, channel.offset += sizeof(float))
        is_left_out = is_left_out && channel_at(timeline, scene, channel, -1) == 0;
    if (is_left_out) clip->from.v[0] = clip->channel.left_out;
    channel.offset = clip->channel.offset + offsetof(tl_color, a);
    if (track->property.offset != channel.offset &&
        channel_at(timeline, scene, channel, clip->start) <= FLT_MIN)
        clip->from = clip->to;
    return is_left_out || !clip->channel.only_if_left_out;
}

typedef struct {
    tl_drawable drawable;
    tli_clip *clip;
} Aiming;

static void take_aim(tl_scene *scene, void *user) {
    const Aiming *aiming = user;
    aiming->clip->aim(scene, aiming->drawable, aiming->clip);
}

static void aim_at(tli_timeline *timeline, tl_scene *scene, const tli_track *track, tli_clip *clip,
                   tli_moment moment) {
    Aiming aiming = {track->property.drawable, clip};
    tli_take_glimpse(timeline, scene,
                     &(tli_glimpse){moment,
                                    {aiming.drawable, clip->guide},
                                    track,
                                    clip->follows,
                                    clip->follows,
                                    .measure = take_aim,
                                    .user = &aiming});
}

static bool resolve_start(tli_timeline *timeline, tl_scene *scene, const tli_track *track, tli_clip *clip) {
    tli_clip *before = tli_track_clip_at(track, clip->start);
    if (clip->rank == TLI_IMPLIED && before && before->entrance && before->end > clip->start) return false;
    if (clip->needs_opener && !(before && before->number + 1 == clip->number)) return false;
    if (before && before->follows) aim_at(timeline, scene, track, before, clip->start);
    clip->from = clip->course == TLI_FROM_ZERO ? (tli_value){0} : tli_track_value_at(track, clip->start);
    return !clip->is_channel || resolve_channel(timeline, scene, track, clip);
}

static void resolve_next(tli_timeline *timeline, tl_scene *scene, tli_track *track) {
    tli_clip *clip = &track->clips.items[track->resolved];
    bool decides = clip->manner == TLI_LASTING && resolve_start(timeline, scene, track, clip);
    if (clip->aim && !clip->follows) aim_at(timeline, scene, track, clip, clip->start);
    clip->decider = decides ? (uint32_t)track->resolved + 1 : track->resolved ? clip[-1].decider : 0;
    clip->is_idle = clip->manner != TLI_LASTING && clip->course == TLI_BY &&
                    tli_same_value(clip->to, (tli_value){0}) && (!track->resolved || clip[-1].is_idle);
    track->resolved++;
}

// ---- One track ----

static int compare_clips(const void *first, const void *second) {
    const tli_clip *a = first, *b = second;
    if (a->start != b->start) return a->start < b->start ? -1 : 1;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static void put_in_order(tli_track *track) {
    tli_clip *clips = track->clips.items;
    size_t first = track->ordered;
    for (size_t i = track->ordered; i < track->clips.count; i++)
        while (first && compare_clips(&clips[first - 1], &clips[i]) > 0) first--;
    qsort(clips + first, track->clips.count - first, sizeof *clips, compare_clips);
    track->ordered = track->clips.count;
    if (track->resolved > first) track->resolved = first;
}

// Returns whether the user has set another value since it was last read.
static bool read_base(const tl_scene *scene, tli_track *track) {
    if (track->has_base) return false;
    tli_value old = track->base;
    track->base = tli_property_read(scene, track->property);
    return track->resolved && !tli_same_value(old, track->base);
}

// Channels of a colour may come out wrong so, but a glimpse does not look at colours.
bool tli_track_resolve_alone(tli_timeline *timeline, tl_scene *scene, tli_track *track) {
    if (track->needs_others) return false;
    if (read_base(scene, track)) {
        tli_timeline_unsettle(timeline, 0);
        track->resolved = 0;
    }
    put_in_order(track);
    while (track->resolved < track->clips.count) resolve_next(timeline, scene, track);
    return true;
}

// ---- All of them ----

static const tli_clip *clip_of(const tli_clip_start *cue) { return &cue->track->clips.items[cue->clip]; }

static int compare_cues(const void *a, const void *b) { return compare_clips(clip_of(a), clip_of(b)); }

static void add_cues(tli_timeline *timeline, const tl_scene *scene, tli_track *track, tli_moment until) {
    read_base(scene, track);
    put_in_order(track);
    track->resolved = tli_track_started_by(track, timeline->unsettled - 1);
    for (size_t i = track->resolved; i < track->clips.count && track->clips.items[i].start <= until; i++)
        timeline->starts.items[timeline->starts.count++] =
            (tli_clip_start){track, i, track->clips.items[i].start};
}

void tli_timeline_resolve(tli_timeline *timeline, tl_scene *scene, tli_moment until) {
    size_t first = timeline->starts.count;
    TLI_EACH(tli_track *, track, &timeline->awake) add_cues(timeline, scene, *track, until);
    size_t count = timeline->starts.count;
    if (count > first)
        qsort(timeline->starts.items + first, count - first, sizeof(tli_clip_start), compare_cues);
    for (size_t i = first; i < count; i++) resolve_next(timeline, scene, timeline->starts.items[i].track);
    tli_map_free(&timeline->routes);
    if (timeline->unsettled <= until) timeline->unsettled = until == TLI_NEVER ? TLI_NEVER : until + 1;
}

// A fill that is white for being left out would vanish once the stroke is tweened, and come back with its own
// tween.
static void spell_out_white(tl_scene *scene, const tli_track *track) {
    tl_drawable drawable = track->property.drawable;
    const tl_kind *kind = tli_scene_kind(scene, drawable);
    const char *state = tl_scene_get_raw(scene, drawable, kind);
    if (!state || track->has_base || track->property.type != TLI_FLOAT_FIELD) return;
    TLI_EACH(const tli_clip, clip, &track->clips) {
        if (!clip->is_channel || !clip->channel.spells_out_white) continue;
        tl_color color;
        memcpy(&color, state + clip->channel.offset, sizeof color);
        if (!tli_color_is_given(color))
            tl_scene_edit_raw(scene, drawable, kind, clip->channel.offset, &(tl_color){1, 1, 1, 1},
                              sizeof color);
        return;
    }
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
    TLI_ASSERT(clips == timeline->starts.count && clips == timeline->clip_count);
    TLI_ASSERT(awake == timeline->awake.count);
    for (size_t i = 1; i < clips; i++)
        TLI_ASSERT(compare_cues(&timeline->starts.items[i - 1], &timeline->starts.items[i]) < 0);
}

// A track is awake from its first clip until it has been posed, so those with no base yet are among the
// awake.
void tli_timeline_settle(tli_timeline *timeline, tl_scene *scene, bool for_good) {
    if (timeline->changed == TLI_NEVER) return;
    bool has_new_base = false;
    if (for_good)
        TLI_EACH(tli_track *, track, &timeline->awake) spell_out_white(scene, *track);
    TLI_EACH(tli_track *, track, &timeline->awake) has_new_base |= read_base(scene, *track);
    if (has_new_base || for_good) tli_timeline_unsettle(timeline, has_new_base ? 0 : timeline->changed);
    timeline->settling = true;
    if (timeline->leave_legacies && timeline->unsettled != TLI_NEVER)
        timeline->leave_legacies(timeline, scene);
    if (timeline->unsettled != TLI_NEVER) tli_timeline_resolve(timeline, scene, TLI_NEVER);
    timeline->settling = false;
    if (TLI_VALIDATING) validate(timeline);
    if (!for_good) return;
    TLI_EACH(tli_track *, track, &timeline->awake) (*track)->has_base = true;
    timeline->added.count = 0;
}
