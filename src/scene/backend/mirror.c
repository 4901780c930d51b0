#include "scene/backend/mirror.h"

#include <string.h>

#include <talus/error.h>

enum {
    LEAST_CAPACITY = 64 * TLI_MIRROR_PAGE,
    // A write costs about as much as sending 16 KiB, so past this many the rest go in whole words of pages.
    EXACT_WRITES = 32,
};

static bool reserve(tli_mirror *mirror, size_t size) {
    if (size > mirror->limit)
        return tl_fail(TL_ERROR_LIMIT, "the scene's %s would take %zu MiB, and this GPU binds %zu; draw less",
                       mirror->name, (size >> 20) + 1, mirror->limit >> 20);
    size_t capacity = mirror->capacity ? mirror->capacity : LEAST_CAPACITY;
    while (capacity < size) capacity = capacity > mirror->limit / 2 ? mirror->limit : 2 * capacity;
    size_t words = (capacity + LEAST_CAPACITY - 1) / LEAST_CAPACITY;
    unsigned char *bytes =
        tli_array_reserve(&mirror->dirty, words) ? tl_realloc(mirror->bytes, capacity) : NULL;
    if (!bytes) return false;
    while (mirror->dirty.count < words) mirror->dirty.items[mirror->dirty.count++] = 0;
    mirror->bytes = bytes;
    mirror->capacity = capacity;
    return true;
}

bool tli_mirror_grow(tli_mirror *mirror, size_t size) {
    if (size <= mirror->size) return true;
    if (size > mirror->capacity && !reserve(mirror, size)) return false;
    memset(mirror->bytes + mirror->size, 0, size - mirror->size);
    mirror->size = size;
    return true;
}

typedef struct {
    tli_mirror *mirror;
    tl_gpu *gpu;
    size_t from, to; // the run of pages in hand, in bytes
    int writes;
    uint64_t sent;
    bool failed;
} Upload;

static void send_run(Upload *upload) {
    const tli_mirror *mirror = upload->mirror;
    size_t to = upload->to < mirror->size ? upload->to : mirror->size;
    if (upload->from >= to) return;
    tl_bytes run = {mirror->bytes + upload->from, to - upload->from};
    upload->failed |= !tl_buffer_write(upload->gpu, mirror->buffer, upload->from, run);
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

static void add_dirty_pages(Upload *upload) {
    const tli_mirror *mirror = upload->mirror;
    for (size_t word = 0; word < mirror->dirty.count; word++) {
        uint64_t bits = mirror->dirty.items[word];
        if (bits && upload->writes >= EXACT_WRITES) add_pages(upload, word * 64, 64);
        else
            for (size_t page = word * 64; bits; bits >>= 1, page++)
                if (bits & 1) add_pages(upload, page, 1);
    }
}

bool tli_mirror_flush(tli_mirror *mirror, tl_gpu *gpu, uint64_t *sent) {
    if (!mirror->bytes && !reserve(mirror, 1)) return false;
    Upload upload = {.mirror = mirror, .gpu = gpu};
    if (tl_buffer_size(gpu, mirror->buffer) < mirror->capacity) {
        tl_buffer larger = tl_buffer_new(
            gpu,
            &(tl_buffer_desc){.name = mirror->name, .usage = TL_BUFFER_STORAGE, .size = mirror->capacity});
        if (!larger.id) return false;
        if (mirror->buffer.id) tl_buffer_free(gpu, mirror->buffer);
        mirror->buffer = larger;
        upload.to = mirror->size;
    } else if (mirror->any_dirty) {
        add_dirty_pages(&upload);
    } else {
        return true;
    }
    send_run(&upload);
    memset(mirror->dirty.items, 0, mirror->dirty.count * sizeof *mirror->dirty.items);
    mirror->any_dirty = false;
    *sent += upload.sent;
    return !upload.failed;
}

void tli_mirror_release(tli_mirror *mirror) {
    tl_free(mirror->bytes);
    tli_array_free(&mirror->dirty);
}
