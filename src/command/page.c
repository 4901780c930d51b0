// talus web. Talus is compiled for the browser once, into the user's cache, and each page is linked there.
#include "assets/load.h"
#include "base/map.h"
#include "base/staging.h"
#include "command/system.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    const tli_request *request;
    tli_path scratch, source, cache, emcmake;
    bool is_lesson;
} Job;

// ---- The tools ----

// In a build folder there is no copy of the source, but a file that names it.
static bool find_source(Job *job) {
    job->source = tli_installed("share/talus/source");
    if (!tli_file_stamp(job->source.text)) {
        char *named = tli_read_text(tli_installed("share/talus/source.txt").text, NULL);
        bool is_found = named && tli_path_format(&job->source, "%s", named) == 0;
        tl_free(named);
        if (!is_found) return false;
    }
    tli_path deps;
    int cause = tli_cache_folder(&job->cache);
    if (cause) return tl_fail(TL_ERROR_IO, "there is no folder for a cache; set XDG_CACHE_HOME");
    if (!tli_join_path(&deps, job->source.text, ".deps") ||
        (!tli_file_stamp(deps.text) && !tli_join_path(&deps, job->cache.text, "deps")))
        return false;
    if (!getenv("TALUS_DEPS")) tli_set_environment("TALUS_DEPS", deps.text);
    return tli_path_format(&job->cache, "%s/web-%016llx", job->cache.text,
                           (unsigned long long)tli_hash_text(job->source.text)) == 0;
}

// The script says what it installs, and leaves the path of emcmake in a file.
static bool find_emscripten(Job *job) {
    tli_path answer;
    tli_words command = {0};
    if (!tli_join_path(&answer, job->scratch.text, "emcmake")) return false;
    tli_words_add(&command, "bash");
    tli_words_add(&command, "%s/scripts/setup-web", job->source.text);
    tli_words_add(&command, "build");
    tli_words_add(&command, "%s", answer.text);
    char *path = tli_words_run(&command) ? tli_read_text(answer.text, NULL) : NULL;
    bool is_found = path && tli_path_format(&job->emcmake, "%.*s", (int)strcspn(path, "\r\n"), path) == 0;
    tl_free(path);
    return is_found;
}

// ---- Building ----

// CMake sees only numbered objects, since it would read some characters of a name as its own.
static bool compile(const Job *job) {
    tli_path emcc;
    if (tli_path_format(&emcc, "%.*semcc", (int)tli_path_folder_length(job->emcmake.text), job->emcmake.text))
        return false;
    for (size_t i = 0; i < job->request->sources.all.count; i++) {
        tli_words command = {0};
        tli_add_compiler(&command, job->request, emcc.text);
        tli_words_split(&command, "-w -Os -msimd128 -c -o");
        tli_words_add(&command, "%s/%zu.o", job->scratch.text, i);
        tli_words_add(&command, "-ffile-prefix-map=%s=", job->request->folder.text);
        tli_words_add(&command, "%s", job->request->sources.all.items[i]);
        if (!tli_words_run(&command)) return false;
    }
    return true;
}

static bool link_program(const Job *job) {
    if (!tli_file_stamp(job->cache.text))
        tl_log(TL_LOG_INFO, "compiling Talus for the browser, into %s; this takes some minutes, once",
               job->cache.text);
    tli_words configure = {0}, build = {0};
    tli_words_add(&configure, "%s", job->emcmake.text);
    tli_words_split(&configure, "cmake -GNinja --log-level=WARNING -DCMAKE_BUILD_TYPE=MinSizeRel");
    tli_words_add(&configure, "-S%s/src/command/page", job->source.text);
    tli_words_add(&configure, "-B%s", job->cache.text);
    tli_words_add(&configure, "-DSCRATCH=%s", job->scratch.text);
    if (!tli_words_run(&configure)) return false;
    tli_words_split(&build, "cmake --build");
    tli_words_add(&build, "%s", job->cache.text);
    return tli_words_run(&build);
}

// ---- The page ----

static void put_as_text(FILE *file, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&\"'", *text)) (void)fprintf(file, "&#%d;", *text);
        else (void)fputc(*text, file);
    }
}

// body.html follows the title. A lesson keeps the shape of its video, and any other program fills the
// window.
static bool write_index(const Job *job) {
    tli_path from, to;
    if (!tli_join_path(&from, job->source.text, "src/command/page/body.html") ||
        !tli_join_path(&to, job->scratch.text, "site/index.html"))
        return false;
    char *body = tli_read_text(from.text, NULL);
    FILE *file = NULL;
    int cause = body ? tli_file_open(to.text, TLI_FILE_WRITE, &file) : 0;
    if (file) {
        (void)fprintf(file, "<!doctype html>\n<html class=\"%s\">\n<meta charset=\"utf-8\" />\n<title>",
                      job->is_lesson ? "lesson" : "app");
        put_as_text(file, tli_request_stem(job->request).text);
        (void)fprintf(file, "</title>\n%s", body);
        if (fclose(file) != 0) cause = errno;
    }
    tl_free(body);
    return body && (!cause || tli_fail_to_write(to.text, cause));
}

static bool check_request(tli_request *request) {
    if (request->for_app.all.count > 1 || request->for_linker.all.count)
        return tl_fail(TL_ERROR_USAGE, "talus web takes only sources, -o, -I and -D; a page takes its flags "
                                       "from its address, as in ?--from=10");
    int cause = *request->output.text ? 0 : tli_path_resolve("site", &request->output);
    return !cause || tli_fail_to_write("site", cause);
}

// Nothing is written to the output until all is built.
int tli_make_page(tli_request *request) {
    if (!check_request(request)) return TLI_EXIT_MISUSED;
    Job job = {.request = request};
    tli_path site;
    if (!tli_make_scratch_folder(&job.scratch)) return TLI_EXIT_FAILED;
    bool is_made = tli_join_path(&site, job.scratch.text, "site") &&
                   tli_gather_files(request, job.scratch.text, &job.is_lesson) && find_source(&job) &&
                   find_emscripten(&job) && compile(&job) && link_program(&job) && write_index(&job) &&
                   tli_copy_tree(site.text, request->output.text);
    tli_remove_folder(job.scratch.text);
    if (is_made)
        tl_log(TL_LOG_INFO, "the page is %s/index.html; a browser runs it from HTTPS or localhost",
               request->output.text);
    return is_made ? 0 : TLI_EXIT_FAILED;
}
