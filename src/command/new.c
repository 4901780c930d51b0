// talus new
#include "base/staging.h"
#include "command/system.h"

typedef struct {
    const char *name, *source, *next;
} Starter;

static const Starter STARTERS[] = {
    {"lesson", "lesson.c", "watch it as you edit with: talus preview"},
    {"game", "main.c", "play it with: talus preview"},
};

static bool add_file(const char *folder, const char *name, const char *original) {
    tli_path path;
    return tli_join_path(&path, folder, name) && tli_copy_tree(tli_installed(original).text, path.text);
}

static bool fill(const char *folder, const Starter *starter) {
    tli_path original;
    tli_path_format(&original, "share/talus/template/starters/%s.c", starter->name);
    if (!add_file(folder, starter->source, original.text)) return false;
    if (strcmp(starter->name, "game") != 0) return true;
    tli_path keeper;
    return add_file(folder, "CMakeLists.txt", "share/talus/template/CMakeLists.txt") &&
           tli_join_path(&keeper, folder, "assets/") && tli_make_way_for(keeper.text);
}

static void count_entry(const char *name, void *count) {
    (void)name;
    ++*(size_t *)count;
}

int tli_new(int count, char **words) {
    const Starter *starter = NULL;
    for (size_t i = 0; (count == 1 || count == 2) && i < TLI_COUNT(STARTERS); i++)
        if (strcmp(words[0], STARTERS[i].name) == 0) starter = &STARTERS[i];
    if (!starter || !*words[count - 1]) {
        tl_fail(TL_ERROR_USAGE, "give `talus new lesson FOLDER` or `talus new game FOLDER`");
        return TLI_EXIT_MISUSED;
    }
    const char *folder = words[count - 1];
    size_t entries = 0;
    tli_folder_list(folder, count_entry, &entries);
    if (entries)
        tl_fail(TL_ERROR_CONFLICT, "'%s' is not empty, and was left as it is; name a new folder", folder);
    if (entries || !fill(folder, starter)) return TLI_EXIT_FAILED;
    printf("Made %s/%s; %s %s/%s\n", folder, starter->source, starter->next, folder, starter->source);
    return 0;
}
