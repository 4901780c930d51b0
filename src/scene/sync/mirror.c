#include "scene/sync/mirror.h"

#include "base/invariant.h"

enum {
    // A write costs about as much as sending a stretch of this many pages,
    PAGES_IN_A_STRETCH = 64,
    // so past this many writes the rest go in whole stretches.
    EXACT_WRITES = 32,
    STRETCH = PAGES_IN_A_STRETCH * TLI_MIRROR_PAGE,
};

bool tli_mirror_cover(tli_mirror *mirror, size_t size) {
    TLI_ASSERT(size <= mirror->limit);
    return tli_array_extend(&mirror->is_page_dirty, (size + STRETCH - 1) / STRETCH * PAGES_IN_A_STRETCH);
}

typedef struct {
    tl_gpu *gpu;
    tl_buffer buffer;
    tl_bytes array;
    size_t from, to; // the run of pages in hand, in bytes
    int writes;
    uint64_t sent;
    bool failed;
} Upload;

static void send_run(Upload *upload) {
    size_t to = upload->to < upload->array.size ? upload->to : upload->array.size;
    if (upload->from >= to) return;
    tl_bytes run = {(const char *)upload->array.data + upload->from, to - upload->from};
    upload->failed |= !tl_buffer_write(upload->gpu, upload->buffer, upload->from, run);
    upload->sent += run.size;
    upload->writes++;
}

static void add_pages(Upload *upload, size_t first, size_t count) {
    if (first * TLI_MIRROR_PAGE != upload->to) {
        send_run(upload);
        upload->from = first * TLI_MIRROR_PAGE;
    }
    upload->to = (first + count) * TLI_MIRROR_PAGE;
}

// No other thread is at work now, so the flags are read as plain bytes.
static void add_dirty_pages(Upload *upload, const tli_mirror *mirror) {
    static const char CLEAN[PAGES_IN_A_STRETCH];
    const char *flags = (const char *)mirror->is_page_dirty.items;
    for (size_t first = 0; first < mirror->is_page_dirty.count; first += PAGES_IN_A_STRETCH) {
        if (memcmp(flags + first, CLEAN, sizeof CLEAN) == 0) continue;
        if (upload->writes >= EXACT_WRITES) add_pages(upload, first, PAGES_IN_A_STRETCH);
        else
            for (size_t page = first; page < first + PAGES_IN_A_STRETCH; page++)
                if (flags[page]) add_pages(upload, page, 1);
    }
}

static bool renew_buffer(tli_mirror *mirror, tl_gpu *gpu, size_t least) {
    size_t size = STRETCH;
    while (size < least) size = size > mirror->limit / 2 ? mirror->limit : 2 * size;
    tl_buffer larger =
        tl_buffer_new(gpu, &(tl_buffer_desc){.name = mirror->name, .usage = TL_BUFFER_STORAGE, .size = size});
    if (!larger.id) return false;
    if (mirror->buffer.id) tl_buffer_free(gpu, mirror->buffer);
    mirror->buffer = larger;
    return true;
}

bool tli_mirror_flush(tli_mirror *mirror, tl_gpu *gpu, tl_bytes array, uint64_t *sent) {
    bool is_outgrown = !mirror->buffer.id || tl_buffer_size(gpu, mirror->buffer) < array.size;
    if (!is_outgrown && !mirror->is_dirty) return true;
    if (is_outgrown && !renew_buffer(mirror, gpu, array.size)) return false;
    Upload upload = {
        .gpu = gpu, .buffer = mirror->buffer, .array = array, .to = is_outgrown ? array.size : 0};
    if (!is_outgrown) add_dirty_pages(&upload, mirror);
    send_run(&upload);
    if (mirror->is_page_dirty.count)
        memset((void *)mirror->is_page_dirty.items, 0, mirror->is_page_dirty.count);
    mirror->is_dirty = false;
    *sent += upload.sent;
    return !upload.failed;
}

void tli_mirror_release(tli_mirror *mirror, tl_gpu *gpu) {
    tli_array_free(&mirror->is_page_dirty);
    if (gpu && mirror->buffer.id) tl_buffer_free(gpu, mirror->buffer);
    mirror->buffer = (tl_buffer){0};
}
