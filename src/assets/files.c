// The files that uploads read: loading them, and noticing when they change.
#include "assets/store.h"

#include "base/clock.h"
#include "base/text.h"

#include <string.h>

// Files are checked a batch at a time, so that thousands of them never slow a tick.
enum { WATCH_BATCH = 256 };
static const double WATCH_SECONDS = 0.1;

enum { MAX_FOLDER_SIZE = 4096 };

static bool is_loading(const tli_need *need) {
    tl_bytes contents;
    const char *why;
    return tli_load_poll(need->load, &contents, &why) == TLI_LOAD_PENDING;
}

tli_need *tli_file_need(tl_assets *assets, tli_entry *entry, tli_need *earlier, const char *path,
                        size_t max_size) {
    tli_need *need = tli_need_add(entry, &assets->watched, path);
    if (!need) return NULL;
    while (earlier && !(earlier->load && strcmp(earlier->path, path) == 0)) earlier = earlier->next;
    if (earlier) {
        need->stamp = earlier->stamp;
        need->load = earlier->load;
        earlier->load = NULL;
    } else {
        need->stamp = tli_file_stamp(path); // before the read, so that a write during it is noticed
        need->load = tli_load_start(path, max_size);
    }
    need->latest_stamp = need->stamp;
    if (!need->load) return NULL;
    if (is_loading(need)) tli_link_join(&need->link, &assets->loading);
    return need;
}

void tli_files_close(tl_assets *assets, tli_entry *entry) {
    for (tli_need *need = entry->needs; need; need = need->next) {
        if (!need->load) continue;
        tli_load_free(need->load);
        need->load = NULL;
        tli_link_join(&need->link, &assets->watched);
    }
}

void tli_files_poll(tl_assets *assets) {
    for (tli_link *link = assets->loading.next, *next; link != &assets->loading; link = next) {
        next = link->next;
        tli_need *need = (tli_need *)link;
        if (is_loading(need)) continue;
        tli_link_join(link, &assets->watched);
        tli_entry_wake(assets, need->entry);
    }
}

// A change counts once it has been seen twice, so a file that is being saved is not read half written.
static bool has_settled_anew(tli_need *need) {
    uint64_t before = need->latest_stamp;
    need->latest_stamp = tli_file_stamp(need->path);
    if (need->latest_stamp != before || before == need->stamp) return false;
    need->stamp = before;
    return true;
}

void tli_files_watch(tl_assets *assets) {
    if (!assets->hot_reload || tli_link_alone(&assets->watched)) return;
    double now = tli_clock_now();
    if (now < assets->next_watch) return;
    assets->next_watch = now + WATCH_SECONDS;

    const tli_link *last = assets->watched.previous;
    for (int i = 0; i < WATCH_BATCH; i++) {
        tli_need *need = (tli_need *)assets->watched.next;
        tli_link_join(&need->link, &assets->watched);
        if (has_settled_anew(need)) {
            tli_load_free(need->load);
            need->load = NULL;
            tli_entry_wake(assets, need->entry);
        }
        if (&need->link == last) return;
    }
}

const char *tl_program_file(tl_assets *assets, const char *name) {
    if (!assets || !name) {
        tl_fail(TL_ERROR_ARGUMENT, "tl_program_file needs the store and a name");
        return NULL;
    }
    const uint64_t *known = tli_map_find_name(&assets->program_file_indices, name);
    if (known) return assets->program_files.items[*known];

    char folder[MAX_FOLDER_SIZE];
    size_t index = assets->program_files.count;
    if (!tli_program_folder(folder, sizeof folder) || !tli_array_reserve(&assets->program_files, index + 1))
        return NULL;
    char *path = tli_text_format("%s%s", folder, name);
    if (!path || !tli_map_put_name(&assets->program_file_indices, path + strlen(folder), index)) {
        tl_free(path);
        return NULL;
    }
    return assets->program_files.items[assets->program_files.count++] = path;
}
