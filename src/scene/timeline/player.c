// The timeline's clock: playing, seeking, the preview keys, and ending a recording.
#include "scene/timeline/timeline.h"

#include <talus/input.h>
#include <talus/log.h>
#include <talus/time.h>

static const double SCRUB_SPEED = 3; // seconds of the timeline, for each second that an arrow is held

static void drop_timeline(void *state) {
    tli_timeline *timeline = state;
    tli_tracks_free(timeline);
    tli_array_free(&timeline->updaters);
    tli_array_free(&timeline->variables);
    tli_journal_release(&timeline->journal);
}

// The clock and the keys go on as they were.
static void clear(void *state) {
    tli_timeline *timeline = state;
    drop_timeline(timeline);
    timeline->next_start = timeline->clip_count = 0;
    timeline->posed = timeline->end = timeline->legacies_end = 0;
    timeline->refusals = 0;
}

static void pose(tli_timeline *timeline, tl_scene *scene) {
    timeline->posing = true;
    tl_app_begin_callback(tli_scene_app(scene));
    tli_timeline_pose(timeline, scene, tli_moment_of(timeline->time));
    tl_app_end_callback(tli_scene_app(scene));
    timeline->posing = false;
}

static double end_of(const tli_timeline *timeline) { return (double)timeline->end / 1e6; }

// Keeps to the animations, if there are any, though play may have run on past them.
static void move_by(tli_timeline *timeline, double seconds) {
    double end = timeline->end ? end_of(timeline) : TL_MAX_TIME;
    timeline->time = fmin(fmax(fmin(timeline->time, end) + seconds, 0), end);
    timeline->seek_pending = true;
}

static void follow_keys(tli_timeline *timeline, const tl_input *input, double delta, double fps) {
    int steps = tl_input_pressed(input, TL_KEY_PERIOD) - tl_input_pressed(input, TL_KEY_COMMA);
    int scrub = (tl_input_held(input, TL_KEY_RIGHT) || tl_input_pressed(input, TL_KEY_RIGHT)) -
                (tl_input_held(input, TL_KEY_LEFT) || tl_input_pressed(input, TL_KEY_LEFT));
    bool toggled = tl_input_pressed(input, TL_KEY_SPACE) % 2;
    if (toggled) timeline->paused = !timeline->paused;
    if (scrub) move_by(timeline, scrub * SCRUB_SPEED * delta);
    if (steps) {
        move_by(timeline, 0);
        move_by(timeline, (round(timeline->time * fps) + steps) / fps - timeline->time);
        timeline->paused = true;
    }
    if (tl_input_pressed(input, TL_KEY_END) && timeline->end) move_by(timeline, TL_MAX_TIME);
    if (tl_input_pressed(input, TL_KEY_HOME) || tl_input_pressed(input, TL_KEY_R)) {
        move_by(timeline, -TL_MAX_TIME);
        timeline->paused = false;
    }
    if (timeline->paused && (toggled || steps)) tl_log(TL_LOG_INFO, "paused at %.3f s", timeline->time);
}

// A run that saves frames stops at the first one with the final pose, unless its own limit comes sooner.
static void limit_run(tli_timeline *timeline, tl_settings *settings, uint64_t tick) {
    bool wanted = settings->record || (settings->screenshot && settings->headless && !timeline->frame_limit);
    if (!wanted || !timeline->end) return;
    double left =
        (timeline->stop ? (double)timeline->stop / 1e6 : end_of(timeline)) - timeline->time - 0.5e-6;
    uint64_t frames = tick + 1 + (left > 0 ? (uint64_t)ceil(left * settings->fps) : 0);
    if (timeline->stop && left > 0) frames--; // that one is the next section's first
    if (timeline->frame_limit && timeline->frame_limit < frames) frames = timeline->frame_limit;
    if (!settings->record && timeline->paused && left > 0) frames = 0; // the final pose may never come

    if (settings->frames && frames > settings->frames && !timeline->frame_limit && !timeline->told_of_delay) {
        timeline->told_of_delay = true;
        tl_log(
            TL_LOG_INFO,
            "'%s' is saved at the timeline's end, which has moved further off; --frames or --to sets an end",
            settings->record ? settings->record : settings->screenshot);
    }
    settings->frames = frames;
}

static bool has_endless_updater(const tli_timeline *timeline) {
    TLI_EACH(const tli_updater, updater, &timeline->updaters)
        if (updater->end == TLI_NEVER) return true;
    return false;
}

// A preview goes straight to --from, as to a section, and does not run the ticks before it.
static bool begin_run(tli_timeline *timeline, tl_scene *scene, tl_settings *settings) {
    const char *section = timeline->choose_section ? settings->section_name : NULL;
    if (section && (settings->from > 0 || settings->to > 0))
        return tl_fail(TL_ERROR_USAGE,
                       "--section says where to start and to stop, so leave --from and --to out");
    if (section) settings->section_name = NULL;
    if (!settings->headless && settings->first_frame && timeline->keys == TLI_KEYS_ON) {
        timeline->time = fmin(settings->from, TL_MAX_TIME);
        timeline->seek_pending = true;
        if (settings->frames) settings->frames -= settings->first_frame - 1;
        settings->first_frame = 0;
    }
    timeline->frame_limit = settings->frames;
    return !section || timeline->choose_section(timeline, scene, section);
}

