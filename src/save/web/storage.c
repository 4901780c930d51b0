// A page has no files, so a path is the key of an entry in localStorage.
#include "save/storage.h"

#include <talus/error.h>
#include <talus/memory.h>
#include <talus/save.h>

enum { NO_ENTRY = -1, REFUSED = -2 };

// False if the browser refuses.
bool tli_js_storage_write(const char *path, const char *text, size_t size);
// The entry's size in bytes, or one of the above. It is copied, with a closing zero, if that fits.
int tli_js_storage_read(const char *path, char *text, size_t capacity);

bool tli_storage_write(const char *path, const char *text, size_t size) {
    return tli_js_storage_write(path, text, size) ||
           tl_fail(TL_ERROR_IO,
                   "cannot write '%s': the browser's storage is switched off, or has no room for %zu bytes",
                   path, size);
}

char *tli_storage_read(const char *path, size_t *size) {
    int length = tli_js_storage_read(path, NULL, 0);
    if (length == NO_ENTRY)
        tl_fail(TL_ERROR_NOT_FOUND, "cannot read '%s': this browser has no such save", path);
    if (length == REFUSED)
        tl_fail(TL_ERROR_IO, "cannot read '%s': the browser's storage is switched off", path);
    if (length < 0) return NULL;
    *size = (size_t)length;
    char *text = tl_alloc_zeroed(*size + 1, 1);
    if (text) tli_js_storage_read(path, text, *size + 1);
    return text;
}

bool tl_save_exists(const char *path) { return path && tli_js_storage_read(path, NULL, 0) >= 0; }
