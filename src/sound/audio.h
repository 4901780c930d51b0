// Talus mixes all sound itself, so a recording and the device get the same samples, and a recording the same
// on every machine.
#pragma once

#include "base/array.h"
#include "sound/clip.h"
#include "sound/device.h"

// Places count samples from the start of the voice, and go on rising through a loop.
typedef struct {
    uint64_t id; // zero once it is stopped, and only fades
    tl_sound sound;
    float volume, pan;
    float gains[2];    // left and right, on their way to what those two ask for
    int64_t place;     // of the next sample to mix; below zero it has yet to start
    int64_t wanted;    // where it should be heard now, if `is_synced`
    int64_t from, end; // in the sound, and as a place
    bool loops, is_paused, is_synced;
    bool is_fresh; // none of it has been mixed
} tli_voice;

struct tl_audio {
    TLI_ARRAY(tli_voice) voices; // oldest first
    uint64_t last_id;
    float volume;
    tl_assets *assets;

    TLI_ARRAY(tl_stereo_sample) mixed; // in this tick
    bool is_opening; // a recording starts here, perhaps to be joined to another, so nothing fades in
    tli_speaker *speaker;
    bool has_sought_speaker;
    double slowest_tick; // lately, in seconds
};

// Moves each synced voice that is further off than `tolerance`. What is mixed next is heard after `backlog`
// samples.
void tli_audio_sync(tl_audio *audio, int64_t backlog, int64_t tolerance);

// Replaces `mixed` with the next samples, and drops the voices that have ended. False without memory.
bool tli_audio_mix(tl_audio *audio, size_t count);
