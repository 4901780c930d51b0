#include "graphics/capture/native/staging.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <talus/error.h>
#include <unistd.h>

enum { ROOM_FOR_STAGED_NAME = 64 };

bool tli_fail_to_write(const char *path, int cause) {
    const char *mend = "choose another path";
    if (cause == ENOENT) mend = "create its folder first";
    if (cause == ENOSPC || cause == EDQUOT) mend = "free some space";
    return tl_fail(TL_ERROR_IO, "cannot write '%s': %s; %s", path, strerror(cause), mend);
}

bool tli_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

// Follows links, so that renaming replaces the file that a link names and not the link.
static int resolve(const char *destination, tli_file_name *real) {
    if (!realpath(destination, real->text)) {
        if (errno != ENOENT) return errno;
        (void)snprintf(real->text, sizeof real->text, "%s", destination);
        return 0;
    }
    struct stat status;
    if (stat(real->text, &status) != 0 || access(real->text, W_OK) != 0) return errno;
    if (S_ISREG(status.st_mode)) return 0;
    return S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
}

bool tli_staging_open(tli_staging *staging, const char *destination) {
    tli_file_name folder;
    int cause = resolve(destination, &folder);
    if (cause) return tli_fail_to_write(destination, cause);
    if (strlen(folder.text) > PATH_MAX - ROOM_FOR_STAGED_NAME)
        return tli_fail_to_write(destination, ENAMETOOLONG);
    char *slash = strrchr(folder.text, '/');
    static const char name[] = ".talus-XXXXXX";
    memcpy(slash ? slash + 1 : folder.text, name, sizeof name);
    if (!mkdtemp(folder.text)) return tli_fail_to_write(destination, errno);
    staging->folder = folder;
    return true;
}

void tli_staging_close(tli_staging *staging) {
    DIR *folder = staging->folder.text[0] ? opendir(staging->folder.text) : NULL;
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));) unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(staging->folder.text);
    staging->folder.text[0] = '\0';
}

tli_file_name tli_staging_file(const tli_staging *staging, uint64_t number) {
    tli_file_name path = staging->folder;
    size_t length = strlen(path.text);
    (void)snprintf(path.text + length, sizeof path.text - length, "/%" PRIu64, number);
    return path;
}

bool tli_staging_commit(const tli_staging *staging, uint64_t number, const char *destination) {
    tli_file_name real, staged = tli_staging_file(staging, number);
    int cause = resolve(destination, &real);
    if (!cause && rename(staged.text, real.text) != 0) cause = errno;
    return !cause || tli_fail_to_write(destination, cause);
}
