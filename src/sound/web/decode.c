// The browser decodes a file and brings it to our rate, in its own time.
#include "sound/clip.h"

#include <talus/error.h>
#include <talus/memory.h>

enum { UNDER_WAY, DONE, FAILED };

// In browser.js. A job goes by a number that it gives, which is kept in the clip's `length` meanwhile.
int tli_js_decode(const void *file, size_t size, int rate);
// Once it is done, `facts` gets the channels and the length.
int tli_js_decode_poll(int job, uint32_t facts[2]);
// Copies the samples, if `to` is not NULL, and forgets the job.
void tli_js_decode_end(int job, float *to);

static bool take(tli_sound_clip *clip, const char *name, uint32_t channels, uint32_t length) {
    int job = (int)clip->length;
    bool fits = tli_sound_check_size(name, (int)channels, (double)length / TL_SAMPLE_RATE);
    float *samples = fits ? tl_alloc_zeroed((size_t)length * channels + 1, sizeof *samples) : NULL;
    tli_js_decode_end(job, samples);
    clip->length = 0;
    bool is_filled = samples && tli_sound_fill(clip, samples, channels, length);
    tl_free(samples);
    return is_filled;
}

bool tli_sound_decode(tl_upload *upload, tl_bytes file, const char *name, tli_sound_clip *clip) {
    if (!clip->length) clip->length = tli_js_decode(file.data, file.size, TL_SAMPLE_RATE);
    uint32_t facts[2];
    int state = tli_js_decode_poll((int)clip->length, facts);
    if (state == DONE) return take(clip, name, facts[0], facts[1]);
    if (state == UNDER_WAY) return tl_upload_later(upload, "the browser to decode it");
    tli_sound_cancel(clip);
    return tl_fail(TL_ERROR_FORMAT, "'%s' is no WAV, Ogg, FLAC or MP3 file that this browser can read", name);
}

void tli_sound_cancel(tli_sound_clip *clip) {
    if (clip->samples) return;
    tli_js_decode_end((int)clip->length, NULL);
    clip->length = 0;
}