// A section that is played pauses at its end, once.
static void advance(tli_timeline *timeline, double elapsed, bool is_live) {
    if (!timeline->paused && !timeline->seek_pending) timeline->time = elapsed - timeline->lag;
    if (is_live && timeline->stop && tli_moment_of(timeline->time) >= timeline->stop) {
        if (!timeline->seek_pending) timeline->time = (double)timeline->stop / 1e6;
        timeline->paused |= !timeline->seek_pending;
        timeline->stop = 0;
    }
    if (timeline->paused || timeline->seek_pending) timeline->lag = elapsed - timeline->time;
    timeline->was_sought = timeline->seek_pending;
}

static void update(void *state, tl_scene *scene, tl_world *world) {
    tli_timeline *timeline = state;
    tl_settings *settings = tl_get_resource(world, tl_settings);
    const tl_time *time = tl_get_resource(world, tl_time);
    if (!timeline->started && !begin_run(timeline, scene, settings)) {
        tl_app_fail(tl_get_resource(world, tl_app));
        return;
    }
    if (timeline->refusals && (settings->record || settings->screenshot) && !settings->handle_errors)
        tl_app_fail(tl_get_resource(world, tl_app));

    if (timeline->keys == TLI_KEYS_ON)
        follow_keys(timeline, tl_get_resource(world, tl_input), time->delta, settings->fps);
    advance(timeline, time->elapsed, !settings->headless);
    pose(timeline, scene);
    timeline->seek_pending = false;
    timeline->started = true;
    limit_run(timeline, settings, time->tick);
    if (has_endless_updater(timeline)) tl_app_expect_change(tl_get_resource(world, tl_app), "an updater");
}

static const tli_extension EXTENSION = {sizeof(tli_timeline), drop_timeline, update, .clear = clear};

// Until there is a timeline, its time is the app's.
static double app_time(const tl_scene *scene) {
    const tl_time *time = scene ? tl_get_resource(tli_scene_world(scene), tl_time) : NULL;
    return time ? time->elapsed : 0;
}

tli_timeline *tli_find_timeline(const tl_scene *scene) {
    return scene ? tli_scene_find_extension(scene, &EXTENSION) : NULL;
}

tli_timeline *tli_timeline_of(tl_scene *scene, const char *call) {
    if (!scene) tl_fail(TL_ERROR_ARGUMENT, "a timeline needs a scene, and was given NULL");
    if (!scene || !tli_scene_may_change(scene, call)) return NULL;
    tli_timeline *timeline = tli_find_timeline(scene);
    if (timeline) return timeline;
    timeline = tli_scene_extension(scene, &EXTENSION);
    if (timeline) timeline->time = app_time(scene);
    return timeline;
}

// What is animated from the start is something to preview. A game that animates later keeps its keys.
void tli_timeline_note_use(tli_timeline *timeline, const tl_scene *scene) {
    if (timeline->keys == TLI_KEYS_UNDECIDED && !tli_scene_is_set_up(scene)) timeline->keys = TLI_KEYS_ON;
}

double tl_timeline_time(const tl_scene *scene) {
    const tli_timeline *timeline = tli_find_timeline(scene);
    return timeline ? timeline->time : app_time(scene);
}

double tl_timeline_end(const tl_scene *scene) {
    const tli_timeline *timeline = tli_find_timeline(scene);
    return timeline ? end_of(timeline) : 0;
}

bool tl_timeline_seek(tl_scene *scene, double time) {
    if (!(time >= 0 && time <= TL_MAX_TIME))
        return tl_fail(TL_ERROR_ARGUMENT, "%s: cannot go to %g s; times run from 0 to %.0f s", __func__, time,
                       TL_MAX_TIME);
    tli_timeline *timeline = tli_timeline_of(scene, __func__);
    if (!timeline) return false;
    if (timeline->posing || timeline->staggers)
        return tl_fail(TL_ERROR_STATE, "%s: an updater cannot seek, nor can a stagger; do it in a system",
                       __func__);
    timeline->time = time;
    timeline->seek_pending = true;
    pose(timeline, scene);
    return true;
}

bool tl_timeline_set_paused(tl_scene *scene, bool paused) {
    tli_timeline *timeline = tli_timeline_of(scene, __func__);
    if (!timeline) return false;
    timeline->paused = paused;
    if (paused) tli_timeline_note_use(timeline, scene);
    return true;
}

bool tl_timeline_paused(const tl_scene *scene) {
    const tli_timeline *timeline = tli_find_timeline(scene);
    return timeline && timeline->paused;
}

bool tl_timeline_set_keys(tl_scene *scene, bool enabled) {
    tli_timeline *timeline = tli_timeline_of(scene, __func__);
    if (timeline) timeline->keys = enabled ? TLI_KEYS_ON : TLI_KEYS_OFF;
    return timeline;
}

bool tl_timeline_set_user(tl_scene *scene, void *user) {
    tli_timeline *timeline = tli_timeline_of(scene, __func__);
    if (timeline) timeline->user = user;
    return timeline;
}
