#include "command/system.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

// Without -Bsymbolic, a function of the module's would give way to one of the same name in libc.
void tli_add_module_options(tli_words *words) {
#if defined(__APPLE__)
    tli_words_split(words, "-bundle -undefined dynamic_lookup");
#else
    tli_words_split(words, "-shared -fPIC -Wl,-Bsymbolic");
#endif
}

void *tli_library_open(const char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library) return library;
    const char *why = dlerror();
    size_t length = strlen(path);
    tl_fail(TL_ERROR_STATE, "the program cannot be loaded: %s",
            why && strncmp(why, path, length) == 0 ? why + length + 2 : why);
    return NULL;
}

void (*tli_library_find(void *library, const char *name))(void) {
    void *address = dlsym(library, name);
    void (*function)(void);
    memcpy(&function, &address, sizeof function);
    return function;
}

int tli_folder_enter(const char *path) { return chdir(path) == 0 ? 0 : errno; }

const char *tli_temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder == '/' ? folder : "/tmp";
}

int tli_cache_folder(tli_path *path) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache && *cache == '/') return tli_path_format(path, "%s/talus", cache);
    return home ? tli_path_format(path, "%s/.cache/talus", home) : ENOENT;
}

int tli_set_environment(const char *name, const char *value) {
    return setenv(name, value, 1) == 0 ? 0 : errno;
}
