// Sounds on the timeline. Each has a voice while the timeline plays through it, or is about to.
#include <talus/narration.h>
#include <talus/time.h>

#include "scene/lesson/lesson.h"
#include "scene/model/model.h"
#include "scene/timeline/call.h"

// Voices start this many seconds early, since the mixer works ahead of the picture.
static const double HEAD_START = 1;

typedef struct {
    tl_sound sound;
    tl_voice_desc how;
    double start, end;
    tl_voice voice;
} Entry;

typedef struct {
    TLI_ARRAY(Entry) entries;
    tl_audio *audio;
    bool has_begun;
} Score;

static void drop_score(void *state) { tli_array_free(&((Score *)state)->entries); }

static void clear_score(void *state) {
    Score *score = state;
    TLI_EACH(const Entry, entry, &score->entries) tl_voice_stop(score->audio, entry->voice);
    drop_score(score);
}

// A page waits for the click that lets it be heard, or its first words would be lost.
static void follow_timeline(void *state, tl_scene *scene, tl_world *world) {
    Score *score = state;
    tli_timeline *timeline = tli_find_timeline(scene);
    const tl_time *time = tl_get_resource(world, tl_time);
    bool is_live = !tl_get_resource(world, tl_settings)->headless;
    if (!score->has_begun && is_live && timeline->has_bar && tl_audio_blocked(score->audio))
        timeline->paused = timeline->awaits_click = true;
    score->has_begun = true;
    bool is_heard =
        !timeline->paused && !time->paused && time->scale == 1 && !(is_live && timeline->was_sought);
    TLI_EACH(Entry, entry, &score->entries) {
        double passed = timeline->time - entry->start;
        if (!is_heard || passed < -HEAD_START || timeline->time >= entry->end) {
            tl_voice_stop(score->audio, entry->voice);
            entry->voice = (tl_voice){0};
        } else if (!tl_voice_sync(score->audio, entry->voice, passed) &&
                   tl_asset_value(tl_get_resource(world, tl_assets), tl_sound, entry->sound)) {
            entry->voice = tl_sound_play(score->audio, entry->sound, &entry->how);
            tl_voice_sync(score->audio, entry->voice, passed);
        }
    }
}

// Zero while a lesson waits for the file.
static double length_of(tli_call *call, const char *path, tl_sound *sound) {
    tl_assets *assets = tli_assets_for_file(call->scene, path, call->name);
    call->is_valid = assets;
    if (!assets) return 0;
    *sound = tl_asset_find(assets, tl_sound, path);
    if (!sound->asset.id) *sound = tl_sound_add(assets, path, &(tl_sound_desc){.path = path});
    tli_lesson_use_file(call->scene, sound->asset);
    const tl_sound_info *info = tl_asset_value(assets, tl_sound, *sound);
    if (info) return info->duration;
    if (tl_asset_state_of(assets, sound->asset) != TL_ASSET_PENDING)
        call->is_valid = tl_fail(TL_ERROR_FORMAT, "%s: '%s' could not be loaded", call->name, path);
    else if (!call->scene->awaits_files)
        call->is_valid = tl_fail(
            TL_ERROR_STATE, "%s: '%s' is still on its way; call this once it is ready, or in TL_SCENE_MAIN",
            call->name, path);
    return 0;
}

static double play(const char *name, tl_scene *scene, const char *path, tl_voice_desc how, tl_when when) {
    static const tli_extension SCORE = {sizeof(Score), drop_score, follow_timeline, .clear = clear_score};
    tli_call call = tli_call_begin(name, scene, when);
    if (when.duration != 0) how.duration = call.when.duration;
    bool is_cut = when.duration != 0 || how.duration != 0;
    if (!(how.volume >= 0 && how.volume <= 1000 && fabsf(how.pan) <= 1 && how.from >= 0 &&
          how.from <= TL_MAX_TIME && how.duration >= 0 && when.at + how.duration <= TL_MAX_TIME))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT,
                        "it needs a volume from 0 to 1000, a pan from -1 to 1, and times of 0 or more");
    if (how.loop && !is_cut) tli_call_refuse(&call, TL_ERROR_ARGUMENT, "a sound that loops needs a duration");
    tl_sound sound = {0};
    double rest = call.is_valid ? fmax(length_of(&call, path, &sound) - how.from, 0) : 0;
    call.when.duration = how.loop ? how.duration : is_cut ? fmin(how.duration, rest) : rest;
    Score *score = call.is_valid ? tli_scene_extension(scene, &SCORE) : NULL;
    call.is_valid =
        score &&
        (call.when.duration == 0 ||
         tli_array_push(&score->entries, (Entry){sound, how, when.at, .end = when.at + call.when.duration}));
    if (score) score->audio = tl_get_resource(scene->world, tl_audio);
    return tli_call_finish(&call);
}

double tl_play_sound(tl_scene *scene, const char *path, tl_when when) {
    return play(__func__, scene, path, (tl_voice_desc){0}, when);
}

double tl_play_sound_with(tl_scene *scene, const char *path, const tl_voice_desc *desc, tl_when when) {
    return play(__func__, scene, path, desc ? *desc : (tl_voice_desc){0}, when);
}

static void add_sound_plugin(tl_app *app) { tl_add_plugin(app, tl_sound_plugin, NULL); }

// So a scene gets the sound plugin in just those programs that can play a sound on its timeline.
__attribute__((constructor)) static void offer_sound_plugin(void) { tli_add_sound_plugin = add_sound_plugin; }
