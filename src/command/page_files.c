// Finds the files that a page will read.
#include "assets/store.h"
#include "command/command.h"

typedef struct {
    const tli_request *request;
    const char *scratch;
} Job;

static bool bring_file(const Job *job, const char *name, const char *subfolder) {
    bool leaves_folder =
        *name == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../") || (*name && name[1] == ':');
    if (leaves_folder)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "a page cannot read '%s'; put it in the folder of %s, and name it from there", name,
                       job->request->name);
    tli_path to;
    return tli_join_path(&to, job->scratch, subfolder) && tli_join_path(&to, to.text, name) &&
           tli_copy_tree(name, to.text);
}

// Assets are fetched, and what the lesson opens itself is packed into the program.
static bool bring_files(const Job *job, const tl_assets *assets) {
    for (const tli_link *link = assets->watched.next; link != &assets->watched; link = link->next)
        if (!bring_file(job, ((const tli_need *)link)->path, "site")) return false;
    TLI_EACH(char *const, name, &tli_opened_files()->all)
        if (tli_file_stamp(*name) && !bring_file(job, *name, "packed")) return false;
    return true;
}

// A lesson names its files as it runs, so it is run here first, which also shows any fault before the long
// wait.
static bool survey_lesson(const Job *job, tl_lesson_fn *lesson) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = 320, .height = 180});
    tl_add_plugin(app, tl_lesson_plugin, &(tl_lesson_desc){.build = lesson});
    tl_clear_error();
    while (tl_app_tick_count(app) < 1 && tl_app_tick(app)) continue;
    bool has_worked = !tl_app_failed(app) && tl_last_error().code == TL_OK &&
                      bring_files(job, tl_get_resource(app, tl_assets));
    return tl_app_free(app) == 0 && has_worked;
}

bool tli_gather_files(const tli_request *request, const char *scratch, bool *is_lesson) {
    const Job job = {request, scratch};
    tli_module module;
    if (!tli_module_build(&module, request, "-Og") || !tli_request_enter(request)) return false;
    *is_lesson = module.lesson;
    return module.lesson ? survey_lesson(&job, module.lesson)
                         : !tli_file_stamp("assets") || bring_file(&job, "assets", "site");
}
