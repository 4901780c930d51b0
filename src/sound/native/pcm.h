// A file's samples, at its own rate.
#pragma once

#include "base/array.h"
#include "sound/clip.h"

typedef struct {
    TLI_ARRAY(float) samples; // with the channels interleaved
    int channels, rate;
} tli_pcm;

// libsndfile would stop at its guess of an MP3 file's length, so libmpg123 is asked directly.
bool tli_read_mp3(tl_bytes file, const char *name, tli_pcm *pcm);
