// What an updater leaves when its range ends becomes clips, its legacy. So that stays, whether or not the
// range was played, and later animations start from it. Whatever is added earlier has it worked out again.
#include "scene/model/model.h"
#include "scene/timeline/call.h"

#include <stdlib.h>

typedef struct {
    tli_timeline *timeline;
    tli_moment moment;
    const tli_updater *updater;
} Ending;

static void bequeath_value(const Ending *ending, tli_property property, tli_value value) {
    tli_clip clip = {ending->moment, ending->moment, .to = value, .rank = TLI_CLOSING, .is_legacy = true};
    if (tli_timeline_add(ending->timeline, property, clip) &&
        ending->timeline->legacies_end <= ending->moment)
        ending->timeline->legacies_end = ending->moment + 1;
}

static void bequeath(const Ending *ending, const tl_scene *scene, tli_property property) {
    bequeath_value(ending, property, tli_property_read(scene, property));
}

// ---- States ----

static void add_snapshot(const Ending *ending, tl_scene *scene, tli_write_site target, const void *state,
                         bool is_legacy) {
    tli_moment moment = is_legacy ? ending->moment : 0;
    tli_clip clip = {moment, moment, .rank = TLI_CLOSING, .course = TLI_RESTORE, .is_legacy = is_legacy};
    clip.snapshot_size = target.size;
    tli_scene_lock(scene);
    bool is_copied = tli_state_init(&clip.snapshot, tli_scene_kind(scene, target.drawable), state);
    tli_scene_unlock(scene);
    if (!is_copied ||
        !tli_timeline_add(ending->timeline, (tli_property){target.drawable, TLI_OTHER_FIELDS, target.offset},
                          clip))
        tli_state_release(&clip.snapshot);
    if (ending->timeline->legacies_end <= moment) ending->timeline->legacies_end = moment + 1;
}

// Such a track has no base, so it starts with a snapshot of how things were.
static void bequeath_other_fields(const Ending *ending, tl_scene *scene, tli_write_site target,
                                  const void *old) {
    if (!target.size) return;
    if (!tli_find_track(ending->timeline, (tli_property){target.drawable, TLI_OTHER_FIELDS, target.offset}))
        add_snapshot(ending, scene, target, old, false);
    add_snapshot(ending, scene, target, tli_node_find(scene, target.drawable)->state.value, true);
}

// The size of the number that a tween could change at an offset, or zero.
static size_t number_at(const tli_timeline *timeline, tl_drawable drawable, const tl_kind *kind,
                        size_t offset) {
    const tl_field *field = tl_field_at(kind->fields, offset, NULL);
    if (field && field->kind == TL_FIELD_FLOAT) return field->size <= sizeof(double) ? field->size : 0;
    if (field) return field->kind >= TL_FIELD_VEC2 && field->kind <= TL_FIELD_COLOR ? sizeof(float) : 0;
    if (tli_find_track(timeline, (tli_property){drawable, TLI_FLOAT_FIELD, offset})) return sizeof(float);
    return tli_find_track(timeline, (tli_property){drawable, TLI_DOUBLE_FIELD, offset}) ? sizeof(double) : 0;
}

static void bequeath_state(const Ending *ending, tl_scene *scene, tli_write_site written, const char *old) {
    const tli_node *node = tli_node_find(scene, written.drawable);
    tli_write_site others = {written.drawable, .offset = written.offset};
    for (size_t at = written.offset, end = at + written.size; at < end; at = others.offset + others.size) {
        size_t size = at % sizeof(float) ? 0 : number_at(ending->timeline, written.drawable, node->kind, at);
        if (!size || size > end - at) {
            others.size++;
            continue;
        }
        bequeath_other_fields(ending, scene, others, old);
        if (memcmp(old + at, (const char *)node->state.value + at, size) != 0)
            bequeath(ending, scene,
                     (tli_property){written.drawable,
                                    size == sizeof(float) ? TLI_FLOAT_FIELD : TLI_DOUBLE_FIELD, at});
        others = (tli_write_site){written.drawable, .offset = at + size};
    }
    bequeath_other_fields(ending, scene, others, old);
}

// ---- Updaters with a range ----

static void bequeath_write(const Ending *ending, tl_scene *scene, const tli_journal_entry *entry) {
    tl_drawable drawable = entry->target.drawable;
    if (!tl_scene_has(scene, drawable)) return;
    if (entry->target.write == TLI_WROTE_STATE) {
        bequeath_state(ending, scene, entry->target, entry->state.value);
        return;
    }
    // One that ends as the animations have it leaves them to go on.
    for (tli_property_type type = TLI_POSITION; type <= TLI_PRESENCE; type++) {
        tli_property property = tli_prop(drawable, type);
        if (tli_property_writes(property) == entry->target.write &&
            !tli_same_value(tli_props_value(&entry->props, type), tli_property_read(scene, property)))
            bequeath(ending, scene, property);
    }
}

