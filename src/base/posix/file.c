#include "base/file.h"

#include "base/map.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__APPLE__)
#define st_ctim st_ctimespec
#endif

static int cause_of(int result) { return result == 0 ? 0 : errno; }

int tli_file_inspect(const char *path, tli_file_info *info) {
    struct stat status;
    if (stat(path, &status) != 0) return errno;
    // The change time also moves when an older file is copied or renamed into place.
    const uint64_t facts[] = {(uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec,
                              (uint64_t)status.st_size, (uint64_t)status.st_ino};
    *info = (tli_file_info){.kind = TLI_FILE_SPECIAL,
                            .writable = access(path, W_OK) == 0,
                            .size = (uint64_t)status.st_size,
                            .stamp = tli_hash_bytes(facts, sizeof facts)};
    if (S_ISREG(status.st_mode)) info->kind = TLI_FILE_PLAIN;
    if (S_ISDIR(status.st_mode)) info->kind = TLI_FILE_FOLDER;
    return 0;
}

int tli_file_open(const char *path, tli_file_access access, FILE **file) {
    tli_reserve_standard_streams();
    *file = fopen(path, access == TLI_FILE_READ ? "rbe" : "wbe");
    return *file ? 0 : errno;
}

int tli_file_sync(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return errno;
    int cause = cause_of(fsync(file));
    close(file);
    return cause == EINVAL || cause == ENOTSUP ? 0 : cause; // not every file system can
}

int tli_file_move(const char *from, const char *to) { return cause_of(rename(from, to)); }

int tli_file_link(const char *from, const char *to) { return cause_of(link(from, to)); }

int tli_file_remove(const char *path) { return cause_of(unlink(path)); }

int tli_file_copy_permissions(const char *from, const char *to) {
    struct stat wanted, present;
    if (stat(from, &wanted) != 0 || stat(to, &present) != 0) return errno;
    // Only root can give a file away, and only a member can give it to a group. Failing that, our own group
    // gets what everyone had.
    mode_t mode = wanted.st_mode & 0777;
    if (chown(to, wanted.st_uid, wanted.st_gid) != 0 && chown(to, (uid_t)-1, wanted.st_gid) != 0 &&
        present.st_gid != wanted.st_gid)
        mode = (mode_t)((mode & 0707) | (mode & 07) << 3);
    return mode == (present.st_mode & 0777) ? 0 : cause_of(chmod(to, mode)); // FAT refuses any chmod
}

int tli_folder_make_unique(tli_path *path) {
    int cause = tli_path_format(path, "%sXXXXXX", path->text);
    if (cause) return cause;
    return mkdtemp(path->text) ? 0 : errno;
}

int tli_folder_list(const char *path, void (*visit)(const char *name, void *user), void *user) {
    DIR *folder = opendir(path);
    if (!folder) return errno;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) visit(entry->d_name, user);
    closedir(folder);
    return 0;
}

int tli_folder_make(const char *path) { return mkdir(path, 0777) == 0 || errno == EEXIST ? 0 : errno; }

int tli_folder_remove(const char *path) { return cause_of(rmdir(path)); }

// open gives the lowest free number.
void tli_reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) != -1) continue;
        int null = open("/dev/null", O_RDWR);
        if (null > STDERR_FILENO) close(null); // another thread came first
    }
}

bool tli_stderr_is_terminal(void) { return isatty(STDERR_FILENO); }
