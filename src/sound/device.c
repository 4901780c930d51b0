#include "sound/device.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <talus/memory.h>

struct tli_speaker {
    ALCdevice *device;
    ALCcontext *context;
    ALuint source;
    int64_t queued; // samples in the buffers that the source holds
};

tli_speaker *tli_speaker_open(void) {
    ALCdevice *device = alcOpenDevice(NULL);
    ALCcontext *context =
        device ? alcCreateContext(device, (ALCint[]){ALC_FREQUENCY, TL_SAMPLE_RATE, 0}) : NULL;
    tli_speaker *speaker = context ? tl_alloc(sizeof *speaker) : NULL;
    if (!speaker) {
        if (context) alcDestroyContext(context);
        if (device) alcCloseDevice(device);
        return NULL;
    }
    *speaker = (tli_speaker){device, .context = context};
    alcMakeContextCurrent(context);
    alGenSources(1, &speaker->source);
    return speaker;
}

static ALint ask(const tli_speaker *speaker, ALenum what) {
    ALint answer = 0;
    alGetSourcei(speaker->source, what, &answer);
    return answer;
}

// The current context is the process's, and there may be several apps.
static void drop_played(tli_speaker *speaker) {
    alcMakeContextCurrent(speaker->context);
    for (ALint played = ask(speaker, AL_BUFFERS_PROCESSED); played > 0; played--) {
        ALuint buffer = 0;
        ALint size = 0;
        alSourceUnqueueBuffers(speaker->source, 1, &buffer);
        alGetBufferi(buffer, AL_SIZE, &size);
        alDeleteBuffers(1, &buffer);
        speaker->queued -= size / (ALint)sizeof(tl_stereo_sample);
    }
}

void tli_speaker_close(tli_speaker *speaker) {
    if (!speaker) return;
    alcMakeContextCurrent(speaker->context);
    alSourceStop(speaker->source);
    drop_played(speaker);
    alDeleteSources(1, &speaker->source);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(speaker->context);
    alcCloseDevice(speaker->device);
    tl_free(speaker);
}

int64_t tli_speaker_backlog(tli_speaker *speaker) {
    drop_played(speaker);
    ALint offset = ask(speaker, AL_SAMPLE_OFFSET);
    return ask(speaker, AL_SOURCE_STATE) == AL_PLAYING && speaker->queued > offset ? speaker->queued - offset
                                                                                   : 0;
}

// A source that has run dry has stopped, and would start again with the buffers that it has played.
void tli_speaker_queue(tli_speaker *speaker, const tl_stereo_sample *samples, size_t count) {
    bool is_playing = ask(speaker, AL_SOURCE_STATE) == AL_PLAYING;
    if (!is_playing) drop_played(speaker);
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_STEREO16, samples, (ALsizei)(count * sizeof *samples), TL_SAMPLE_RATE);
    alSourceQueueBuffers(speaker->source, 1, &buffer);
    speaker->queued += (int64_t)count;
    if (!is_playing) alSourcePlay(speaker->source);
}
