// Files on a disk are read at once, so a load is never pending.
#include "assets/load.h"

#include "base/file.h"

#include <talus/error.h>
#include <talus/memory.h>

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct tli_load {
    char *bytes;
    size_t size;
    char why[120]; // empty on success
};

static void refuse(tli_load *load, const char *why) { snprintf(load->why, sizeof load->why, "%s", why); }

// False only for want of memory.
static bool read_file(tli_load *load, const char *path, size_t size) {
    load->bytes = tl_alloc(size + 1);
    if (!load->bytes) return false;
    FILE *file;
    int cause = tli_file_open(path, TLI_FILE_READ, &file);
    if (!cause) {
        load->size = fread(load->bytes, 1, size, file);
        if (ferror(file)) cause = errno;
        (void)fclose(file);
    }
    if (cause) refuse(load, strerror(cause));
    load->bytes[load->size] = '\0';
    return true;
}

tli_load *tli_load_start(const char *path, size_t max_size) {
    tli_load *load = tl_alloc_zeroed(1, sizeof *load);
    if (!load) return NULL;
    tli_file_info info;
    int cause = tli_file_inspect(path, &info);
    if (cause) refuse(load, strerror(cause));
    else if (info.kind == TLI_FILE_FOLDER) refuse(load, "it is a folder");
    else if (info.kind != TLI_FILE_PLAIN) refuse(load, "it is not a plain file"); // a pipe would block
    else if (info.size > max_size)
        snprintf(load->why, sizeof load->why, "it has %" PRIu64 " bytes, and the limit is %zu", info.size,
                 max_size);
    if (*load->why || read_file(load, path, (size_t)info.size)) return load;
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

uint64_t tli_file_stamp(const char *path) {
    tli_file_info info;
    return tli_file_inspect(path, &info) ? 0 : info.stamp;
}

const char *tli_hosted_program;

bool tli_program_folder(char *folder, size_t size) {
    tli_path program;
    int cause = tli_hosted_program ? tli_path_format(&program, "%s", tli_hosted_program)
                                   : tli_path_of_program(&program);
    if (cause) return tl_fail(TL_ERROR_IO, "cannot tell where the program is: %s", strerror(cause));
    int length = (int)tli_path_folder_length(program.text);
    return (size_t)snprintf(folder, size, "%.*s", length, program.text) < size ||
           tl_fail(TL_ERROR_LIMIT, "the path of the program's folder is too long; move it");
}
