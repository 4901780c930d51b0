/// Sound: files as assets, and voices that play them. It works natively and in a browser, and `--record`
/// holds it.
///
///     tl_add_plugin(app, tl_sound_plugin, NULL);
///     ...
///     tl_sound shot = tl_sound_add(assets, "shot", &(tl_sound_desc){.path = "shot.wav"});
///     tl_sound_play(audio, shot, &(tl_voice_desc){.volume = 0.5f, .pan = -1});
///
/// With no sound device the app runs silent, and says so once. Changing a voice that has ended gives false,
/// and is no error.
#pragma once

#include <talus/assets.h>
#include <talus/recording.h>

TL_BEGIN_DECLS

/// The voices that are playing. Use it as `write(tl_audio, audio)`.
typedef struct tl_audio tl_audio;
TL_OPAQUE_TYPE(tl_audio);

/// Adds the assets and time plugins, `tl_audio`, and the system "tl_sound_mix", last in `TL_POST_UPDATE`. The
/// device is opened when a sound is first played. There are no options yet: pass NULL.
TL_API void tl_sound_plugin(tl_app *app, const void *options);

/// Multiplies the volume of all voices. It starts at 1.
TL_API bool tl_audio_set_volume(tl_audio *audio, float volume);

/// Whether a browser is holding sound back until the viewer has clicked or pressed a key.
TL_API bool tl_audio_blocked(const tl_audio *audio);

// ---- Sounds ----

/// A sound, mono or stereo, of at most an hour. The operations in assets.h apply.
typedef struct tl_sound {
    tl_asset asset;
} tl_sound;

/// Give one of the three.
typedef struct {
    const char *path; ///< A WAV, Ogg, FLAC or MP3 file, of at most 1 GiB.
    tl_bytes data;    ///< Such a file's contents.
    tl_slice
        samples; ///< At TL_SAMPLE_RATE, from -1 to 1: a `float` each for mono, or a `tl_vec2` for stereo.
} tl_sound_desc;

/// What `tl_asset_value` gives for a sound.
typedef struct {
    double duration; ///< Seconds.
    uint32_t channels;
} tl_sound_info;

TL__ASSET_PARTS(tl_sound, tl_sound_desc, tl_sound_info);

/// Adds a pending sound. The name is NULL, or unique among sounds.
TL_API tl_sound tl_sound_add(tl_assets *assets, const char *name, const tl_sound_desc *desc);

// ---- Voices ----

/// The most voices at once. Beyond that, the oldest that does not loop makes way.
#define TL_MAX_VOICES 256

/// One playing of a sound. Zero is none.
typedef struct {
    uint64_t id;
} tl_voice;

/// How a sound is played.
typedef struct {
    float volume; ///< Multiplies its samples. Zero is 1.
    float pan;    ///< From -1, the left alone, to 1, the right alone.
    bool loop;
    double from;     ///< How many seconds into the sound it starts.
    double duration; ///< It stops after so many seconds. Left out, it plays to the end, or loops for ever.
} tl_voice_desc;

/// Starts a voice, which waits if the sound is still pending. Zero on failure.
TL_API tl_voice tl_sound_play(tl_audio *audio, tl_sound sound, const tl_voice_desc *desc);

/// Ends it. This and the changes below take 5 ms, so that they do not click.
TL_API bool tl_voice_stop(tl_audio *audio, tl_voice voice);
/// Here zero is silence.
TL_API bool tl_voice_set_volume(tl_audio *audio, tl_voice voice, float volume);
TL_API bool tl_voice_set_pan(tl_audio *audio, tl_voice voice, float pan);
TL_API bool tl_voice_set_paused(tl_audio *audio, tl_voice voice, bool paused);

/// Keeps a voice in step with a picture: call it on every tick. `seconds` is how long it should have played;
/// below zero it has yet to start. It seeks only if it has drifted too far.
TL_API bool tl_voice_sync(tl_audio *audio, tl_voice voice, double seconds);

/// Whether it has yet to end.
TL_API bool tl_voice_playing(const tl_audio *audio, tl_voice voice);

TL_END_DECLS
