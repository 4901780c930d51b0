// The window of a preview. It swaps each new build of the lesson into one scene, whose time goes on.
#include "base/thread.h"
#include "command/bookmark.h"
#include "command/compiler.h"
#include "command/notice.h"
#include "scene/lesson/lesson.h"
#include "scene/timeline/timeline.h"

#include <talus/graphics.h>
#include <talus/narration.h>

typedef struct {
    const tli_request *request;
    tli_compiler compiler;
    tli_module module; // the latest that was loaded
    tli_bookmark bookmark;
    const char *section; // of --section
    bool is_placed;      // the timeline has been put at the bookmark
    bool is_fresh;       // the lesson has yet to be seen
    bool is_outdated;    // the source has changed since, and does not compile
} Window;

typedef struct {
    Window *window;
} Preview;
TL_PRIVATE_TYPE(Preview);

// Paths are shorter from the source's folder.
static void show_messages(char *said, const char *folder) {
    size_t length = strlen(folder);
    for (char *path; length > 1 && (path = strstr(said, folder)); said = path + length) {
        *path = '\0';
        tli_notice_add(said);
    }
    tli_notice_add(said);
}

// False, with the notice saying why, if there is nothing new to run.
static bool take_build(Window *window, tli_compile_news news, tli_module *module) {
    char *said = window->compiler.said.count ? window->compiler.said.items : (char[]){""};
    (void)fputs(said, stderr);
    tli_notice_clear();
    window->is_outdated = news != TLI_COMPILE_DONE;
    if (news == TLI_COMPILE_DONE) return tli_module_load(module, window->compiler.module.text);
    show_messages(said, window->request->folder.text);
    return false;
}

// A section may have moved. It says where to start just once, and where to pause until it has done that.
static void find_section(Window *window, tl_scene *scene) {
    tli_timeline *timeline = tli_find_timeline(scene);
    tli_playhead *place = &window->bookmark.now;
    if (!window->section || (place->is_chosen && !timeline->stop)) return;
    if (!timeline->choose_section || !timeline->choose_section(timeline, scene, window->section)) return;
    if (!place->is_chosen) place->time = timeline->time;
    place->is_chosen = true;
}

static void show_lesson(Window *window, tl_scene *scene) {
    const tli_playhead *place = &window->bookmark.now;
    tli_bookmark_write(&window->bookmark);
    tli_lesson_run_afresh(scene);
    find_section(window, scene);
    if (!window->is_placed || tl_timeline_time(scene) != place->time) tl_timeline_seek(scene, place->time);
    tl_timeline_set_paused(scene, place->is_paused);
    window->is_placed = window->is_fresh = true;
}

// A program with a main of its own ends this window, and then makes its own.
TL_SYSTEM(follow_source, write(tl_app, app), write(tl_scene, scene), read(Preview, preview)) {
    Window *window = preview->window;
    if (window->is_placed) tli_bookmark_follow(&window->bookmark, scene);
    window->is_placed = window->module.lesson;
    if (!window->module.lesson) tl_timeline_set_paused(scene, true);
    tli_compile_news news = tli_compiler_poll(&window->compiler);
    tli_module module;
    if (news == TLI_COMPILE_NONE || !take_build(window, news, &module)) return;
    window->module = module;
    if (module.lesson) show_lesson(window, scene);
    else tl_exit(app, 0);
}

TL_SYSTEM(announce, read(tl_scene, scene), read(Preview, preview)) {
    Window *window = preview->window;
    if (window->is_fresh)
        tl_log(TL_LOG_INFO, "showing %s at %.2f s", window->request->name, tl_timeline_time(scene));
    window->is_fresh = false;
}

TL_SYSTEM(show_notice, write(tl_scene, scene)) { tli_notice_show(scene); }

// Each run, also one for a file that has changed, answers for its own errors.
static void run_lesson(tl_scene *scene, void *user) {
    const Window *window = user;
    if (!window->module.lesson) return;
    if (!window->is_outdated) tli_notice_clear();
    window->module.lesson(scene, NULL);
}

static int run(Window *window) {
    const tli_words *words = &window->request->for_app;
    tl_app *app = tl_app_new(
        &(tl_app_desc){.argc = (int)words->all.count, .argv = words->all.items, .handle_errors = true});
    tl_settings *settings = app ? tl_get_resource(app, tl_settings) : NULL;
    tli_playhead *place = &window->bookmark.now;
    if (settings) {
        window->section = settings->section_name;
        if (place->time == 0) place->time = settings->from;
    }
    if (settings && window->module.lesson) {
        place->is_chosen = true;
        tli_bookmark_write(&window->bookmark);
    } else if (settings) { // the scene is empty, so show_lesson sees to these
        settings->section_name = NULL;
        settings->first_frame = 0;
    }
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = window->request->name});
    tl_add_plugin(app, tl_lesson_plugin, &(tl_lesson_desc){.build = run_lesson, .user = window});
    tl_insert_resource(app, Preview, .window = window);
    tl_add_system(app, TL_PRE_UPDATE, follow_source, .order = TL_ORDER_FIRST);
    tl_add_system(app, TL_UPDATE, show_notice);
    tl_add_system(app, TL_POST_RENDER, announce, .order = TL_ORDER_LAST, .after = {"tl_gpu_submit"});
    tl_scene *scene = app ? tl_get_resource(app, tl_scene) : NULL;
    if (scene) {
        tl_timeline_set_bar(scene, true);
        tl_timeline_set_keys(scene, true);
    }
    return tl_app_run(app);
}

// The first build comes before the window, since a program with a main of its own makes that itself. False if
// there is no compiler.
static bool build_first(Window *window) {
    tli_compile_news news = TLI_COMPILE_NONE;
    for (; window->compiler.process && news == TLI_COMPILE_NONE; news = tli_compiler_poll(&window->compiler))
        tli_sleep(0.005);
    if (news != TLI_COMPILE_NONE && !take_build(window, news, &window->module))
        window->module = (tli_module){0};
    window->is_fresh = window->module.lesson;
    return news != TLI_COMPILE_NONE;
}

static bool has_own_main(const Window *window) { return window->module.main && !window->module.lesson; }

int tli_show_window(tli_request *request, const char *scratch, const char *crash) {
    Window window = {request, .compiler = {request, .scratch = scratch}};
    if (!tli_request_enter(request) || !tli_join_path(&window.bookmark.path, scratch, TLI_PLACE_FILE))
        return TLI_EXIT_FAILED;
    tli_keep_opened_files(scratch);
    tli_compiler_begin(&window.compiler, !*crash);
    tli_notice_take_errors();
    if (*crash) {
        tli_bookmark_read(&window.bookmark);
        tl_log(TL_LOG_ERROR, "%s %s at %.2f s; save it to go on from there", request->name, crash,
               window.bookmark.now.time);
    }
    int code = TLI_EXIT_FAILED;
    if ((*crash || build_first(&window)) && !has_own_main(&window)) code = run(&window);
    tli_bookmark_close(&window.bookmark);
    tli_compiler_release(&window.compiler);
    return has_own_main(&window)
               ? window.module.main((int)request->for_app.all.count, request->for_app.all.items)
               : code;
}
