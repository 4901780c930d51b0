// Starting and changing voices.
#include "sound/audio.h"

#include <math.h>
#include <talus/error.h>

static const double LONGEST_TIME = 1e9; // seconds
static const float LOUDEST = 1000;

static int64_t samples_in(double seconds) { return llround(seconds * TL_SAMPLE_RATE); }

static tli_voice *find(const tl_audio *audio, tl_voice voice) {
    if (!audio || !voice.id) return NULL;
    TLI_EACH(tli_voice, known, &audio->voices)
        if (known->id == voice.id) return known;
    return NULL;
}

static bool check_volume(float volume, const char *call) {
    return (volume >= 0 && volume <= LOUDEST) ||
           tl_fail(TL_ERROR_ARGUMENT, "%s: the volume is %g; give one from 0 to %g", call, volume, LOUDEST);
}

static bool check_pan(float pan, const char *call) {
    return fabsf(pan) <= 1 ||
           tl_fail(TL_ERROR_ARGUMENT, "%s: the pan is %g; give one from -1 to 1", call, pan);
}

// One that has not been heard yet needs no fading.
static void stop(tl_audio *audio, tli_voice *voice) {
    voice->id = 0;
    if (!voice->is_fresh) return;
    memmove(voice, voice + 1, (size_t)(audio->voices.items + --audio->voices.count - voice) * sizeof *voice);
}

static bool make_way(tl_audio *audio) {
    size_t playing = 0;
    tli_voice *oldest = NULL;
    TLI_EACH(tli_voice, voice, &audio->voices) {
        playing += voice->id != 0;
        if (!oldest && voice->id && !voice->loops) oldest = voice;
    }
    if (playing < TL_MAX_VOICES) return true;
    if (oldest) stop(audio, oldest);
    return oldest ||
           tl_fail(TL_ERROR_LIMIT, "tl_sound_play: %d voices are looping, which is the most; stop some",
                   TL_MAX_VOICES);
}

static bool check_playing(const tl_audio *audio, tl_sound sound, const tl_voice_desc *desc) {
    if (!audio)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "tl_sound_play needs the tl_audio of tl_sound_plugin, and was given NULL");
    if (tl_asset_state_of(audio->assets, sound.asset) == TL_ASSET_NONE)
        return tl_fail(TL_ERROR_STALE, "tl_sound_play: the sound was removed, or its handle is zero");
    if (!(desc->from >= 0 && desc->duration >= 0 && desc->from + desc->duration <= LONGEST_TIME))
        return tl_fail(TL_ERROR_ARGUMENT, "tl_sound_play: it cannot start %g s in and last %g s", desc->from,
                       desc->duration);
    return check_volume(desc->volume, "tl_sound_play") && check_pan(desc->pan, "tl_sound_play");
}

tl_voice tl_sound_play(tl_audio *audio, tl_sound sound, const tl_voice_desc *desc) {
    const tl_voice_desc how = desc ? *desc : (tl_voice_desc){0};
    if (!check_playing(audio, sound, &how) || !tli_array_reserve(&audio->voices, audio->voices.count + 1) ||
        !make_way(audio))
        return (tl_voice){0};
    audio->voices.items[audio->voices.count++] = (tli_voice){
        .id = ++audio->last_id,
        .sound = sound,
        .volume = how.volume != 0 ? how.volume : 1,
        .pan = how.pan,
        .from = samples_in(how.from),
        .end = samples_in(how.duration > 0 ? how.duration : LONGEST_TIME),
        .loops = how.loop,
        .is_fresh = true,
    };
    return (tl_voice){audio->last_id};
}

bool tl_voice_stop(tl_audio *audio, tl_voice voice) {
    tli_voice *known = find(audio, voice);
    if (known) stop(audio, known);
    return known;
}

bool tl_voice_set_volume(tl_audio *audio, tl_voice voice, float volume) {
    tli_voice *known = check_volume(volume, __func__) ? find(audio, voice) : NULL;
    if (known) known->volume = volume;
    return known;
}

bool tl_voice_set_pan(tl_audio *audio, tl_voice voice, float pan) {
    tli_voice *known = check_pan(pan, __func__) ? find(audio, voice) : NULL;
    if (known) known->pan = pan;
    return known;
}

bool tl_voice_set_paused(tl_audio *audio, tl_voice voice, bool paused) {
    tli_voice *known = find(audio, voice);
    if (known) known->is_paused = paused;
    return known;
}

bool tl_voice_sync(tl_audio *audio, tl_voice voice, double seconds) {
    if (!(fabs(seconds) <= LONGEST_TIME))
        return tl_fail(TL_ERROR_ARGUMENT, "%s: %g is no time", __func__, seconds);
    tli_voice *known = find(audio, voice);
    if (!known) return false;
    known->wanted = samples_in(seconds);
    known->is_synced = true;
    return true;
}

bool tl_voice_playing(const tl_audio *audio, tl_voice voice) { return find(audio, voice); }

bool tl_audio_set_volume(tl_audio *audio, float volume) {
    if (!audio) return tl_fail(TL_ERROR_ARGUMENT, "%s was given NULL", __func__);
    if (!check_volume(volume, __func__)) return false;
    audio->volume = volume;
    return true;
}

bool tl_audio_blocked(const tl_audio *audio) { return audio && tli_speaker_is_blocked(); }
