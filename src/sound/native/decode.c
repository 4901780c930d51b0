// libsndfile reads a file, and libsamplerate brings it to our rate.
#include "sound/native/pcm.h"

#include <math.h>
#include <samplerate.h>
#include <sndfile.h>
#include <stdio.h>
#include <talus/error.h>

enum { CHUNK = 1 << 16 };

// ---- A file in memory, as libsndfile wants it ----

typedef struct {
    tl_bytes file;
    sf_count_t at;
} Reader;

static sf_count_t length_of(void *reader) { return (sf_count_t)((Reader *)reader)->file.size; }

static sf_count_t tell(void *reader) { return ((Reader *)reader)->at; }

static sf_count_t seek(sf_count_t offset, int whence, void *reader) {
    sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(reader) : length_of(reader);
    if (offset < -from || offset > INT64_MAX - from) return -1;
    return ((Reader *)reader)->at = from + offset;
}

static sf_count_t read_bytes(void *to, sf_count_t count, void *user) {
    Reader *reader = user;
    if (count > length_of(reader) - reader->at) count = length_of(reader) - reader->at;
    if (count <= 0) return 0;
    memcpy(to, (const char *)reader->file.data + reader->at, (size_t)count);
    reader->at += count;
    return count;
}

// ---- Decoding ----

static bool read_all(SNDFILE *file, const SF_INFO *info, const char *name, tli_pcm *pcm) {
    *pcm = (tli_pcm){.channels = info->channels, .rate = info->samplerate};
    size_t channels = (size_t)info->channels;
    bool states_length = info->frames != SF_COUNT_MAX; // one that was streamed does not
    if (!tli_sound_check_size(name, info->channels,
                              states_length ? (double)info->frames / info->samplerate : 0))
        return false;
    sf_count_t length = 0;
    for (sf_count_t got = CHUNK; got == CHUNK; length += got) {
        if (!tli_sound_check_size(name, info->channels, (double)length / info->samplerate) ||
            !tli_array_reserve(&pcm->samples, pcm->samples.count + CHUNK * channels))
            return false;
        got = sf_readf_float(file, pcm->samples.items + pcm->samples.count, CHUNK);
        pcm->samples.count += (size_t)got * channels;
    }
    if (states_length && length >= info->frames) return true; // whatever tag follows
    if (sf_error(file))
        return tl_fail(TL_ERROR_FORMAT, "'%s' is damaged or cut short: %s", name, sf_strerror(file));
    return !states_length ||
           tl_fail(TL_ERROR_FORMAT, "'%s' is damaged or cut short: it has %.2f s of its %.2f s", name,
                   (double)length / info->samplerate, (double)info->frames / info->samplerate);
}

static bool read_file(tl_bytes contents, const char *name, tli_pcm *pcm) {
    SF_INFO info = {0};
    Reader reader = {.file = contents};
    SNDFILE *file =
        sf_open_virtual(&(SF_VIRTUAL_IO){length_of, seek, read_bytes, NULL, tell}, SFM_READ, &info, &reader);
    bool is_mp3 = file ? (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG
                       : contents.size > 3 && memcmp(contents.data, "ID3", 3) == 0;
    if (!file && !is_mp3)
        return tl_fail(TL_ERROR_FORMAT, "'%s' is no WAV, Ogg, FLAC or MP3 file that can be read: %s", name,
                       sf_strerror(NULL));
    bool is_read = is_mp3 ? tli_read_mp3(contents, name, pcm) : read_all(file, &info, name, pcm);
    if (file) sf_close(file);
    return is_read;
}

static bool resample(const char *name, tli_pcm *pcm) {
    if (pcm->rate == TL_SAMPLE_RATE || !pcm->samples.count) return true;
    SRC_DATA job = {.data_in = pcm->samples.items,
                    .input_frames = (long)pcm->samples.count / pcm->channels,
                    .src_ratio = (double)TL_SAMPLE_RATE / pcm->rate};
    if (!src_is_valid_ratio(job.src_ratio))
        return tl_fail(TL_ERROR_UNSUPPORTED, "'%s' has a rate of %d Hz; save it at 48000", name, pcm->rate);
    job.output_frames = lround((double)job.input_frames * job.src_ratio);
    size_t count = (size_t)job.output_frames * (size_t)pcm->channels;
    job.data_out = tl_alloc_zeroed(count + 1, sizeof(float));
    if (!job.data_out) return false;
    int fault = src_simple(&job, SRC_SINC_MEDIUM_QUALITY, pcm->channels);
    tl_free(pcm->samples.items);
    *pcm = (tli_pcm){{job.data_out, count, count}, pcm->channels, TL_SAMPLE_RATE};
    return !fault || tl_fail(TL_ERROR_FORMAT, "'%s' cannot be resampled: %s", name, src_strerror(fault));
}

bool tli_sound_decode(tl_upload *upload, tl_bytes contents, const char *name, tli_sound_clip *clip) {
    (void)upload;
    tli_pcm pcm = {.channels = 1};
    bool is_decoded = read_file(contents, name, &pcm) && resample(name, &pcm) &&
                      tli_sound_fill(clip, pcm.samples.items, (uint32_t)pcm.channels,
                                     pcm.samples.count / (size_t)pcm.channels);
    tli_array_free(&pcm.samples);
    return is_decoded;
}

void tli_sound_cancel(tli_sound_clip *clip) { (void)clip; }
