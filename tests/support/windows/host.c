#include "support/host.h"

#include "support/test.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

enum { TEXT_LENGTH = 4096 };

typedef struct wide_text {
    wchar_t text[TEXT_LENGTH];
} wide_text;

static wide_text widen(const char *text) {
    wide_text wide = {{0}};
    assert_true(MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, TEXT_LENGTH));
    return wide;
}

// A crash must end the test, not wait in a dialog.
void test_host_start(void) { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); }

size_t test_host_block_size(void *block) { return _msize(block); }

void test_host_make_folder(char *path, size_t size) {
    wchar_t parent[MAX_PATH], folder[MAX_PATH];
    assert_true(GetTempPathW(MAX_PATH, parent) && GetTempFileNameW(parent, L"tl", 0, folder));
    assert_true(DeleteFileW(folder) && CreateDirectoryW(folder, NULL));
    assert_true(WideCharToMultiByte(CP_UTF8, 0, folder, -1, path, (int)size, NULL, NULL));
}

static wide_text join(const wchar_t *folder, const wchar_t *name) {
    wide_text path;
    swprintf(path.text, TEXT_LENGTH, L"%ls\\%ls", folder, name);
    return path;
}

static void remove_folder(const wchar_t *folder) {
    wide_text pattern = join(folder, L"*");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    for (bool found = search != INVALID_HANDLE_VALUE; found; found = FindNextFileW(search, &entry)) {
        if (wcscmp(entry.cFileName, L".") == 0 || wcscmp(entry.cFileName, L"..") == 0) continue;
        wide_text path = join(folder, entry.cFileName);
        if (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) remove_folder(path.text);
        else DeleteFileW(path.text);
    }
    FindClose(search);
    RemoveDirectoryW(folder);
}

void test_host_remove_folder(const char *path) {
    wide_text folder = widen(path);
    remove_folder(folder.text);
}

static wide_text command_line(const char *const *arguments) {
    char line[TEXT_LENGTH] = "";
    for (size_t length = 0; *arguments; arguments++) {
        if (strchr(*arguments, '"')) fail_msg("on Windows, test_run takes no quote: %s", *arguments);
        length += (size_t)snprintf(line + length, sizeof line - length, "\"%s\" ", *arguments);
        assert_true(length < sizeof line);
    }
    return widen(line);
}

int test_host_run(const char *const *arguments, const char *output_path) {
    wide_text line = command_line(arguments), path = widen(output_path);
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE output = CreateFileW(path.text, GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS, 0, NULL);
    assert_true(output != INVALID_HANDLE_VALUE);
    STARTUPINFOW startup = {
        .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output, .hStdError = output};
    PROCESS_INFORMATION child;
    bool started = CreateProcessW(NULL, line.text, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child);
    DWORD status = GetLastError();
    CloseHandle(output);
    if (!started) fail_msg("could not run %s: error %lu", arguments[0], status);

    WaitForSingleObject(child.hProcess, INFINITE);
    assert_true(GetExitCodeProcess(child.hProcess, &status));
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return (int)status;
}
