// Where the running program is, which each system tells in its own way.
#include "assets/load.h"

#include <talus/error.h>

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__APPLE__)
#include <mach-o/dyld.h>

static bool find_program(char path[PATH_MAX]) {
    char link[PATH_MAX];
    return _NSGetExecutablePath(link, &(uint32_t){sizeof link}) == 0 && realpath(link, path);
}
#else
static bool find_program(char path[PATH_MAX]) { return realpath("/proc/self/exe", path); }
#endif

bool tli_program_folder(char *folder, size_t size) {
    char path[PATH_MAX];
    if (!find_program(path))
        return tl_fail(TL_ERROR_IO, "cannot tell where the program is: %s", strerror(errno));
    strrchr(path, '/')[1] = '\0';
    return (size_t)snprintf(folder, size, "%s", path) < size ||
           tl_fail(TL_ERROR_LIMIT, "the path of the program's folder is too long; move it");
}
