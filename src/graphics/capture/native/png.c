#include "graphics/capture/native/png.h"

#include "base/thread.h"
#include "graphics/stb/stb.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/error.h>
#include <talus/log.h>
#include <talus/memory.h>

enum { MAX_WRITERS = 8, MAX_DIGITS = 20 };

typedef struct {
    const tli_staging *staging;
    const tli_shot *shot;
    int cause;
} png_job;

// stb hands over the whole file in one call.
static void write_copies(void *context, void *bytes, int size) {
    png_job *job = context;
    for (uint64_t i = 0; i < job->shot->count && !job->cause; i++) {
        tli_path path = tli_staging_file(job->staging, job->shot->first + i);
        job->cause = tli_file_write(path.text, bytes, (size_t)size);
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
} png_sink;

// Finds the last %d or %05d of the file's name. Every other percent sign is just a character.
static bool find_number(png_sink *png) {
    const char *name = png->desc.path + tli_path_folder_length(png->desc.path);
    for (const char *at = name; (at = strchr(at, '%')); at++) {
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

static tli_path frame_path(const png_sink *png, uint64_t frame) {
    tli_path path;
    (void)snprintf(path.text, sizeof path.text, "%.*s%0*" PRIu64 "%s", (int)(png->number - png->desc.path),
                   png->desc.path, png->digits, frame, png->after_number);
    return path;
}

static int write_pngs(tli_sink *sink, const tli_shot *shot) {
    const png_sink *png = (png_sink *)sink;
    return tli_png_stage(&png->sink.staging, shot, png->desc.width, png->desc.height);
}

static bool check_pngs(tli_sink *sink, int cause) {
    return !cause || tli_fail_to_write(((png_sink *)sink)->desc.path, cause);
}

// Files that fit the pattern, with numbers from `end` on.
typedef struct {
    const png_sink *png;
    uint64_t end, count, lowest;
} leftovers;

static void count_leftover(const char *name, void *user) {
    leftovers *found = user;
    const png_sink *png = found->png;
    size_t folder = tli_path_folder_length(png->desc.path),
           stem = (size_t)(png->number - png->desc.path) - folder;
    size_t length = strlen(name), around = stem + strlen(png->after_number);
    if (length <= around || length - around > MAX_DIGITS) return;
    char digits[MAX_DIGITS + 1] = "";
    memcpy(digits, name + stem, length - around);
    uint64_t frame = strtoull(digits, NULL, 10);
    tli_path path = frame_path(png, frame);
    if (frame < found->end || strcmp(path.text + folder, name) != 0) return;
    if (!found->count++ || frame < found->lowest) found->lowest = frame;
}

// They stay, since they may be another part's.
static void warn_of_leftovers(const png_sink *png, uint64_t end) {
    leftovers found = {.png = png, .end = end};
    tli_folder_list(png->sink.staging.home.text, count_leftover, &found);
    if (!found.count) return;
    tli_path lowest = frame_path(png, found.lowest);
    tl_log(TL_LOG_WARNING,
           "this run did not write '%s' and what follows it, %" PRIu64
           " in all; unless another part did, remove "
           "them before you use the sequence",
           lowest.text, found.count);
}

static tli_sink_state finish_pngs(tli_sink *sink, uint64_t first, uint64_t end) {
    const png_sink *png = (png_sink *)sink;
    for (uint64_t frame = first; frame < end; frame++) {
        tli_path path = frame_path(png, frame);
        if (!tli_staging_put(&sink->staging, frame, path.text)) return TLI_SINK_FAILED;
    }
    warn_of_leftovers(png, end);
    return TLI_SINK_DONE;
}

static void drop_pngs(tli_sink *sink) {
    tli_staging_close(&sink->staging);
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
    bool fits =
        strlen(desc->path) + MAX_DIGITS < sizeof(tli_path) || tli_fail_to_write(desc->path, ENAMETOOLONG);
    if (fits && find_number(png)) {
        tli_path first = frame_path(png, desc->first);
        if (tli_staging_open(&png->sink.staging, first.text)) return &png->sink;
    }
    drop_pngs(&png->sink);
    return NULL;
}
