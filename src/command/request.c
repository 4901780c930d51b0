// Sorts the words of a command line into those for the compiler and those for the app.
#include "assets/load.h"
#include "command/system.h"

static bool resolve(tli_path *path, const char *given) {
    int cause = tli_path_resolve(given, path);
    return !cause || tl_fail(TL_ERROR_USAGE, "cannot find the folder of '%s': %s", given, strerror(cause));
}

static bool add_path(tli_words *words, const char *option, const char *given) {
    tli_path path;
    if (!resolve(&path, given)) return false;
    tli_words_add(words, "%s%s", option, path.text);
    return true;
}

static bool add_source(tli_request *request, const char *given) {
    tli_file_info info;
    int cause = tli_file_inspect(given, &info);
    if (cause || info.kind != TLI_FILE_PLAIN)
        return tl_fail(TL_ERROR_USAGE, "cannot read '%s': %s", given,
                       cause ? strerror(cause) : "it is not a file");
    if (!request->name) request->name = given;
    return add_path(&request->sources, "", given);
}

// The value of an option that is written as `-oFILE`, `--record=FILE`, or as two words. NULL for any other
// word.
static const char *value_of(const char *option, char ***at) {
    const char *word = **at;
    size_t length = strlen(option);
    bool is_long = option[1] == '-';
    if (strncmp(word, option, length) != 0 || (is_long && word[length] && word[length] != '=')) return NULL;
    return word[length] ? word + length + is_long : (*at)[1] ? *++*at : "";
}

static bool take_option(tli_request *request, const char *option, const char *value) {
    if (!*value) return tl_fail(TL_ERROR_USAGE, "%s needs a value", option);
    if (strcmp(option, "-o") == 0 || strcmp(option, "--record") == 0) {
        size_t length = strlen(value);
        while (length > 1 && value[length - 1] == '/') length--;
        return tli_path_format(&request->output, "%.*s", (int)length, value) == 0 &&
               resolve(&request->output, request->output.text);
    }
    if (strcmp(option, "--screenshot") == 0) return add_path(&request->for_app, "--screenshot=", value);
    if (strcmp(option, "-I") == 0) return add_path(&request->for_compiler, option, value);
    if (strcmp(option, "-L") == 0) return add_path(&request->for_linker, option, value);
    tli_words *words = option[1] == '-'   ? &request->for_app
                       : option[1] == 'D' ? &request->for_compiler
                                          : &request->for_linker;
    tli_words_add(words, "%s%s%s", option, option[1] == '-' ? "=" : "", value);
    return true;
}

static bool take_word(tli_request *request, char ***at) {
    static const char *const OPTIONS[] = {"-o", "--record", "--screenshot", "--section",
                                          "-I", "-D",       "-L",           "-l"};
    tli_file_info info;
    bool is_named_as_source = tli_path_has_extension(**at, ".c");
    if (is_named_as_source && (***at != '-' || tli_file_inspect(**at, &info) == 0))
        return add_source(request, **at);
    for (size_t i = 0; i < TLI_COUNT(OPTIONS); i++) {
        const char *value = value_of(OPTIONS[i], at);
        if (value) return take_option(request, OPTIONS[i], value);
    }
    tli_words_add(&request->for_app, "%s", **at);
    return true;
}

bool tli_request_read(tli_request *request, int count, char **words) {
    tli_words_add(&request->for_app, "talus");
    for (char **at = words; at < words + count; at++)
        if (!take_word(request, &at)) return false;
    if (!request->name)
        return tl_fail(TL_ERROR_USAGE, "name a C file, such as lesson.c; `talus --help` says more");
    if (request->sources.lacks_memory || request->for_app.lacks_memory) return false;
    const char *first = request->sources.all.items[0];
    return tli_path_format(&request->folder, "%.*s", (int)tli_path_folder_length(first), first) == 0;
}

void tli_request_free(tli_request *request) {
    tli_words_free(&request->sources);
    tli_words_free(&request->for_compiler);
    tli_words_free(&request->for_linker);
    tli_words_free(&request->for_app);
}

tli_path tli_request_stem(const tli_request *request) {
    const char *name = request->name + tli_path_folder_length(request->name);
    tli_path stem;
    tli_path_format(&stem, "%.*s", (int)(strlen(name) - strlen(".c")), name);
    return stem;
}

bool tli_request_enter(const tli_request *request) {
    tli_hosted_program = request->sources.all.items[0];
    int cause = tli_folder_enter(request->folder.text);
    return !cause || tl_fail(TL_ERROR_IO, "cannot enter '%s': %s", request->folder.text, strerror(cause));
}
