#include "base/windows/win32.h"

#include <errno.h>
#include <wchar.h>

// A folder's path must leave room for a name of 8.3 characters.
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };

int tli_last_cause(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_NOT_SAME_DEVICE: return EXDEV;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA: return EPIPE;
    case ERROR_BAD_EXE_FORMAT: return ENOEXEC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_PARAMETER: return EINVAL;
    default: return EIO;
    }
}

int tli_widen(const char *text, wchar_t *wide, size_t capacity) {
    return tli_cause_of(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, (int)capacity));
}

int tli_widen_path(const char *path, tli_wide_path *wide) {
    if (!*path) return ENOENT;
    tli_wide_path given, full;
    int cause = tli_widen(path, given.text, TLI_WIDE_PATH_LENGTH);
    if (cause) return cause;
    DWORD length = GetFullPathNameW(given.text, TLI_WIDE_PATH_LENGTH, full.text, NULL);
    if (!length) return tli_last_cause();
    if (length + wcslen(L"\\\\?\\UNC") >= TLI_WIDE_PATH_LENGTH) return ENAMETOOLONG;

    if (length <= LONGEST_PLAIN_PATH || wcsncmp(full.text, L"\\\\?\\", 4) == 0) {
        wcscpy(wide->text, full.text);
        return 0;
    }
    bool on_network = full.text[0] == L'\\';
    wcscpy(wide->text, on_network ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(wide->text, on_network ? full.text + 1 : full.text);
    return 0;
}

// Without the prefix of a long path, under which a forward slash would not separate.
int tli_narrow_path(const wchar_t *wide, tli_path *path) {
    bool on_network = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    if (on_network) wide += 7;
    else if (wcsncmp(wide, L"\\\\?\\", 4) == 0 && wide[4] && wide[5] == L':') wide += 4;
    tli_path rest;
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, rest.text, sizeof rest.text, NULL, NULL))
        return tli_last_cause();
    return tli_path_format(path, "%s%s", on_network ? "\\" : "", rest.text);
}

int tli_open_handle(const char *path, DWORD access, HANDLE *handle) {
    tli_wide_path wide;
    int cause = tli_widen_path(path, &wide);
    if (cause) return cause;
    *handle = CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                          OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return tli_cause_of(*handle != INVALID_HANDLE_VALUE);
}
