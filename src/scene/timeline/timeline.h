// A timeline is a set of tracks, one for each animated property, and a track is a list of clips.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "scene/math/vec.h"
#include "scene/timeline/journal.h"

#include <math.h>
#include <talus/layout.h>
#include <talus/timeline.h>

// Whole microseconds, so that a clip which ends at 0.1 + 0.2 has ended in the frame at 0.3.
typedef int64_t tli_moment;

#define TLI_NEVER INT64_MAX

static inline tli_moment tli_moment_of(double seconds) { return llround(seconds * 1e6); }

static inline float tli_fraction(float value) { return tli_clamp(value, 0, 1); }

typedef enum {
    TLI_POSITION,
    TLI_ROTATION,
    TLI_SCALE,
    TLI_OPACITY,
    TLI_PRESENCE, // all entrances and exits, so that each knows of the others
    TLI_TINT,
    TLI_DRAWN, // how much has been drawn on
    TLI_FLOAT_FIELD,
    TLI_DOUBLE_FIELD,
    TLI_OTHER_FIELDS, // as an updater left them; its clips hold snapshots
    TLI_GRADIENT,     // a tli_gradient_pose; its offset says for fills or strokes
    TLI_CAMERA_TARGET,
    TLI_CAMERA_LENS, // height, turn, tilt and field of view
    TLI_CAMERA_DEPTH,
    TLI_LIGHT_DIRECTION, // and its fixedness
    TLI_LIGHT_COLOR,
    TLI_LIGHT_AMBIENT,
} tli_property_type;

typedef struct {
    tl_drawable drawable; // zero for the camera and the light
    tli_property_type type;
    size_t offset; // of a field
} tli_property;

typedef struct {
    double v[4];
} tli_value;

// What a tween gives in place of zero, where that would stand for a default.
#define TLI_NEARLY_ZERO 1e-6f

// How a clip gets from its first value to its last.
typedef enum {
    TLI_TO,
    TLI_FROM_ZERO,
    TLI_BY,
    TLI_TIMES,
    TLI_ORBIT,   // `to` is a point and an angle
    TLI_SPIN,    // `to` is an axis and an angle
    TLI_TURN_TO, // `to` is a rotation
    TLI_ALONG,
    TLI_STEP,    // from where the last one led to the place in `to`
    TLI_RESTORE, // a snapshot
} tli_course;

// A clip that is not lasting lies over the others while it runs, and leaves nothing behind.
typedef enum {
    TLI_LASTING,
    TLI_WANING,    // from its full effect to none
    TLI_WAXING,    // from none to its full effect
    TLI_RETURNING, // there and back
} tli_manner;

// Orders clips that start together.
typedef enum {
    TLI_CLOSING, // the end of an animation that began earlier
    TLI_ASKED,
    TLI_IMPLIED, // the entrance that drawing on brings; a fade that is under way stands in for it
} tli_rank;

// A guide's outline, stretched as it is in the space that a mover's position is in. Clips share it.
typedef struct {
    tli_flat_path flat;
    size_t users;
} tli_route;

// For a clip of one channel of a colour.
typedef struct {
    size_t offset;         // of the colour in the state
    float left_out;        // what the channel is drawn as while the colour is left out
    bool only_if_left_out; // otherwise the clip is skipped
    bool spells_out_white; // see pose.c
} tli_channel;

// A tl_place_desc, less what the clip holds already.
typedef struct {
    tl_drawable by;
    tl_vec3 offset;
    float gap;
    tl_side side;
    tl_line_up align;
    bool inside;
} tli_placement;

typedef struct tli_clip tli_clip;

// Works out a clip's `to` from the scene as it stands. Where it cannot, it leaves that alone.
typedef void tli_aim(tl_scene *scene, tl_drawable drawable, tli_clip *clip);

struct tli_clip {
    tli_moment start, end;
    uint64_t number; // in the order added
    tl_ease ease;
    void *user;        // for `ease`
    tli_aim *aim;      // NULL for most
    tl_drawable guide; // what it follows, or aims at
    tli_value from, to;
    tli_rank rank;
    tli_course course;
    tli_manner manner;
    uint32_t decider; // the place, plus one, of the last clip so far that is lasting and not skipped
    float zero;       // what it gives in place of zero
    bool entrance;    // as a track's first clip, it hides the drawable until then
    bool keeps_sign;  // between two values of 0 or more, as a length has, it does not overshoot below 0
    bool is_channel;
    bool owns_zero_before; // as a track's first clip, its `zero` holds before its start too
    bool follows;          // it is aimed on every pose until the next clip, and not only at its start
    bool needs_opener; // it is skipped unless its other half, the clip added just before, still decides the
                       // value
    bool is_legacy;    // see legacies.c
    bool is_idle;      // it and all earlier clips are passing moves by zero, so the track does not write
    union {
        tli_channel channel;
        struct { // for TLI_ALONG
            tli_route *route;
            tli_affine route_space; // to the mover's
        };
        struct { // for TLI_RESTORE
            tli_state snapshot;
            size_t snapshot_size; // from the property's offset
        };
        // For the different aims.
        tli_placement placement;
        tl_vec3 offset;
        float pull; // for aim_at_center: 1 minus the scale factor
    };
};

