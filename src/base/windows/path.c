#include "base/windows/win32.h"

#include <errno.h>
#include <string.h>

size_t tli_path_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !strchr("/\\:", path[length - 1])) length--;
    return length;
}

// Takes what a call has written that returns a length.
static int narrow_result(DWORD length, const tli_wide_path *wide, tli_path *path) {
    if (!length) return tli_last_cause();
    return length < TLI_WIDE_PATH_LENGTH ? tli_narrow_path(wide->text, path) : ENAMETOOLONG;
}

// A link to a file that is not there yet gives ENOENT.
int tli_path_resolve(const char *path, tli_path *real) {
    tli_wide_path wide;
    int cause = tli_widen_path(path, &wide);
    if (cause) return cause;
    DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return tli_narrow_path(wide.text, real);

    HANDLE file;
    cause = tli_open_handle(path, 0, &file);
    if (cause) return cause;
    cause = narrow_result(GetFinalPathNameByHandleW(file, wide.text, TLI_WIDE_PATH_LENGTH, 0), &wide, real);
    CloseHandle(file);
    return cause;
}

int tli_path_of_program(tli_path *path) {
    tli_wide_path wide;
    return narrow_result(GetModuleFileNameW(NULL, wide.text, TLI_WIDE_PATH_LENGTH), &wide, path);
}
