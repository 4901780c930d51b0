#include "command/system.h"

#include <stdlib.h>

// A module's fopen is renamed to this, so that a preview can watch what it reads, and a page can bring that
// along.
TL_API FILE *tl__noted_fopen(const char *path, const char *mode);

static tli_words opened;
static FILE *kept; // the same paths, each with its closing zero

static void note_opened(const char *path) {
    if (tli_words_have(&opened, path)) return;
    tli_words_add(&opened, "%s", path);
    if (kept && fwrite(path, strlen(path) + 1, 1, kept) == 1) (void)fflush(kept);
}

FILE *tl__noted_fopen(const char *path, const char *mode) {
    if (*mode == 'r' && !strchr(mode, '+')) note_opened(path);
    return fopen(path, mode);
}

void tli_keep_opened_files(const char *folder) {
    tli_path path;
    if (!tli_join_path(&path, folder, "opened")) return;
    size_t size = 0;
    char *earlier =
        tli_file_inspect(path.text, &(tli_file_info){0}) == 0 ? tli_read_text(path.text, &size) : NULL;
    if (tli_file_open(path.text, TLI_FILE_WRITE, &kept)) kept = NULL;
    for (size_t at = 0; earlier && at < size; at += strlen(earlier + at) + 1) note_opened(earlier + at);
    tl_free(earlier);
}

const tli_words *tli_opened_files(void) { return &opened; }

void tli_add_compiler(tli_words *words, const tli_request *request, const char *compiler) {
    if (!compiler) compiler = getenv("CC");
    tli_words_add(words, "%s", compiler && *compiler ? compiler : "cc");
    tli_words_split(
        words,
        "-Wall -Wno-missing-braces -Werror=implicit-function-declaration -DCGLM_ALL_UNALIGNED -isystem");
    tli_words_add(words, "%s", tli_installed("include").text);
#ifdef TALUS_HAS_INSPECTOR
    tli_words_add(words, "-DTALUS_HAS_INSPECTOR");
#endif
    tli_words_append(words, &request->for_compiler);
}

tli_words tli_module_command(const tli_request *request, const char *optimising, const char *output) {
    tli_words words = {0};
    tli_add_compiler(&words, request, NULL);
    tli_words_split(&words, optimising);
    tli_words_split(&words, "-pipe -Dfopen=tl__noted_fopen -o");
    tli_words_add(&words, "%s", output);
    tli_words_append(&words, &request->sources);
    tli_add_module_options(&words);
    tli_words_append(&words, &request->for_linker);
    tli_words_add(&words, "-lm");
    return words;
}

bool tli_module_load(tli_module *module, const char *path) {
    void *library = tli_library_open(path);
    tli_file_remove(path);
    if (!library) return false;
    tl_lesson_fn *(*find_lesson)(void) =
        (tl_lesson_fn * (*)(void)) tli_library_find(library, "tl__find_lesson");
    *module = (tli_module){find_lesson ? find_lesson() : NULL,
                           (int (*)(int, char **))tli_library_find(library, "main")};
    return module->main || tl_fail(TL_ERROR_STATE, "the program has neither TL_SCENE_MAIN nor main");
}

bool tli_module_build(tli_module *module, const tli_request *request, const char *optimising) {
    tli_path scratch, output;
    if (!tli_make_scratch_folder(&scratch)) return false;
    tli_join_path(&output, scratch.text, "program.so");
    tli_words command = tli_module_command(request, optimising, output.text);
    bool is_built = tli_words_run(&command) && tli_module_load(module, output.text);
    tli_remove_folder(scratch.text);
    return is_built;
}
