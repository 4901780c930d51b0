// Decides on each tick how much to mix, and where that goes: to the device, into a recording, or nowhere.
#undef TL__UNLISTED
#include "sound/audio.h"

#include <math.h>
#include <talus/log.h>
#include <talus/plugins.h>
#include <talus/time.h>

// The device is kept this many seconds ahead, and two slow ticks more, so that it does not run dry.
static const double LEAST_LEAD = 0.03, MOST_LEAD = 0.6, FORGETTING = 0.99;

// How far a synced voice may stray, in samples. A device reports its place in steps, and ticks are uneven.
enum { COUNTED_TOLERANCE = 2, LIVE_TOLERANCE = TL_SAMPLE_RATE * 8 / 100 };

// Samples are counted from the numbers of frames, so that rounding never adds up.
static bool mix_counted(tl_audio *audio, uint64_t tick, const tl_settings *settings,
                        tl_recording *recording) {
    audio->is_opening = recording && tick == 0;
    bool is_uneven = recording && settings->replay;
    uint64_t first = is_uneven ? recording->first_frame : tick,
             end = is_uneven ? recording->end_frame : tick + 1;
    tli_audio_sync(audio, 0, settings->replay ? LIVE_TOLERANCE : COUNTED_TOLERANCE);
    if (!tli_audio_mix(
            audio, (size_t)(end * TL_SAMPLE_RATE / settings->fps - first * TL_SAMPLE_RATE / settings->fps)))
        return false;
    if (recording) recording->sound = TL_SLICE_OF(audio->mixed.items, audio->mixed.count);
    return true;
}

static void seek_speaker(tl_audio *audio) {
    if (audio->has_sought_speaker || !audio->last_id || tli_speaker_is_blocked()) return;
    audio->has_sought_speaker = true;
    audio->speaker = tli_speaker_open();
    if (!audio->speaker) tl_log(TL_LOG_WARNING, "there is no sound device, so the app runs silent");
}

// With no device the voices still run their course, so that the app behaves the same.
static void mix_live(tl_audio *audio, double delta) {
    seek_speaker(audio);
    audio->slowest_tick = fmax(delta, audio->slowest_tick * FORGETTING);
    double seconds =
        audio->speaker ? fmin(LEAST_LEAD + 2 * audio->slowest_tick, MOST_LEAD) : fmin(delta, MOST_LEAD);
    int64_t backlog = audio->speaker ? tli_speaker_backlog(audio->speaker) : 0,
            count = llround(seconds * TL_SAMPLE_RATE) - backlog;
    tli_audio_sync(audio, backlog, LIVE_TOLERANCE);
    if (count > 0 && tli_audio_mix(audio, (size_t)count) && audio->speaker)
        tli_speaker_queue(audio->speaker, audio->mixed.items, audio->mixed.count);
}

// A part of a recording always gets a sound track, since another part may have one.
TL_SYSTEM(tl_sound_mix, write(tl_app, app), write(tl_audio, audio), read(tl_time, time),
          read(tl_settings, settings)) {
    bool is_part = settings->record && settings->from_given;
    if (!is_part && !audio->last_id && !tl_asset_next(audio->assets, "tl_sound", (tl_asset){0}).id) return;
    if (!settings->headless && time->tick >= settings->first_frame) mix_live(audio, time->real_delta);
    else if (!mix_counted(audio, time->tick, settings, tl_get_resource(app, tl_recording))) tl_app_fail(app);
}

static void drop_audio(void *resource) {
    tl_audio *audio = resource;
    tli_speaker_close(audio->speaker);
    tli_array_free(&audio->voices);
    tli_array_free(&audio->mixed);
    tl_free(audio);
}

void tl_sound_plugin(tl_app *app, const void *options) {
    (void)options;
    tl_add_plugin(app, tl_time_plugin, NULL);
    tl_add_plugin(app, tl_assets_plugin, NULL);
    tl_audio *audio = tl_alloc(sizeof *audio);
    if (!audio) return;
    *audio = (tl_audio){.volume = 1, .assets = tl_get_resource(app, tl_assets)};
    if (tl_adopt_resource(app, tl_audio, audio, .drop = drop_audio))
        tl_add_system(app, TL_POST_UPDATE, tl_sound_mix, .order = TL_ORDER_LAST);
}
TL_PLUGIN(tl_sound_plugin);
