// Sounds as assets.
#include "sound/clip.h"

#include <math.h>
#include <talus/error.h>
#include <talus/memory.h>
#include <talus/vector.h>

enum { MAX_FILE_SIZE = 1 << 30 };

bool tli_sound_check_size(const char *name, int channels, double seconds) {
    if (channels > 2)
        return tl_fail(TL_ERROR_UNSUPPORTED, "'%s' has %d channels; mix it down to mono or stereo", name,
                       channels);
    return seconds <= (double)TLI_LONGEST_SOUND ||
           tl_fail(TL_ERROR_LIMIT, "'%s' lasts %.0f s, and the most is %d; split it", name, seconds,
                   TLI_LONGEST_SOUND);
}

bool tli_sound_fill(tli_sound_clip *clip, const float *samples, uint32_t channels, size_t length) {
    int16_t *kept = tl_alloc_zeroed(length * channels + 1, sizeof *kept);
    if (!kept) return false;
    for (size_t i = 0; i < length * channels; i++)
        if (!isnan(samples[i]))
            kept[i] = (int16_t)lrintf(fminf(fmaxf(samples[i] * 32768, INT16_MIN), INT16_MAX));
    *clip = (tli_sound_clip){{(double)length / TL_SAMPLE_RATE, channels}, kept, (int64_t)length};
    return true;
}

static bool keep(tl_keeper *keeper, void *source) {
    tl_sound_desc *desc = source;
    size_t stride = desc->samples.stride;
    if (!!desc->path + !!desc->data.data + !!desc->samples.data != 1)
        return tl_fail(TL_ERROR_ARGUMENT, "give one of path, data and samples");
    if (desc->samples.data && stride != sizeof(float) && stride != sizeof(tl_vec2))
        return tl_fail(TL_ERROR_ARGUMENT,
                       "samples must be a slice of float or tl_vec2; make it with TL_SLICE");
    if (desc->data.size > MAX_FILE_SIZE)
        return tl_fail(TL_ERROR_LIMIT, "data has %zu bytes; the most is 1 GiB", desc->data.size);
    if (!tli_sound_check_size("samples", 1, (double)desc->samples.count / TL_SAMPLE_RATE)) return false;
    desc->path = tl_keep_text(keeper, desc->path);
    desc->data.data = tl_keep_data(keeper, desc->data.data, desc->data.size);
    desc->samples = tl_keep_slice(keeper, desc->samples);
    return true;
}

static bool upload(tl_upload *upload, const void *source, void *value) {
    const tl_sound_desc *desc = source;
    if (desc->samples.data)
        return tli_sound_fill(value, desc->samples.data, (uint32_t)(desc->samples.stride / sizeof(float)),
                              desc->samples.count);
    tl_bytes file = desc->data;
    const char *name = desc->path ? desc->path : "the data";
    if (desc->path && !tl_upload_file(upload, desc->path, MAX_FILE_SIZE, &file)) return false;
    const char *flaw = tli_sound_flaw(file);
    if (flaw) return tl_fail(TL_ERROR_FORMAT, "'%s' %s", name, flaw);
    return tli_sound_decode(upload, file, name, value);
}

static void drop(tl_world *world, void *value) {
    (void)world;
    tli_sound_cancel(value);
    tl_free(((tli_sound_clip *)value)->samples);
}

tl_sound tl_sound_add(tl_assets *assets, const char *name, const tl_sound_desc *desc) {
    static const tl_asset_type TYPE = {"tl_sound", sizeof(tl_sound_desc), sizeof(tli_sound_clip), keep,
                                       upload,     .drop = drop};
    return (tl_sound){tl_asset_add_raw(assets, &TYPE, name, desc)};
}
