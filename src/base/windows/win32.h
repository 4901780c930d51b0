// What the Windows side shares: the system's header, its UTF-16 text and its error codes.
#pragma once

#include "base/file.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { TLI_WIDE_PATH_LENGTH = sizeof(tli_path) };

typedef struct tli_wide_path {
    wchar_t text[TLI_WIDE_PATH_LENGTH];
} tli_wide_path;

// Each gives 0 or an errno value.

// `capacity` counts characters, with the terminator.
int tli_widen(const char *text, wchar_t *wide, size_t capacity);
// Absolute, and where it is long, in the form that lifts the limit of 260 characters.
int tli_widen_path(const char *path, tli_wide_path *wide);
int tli_narrow_path(const wchar_t *wide, tli_path *path);

// GetLastError as an errno value.
int tli_last_cause(void);
static inline int tli_cause_of(BOOL succeeded) { return succeeded ? 0 : tli_last_cause(); }

// Opens a file or a folder that exists, without locking anyone out of it.
int tli_open_handle(const char *path, DWORD access, HANDLE *handle);
