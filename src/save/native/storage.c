#include "save/storage.h"

#include "base/staging.h"

#include <talus/error.h>
#include <talus/save.h>

#include <errno.h>

bool tli_storage_write(const char *path, const char *text, size_t size) {
    tli_staging staging = {0};
    bool written = false;
    if (tli_staging_open(&staging, path)) {
        tli_path staged = tli_staging_file(&staging, 0);
        int cause = tli_file_write(staged.text, text, size);
        written = cause ? tli_fail_to_write(path, cause) : tli_staging_put(&staging, 0, path);
    }
    tli_staging_close(&staging);
    return written;
}

static bool fail_to_read(const char *path, int cause) {
    return tl_fail(cause == ENOENT ? TL_ERROR_NOT_FOUND : TL_ERROR_IO, "cannot read '%s': %s", path,
                   strerror(cause));
}

static bool measure(const char *path, size_t *size) {
    tli_file_info info;
    int cause = tli_file_inspect(path, &info);
    if (cause) return fail_to_read(path, cause);
    if (info.kind != TLI_FILE_PLAIN)
        return tl_fail(TL_ERROR_IO, "cannot read '%s': it is not a plain file", path);
    if (info.size > TL_MAX_SAVE_SIZE)
        return tl_fail(TL_ERROR_LIMIT, "cannot read '%s': a save has at most %d bytes", path,
                       TL_MAX_SAVE_SIZE);
    *size = (size_t)info.size;
    return true;
}

char *tli_storage_read(const char *path, size_t *size) {
    char *text = measure(path, size) ? tl_alloc(*size) : NULL;
    if (!text) return NULL;
    FILE *file;
    int cause = tli_file_open(path, TLI_FILE_READ, &file);
    if (!cause) {
        *size = fread(text, 1, *size, file);
        if (ferror(file)) cause = errno;
        (void)fclose(file);
    }
    if (!cause) return text;
    fail_to_read(path, cause);
    tl_free(text);
    return NULL;
}

bool tl_save_exists(const char *path) {
    tli_file_info info;
    return path && tli_file_inspect(path, &info) == 0 && info.kind == TLI_FILE_PLAIN;
}
