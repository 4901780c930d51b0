#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

enum { MAX_LINKS = 40 };

_Static_assert(sizeof(tli_path) >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

size_t tli_path_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

static int resolve_folder(tli_path *path) {
    size_t length = tli_path_folder_length(path->text);
    tli_path folder, real;
    int cause = tli_path_format(&folder, "%.*s.", (int)length, path->text);
    if (cause) return cause;
    if (!realpath(folder.text, real.text)) return errno;
    bool root = strcmp(real.text, "/") == 0;
    return tli_path_format(path, "%s/%s", root ? "" : real.text, path->text + length);
}

// realpath alone would refuse a link to a file that is not there yet.
int tli_path_resolve(const char *path, tli_path *real) {
    int cause = tli_path_format(real, "%s", path);
    for (int links = 0; !cause; links++) {
        tli_path target;
        ssize_t length = readlink(real->text, target.text, sizeof target.text);
        if (length < 0) return errno == EINVAL || errno == ENOENT ? resolve_folder(real) : errno;
        if (links == MAX_LINKS) return ELOOP;
        size_t kept = target.text[0] == '/' ? 0 : tli_path_folder_length(real->text);
        cause = tli_path_format(real, "%.*s%.*s", (int)kept, real->text, (int)length, target.text);
    }
    return cause;
}

#if defined(__APPLE__)
int tli_path_of_program(tli_path *path) {
    tli_path link;
    if (_NSGetExecutablePath(link.text, &(uint32_t){sizeof link.text}) != 0) return ENAMETOOLONG;
    return realpath(link.text, path->text) ? 0 : errno;
}
#else
int tli_path_of_program(tli_path *path) { return realpath("/proc/self/exe", path->text) ? 0 : errno; }
#endif
