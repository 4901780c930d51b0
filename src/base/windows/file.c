#include "base/windows/win32.h"

#include "base/map.h"

#include <talus/memory.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

enum { NAME_ATTEMPTS = 100 };

static uint64_t join_halves(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

static int inspect_on_disk(HANDLE file, tli_file_info *info) {
    BY_HANDLE_FILE_INFORMATION status;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &status) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return tli_last_cause();
    uint64_t size = join_halves(status.nFileSizeHigh, status.nFileSizeLow);
    const uint64_t facts[] = {(uint64_t)times.ChangeTime.QuadPart, (uint64_t)times.LastWriteTime.QuadPart,
                              size, join_halves(status.nFileIndexHigh, status.nFileIndexLow)};
    *info = (tli_file_info){.kind = status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? TLI_FILE_FOLDER
                                                                                       : TLI_FILE_PLAIN,
                            .writable = !(status.dwFileAttributes & FILE_ATTRIBUTE_READONLY),
                            .size = size,
                            .stamp = tli_hash_bytes(facts, sizeof facts)};
    return 0;
}

int tli_file_inspect(const char *path, tli_file_info *info) {
    HANDLE file;
    int cause = tli_open_handle(path, FILE_READ_ATTRIBUTES, &file);
    if (cause) return cause;
    *info = (tli_file_info){.kind = TLI_FILE_SPECIAL};
    if (GetFileType(file) == FILE_TYPE_DISK) cause = inspect_on_disk(file, info);
    CloseHandle(file);
    return cause;
}

int tli_file_open(const char *path, tli_file_access access, FILE **file) {
    *file = NULL;
    tli_wide_path wide;
    int cause = tli_widen_path(path, &wide);
    if (cause) return cause;
    tli_reserve_standard_streams();
    *file = _wfopen(wide.text, access == TLI_FILE_READ ? L"rbN" : L"wbN");
    return *file ? 0 : errno;
}

int tli_file_sync(const char *path) {
    HANDLE file;
    int cause = tli_open_handle(path, GENERIC_WRITE, &file);
    if (cause) return cause;
    cause = tli_cause_of(FlushFileBuffers(file));
    CloseHandle(file);
    return cause;
}

int tli_file_move(const char *from, const char *to) {
    tli_wide_path wide_from, wide_to;
    int cause = tli_widen_path(from, &wide_from);
    if (!cause) cause = tli_widen_path(to, &wide_to);
    return cause ? cause : tli_cause_of(MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING));
}

int tli_file_link(const char *from, const char *to) {
    tli_wide_path wide_from, wide_to;
    int cause = tli_widen_path(from, &wide_from);
    if (!cause) cause = tli_widen_path(to, &wide_to);
    return cause ? cause : tli_cause_of(CreateHardLinkW(wide_to.text, wide_from.text, NULL));
}

int tli_file_remove(const char *path) {
    tli_wide_path wide;
    int cause = tli_widen_path(path, &wide);
    return cause ? cause : tli_cause_of(DeleteFileW(wide.text));
}

int tli_file_copy_permissions(const char *from, const char *to) {
    tli_wide_path wide_from, wide_to;
    int cause = tli_widen_path(from, &wide_from);
    if (!cause) cause = tli_widen_path(to, &wide_to);
    if (cause) return cause;

    DWORD size = 0;
    GetFileSecurityW(wide_from.text, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    if (!size) return 0; // the file system keeps none
    void *rights = tl_alloc(size);
    if (!rights) return ENOMEM;
    cause = tli_cause_of(GetFileSecurityW(wide_from.text, DACL_SECURITY_INFORMATION, rights, size, &size) &&
                         SetFileSecurityW(wide_to.text, DACL_SECURITY_INFORMATION, rights));
    tl_free(rights);
    return cause;
}

int tli_folder_make_unique(tli_path *path) {
    int length = (int)strlen(path->text), cause = EEXIST;
    for (int attempt = 0; attempt < NAME_ATTEMPTS && cause == EEXIST; attempt++) {
        LARGE_INTEGER now;
        QueryPerformanceCounter(&now);
        uint64_t noise =
            tli_hash_mix((uint64_t)now.QuadPart + join_halves(GetCurrentThreadId(), (DWORD)attempt));
        tli_wide_path wide;
        cause = tli_path_format(path, "%.*s%06x", length, path->text, (unsigned)(noise & 0xFFFFFF));
        if (!cause) cause = tli_widen_path(path->text, &wide);
        if (!cause) cause = tli_cause_of(CreateDirectoryW(wide.text, NULL));
    }
    return cause;
}

int tli_folder_list(const char *path, void (*visit)(const char *name, void *user), void *user) {
    tli_path pattern;
    tli_wide_path wide;
    int cause = tli_path_format(&pattern, "%s/*", path);
    if (!cause) cause = tli_widen_path(pattern.text, &wide);
    if (cause) return cause;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide.text, &entry);
    if (search == INVALID_HANDLE_VALUE) return tli_last_cause();
    do {
        tli_path name;
        cause = tli_narrow_path(entry.cFileName, &name);
        if (!cause && strcmp(name.text, ".") != 0 && strcmp(name.text, "..") != 0) visit(name.text, user);
    } while (!cause && FindNextFileW(search, &entry));
    FindClose(search);
    return cause;
}

int tli_folder_make(const char *path) {
    tli_wide_path wide;
    int cause = tli_widen_path(path, &wide);
    if (!cause) cause = tli_cause_of(CreateDirectoryW(wide.text, NULL));
    return cause == EEXIST ? 0 : cause;
}

int tli_folder_remove(const char *path) {
    tli_wide_path wide;
    int cause = tli_widen_path(path, &wide);
    return cause ? cause : tli_cause_of(RemoveDirectoryW(wide.text));
}

// _open gives the lowest free number.
void tli_reserve_standard_streams(void) {
    int null;
    do null = _open("NUL", _O_RDWR);
    while (null >= 0 && null <= 2);
    if (null >= 0) _close(null);
}

bool tli_stderr_is_terminal(void) {
    HANDLE stream = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(stream, &mode) && SetConsoleMode(stream, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}
