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

static tli_track *new_track(tli_timeline *timeline, tli_property property) {
    size_t count = timeline->tracks.count + 1;
    if (!tli_array_reserve(&timeline->tracks, count) || !tli_array_reserve(&timeline->awake, count))
        return NULL;
    tli_track *track = tl_alloc_zeroed(1, sizeof *track);
    if (!track) return NULL;
    *track = (tli_track){.property = property, .sibling = tli_first_track(timeline, property.drawable)};
    // Most tracks never get a second clip.
    track->clips.items = tl_alloc(sizeof *track->clips.items);
    track->clips.capacity = 1;
    if (track->clips.items && tli_map_put(&timeline->by_drawable, property.drawable.id, (uintptr_t)track))
        return timeline->tracks.items[timeline->tracks.count++] = track;
    tl_free(track->clips.items);
    tl_free(track);
    return NULL;
}

static void free_track(tli_track *track) {
    TLI_EACH(tli_clip, clip, &track->clips) tli_clip_drop_route(clip);
    tli_array_free(&track->clips);
    tl_free(track);
}

void tli_tracks_free(tli_timeline *timeline) {
    TLI_EACH(tli_track *, track, &timeline->tracks) free_track(*track);
    tli_array_free(&timeline->tracks);
    tli_array_free(&timeline->awake);
    tli_array_free(&timeline->cues);
    tli_array_free(&timeline->added);
    tli_map_free(&timeline->by_drawable);
}

// Takes all the memory that posing will need, so that posing cannot fail.
bool tli_timeline_add(tli_timeline *timeline, tli_property property, tli_clip clip) {
    size_t added = timeline->added.count + 1;
    if (!tli_array_reserve(&timeline->added, added) ||
        !tli_array_reserve(&timeline->cues, timeline->cues.count + added))
        return false;
    tli_track *track = tli_find_track(timeline, property);
    if (!track) track = new_track(timeline, property);
    clip.number = timeline->clips_added++;
    if (!track || !tli_array_push(&track->clips, clip)) return false;
    timeline->added.items[timeline->added.count++] = (tli_cue){track, track->clips.count - 1, clip.start};
    return true;
}

// Only morphs follow another drawable.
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
    free_track(track);
}

void tli_timeline_undo(tli_timeline *timeline, tl_scene *scene, size_t count) {
    while (timeline->added.count > count) {
        tli_track *track = timeline->added.items[--timeline->added.count].track;
        if (--track->clips.count == 0) drop_newest_track(timeline, scene);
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
    for (size_t i = 0; i < timeline->cues.count; i++) {
        if (!is_alive(scene, timeline->cues.items[i].track)) continue;
        timeline->cues.items[kept++] = timeline->cues.items[i];
        passed += i < timeline->next_cue;
    }
    timeline->cues.count = kept;
    timeline->next_cue = passed;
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
            free_track(track);
        }
    }
}

// Gives back the memory of a spike.
static void shrink(tli_timeline *timeline) {
    if (timeline->tracks.count >= timeline->tracks.capacity / 4) return;
    tli_array_trim(&timeline->tracks);
    tli_array_trim(&timeline->cues);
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
    if (timeline->prune_credit + CREDIT_OF_REMOVAL * removals < timeline->tracks.count + timeline->cues.count)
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
