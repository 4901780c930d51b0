#include "sound/native/pcm.h"

#include <mpg123.h>
#include <talus/error.h>

enum { CHUNK = 1 << 16 };

static bool take_format(mpg123_handle *decoder, const char *name, tli_pcm *pcm) {
    long rate = 0;
    int channels = 0, encoding = 0;
    mpg123_getformat(decoder, &rate, &channels, &encoding);
    if (pcm->rate && (rate != pcm->rate || channels != pcm->channels))
        return tl_fail(TL_ERROR_FORMAT, "'%s' changes its rate or channels midway; convert it with ffmpeg",
                       name);
    pcm->rate = (int)rate;
    pcm->channels = channels;
    return true;
}

static bool read_frames(mpg123_handle *decoder, const char *name, tli_pcm *pcm) {
    int status = MPG123_OK;
    while (status == MPG123_OK || status == MPG123_NEW_FORMAT) {
        size_t size = 0;
        if (!tli_array_reserve(&pcm->samples, pcm->samples.count + CHUNK)) return false;
        status = mpg123_read(decoder, (void *)(pcm->samples.items + pcm->samples.count),
                             CHUNK * sizeof(float), &size);
        pcm->samples.count += size / sizeof(float);
        if (status == MPG123_NEW_FORMAT && !take_format(decoder, name, pcm)) return false;
        if (pcm->rate && !tli_sound_check_size(name, pcm->channels,
                                               (double)pcm->samples.count / pcm->channels / pcm->rate))
            return false;
    }
    if (pcm->rate && (status == MPG123_NEED_MORE || status == MPG123_DONE)) return true;
    return tl_fail(TL_ERROR_FORMAT, "'%s' is damaged: %s", name,
                   pcm->rate ? mpg123_strerror(decoder) : "it has no MP3 frame");
}

bool tli_read_mp3(tl_bytes file, const char *name, tli_pcm *pcm) {
    mpg123_handle *decoder = mpg123_new(NULL, NULL);
    bool is_fed =
        decoder &&
        mpg123_param(decoder, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT, 0) == MPG123_OK &&
        mpg123_open_feed(decoder) == MPG123_OK && mpg123_feed(decoder, file.data, file.size) == MPG123_OK;
    bool is_read = is_fed ? read_frames(decoder, name, pcm)
                          : tl_fail(TL_ERROR_MEMORY, "there is no memory to decode '%s'", name);
    mpg123_delete(decoder);
    return is_read;
}
