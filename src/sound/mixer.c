#include "sound/audio.h"

#include <math.h>

enum { RAMP = TL_SAMPLE_RATE / 200, BLOCK = 512 };

// The side that it moves away from gets quieter, and the other stays as it is.
static void find_gains(const tl_audio *audio, const tli_voice *voice, float gains[2]) {
    float volume = voice->id && !voice->is_paused ? voice->volume * audio->volume : 0;
    gains[0] = volume * fminf(1 - voice->pan, 1);
    gains[1] = volume * fminf(1 + voice->pan, 1);
}

static bool is_silent(const tli_voice *voice) { return voice->gains[0] == 0 && voice->gains[1] == 0; }

// A voice that has to jump is cross-faded: a twin of it fades out at the old place.
void tli_audio_sync(tl_audio *audio, int64_t backlog, int64_t tolerance) {
    for (size_t i = 0, count = audio->voices.count; i < count; i++) {
        tli_voice *voice = &audio->voices.items[i], twin = *voice;
        int64_t place = voice->wanted + backlog;
        voice->is_synced = false;
        if (!twin.is_synced ||
            (!twin.is_fresh && place - twin.place <= tolerance && twin.place - place <= tolerance))
            continue;
        voice->place = place;
        voice->is_fresh = true;
        twin.id = 0;
        twin.is_synced = false;
        if (!twin.is_fresh) (void)tli_array_push(&audio->voices, twin);
    }
}

static float approach(float value, float goal, float step) {
    return fminf(fmaxf(goal, value - step), value + step);
}

// From its very start a sound is left as it is. Where it is entered or cut elsewhere, it is faded.
static void add_voice(const tl_audio *audio, tli_voice *voice, const tli_sound_clip *clip, float sums[][2],
                      size_t count) {
    float goals[2];
    find_gains(audio, voice, goals);
    for (int side = 0; voice->is_fresh && side < 2; side++)
        voice->gains[side] = voice->place <= 0 || audio->is_opening ? goals[side] : 0;
    voice->is_fresh = false;
    float step =
        fmaxf(fmaxf(voice->volume * audio->volume, 1), fmaxf(voice->gains[0], voice->gains[1])) / (float)RAMP;
    for (size_t i = 0; i < count && !(voice->is_paused && is_silent(voice)); i++, voice->place++) {
        int64_t at = voice->from + voice->place, edge = voice->end - voice->place;
        if (voice->from && voice->place < edge) edge = voice->place;
        for (int side = 0; side < 2; side++)
            voice->gains[side] = approach(voice->gains[side], goals[side], step);
        if (voice->place < 0 || edge <= 0 || (at >= clip->length && !voice->loops)) continue;
        const int16_t *sample = clip->samples + at % clip->length * clip->info.channels;
        float fade = edge < RAMP ? (float)edge / (float)RAMP : 1;
        sums[i][0] += (float)sample[0] * voice->gains[0] * fade;
        sums[i][1] += (float)sample[clip->info.channels - 1] * voice->gains[1] * fade;
    }
}

static const tli_sound_clip *clip_of(const tl_audio *audio, const tli_voice *voice) {
    return (const tli_sound_clip *)tl_asset_value(audio->assets, tl_sound, voice->sound);
}

static bool has_ended(const tl_audio *audio, const tli_voice *voice) {
    const tli_sound_clip *clip = clip_of(audio, voice);
    if (!clip) return !voice->id || tl_asset_state_of(audio->assets, voice->sound.asset) != TL_ASSET_PENDING;
    return (!voice->id && is_silent(voice)) || !clip->length || voice->place >= voice->end ||
           (!voice->loops && voice->place >= 0 && voice->from + voice->place >= clip->length);
}

static int16_t clipped(float sum) { return (int16_t)lrintf(fminf(fmaxf(sum, INT16_MIN), INT16_MAX)); }

bool tli_audio_mix(tl_audio *audio, size_t count) {
    audio->mixed.count = 0;
    if (!tli_array_reserve(&audio->mixed, count)) return false;
    while (audio->mixed.count < count) {
        float sums[BLOCK][2] = {0};
        size_t size = count - audio->mixed.count < BLOCK ? count - audio->mixed.count : BLOCK;
        TLI_EACH(tli_voice, voice, &audio->voices) {
            const tli_sound_clip *clip = clip_of(audio, voice);
            if (clip && clip->length) add_voice(audio, voice, clip, sums, size);
        }
        for (size_t i = 0; i < size; i++)
            audio->mixed.items[audio->mixed.count++] =
                (tl_stereo_sample){clipped(sums[i][0]), clipped(sums[i][1])};
    }
    size_t kept = 0;
    TLI_EACH(const tli_voice, voice, &audio->voices)
        if (!has_ended(audio, voice)) audio->voices.items[kept++] = *voice;
    audio->voices.count = kept;
    return true;
}
