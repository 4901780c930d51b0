// The part of file.h that is the same on every system.
#include "base/file.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

int tli_path_format(tli_path *path, const char *format, ...) {
    tli_path built;
    va_list values;
    va_start(values, format);
    int length = vsnprintf(built.text, sizeof built.text, format, values);
    va_end(values);
    if (length < 0 || (size_t)length >= sizeof built.text) return ENAMETOOLONG;
    memcpy(path->text, built.text, (size_t)length + 1);
    return 0;
}

bool tli_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    if (!dot || strlen(dot) != strlen(extension)) return false;
    for (size_t i = 0; dot[i]; i++) {
        bool upper = dot[i] >= 'A' && dot[i] <= 'Z'; // tolower would follow the locale
        if ((upper ? dot[i] - 'A' + 'a' : dot[i]) != extension[i]) return false;
    }
    return true;
}

int tli_file_write(const char *path, const void *bytes, size_t size) {
    FILE *file;
    int cause = tli_file_open(path, TLI_FILE_WRITE, &file);
    if (cause) return cause;
    if (fwrite(bytes, 1, size, file) != size) cause = errno;
    if (fclose(file) != 0 && !cause) cause = errno;
    return cause;
}
