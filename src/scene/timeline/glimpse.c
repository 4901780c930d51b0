// Looks at another moment. Mostly it is enough to pose the drawables in question and the few that they depend
// on, so the cost does not grow with the scene.
#include "scene/model/model.h"
#include "scene/timeline/timeline.h"

enum { LARGEST_CAST = 16 };

// The drawables that are posed with their families, and their tracks that are kept with another.
typedef struct {
    tli_timeline *timeline;
    tl_scene *scene;
    const tli_glimpse *glimpse;
    tl_drawable members[LARGEST_CAST];
    tli_track *kept[LARGEST_CAST];
    size_t count, kept_count;
} Cast;

static bool bears_on_places(const tli_track *track) {
    return tli_property_writes(track->property) & ~(unsigned)(TLI_WROTE_OPACITY | TLI_WROTE_VISIBLE);
}

// From here on, false means that it takes the whole scene.
static bool add_member(Cast *cast, tl_drawable drawable) {
    drawable = tli_scene_owner(cast->scene, drawable);
    for (size_t i = 0; i < cast->count; i++)
        if (cast->members[i].id == drawable.id) return true;
    if (cast->count == LARGEST_CAST) return false;
    cast->members[cast->count++] = drawable;
    return true;
}

static bool add_kept(Cast *cast, tli_track *track, const tli_clip *clip) {
    for (size_t i = 0; i < cast->kept_count; i++)
        if (cast->kept[i] == track) return true;
    if (cast->kept_count == LARGEST_CAST) return false;
    cast->kept[cast->kept_count++] = track;
    return add_member(cast, clip->guide);
}

static bool pose_track(Cast *cast, tli_track *track) {
    const tli_glimpse *glimpse = cast->glimpse;
    if (track == glimpse->own) return true;
    const tli_clip *clip = tli_track_clip_at(track, glimpse->moment);
    tli_track_show(cast->scene, track, glimpse->moment, glimpse->with_passing);
    return !clip || !clip->follows || add_kept(cast, track, clip);
}

static bool resolve_track(Cast *cast, tli_track *track) {
    return tli_track_resolve_alone(cast->timeline, cast->scene, track);
}

typedef bool Step(Cast *cast, tli_track *track);

static bool for_tracks(Cast *cast, tl_drawable drawable, Step *step) {
    for (tli_track *track = tli_first_track(cast->timeline, drawable); track; track = track->sibling)
        if (bears_on_places(track) && !step(cast, track)) return false;
    return true;
}

// The camera is among them, since a picture may face it. A step may add members.
static bool for_families(Cast *cast, Step *step) {
    bool is_enough = for_tracks(cast, (tl_drawable){0}, step);
    for (size_t i = 0; i < cast->count; i++) {
        tl_drawable root = cast->members[i];
        for (tl_drawable at = tl_get_parent(cast->scene, root); is_enough && at.id;
             at = tl_get_parent(cast->scene, at))
            is_enough = for_tracks(cast, at, step);
        for (tl_drawable at = root; is_enough && at.id; at = tli_next_within(cast->scene, root, at))
            is_enough = for_tracks(cast, at, step);
    }
    return is_enough;
}

// Only measuring tells which other drawables a picture is made from, so it is done again until none is new.
// All tracks are resolved before any is posed, since a track reads its base from the scene.
static bool glimpse_families(tli_timeline *timeline, tl_scene *scene, const tli_glimpse *glimpse) {
    const tli_projector *projector = &scene->projector;
    bool is_settled = timeline->settling || timeline->changed == TLI_NEVER;
    Cast cast = {timeline, scene, .glimpse = glimpse};
    bool is_enough = add_member(&cast, glimpse->subjects[0]) && add_member(&cast, glimpse->subjects[1]);
    TLI_EACH(const tl_drawable, slider, &timeline->variables)
        is_enough = is_enough && add_member(&cast, *slider);
    for (size_t posed = 0; is_enough && posed < cast.count;) {
        size_t mark = timeline->journal.entries.count;
        uint64_t readings = projector->far_readings;
        is_enough = (is_settled || for_families(&cast, resolve_track)) && for_families(&cast, pose_track);
        posed = cast.count;
        if (is_enough)
            tli_aim_followers(timeline, scene, cast.kept, cast.kept_count, glimpse->moment,
                              glimpse->with_passing);
        if (is_enough) glimpse->measure(scene, glimpse->user);
        tli_journal_roll_back(&timeline->journal, scene, mark);
        is_enough = is_enough && projector->far_readings - readings <= TLI_FAR_SOURCES;
        for (; is_enough && readings < projector->far_readings; readings++)
            is_enough = add_member(&cast, projector->far_sources[readings % TLI_FAR_SOURCES]);
    }
    return is_enough;
}

// An updater may read any prop.
static void glimpse_all(tli_timeline *timeline, tl_scene *scene, const tli_glimpse *glimpse) {
    if (!timeline->settling) tli_timeline_settle(timeline, scene, false);
    TLI_EACH(tli_track *, track, &timeline->tracks)
        if (tli_property_writes((*track)->property))
            tli_track_show(scene, *track, glimpse->moment, glimpse->with_passing);
    tli_aim_followers(timeline, scene, timeline->tracks.items, timeline->tracks.count, glimpse->moment,
                      glimpse->with_passing);
    if (glimpse->with_updaters && timeline->updaters.count) {
        timeline->run_updaters(timeline, scene, glimpse->moment, glimpse->except);
        tli_aim_followers(timeline, scene, timeline->tracks.items, timeline->tracks.count, glimpse->moment,
                          glimpse->with_passing);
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
