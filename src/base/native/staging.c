#include "base/staging.h"

#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { ROOM_FOR_STAGED_NAME = 64, SWEEP_ATTEMPTS = 100 };

bool tli_fail_to_write(const char *path, int cause) {
    const char *mend = "choose another path";
    if (cause == ENOENT) mend = "create its folder first";
    if (cause == EBUSY) mend = "close the program that has it open";
    if (cause == ENOSPC) mend = "free some space";
#if defined(EDQUOT)
    if (cause == EDQUOT) mend = "free some space";
#endif
    return tl_fail(TL_ERROR_IO, "cannot write '%s': %s; %s", path, strerror(cause), mend);
}

// The file that a put would replace. Links are followed, so that it is never the link itself.
typedef struct {
    tli_path path;
    bool exists;
} target;

static int find_target(const tli_staging *staging, const char *destination, target *found) {
    tli_path named;
    const char *name = destination + tli_path_folder_length(destination);
    int cause = tli_path_format(&named, "%s%s", staging->home.text, name);
    if (!cause) cause = tli_path_resolve(named.text, &found->path);
    if (cause) return cause;

    tli_file_info info;
    cause = tli_file_inspect(found->path.text, &info);
    found->exists = !cause;
    if (cause) return cause == ENOENT ? 0 : cause;
    if (info.kind != TLI_FILE_PLAIN) return info.kind == TLI_FILE_FOLDER ? EISDIR : EINVAL;
    return info.writable ? 0 : EACCES;
}

// Resolves a name that is no link in the destination's folder, and cuts that name off again.
static int find_home(tli_staging *staging, const char *destination) {
    tli_path inside;
    int cause =
        tli_path_format(&inside, "%.*s.talus-", (int)tli_path_folder_length(destination), destination);
    if (!cause) cause = tli_path_resolve(inside.text, &staging->home);
    if (!cause) staging->home.text[tli_path_folder_length(staging->home.text)] = '\0';
    return cause;
}

static int make_hidden_folder(tli_staging *staging, const char *beside) {
    size_t length = tli_path_folder_length(beside);
    if (length > sizeof(tli_path) - ROOM_FOR_STAGED_NAME) return ENAMETOOLONG;
    tli_path hidden;
    int cause = tli_path_format(&hidden, "%.*s.talus-", (int)length, beside);
    if (!cause) cause = tli_folder_make_unique(&hidden);
    if (!cause) staging->hidden = hidden;
    return cause;
}

bool tli_staging_open(tli_staging *staging, const char *destination) {
    target first;
    int cause = find_home(staging, destination);
    if (!cause) cause = find_target(staging, destination, &first);
    if (!cause) cause = make_hidden_folder(staging, first.path.text);
    return !cause || tli_fail_to_write(destination, cause);
}

static tli_path hidden_file(const tli_staging *staging, const char *kind, uint64_t number) {
    tli_path path = {0};
    tli_path_format(&path, "%s/%s%" PRIu64, staging->hidden.text, kind, number);
    return path;
}

tli_path tli_staging_file(const tli_staging *staging, uint64_t number) {
    return hidden_file(staging, "", number);
}

static void put_back(tli_staging *staging, uint64_t number, const char *path) {
    tli_path earlier = hidden_file(staging, "earlier-", number);
    int cause = tli_file_move(earlier.text, path);
    if (!cause) return;
    staging->holds_earlier = true;
    tl_fail(TL_ERROR_IO, "cannot put the earlier '%s' back: %s; it is now '%s'", path, strerror(cause),
            earlier.text);
}

// With a second name for the earlier file, its own is never missing. Where there are no hard links, as on
// FAT, it is for a moment.
static int replace(tli_staging *staging, uint64_t number, const char *staged, const char *path) {
    int cause = tli_file_sync(staged); // or a power cut could lose both files
    if (!cause) cause = tli_file_copy_permissions(path, staged);
    if (cause) return cause;
    tli_path earlier = hidden_file(staging, "earlier-", number);
    if (tli_file_link(path, earlier.text) == 0) return tli_file_move(staged, path);

    cause = tli_file_move(path, earlier.text);
    if (cause) return cause;
    cause = tli_file_move(staged, path);
    if (cause) put_back(staging, number, path);
    return cause;
}

bool tli_staging_put(tli_staging *staging, uint64_t number, const char *destination) {
    target to;
    int cause = find_target(staging, destination, &to);
    if (cause) return tli_fail_to_write(destination, cause);
    char *path = tli_text_copy(to.path.text);
    if (!path || !tli_array_push(&staging->done, (tli_replacement){path, number, to.exists})) {
        tl_free(path);
        return false;
    }
    tli_path staged = tli_staging_file(staging, number);
    cause = to.exists ? replace(staging, number, staged.text, path) : tli_file_move(staged.text, path);
    if (!cause) return true;
    staging->done.count--;
    tl_free(path);
    return tli_fail_to_write(destination, cause);
}

// Last first, since two names may be links to one file.
void tli_staging_undo(tli_staging *staging) {
    while (staging->undone < staging->done.count) {
        const tli_replacement *last = &staging->done.items[staging->done.count - ++staging->undone];
        if (last->had_earlier) put_back(staging, last->number, last->path);
        else tli_file_remove(last->path);
    }
}

static void remove_file(const char *name, void *folder) {
    tli_path path;
    if (tli_path_format(&path, "%s/%s", (const char *)folder, name) == 0) tli_file_remove(path.text);
}

void tli_staging_sweep(const tli_staging *staging) {
    if (!staging->hidden.text[0] || staging->holds_earlier) return;
    tli_path folder = staging->hidden;
    for (int attempt = 0; attempt < SWEEP_ATTEMPTS; attempt++) {
        tli_folder_list(folder.text, remove_file, folder.text);
        if (tli_folder_remove(folder.text) != ENOTEMPTY) return;
    }
}

void tli_staging_close(tli_staging *staging) {
    tli_staging_sweep(staging);
    TLI_EACH(tli_replacement, replacement, &staging->done) tl_free(replacement->path);
    tli_array_free(&staging->done);
    *staging = (tli_staging){0};
}
