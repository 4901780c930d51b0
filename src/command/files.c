// Files and folders, as the command's jobs use them.
#include "base/staging.h"
#include "command/system.h"

#include <errno.h>

enum { DEEPEST_COPY = 32 };

bool tli_join_path(tli_path *path, const char *folder, const char *name) {
    return tli_path_format(path, "%s/%s", folder, name) == 0 ||
           tl_fail(TL_ERROR_LIMIT, "the path of '%s' is too long", name);
}

tli_path tli_installed(const char *name) {
    tli_path path = {""};
    if (tli_path_of_program(&path) == 0) {
        path.text[tli_path_folder_length(path.text) - 1] = '\0';
        tli_path_format(&path, "%.*s%s", (int)tli_path_folder_length(path.text), path.text, name);
    }
    return path;
}

bool tli_make_scratch_folder(tli_path *folder) {
    if (!tli_join_path(folder, tli_temporary_folder(), "talus-")) return false;
    int cause = tli_folder_make_unique(folder);
    return !cause || tli_fail_to_write(tli_temporary_folder(), cause);
}

static void remove_entry(const char *name, void *folder) {
    tli_path path;
    if (tli_join_path(&path, folder, name) && tli_file_remove(path.text) != 0) tli_remove_folder(path.text);
}

void tli_remove_folder(const char *path) {
    tli_folder_list(path, remove_entry, (void *)path);
    tli_folder_remove(path);
}

bool tli_make_way_for(const char *path) {
    tli_path folder;
    tli_file_info info;
    size_t length = tli_path_folder_length(path);
    if (length <= 1 || tli_path_format(&folder, "%.*s", (int)length - 1, path) ||
        tli_file_inspect(folder.text, &info) == 0)
        return true;
    if (!tli_make_way_for(folder.text)) return false;
    int cause = tli_folder_make(folder.text);
    return !cause || tli_fail_to_write(folder.text, cause);
}

char *tli_read_text(const char *path, size_t *size) {
    tli_file_info info = {0};
    FILE *file = NULL;
    int cause = tli_file_inspect(path, &info);
    if (!cause) cause = info.kind == TLI_FILE_PLAIN ? tli_file_open(path, TLI_FILE_READ, &file) : EINVAL;
    char *text = cause ? NULL : tl_alloc_zeroed((size_t)info.size + 1, 1);
    if (text && fread(text, 1, (size_t)info.size, file) != info.size) cause = EIO;
    if (file) (void)fclose(file);
    if (size) *size = (size_t)info.size;
    if (!cause) return text;
    tl_free(text);
    tl_fail(TL_ERROR_IO, "cannot read '%s': %s", path, strerror(cause));
    return NULL;
}

typedef struct {
    const char *from, *to;
    int depth;
    bool has_failed;
} Copying;

static bool copy(const char *from, const char *to, int depth);

static void copy_entry(const char *name, void *user) {
    Copying *copying = user;
    tli_path from, to;
    copying->has_failed = copying->has_failed || !tli_join_path(&from, copying->from, name) ||
                          !tli_join_path(&to, copying->to, name) ||
                          !copy(from.text, to.text, copying->depth + 1);
}

static bool copy(const char *from, const char *to, int depth) {
    tli_file_info info;
    if (tli_file_inspect(from, &info) == 0 && info.kind == TLI_FILE_FOLDER) {
        Copying copying = {from, to, .depth = depth};
        int cause = depth < DEEPEST_COPY ? tli_folder_list(from, copy_entry, &copying) : ELOOP;
        return !copying.has_failed &&
               (!cause || tl_fail(TL_ERROR_IO, "cannot read '%s': %s", from, strerror(cause)));
    }
    size_t size;
    char *bytes = tli_read_text(from, &size);
    bool is_ready = bytes && tli_make_way_for(to);
    int cause = is_ready ? tli_file_write(to, bytes, size) : 0;
    tl_free(bytes);
    return is_ready && (!cause || tli_fail_to_write(to, cause));
}

bool tli_copy_tree(const char *from, const char *to) { return copy(from, to, 0); }
