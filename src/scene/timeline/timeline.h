// A timeline is a set of tracks, one for each animated property, and a track is a list of clips.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "scene/math/vec.h"
#include "scene/scene.h"

#include <math.h>
#include <talus/timeline.h>

// Whole microseconds, so that a clip which ends at 0.1 + 0.2 has ended in the frame at 0.3.
typedef int64_t tli_moment;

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
    TLI_GRADIENT, // a tli_gradient_pose; its offset says for fills or strokes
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
    TLI_SPIN,    // `to` is an axis and an angle
    TLI_TURN_TO, // `to` is a rotation
    TLI_ALONG,
    TLI_STEP, // from where the last one led to the place in `to`
} tli_course;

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

typedef struct {
    tli_moment start, end;
    uint64_t number; // in the order added
    tli_rank rank;
    tli_course course;
    tl_ease ease;
    tli_value from, to;
    bool entrance;   // as a track's first clip, it hides the drawable until then
    bool keeps_sign; // between two values of 0 or more, as a length has, it does not overshoot below 0
    bool skipped;    // the clip before it goes on
    bool is_channel;
    bool owns_zero_before; // as a track's first clip, its `zero` holds before its start too
    float zero;            // what it gives in place of zero
    union {
        tli_channel channel;
        struct { // for TLI_ALONG
            tl_drawable guide;
            tli_route *route;
            tli_affine route_space; // to the mover's
        };
    };
} tli_clip;

typedef struct tli_track tli_track;
struct tli_track {
    tli_property property;
    tli_track *sibling; // the next of the same drawable
    TLI_ARRAY(tli_clip) clips;
    size_t resolved; // how many clips, from the first, know their `from`
    tli_value base;  // before the first clip
    tli_value shown;
    bool has_base, awake;
};

typedef struct {
    tli_track *track;
    size_t clip;
    tli_moment start;
} tli_cue;

typedef struct {
    tl_updater_fn *run;
    void *user;
} tli_updater;

typedef enum { TLI_KEYS_UNDECIDED, TLI_KEYS_ON, TLI_KEYS_OFF } tli_keys;

typedef struct {
    TLI_ARRAY(tli_track *) tracks;
    tli_map by_drawable;          // to the address of the drawable's first track
    TLI_ARRAY(tli_cue) cues;      // every clip that has been posed, by start
    TLI_ARRAY(tli_cue) added;     // the others, in the order added
    TLI_ARRAY(tli_track *) awake; // those whose value may differ from what the scene has
    size_t next_cue;
    uint64_t clips_added;
    tli_moment posed, end;
    tli_map routes; // while clips are resolved: the routes so far, by what they were made from
    uint64_t removals, prune_credit; // see tli_timeline_tidy
    TLI_ARRAY(tli_updater) updaters;

    double time, lag;     // seconds; `lag` is how far the time is behind the app's
    uint64_t frame_limit; // the run's own
    uint64_t refusals;
    uint32_t staggers; // under way
    tli_keys keys;
    bool started, paused, sought, posing, told_of_delay;
} tli_timeline;

// ---- player.c ----

// For `call` to change. NULL, with an error, for a NULL or locked scene, or without memory.
tli_timeline *tli_timeline_of(tl_scene *scene, const char *call);

// An animation, a wait or an updater is being added, or the clock stopped.
void tli_timeline_note_use(tli_timeline *timeline, const tl_scene *scene);

// ---- tracks.c ----

tli_track *tli_first_track(const tli_timeline *timeline, tl_drawable drawable);
tli_track *tli_find_track(const tli_timeline *timeline, tli_property property);
// False, with an error, without memory.
bool tli_timeline_add(tli_timeline *timeline, tli_property property, tli_clip clip);
// Takes back all but the first `count` of the clips that were added since the last pose.
void tli_timeline_undo(tli_timeline *timeline, tl_scene *scene, size_t count);
// Drops the tracks of removed drawables, now or soon. No clip may have been added since the last pose.
void tli_timeline_tidy(tli_timeline *timeline, tl_scene *scene);
void tli_tracks_free(tli_timeline *timeline);

// ---- pose.c ----

// Gives every animated property its value at a moment.
void tli_timeline_pose(tli_timeline *timeline, tl_scene *scene, tli_moment moment);
// Has the next pose set again what was written of a drawable or, for zero, the camera. See
// tli_scene_visit_writes.
void tli_timeline_reclaim(tl_drawable drawable, unsigned writes, void *timeline);

// ---- guesses.c: for a kind with no field table ----

// Whether the float at `offset` draws more at zero than at nearly zero, as a default does.
bool tli_guess_zero_is_default(tl_scene *scene, tl_drawable drawable, size_t offset);
// Whether the colour at `offset` is left out, and drawn in white.
bool tli_guess_color_is_white(tl_scene *scene, tl_drawable drawable, size_t offset);

// ---- values.c ----

tli_value tli_property_read(const tl_scene *scene, tli_property property);
// Gives the scene the track's `shown` value.
void tli_track_write(tl_scene *scene, tli_track *track);
// Which tli_write changes a property.
unsigned tli_property_writes(tli_property property);
// The value of a resolved clip, at or after its start.
tli_value tli_clip_value(const tli_clip *clip, tli_moment moment);

// ---- space.c ----

// Makes the clip's route from the scene as it is now. Without an outline to follow, the route is empty.
void tli_route_trace(tli_timeline *timeline, tl_scene *scene, tl_drawable mover, tli_clip *clip);
void tli_clip_drop_route(tli_clip *clip);
// The next of `root` and its descendants, parents first; zero after the last.
tl_drawable tli_next_within(const tl_scene *scene, tl_drawable root, tl_drawable drawable);

// How far lines may stray from the curves that they stand for, in scene units.
#define TLI_OUTLINE_TOLERANCE 0.0005f
