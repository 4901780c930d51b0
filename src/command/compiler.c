#include "command/compiler.h"

#include "assets/load.h"
#include "base/text.h"

enum { MOST_SAID = 1 << 20 };

static void watch(tli_compiler *compiler, const char *path) {
    TLI_EACH(const tli_watched_file, file, &compiler->files)
        if (strcmp(file->path, path) == 0) return;
    char *copy = tli_array_reserve(&compiler->files, compiler->files.count + 1) ? tli_text_copy(path) : NULL;
    if (copy) compiler->files.items[compiler->files.count++] = (tli_watched_file){copy, tli_file_stamp(path)};
}

// Many editors save by way of another name, so a file that is gone is about to be back.
static bool was_saved(tli_compiler *compiler) {
    const tli_words *opened = tli_opened_files();
    for (; compiler->opened_count < opened->all.count; compiler->opened_count++)
        watch(compiler, opened->all.items[compiler->opened_count]);
    bool is_new = false;
    TLI_EACH(tli_watched_file, file, &compiler->files) {
        uint64_t stamp = tli_file_stamp(file->path);
        is_new |= stamp && stamp != file->stamp;
        if (stamp) file->stamp = stamp;
    }
    return is_new;
}

// The list is a rule for make, in which a name's spaces and hashes are escaped, and its dollars doubled.
static void watch_listed(tli_compiler *compiler) {
    for (char *at = compiler->said.items; at && *at;) {
        char *name = at, *end = at;
        for (; *at && !strchr(" \r\n", *at); at++) {
            if ((at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$')) at++;
            *end++ = *at;
        }
        at += *at != '\0';
        *end = '\0';
        if (end > name && end[-1] != ':' && end[-1] != '\\') watch(compiler, name);
    }
}

static void start(tli_compiler *compiler, bool is_listing) {
    tli_words command = {0};
    if (is_listing) {
        tli_add_compiler(&command, compiler->request, NULL);
        tli_words_split(&command, "-w -MM -MG");
        tli_words_append(&command, &compiler->request->sources);
    } else { // under a new name, or the system would take it for the one that is loaded
        tli_path_format(&compiler->module, "%s/%u.so", compiler->scratch, ++compiler->builds);
        command = tli_module_command(compiler->request, "-Og -g", compiler->module.text);
    }
    tli_process_free(compiler->process);
    compiler->process = tli_words_start(&command, TLI_PROCESS_PIPED);
    compiler->is_listing = is_listing;
    compiler->said.count = 0;
    tli_words_free(&command);
}

static void take_output(tli_compiler *compiler) {
    char chunk[4096];
    for (size_t size = 1; size > 0;) {
        size = tli_process_read(compiler->process, chunk, sizeof chunk);
        if (compiler->said.count > MOST_SAID ||
            !tli_array_reserve(&compiler->said, compiler->said.count + size + 1))
            continue;
        memcpy(compiler->said.items + compiler->said.count, chunk, size);
        compiler->said.items[compiler->said.count += size] = '\0';
    }
}

void tli_compiler_begin(tli_compiler *compiler, bool builds_now) {
    TLI_EACH(char *const, source, &compiler->request->sources.all) watch(compiler, *source);
    start(compiler, !builds_now);
}

tli_compile_news tli_compiler_poll(tli_compiler *compiler) {
    if (was_saved(compiler)) start(compiler, false);
    else if (!compiler->process && !compiler->is_listing) start(compiler, true);
    if (!compiler->process) return TLI_COMPILE_NONE;
    bool has_ended = tli_process_wait(compiler->process, 0);
    take_output(compiler);
    if (!has_ended) return TLI_COMPILE_NONE;
    bool has_worked = tli_process_exit_of(compiler->process).code == 0;
    tli_process_free(compiler->process);
    compiler->process = NULL;
    if (!compiler->is_listing) return has_worked ? TLI_COMPILE_DONE : TLI_COMPILE_REFUSED;
    if (has_worked) watch_listed(compiler);
    return TLI_COMPILE_NONE;
}

void tli_compiler_release(tli_compiler *compiler) {
    tli_process_free(compiler->process);
    TLI_EACH(const tli_watched_file, file, &compiler->files) tl_free(file->path);
    tli_array_free(&compiler->files);
    tli_array_free(&compiler->said);
}
