// A sound as it is kept: 16-bit samples at TL_SAMPLE_RATE.
#pragma once

#include <talus/asset_type.h>
#include <talus/sound.h>

enum { TLI_LONGEST_SOUND = 3600 }; // seconds

typedef struct {
    tl_sound_info info; // first, since it is the asset's public value
    int16_t *samples;   // with the channels interleaved
    int64_t length;     // in each channel
} tli_sound_clip;

// ---- asset.c. These give false, with an error that has `name`. ----

bool tli_sound_check_size(const char *name, int channels, double seconds);
// From samples that run from -1 to 1.
bool tli_sound_fill(tli_sound_clip *clip, const float *samples, uint32_t channels, size_t length);

// ---- container.c ----

// What is wrong with a file, as the rest of a sentence that starts with its name; or NULL.
const char *tli_sound_flaw(tl_bytes file);

// ---- decode.c, for each platform ----

// May call tl_upload_later, and is then called again with the same clip.
bool tli_sound_decode(tl_upload *upload, tl_bytes file, const char *name, tli_sound_clip *clip);
// For a clip that is being dropped.
void tli_sound_cancel(tli_sound_clip *clip);