typedef struct tli_track tli_track;
struct tli_track {
    tli_property property;
    tli_track *sibling; // the next of the same drawable
    TLI_ARRAY(tli_clip) clips;
    size_t ordered, resolved;   // how many clips, from the first, are in order, and know their `from`
    uint64_t first_number;      // of the clip that it was made for
    tli_moment longest_passing; // of the clips that are not lasting
    tli_value base;             // before the first clip
    tli_value shown;
    bool has_base;     // it is fixed; until the first pose, the user may still change it
    bool needs_others; // some clip has a guide or an aim
    bool awake;
};

typedef struct {
    tli_track *track;
    size_t clip;
    tli_moment start;
} tli_clip_start;

typedef struct {
    tli_track *track;
    uint64_t number;
} tli_addition;

typedef struct {
    tl_updater_fn *run; // NULL once it is removed
    void *user;
    tli_moment start, end; // a plain one ends TLI_NEVER
    tl_ease ease;
    void *ease_user;
} tli_updater;

typedef enum { TLI_KEYS_UNDECIDED, TLI_KEYS_ON, TLI_KEYS_OFF } tli_keys;

typedef struct tli_timeline tli_timeline;
struct tli_timeline {
    TLI_ARRAY(tli_track *) tracks;
    tli_map by_drawable;              // to the address of the drawable's first track
    TLI_ARRAY(tli_clip_start) starts; // every clip that starts before `unsettled`, by start
    TLI_ARRAY(tli_addition) added;    // since the last pose
    TLI_ARRAY(tli_track *)
    awake; // those whose value may differ from what the scene has, or that are not in `starts`
    size_t next_start, clip_count;
    uint64_t clips_added;
    tli_moment posed, end;
    tli_moment unsettled; // clips from then on have yet to learn where they start from
    tli_moment changed;   // the earliest that `unsettled` has been since the last pose
    tli_map routes;       // while clips are resolved: the routes so far, by what they were made from
    uint64_t removals, prune_credit; // see tli_timeline_tidy

    tli_drawables variables; // sliders that have one, which any picture may depend on
    TLI_ARRAY(tli_updater) updaters;
    tli_journal journal;     // between poses, what updaters with a range have written
    tli_moment legacies_end; // all start before it
    bool tracks_camera_handover, updater_moved_camera; // see legacies.c

    // Each is set when it is first needed, so that other programs do not link it.
    void (*run_updaters)(tli_timeline *timeline, tl_scene *scene, tli_moment moment,
                         const tli_updater *except);
    void (*leave_legacies)(tli_timeline *timeline, tl_scene *scene);
    bool (*choose_section)(tli_timeline *timeline, tl_scene *scene, const char *name);
    void (*extend_traces)(tli_timeline *timeline, tl_scene *scene, tli_moment moment);

    double time, lag;     // seconds; `lag` is how far the time is behind the app's
    tli_moment stop;      // the end of the section that was chosen; zero for none, or the last
    float bar_height;     // in pixels
    uint64_t frame_limit; // the run's own
    uint64_t refusals;
    uint32_t staggers, glimpses; // under way
    tli_keys keys;
    bool has_bar, awaits_click; // see narration/bar.c
    void *user;                 // see tl_timeline_set_user
    bool started, paused;
    bool seek_pending;                // the time was set, and no tick has shown it yet
    bool was_sought;                  // this tick shows such a time
    bool posing;                      // a pose or a glimpse is under way, so animations are refused
    bool settling;                    // clips are being resolved
    bool has_followers;               // some clip `follows`
    bool told_of_delay, told_of_loop; // those warnings have been logged
};

// ---- player.c ----

// For `call` to change. NULL, with an error, for a NULL or locked scene, or without memory.
tli_timeline *tli_timeline_of(tl_scene *scene, const char *call);

// NULL before the first use.
tli_timeline *tli_find_timeline(const tl_scene *scene);

// An animation, a wait or an updater is being added, or the clock stopped.
void tli_timeline_note_use(tli_timeline *timeline, const tl_scene *scene);

// ---- tracks.c ----

