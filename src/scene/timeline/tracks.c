// The tracks: finding them, adding clips and taking those back, and dropping what removed drawables leave.
#include "scene/timeline/morph.h"

// How many tracks and clips each pose, and each removal, pays for looking through.
enum { CREDIT_OF_POSE = 1024, CREDIT_OF_REMOVAL = 16 };

tli_track *tli_first_track(const tli_timeline *timeline, tl_drawable drawable) {
    return tli_map_find_pointer(&timeline->by_drawable, drawable.id);
}

tli_track *tli_find_track(const tli_timeline *timeline, tli_property property) {
    tli_track *track = tli_first_track(timeline, property.drawable);
    while (track && (track->property.type != property.type || track->property.offset != property.offset))
        track = track->sibling;
    return track;
}

void tli_track_wake(tli_timeline *timeline, tli_track *track) {
    if (!track->awake) timeline->awake.items[timeline->awake.count++] = track;
    track->awake = true;
}

// What starts earlier stays as it is, so animating in answer to events costs no more late in a run than
// early.
void tli_timeline_unsettle(tli_timeline *timeline, tli_moment from) {
    while (timeline->starts.count && timeline->starts.items[timeline->starts.count - 1].start >= from)
        tli_track_wake(timeline, timeline->starts.items[--timeline->starts.count].track);
    if (timeline->next_start > timeline->starts.count) timeline->next_start = timeline->starts.count;
    if (from < timeline->unsettled) timeline->unsettled = from;
    if (from < timeline->changed) timeline->changed = from;
}

static tli_track *new_track(tli_timeline *timeline, tli_property property) {
    size_t count = timeline->tracks.count + 1;
    if (!tli_array_reserve(&timeline->tracks, count) || !tli_array_reserve(&timeline->awake, count))
        return NULL;
    tli_track *track = tl_alloc_zeroed(1, sizeof *track);
    if (!track) return NULL;
    *track = (tli_track){property, tli_first_track(timeline, property.drawable),
                         .first_number = timeline->clips_added};
    // Most tracks never get a second clip.
    track->clips.items = tl_alloc(sizeof *track->clips.items);
    track->clips.capacity = 1;
    if (track->clips.items && tli_map_put(&timeline->by_drawable, property.drawable.id, (uintptr_t)track))
        return timeline->tracks.items[timeline->tracks.count++] = track;
    tl_free(track->clips.items);
    tl_free(track);
    return NULL;
}

static void release_clip(tli_clip *clip) {
    if (clip->course == TLI_ALONG) tli_route_release(clip->route);
    if (clip->course == TLI_RESTORE) tli_state_release(&clip->snapshot);
}

static void free_track(tli_track *track) {
    TLI_EACH(tli_clip, clip, &track->clips) release_clip(clip);
    tli_array_free(&track->clips);
    tl_free(track);
}

void tli_tracks_free(tli_timeline *timeline) {
    TLI_EACH(tli_track *, track, &timeline->tracks) free_track(*track);
    tli_array_free(&timeline->tracks);
    tli_array_free(&timeline->awake);
    tli_array_free(&timeline->starts);
    tli_array_free(&timeline->added);
    tli_map_free(&timeline->by_drawable);
}

// Takes all the memory that posing will need, so that posing cannot fail.
bool tli_timeline_add(tli_timeline *timeline, tli_property property, tli_clip clip) {
    if (!tli_array_reserve(&timeline->added, timeline->added.count + 1) ||
        !tli_array_reserve(&timeline->starts, timeline->clip_count + 1))
        return false;
    tli_track *track = tli_find_track(timeline, property);
    if (!track) track = new_track(timeline, property);
    clip.number = timeline->clips_added++;
    if (!track || !tli_array_push(&track->clips, clip)) return false;
    timeline->added.items[timeline->added.count++] = (tli_addition){track, clip.number};
    timeline->clip_count++;
    timeline->has_followers |= clip.follows;
    track->needs_others |= clip.aim || clip.guide.id;
    if (clip.manner != TLI_LASTING && clip.end - clip.start > track->longest_passing)
        track->longest_passing = clip.end - clip.start;
    tli_track_wake(timeline, track);
    tli_timeline_unsettle(timeline, clip.start);
    return true;
}

void tli_timeline_remove(tli_timeline *timeline, tli_track *track, size_t clip) {
    tli_clip *gone = &track->clips.items[clip];
    tli_timeline_unsettle(timeline, gone->start);
    tli_track_wake(timeline, track);
    release_clip(gone);
    memmove(gone, gone + 1, (--track->clips.count - clip) * sizeof *gone);
    timeline->clip_count--;
    if (track->ordered > clip) track->ordered--;
    if (track->resolved > clip) track->resolved = clip;
}

