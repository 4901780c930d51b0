// Compiles a program again, in the background, whenever a source, a header or a file that it opened is saved.
#pragma once

#include "command/command.h"

typedef struct {
    char *path;
    uint64_t stamp;
} tli_watched_file;

// Give `request` and `scratch`; the rest starts as zero.
typedef struct {
    const tli_request *request;
    const char *scratch;
    TLI_ARRAY(tli_watched_file) files;
    size_t opened_count;  // how many of tli_opened_files are among them
    tli_process *process; // the compiler
    bool is_listing;      // it lists the headers, which it does after each build
    TLI_ARRAY(char) said; // by the compiler, with a closing zero
    unsigned builds;
    tli_path module;
} tli_compiler;

typedef enum { TLI_COMPILE_NONE, TLI_COMPILE_DONE, TLI_COMPILE_REFUSED } tli_compile_news;

// Starts to watch and, if `builds_now`, to compile.
void tli_compiler_begin(tli_compiler *compiler, bool builds_now);

// Call it often. After a build, `module` is its file and `said` the compiler's messages, until the next call.
tli_compile_news tli_compiler_poll(tli_compiler *compiler);

void tli_compiler_release(tli_compiler *compiler);
