// talus render
#include "command/command.h"

static bool saves_a_screenshot(const tli_request *request) {
    TLI_EACH(char *const, word, &request->for_app.all)
        if (strncmp(*word, "--screenshot=", strlen("--screenshot=")) == 0) return true;
    return false;
}

static bool has_number_pattern(const char *name) {
    for (const char *at = name; (at = strchr(at, '%')); at++)
        if (at[1 + strspn(at + 1, "0123456789")] == 'd') return true;
    return false;
}

// A PNG with no pattern in its name is a still.
static bool add_output(tli_request *request) {
    tli_path *output = &request->output;
    if (!*output->text && !saves_a_screenshot(request)) {
        tli_path name;
        if (tli_path_format(&name, "%s.mp4", tli_request_stem(request).text) ||
            tli_path_resolve(name.text, output))
            return tl_fail(TL_ERROR_IO, "cannot write '%s' here; name another file with -o", name.text);
    }
    bool is_still = tli_path_has_extension(output->text, ".png") &&
                    !has_number_pattern(output->text + tli_path_folder_length(output->text));
    tli_words_add(&request->for_app, "--headless");
    if (*output->text)
        tli_words_add(&request->for_app, "%s=%s", is_still ? "--screenshot" : "--record", output->text);
    return !request->for_app.lacks_memory;
}

int tli_render(tli_request *request) {
    tli_module module;
    if (!add_output(request) || !tli_module_build(&module, request, "-O2 -g") || !tli_request_enter(request))
        return TLI_EXIT_FAILED;
    return module.main((int)request->for_app.all.count, request->for_app.all.items);
}
