// The program's manifest makes the narrow calls take UTF-8.
#include "command/system.h"

#include <direct.h>
#include <errno.h>
#include <stdlib.h>
#include <windows.h>

void tli_add_module_options(tli_words *words) {
    tli_words_add(words, "-shared");
    tli_words_add(words, "-Wl,--export-all-symbols");
    tli_words_add(words, "%s", tli_installed("lib/libtalus.dll.a").text);
}

void *tli_library_open(const char *path) {
    HMODULE library = LoadLibraryA(path);
    if (!library)
        tl_fail(TL_ERROR_STATE, "the program cannot be loaded: Windows gives error %lu", GetLastError());
    return library;
}

void (*tli_library_find(void *library, const char *name))(void) {
    return (void (*)(void))GetProcAddress(library, name);
}

int tli_folder_enter(const char *path) { return _chdir(path) == 0 ? 0 : errno; }

const char *tli_temporary_folder(void) { return getenv("TEMP") ? getenv("TEMP") : "."; }

int tli_cache_folder(tli_path *path) {
    return getenv("LOCALAPPDATA") ? tli_path_format(path, "%s/talus", getenv("LOCALAPPDATA")) : ENOENT;
}

int tli_set_environment(const char *name, const char *value) { return _putenv_s(name, value); }