// All that follow another drawable have a state that starts as a morph's does.
static const tli_morph *morph_of(const tl_scene *scene, tl_drawable drawable) {
    if (!tli_scene_is_follower(scene, drawable)) return NULL;
    return tl_scene_get_raw(scene, drawable, tli_scene_kind(scene, drawable));
}

// The newest track is the last of all, and the first of its drawable.
static void drop_newest_track(tli_timeline *timeline, tl_scene *scene) {
    tli_track *track = timeline->tracks.items[--timeline->tracks.count];
    tl_drawable drawable = track->property.drawable;
    if (track->sibling) *tli_map_find(&timeline->by_drawable, drawable.id) = (uintptr_t)track->sibling;
    else tli_map_remove(&timeline->by_drawable, drawable.id);
    if (morph_of(scene, drawable)) tl_scene_remove(scene, drawable);
    size_t place = timeline->awake.count - 1;
    while (timeline->awake.items[place] != track) place--;
    tli_array_swap_remove(&timeline->awake, place);
    free_track(track);
}

void tli_timeline_undo(tli_timeline *timeline, tl_scene *scene, size_t count) {
    while (timeline->added.count > count) {
        tli_addition last = timeline->added.items[--timeline->added.count];
        size_t place = last.track->clips.count;
        while (place && last.track->clips.items[place - 1].number != last.number) place--;
        if (place) tli_timeline_remove(timeline, last.track, place - 1);
        if (last.track->first_number == last.number) drop_newest_track(timeline, scene);
    }
}

// ---- Tidying ----

// A morph's own drawable goes with both of its ends or, once it is over, with either. Returns whether it is
// waiting for that.
static bool remove_if_spent(tl_scene *scene, tl_drawable drawable) {
    const tli_morph *morph = morph_of(scene, drawable);
    int ends = morph ? tl_scene_has(scene, morph->source) + tl_scene_has(scene, morph->target) : 2;
    if (ends == 2) return false;
    if (ends == 1 && morph->fraction < 1) return true;
    tl_scene_remove(scene, drawable);
    return false;
}

static bool is_alive(const tl_scene *scene, const tli_track *track) {
    return !track->property.drawable.id || tl_scene_has(scene, track->property.drawable);
}

static void prune_cues(tli_timeline *timeline, const tl_scene *scene) {
    size_t kept = 0, passed = 0;
    for (size_t i = 0; i < timeline->starts.count; i++) {
        if (!is_alive(scene, timeline->starts.items[i].track)) continue;
        timeline->starts.items[kept++] = timeline->starts.items[i];
        passed += i < timeline->next_start;
    }
    timeline->starts.count = kept;
    timeline->next_start = passed;
}

static void prune_tracks(tli_timeline *timeline, const tl_scene *scene) {
    size_t count = timeline->tracks.count;
    timeline->tracks.count = timeline->awake.count = 0;
    for (size_t i = 0; i < count; i++) {
        tli_track *track = timeline->tracks.items[i];
        if (is_alive(scene, track)) {
            timeline->tracks.items[timeline->tracks.count++] = track;
            if (track->awake) timeline->awake.items[timeline->awake.count++] = track;
        } else {
            tli_map_remove(&timeline->by_drawable, track->property.drawable.id);
            timeline->clip_count -= track->clips.count;
            free_track(track);
        }
    }
}

// Gives back the memory of a spike.
static void shrink(tli_timeline *timeline) {
    if (timeline->tracks.count >= timeline->tracks.capacity / 4) return;
    tli_array_trim(&timeline->tracks);
    tli_array_trim(&timeline->starts);
    tli_array_free(&timeline->added);
    tli_array_shrink(&timeline->awake.items, &timeline->awake.capacity, timeline->tracks.count,
                     sizeof(tli_track *));
    tli_map_trim(&timeline->by_drawable);
}

// A look through everything waits until poses and removals have paid for it, so no tick's share grows with
// the timeline.
void tli_timeline_tidy(tli_timeline *timeline, tl_scene *scene) {
    uint64_t removals = tli_scene_removals(scene) - timeline->removals;
    if (!removals) return;
    timeline->prune_credit += CREDIT_OF_POSE;
    if (timeline->prune_credit + CREDIT_OF_REMOVAL * removals <
        timeline->tracks.count + timeline->starts.count)
        return;
    bool has_more = false;
    TLI_EACH(tli_track *, track, &timeline->tracks)
        has_more |= remove_if_spent(scene, (*track)->property.drawable);
    prune_cues(timeline, scene);
    prune_tracks(timeline, scene);
    shrink(timeline);
    timeline->removals = tli_scene_removals(scene) - has_more;
    timeline->prune_credit = 0;
}
