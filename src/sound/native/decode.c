// libsndfile reads a file, and libsamplerate brings it to our rate.
#include "base/array.h"
#include "sound/clip.h"

#include <math.h>
#include <samplerate.h>
#include <sndfile.h>
#include <stdio.h>
#include <talus/error.h>

enum { CHUNK = 1 << 16 };

typedef TLI_ARRAY(float) Samples;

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

// An MP3 file's length may be a guess, and a streamed file has none.
static bool states_its_length(const SF_INFO *info) {
    return info->frames != SF_COUNT_MAX && (info->format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG;
}

static bool read_all(SNDFILE *file, const SF_INFO *info, const char *name, Samples *samples) {
    size_t channels = (size_t)info->channels;
    if (!tli_sound_check_size(name, info->channels,
                              states_its_length(info) ? (double)info->frames / info->samplerate : 0))
        return false;
    sf_count_t length = 0;
    for (sf_count_t got = CHUNK; got == CHUNK; length += got) {
        if (!tli_sound_check_size(name, info->channels, (double)length / info->samplerate) ||
            !tli_array_reserve(samples, samples->count + CHUNK * channels))
            return false;
        got = sf_readf_float(file, samples->items + samples->count, CHUNK);
        samples->count += (size_t)got * channels;
    }
    if (sf_error(file))
        return tl_fail(TL_ERROR_FORMAT, "'%s' is damaged or cut short: %s", name, sf_strerror(file));
    return !states_its_length(info) || length >= info->frames ||
           tl_fail(TL_ERROR_FORMAT, "'%s' is damaged or cut short: it has %.2f s of its %.2f s", name,
                   (double)length / info->samplerate, (double)info->frames / info->samplerate);
}

static bool resample(const SF_INFO *info, const char *name, Samples *samples) {
    if (info->samplerate == TL_SAMPLE_RATE || !samples->count) return true;
    SRC_DATA job = {.data_in = samples->items,
                    .input_frames = (long)samples->count / info->channels,
                    .src_ratio = (double)TL_SAMPLE_RATE / info->samplerate};
    if (!src_is_valid_ratio(job.src_ratio))
        return tl_fail(TL_ERROR_UNSUPPORTED, "'%s' has a rate of %d Hz; save it at 48000", name,
                       info->samplerate);
    job.output_frames = lround((double)job.input_frames * job.src_ratio);
    size_t count = (size_t)job.output_frames * (size_t)info->channels;
    job.data_out = tl_alloc_zeroed(count + 1, sizeof(float));
    if (!job.data_out) return false;
    int fault = src_simple(&job, SRC_SINC_MEDIUM_QUALITY, info->channels);
    tl_free(samples->items);
    *samples = (Samples){job.data_out, count, count};
    return !fault || tl_fail(TL_ERROR_FORMAT, "'%s' cannot be resampled: %s", name, src_strerror(fault));
}

bool tli_sound_decode(tl_upload *upload, tl_bytes contents, const char *name, tli_sound_clip *clip) {
    (void)upload;
    SF_INFO info = {0};
    Reader reader = {.file = contents};
    SNDFILE *file =
        sf_open_virtual(&(SF_VIRTUAL_IO){length_of, seek, read_bytes, NULL, tell}, SFM_READ, &info, &reader);
    if (!file)
        return tl_fail(TL_ERROR_FORMAT, "'%s' is no WAV, Ogg, FLAC or MP3 file that can be read: %s", name,
                       sf_strerror(NULL));
    Samples samples = {0};
    bool is_decoded =
        read_all(file, &info, name, &samples) && resample(&info, name, &samples) &&
        tli_sound_fill(clip, samples.items, (uint32_t)info.channels, samples.count / (size_t)info.channels);
    tli_array_free(&samples);
    sf_close(file);
    return is_decoded;
}

void tli_sound_cancel(tli_sound_clip *clip) { (void)clip; }