tli_track *tli_first_track(const tli_timeline *timeline, tl_drawable drawable);
tli_track *tli_find_track(const tli_timeline *timeline, tli_property property);
void tli_track_wake(tli_timeline *timeline, tli_track *track);
// False, with an error, without memory.
bool tli_timeline_add(tli_timeline *timeline, tli_property property, tli_clip clip);
void tli_timeline_remove(tli_timeline *timeline, tli_track *track, size_t clip);
// Takes back all but the first `count` of the clips that were added since the last pose.
void tli_timeline_undo(tli_timeline *timeline, tl_scene *scene, size_t count);
// Has all clips from a moment on resolved again.
void tli_timeline_unsettle(tli_timeline *timeline, tli_moment from);
// Drops the tracks of removed drawables, now or soon. The timeline must be settled.
void tli_timeline_tidy(tli_timeline *timeline, tl_scene *scene);
void tli_tracks_free(tli_timeline *timeline);

// ---- resolve.c: each clip learns where it starts from ----

// Resolves the clips that start by a moment.
void tli_timeline_resolve(tli_timeline *timeline, tl_scene *scene, tli_moment until);
// Resolves them all, with what updaters leave behind. Unless it is `for_good`, the next pose does so again.
void tli_timeline_settle(tli_timeline *timeline, tl_scene *scene, bool for_good);
// Resolves one track ahead of the rest. False if it needs them.
bool tli_track_resolve_alone(tli_timeline *timeline, tl_scene *scene, tli_track *track);

// ---- pose.c ----

// How many of the resolved clips have started.
size_t tli_track_started_by(const tli_track *track, tli_moment moment);
// The lasting clip that decides the value, or NULL before the first.
tli_clip *tli_track_clip_at(const tli_track *track, tli_moment moment);
// What the lasting clips give.
tli_value tli_track_value_at(const tli_track *track, tli_moment moment);
// Gives the scene a track's value, with or without the clips that are not lasting.
void tli_track_show(tl_scene *scene, tli_track *track, tli_moment moment, bool with_passing);
// After the tracks were shown, moves what is kept with another drawable.
void tli_aim_followers(tli_timeline *timeline, tl_scene *scene, tli_track *const *tracks, size_t count,
                       tli_moment moment, bool with_passing);
// Gives every animated property its value at a moment, and runs the updaters.
void tli_timeline_pose(tli_timeline *timeline, tl_scene *scene, tli_moment moment);

// ---- glimpse.c ----

// A look at where things lie at another moment, after which the scene is as it was.
typedef struct {
    tli_moment moment;
    tl_drawable subjects[2]; // these are posed at the least, with their ancestors and descendants
    const tli_track *own;    // whose value `measure` does not depend on; may be NULL
    bool with_updaters, with_passing;
    const tli_updater *except;
    void (*measure)(tl_scene *scene, void *user); // it may be called again, and then the last counts
    void *user;
} tli_glimpse;

void tli_take_glimpse(tli_timeline *timeline, tl_scene *scene, const tli_glimpse *glimpse);

// ---- legacies.c ----

void tli_leave_legacies(tli_timeline *timeline, tl_scene *scene);

// ---- updaters.c ----

// The time that an updater is given.
double tli_updater_time(const tli_updater *updater, tli_moment moment);

// ---- guesses.c: for a kind with no field table ----

// Whether the float at `offset` draws more at zero than at nearly zero, as a default does.
bool tli_guess_zero_is_default(tl_scene *scene, tl_drawable drawable, size_t offset);
// Whether the colour at `offset` is left out, and drawn in white.
bool tli_guess_color_is_white(tl_scene *scene, tl_drawable drawable, size_t offset);

// ---- values.c ----

// For a type up to TLI_TINT.
tli_value tli_props_value(const tli_props *props, tli_property_type type);
tli_value tli_property_read(const tl_scene *scene, tli_property property);
// Gives the scene the track's `shown` value.
void tli_track_write(tl_scene *scene, tli_track *track);
// Which tli_write changes a property.
unsigned tli_property_writes(tli_property property);
// The value of a resolved clip, at or after its start.
tli_value tli_clip_value(const tli_clip *clip, tli_moment moment);
// What a clip that is not lasting, and is under way, makes of a value.
tli_value tli_clip_over(const tli_clip *clip, tli_moment moment, tli_value under);

static inline tli_value tli_value_of(tl_vec3 v) { return (tli_value){{v.x, v.y, v.z, 0}}; }

static inline bool tli_same_value(tli_value a, tli_value b) {
    return a.v[0] == b.v[0] && a.v[1] == b.v[1] && a.v[2] == b.v[2] && a.v[3] == b.v[3];
}

// ---- space.c ----

// Makes the clip's route from the scene as it is now. Without an outline to follow, the route is empty.
void tli_route_trace(tl_scene *scene, tl_drawable mover, tli_clip *clip);
void tli_route_release(tli_route *route);
// The next of `root` and its descendants, parents first; zero after the last.
tl_drawable tli_next_within(const tl_scene *scene, tl_drawable root, tl_drawable drawable);

// How far lines may stray from the curves that they stand for, in scene units.
#define TLI_OUTLINE_TOLERANCE 0.0005f
