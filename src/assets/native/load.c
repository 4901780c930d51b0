// Files on a disk are read at once, so a load is never pending.
#include "assets/load.h"

#include "base/map.h"

#include <talus/memory.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct tli_load {
    char *bytes;
    size_t size;
    char why[120]; // empty on success
};

static void refuse(tli_load *load, const char *why) { snprintf(load->why, sizeof load->why, "%s", why); }

// False only for want of memory.
static bool read_file(tli_load *load, int file, size_t max_size) {
    struct stat status;
    if (fstat(file, &status) != 0) refuse(load, strerror(errno));
    else if (!S_ISREG(status.st_mode))
        refuse(load, S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a plain file");
    else if ((uintmax_t)status.st_size > max_size)
        snprintf(load->why, sizeof load->why, "it has %jd bytes, and the limit is %zu",
                 (intmax_t)status.st_size, max_size);
    if (*load->why) return true;

    size_t size = (size_t)status.st_size;
    load->bytes = tl_alloc(size + 1);
    if (!load->bytes) return false;
    while (load->size < size && !*load->why) {
        ssize_t count = read(file, load->bytes + load->size, size - load->size);
        if (count == 0) break;
        if (count > 0) load->size += (size_t)count;
        else if (errno != EINTR) refuse(load, strerror(errno));
    }
    load->bytes[load->size] = '\0';
    return true;
}

tli_load *tli_load_start(const char *path, size_t max_size) {
    tli_load *load = tl_alloc_zeroed(1, sizeof *load);
    if (!load) return NULL;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a pipe must not block
    if (file < 0) {
        refuse(load, strerror(errno));
        return load;
    }
    bool had_memory = read_file(load, file, max_size);
    close(file);
    if (had_memory) return load;
    tl_free(load);
    return NULL;
}

tli_load_state tli_load_poll(tli_load *load, tl_bytes *contents, const char **why) {
    if (*load->why) {
        *why = load->why;
        return TLI_LOAD_FAILED;
    }
    *contents = (tl_bytes){load->bytes, load->size};
    return TLI_LOAD_DONE;
}

void tli_load_free(tli_load *load) {
    if (load) tl_free(load->bytes);
    tl_free(load);
}

#if defined(__APPLE__)
#define st_ctim st_ctimespec
#endif

// The change time also moves when an older file is copied or renamed into place.
uint64_t tli_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    const uint64_t facts[] = {(uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec,
                              (uint64_t)status.st_size, (uint64_t)status.st_ino};
    return tli_hash_bytes(facts, sizeof facts);
}
