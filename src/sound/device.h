// The sound device, as one stream of samples through OpenAL.
#pragma once

#include <talus/recording.h>

typedef struct tli_speaker tli_speaker;

// NULL, and no error, if there is none.
tli_speaker *tli_speaker_open(void);
void tli_speaker_close(tli_speaker *speaker);

// How many samples it has yet to play.
int64_t tli_speaker_backlog(tli_speaker *speaker);
void tli_speaker_queue(tli_speaker *speaker, const tl_stereo_sample *samples, size_t count);

// See tl_audio_blocked. OpenAL reports that it is playing meanwhile.
bool tli_speaker_is_blocked(void);
