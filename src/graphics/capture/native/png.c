#include "graphics/capture/native/png.h"

#include "base/thread.h"
#include "graphics/stb/stb.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/error.h>
#include <talus/memory.h>

enum { MAX_WRITERS = 8, MAX_DIGITS = 20 };

typedef struct {
    const tli_staging *staging;
    const tli_shot *shot;
    int cause;
} png_job;

static int write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) return errno;
    int cause = fwrite(bytes, 1, size, file) == size ? 0 : errno;
    return fclose(file) == 0 || cause ? cause : errno;
}

// stb hands over the whole file in one call.
static void write_copies(void *context, void *bytes, int size) {
    png_job *job = context;
    for (uint64_t i = 0; i < job->shot->count && !job->cause; i++) {
        tli_file_name path = tli_staging_file(job->staging, job->shot->first + i);
        job->cause = write_file(path.text, bytes, (size_t)size);
    }
}

int tli_png_stage(const tli_staging *staging, const tli_shot *shot, uint32_t width, uint32_t height) {
    png_job job = {.staging = staging, .shot = shot};
    if (!tli_stb_encode_png(write_copies, &job, (int)width, (int)height, shot->pixels)) return ENOMEM;
    return job.cause;
}

typedef struct {
    tli_sink sink;
    tli_sink_desc desc;
    const char *number, *after_number; // the pattern's %05d within the path
    int digits;
    tli_staging staging;
} png_sink;

// Finds the last %d or %05d of the file's name. Every other percent sign is just a character.
static bool find_number(png_sink *png) {
    const char *slash = strrchr(png->desc.path, '/');
    for (const char *at = slash ? slash : png->desc.path; (at = strchr(at, '%')); at++) {
        const char *end = at + 1 + strspn(at + 1, "0123456789");
        long digits = strtol(at + 1, NULL, 10);
        if (*end != 'd' || digits > MAX_DIGITS) continue;
        png->number = at;
        png->after_number = end + 1;
        png->digits = (int)digits;
    }
    return png->number ||
           tl_fail(TL_ERROR_USAGE,
                   "cannot record '%s': its name has no place for the frame's number; use a pattern such as "
                   "frame%%05d.png, or --screenshot for one picture",
                   png->desc.path);
}

static tli_file_name frame_path(const png_sink *png, uint64_t frame) {
    tli_file_name path;
    (void)snprintf(path.text, sizeof path.text, "%.*s%0*" PRIu64 "%s", (int)(png->number - png->desc.path),
                   png->desc.path, png->digits, frame, png->after_number);
    return path;
}

static int write_pngs(tli_sink *sink, const tli_shot *shot) {
    const png_sink *png = (png_sink *)sink;
    return tli_png_stage(&png->staging, shot, png->desc.width, png->desc.height);
}

static bool check_pngs(tli_sink *sink, int cause) {
    return !cause || tli_fail_to_write(((png_sink *)sink)->desc.path, cause);
}

static tli_sink_state finish_pngs(tli_sink *sink, uint64_t first, uint64_t end) {
    const png_sink *png = (png_sink *)sink;
    for (uint64_t frame = first; frame < end; frame++) {
        tli_file_name path = frame_path(png, frame);
        if (!tli_staging_commit(&png->staging, frame, path.text)) return TLI_SINK_FAILED;
    }
    return TLI_SINK_DONE;
}

static void drop_pngs(tli_sink *sink) {
    tli_staging_close(&((png_sink *)sink)->staging);
    tl_free(sink);
}

tli_sink *tli_png_sink_new(const tli_sink_desc *desc) {
    if (desc->encoder) {
        tl_fail(TL_ERROR_USAGE, "cannot record '%s' with --encoder, which is for .mp4 and .webm", desc->path);
        return NULL;
    }
    png_sink *png = tl_alloc(sizeof *png);
    if (!png) return NULL;
    int cores = tli_core_count();
    *png = (png_sink){.desc = *desc,
                      .sink = {.format = TLI_GRAB_STRAIGHT,
                               .writers = cores > MAX_WRITERS ? MAX_WRITERS : (size_t)cores,
                               .write = write_pngs,
                               .check = check_pngs,
                               .finish = finish_pngs,
                               .drop = drop_pngs}};
    if (find_number(png)) {
        tli_file_name first = frame_path(png, desc->first);
        if (tli_staging_open(&png->staging, first.text)) return &png->sink;
    }
    drop_pngs(&png->sink);
    return NULL;
}
