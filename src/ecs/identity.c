// Whether two descriptors of one name are one type. Each file that includes a header has its own descriptor,
// and may have reached the header by another path, or reached an installed copy. So a path alone decides
// little.
#include "ecs/types.h"

#include <talus/error.h>
#include <talus/log.h>

#include <string.h>

// Reads a path's parts from its end.
typedef struct path_reader {
    const char *start, *part;
    size_t length;
} path_reader;

static path_reader read_path(const char *path) { return (path_reader){path, path + strlen(path), 0}; }

static bool is_separator(char c) { return c == '/' || c == '\\'; }

// Moves to the part before, passing over "." and what ".." takes back. False at the start of the path.
static bool step_back(path_reader *path) {
    for (size_t taken_back = 0; path->part > path->start;) {
        const char *end = path->part;
        while (end > path->start && is_separator(end[-1])) end--;
        for (path->part = end; path->part > path->start && !is_separator(path->part[-1]);) path->part--;
        path->length = (size_t)(end - path->part);
        bool is_dots = path->length <= 2 && strspn(path->part, ".") == path->length;
        if (is_dots) taken_back += path->length == 2;
        else if (taken_back) taken_back--;
        else return true;
    }
    return false;
}

// How many parts at the end of two paths agree, or SIZE_MAX if the shorter one is the end of the longer.
static size_t parts_in_common(const char *a, const char *b) {
    path_reader first = read_path(a), second = read_path(b);
    for (size_t count = 0; step_back(&first) && step_back(&second); count++)
        if (first.length != second.length || memcmp(first.part, second.part, first.length) != 0) return count;
    return SIZE_MAX;
}

static bool is_source_file(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && extension[1] == 'c';
}

static bool have_same_fields(const tl_field *a, const tl_field *b) {
    if (!a || !b) return a == b;
    for (; a->name && b->name; a++, b++)
        if (strcmp(a->name, b->name) != 0 || a->offset != b->offset || a->size != b->size) return false;
    return !a->name && !b->name;
}

// A patch release may move the lines of Talus's own headers.
static bool are_on_other_lines(const tl_type *a, const tl_type *b) {
    return a->line && b->line && a->line != b->line && strncmp(a->name, "tl_", 3) != 0;
}

bool tli_check_same_type(const tl_type *known, const tl_type *type) {
    if (known == type) return true;
    size_t common = parts_in_common(known->file, type->file);
    bool is_elsewhere =
        !common || are_on_other_lines(known, type) || (common != SIZE_MAX && is_source_file(type->file));
    if (is_elsewhere || known->size != type->size || known->align != type->align ||
        !known->drop != !type->drop || !have_same_fields(known->fields, type->fields))
        return tl_fail(
            TL_ERROR_CONFLICT,
            "type %s is declared in %s (%zu bytes, aligned to %zu) and differently in %s (%zu bytes, "
            "aligned to %zu); declare it in one header, rename one, or use TL_PRIVATE_TYPE",
            type->name, known->file, known->size, known->align, type->file, type->size, type->align);
    if (common == 1)
        tl_log(TL_LOG_WARNING,
               "%s and %s both declare the type %s, and are taken for one header; if they are two, rename "
               "one type",
               known->file, type->file, type->name);
    return true;
}
