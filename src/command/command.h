// The talus command. Each of its jobs gives an exit code, and has logged the cause of a failure.
#pragma once

#include "base/array.h"
#include "base/file.h"
#include "base/process.h"

#include <talus/error.h>
#include <talus/lesson.h>
#include <talus/log.h>

enum { TLI_EXIT_FAILED = 1, TLI_EXIT_MISUSED = 2 };

// ---- words.c ----

// The words of a command line, which own their texts and end with NULL. All zero is empty.
typedef struct {
    TLI_ARRAY(char *) all;
    bool lacks_memory;
} tli_words;

void tli_words_add(tli_words *words, const char *format, ...) TL__PRINTF(2, 3);
void tli_words_append(tli_words *words, const tli_words *more);
// For fixed options, which it splits at spaces.
void tli_words_split(tli_words *words, const char *options);
bool tli_words_have(const tli_words *words, const char *word);
void tli_words_free(tli_words *words);

// Starts the program that they name. NULL, with an error, if it cannot.
tli_process *tli_words_start(const tli_words *words, tli_process_mode mode);
// Runs it to its end with our streams, and frees the words. False if it fails.
bool tli_words_run(tli_words *words);

// ---- request.c ----

// What follows `talus render`, `preview` or `web`. All paths are absolute.
typedef struct {
    tli_words sources;
    tli_words for_compiler, for_linker;
    tli_words for_app; // starts with a name, as argv does
    const char *name;  // of the first source, as it was given
    tli_path output;   // empty unless it was given
    tli_path folder;   // of the first source, with its closing separator
} tli_request;

bool tli_request_read(tli_request *request, int count, char **words);
void tli_request_free(tli_request *request);

// The first source's name, without its folder and its extension.
tli_path tli_request_stem(const tli_request *request);

// Makes the source's folder the current one, so that a lesson finds its files from anywhere.
bool tli_request_enter(const tli_request *request);

// ---- files.c. Those that give false have an error. ----

// A file of the installed tree, such as "include".
tli_path tli_installed(const char *name);
bool tli_make_scratch_folder(tli_path *folder);
// With all that is in it.
void tli_remove_folder(const char *path);
// Makes the folders that a file is to lie in.
bool tli_make_way_for(const char *path);
// A file or a folder.
bool tli_copy_tree(const char *from, const char *to);
// A text to tl_free, or NULL.
char *tli_read_text(const char *path, size_t *size);
bool tli_join_path(tli_path *path, const char *folder, const char *name);

// ---- module.c: a program, compiled to be loaded into this one ----

typedef struct {
    tl_lesson_fn *lesson; // NULL unless it has TL_SCENE_MAIN
    int (*main)(int argc, char **argv);
} tli_module;

// The compiler, and the options that say how the sources are read.
void tli_add_compiler(tli_words *words, const tli_request *request, const char *compiler);
tli_words tli_module_command(const tli_request *request, const char *optimising, const char *output);
// It stays loaded for good, since Talus may hold the names of its types.
bool tli_module_load(tli_module *module, const char *path);
// Both of those, with the compiler's messages on our streams.
bool tli_module_build(tli_module *module, const tli_request *request, const char *optimising);

// The files that loaded programs have read with fopen.
const tli_words *tli_opened_files(void);
// Keeps that list in a folder from now on, and starts it with what a process that crashed left there.
void tli_keep_opened_files(const char *folder);

// ---- page_files.c ----

// Copies the files that a program reads into `scratch`: to site/ those that a page fetches, and to packed/
// the rest.
bool tli_gather_files(const tli_request *request, const char *scratch, bool *is_lesson);

// ---- The jobs ----

int tli_new(int count, char **words);
int tli_render(tli_request *request);
int tli_make_page(tli_request *request);
// Keeps a window going: `talus preview` runs `talus window`, and again if that crashes.
int tli_preview(int count, char **words);
int tli_show_window(tli_request *request, const char *scratch, const char *crash);

// The file in the scratch folder where a window keeps its time, until it is closed in good order.
#define TLI_PLACE_FILE "place"