enum { VIEW_PROPERTIES = TLI_LIGHT_AMBIENT - TLI_CAMERA_TARGET + 1 };

static tli_property view_property(int place) {
    return tli_prop((tl_drawable){0}, (tli_property_type)(TLI_CAMERA_TARGET + place));
}

static void run_to_end(tl_scene *scene, void *user) {
    const Ending *ending = user;
    const tli_journal *journal = &ending->timeline->journal;
    size_t first = journal->entries.count;
    tli_value view[VIEW_PROPERTIES];
    for (int i = 0; i < VIEW_PROPERTIES; i++) view[i] = tli_property_read(scene, view_property(i));
    ending->updater->run(scene, tli_updater_time(ending->updater, ending->moment), ending->updater->user);
    for (size_t i = first; i < journal->entries.count; i++)
        bequeath_write(ending, scene, &journal->entries.items[i]);
    for (int i = 0; i < VIEW_PROPERTIES; i++)
        if (!tli_same_value(view[i], tli_property_read(scene, view_property(i))))
            bequeath(ending, scene, view_property(i));
}

static int compare_endings(const void *first, const void *second) {
    const Ending *a = first, *b = second;
    if (a->moment != b->moment) return a->moment < b->moment ? -1 : 1;
    return (a->updater > b->updater) - (a->updater < b->updater);
}

// The scene is seen just before the end, so that what starts there has no say.
static void end_range(tl_scene *scene, Ending *ending) {
    tli_moment moment = ending->moment > ending->updater->start ? ending->moment - 1 : ending->moment;
    tli_timeline_resolve(ending->timeline, scene, moment);
    tli_take_glimpse(ending->timeline, scene,
                     &(tli_glimpse){moment, .with_updaters = true, .except = ending->updater,
                                    .measure = run_to_end, .user = ending});
}

// ---- Handovers ----
// A plain updater may steer the camera until one of the camera's animations starts, which then starts from
// there. To find out it is called for other times, which an updater that counts its calls would notice. So
// that waits until one has been seen to move the camera, or the time has leapt.

typedef struct {
    const tli_timeline *timeline;
    tli_value target, lens;
    bool is_taken;
} Sighting;

static void note_camera(tl_scene *scene, void *user) {
    Sighting *seen = user;
    seen->target = tli_property_read(scene, view_property(0));
    seen->lens = tli_property_read(scene, view_property(1));
    seen->is_taken = seen->timeline->updater_moved_camera;
}

static Sighting sight_camera(tli_timeline *timeline, tl_scene *scene, tli_moment moment) {
    Sighting seen = {.timeline = timeline};
    tli_timeline_resolve(timeline, scene, moment);
    tli_take_glimpse(timeline, scene,
                     &(tli_glimpse){moment, .with_updaters = true, .measure = note_camera, .user = &seen});
    return seen;
}

static void hand_camera_over(tl_scene *scene, const Ending *ending) {
    Sighting before = sight_camera(ending->timeline, scene, ending->moment - 1);
    if (!before.is_taken || sight_camera(ending->timeline, scene, ending->moment + 1).is_taken) return;
    bequeath_value(ending, view_property(0), before.target);
    bequeath_value(ending, view_property(1), before.lens);
}

// ---- All of them ----

static void drop_legacies(tli_timeline *timeline, tli_moment from) {
    if (timeline->legacies_end <= from) return;
    TLI_EACH(tli_track *, track, &timeline->tracks)
        for (size_t i = (*track)->clips.count; i-- > 0;)
            if ((*track)->clips.items[i].is_legacy && (*track)->clips.items[i].start >= from)
                tli_timeline_remove(timeline, *track, i);
    timeline->legacies_end = from;
}

void tli_leave_legacies(tli_timeline *timeline, tl_scene *scene) {
    tli_moment from = timeline->unsettled;
    drop_legacies(timeline, from);
    TLI_ARRAY(Ending) endings = {0};
    bool has_plain = false, has_memory = true;
    TLI_EACH(const tli_updater, updater, &timeline->updaters) {
        has_plain |= updater->end == TLI_NEVER;
        if (updater->run && updater->end != TLI_NEVER && updater->end >= from)
            has_memory = has_memory && tli_array_push(&endings, (Ending){timeline, updater->end, updater});
    }
    const tli_track *camera =
        has_plain && timeline->tracks_camera_handover ? tli_find_track(timeline, view_property(0)) : NULL;
    for (size_t i = 0; camera && i < camera->clips.count; i++) {
        const tli_clip *clip = &camera->clips.items[i];
        if (clip->start >= from && clip->start > 0 && !clip->is_legacy)
            has_memory = has_memory && tli_array_push(&endings, (Ending){timeline, clip->start, NULL});
    }
    if (endings.count) qsort(endings.items, endings.count, sizeof(Ending), compare_endings);
    TLI_EACH(Ending, ending, &endings) {
        if (ending->updater) end_range(scene, ending);
        else hand_camera_over(scene, ending);
    }
    tli_array_free(&endings);
}
